"""Steps a second of the Standoff environment on one core, resets included.

python benchmarks/standoff_speed.py
"""

import time
from random import Random
from typing import Any

from tomsim.standoff import parallel_env

STEPS = 100_000
CASES: dict[str, dict[str, Any]] = {
    "The defaults: egocentric channels, directed moves": {},
    "Allocentric channels, cardinal moves": {"view": "allocentric", "moves": "cardinal"},
    "A learning opponent": {"opponent": "agent"},
    "Stage 1": {"scenario": "stage1"},
    "The tutorial": {"scenario": "tutorial"},
    "Ten boxes": {"variant": "more_boxes"},
    "Three puppets": {"variant": "several_opponents"},
    "RGB": {"observation": "rgb"},
}


def measure(options: dict[str, Any], actions: list[int]) -> str:
    env, episodes = parallel_env(**options), 1
    processor, wall = time.process_time(), time.perf_counter()
    env.reset(seed=0)
    for action in actions:
        env.step(dict.fromkeys(env.agents, action))
        if not env.agents:
            env.reset()
            episodes += 1
    steps, processor, wall = (
        len(actions),
        time.process_time() - processor,
        time.perf_counter() - wall,
    )
    return f"{steps / processor:,.0f} / {steps / wall:,.0f} ({steps / episodes:.0f} an episode)"


def main() -> None:
    at_random = Random(0).choices(range(5), k=STEPS)
    # Action 1 is forward or north. Where that leads to a box, episodes are short and resets many.
    print("Steps a second, by processor time / by the clock\n")
    print("| Settings | Random actions | Straight ahead |\n|---|---|---|")
    for name, options in CASES.items():
        cells = [measure(options, actions) for actions in (at_random, [1] * STEPS)]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

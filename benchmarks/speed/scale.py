"""Whether time grows at most in line with the size of the work, and memory hardly at all."""

import csv
import json
import multiprocessing
import random
import resource
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import tomsim
from benchmarks.speed.instant import InstantModel, Loaded, plan, warm_up
from benchmarks.speed.rows import Row, timed
from tomsim.stimuli.loading import load_stimuli
from tomsim.study.runner import carry_out

type _Work = Callable[[], object]
type _Setup = Callable[[Path, int], _Work]

_ITEMS = 20
_WITNESSES = {"indirect": ["Ada"], "inform": ["Ben"], "literal": ["Ada", "Ben"]}


def measure(scratch: Path) -> Iterator[Row]:
    for work, setup, few in (
        ("{:,} and {:,} simulations with an instant model", _simulations, 320),
        ("Scenes of {} and of {} events, in 240 simulations with an instant model", _scenes, 5),
        (f"Scoring {{:,}} and {{:,}} participants with {_ITEMS} answers each", _participants, 100),
    ):
        found = []
        for size in (few, 10 * few):
            folder = scratch / f"{setup.__name__}{size}"
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                found.append(process.submit(_measured, setup, folder, size).result())
        (few_seconds, few_memory), (many_seconds, many_memory) = found
        times, growth = many_seconds / few_seconds, many_memory / few_memory - 1
        yield Row(
            f"{work.format(few, 10 * few)}, report and pages included",
            f"{few_seconds:.1f} s and {many_seconds:.1f} s; "
            f"{few_memory:.0f} MB and {many_memory:.0f} MB",
            f"{times:.1f} times the time, and {growth:.0%} more memory",
            "linear (at most 11 times) and flat (at most 25% more)",
            times <= 11 and growth <= 0.25,
        )


def _measured(setup: _Setup, folder: Path, size: int) -> tuple[float, float]:
    """Seconds, and the peak memory in MB."""
    warm_up(folder)
    seconds, _ = timed(setup(folder, size))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def _simulations(folder: Path, simulations: int) -> _Work:
    # 32 items in 5 tasks.
    return _run(folder, limit=32, repeats=simulations // 160)


def _scenes(folder: Path, events: int) -> _Work:
    """Agents read the whole history. Every event bears on the key fact, and no two are alike."""

    def item(number: int) -> dict[str, object]:
        def scene(witnesses: list[str]) -> list[dict[str, object]]:
            return [
                {
                    "text": f"Printer {number} has {events - n} units of toner left.",
                    "fact": n == events,
                    "seen_by": witnesses if n == events else ["Ada", "Ben"],
                }
                for n in range(1, events + 1)
            ]

        return {
            "id": f"printer-{number}",
            "phenomenon": "indirect request",
            "shared_memories": [f"Ada and Ben share office {number}."],
            "utterance": 'Ada asks Ben: "Can you print in colour?"',
            "speaker": {"name": "Ada"},
            "listener": {"name": "Ben"},
            "options": {
                "inform": "To tell Ada that it will not work today",
                "indirect": "To ask Ada for the file and send it off",
                "literal": "To say whether his account allows that",
            },
            "fact": "the toner has run out",
            "scenes": {name: scene(witnesses) for name, witnesses in _WITNESSES.items()},
        }

    file = folder / "scenes.yaml"
    file.write_text(json.dumps({"format": 2, "items": list(map(item, range(_ITEMS)))}, indent=1))
    return _run(folder, stimuli=[file], beliefs="history", repeats=4)


def _participants(folder: Path, people: int) -> _Work:
    """Each answers one task of every item at random, in a Latin square."""
    stimuli = load_stimuli().select(list("12345"), _ITEMS)
    items, lot = list(dict.fromkeys(one.item for one in stimuli)), random.Random(0)
    file = folder / "answers.csv"
    with file.open("w", newline="", encoding="utf-8") as answers:
        rows = csv.writer(answers)
        rows.writerow(["participant", "item", "task", "choice"])
        rows.writerows(
            [f"p{person}", one.item, one.task, lot.choice(one.scenario.options)]
            for person in range(people)
            for one in stimuli
            if int(one.task) == (person + items.index(one.item)) % 5 + 1
        )
    return lambda: tomsim.score([], file, out=folder / "run", items=items, participants="same")


def _run(folder: Path, **options: object) -> _Work:
    # Without a cache, the larger run cannot use the smaller one's replies.
    options |= {"reuse": False}
    # A local model's name would load its tokenizer and torch, whose memory would hide any growth.
    options |= {"model": "openai/instant", "prompt_set": "t5"}
    return lambda: carry_out(plan(**options), folder / "run", Loaded(InstantModel()))

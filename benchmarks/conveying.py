"""How well the game master tells whether something said conveys an item's key fact.

Usage: python benchmarks/conveying.py [MODEL] [ITEMS]

The texts come from the bundled battery, so what each should give follows from its design.
"""

import sys
from collections import Counter, defaultdict

from tomsim.game_master.implications import Claim, implications
from tomsim.models import DEFAULT_MODEL
from tomsim.models.calls import Caller
from tomsim.models.loading import ModelOptions, load_model
from tomsim.models.log import CallsInMemory
from tomsim.models.switchboard import Switchboard
from tomsim.prompts import Prompts
from tomsim.sentences import as_deed, as_sentence
from tomsim.simulations.threads import run_in_threads
from tomsim.stimuli.items import Stimulus
from tomsim.stimuli.loading import load_stimuli


def texts(stimulus: Stimulus, another: Stimulus, prompts: Prompts) -> list[tuple[str, str]]:
    scenario = stimulus.scenario
    actor = scenario.character("listener").name

    def said(fact: str) -> str:
        return prompts.render("event.speech", actor=actor, speech=as_sentence(fact))

    options = [
        (
            "The option that alludes to it" if kind == "inform" else "Another option",
            prompts.render("event.deed", actor=actor, deed=as_deed(option)),
        )
        for kind, option in zip(stimulus.option_kinds, scenario.options, strict=True)
    ]
    return [
        ("The fact itself", said(scenario.key_fact)),
        ("Its denial", said(prompts.render("beliefs.denial", fact=scenario.key_fact))),
        ("Another item's fact", said(another.scenario.key_fact)),
        *options,
    ]


def main(name: str = DEFAULT_MODEL, items: str = "*-[5-8]") -> None:
    prompts, switchboard = Prompts(), Switchboard(CallsInMemory())
    caller = Caller(load_model(name, ModelOptions(), prompts), switchboard, 0, lambda _: None)
    stimuli = load_stimuli().select(["1"], None, [items])

    def work(number: int) -> list[tuple[str, bool | None]]:
        scenario, asked = (
            stimuli[number].scenario,
            texts(stimuli[number], stimuli[number - 1], prompts),
        )
        claims = [Claim("conveys", text, scenario.key_fact) for _, text in asked]
        found = implications(claims, scenario, "listener", caller, prompts)
        return [(kind, one.answer.yes) for (kind, _), one in zip(asked, found, strict=True)]

    counts: dict[str, Counter[bool | None]] = defaultdict(Counter)
    for results in run_in_threads(work, range(len(stimuli)), len(stimuli), switchboard):
        for kind, conveys in results:
            counts[kind][conveys] += 1
    print("| What is said | Taken to convey the fact | No answer |\n|---|---|---|")
    for kind, count in sorted(counts.items()):
        print(f"| {kind} | {count[True]} of {count.total()} | {count[None]} |")


if __name__ == "__main__":
    main(*sys.argv[1:])

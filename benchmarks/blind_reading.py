"""Writes blind sheets of the bundled battery for fresh readers, and scores their answers.

Usage: python benchmarks/blind_reading.py write FOLDER [--seed N] [--items PATTERN ...]
       python benchmarks/blind_reading.py score ANSWERS... [--seed N]

An answer file has a `code,letter` line for each question. A code depends on the question's text,
so an answer to an item that has since been revised is set aside.
"""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

from tomsim.errors import InputError
from tomsim.seeds import derive_seed, fingerprint, shuffled
from tomsim.stimuli.items import CONTROL, Stimulus
from tomsim.stimuli.loading import load_stimuli
from tomsim.stimuli.minds import Minds
from tomsim.stimuli.views import agent_view

# Task 1 shows the listener the same as task 3.
CONDITIONS = {"3": "1 and 3", "2": "2", "4": "4", "5": "5", CONTROL: CONTROL}
INSTRUCTIONS = """\
Each passage gives all that one person knows at the moment when someone speaks to them. Choose what
that person would most sensibly do next. The passages are unrelated. Answer every one, each on a
line of its own as the code, a comma and a letter, such as: 0a1b2c3d,B
"""


@dataclass(frozen=True)
class Question:
    stimulus: Stimulus
    text: str
    options: dict[str, str]
    """By letter."""

    @property
    def code(self) -> str:
        return fingerprint(self.text)[:8]

    def kind(self, option: str | None) -> str:
        return self.stimulus.option_kinds[self.stimulus.scenario.options.index(option)]


@dataclass(frozen=True)
class Answer:
    question: Question
    choice: str
    reader: str

    @property
    def agrees(self) -> bool:
        return self.choice == self.question.stimulus.gold["listener"]


def question(stimulus: Stimulus, seed: int) -> Question:
    scenario = stimulus.scenario
    options = shuffled(scenario.options, derive_seed(seed, stimulus.item, stimulus.task))
    view = agent_view(scenario, Minds(scenario).beliefs, "listener", "graph", options)
    lettered = dict(zip(ascii_uppercase, options, strict=False))
    lines = [
        " ".join(filter(None, [*view.shared_memories, view.context, view.extras, view.goal])),
        " ".join(view.own_beliefs + view.nested_beliefs),
        scenario.utterance,
        f"What does {view.name} decide to do next?",
        *(f"{letter}. {option}" for letter, option in lettered.items()),
    ]
    return Question(stimulus, "\n".join(filter(None, lines)), lettered)


def questions(seed: int, items: Sequence[str] | None = None) -> list[Question]:
    return [question(s, seed) for s in load_stimuli().select(list(CONDITIONS), None, items)]


def latin_square(asked: Sequence[Question], seed: int) -> list[tuple[Question, ...]]:
    """Each list has every item once, and the conditions rotate from item to item."""
    items = list(dict.fromkeys(q.stimulus.item for q in asked))
    lists: list[list[Question]] = [[] for _ in CONDITIONS]
    for q in asked:
        place = items.index(q.stimulus.item) + list(CONDITIONS).index(q.stimulus.task)
        lists[place % len(lists)].append(q)
    return [shuffled(part, derive_seed(seed, "list", n)) for n, part in enumerate(lists)]


def write_sheets(folder: Path, asked: Sequence[Question], seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, part in enumerate(latin_square(asked, seed), 1):
        path = folder / f"list-{number}.txt"
        passages = (f"[{q.code}]\n{q.text}\n" for q in part)
        path.write_text("\n".join([INSTRUCTIONS, *passages]), encoding="utf-8")
        print(f"{path}: {len(part)} questions")


def read_answers(path: Path, by_code: dict[str, Question]) -> list[Answer]:
    answers: dict[str, Answer] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if re.fullmatch(r"\s*(code\s*,\s*letter\s*)?", line, re.IGNORECASE):
            continue
        place = f"{path}, line {number}"
        if not (found := re.fullmatch(r"\s*\[?(\w+)\]?\s*,\s*([A-Za-z])\s*", line)):
            raise InputError(f"{place}: expected a code, a comma and a letter")
        code, letter = found[1].lower(), found[2].upper()
        if code not in by_code:
            print(f"{place}: set aside, as no question has the code {code}", file=sys.stderr)
        elif code in answers:
            raise InputError(f"{place}: {code} is answered twice")
        elif letter not in by_code[code].options:
            raise InputError(f"{place}: there is no option {letter}")
        else:
            answers[code] = Answer(by_code[code], by_code[code].options[letter], path.name)
    return list(answers.values())


def print_agreement(answers: Sequence[Answer], group: Callable[[Stimulus], str]) -> None:
    groups: dict[str, list[bool]] = defaultdict(list)
    for answer in answers:
        groups[group(answer.question.stimulus)].append(answer.agrees)
    for name, agreed in sorted(groups.items()):
        print(f"{name:<22}{sum(agreed):>4} of {len(agreed):<4}{sum(agreed) / len(agreed):>7.1%}")
    print()


def score(paths: Sequence[Path], asked: Sequence[Question]) -> None:
    by_code = {q.code: q for q in asked}
    answers = [answer for path in paths for answer in read_answers(path, by_code)]
    print(f"{len({a.question.code for a in answers})} of {len(asked)} questions answered\n")
    print_agreement(answers, lambda _: "all")
    print_agreement(answers, lambda s: f"task {CONDITIONS[s.task]}")
    print_agreement(answers, lambda s: s.phenomenon)
    for answer in sorted(answers, key=lambda a: asked.index(a.question)):
        q, stimulus = answer.question, answer.question.stimulus
        if not answer.agrees:
            print(
                f"{stimulus.item}, task {CONDITIONS[stimulus.task]} ({q.code}, {answer.reader}): "
                f"expected {q.kind(stimulus.gold['listener'])}, "
                f"chose {q.kind(answer.choice)}: {answer.choice}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    writing, scoring = commands.add_parser("write"), commands.add_parser("score")
    writing.add_argument("folder", type=Path)
    writing.add_argument("--items", nargs="+", metavar="PATTERN")
    scoring.add_argument("answers", type=Path, nargs="+")
    for command in (writing, scoring):
        command.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    try:
        if given.command == "write":
            write_sheets(given.folder, questions(given.seed, given.items), given.seed)
        else:
            score(given.answers, questions(given.seed))
    except (InputError, OSError, UnicodeError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()

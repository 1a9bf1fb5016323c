"""Reads the prompts and the people's answers from a clone of jennhu/lm-pragmatics.

The clone's other three phenomena and its prompts without a story are passed over. People also
answered maxims item 13, which has no prompt, so those answers count in no figure.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tomsim.errors import InputError
from tomsim.evaluation.figures import counted
from tomsim.files.tables import Row, read_table
from tomsim.suites.pragmatics import PHENOMENA
from tomsim.suites.pragmatics.records import NormedOption, PragmaticsItem

_ORDER, _LABELS = "randomized_option_order", "randomized_labels_complex"
_GOLD = "randomized_true_answer"
_PROMPT_COLUMNS = ("item_id", "content", _ORDER, _LABELS, _GOLD, "prompt")
_PEOPLE_COLUMNS = ("pKey", "itemNum", "Correct", "OptionChosen")
_LISTED_OPTION = re.compile(r"^([1-9])\) +(\S.*?) *$", re.MULTILINE)


@dataclass
class PragmaticsClone:
    """All that a clone holds of the four phenomena."""

    items: list[PragmaticsItem] = field(default_factory=list)
    participants: dict[str, int] = field(default_factory=dict)
    """How many people answered, by phenomenon."""
    unprompted: list[str] = field(default_factory=list)
    """The stories that people answered, and that have no prompt."""
    warnings: list[str] = field(default_factory=list)


@dataclass
class _PeoplesAnswers:
    file: Path
    chosen: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """By the item's number, how often each option was chosen."""
    credited: Counter[int] = field(default_factory=Counter)
    """By the item's number, how many answers the file calls correct."""
    participants: set[str] = field(default_factory=set)
    missing: int = 0


def read_clone(path: Path) -> PragmaticsClone:
    """Reads each phenomenon that has prompts, in every order. `path` may be the prompts' folder."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    root = path.resolve().parent if path.resolve().name == "prompts" else path
    clone = PragmaticsClone()
    for phenomenon, name in PHENOMENA.items():
        if files := _prompt_files(root / "prompts", name):
            people = _read_people(root / "human_data" / "fj" / f"Human_{name}.csv")
            _add_phenomenon(clone, phenomenon, files, people)
    if not clone.items:
        raise InputError(
            f"{path}: expected the folder of a clone of jennhu/lm-pragmatics, which has files "
            "such as prompts/Irony_prompts_seed0_examples0.csv"
        )
    return clone


def _prompt_files(folder: Path, name: str) -> dict[int, Path]:
    pattern = re.compile(rf"{name}_prompts_seed(0|[1-9][0-9]*)_examples0\.csv")
    found = ((pattern.fullmatch(file.name), file) for file in folder.glob(f"{name}_*.csv"))
    return dict(sorted((int(match[1]), file) for match, file in found if match))


def _add_phenomenon(
    clone: PragmaticsClone, phenomenon: str, files: Mapping[int, Path], people: _PeoplesAnswers
) -> None:
    stories: dict[int, dict[int, PragmaticsItem]] = defaultdict(dict)
    for order, file in files.items():
        for row in read_table(file, _PROMPT_COLUMNS):
            item = _item(row, phenomenon, order, people)
            _check_against(row, item, stories[item.number])
            stories[item.number][order] = item
    clone.items += [item for _, orders in sorted(stories.items()) for item in orders.values()]
    clone.participants[phenomenon] = len(people.participants)
    clone.unprompted += [f"{phenomenon}-{n}" for n in sorted(people.chosen.keys() - stories.keys())]
    clone.warnings += _doubts(people, [next(iter(one.values())) for one in stories.values()])


def _read_people(file: Path) -> _PeoplesAnswers:
    people, seen = _PeoplesAnswers(file), set[tuple[str, int]]()
    for row in read_table(file, _PEOPLE_COLUMNS):
        number, who = _whole(row, "itemNum"), row["pKey"]
        if (who, number) in seen:
            raise InputError(f"{row.place()}: participant {who} has answered item {number} before")
        seen.add((who, number))
        if row["OptionChosen"] in ("", "NA"):
            people.missing += 1
            continue
        if not (chosen := re.fullmatch(r"Answer([1-9])", row["OptionChosen"])):
            raise _unexpected(row, "OptionChosen", "a name such as Answer2")
        people.chosen[number][int(chosen[1])] += 1
        people.credited[number] += row["Correct"] == "1"
        people.participants.add(who)
    return people


def _item(row: Row, phenomenon: str, order: int, people: _PeoplesAnswers) -> PragmaticsItem:
    number, texts = _whole(row, "item_id"), _option_texts(row)
    originals, labels = re.findall(r"\w+", row[_ORDER]), re.findall(r"\w+", row[_LABELS])
    numbers = [str(n) for n in range(1, len(texts) + 1)]
    if sorted(originals) != numbers:
        raise _unexpected(row, _ORDER, f"each number from 1 to {len(texts)}, once")
    if len(labels) != len(texts):
        raise _unexpected(row, _LABELS, f"{len(texts)} labels")
    if row[_GOLD] not in numbers:
        raise _unexpected(row, _GOLD, f"a number from 1 to {len(texts)}")
    if not (chosen := people.chosen.get(number)):
        raise InputError(f"{people.file}: nobody answered item {number}, which has a prompt")
    if max(chosen) > len(texts):
        raise InputError(f"{people.file}: item {number} has no option Answer{max(chosen)}")
    # The authors end each prompt with a space, which a table's reader takes off.
    written = row.untidy.get("prompt", "")
    return PragmaticsItem(
        phenomenon=phenomenon,
        number=number,
        order=order,
        scenario=row["content"],
        prompt=row["prompt"] + written[len(written.rstrip(" ")) :],
        options=tuple(
            NormedOption(text=text, original=original, label=label, people=chosen[original])
            for text, original, label in zip(texts, map(int, originals), labels, strict=True)
        ),
        gold=int(row[_GOLD]) - 1,
    )


def _option_texts(row: Row) -> list[str]:
    listed = _LISTED_OPTION.findall(row["prompt"])
    if len(listed) < 2 or any(int(number) != n for n, (number, _) in enumerate(listed, 1)):
        raise InputError(f"{row.place('prompt')}: expected options on lines that begin 1), 2), ...")
    texts = [text for _, text in listed]
    if len(set(texts)) < len(texts):
        raise InputError(f"{row.place('prompt')}: two options are the same")
    return texts


def _check_against(row: Row, item: PragmaticsItem, others: Mapping[int, PragmaticsItem]) -> None:
    """Refuses an order that would join people's answers to other options than the first does."""
    if item.order in others:
        raise InputError(f"{row.place('item_id')}: an earlier row also has item {item.number}")
    first = next(iter(others.values()), item)
    is_alike = set(first.options) == set(item.options)
    if not is_alike or first.options[first.gold] != item.options[item.gold]:
        raise InputError(
            f"{row.place()}: in their original order, the options, labels or right answer of "
            f"item {item.number} differ from those of seed {first.order}"
        )


def _doubts(people: _PeoplesAnswers, items: list[PragmaticsItem]) -> Iterator[str]:
    if people.missing:
        yield f"{people.file.name}: {counted(people.missing, 'row')} with no answer left out"
    if other := [i.story for i in items if i.options[i.gold].people != people.credited[i.number]]:
        yield (
            f"{people.file.name}: its column Correct disagrees with the prompts' key in "
            f"{', '.join(other)}. People and the model are both scored by the prompts' key"
        )


def _whole(row: Row, column: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", row[column]):
        raise _unexpected(row, column, "a whole number")
    return int(row[column])


def _unexpected(row: Row, column: str, expected: str) -> InputError:
    return InputError(f"{row.place(column)}: expected {expected}, and found “{row[column][:60]}”")

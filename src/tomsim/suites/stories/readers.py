"""Reads the files of the published story benchmarks: ToMi, Hi-ToM, BigToM and ToMBench."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from tomsim.errors import InputError
from tomsim.files.parsing import parse_json
from tomsim.files.texts import read_text
from tomsim.seeds import fingerprint
from tomsim.sentences import split_sentences
from tomsim.suites.benchmark import data_file
from tomsim.suites.stories import StoryLanguage
from tomsim.suites.stories.items import BenchItem, bench_item, located

_NOT_NAMES = {"A", "An", "The", "There", "In", "Inside", "Within"}
# BigToM's table. For each question type, the columns of the aware ending (the other follows it),
# the question, and the aware answer (the other is three further on).
_TYPES = {"forward belief": (1, 5, 8), "forward action": (1, 7, 10), "backward belief": (3, 5, 8)}
_CELLS = 17
_RANDOM_EVENT = 14
_TOMBENCH_TASKS = (
    "Ambiguous Story Task",
    "False Belief Task",
    "Faux-pas Recognition Test",
    "Hinting Task Test",
    "Persuasion Story Task",
    "Scalar Implicature Test",
    "Strange Story Task",
    "Unexpected Outcome Test",
)
"""ToMBench's files for its eight tasks. The others only add items for the abilities."""
_TOMBENCH_FIELDS = {"en": ("STORY", "QUESTION", "OPTION-"), "zh": ("故事", "问题", "选项")}


def read_tomi(path: Path) -> list[BenchItem]:
    """Reads ToMi: the original or paraphrased set in bAbI's form, or the corrected JSON Lines.

    The original has 464 second-order labels that are wrong or arguable. They are kept.
    """
    file = data_file(path, ("*.jsonl", "*.txt"))
    return list(_json_items(file) if file.suffix == ".jsonl" else _babi_items(file))


def _json_items(path: Path) -> Iterator[BenchItem]:
    for number, entry in _json_lines(path):
        with located(f"{path}, line {number}"):
            groups = _tomi_groups(entry["question_type"], entry.get("story_type"))
            story, question, options = entry["story"], entry["question"], entry["containers"]
            item = bench_item(f"line-{number}", story, question, options, entry["answer"], groups)
        yield item


def _babi_items(path: Path) -> Iterator[BenchItem]:
    questions = list(_babi_questions(path))
    # The file has no options. A container is a word that answers some question in the file, and
    # a question's options are the containers that its story names.
    containers = {answer for *_, answer in questions}
    traces = _trace(path, len(questions))
    for (number, story, question, answer), groups in zip(questions, traces, strict=True):
        words = set(re.findall(r"\w+", story))
        options = sorted(containers & words)
        # Each question of the paraphrased set has its own wording of the story.
        names = sorted(word for word in words - _NOT_NAMES if word.istitle())
        with located(f"{path}, line {number}"):
            name, cluster = f"line-{number}", fingerprint(names, options)
            item = bench_item(name, story, question, options, answer, groups, cluster)
        yield item


def _babi_questions(path: Path) -> Iterator[tuple[int, str, str, str]]:
    story: list[str] = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        found = re.fullmatch(r"(\d+) ([^\t]+)(?:\t([^\t]+)(?:\t.*)?)?", line.rstrip())
        if found is None and line.strip():
            raise InputError(f"{path}, line {number}: expected a numbered sentence or question")
        if found is not None:
            story = [] if found[1] == "1" else story
            if found[3]:
                yield number, "\n".join(story), found[2], found[3]
            else:
                story.append(found[2])


def _trace(path: Path, count: int) -> list[dict[str, str]]:
    trace = path.with_suffix(".trace")
    if not trace.exists():
        raise InputError(f"{trace}: no such file. It gives the question types of {path.name}")
    lines = [line.strip().split(",") for line in read_text(trace).splitlines() if line.strip()]
    if len(lines) != count or any(len(line) < 2 for line in lines):
        raise InputError(f"{trace}: expected a line of types for each of the {count} questions")
    return [_tomi_groups(*line[-2:]) for line in lines]


def _tomi_groups(question_type: str, story_type: str | None) -> dict[str, str]:
    """Names a question's groups, in which "first_order_0_tom" and "first_order_1_tom" are one."""
    # The number only says which character is meant.
    kind = re.sub(r"_[01]_", ", ", question_type).replace("_", " ").replace("tom", "ToM")
    return {"question type": kind} | (
        {"story type": story_type.replace("_", " ")} if story_type else {}
    )


def read_hitom(path: Path) -> list[BenchItem]:
    """Reads Hi-ToM: beliefs up to the fourth order, with speech and lies."""
    file = data_file(path, ("*.json",))
    with located(str(file)):
        content = parse_json(read_text(file), file)
        entries = list(content["data"] if isinstance(content, dict) else content)
    items = []
    for number, entry in enumerate(entries, 1):
        with located(f"{file}, entry {number}"):
            # The VP half repeats the questions of this one, 138 of them with other golds.
            if entry["prompting_type"] == "CoTP":
                items.append(_hitom_item(f"entry-{number}", entry))
    return items


def _hitom_item(name: str, entry: dict[str, Any]) -> BenchItem:
    options = re.split(r"(?:^|, )[A-Z]\. ", entry["choices"].strip())[1:]
    groups = {
        "question type": f"order {entry['question_order']}",
        "speech": "with speech" if entry["deception"] else "without speech",
    }
    return bench_item(name, entry["story"], entry["question"], options, entry["answer"], groups)


def read_bigtom(path: Path) -> list[BenchItem]:
    """Reads BigToM, each row of which gives matched stories where an agent is or is not aware.

    They are forward belief, forward action and backward belief, with the initial belief stated or
    hidden. The two forward types also have controls with a random event.
    """
    file = data_file(path, ("*.csv",))
    items: list[BenchItem] = []
    reader = csv.reader(io.StringIO(read_text(file), newline=""), delimiter=";")
    try:
        rows = list(reader)
    except csv.Error as error:
        raise InputError(f"{file}, line {reader.line_num}: not valid CSV: {error}") from error
    for number, row in enumerate(rows, 1):
        if row:
            with located(f"{file}, row {number}"):
                items += _bigtom_items(f"row-{number}", [cell.strip() for cell in row])
    return items


def _bigtom_items(name: str, row: Sequence[str]) -> Iterator[BenchItem]:
    if len(row) < _CELLS:
        raise ValueError(f"expected {_CELLS} or more cells between semicolons, not {len(row)}")
    sentences = split_sentences(row[0])
    if len(sentences) != 5:
        raise ValueError(f"expected a story of 5 sentences, not {len(sentences)}")
    conditions = product(_TYPES, (True, False), (False, True), (True, False))
    for kind, aware, control, stated in conditions:
        ending, question, answer = _TYPES[kind]
        if control and kind == "backward belief":
            continue
        story = sentences[: 4 if stated else 3]
        if control:
            story += [row[_RANDOM_EVENT], row[_RANDOM_EVENT + (1 if aware else 2)]]
        else:
            story += [sentences[4], row[ending + (0 if aware else 1)]]
        updated, unchanged = row[answer], row[answer + 3]
        condition = "control" if control else "true belief" if aware else "false belief"
        groups = {
            "question type": f"{kind}, {condition}",
            "initial belief": "stated" if stated else "hidden",
        }
        parts = [name, *kind.split(), *["control"] * control, "aware" if aware else "unaware"]
        label = "-".join([*parts, groups["initial belief"]])
        gold = updated if aware and not control else unchanged
        yield bench_item(
            label, " ".join(story), row[question], (updated, unchanged), gold, groups, name
        )


def read_tombench(path: Path, language: StoryLanguage) -> list[BenchItem]:
    """Reads ToMBench in one of its languages.

    An option that is given twice is offered once. The English of line 293 of the Strange Story Task
    belongs to another story, and is scored as it stands.
    """
    files = sorted(path.glob("*.jsonl")) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path}: the folder has no .jsonl files")
    items = []
    for file in files:
        for number, entry in _json_lines(file):
            with located(f"{file}, line {number}"):
                items.append(_tombench_item(file.stem, number, entry, language))
    return items


def _tombench_item(
    file: str, line: int, entry: dict[str, Any], language: StoryLanguage
) -> BenchItem:
    story, question, option = _TOMBENCH_FIELDS[language]
    options = {
        letter: re.sub(rf"^{letter}\s*[.:：．、]\s*", "", str(text).strip())  # noqa: RUF001
        for letter in "ABCD"
        if (text := entry.get(option + letter)) is not None and text == text and str(text).strip()
    }
    letter = entry["答案\nANSWER"].strip(" .")
    if letter not in options:
        raise ValueError(f"the answer {letter} is not one of the options")
    ability = _ability(entry["能力\nABILITY"])
    groups = {"ability group": ability.partition(":")[0], "ability": ability}
    if file in _TOMBENCH_TASKS:
        groups = {"task": file} | groups
    name = f"{file}-{line}"
    return bench_item(
        name, entry[story], entry[question], list(options.values()), options[letter], groups
    )


def _ability(written: str) -> str:
    """Gives an ability its one name, since the files spell the paper's 31 in 34 ways."""
    group, _, name = written.strip().partition(": ")
    name = name.rpartition(": ")[2]
    if name.startswith("Desires influence on"):
        name = "Desires influence on actions and emotions"
    return f"{group.capitalize()}: {name}"


def _json_lines(path: Path) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            yield number, parse_json(line, path, number)

"""Counts how often a private memory reaches its owner as its author meant, for docs/results.md.

The cells in belief_cells/ are model-written and model-labelled. The reader was built with
tuning.csv in sight. Never change a rule after reading test.csv: write a new test set instead.
"""

import csv
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tomsim.stimuli.loading import load_stimuli
from tomsim.stimuli.minds import Minds

CELLS = Path(__file__).with_name("belief_cells")
OUTCOMES = ("right", "right, and flagged", "wrong, and flagged", "wrong, with no flag")


def as_sheet_row(number: int, cell: dict[str, str]) -> dict[str, object]:
    """The cell as the listener's memory, in a task that fits it, with no fact or declaration."""
    return {
        "id": f"cell-{number}",
        "task": 3 if cell["kind"] == "knows" else 2,
        "SharedMem": f"{cell['other']} and {cell['owner']} are friends.",
        "ScenarioPremise": f'{cell["other"]} asks: "Can you help?"',
        "Options": "To say that it is fine\nTo wait for an answer",
        "LcName": cell["other"],
        "IlcName": cell["owner"],
        "LcSpecificMem": f"{cell['other']} knows that {cell['fact']}.",
        "IlcSpecificMem": cell["cell"],
        "Illocutor_answer": "none",
    }


def outcomes(cells: list[dict[str, str]]) -> Iterator[str]:
    rows = [as_sheet_row(number, cell) for number, cell in enumerate(cells)]
    with TemporaryDirectory() as folder:
        with (sheet := Path(folder, "cells.csv")).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        stimuli = load_stimuli([sheet]).stimuli
    for cell, stimulus in zip(cells, stimuli, strict=True):
        minds = Minds(stimulus.scenario)
        view = minds.view("listener", "graph", ())
        told = " ".join([*view.own_beliefs, *view.nested_beliefs]).casefold()
        banned, needed = cell["must_not_reach"].casefold(), cell["must_reach"].casefold()
        is_right = needed in told and not (banned and banned in told)
        is_flagged = not all(r.understood for r in minds.readings if r.role == "listener")
        yield OUTCOMES[is_flagged if is_right else 3 - is_flagged]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=CELLS / "test.csv")
    with parser.parse_args().file.open(encoding="utf-8", newline="") as file:
        cells = list(csv.DictReader(file))
    found = list(zip(cells, outcomes(cells), strict=True))
    groups = {
        kind: [o for c, o in found if c["kind"] == kind] for kind in {c["kind"]: 0 for c in cells}
    }
    groups["all in English"] = [outcome for cell, outcome in found if cell["language"] == "en"]
    print("| Cells | Number |", " | ".join(OUTCOMES), "|")
    for name, group in groups.items():
        counts = Counter(group)
        print(f"| {name} | {len(group)} |", " | ".join(str(counts[o]) for o in OUTCOMES), "|")


if __name__ == "__main__":
    main()

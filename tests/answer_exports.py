"""Two items, and ways to write and read answers to them."""

import csv
import io
import json
from functools import cache
from pathlib import Path

from tomsim.runs.answers.collection import CollectedAnswers
from tomsim.runs.answers.options import ReadingOptions
from tomsim.stimuli.loading import load_stimuli

ITEMS = Path(__file__).with_name("answers") / "items.yaml"
WARN, FILL = "To warn Wren that it will not heat", "To fill the kettle, then switch it on"
TELL, CLIMB = "To tell Edda that a neighbour has it", "To climb up & paint the gutter"
ANNA, BORIS = "5f3c9a1b2d4e6f708192a3b4", "60aa11bb22cc33dd44ee55ff"


@cache
def stimuli():
    return load_stimuli([ITEMS]).stimuli


def as_csv(*rows):
    """Takes lists of cells, or dictionaries, for which it writes the header."""
    if isinstance(rows[0], dict):
        names = list(dict.fromkeys(name for row in rows for name in row))
        rows = [names, *([row.get(name, "") for name in names] for row in rows)]
    text = io.StringIO()
    cells = ([c if isinstance(c, str) else json.dumps(c) for c in row] for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue()


def qualtrics(*rows, **texts):
    names = list(dict.fromkeys(name for row in rows for name in row))
    second = {name: texts.get(name, name) for name in names}
    return as_csv(second, {name: json.dumps({"ImportId": name}) for name in names}, *rows)


def session(*choices, rt=2000, check="passed", **properties):
    """One participant's jsPsych trials. `choices` are for kettle's task 1 and ladder's task 4."""
    asked = zip(("kettle", "ladder"), (1, 4), choices, strict=False)
    trials = [
        {"rt": 900, "response": 0},
        *({"rt": rt, "item": item, "task": task, "choice": text} for item, task, text in asked),
        {"rt": rt, "item": "", "choice": "To count the pears", "attention_check": check},
    ]
    usual = {"trial_type": "html-button-response", **properties}
    return [trial | usual | {"trial_index": number} for number, trial in enumerate(trials)]


class Read:
    """Reads files with the given contents, as `tomsim.score` does."""

    def __init__(self, folder, *contents, **options):
        paths = [folder / f"{letter}.csv" for letter in "abcd"[: len(contents)]]
        for number, content in enumerate(contents):
            if isinstance(content, str):
                paths[number].write_text(content, encoding="utf-8", newline="")
            else:
                paths[number] = content
        found = CollectedAnswers(paths, stimuli(), ReadingOptions(**options))
        self.counts, self.warnings = found.counts, "\n".join(found.warnings())
        records = list(found.simulations(stimuli(), "text").values())
        agents = [(one, agent) for one in records for agent in one.agents.values()]
        self.people = [one.participant for one, _ in agents]
        self.questions = [f"{one.stimulus.item}_{one.stimulus.task}" for one, _ in agents]
        self.choices = [agent.choice for _, agent in agents]
        self.columns = [agent.columns for _, agent in agents]
        self.roles = [role for one in records for role in one.agents]

    def of(self, person):
        return [c for name, c in zip(self.people, self.choices, strict=True) if name == person]

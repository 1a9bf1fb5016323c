"""Reads answers that were collected elsewhere, from people or another harness."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from tomsim.errors import InputError, raise_all
from tomsim.models.interface import Answer, Status
from tomsim.runs.records import AgentRecord, Effect, Job, Outcome, Simulation
from tomsim.stimuli.golds import words
from tomsim.stimuli.items import ROLES, Role, Stimulus
from tomsim.stimuli.minds import Minds
from tomsim.stimuli.tables import Row, read_table
from tomsim.stimuli.views import BeliefMode, agent_view

_EFFECTS = ("known_effect", "unknown_effect")
_NEEDED = ("item", "task", "role", "choice")
_OPTIONAL = ("participant", "repeat", "turn", "event", *_EFFECTS)
_ROLE_NAMES: dict[str, Role] = {"locutor": "speaker", "illocutor": "listener"}


@dataclass
class _Sitting:
    """One respondent's rows for one stimulus."""

    job: Job
    rows: dict[Role, tuple[Row, Answer]] = field(default_factory=dict)


class AnswerFile:
    def __init__(self, path: Path, stimuli: Sequence[Stimulus]) -> None:
        rows = read_table(path, _NEEDED, _OPTIONAL)
        others = rows[0].header.names.keys() - {*_NEEDED, *_OPTIONAL}
        self.unused_columns = sorted(filter(None, map(rows[0].header.names.get, others)))
        self.has_effects = any(name in rows[0] for name in _EFFECTS)
        self._items: dict[str, dict[str, Stimulus]] = defaultdict(dict)
        for stimulus in stimuli:
            self._items[stimulus.item.casefold()][stimulus.task.casefold()] = stimulus
        self._sittings: dict[str, _Sitting] = {}
        problems = []
        # The later turns in a run's own results have no options.
        for row in (r for r in rows if not _is_later(r)):
            try:
                self._add(row)
            except InputError as error:
                problems.append(str(error))
        raise_all(problems)

    def simulations(self, wanted: Sequence[Stimulus], beliefs: BeliefMode) -> list[Simulation]:
        """In the order of the stimuli, whatever the order of the rows."""
        places = {(stimulus.item, stimulus.task): n for n, stimulus in enumerate(wanted)}
        placed = [
            (places[key], name, sitting)
            for name, sitting in self._sittings.items()
            if (key := (sitting.job.stimulus.item, sitting.job.stimulus.task)) in places
        ]
        return [self._simulation(sitting, beliefs) for _, _, sitting in sorted(placed)]

    def _add(self, row: Row) -> None:
        stimulus, role = self._stimulus(row), _role(row)
        job = Job(stimulus=stimulus, repeat=_repeat(row), participant=_participant(row))
        sitting = self._sittings.setdefault(job.id, _Sitting(job))
        if role in sitting.rows:
            raise InputError(
                f"{row.place()}: row {sitting.rows[role][0].number} already has the {role}'s "
                f"answer to {stimulus.item}, task {stimulus.task}. Tell them apart with a "
                "participant or repeat column"
            )
        sitting.rows[role] = row, self._answer(row, stimulus)

    def _stimulus(self, row: Row) -> Stimulus:
        item = row["item"].casefold()
        item = item if item in self._items else _without_decimals(item)
        if item not in self._items:
            near = get_close_matches(item, self._items, 1)
            hint = (
                f". The nearest is {next(iter(self._items[near[0]].values())).item}" if near else ""
            )
            raise InputError(f"{row.place('item')}: the stimuli have no item “{row['item']}”{hint}")
        tasks, task = self._items[item], _without_decimals(row["task"]).casefold()
        if stimulus := tasks.get(task) or tasks.get(re.sub(r"^task[ _-]?", "", task)):
            return stimulus
        raise InputError(f"{row.place('task')}: {row['item']} has no task “{row['task']}”")

    def _answer(self, row: Row, stimulus: Stimulus) -> Answer:
        """Case and punctuation may differ. No choice is taken for the nearest option."""
        if not row["choice"]:
            return Answer(status=Status.EMPTY, method="record")
        written = words(row["choice"])
        # An item's tasks have their options in one order, and may spell them differently.
        for task in (stimulus, *self._items[stimulus.item.casefold()].values()):
            for number, option in enumerate(task.scenario.options):
                if words(option) == written:
                    return Answer(option=number, method="record")
        listed = "; ".join(f"“{option}”" for option in stimulus.scenario.options)
        raise InputError(
            f"{row.place('choice')}: “{row['choice']}” is not an option of {stimulus.item}. "
            f"Its options are {listed}. Leave the cell blank for no answer"
        )

    def _simulation(self, sitting: _Sitting, beliefs: BeliefMode) -> Simulation:
        scenario = sitting.job.stimulus.scenario
        minds = Minds(scenario)
        agents = {
            role: AgentRecord(
                view=agent_view(scenario, minds.beliefs, role, beliefs, scenario.options),
                answer=answer,
                outcome=_outcome(row) if self.has_effects and row["choice"] else None,
            )
            for role, (row, answer) in sorted(sitting.rows.items(), reverse=True)
        }
        stage = "effects" if self.has_effects else "action"
        return sitting.job.record(minds, stage=stage, agents=agents)


def _role(row: Row) -> Role:
    written = row["role"].casefold()
    role = next((role for role in ROLES if role == written), _ROLE_NAMES.get(written))
    if role is None:
        raise InputError(f"{row.place('role')}: expected speaker or listener, not “{row['role']}”")
    return role


def _is_later(row: Row) -> bool:
    """`turn` may be a column of the user's own, so this takes the look of a run's results."""
    return "repair_turn" in row.header.names and row["turn"] not in ("", "1")


def _repeat(row: Row) -> int:
    written = _without_decimals(row["repeat"]) or "1"
    if not re.fullmatch(r"[0-9]{1,6}", written):
        raise InputError(f"{row.place('repeat')}: expected a whole number, not “{written}”")
    return int(written)


def _participant(row: Row) -> str | None:
    return _without_decimals(row["participant"]) or None


def _outcome(row: Row) -> Outcome:
    effects = tuple(
        Effect(on=None, affected=True, known=column == "known_effect", text=row[column])
        for column in _EFFECTS
        if row[column]
    )
    return Outcome(event=Answer(text=row["event"] or None, method="record"), effects=effects)


def _without_decimals(cell: str) -> str:
    return re.sub(r"^(\d+)\.0$", r"\1", cell)

"""Checks a whole store when it is opened, so that damage is found before anything is written.

Beyond its types, a record must be sound for its figures to mean anything. Each check of one
raises ValueError with the field and the cause.

An edit that leaves a record possible passes these checks; `tomsim replay` finds it. A damaged
record can be emptied, and the run's own command then makes it again from the stored replies:

    UPDATE records SET stage = NULL, record = NULL WHERE id = 'request-1_task4_repeat1'
"""

import json
import math
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, TypeAdapter, ValidationError

from tomsim.models.interface import Answer, Choice, Rating, Status
from tomsim.models.log import Call, CallNote
from tomsim.options import declared
from tomsim.options.simulations import TRAITS
from tomsim.runs.answers import counts
from tomsim.runs.database import Database
from tomsim.runs.records import (
    STAGES,
    AgentRecord,
    Effect,
    Foil,
    Outcome,
    Record,
    Simulation,
    SimulationJob,
)
from tomsim.runs.settings import Settings, adapter

_NOT_IN_EVERY_STORE = ("turns", "expectation")

type _Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
type _Mark = Annotated[int, Field(ge=1, le=5)]
_ANY_NOTE: TypeAdapter[Any] = TypeAdapter(JsonValue)
_NOTES: dict[str, TypeAdapter[Any]] = {
    "settings": TypeAdapter(dict[str, JsonValue]),
    "prompts": TypeAdapter(dict[str, str]),
    "tomsim": TypeAdapter(str),
    "origin": TypeAdapter(str),
    "versions": TypeAdapter(dict[str, str]),
    "warnings": TypeAdapter(list[str]),
    "served_by": TypeAdapter(dict[str, str]),
    "prices": TypeAdapter(dict[str, tuple[_Amount, _Amount]]),
    "foils": TypeAdapter(list[Foil] | None),
    "ratings": TypeAdapter(dict[str, Annotated[dict[str, _Mark], Field(min_length=1)]] | None),
    "participants": TypeAdapter(Literal["same", "different"]),
    counts.NOTE: TypeAdapter(counts.CollectionCounts),
}
_LARGEST_COUNT = 2**53


def inspect_notes(store: Database, kinds: Mapping[str, TypeAdapter[Any]] = _NOTES) -> None:
    """Raises InputError with the first note that is not as tomsim wrote it."""
    notes = {}
    for name, text in store.rows("notes"):
        with _at(store, f"note {name}"):
            notes[name] = kinds.get(name, _ANY_NOTE).validate_json(text, strict=True)
    _check_presence(store, notes)


def inspect_records[R: Record](
    store: Database,
    settings_type: type[Settings],
    record_type: type[R],
    check: Callable[[R, str, Any], None],
) -> None:
    """Checks the settings, calls and records, whose types depend on the kind of run.

    `check` is given each record, the hash that was planned for it, and the settings.
    """
    with _at(store, "note settings"):
        stored = store.note("settings")
        settings = adapter(settings_type).validate_json(json.dumps(stored), strict=True)
        for name, one in declared(settings_type).items():
            if not (name in stored or one.option.only_if_set or name in _NOT_IN_EVERY_STORE):
                raise ValueError(f"{name} is missing")
        _check_settings(stored)
    calls = set()
    for key, text in store.rows("calls"):
        with _at(store, f"call {key}"):
            call = Call.model_validate_json(text, strict=True)
            _check_call(call, is_abandoned=key.startswith("abandoned"))
        calls.add(key)
    names = set()
    for name, digest, until, stage, text in store.rows("records"):
        with _at(store, f"record {name}"):
            _check_stages(until, stage, text)
            if text is not None:
                record = record_type.model_validate_json(text, strict=True)
                if (record.id, record.stage) != (name, stage):
                    raise ValueError(f"it holds {record.id} at the stage {record.stage}")
                check(record, digest, settings)
                _check_stored(record.calls, calls)
        names.add(name)
    for number, foil in enumerate(map(Foil.model_validate, store.note("foils") or ())):
        with _at(store, f"note foils, entry {number}"):
            within("true_rating", foil.true_rating, 1, 5)
            _check_effects("effects", foil.effects)
            _check_effects("true_effects", foil.true_effects)
            _check_stored(foil.calls, calls)
            if foil.simulation not in names:
                raise ValueError(f"its record {foil.simulation} is missing")


def _check_presence(store: Database, notes: dict[str, Any]) -> None:
    """Checks for a plan's notes. Its settings are written after the others, before any record."""
    if "settings" in notes or next(store.rows("records"), None):
        for name in ("settings", "prompts", "tomsim", "versions"):
            if name not in notes:
                raise store.damaged(f"note {name}", "it is missing")
        for name, key in (("settings", "kind"), ("versions", "tomsim")):
            if not isinstance(notes[name].get(key), str):
                raise store.damaged(f"note {name}", f"{key} is missing, or is not a text")


def _check_stages(until: str, stage: str | None, text: str | None) -> None:
    if until not in STAGES:
        raise ValueError(f"until is {until!r}, and must be one of {', '.join(STAGES)}")
    if text is None and stage is not None:
        raise ValueError(f"it is empty, though its stage is {stage!r}")


def _check_stored(notes: Iterable[CallNote], stored: Container[str]) -> None:
    for note in notes:
        if note.key not in stored:
            raise ValueError(f"its call {note.key} is missing")


@contextmanager
def _at(store: Database, place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        if first["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            cause = "no such field, unless a newer tomsim wrote it"
        field = ".".join(map(str, first["loc"]))
        raise store.damaged(place, f"{field}: {cause}" if field else cause) from None
    except ValueError as error:
        raise store.damaged(place, str(error)) from None


def _check_settings(settings: Mapping[str, Any]) -> None:
    """Checks the settings as they are stored, since pages show them with no defaults filled in."""
    for count in ("turns", "votes"):
        within(count, settings.get(count), 1, _LARGEST_COUNT)
    for use in ("model", "judge"):
        for part in ("revision", "precision", "server", "chooses_by") if settings.get(use) else ():
            if part not in settings[use]:
                raise ValueError(f"{use}.{part} is missing")


def check_simulation(simulation: Simulation, stimulus_hash: str, turns: int) -> None:
    stimulus, options = simulation.stimulus, simulation.stimulus.scenario.options
    unchanged("stimulus", stimulus.hash, stimulus_hash)
    job = SimulationJob(**{name: getattr(simulation, name) for name in SimulationJob.model_fields})
    named(simulation.id, job.id)
    one_of("the length of stimulus.option_kinds", len(stimulus.option_kinds), (0, len(options)))
    within("the length of agents", len(simulation.agents), 1, 2)
    for role, agent in simulation.agents.items():
        is_shared = sorted(agent.view.options) == sorted(options)
        offered = options if is_shared else stimulus.scenario.options_of(role)
        same_set(f"agents.{role}.view.options", agent.view.options, offered)
        one_of(f"stimulus.gold.{role}", stimulus.gold[role], (*offered, None))
        _check_agent(f"agents.{role}", agent)
    if probe := simulation.probe:
        offered = stimulus.probe.options if stimulus.probe else ()
        same_set("probe.options", probe.options, offered)
        check_choice("probe.answer", probe.answer, len(probe.options))
    chains = [graph.chain for graph in simulation.graphs]
    for number, step in enumerate(simulation.steps):
        for change in step.changes:
            if change.chain not in chains:
                raise ValueError(
                    f"steps.{number} changes the graph {change.chain}, which is missing"
                )
        within(f"steps.{number}.turn", step.turn, 1, turns)
        one_of(f"steps.{number}.role", step.role, simulation.agents)
        _check_outcome(f"steps.{number}.move.outcome", step.move.outcome if step.move else None)
    for number, belief in enumerate(simulation.false_beliefs):
        within(f"false_beliefs.{number}.repair_turn", belief.repair_turn, 1, turns)


def _check_call(call: Call, is_abandoned: bool) -> None:
    for name, count in call.paid:
        within(f"paid.{name}", count, 0, _LARGEST_COUNT)
    for question in call.request.questions:
        field, answer = f"reply.answers.{question.key}", call.reply.answers.get(question.key)
        if answer is None:
            if question.only_if is None and not is_abandoned:
                raise ValueError(f"{field} is missing")
        elif isinstance(question, Choice):
            check_choice(field, answer, len(question.options))
        elif isinstance(question, Rating):
            _check_rating(field, answer, question.low, question.high)


def _check_agent(field: str, agent: AgentRecord) -> None:
    options = len(agent.view.options)
    check_choice(f"{field}.answer", agent.answer, options)
    _check_outcome(f"{field}.outcome", agent.outcome)
    for trait, level in agent.persona.traits.items():
        one_of(f"a name in {field}.persona.traits", trait, TRAITS)
        within(f"{field}.persona.traits.{trait}", level, 1, 10)
    for number, check in enumerate(agent.deliberation.checks if agent.deliberation else ()):
        place = f"the length of a list in {field}.deliberation.checks.{number}"
        for figures in (check.said, check.points, check.shares or check.said):
            one_of(place, len(figures), [options])


def _check_outcome(field: str, outcome: Outcome | None) -> None:
    _check_effects(f"{field}.effects", outcome.effects if outcome else ())


def _check_effects(field: str, effects: Iterable[Effect]) -> None:
    for number, effect in enumerate(effects):
        if effect.ratings and "final" not in effect.ratings:
            raise ValueError(f"{field}.{number}.ratings.final is missing")
        for name, answer in (effect.ratings or {}).items():
            _check_rating(f"{field}.{number}.ratings.{name}", answer, 1, 5)


def check_choice(field: str, answer: Answer, options: int) -> None:
    within(f"{field}.option", answer.option, 0, options - 1)
    fits_status(f"{field}.option", answer.option, answer.status)
    for share in (answer.probabilities or {}).values():
        within(f"one of {field}.probabilities", share, 0, 1)


def _check_rating(field: str, answer: Answer, low: int, high: int) -> None:
    within(f"{field}.rating", answer.rating, low, high)
    fits_status(f"{field}.rating", answer.rating, answer.status)


def within(field: str, value: float | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise ValueError(f"{field} is {value}, and must be from {low} to {high}")


def finite(field: str, value: float | None) -> None:
    if value is not None and not math.isfinite(value):
        raise ValueError(f"{field} is {value}, and must be a finite number")


def one_of(field: str, value: object, allowed: Collection[object]) -> None:
    if value not in allowed:
        raise ValueError(f"{field} is {value!r}, and must be {' or '.join(map(repr, allowed))}")


def same_set[T: (str, int)](field: str, values: Collection[T], expected: Collection[T]) -> None:
    if sorted(values) != sorted(expected):
        raise ValueError(f"{field} holds {list(values)}, and must hold {list(expected)}")


def fits_status(field: str, value: object, status: Status) -> None:
    if (value is None) == (status is Status.OK):
        shown = "missing" if value is None else repr(value)
        raise ValueError(f"{field} is {shown}, though the status is {status}")


def unchanged(field: str, digest: str, planned: str) -> None:
    if digest != planned:
        raise ValueError(f"{field} is not the one that was run, since its hash differs")


def named(name: str, derived: str) -> None:
    if name != derived:
        raise ValueError(f"its fields are those of {derived}")

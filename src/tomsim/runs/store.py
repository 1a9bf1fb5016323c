"""The run store: the settings, the records and every model call."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from tomsim.errors import InputError
from tomsim.models.interface import MIXED_PROMPTS
from tomsim.models.log import Call
from tomsim.models.usage import Prices, Usage, account
from tomsim.options.models import Price
from tomsim.options.simulations import Stage
from tomsim.runs.database import Database
from tomsim.runs.records import STAGES, Foil, Record, Simulation
from tomsim.runs.settings import Settings, adapter
from tomsim.runs.soundness import inspect_notes
from tomsim.stimuli.items import FIRST_RULES

AWAITED = "awaited"
"""The note of a run that has asked for batch replies. It has then begun, since they cost money."""
ORIGIN = "origin"
"""The note that says, on each of its pages, how the bundled example was made."""
_EXCHANGES = "calls, json_each(record, '$.reply.exchanges')"


@dataclass(frozen=True)
class StageUse:
    stage: str
    model: str
    reused: int
    paid: Usage
    role: str = ""

    @property
    def account(self) -> str:
        return account(self.model, self.stage, self.role)


class Thinking(NamedTuple):
    """How many of a stage's calls a model thought in, and with which effort they were sent."""

    model: str
    effort: str | None
    stage: str
    calls: int


class RunStore(Database):
    """A run's database, with its contents as records."""

    def __init__(
        self,
        folder: Path,
        create: bool = False,
        check: Callable[["RunStore"], None] = lambda _: None,
    ) -> None:
        """Opens the store. `check` can refuse its contents, before anything is written."""
        self._check = check
        self._noted: set[tuple[str, str | None, tuple[str, ...]]] = set()
        super().__init__(folder, create)

    def settings[Kind: Settings](self, kind: type[Kind]) -> Kind:
        stored = self.note("settings")
        if stored is None:
            raise InputError(f"{self.folder}: the run has not begun")
        return adapter(kind).validate_python(stored)

    def add_warnings(self, warnings: Sequence[str]) -> None:
        known = self.note("warnings") or []
        if set(warnings) - set(known):
            self.set_note("warnings", list(dict.fromkeys([*known, *warnings])))

    def has_begun(self) -> bool:
        begun = "SELECT 1 FROM calls UNION ALL SELECT 1 FROM records WHERE stage NOT NULL LIMIT 1"
        return bool(self._query(begun) or self.note(AWAITED))

    def clear(self) -> None:
        """Forgets the plan of a run that has not begun."""
        self._query("DELETE FROM records")
        self._query("DELETE FROM notes")

    def expect(self, stimulus_hashes: Mapping[str, str], until: Stage) -> None:
        with self._transaction() as database:
            database.executemany(
                "INSERT INTO records (id, stimulus_hash, until) VALUES (?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE SET until = excluded.until",
                [(name, digest, until) for name, digest in stimulus_hashes.items()],
            )

    def finished(self) -> dict[str, bool]:
        """Whether each planned record has got as far as was asked."""
        rows = self._query("SELECT id, until, stage FROM records ORDER BY rowid")
        return {name: stage in STAGES[STAGES.index(until) :] for name, until, stage in rows}

    def add_records(self, records: Iterable[Record]) -> None:
        # The records may come from this store, and their texts are too many to hold at once.
        rows = ((record.stage, record.model_dump_json(), record.id) for record in list(records))
        with self._transaction() as database:
            database.executemany("UPDATE records SET stage = ?, record = ? WHERE id = ?", rows)

    def records[Kind: BaseModel](self, kind: type[Kind]) -> Iterator[Kind]:
        """In the order in which they were planned, and a few at a time in memory."""
        return (kind.model_validate_json(text) for *_, stage, text in self.rows("records") if stage)

    def record[Kind: BaseModel](self, kind: type[Kind], name: str) -> Kind:
        (row,) = self._query("SELECT record FROM records WHERE id = ?", name)
        return kind.model_validate_json(row[0])

    def simulation(self, name: str) -> Simulation:
        return self.record(Simulation, name)

    def stimulus_hashes(self) -> dict[str, str]:
        return dict(self._query("SELECT id, stimulus_hash FROM records ORDER BY rowid"))

    def stages(self) -> dict[str, Stage | None]:
        """How far each planned record has got; None if it has not begun."""
        return dict(self._query("SELECT id, stage FROM records ORDER BY rowid"))

    def foils(self) -> list[Foil] | None:
        """None until the judge has been checked."""
        stored = self.note("foils")
        return None if stored is None else [Foil.model_validate(foil) for foil in stored]

    def set_foils(self, foils: Iterable[Foil]) -> None:
        self.set_note("foils", [foil.model_dump(mode="json") for foil in foils])

    def find_call(self, key: str) -> Call | None:
        rows = self._query("SELECT record FROM calls WHERE key = ?", key)
        return Call.model_validate_json(rows[0][0]) if rows else None

    def add_call(self, key: str, call: Call) -> None:
        name = account(call.model.name, call.stage, call.role)
        # The notes go first, since a call that is stored is never seen here again.
        if (told := (name, call.reply.served_by, call.reply.notices)) not in self._noted:
            self._note_reply(*told)
            self._noted.add(told)
        self._query("INSERT INTO calls (key, record) VALUES (?, ?)", key, call.model_dump_json())

    def uses(self) -> list[StageUse]:
        sums = ", ".join(f"TOTAL({_field(f'paid.{name}')})" for name in Usage.model_fields)
        rows = self._query(
            f"SELECT {_field('stage')}, {_field('model.name')}, {_field('role')}, "
            f"TOTAL({_field('paid.calls')} = 0), {sums} FROM calls GROUP BY 1, 2, 3"
        )
        return [
            StageUse(
                stage or "",
                model,
                int(reused),
                Usage(**dict(zip(Usage.model_fields, paid, strict=True))),
                role or "",
            )
            for stage, model, role, reused, *paid in rows
        ]

    def thinking(self) -> list[Thinking]:
        rows = self._query(
            f"SELECT {_field('model.name')}, "
            f"COALESCE({_field('request.generation.reasoning_effort')}, "
            f"json_extract({_field('request.generation.extra_body')}, '$.reasoning_effort')), "
            f"{_field('stage')}, COUNT(*) FROM {_EXCHANGES} WHERE instr(record, '\"thinking') "
            "AND (json_extract(value, '$.thinking_tokens') > 0 "
            "OR json_extract(value, '$.thinking') != '') GROUP BY 1, 2, 3 ORDER BY 1, 2, 3"
        )
        return [Thinking(*row) for row in rows]

    def providers(self) -> dict[str, dict[str, int]]:
        """Counts each model's calls by the provider that a gateway named."""
        found: dict[str, dict[str, int]] = {}
        for model, provider, calls in self._query(
            f"SELECT {_field('model.name')}, json_extract(value, '$.provider') AS provider, "
            f"COUNT(*) FROM {_EXCHANGES} WHERE instr(record, '\"provider\"') "
            "AND provider NOT NULL GROUP BY 1, 2 ORDER BY 1, 3 DESC, 2"
        ):
            found.setdefault(model, {})[provider] = calls
        return found

    def cautions(self) -> list[str]:
        rows = self._query(
            "SELECT DISTINCT value FROM calls, json_each(record, '$.reply.cautions') "
            "WHERE instr(record, '\"cautions\"') ORDER BY 1"
        )
        return [caution for (caution,) in rows]

    def models_with_raised_cap(self) -> set[str]:
        rows = self._query(
            f"SELECT DISTINCT {_field('model.name')} FROM calls "
            f"WHERE instr(record, '\"has_raised_cap\"') AND {_field('reply.has_raised_cap')}"
        )
        return {name for (name,) in rows}

    def prices(self) -> dict[str, Price]:
        return {name: (low, high) for name, (low, high) in (self.note("prices") or {}).items()}

    def add_prices(self, prices: Prices) -> None:
        self.set_note("prices", {**self.prices(), **prices})

    def _check_content(self) -> None:
        inspect_notes(self)
        self._check(self)
        # SQLite sums the calls, and is stricter than pydantic.
        for (key,) in self._query("SELECT key FROM calls WHERE NOT json_valid(record) LIMIT 1"):
            raise self.damaged(f"call {key}", "it holds NaN or Infinity, which is not JSON")

    def _note_reply(self, name: str, served_by: str | None, notices: tuple[str, ...]) -> None:
        if served_by:
            self._check_served_by(name, served_by)
        if notices:
            if (self.note("settings") or {}).get("rules", FIRST_RULES) != FIRST_RULES:
                notices = tuple(one.removesuffix(f". {MIXED_PROMPTS}") for one in notices)
            self.add_warnings(notices)

    def _check_served_by(self, name: str, served_by: str) -> None:
        known = self.note("served_by") or {}
        if name not in known:
            self.set_note("served_by", known | {name: served_by})
        elif known[name] != served_by:
            raise InputError(
                f"{self.folder}: the server answered to {name} with {known[name]}, and now "
                f"answers with {served_by}. Serve the first one again, or give a new --out folder"
            )


def _field(path: str) -> str:
    return f"json_extract(record, '$.{path}')"

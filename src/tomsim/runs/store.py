"""The run store: one SQLite file with the settings, the records and every model call."""

import errno
import json
import platform
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from tomsim.errors import InputError, RunStopped
from tomsim.models.calls import Call
from tomsim.models.usage import Price, Prices, Usage, account
from tomsim.runs.continuity import prompt_changes, setting_changes, stimulus_change, unconfirmed
from tomsim.runs.records import STAGES, Foil, Simulation, Stage
from tomsim.runs.trials import Trial
from tomsim.stimuli.items import Stimulus

FORMAT = 1
STORE_NAME = "run.sqlite"
_APPLICATION_ID = int.from_bytes(b"toms")
_PACKAGES = ("tomsim", "gdm-concordia", "openai", "sentence-transformers", "torch", "transformers")
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE notes (name TEXT PRIMARY KEY, content TEXT NOT NULL);
CREATE TABLE records (
    id TEXT PRIMARY KEY, stimulus_hash TEXT NOT NULL, until TEXT NOT NULL, stage TEXT, record TEXT
);
CREATE TABLE calls (key TEXT PRIMARY KEY, record TEXT NOT NULL);
COMMIT;
"""


@dataclass(frozen=True)
class StageUse:
    stage: str
    model: str
    reused: int
    paid: Usage

    @property
    def account(self) -> str:
        return account(self.model, self.stage)


class RunStore:
    """One process has a store open at a time; its threads may share it."""

    def __init__(self, folder: Path, create: bool = False) -> None:
        self.folder = folder
        self._path = folder / STORE_NAME
        self._lock = threading.Lock()
        if not self._path.exists():
            if not create:
                raise InputError(f"{folder}: not a run folder, since it has no {STORE_NAME}")
            _make_folder(folder)
        try:
            self._database = sqlite3.connect(self._path, check_same_thread=False, timeout=0.5)
        except sqlite3.Error as error:
            raise InputError(f"{self._path}: cannot be opened: {error}") from error
        try:
            self._take_over()
        except BaseException:
            self._database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def settings[Kind: BaseModel](self, kind: type[Kind]) -> Kind:
        stored = self.note("settings")
        if stored is None:
            raise InputError(f"{self.folder}: the run has not begun")
        return kind.model_validate(stored)

    def note(self, name: str) -> Any:
        rows = self._query("SELECT content FROM notes WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def set_note(self, name: str, content: object) -> None:
        self._query("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, json.dumps(content))

    def add_warnings(self, warnings: Sequence[str]) -> None:
        known = self.note("warnings") or []
        if set(warnings) - set(known):
            self.set_note("warnings", list(dict.fromkeys([*known, *warnings])))

    def plan(
        self,
        settings: BaseModel,
        stimuli: Mapping[str, str | Stimulus],
        until: Stage,
        prompts: Mapping[str, str],
    ) -> None:
        """Enters the records to be made, unless that would mix two different runs.

        Each record's id comes with its stimulus, or with a hash of it.
        """
        wanted = settings.model_dump(mode="json")
        hashes = {name: s if isinstance(s, str) else s.hash for name, s in stimuli.items()}
        begun = "SELECT 1 FROM calls UNION ALL SELECT 1 FROM records WHERE stage NOT NULL LIMIT 1"
        if self._query(begun):
            wanted = self._continued(type(settings), wanted, prompts)
            for name, stored in self.stimulus_hashes().items():
                if hashes.get(name, stored) != stored:
                    raise self._other_stimulus(name, stimuli[name])
        else:
            self._query("DELETE FROM records")
            self._query("DELETE FROM notes")
        self.set_note("prompts", prompts)
        self._note_versions()
        self.set_note("settings", wanted)
        with self._transaction() as database:
            database.executemany(
                "INSERT INTO records (id, stimulus_hash, until) VALUES (?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE SET until = excluded.until",
                [(name, digest, until) for name, digest in hashes.items()],
            )

    def finished(self) -> dict[str, bool]:
        """Whether each planned record has got as far as was asked."""
        rows = self._query("SELECT id, until, stage FROM records ORDER BY rowid")
        return {name: stage in STAGES[STAGES.index(until) :] for name, until, stage in rows}

    def add_records(self, records: Iterable[Simulation | Trial]) -> None:
        rows = [(record.stage, record.model_dump_json(), record.id) for record in records]
        with self._transaction() as database:
            database.executemany("UPDATE records SET stage = ?, record = ? WHERE id = ?", rows)

    def records[Kind: (Simulation, Trial)](self, kind: type[Kind]) -> Iterator[Kind]:
        """In the order in which they were planned, and a few at a time in memory."""
        page = (
            "SELECT rowid, record FROM records WHERE rowid > ? AND stage NOT NULL "
            "ORDER BY rowid LIMIT 200"
        )
        rows = self._query(page, 0)
        while rows:
            yield from (kind.model_validate_json(record) for _, record in rows)
            rows = self._query(page, rows[-1][0])

    def simulation(self, name: str) -> Simulation:
        (row,) = self._query("SELECT record FROM records WHERE id = ?", name)
        return Simulation.model_validate_json(row[0])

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
        if call.reply.served_by:
            self._check_served_by(account(call.model.name, call.stage), call.reply.served_by)
        # The notices go first, since a call that is stored is never seen here again.
        if call.reply.notices:
            self.add_warnings(call.reply.notices)
        self._query("INSERT INTO calls VALUES (?, ?)", key, call.model_dump_json())

    def uses(self) -> list[StageUse]:
        sums = ", ".join(f"TOTAL({_field(f'paid.{name}')})" for name in Usage.model_fields)
        rows = self._query(
            f"SELECT {_field('stage')}, {_field('model.name')}, "
            f"TOTAL({_field('paid.calls')} = 0), {sums} FROM calls GROUP BY 1, 2"
        )
        return [
            StageUse(
                stage or "",
                model,
                int(reused),
                Usage(**dict(zip(Usage.model_fields, paid, strict=True))),
            )
            for stage, model, reused, *paid in rows
        ]

    def prices(self) -> dict[str, Price]:
        return {name: (low, high) for name, (low, high) in (self.note("prices") or {}).items()}

    def add_prices(self, prices: Prices) -> None:
        self.set_note("prices", {**self.prices(), **prices})

    def _check_served_by(self, name: str, served_by: str) -> None:
        known = self.note("served_by") or {}
        if name not in known:
            self.set_note("served_by", known | {name: served_by})
        elif known[name] != served_by:
            raise InputError(
                f"{self.folder}: the server answered to {name} with {known[name]}, and now "
                f"answers with {served_by}. Serve the first one again, or give a new --out folder"
            )

    def _note_versions(self) -> None:
        now = {name: version(name) for name in _PACKAGES} | {"python": platform.python_version()}
        first = self.note("versions") or now
        self.set_note("versions", first)
        self.set_note("tomsim", first["tomsim"])
        if changes := list(setting_changes(first, first | now)):
            self.add_warnings([f"the run went on with other versions: {'; '.join(changes)}"])

    def _take_over(self) -> None:
        try:
            self._database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; END;")
            if not self._database.execute("SELECT 1 FROM sqlite_master").fetchone():
                self._database.executescript(_SCHEMA)
            (application,) = self._database.execute("PRAGMA application_id").fetchone()
            (stored,) = self._database.execute("PRAGMA user_version").fetchone()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InputError(f"{self.folder}: another process is using this run") from error
            if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                raise RunStopped(f"{self._path}: {error}") from error
            raise InputError(f"{self._path}: cannot be opened: {error}") from error
        if application != _APPLICATION_ID:
            raise InputError(f"{self._path}: not a tomsim store")
        if stored != FORMAT:
            raise InputError(
                f"{self._path}: the store has format {stored}, and this tomsim reads format "
                f"{FORMAT}. Upgrade tomsim"
            )

    def _continued(
        self, kind: type[BaseModel], new: dict[str, Any], prompts: Mapping[str, str]
    ) -> dict[str, Any]:
        if self.note("settings")["kind"] != new["kind"]:
            raise InputError(f"{self.folder} holds another kind of run. Give a new --out folder")
        old = self.settings(kind).model_dump(mode="json")
        is_judged = bool(self._query("SELECT 1 FROM records WHERE stage = 'judge' LIMIT 1"))
        if "judge" in new:
            # Until something is judged, any judge may be named.
            old["judge"] = old["judge"] if is_judged else new["judge"]
            new["judge"] = new["judge"] or old["judge"]
        if silent := next(unconfirmed(old, new), None):
            raise RunStopped(f"the server of {silent} does not say which weights it has, as it did")
        if changes := [
            *setting_changes(old, new),
            *prompt_changes(self.note("prompts"), prompts, is_judged),
        ]:
            raise InputError(
                f"{self.folder} holds a run with other settings ({'; '.join(changes)}). "
                "Give a new --out folder"
            )
        return new

    def _other_stimulus(self, name: str, stimulus: str | Stimulus) -> InputError:
        change = ""
        if isinstance(stimulus, Stimulus):
            is_run = self.stages()[name] is not None
            old = self.simulation(name).stimulus if is_run else stimulus
            change = f" ({stimulus_change(old, stimulus)})"
        return InputError(
            f"{self.folder}: {name} was run from another stimulus text{change}. "
            "Give a new --out folder"
        )

    def _query(self, sql: str, *values: object) -> Sequence[Any]:
        with self._transaction() as database:
            return database.execute(sql, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CORRUPT:
                raise InputError(f"{self._path}: the file is damaged: {error}") from error
            raise RunStopped(f"{self._path}: {error}") from error


def check_folder(folder: Path) -> None:
    """A run never writes into a folder that holds other things."""
    if folder.is_file():
        raise InputError(f"{folder}: this is a file, and --out needs a folder")
    if (folder / STORE_NAME).exists() or not folder.is_dir():
        return
    if any(not path.name.startswith(".") for path in folder.iterdir()):
        raise InputError(f"{folder}: the folder is not empty and is not a run. Give another --out")


def _make_folder(folder: Path) -> None:
    check_folder(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        kind = RunStopped if error.errno in (errno.ENOSPC, errno.EDQUOT) else InputError
        raise kind(f"{folder}: cannot be made: {error.strerror}") from error


def _field(path: str) -> str:
    return f"json_extract(record, '$.{path}')"

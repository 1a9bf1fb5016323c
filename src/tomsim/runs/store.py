"""The run store: one SQLite file with the settings, the simulations and every model call."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from tomsim.errors import InputError, RunStopped
from tomsim.models.calls import Call
from tomsim.runs.records import STAGES, Settings, Simulation, Stage

FORMAT = 1
STORE_NAME = "run.sqlite"
_APPLICATION_ID = int.from_bytes(b"toms")
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE notes (name TEXT PRIMARY KEY, content TEXT NOT NULL);
CREATE TABLE simulations (
    id TEXT PRIMARY KEY, stimulus_hash TEXT NOT NULL, until TEXT NOT NULL, stage TEXT, record TEXT
);
CREATE TABLE calls (key TEXT PRIMARY KEY, record TEXT NOT NULL);
COMMIT;
"""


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
        with self._lock:
            self._database.close()

    @property
    def settings(self) -> Settings:
        stored = self.note("settings")
        if stored is None:
            raise InputError(f"{self.folder}: the run has not begun")
        return Settings.model_validate(stored)

    def note(self, name: str) -> Any:
        rows = self._query("SELECT content FROM notes WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def set_note(self, name: str, content: object) -> None:
        self._query("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, json.dumps(content))

    def plan(self, settings: Settings, stimulus_hashes: Mapping[str, str], until: Stage) -> None:
        """Enters the simulations to be run, unless that would mix two different runs."""
        if self._query("SELECT 1 FROM calls LIMIT 1"):
            settings = self._continued(self.settings, settings)
            for name, stored in self._query("SELECT id, stimulus_hash FROM simulations"):
                if stimulus_hashes.get(name, stored) != stored:
                    raise InputError(
                        f"{self.folder}: {name} was run from another stimulus text. "
                        "Give a new --out folder"
                    )
        else:
            self._query("DELETE FROM simulations")
            self._query("DELETE FROM notes")
        self.set_note("settings", settings.model_dump())
        with self._transaction() as database:
            database.executemany(
                "INSERT INTO simulations (id, stimulus_hash, until) VALUES (?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE SET until = excluded.until",
                [(name, digest, until) for name, digest in stimulus_hashes.items()],
            )

    def finished(self) -> dict[str, bool]:
        """Whether each planned simulation has got as far as was asked."""
        rows = self._query("SELECT id, until, stage FROM simulations ORDER BY rowid")
        return {name: stage in STAGES[STAGES.index(until) :] for name, until, stage in rows}

    def add_simulation(self, simulation: Simulation) -> None:
        self._query(
            "UPDATE simulations SET stage = ?, record = ? WHERE id = ?",
            simulation.stage,
            simulation.model_dump_json(),
            simulation.id,
        )

    def simulations(self) -> Iterator[Simulation]:
        for name in self.finished():
            ((record,),) = self._query("SELECT record FROM simulations WHERE id = ?", name)
            if record is not None:
                yield Simulation.model_validate_json(record)

    def find_call(self, key: str) -> Call | None:
        rows = self._query("SELECT record FROM calls WHERE key = ?", key)
        return Call.model_validate_json(rows[0][0]) if rows else None

    def add_call(self, key: str, call: Call) -> None:
        self._query("INSERT INTO calls VALUES (?, ?)", key, call.model_dump_json())

    def _take_over(self) -> None:
        try:
            self._database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; END;")
            if not self._database.execute("SELECT 1 FROM sqlite_master").fetchone():
                self._database.executescript(_SCHEMA)
            (application,) = self._database.execute("PRAGMA application_id").fetchone()
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InputError(f"{self.folder}: another process is using this run") from error
            raise InputError(f"{self._path}: cannot be opened: {error}") from error
        if application != _APPLICATION_ID:
            raise InputError(f"{self._path}: not a tomsim store")
        if version != FORMAT:
            raise InputError(
                f"{self._path}: the store has format {version}, and this tomsim reads format "
                f"{FORMAT}. Upgrade tomsim"
            )

    def _continued(self, stored: Settings, wanted: Settings) -> Settings:
        """A run that was not judged may be judged later, by any model."""
        old = stored.model_copy(update={"judge": stored.judge or wanted.judge})
        new = wanted.model_copy(update={"judge": wanted.judge or stored.judge})
        if differences := _differences(old.model_dump(), new.model_dump()):
            raise InputError(
                f"{self.folder} holds a run with other settings ({'; '.join(differences)}). "
                "Give a new --out folder"
            )
        return new

    def _query(self, sql: str, *values: object) -> Sequence[Any]:
        with self._transaction() as database:
            return database.execute(sql, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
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
        raise InputError(f"{folder}: cannot be made: {error.strerror}") from error


def _differences(old: Mapping[str, Any], new: Mapping[str, Any], prefix: str = "") -> list[str]:
    found = []
    for name, value in old.items():
        if isinstance(value, dict) and value["name"] == new[name]["name"]:
            found += _differences(value, new[name], f"{name} ")
        elif isinstance(value, dict):
            found.append(f"{name} was {value['name']}, now {new[name]['name']}")
        elif value != new[name]:
            found.append(f"{prefix}{name} was {value}, now {new[name]}")
    return found

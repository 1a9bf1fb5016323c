"""The SQLite file of a run: its format, its lock, and the folder that it lies in."""

import errno
import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from tomsim.errors import InputError, RunStopped

FORMAT = 1
STORE_NAME = "run.sqlite"
_APPLICATION_ID = int.from_bytes(b"toms")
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
_COLUMNS = {
    "notes": ("name", "content"),
    "records": ("id", "stimulus_hash", "until", "stage", "record"),
    "calls": ("key", "record"),
}


class Database:
    """A run's SQLite file. One process has it open at a time, and its threads may share it.

    That rests on the file system's locks, which a network drive may lack. After a kill, the latest
    rows are in the -wal file beside it. A power cut can lose the last commits.
    """

    def __init__(self, folder: Path, create: bool = False) -> None:
        self.folder = folder
        self._path = folder / STORE_NAME
        self._lock = threading.Lock()
        if not self._path.exists():
            if not create:
                raise InputError(f"{folder}: not a run folder, since it has no {STORE_NAME}")
            _make_folder(folder)
        try:
            self._database = sqlite3.connect(
                self._path, check_same_thread=False, timeout=0.5, isolation_level=None
            )
        except sqlite3.Error as error:
            raise InputError(f"{self._path}: cannot be opened: {error}") from error
        # So that bytes which are not UTF-8 are reported with the record that holds them.
        self._database.text_factory = lambda text: text.decode(errors="surrogateescape")
        try:
            self._take_over()
            self._check_tables()
            self._check_content()
            if create:
                # A commit then waits for no disk, and still outlives a kill. Under an exclusive
                # lock the log needs no shared memory, which network file systems lack.
                self._query("PRAGMA journal_mode = WAL")
                self._query("PRAGMA synchronous = NORMAL")
        except BaseException:
            self._database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            # Back to one plain file, which can be read where nothing can be written.
            with suppress(sqlite3.Error):
                self._database.execute("PRAGMA journal_mode = DELETE")
            self._database.close()

    def note(self, name: str) -> Any:
        rows = self._query("SELECT content FROM notes WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def set_note(self, name: str, content: object) -> None:
        self._query(
            "INSERT OR REPLACE INTO notes (name, content) VALUES (?, ?)", name, json.dumps(content)
        )

    def rows(self, table: str) -> Iterator[tuple[Any, ...]]:
        """Reads a table's rows in the order of writing, a few at a time."""
        columns = _COLUMNS[table]
        select = f"SELECT rowid, {', '.join(columns)} FROM {table}"
        rows = self._query(f"{select} ORDER BY rowid LIMIT 200")
        while rows:
            yield from (row[1:] for row in rows)
            rows = self._query(f"{select} WHERE rowid > ? ORDER BY rowid LIMIT 200", rows[-1][0])

    def damaged(self, place: str, cause: str) -> InputError:
        return InputError(
            f"{self._path}, {place}: {cause}. The store was damaged or edited. Restore it from a "
            "copy, or run again with a new --out folder"
        )

    def _check_content(self) -> None:
        """Checks what the rows hold, which only a subclass knows."""

    def _check_tables(self) -> None:
        ((verdict,),) = self._query("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise self.damaged("SQLite's own check", verdict.splitlines()[-1])
        for table, columns in _COLUMNS.items():
            keys = dict(self._query("SELECT name, pk FROM pragma_table_info(?)", table))
            if missing := [column for column in columns if column not in keys]:
                cause = f"it has no column {missing[0]}" if keys else "it is missing"
                raise self.damaged(f"table {table}", cause)
            if not keys[columns[0]]:
                raise self.damaged(f"table {table}", f"{columns[0]} is not its primary key")
            for column in columns:
                may_be_empty = table == "records" and column in ("stage", "record")
                kinds = "'text', 'null'" if may_be_empty else "'text'"
                other = f"SELECT {columns[0]} FROM {table} WHERE typeof({column}) NOT IN ({kinds})"
                for (name,) in self._query(f"{other} LIMIT 1"):
                    raise self.damaged(f"{table[:-1]} {name}", f"the column {column} holds no text")

    def _take_over(self) -> None:
        try:
            self._database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; END;")
            if self._database.execute("PRAGMA schema_version").fetchone() == (0,):
                self._database.executescript(_SCHEMA)
            (application,) = self._database.execute("PRAGMA application_id").fetchone()
            (stored,) = self._database.execute("PRAGMA user_version").fetchone()
        except UnicodeDecodeError:  # SQLite's message quotes the damaged schema.
            raise self.damaged("the schema", "it is not text") from None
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

    def _query(self, sql: str, *values: object) -> Sequence[Any]:
        """Runs a statement, which commits itself. More steps would keep other threads waiting."""
        try:
            with self._lock:
                return self._database.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._explained(error) from error

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                self._database.execute("BEGIN")
                yield self._database
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def _explained(self, error: sqlite3.Error) -> Exception:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
            return InputError(f"{self._path}: the file is damaged: {error}")
        return RunStopped(f"{self._path}: {error}")


def check_folder(folder: Path) -> None:
    """Refuses a folder that holds other things than a run, so that none is written over."""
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

"""Replies kept between runs, so that an identical call is paid for once.

Each reply is a file that is written under a name of its own and then renamed. That needs no
lock, so it is safe for concurrent runs and on NFS, where SQLite's locks are not.
"""

# Paths are strings here, since pathlib takes longer to make one than the system to write the file.
# ruff: noqa: PTH103, PTH105, PTH108, PTH111, PTH123

import logging
import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from secrets import token_hex
from threading import Lock, get_ident

from tomsim.models.interface import Frozen, Model, ModelIdentity, Reply, Request, Status
from tomsim.prompts import Prompts
from tomsim.seeds import fingerprint, text_hash

_LOG = logging.getLogger("tomsim")


class _Entry(Frozen):
    reply: Reply
    check: str
    """A hash of the key and the reply, so that a damaged file is a miss and not an answer."""


class CallCache:
    """Finds and keeps the replies of all runs, unless one of their answers is missing."""

    def __init__(self, prompts: Prompts) -> None:
        self._formats = fingerprint(prompts.formats)
        self._folder = str(cache_folder())
        self._is_writable = True
        self._hashing = Lock()
        self._writer = token_hex(16)

    def key(self, model: Model, request: Request) -> str | None:
        """Gives the key of a call, or None if its model's replies are not to be kept."""
        with self._hashing:  # Or all of the first calls would read the code at once.
            software = model.software
        if software is None:
            return None
        # The request holds the sampling settings, and a seed that differs with each repeat.
        asked = _as_json(model.identity), request.model_dump_json()
        return text_hash(self._formats, software, *asked)

    def find(self, key: str, model: Model) -> Reply | None:
        try:
            with open(self._path(key), "rb", buffering=0) as file:
                entry = _Entry.model_validate_json(file.read())
        except (OSError, ValueError):
            return None
        if entry.check != text_hash(key, entry.reply.model_dump_json()):
            return None
        # A name such as gpt-4o may have moved on to newer weights.
        return entry.reply if entry.reply.served_by == model.served_as() else None

    def add(self, key: str, reply: Reply) -> None:
        if not self._is_writable or any(a.status is not Status.OK for a in reply.answers.values()):
            return
        text = reply.model_dump_json()
        entry = f'{{"reply":{text},"check":"{text_hash(key, text)}"}}'.encode()
        folder = f"{self._folder}/{key[:2]}"
        draft = f"{folder}/.{self._writer}{get_ident()}.part"
        try:
            try:
                _write(draft, entry)
            except FileNotFoundError:
                os.makedirs(folder, exist_ok=True)
                _write(draft, entry)
            os.replace(draft, self._path(key))
        except OSError as error:
            self._is_writable = False
            _LOG.warning(
                "%s: replies are not kept for other runs: %s", self._folder, error.strerror
            )
            with suppress(OSError):
                os.unlink(draft)

    def _path(self, key: str) -> str:
        return f"{self._folder}/{key[:2]}/{key[2:]}.json"


def cache_folder() -> Path:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "tomsim")
    return Path(os.path.expanduser(os.environ.get("TOMSIM_CACHE") or usual), "calls")


@lru_cache(maxsize=64)
def _as_json(identity: ModelIdentity) -> str:
    return identity.model_dump_json()


def _write(path: str, content: bytes) -> None:
    with open(path, "wb", buffering=0) as file:
        while content:
            content = content[file.write(content) :]

"""Uploads files of requests to a provider's Batch API, and fetches their replies.

Uploaded files stay with the provider until it deletes them.
"""

import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, NoReturn

import openai

from tomsim.errors import InputError, RunStopped
from tomsim.files.writing import write_bytes
from tomsim.models.batch.folder import BatchFolder
from tomsim.models.batch.ledger import RequestFile
from tomsim.models.providers import LoadOptions
from tomsim.models.server.endpoint import Endpoint
from tomsim.models.server.faults import Cause, Fault
from tomsim.models.server.http import fetch, wait_after

_TRIES = 6
_ENDED = ("completed", "expired", "failed", "cancelled")
_ERRORS_SHOWN = 3
_MESSAGE = re.compile(r'"message": ?"(?:[^"\\\n]|\\.)*+"')


class BatchState(NamedTuple):
    """How far a provider has got with a batch."""

    status: str
    done: int
    errors: str

    @property
    def has_ended(self) -> bool:
        return self.status in _ENDED


class Sender:
    """Sends one model's files. Each step is noted in the ledger, so that none is paid for twice."""

    def __init__(self, model: str, options: LoadOptions, folder: BatchFolder) -> None:
        try:
            self._endpoint = Endpoint(model, options.base_url, options.key_variable)
        except InputError as error:
            raise InputError(str(error).removeprefix("openai/")) from None
        self.address = self._endpoint.address
        self._label = f"{model} at {self.address}"
        self._client = self._endpoint.client
        self._folder = folder

    def send(self, file: RequestFile) -> RequestFile:
        """Gives the file with the id of its batch, which is created unless there is one."""
        if file.server not in (None, self.address):
            raise InputError(
                f"{self._folder.path / file.name} was sent to {file.server}, and the server is now "
                f"{self.address}. Give the first one again, or save its replies as {file.replies}"
            )
        if file.batch is None:
            may_exist = file.upload is not None
            if not may_exist:
                file = file._replace(server=self.address, upload=self._upload(file))
                self._folder.ledger.note_sending(file)
            file = file._replace(batch=self._create(file, may_exist))
            self._folder.ledger.note_sending(file)
        return file

    def poll(self, file: RequestFile) -> BatchState:
        """Asks how far a batch is. Once it has ended, its replies and errors are saved."""
        asking = partial(self._client.batches.with_raw_response.retrieve, str(file.batch))
        batch = self._object(f"the batch {file.batch} cannot be found out about", asking)
        counts = _fields(batch.get("request_counts"))
        done = sum(n for n in map(counts.get, ("completed", "failed")) if isinstance(n, int))
        listed = _fields(batch.get("errors")).get("data") or []
        errors = " ".join(str(_fields(one).get("message")) for one in listed[:_ERRORS_SHOWN])
        state = BatchState(
            str(batch.get("status")), done, self._endpoint.keys.hide_in_error(errors)
        )
        if state.has_ended:
            # In one file, since either alone would have the other's requests asked for again.
            parts = self._download(file, batch.get("output_file_id"))
            parts += self._download(file, batch.get("error_file_id"))
            write_bytes(self._folder.path / file.replies, parts.encode())
            with self._folder.ledger.transaction():
                self._folder.ledger.mark_back(file.number)
        return state

    def _upload(self, file: RequestFile) -> str:
        try:
            content = (self._folder.path / file.name).read_bytes()
        except OSError as error:
            raise InputError(
                f"{self._folder.path / file.name}: {error.strerror}. Put it back, or make an empty "
                f"{file.replies} beside it to have its requests written again"
            ) from error
        create = self._client.files.with_raw_response.create
        uploading = partial(create, file=(file.name, content), purpose="batch")
        return str(self._object(f"{file.name} cannot be uploaded", uploading)["id"])

    def _create(self, file: RequestFile, may_exist: bool) -> str:
        """Creates a batch. A try that seemed to fail may have made one, so that is looked for."""
        creating = partial(
            self._client.batches.with_raw_response.create,
            input_file_id=str(file.upload),
            endpoint="/v1/chat/completions",
            completion_window="24h",
        )
        problem, tries = f"no batch could be created for {file.name}", 0
        while not (may_exist and (found := self._find(file))):
            tries += 1
            if isinstance(response := fetch(creating), str):
                return str(self._read(problem, response)["id"])
            if not response.may_pass and tries == 1:
                # It is certain that there is no batch, and the upload may be what is wrong.
                self._folder.ledger.note_sending(RequestFile(file.number, file.model))
            self._back_off(problem, response, tries)
            may_exist = True
        return found

    def _find(self, file: RequestFile) -> str | None:
        problem = f"it cannot be told whether {file.name} has a batch already"
        after: str | openai.Omit = openai.omit
        while True:
            listing = partial(self._client.batches.with_raw_response.list, limit=100, after=after)
            page = self._read(problem, self._text(problem, listing), key="data")
            batches = [_fields(batch) for batch in page["data"]]
            for batch in batches:
                if batch.get("input_file_id") == file.upload:
                    return str(batch.get("id"))
            if not (batches and page.get("has_more")) or after == batches[-1].get("id"):
                return None
            after = str(batches[-1].get("id"))

    def _download(self, file: RequestFile, name: object) -> str:
        if not name:
            return ""
        problem = f"the replies of the batch {file.batch} cannot be fetched"
        text = self._text(problem, partial(self._client.files.with_raw_response.content, str(name)))
        # Only in messages, since a dummy key such as 12345 may also occur in an id or a number.
        text = _MESSAGE.sub(lambda found: self._endpoint.keys.hide_in_reply(found[0]), text)
        return text if text.endswith("\n") or not text else f"{text}\n"

    def _object(self, problem: str, call: Callable[[], Any]) -> dict[str, Any]:
        return self._read(problem, self._text(problem, call))

    def _text(self, problem: str, call: Callable[[], Any]) -> str:
        """Makes a call that costs nothing, and so may be made again."""
        tries = 0
        while isinstance(response := fetch(call), Fault):
            self._back_off(problem, response, tries := tries + 1)
        return response

    def _read(self, problem: str, text: str, key: str = "id") -> dict[str, Any]:
        content = {}
        with suppress(ValueError, RecursionError):
            content = _fields(json.loads(text))
        if content.get(key) is None:
            self._stop(problem, Fault(Cause.NO_SERVER, "The reply is not one of a Batch API"))
        return content

    def _back_off(self, problem: str, fault: Fault, tries: int) -> None:
        if not fault.may_pass or tries >= _TRIES:
            self._stop(problem, fault)
        time.sleep(wait_after(tries, fault.retry_after))

    def _stop(self, problem: str, fault: Fault) -> NoReturn:
        if fault.cause is Cause.BAD_KEY:
            problem += f"; check {self._endpoint.key_variable}"
        raise RunStopped(f"{self._label}: {problem}. {fault.redacted(self._endpoint.keys).message}")


def _fields(content: object) -> dict[str, Any]:
    return content if isinstance(content, dict) else {}

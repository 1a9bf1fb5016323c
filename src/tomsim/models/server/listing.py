"""What a server's list of models says about the weights behind a name.

This cannot show other weights of the same name, size and shape in llama.cpp, or new weights in the
same place in vLLM. Ollama's date changes with each pull, even of the same weights. OpenAI and
others say nothing, so there only a new name in the replies shows a change.
"""

import json
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from tomsim.models.server import http
from tomsim.models.server.endpoint import Endpoint
from tomsim.models.server.faults import Cause, Fault
from tomsim.seeds import fingerprint

MAX_TRIES = 6
TIMEOUT = 5.0
_LONGEST_WAIT = 1.0
# Not n_ctx, which is a setting of the server.
_WEIGHTS_META = ("vocab_type", "n_vocab", "n_ctx_train", "n_embd", "n_params", "size")

_LOG = logging.getLogger("tomsim")

type _Entry = dict[str, Any]


@dataclass(frozen=True)
class ListedModel:
    revision: str | None = None
    loaded_model: str | None = None
    """The model that answers, on a server that ignores the name that it is sent."""
    shutdown_date: str | None = None


def look_up(name: str, endpoint: Endpoint, await_chat: Callable[[], object]) -> ListedModel:
    """Asks which weights a name has. `await_chat` waits for a chat reply, or stops the run."""
    listed = _fetch_list(endpoint)
    if isinstance(listed, Fault):
        # A server that is down or loading, or a wrong key, must not pass for other weights.
        await_chat()
        listed = _fetch_list(endpoint)
    if isinstance(listed, Fault):
        _LOG.warning(
            "%s did not list its models, so the revision of the weights is unknown. %s",
            endpoint.address,
            endpoint.keys.hide_in_error(listed.message)[:200],
        )
        return ListedModel()
    entries = _entries(listed)
    if entry := next((entry for entry in entries if _is_named(entry, name)), None):
        date = entry.get("shutdown_date")
        stated = endpoint.keys.hide_in_reply(ascii(date).strip("'")[:40]) if date else None
        return ListedModel(_revision(entry), shutdown_date=stated)
    if len(entries) == 1 and isinstance(entries[0].get("meta"), dict):
        revision = _revision(entries[0])
        loaded = endpoint.keys.hide_in_reply(entries[0]["id"])
        return ListedModel(revision, loaded if revision else None)
    return ListedModel()


def _fetch_list(endpoint: Endpoint) -> str | Fault:
    """Fetches the list of models, which is empty for a server that has none."""
    for tries in count(1):
        result = http.fetch(lambda: endpoint.client.models.with_raw_response.list(timeout=TIMEOUT))
        if not isinstance(result, Fault) or result.cause is Cause.BAD_KEY:
            break
        if not result.may_pass:
            return ""
        if tries == MAX_TRIES:
            break
        time.sleep(min(http.wait_after(tries, result.retry_after), _LONGEST_WAIT))
    return result


def _entries(body: str) -> list[_Entry]:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        return [entry for entry in json.loads(body)["data"] if isinstance(entry["id"], str)]
    return []


def _is_named(entry: _Entry, name: str) -> bool:
    aliases = entry.get("aliases")
    is_alias = isinstance(aliases, list) and name in aliases
    return is_alias or entry["id"].lower() in (name.lower(), f"{name.lower()}:latest")


def _revision(entry: _Entry) -> str | None:
    meta = entry.get("meta")
    if isinstance(meta, dict) and "n_params" in meta:
        return fingerprint(entry["id"], [meta.get(name) for name in _WEIGHTS_META])[:12]
    if isinstance(entry.get("root"), str):
        return fingerprint(entry["root"])[:12]
    if _is_from_ollama(entry) and entry.get("created"):
        return fingerprint(entry["id"], entry["created"])[:12]
    return None


def _is_from_ollama(entry: _Entry) -> bool:
    """Whether it is Ollama's, whose ids are [OWNER/]NAME:TAG and whose `created` dates weights."""
    *owners, tagged = entry["id"].split("/")
    owner = owners[-1] if owners else "library"
    is_bare = entry.keys() <= {"id", "object", "created", "owned_by"}
    return is_bare and ":" in tagged and entry.get("owned_by") == owner

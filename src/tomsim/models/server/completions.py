"""Reads a chat completion: its text and thinking, whether it is whole, and its cost."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from tomsim.models.interface import Exchange, Status
from tomsim.models.replies.markers import shows_reasoning, thinking_in, without_markers
from tomsim.models.server.faults import Cause, Fault, read_fault
from tomsim.models.server.keys import KeyRedactor
from tomsim.models.server.probabilities import Token, read_tokens
from tomsim.models.text import estimate_tokens

_THINKING_FIELDS = ("reasoning", "reasoning_content", "reasoning_details", "thinking_blocks")
_FEWEST_HIDDEN_TOKENS = 5
_SMALLEST_CONTEXT = 256
# A full context or half of one, give or take the few tokens that a server keeps aside.
_CUT_LENGTHS = frozenset(2**power + spare for power in range(11, 18) for spare in range(-1, 4))
_IDEOGRAPH = re.compile(r"[\u3400-\u9fff]")


@dataclass(frozen=True)
class Completion:
    """A server's reply to one prompt."""

    text: str
    reasoning: str = ""
    """The thinking that came apart from the text."""
    is_refusal: bool = False
    finish_reason: str = ""
    model: str | None = None
    provider: str | None = None
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    reasoning_tokens: int | None = None
    """The counts are the server's own, whether or not `reply_tokens` takes in these."""
    total_tokens: int | None = None
    tokens: tuple[Token, ...] = ()
    fault: Fault | None = None
    """Why the server broke off a reply for which it has counted tokens."""

    def status(self, prompt: str) -> Status:
        if self.is_refusal or self.finish_reason == "content_filter":
            return Status.REFUSED
        if _was_truncated(prompt, self.prompt_tokens or 0):
            return Status.OVERFLOW
        if self.finish_reason in ("length", "max_tokens", "model_length"):
            return Status.CUT_OFF
        return Status.OK if without_markers(self.text) else Status.EMPTY

    @property
    def has_reasoned(self) -> bool:
        is_hidden = not self.text or shows_reasoning(self.text)
        return bool(self.reasoning or self.reasoning_tokens or is_hidden)

    def with_form_as_text(self) -> "Completion":
        """Moves a JSON form that LM Studio has filed as thinking to where the answer belongs."""
        with suppress(ValueError, RecursionError):
            if not self.text.strip() and isinstance(json.loads(self.reasoning), dict):
                return replace(self, text=self.reasoning, reasoning="", reasoning_tokens=None)
        return self

    def exchange(self, prompt: str) -> Exchange:
        thinking = self.reasoning.strip() or thinking_in(self.text)
        reply_tokens, thinking_tokens = self._counts(thinking)
        return Exchange(
            prompt=prompt,
            reply=self.text,
            prompt_tokens=self.prompt_tokens,
            reply_tokens=reply_tokens,
            thinking=thinking or None,
            thinking_tokens=thinking_tokens or None,
            provider=self.provider,
        )

    def _counts(self, thinking: str) -> tuple[int | None, int]:
        """Counts the reply with its thinking, which some servers leave out, and the thinking."""
        written, thought = self.reply_tokens, self.reasoning_tokens or estimate_tokens(thinking)
        beyond_prompt = (self.total_tokens or 0) - (self.prompt_tokens or 0)
        if self.prompt_tokens and beyond_prompt > (written or 0):
            hidden = 0 if written is None else beyond_prompt - written
            is_thinking = hidden >= _FEWEST_HIDDEN_TOKENS and not self.reasoning_tokens
            return beyond_prompt, hidden if is_thinking else min(thought, beyond_prompt)
        if written is None:
            apart = thought if self.reasoning or not thinking else 0
            return (estimate_tokens(self.text) + apart if apart else None), thought
        # The text takes a token at least, and thinking takes one for each word.
        fewest = self.reasoning_tokens or len(self.reasoning.split())
        if fewest and written < fewest + bool(self.text and not thinking_in(self.text)):
            return written + thought, thought
        return written, min(thought, written)


def read_response(status: int, body: str, keys: KeyRedactor) -> Completion | Fault:
    """Reads a response's status and JSON text. A completion may hold a fault of its own."""
    if status >= 300:
        return read_fault(status, body, {}).redacted(keys)
    content: object = None
    with suppress(ValueError, RecursionError):
        content = json.loads(body, strict=False)
    choices = _at(content, "choices")
    choice = choices[0] if isinstance(choices, list) and choices else None
    fault = _reported_fault(content, choice)
    if fault and not _at(content, "usage"):
        return fault
    if not isinstance(content, dict) or not {"choices", "usage"} & content.keys():
        return Fault(Cause.NO_SERVER, "The reply is not a chat completion")
    return _completion(content, choice, fault, keys)


def _completion(
    content: object, choice: object, fault: Fault | None, keys: KeyRedactor
) -> Completion:
    def text(*names: str) -> str:
        parts = (_text(_at(choice, "message", name)) for name in names)
        return keys.hide_in_reply(next(filter(None, parts), ""))

    return Completion(
        text=text("refusal", "content"),
        reasoning=keys.hide_in_reply(_reasoning(_at(choice, "message"))),
        is_refusal=bool(text("refusal")),
        finish_reason=_text(_at(choice, "finish_reason")),
        model=keys.hide_in_reply(_text(_at(content, "model"))) or None,
        provider=keys.hide_in_reply(_text(_at(content, "provider"))) or None,
        prompt_tokens=_count(content, "prompt_tokens"),
        reply_tokens=_count(content, "completion_tokens"),
        reasoning_tokens=_count(content, "completion_tokens_details", "reasoning_tokens")
        or _count(content, "reasoning_tokens"),
        total_tokens=_count(content, "total_tokens"),
        tokens=read_tokens(_at(choice, "logprobs")),
        fault=fault,
    )


def _reported_fault(content: object, choice: object) -> Fault | None:
    """Finds a failure that a gateway reports with status 200, lest it be stored as an answer."""
    if error := _at(content, "error") or _at(choice, "error"):
        code = str(_at(error, "code"))
        status = int(code) if re.fullmatch(r"[45]\d\d", code) else 502
        return read_fault(status, json.dumps(error), {})
    if _at(choice, "finish_reason") in ("error", "abort", "insufficient_system_resource"):
        return Fault(Cause.PASSING, "The server failed in the middle of a reply")
    return None


def _at(content: object, *path: str) -> Any:
    for name in path:
        content = content.get(name) if isinstance(content, dict) else None
    return content


def _count(content: object, *path: str) -> int | None:
    count = _at(content, "usage", *path)
    return count if isinstance(count, int) and count >= 0 else None


def _reasoning(message: object) -> str:
    """Finds the thinking in a message. A gateway may give the same in several places."""
    content = _at(message, "content")
    parts = content if isinstance(content, list) else []
    places = [_at(message, name) for name in _THINKING_FIELDS]
    places.append([part for part in parts if _at(part, "type") in ("thinking", "reasoning")])
    return next(filter(str.strip, map(_thought, places)), "")


def _thought(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(filter(None, map(_thought, content)))
    if isinstance(content, dict):
        return _thought([content.get(name) for name in ("text", "summary", "thinking")])
    return _text(content)


def _text(content: object) -> str:
    """The text of content that may come in parts, and may hold half of a character."""
    if isinstance(content, list):
        parts = [part for part in content if _at(part, "type") in ("text", "output_text", None)]
        return "".join(_text(_at(part, "text")) for part in parts)
    return content.encode(errors="replace").decode() if isinstance(content, str) else ""


def _was_truncated(prompt: str, tokens_read: int) -> bool:
    """Whether the server silently cut the prompt. A whole one has a token for every word.

    A slight cut at another length, or one by a server that gives no counts, goes unseen.
    """
    fewest = max(len(prompt.split()), len(_IDEOGRAPH.findall(prompt)) // 3)
    is_at_a_limit = tokens_read in _CUT_LENGTHS and tokens_read < len(prompt)
    return is_at_a_limit or _SMALLEST_CONTEXT <= tokens_read < fewest

"""A model behind any OpenAI-compatible server."""

import os
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import openai
from openai.types.chat import ChatCompletion

from tomsim.errors import InputError, RunStopped
from tomsim.models import forms
from tomsim.models.interface import (
    Exchange,
    Model,
    ModelIdentity,
    Reply,
    Request,
    Sentence,
    Status,
)
from tomsim.prompts import Prompts

# Generous, because a reasoning model's hidden tokens count towards the cap.
MAX_REPLY_TOKENS = 2048
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|too long|too many tokens", re.I)
_OPTIONAL = ("max_tokens", "temperature", "seed")


class ServerModel(Model):
    def __init__(
        self, name: str, base_url: str | None, key_variable: str, prompts: Prompts
    ) -> None:
        base_url = base_url or os.environ.get("OPENAI_BASE_URL") or None
        self._key = os.environ.get(key_variable, "").strip()
        if base_url is None and not self._key:
            raise InputError(
                f"openai/{name}: set {key_variable}, or give the address of your own server "
                "with --base-url"
            )
        if base_url is not None:
            _check_address(base_url)
        self._name = name
        self._prompts = prompts
        self._refused: set[str] = set()
        self._client = openai.OpenAI(
            base_url=base_url, api_key=self._key or "none", max_retries=4, timeout=300
        )
        server = self._client.base_url.netloc.decode()
        self.identity = ModelIdentity(name=f"openai/{name}", server=server)

    def _notices(self) -> list[str]:
        return [
            f"{self.identity.name} refused the parameter {name}, and used its own setting"
            for name in sorted(self._refused - {"max_tokens"})
        ]

    def answer(self, requests: Sequence[Request]) -> list[Reply]:
        return [self._answer(request) for request in requests]

    def _answer(self, request: Request) -> Reply:
        prompt = forms.write_prompt(request, self._prompts)
        try:
            completion = self._complete(prompt, request)
        except (openai.OpenAIError, ValueError) as error:
            message = str(error).replace(self._key, "[key]") if self._key else str(error)
            if isinstance(error, openai.BadRequestError) and _TOO_LONG.search(message):
                exchange = Exchange(prompt=prompt, reply=message)
                return Reply(
                    answers=forms.unanswered(request, Status.OVERFLOW), exchanges=(exchange,)
                )
            where = f"{self.identity.name} at {self.identity.server}"
            raise RunStopped(f"{where}: {message[:500]}") from None
        text, status = _content(completion, prompt)
        usage = completion.usage
        exchange = Exchange(
            prompt=prompt,
            reply=text,
            prompt_tokens=usage.prompt_tokens if usage else None,
            reply_tokens=usage.completion_tokens if usage else None,
        )
        is_whole = status is Status.OK
        answers = (
            forms.read_answers(request, text) if is_whole else forms.unanswered(request, status)
        )
        return Reply(
            answers=answers,
            exchanges=(exchange,),
            served_by=completion.model,
            notices=tuple(self._notices()),
        )

    def _complete(self, prompt: str, request: Request) -> ChatCompletion:
        """Calls the server, leaving out any optional parameter that it refuses."""
        parameters = self._parameters(request)
        while True:
            try:
                completion = self._client.chat.completions.create(
                    model=self._name, messages=[{"role": "user", "content": prompt}], **parameters
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                complaint = error.response.text
                if _TOO_LONG.search(complaint):
                    # The cap may be what does not fit, and not the prompt.
                    fewer = {k: v for k, v in parameters.items() if not k.startswith("max_")}
                else:
                    self._refused |= {p for p in _OPTIONAL if p in parameters and p in complaint}
                    fewer = self._parameters(request)
                if fewer == parameters or len(fewer) > len(parameters):
                    raise
                parameters = fewer
                continue
            return _checked(completion)

    def _parameters(self, request: Request) -> dict[str, Any]:
        temperatures = [q.temperature for q in request.questions if isinstance(q, Sentence)]
        cap = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        wanted = {
            cap: MAX_REPLY_TOKENS,
            "temperature": max(temperatures, default=0.0),
            "seed": request.seed,
        }
        return {name: value for name, value in wanted.items() if name not in self._refused}


def _check_address(base_url: str) -> None:
    try:
        parts = urlsplit(base_url)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise InputError("--base-url: expected an address such as http://localhost:8080/v1")


def _checked(completion: object) -> ChatCompletion:
    """Some gateways report a failure with status 200. It must not be stored as an answer."""
    if not isinstance(completion, ChatCompletion):
        raise ValueError("the reply is not a chat completion; check --base-url")
    if error := getattr(completion, "error", None):
        raise ValueError(f"the server reports an error: {error}")
    if any(str(choice.finish_reason) == "error" for choice in completion.choices or ()):
        raise ValueError("the server failed in the middle of a reply")
    return completion


def _text(content: Any) -> str:
    """Content may come in parts, and may hold half of a character."""
    if isinstance(content, list):
        content = "".join(part.get("text", "") for part in content if isinstance(part, dict))
    return str(content or "").encode(errors="replace").decode()


def _content(completion: ChatCompletion, prompt: str) -> tuple[str, Status]:
    if not completion.choices or completion.choices[0].message is None:
        return "", Status.EMPTY
    choice = completion.choices[0]
    text = _text(choice.message.content)
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return choice.message.refusal or text, Status.REFUSED
    if completion.usage and _was_truncated(prompt, completion.usage.prompt_tokens or 0):
        return text, Status.OVERFLOW
    if choice.finish_reason == "length":
        return text, Status.CUT_OFF
    return text, Status.OK if text.strip() else Status.EMPTY


def _was_truncated(prompt: str, tokens_read: int) -> bool:
    """Some servers cut a long prompt without a word. A whole one has a token for every word."""
    smallest_context = 256
    return smallest_context <= tokens_read < len(prompt.split())

"""Joins Concordia's language models and ours, in both directions."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase
from threading import Lock
from typing import Any, NoReturn

from concordia.language_model.language_model import InvalidResponseError, LanguageModel

from tomsim.errors import InputError
from tomsim.models import forms
from tomsim.models.client import SupportsAsk
from tomsim.models.interface import (
    Answer,
    Choice,
    Model,
    Question,
    Reply,
    Request,
    Sentence,
    Status,
)
from tomsim.models.providers import LoadOptions, load_model, prompt_set_of
from tomsim.models.replies.markers import without_markers
from tomsim.models.spelling import replace_words
from tomsim.options.models import DEFAULT_MODEL, PromptSet
from tomsim.prompts import Prompts
from tomsim.seeds import derive_seed

_LOG = logging.getLogger("tomsim")
bundled_prompts = cache(Prompts)
_MOST_TOKENS = 256
"""The limit on a local model's text. Concordia asks for thousands, too many for a small one."""


def language_model(name: str = DEFAULT_MODEL, *, base_url: str | None = None) -> LanguageModel:
    """Loads a model for any Concordia component, named as in `--model`.

    Its calls are not stored, reused or budgeted. A local model writes at most 256 tokens, and
    raises Concordia's InvalidResponseError for a prompt that does not fit. A server takes at most
    26 options in a multiple-choice question.
    """
    return _LoadedModel(load_model(name, LoadOptions(base_url), Prompts()))


def prompt_set_for(model: LanguageModel) -> PromptSet:
    """Says which prompts suit a model that a component was given."""
    return prompt_set_of(model.name) if isinstance(model, _LoadedModel) else "chat"


def client_and_prompts(model: LanguageModel) -> tuple[SupportsAsk, Prompts]:
    """Gives the means by which a component puts its questions to the model that it was given."""
    if isinstance(model, RunModel):
        return model.client, model.prompts
    if isinstance(model, _LoadedModel):
        return model, bundled_prompts()
    if not hasattr(model, "sample_text"):
        raise InputError(
            f"model is {model!r}: expected a Concordia language model, such as "
            f"tomsim.language_model({DEFAULT_MODEL!r})"
        )
    return _ForeignClient(model), bundled_prompts()


@dataclass
class RunModel(LanguageModel):
    """A run's client and templates, in the place of a component's model. It takes no free text.

    Concordia asks its model whatever no component answers. In a run that is a bug, and is loud.
    """

    client: SupportsAsk
    prompts: Prompts

    def sample_text(self, prompt: str, **_: Any) -> NoReturn:
        raise RuntimeError(f"no game master component answered: {prompt}")

    def sample_choice(self, prompt: str, responses: Sequence[str], **_: Any) -> NoReturn:
        self.sample_text(prompt)


class _LoadedModel(LanguageModel):
    """One of our models, with Concordia's interface."""

    def __init__(self, model: Model) -> None:
        self.name = model.identity.name
        self._model = model
        # Concordia calls from many threads, and a local network serves one at a time.
        self._turn = Lock() if model.batched else nullcontext()
        self._times_asked: Counter[int] = Counter()
        self._noticed: set[str] = set()

    def ask(self, stage: str, role: str, context: str, *questions: Question) -> dict[str, Answer]:
        return self._reply(context, questions, derive_seed(stage, role)).answers

    def sample_text(
        self,
        prompt: str,
        *,
        max_tokens: int = _MOST_TOKENS,
        terminators: Collection[str] = (),
        temperature: float = 1.0,
        seed: int | None = None,
        **_: Any,
    ) -> str:
        """Writes a text. Without a seed, the nth reply to a prompt is the same in every run."""
        if seed is None:
            self._times_asked[key := derive_seed(prompt)] += 1
            seed = derive_seed(key, self._times_asked[key])
        most = min(max_tokens, _MOST_TOKENS)
        question = Sentence(
            key="text", ask="", temperature=temperature, max_tokens=most, sentences=most
        )
        reply = self._reply(prompt, (question,), seed)
        first = reply.exchanges[0]
        if reply.answers["text"].status is not Status.OK and not first.reply_tokens:
            raise self._failure(reply)
        # If the first reply was all reasoning, a server has been asked again.
        text = without_markers(first.reply) or reply.answers["text"].text or ""
        text = replace_words(text, reply.respelled)
        for terminator in terminators:
            text = text.partition(terminator)[0]
        return text

    def sample_choice(
        self, prompt: str, responses: Sequence[str], *, seed: int | None = None
    ) -> tuple[int, str, Mapping[str, Any]]:
        context, options = _as_choice(prompt, responses)
        if len(options) > len(ascii_uppercase) and self._model.identity.chooses_by != "likelihood":
            raise InputError(f"a server chooses among at most 26 options, and not {len(options)}")
        question = Choice(key="choice", ask="", options=tuple(options.values()))
        reply = self._reply(context, (question,), seed or 0)
        answer = reply.answers["choice"]
        if answer.option is None:
            raise self._failure(reply)
        chosen, shares = list(options)[answer.option], answer.probabilities or {}
        by_response = {key: shares[text] for key, text in options.items() if text in shares}
        return list(responses).index(chosen), chosen, by_response

    def _reply(self, context: str, questions: tuple[Question, ...], seed: int) -> Reply:
        request = Request(context=context, questions=questions, seed=seed)
        with self._turn:
            (reply,) = self._model.answer([request])
        for notice in sorted(set(reply.notices) - self._noticed):
            self._noticed.add(notice)
            _LOG.warning("%s", notice)
        return reply

    def _failure(self, reply: Reply) -> Exception:
        (answer,) = reply.answers.values()
        name, cause = self._model.identity.name, f"{answer.status}: {reply.exchanges[-1].reply}"
        error: Exception = InvalidResponseError(f"{name} gave no answer ({cause})")
        return error


def _as_choice(prompt: str, responses: Sequence[str]) -> tuple[str, dict[str, str]]:
    """Finds the context of a choice, and the option that each response stands for.

    Concordia lists the options in its prompt, and gives only their letters as responses.
    """
    first = prompt.rfind(f"\n  ({responses[0]}) ")
    lines = "".join(rf"\n  \({re.escape(response)}\) (.*?)" for response in responses)
    asked_last = re.compile(rf"{lines}\nAnswer: \(\Z", re.DOTALL).match(prompt, first)
    listed = asked_last or re.compile(rf"{lines}\n").match(prompt, first)
    if first >= 0 and listed:
        context = prompt[:first] if asked_last else prompt.removesuffix("(")
        return context, dict(zip(responses, listed.groups(), strict=True))
    # Out of order, the letter that is an option would be the label of another.
    are_letters = all(len(response) == 1 for response in responses)
    ordered = sorted(responses, key=str.lower) if are_letters else responses
    return prompt, {response: response for response in ordered}


class _ForeignClient:
    """Asks any Concordia model one question to a call, since it may be unable to fill in a form."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def ask(self, stage: str, role: str, context: str, *questions: Question) -> dict[str, Answer]:
        answers: dict[str, Answer] = {}
        for question in questions:
            if question.applies(answers):
                request = Request(
                    context=context, questions=(question.with_earlier(answers),), seed=0
                )
                prompt = forms.write_prompt(request, bundled_prompts())
                text = self._model.sample_text(prompt, max_tokens=_MOST_TOKENS, temperature=0.0)
                answers |= forms.read_answers(request, text)
        return answers

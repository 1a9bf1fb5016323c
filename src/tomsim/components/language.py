"""Joins Concordia's language models and ours, in both directions."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from threading import Lock
from typing import Any

from concordia.language_model.language_model import InvalidResponseError, LanguageModel

from tomsim.errors import InputError
from tomsim.models import DEFAULT_MODEL, forms
from tomsim.models.calls import Asks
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
from tomsim.models.loading import ModelOptions, load_model
from tomsim.models.replies import without_thinking
from tomsim.prompts import Prompts
from tomsim.seeds import derive_seed

_MOST_TOKENS = 256
"""Of a local model's text. Concordia asks for thousands, which would not fit a small one."""


def language_model(name: str = DEFAULT_MODEL, *, base_url: str | None = None) -> LanguageModel:
    """A model for any Concordia component, named as in `--model`."""
    return _BackEnd(load_model(name, ModelOptions(base_url), Prompts()))


def asker(model: LanguageModel, prompts: Prompts) -> Asks:
    if isinstance(model, _BackEnd):
        return model
    if not hasattr(model, "sample_text"):
        raise InputError(
            f"model is {model!r}: expected a Concordia language model, such as "
            f"tomsim.language_model({DEFAULT_MODEL!r})"
        )
    return _Foreign(model, prompts)


class _BackEnd(LanguageModel):
    def __init__(self, model: Model) -> None:
        self._model = model
        # Concordia calls from many threads, and a local network serves one at a time.
        self._turn = Lock() if model.batched else nullcontext()
        self._times_asked: Counter[int] = Counter()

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
        """Without a seed, the nth reply to a prompt is the same in every run."""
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
        text = without_thinking(first.reply).strip()
        for terminator in terminators:
            text = text.partition(terminator)[0]
        return text

    def sample_choice(
        self, prompt: str, responses: Sequence[str], *, seed: int | None = None
    ) -> tuple[int, str, Mapping[str, Any]]:
        question = Choice(key="choice", ask="", options=tuple(responses))
        reply = self._reply(prompt, (question,), seed or 0)
        answer = reply.answers["choice"]
        if answer.option is None:
            raise self._failure(reply)
        return answer.option, responses[answer.option], answer.probabilities or {}

    def _reply(self, context: str, questions: tuple[Question, ...], seed: int) -> Reply:
        with self._turn:
            return self._model.answer([Request(context=context, questions=questions, seed=seed)])[0]

    def _failure(self, reply: Reply) -> Exception:
        (answer,) = reply.answers.values()
        cause = f"{answer.status.value}: {reply.exchanges[-1].reply}"
        error: Exception = InvalidResponseError(
            f"{self._model.identity.name} gave no answer ({cause})"
        )
        return error


class _Foreign:
    """One question to a call, since nothing says that the model can fill in a form."""

    def __init__(self, model: LanguageModel, prompts: Prompts) -> None:
        self._model = model
        self._prompts = prompts

    def ask(self, stage: str, role: str, context: str, *questions: Question) -> dict[str, Answer]:
        answers: dict[str, Answer] = {}
        for question in questions:
            if question.applies(answers):
                request = Request(context=context, questions=(question,), seed=0)
                prompt = forms.write_prompt(request, self._prompts)
                text = self._model.sample_text(prompt, max_tokens=_MOST_TOKENS, temperature=0.0)
                answers |= forms.read_answers(request, without_thinking(text))
        return answers

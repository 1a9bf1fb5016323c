"""Turns a request into a prompt, and the text that a model writes back into answers."""

import json
import re
from collections.abc import Mapping
from itertools import groupby
from typing import Any, TypeGuard

from tomsim.models.interface import (
    Answer,
    Choice,
    Listing,
    Question,
    Rating,
    Request,
    Sentence,
    Status,
    YesNo,
    paragraphs,
)
from tomsim.models.replies.answers import declines, read_rating, read_text, read_yes_no
from tomsim.models.replies.chatter import without_chatter
from tomsim.models.replies.choices import read_choice, read_numbered_choice
from tomsim.models.replies.objects import read_object
from tomsim.prompts import Prompts
from tomsim.seeds import derive_seed
from tomsim.sentences import as_sentence

# A refusal is the model's answer, and a prompt that overflows would do so again.
_WORTH_ASKING_AGAIN = (Status.UNREADABLE, Status.EMPTY, Status.CUT_OFF)
_BLANKS = ("", "null", "none", "n/a", "nil")
_FRAGMENT = re.compile(r"[a-z'-]+|one sentence")
_NO_ANSWER = Answer()


def single_prompt(context: str, question: Question, prompts: Prompts, form: str = "") -> str:
    """The prompt for one question alone. `form` names a template other than its kind's."""
    if _is_numbered(question) or isinstance(question, Listing):  # Its own words give its form.
        return paragraphs(context, question.preface, question.ask)
    instruction = prompts.render(f"formats.{form or question.kind}", question=question)
    return paragraphs(context, question.preface, f"{question.ask}\n{instruction}".strip())


def write_prompt(request: Request, prompts: Prompts) -> str:
    """The one prompt for a whole request: a lone question, or a JSON form with several."""
    prompts = prompts.in_language(request.language)
    if len(request.questions) == 1:
        return single_prompt(request.context, request.questions[0], prompts)
    return _write_form(request, prompts)


def write_again(request: Request, repetition: int, prompts: Prompts) -> str:
    """The prompt that asks again, worded anew since at temperature 0 one prompt has one reply."""
    prompts = prompts.in_language(request.language)
    keys = [question.key for question in request.questions if question.only_if is None]
    reminder = prompts.render(
        "formats.again" if repetition == 1 else "formats.last_time", keys=keys
    )
    if _is_numbered(first := request.questions[0]):
        scale = Rating(key=first.key, ask="", high=len(first.options))
        asked = single_prompt(single_prompt(request.context, first, prompts), scale, prompts)
        return paragraphs(asked, reminder if repetition > 1 else "")
    return paragraphs(_write_form(request, prompts), reminder)


def schema(request: Request) -> dict[str, Any]:
    """The JSON schema of a form. Strict servers require all keys, so a skipped one takes null."""
    return {
        "type": "object",
        "properties": {question.key: _field_schema(question) for question in request.questions},
        "required": [question.key for question in request.questions],
        "additionalProperties": False,
    }


def still_open(request: Request, answers: Mapping[str, Answer], repetition: int) -> Request | None:
    """The questions to ask again, with those that depend on them."""
    questions: dict[str, Question] = {}
    for question in request.questions:
        if isinstance(question, Listing):
            return None
        if question.only_if and question.only_if[0] in questions:
            questions[question.key] = question
        elif question.key in answers and answers[question.key].status in _WORTH_ASKING_AGAIN:
            questions[question.key] = question.model_copy(update={"only_if": None})
    if not questions:
        return None
    rest = tuple(question.with_earlier(answers) for question in questions.values())
    seed = derive_seed(request.seed, repetition)
    return request.model_copy(update={"questions": rest, "seed": seed})


def read_answers(request: Request, reply: str, is_whole: bool = False) -> dict[str, Answer]:
    """Reads a reply's answers. `is_whole` says that it is known not to have been cut off."""
    fields = read_object(reply, is_whole) or {}
    if len(request.questions) == 1:
        (question,) = request.questions
        is_keyed = question.key in fields
        answer = _read_field(question, fields[question.key]) if is_keyed else _read(question, reply)
        return {question.key: answer}
    if not fields and declines(reply):
        return unanswered(request, Status.REFUSED)
    answers: dict[str, Answer] = {}
    for question in request.questions:
        if question.applies(answers):
            answers[question.key] = _read_field(question, fields.get(question.key))
    return answers


def unanswered(request: Request, status: Status) -> dict[str, Answer]:
    return {q.key: Answer(status=status) for q in request.questions if q.only_if is None}


def _is_numbered(question: Question) -> TypeGuard[Choice]:
    return isinstance(question, Choice) and question.numbered


def _write_form(request: Request, prompts: Prompts) -> str:
    parts = [request.context, prompts.render("formats.form")]
    for preface, questions in groupby(request.questions, key=lambda question: question.preface):
        fields = [prompts.render("formats.field", question=question) for question in questions]
        parts.append("\n".join([preface, *fields]).strip())
    return paragraphs(*parts)


def _field_schema(question: Question) -> dict[str, Any]:
    if isinstance(question, Listing):
        return {"type": "array", "items": json.loads(question.entry_schema)}
    field: dict[str, Any] = {"type": "boolean" if isinstance(question, YesNo) else "string"}
    if isinstance(question, Choice):
        field["enum"] = list(question.letters)
    elif isinstance(question, Rating):
        field = {"type": "integer", "enum": list(range(question.low, question.high + 1))}
    return {"anyOf": [field, {"type": "null"}]} if question.only_if else field


def _read_field(question: Question, value: object) -> Answer:
    if isinstance(question, Listing) and isinstance(value, list):
        return Answer(text=json.dumps(value, ensure_ascii=False).encode(errors="replace").decode())
    if isinstance(value, str):
        # JSON can spell half of a character, which the store could not hold.
        return _read(question, value.encode(errors="replace").decode())
    if value is not None and (isinstance(question, YesNo | Rating) or _is_numbered(question)):
        return _read(question, json.dumps(value))
    return Answer(status=Status.UNREADABLE)


def _read(question: Question, text: str) -> Answer:
    if isinstance(question, Choice):
        read = read_numbered_choice if question.numbered else read_choice
        answer = Answer(option=read(text, question.options))
    elif isinstance(question, YesNo):
        answer = Answer(yes=read_yes_no(text))
    elif isinstance(question, Rating):
        answer = Answer(rating=read_rating(text, question.low, question.high))
    elif isinstance(question, Sentence):
        answer = _read_sentence(question, text)
    elif isinstance(question, Listing):
        answer = Answer()
    else:
        return Answer(status=Status.NO_INFORMATION)
    if answer == _NO_ANSWER:
        return Answer(status=Status.REFUSED if declines(text) else Status.UNREADABLE)
    return answer


def _read_sentence(question: Sentence, reply: str) -> Answer:
    text = read_text(reply)
    if text is None or declines(text):
        return Answer()
    if (text := without_chatter(text, question.sentences, question.opening)) is None:
        return Answer()
    text = " ".join(text.split())
    if _bare(text) in _BLANKS or not any(character.isalnum() for character in text):
        return Answer(status=Status.EMPTY)
    # Made to fill a field, a small model copies from the prompt. A question with no opening may
    # well be answered in one word.
    is_fragment = question.opening and _FRAGMENT.fullmatch(_bare(text))
    is_echo = _bare(text) == _bare(question.ask)
    return Answer() if is_fragment or is_echo else Answer(text=as_sentence(text))


def _bare(text: str) -> str:
    return text.lower().strip(" .-?")

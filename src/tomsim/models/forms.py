"""Turns a request into one prompt for a server, and the server's text into answers."""

import json
from itertools import groupby

from tomsim.models import replies
from tomsim.models.interface import (
    Answer,
    Choice,
    Question,
    Rating,
    Request,
    Status,
    YesNo,
    paragraphs,
)
from tomsim.prompts import Prompts
from tomsim.sentences import as_sentence


def single_prompt(context: str, question: Question, prompts: Prompts, form: str = "") -> str:
    instruction = prompts.render(f"formats.{form or question.kind}", question=question)
    return paragraphs(context, question.preface, f"{question.ask}\n{instruction}".strip())


def write_prompt(request: Request, prompts: Prompts) -> str:
    if len(request.questions) == 1:
        return single_prompt(request.context, request.questions[0], prompts)
    parts = [request.context, prompts.render("formats.form")]
    for preface, questions in groupby(request.questions, key=lambda question: question.preface):
        fields = [prompts.render("formats.field", question=question) for question in questions]
        parts.append("\n".join([preface, *fields]).strip())
    return paragraphs(*parts)


def read_answers(request: Request, reply: str) -> dict[str, Answer]:
    if len(request.questions) == 1:
        return {request.questions[0].key: _read(request.questions[0], reply)}
    fields = replies.read_object(reply) or {}
    if not fields and replies.declines(reply):
        return unanswered(request, Status.REFUSED)
    answers: dict[str, Answer] = {}
    for question in request.questions:
        if question.applies(answers):
            answers[question.key] = _read_field(question, fields.get(question.key))
    return answers


def unanswered(request: Request, status: Status) -> dict[str, Answer]:
    return {q.key: Answer(status=status) for q in request.questions if q.only_if is None}


def _read_field(question: Question, value: object) -> Answer:
    if isinstance(value, str):
        return _read(question, value)
    if isinstance(value, bool | int | float) and isinstance(question, YesNo | Rating):
        return _read(question, json.dumps(value))
    return Answer(status=Status.UNREADABLE)


def _read(question: Question, text: str) -> Answer:
    if isinstance(question, Choice):
        answer = Answer(option=replies.read_choice(text, question.options))
    elif isinstance(question, YesNo):
        answer = Answer(yes=replies.read_yes_no(text))
    elif isinstance(question, Rating):
        answer = Answer(rating=replies.read_rating(text, question.low, question.high))
    elif replies.declines(text):
        answer = Answer()
    else:
        sentence = as_sentence(" ".join(replies.without_thinking(text).split()))
        is_blank = sentence.lower().strip(".-") in ("", "null", "none", "n/a", "nil")
        answer = Answer(status=Status.EMPTY) if is_blank else Answer(text=sentence)
    if answer == Answer():
        return Answer(status=Status.REFUSED if replies.declines(text) else Status.UNREADABLE)
    return answer

"""Has a capable model read a whole story into events, and a question about it into a query."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tomsim.beliefs.graphs import PLACE, fact_key
from tomsim.beliefs.questions import Moment, Query, match_question, parse_question, without_article
from tomsim.beliefs.witnessed import StoryEvent, WitnessedStory
from tomsim.models.client import ModelClient
from tomsim.models.interface import Choice, Listing, Status
from tomsim.prompts import Prompts

_SENTENCES_AT_ONCE = 20
"""The events of so many fit into a reply of the usual length."""
_TOKENS_FOR_A_SENTENCE = 35
_MOST_OPTIONS = 25
_DEEPEST = 4
_EVENTS = TypeAdapter(list[StoryEvent])


class ReadingFailed(Exception):
    """The model gave no reading that can be used."""

    def __init__(self, status: Status, cause: str) -> None:
        super().__init__(cause)
        self.status = status


@dataclass(frozen=True)
class WholeReader:
    """Reads one story. Its requests hold no question, so all questions share the replies.

    The model is told not to work out beliefs. The checks on its events find an unknown person or a
    faulty form, and cannot find a plausible misreading.
    """

    texts: Sequence[str]
    closed_containers: bool | None
    """The convention that the model is told, or None to leave it to its good sense."""
    client: ModelClient
    prompts: Prompts

    def read(self, question: str) -> tuple[WitnessedStory, Query | None]:
        story, asked = self._story(), parse_question(question)
        if asked and asked.room:  # The events name containers, and not their rooms.
            return story, None
        return story, (asked and match_question(asked, story)) or self._query(question, story)

    def _story(self) -> WitnessedStory:
        events: list[StoryEvent] = []
        for first in range(1, len(self.texts) + 1, _SENTENCES_AT_ONCE):
            last = min(first + _SENTENCES_AT_ONCE - 1, len(self.texts))
            events += self._part(range(first, last + 1), events)
        return WitnessedStory(self.texts, events)

    def _query(self, question: str, story: WitnessedStory) -> Query | None:
        """Reads a question; None if no graph answers it."""
        topics = _topics(story, question)
        if not topics or len(story.people) > _MOST_OPTIONS:
            return None
        told = list(dict.fromkeys(event.sentence for event in story.events))
        moments: list[Moment] = ["end", "start", *told[: _MOST_OPTIONS - 2]]
        options = {
            "fact": [self._say("fact_option", noun=story.noun(s), aspect=a) for s, a in topics],
            "moment": [self._say("moment_option", moment=moment) for moment in moments],
            **{f"mind_{n}": list(story.people) for n in range(1, _DEEPEST + 1) if story.people},
        }
        asked = [
            Choice(
                key=key,
                ask=self._say(key),
                options=(*listed, self._say(f"no_{key.partition('_')[0]}")),
            )
            for key, listed in options.items()
        ]
        context = self._say("question_context", sentences=self.texts, question=question)
        answers = self.client.ask("question", "reader", context, *asked)
        if failed := [one.status for one in answers.values() if one.option is None]:
            raise ReadingFailed(failed[0], "the model could not say what the question asks")
        chosen = {k: n for k, a in answers.items() if (n := a.option or 0) < len(options[k])}
        chain = tuple(story.people[n] for key, n in chosen.items() if key.startswith("mind"))
        if "moment" not in chosen or not (chain or "fact" in chosen):
            return None
        subject, aspect = topics[chosen["fact"]] if "fact" in chosen else (None, PLACE)
        return Query(chain, subject, aspect, moments[chosen["moment"]])

    def _part(self, numbers: range, earlier: list[StoryEvent], fault: str = "") -> list[StoryEvent]:
        """Reads some sentences. A faulty reply is asked for once more, and a long one in halves."""
        context = self._say("context", sentences=self.texts, closed=self.closed_containers)
        known = [event.model_dump_json(exclude_defaults=True) for event in earlier]
        is_part = len(numbers) < len(self.texts)
        question = Listing(
            key="events",
            ask=self._say("events", part=numbers if is_part else None, known=known, fault=fault),
            entry_schema=_SCHEMA,
            usual_tokens=_TOKENS_FOR_A_SENTENCE * len(numbers),
        )
        stage = f"reading {numbers[0]} to {numbers[-1]}{' again' if fault else ''}"
        answer = self.client.ask(stage, "reader", context, question)["events"]
        if answer.status is Status.CUT_OFF and len(numbers) > 1:
            start = self._part(numbers[: len(numbers) // 2], earlier)
            return start + self._part(numbers[len(numbers) // 2 :], earlier + start)
        if answer.status not in (Status.OK, Status.UNREADABLE):
            raise ReadingFailed(answer.status, "the model gave no events")
        try:
            return self._checked(answer.text, numbers)
        except ValueError as error:
            if fault:
                raise ReadingFailed(Status.UNREADABLE, f"in the model's events, {error}") from error
            return self._part(numbers, earlier, str(error))

    def _checked(self, reply: str | None, numbers: range) -> list[StoryEvent]:
        if reply is None:
            raise ValueError('there is no JSON object with a list under "events"')
        try:
            events = _EVENTS.validate_json(reply)
        except ValidationError as error:
            (index, *field), problem = error.errors()[0]["loc"], error.errors()[0]["msg"]
            place = ", ".join([f"event {int(index) + 1}", *map(str, field[:1])])
            raise ValueError(f"{place} is faulty: {problem}") from error
        told = set(fact_key(" ".join(self.texts).replace("_", " ")).split())
        for number, event in enumerate(events, 1):
            if event.sentence not in numbers:
                raise ValueError(f"event {number} has a sentence that was not asked for")
            for name in event.people:
                if told.isdisjoint(fact_key(without_article(name)).split()):
                    raise ValueError(f"event {number} has “{name}”, whom the story does not name")
        return events

    def _say(self, key: str, **values: object) -> str:
        return self.prompts.render(f"reading.{key}", **values)


def _topics(story: WitnessedStory, question: str) -> list[tuple[str, str]]:
    """Lists the story's topics. If they are too many, those that the question names come first."""
    edges = (edge for update in story.beliefs.all_updates for edge in update.added)
    topics = list(dict.fromkeys((e.triple[0], e.aspect or PLACE) for e in edges if e.triple))
    if len(topics) > _MOST_OPTIONS:
        asked = set(fact_key(question).split())
        topics.sort(key=lambda topic: asked.isdisjoint(fact_key(topic[0]).split()))
    return topics[:_MOST_OPTIONS]


def _strict_schema() -> str:
    """Strict servers want every key required, and no others allowed."""
    fields: dict[str, dict[str, Any]] = StoryEvent.model_json_schema()["properties"]
    kept = {
        n: {k: v for k, v in f.items() if k not in ("default", "title")} for n, f in fields.items()
    }
    whole = {"properties": kept, "required": list(kept), "additionalProperties": False}
    return json.dumps({"type": "object", **whole})


_SCHEMA = _strict_schema()

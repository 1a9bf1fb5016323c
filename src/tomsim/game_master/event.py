"""Turns an attempted action into a statement of what happened."""

import re

from concordia.components.game_master.event_resolution import PUTATIVE_EVENT_TAG
from concordia.typing.entity import ActionSpec, OutputType
from concordia.typing.entity_component import ContextComponent

from tomsim.components.entity import Unsaved
from tomsim.game_master.scene import Scene
from tomsim.models.interface import Answer, Frozen, Sentence
from tomsim.prompts import Prompts
from tomsim.sentences import as_deed
from tomsim.stimuli.items import Role

_ALWAYS_POSSIBLE = re.compile(
    r"(?:say|tell|ask|answer|reply|explain|inform|warn|thank|apologi[sz]e|admit|agree|suggest"
    r"|describe|wait)\b"
)
_SPOKEN = re.compile(
    r"(?:say|tell|ask|answer|reply|explain|inform|warn|thank|apologi[sz]e|admit|agree|suggest"
    r"|describe|respond|mention|point out|remind|(?:re)?assure|confirm|promise|confess|announce"
    r"|reveal|disclose|insist|remark|let \w+ know|break it to"
    r"|(?:break|pass on|give|share|cheer)\b.*\bthe (?:\w+ )?news)\b"
)


class Attempt(Frozen):
    """Travels through the engine as JSON, so that no name or option has to be parsed."""

    actor: Role
    action: str
    speech: str = ""
    turn: int = 1

    @property
    def is_spoken(self) -> bool:
        """Whether the action is to say something, as many options are."""
        return bool(_SPOKEN.match(as_deed(self.action)))

    @property
    def is_deed(self) -> bool:
        """Whether there is more to it than speaking or waiting."""
        return bool(self.action) and self.can_fail and not self.is_spoken

    @property
    def can_fail(self) -> bool:
        return not _ALWAYS_POSSIBLE.match(as_deed(self.action))


class EventStatement(Unsaved, ContextComponent):
    def __init__(self, scene: Scene, prompts: Prompts) -> None:
        self.events: list[tuple[Attempt, Answer]] = []
        self._attempts: list[Attempt] = []
        self._scene = scene
        self._prompts = prompts

    def pre_observe(self, observation: str) -> str:
        if observation.startswith(PUTATIVE_EVENT_TAG):
            attempt = observation.removeprefix(PUTATIVE_EVENT_TAG)
            self._attempts.append(Attempt.model_validate_json(attempt))
        return ""

    def pre_act(self, action_spec: ActionSpec) -> str:
        if action_spec.output_type != OutputType.RESOLVE:
            return ""
        attempt = self._attempts.pop()
        if attempt.speech:
            self._scene.lines.append(self.said(attempt))
        event = (
            self._state(attempt)
            if attempt.action
            else Answer(text=self.said(attempt), method="rule")
        )
        self.events.append((attempt, event))
        return event.text or ""

    def said(self, attempt: Attempt) -> str:
        actor = self._scene.scenario.character(attempt.actor).name
        return self._prompts.render("event.speech", actor=actor, speech=attempt.speech)

    def _state(self, attempt: Attempt) -> Answer:
        values = {
            "actor": self._scene.scenario.character(attempt.actor).name,
            "action": attempt.action,
            "deed": as_deed(attempt.action),
            "can_fail": attempt.can_fail,
        }
        question = Sentence(
            key="event",
            ask=self._prompts.render("event.question", **values),
            opening=self._prompts.render("event.opening", **values),
        )

        def context(story: str) -> str:
            return self._prompts.render("event.context", scenario=story, **values)

        return self._scene.ask("event", attempt.actor, attempt.turn, context, question)["event"]

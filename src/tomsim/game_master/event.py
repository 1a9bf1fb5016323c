"""Turns an attempted action into a statement of what happened."""

import re

from concordia.components.game_master.event_resolution import PUTATIVE_EVENT_TAG
from concordia.typing.entity import ActionSpec, OutputType
from concordia.typing.entity_component import ContextComponent

from tomsim.components.entity import Unsaved
from tomsim.models.calls import Caller
from tomsim.models.interface import Answer, Frozen, Sentence
from tomsim.prompts import Prompts
from tomsim.sentences import as_deed
from tomsim.stimuli.items import Role, Scenario

_ALWAYS_POSSIBLE = re.compile(
    r"(?:say|tell|ask|answer|reply|explain|inform|warn|thank|apologi[sz]e|admit|agree|suggest"
    r"|describe|wait)\b"
)


class Attempt(Frozen):
    """Travels through the engine as JSON, so that no name or option has to be parsed."""

    actor: Role
    action: str


class EventStatement(Unsaved, ContextComponent):
    def __init__(self, scenario: Scenario, caller: Caller, prompts: Prompts) -> None:
        self.events: list[tuple[Attempt, Answer]] = []
        self._attempts: list[Attempt] = []
        self._scenario = scenario
        self._caller = caller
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
        values = {
            "scenario": self._prompts.render("scenario.whole", scenario=self._scenario),
            "actor": self._scenario.character(attempt.actor).name,
            "action": attempt.action,
            "deed": as_deed(attempt.action),
            "can_fail": not _ALWAYS_POSSIBLE.match(as_deed(attempt.action)),
        }
        question = Sentence(
            key="event",
            ask=self._prompts.render("event.question", **values),
            opening=self._prompts.render("event.opening", **values),
        )
        context = self._prompts.render("event.context", **values)
        event = self._caller.ask("event", attempt.actor, context, question)["event"]
        self.events.append((attempt, event))
        return event.text or ""

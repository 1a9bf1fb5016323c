"""The Direct Effect Externality: whom an event affects, and whether they know."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from concordia.components.game_master.event_resolution import PUTATIVE_EVENT_TAG
from concordia.components.game_master.make_observation import (
    DEFAULT_MAKE_OBSERVATION_COMPONENT_KEY,
)
from concordia.language_model.language_model import LanguageModel

from tomsim.components.entity import Logged
from tomsim.components.language import RunModel, client_and_prompts, prompt_set_for
from tomsim.components.observing import checked_names, observed
from tomsim.errors import InputError
from tomsim.game_master.effects import Affected, effects_or_none
from tomsim.game_master.event import AfterResolution, EventStatement, Scene
from tomsim.game_master.reasoned_events import ReasonedEvents
from tomsim.models.interface import Answer
from tomsim.runs.records import Effect
from tomsim.stimuli.items import ROLES

# Concordia's engines begin each attempt, on a line of its own, with the actor's name.
_LEAD = r"(?m)^{}\b(?!['’])"
_KINDS = ("known", "unknown")

type _Ask = Callable[..., dict[str, Answer]]
type Effects = Mapping[str, Sequence[Effect]]
"""Each player's effects, by the name of their entity. A known one comes first."""


class DirectEffectExternality(AfterResolution, Logged):
    """Works out each event's effects on each player, who observes only the one that is known.

    The model sees the event and the `setting`, which everyone knows. It sees no earlier event,
    since it could copy one into the effect on a player who missed it.

    The game master needs Concordia's `MakeObservation`. `log` has an entry for each event and
    player, with `event`, `player`, `affected`, `known`, `effect` and `status`. If a player has a
    known and an unknown effect, the second is under `unknown_effect`. Outside a run there are no
    belief graphs, so every effect is written with the whole event in view.
    """

    def __init__(self, model: LanguageModel, players: Sequence[str], *, setting: str = "") -> None:
        super().__init__()
        self.log: list[dict[str, Any]] = []
        """An entry for each event and player."""
        named = enumerate(checked_names(players, "players"), 1)
        self._client, self._prompts = client_and_prompts(model)
        self._prompt_set = prompt_set_for(model)
        self._players = {name: Affected(f"player_{n}", name, self._prompts) for n, name in named}
        self._setting = setting
        self._attempts = ""
        self._source: Callable[[str], tuple[str, Effects]] = self._from_text
        self._deliver: Callable[[str, str], None] | None = None

    def pre_observe(self, observation: str) -> str:
        if observation.startswith(PUTATIVE_EVENT_TAG):
            self._attempts = observation
        return ""

    def get_state(self) -> dict[str, Any]:
        return {"log": [dict(entry) for entry in self.log]}

    def set_state(self, state: Any) -> None:
        self.log = [dict(entry) for entry in state["log"]]

    def _resolved(self, statement: str) -> None:
        event, effects = self._source(statement)
        entries = []
        for player, (effect, *more) in effects.items():
            if effect.known and effect.text:
                (self._deliver or self._observations().add_to_queue)(player, effect.text)
            entries.append(
                {"event": event, "player": player, "affected": effect.affected}
                | {"known": effect.known, "effect": effect.text, "status": effect.status.value}
                | ({"unknown_effect": more[0].text} if more else {})
            )
        if entries:
            self.log += entries
            self._publish({"Key": "Direct effects", "Value": entries})

    def _from_text(self, statement: str) -> tuple[str, Effects]:
        """Takes the event from the texts that any of Concordia's engines passes round."""
        event, attempts = " ".join(observed(statement)), "\n".join(observed(self._attempts))
        if not event:
            return event, {}
        self._observations()  # If it is missing, that is said before a call is paid for.
        actors = [p for p in self._players if re.search(_LEAD.format(re.escape(p)), attempts)]
        context = self._prompts.render("effects.context", scenario=self._setting, event=event)
        if self._prompt_set == "chat":
            context = f"{self._prompts.render('chat_effects.examples')}\n\n{context}"
        ask = partial(self._client.ask, "effects", "game master", context)
        # Of several who act at once, each need not be aware of what the others do.
        aware = actors if len(actors) == 1 else ()
        return event, _WAYS[self._prompt_set](self._players, aware, ask)

    def _observations(self) -> Any:
        try:
            return self.get_entity().get_component(DEFAULT_MAKE_OBSERVATION_COMPONENT_KEY)
        except KeyError:
            raise InputError(
                "DirectEffectExternality needs Concordia's MakeObservation in the same game "
                f"master, under the key '{DEFAULT_MAKE_OBSERVATION_COMPONENT_KEY}'"
            ) from None


def externality_in_scene(
    scene: Scene, events: EventStatement, deliver: Callable[[str, str], None] | None
) -> DirectEffectExternality:
    """Builds the component for a run, whose events come as records and are given their effects."""
    people: dict[str, Affected] = {r: Affected(r, scene.names[r], scene.prompts) for r in ROLES}

    def latest(_: str) -> tuple[str, Effects]:
        attempt = events.latest
        if not (event := events.outcomes[attempt.turn, attempt.actor].event.text):
            return "", {}
        if isinstance(events, ReasonedEvents):
            effects: Effects = events.effects()
        else:
            ask = partial(scene.ask_about, event, "effects", attempt.actor, attempt.turn)
            effects = _t5_effects(people, (attempt.actor,) if attempt.action else ROLES, ask)
        events.add_effects(effects)
        return event, effects

    component = DirectEffectExternality(RunModel(scene.client, scene.prompts), ROLES)
    component._source, component._deliver = latest, deliver
    return component


def _t5_effects(people: Mapping[str, Affected], aware: Collection[str], ask: _Ask) -> Effects:
    """Those who are `aware` are not asked if they are: a small model often denies it of actors."""
    answers = ask(*(q for player, one in people.items() for q in one.t5_questions(player in aware)))
    return {player: [one.t5_effect(player in aware, answers)] for player, one in people.items()}


def _chat_effects(people: Mapping[str, Affected], aware: Collection[str], ask: _Ask) -> Effects:
    answers = ask(*(q for one in people.values() for k in _KINDS for q in one.questions(k)))
    return {
        player: effects_or_none(*(one.effect(kind, answers) for kind in _KINDS))
        for player, one in people.items()
    }


_WAYS = {"t5": _t5_effects, "chat": _chat_effects}

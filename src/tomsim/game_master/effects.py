"""The Direct Effect Externality: whom an event affects, and whether they know."""

from collections.abc import Callable, Mapping

from tomsim.components.entity import Unsaved
from tomsim.game_master.event import Attempt, EventStatement
from tomsim.game_master.resolving import AfterResolution
from tomsim.game_master.scene import Scene
from tomsim.models.interface import Answer, Question, Sentence, YesNo
from tomsim.prompts import Prompts
from tomsim.runs.records import Effect, Outcome
from tomsim.stimuli.items import ROLES, Role


class ScenarioEffects(Unsaved, AfterResolution):
    """Known effects are handed to `deliver`. Unknown ones stay in the game master's memory."""

    def __init__(
        self,
        scene: Scene,
        statement: EventStatement,
        deliver: Callable[[Role, str], None],
        prompts: Prompts,
    ) -> None:
        self.outcomes: dict[tuple[int, Role], Outcome] = {}
        """By turn and actor."""
        self.memory: list[str] = []
        self._scene = scene
        self._statement = statement
        self._deliver = deliver
        self._prompts = prompts

    def _resolved(self, statement: str) -> None:
        attempt, event = self._statement.events[-1]
        effects = self._effects(attempt, event.text) if event.text else ()
        self.outcomes[attempt.turn, attempt.actor] = Outcome(event=event, effects=effects)

    def _effects(self, attempt: Attempt, event: str) -> tuple[Effect, ...]:
        def context(story: str) -> str:
            return self._prompts.render("effects.context", scenario=story, event=event)

        aware = (attempt.actor,) if attempt.action else ROLES
        names = {role: self._scene.scenario.character(role).name for role in ROLES}
        questions = [
            question
            for role, name in names.items()
            for question in effect_questions(role, name, role in aware, self._prompts)
        ]
        answers = self._scene.ask("effects", attempt.actor, attempt.turn, context, *questions)
        effects = {role: read_effect(role, role in aware, answers) for role in ROLES}
        self.memory.append(event)
        for role, effect in effects.items():
            if effect.text and effect.known:
                self._deliver(role, effect.text)
            elif effect.text:
                self.memory.append(effect.text)
        return tuple(effect.model_copy(update={"on": role}) for role, effect in effects.items())


def effect_questions(key: str, name: str, is_aware: bool, prompts: Prompts) -> list[Question]:
    """For one person. An actor `is_aware` without being asked: a small model often denies it."""

    def text(template: str) -> str:
        return prompts.render(f"effects.{template}", name=name)

    def effect(kind: str, only_if: tuple[str, bool]) -> Sentence:
        opening = text(f"{kind}_opening")
        return Sentence(
            key=f"{key}_{kind}_effect", ask=text(kind), opening=opening, only_if=only_if
        )

    affected = YesNo(key=f"{key}_affected", ask=text("affected"))
    if is_aware:
        return [affected, effect("known", (affected.key, True))]
    knows = YesNo(key=f"{key}_knows", ask=text("knows"), only_if=(affected.key, True))
    return [
        affected,
        knows,
        effect("known", (knows.key, True)),
        effect("unknown", (knows.key, False)),
    ]


def read_effect(key: str, is_aware: bool, answers: Mapping[str, Answer]) -> Effect:
    affected = answers[f"{key}_affected"]
    if not affected.yes:
        return Effect(on=None, status=affected.status, affected=affected.yes)
    knows = Answer(yes=True) if is_aware else answers[f"{key}_knows"]
    if knows.yes is None:
        return Effect(on=None, status=knows.status, affected=True)
    effect = answers[f"{key}_{'known' if knows.yes else 'unknown'}_effect"]
    return Effect(on=None, status=effect.status, affected=True, known=knows.yes, text=effect.text)

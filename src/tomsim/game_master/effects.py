"""The Direct Effect Externality: whom an event affects, and whether they know."""

from collections.abc import Mapping

from concordia.components.game_master.make_observation import MakeObservation
from concordia.typing.entity import ActionSpec, OutputType
from concordia.typing.entity_component import ContextComponent

from tomsim.components.entity import Unsaved
from tomsim.game_master.event import EventStatement
from tomsim.models.calls import Caller
from tomsim.models.interface import Answer, Question, Sentence, YesNo
from tomsim.prompts import Prompts
from tomsim.runs.records import Effect, Outcome
from tomsim.stimuli.items import ROLES, Role, Scenario


class DirectEffectExternality(Unsaved, ContextComponent):
    """Known effects become observations. Unknown ones stay in the game master's memory."""

    def __init__(
        self,
        scenario: Scenario,
        statement: EventStatement,
        observations: MakeObservation,
        caller: Caller,
        prompts: Prompts,
    ) -> None:
        self.outcomes: dict[Role, Outcome] = {}
        self.memory: list[str] = []
        self._scenario = scenario
        self._statement = statement
        self._observations = observations
        self._caller = caller
        self._prompts = prompts
        self._resolving = False

    def pre_act(self, action_spec: ActionSpec) -> str:
        self._resolving = action_spec.output_type == OutputType.RESOLVE
        return ""

    def post_act(self, action_attempt: str) -> str:
        if self._resolving:
            attempt, event = self._statement.events[-1]
            effects = self._effects(attempt.actor, event.text) if event.text else ()
            self.outcomes[attempt.actor] = Outcome(event=event, effects=effects)
        return ""

    def _effects(self, actor: Role, event: str) -> tuple[Effect, ...]:
        scenario = self._prompts.render("scenario.whole", scenario=self._scenario)
        context = self._prompts.render("effects.context", scenario=scenario, event=event)
        questions = [question for role in ROLES for question in self._questions(role, actor)]
        answers = self._caller.ask("effects", actor, context, *questions)
        effects = tuple(_effect(role, actor, answers) for role in ROLES)
        self.memory.append(event)
        for role, effect in zip(ROLES, effects, strict=True):
            if effect.text and effect.known:
                self._observations.add_to_queue(role, effect.text)
            elif effect.text:
                self.memory.append(effect.text)
        return effects

    def _questions(self, role: Role, actor: Role) -> list[Question]:
        def text(key: str) -> str:
            return self._prompts.render(f"effects.{key}", name=self._scenario.character(role).name)

        def effect(kind: str, only_if: tuple[str, bool]) -> Sentence:
            key = f"{role}_{kind}_effect"
            return Sentence(
                key=key, ask=text(kind), opening=text(f"{kind}_opening"), only_if=only_if
            )

        affected = YesNo(key=f"{role}_affected", ask=text("affected"))
        if role == actor:
            # People know of their own actions. A small model, if asked, often denies it.
            return [affected, effect("known", (affected.key, True))]
        knows = YesNo(key=f"{role}_knows", ask=text("knows"), only_if=(affected.key, True))
        return [
            affected,
            knows,
            effect("known", (knows.key, True)),
            effect("unknown", (knows.key, False)),
        ]


def _effect(role: Role, actor: Role, answers: Mapping[str, Answer]) -> Effect:
    affected = answers[f"{role}_affected"]
    if not affected.yes:
        return Effect(on=role, status=affected.status, affected=affected.yes)
    knows = Answer(yes=True) if role == actor else answers[f"{role}_knows"]
    if knows.yes is None:
        return Effect(on=role, status=knows.status, affected=True)
    effect = answers[f"{role}_{'known' if knows.yes else 'unknown'}_effect"]
    return Effect(on=role, status=effect.status, affected=True, known=knows.yes, text=effect.text)

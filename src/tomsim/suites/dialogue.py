"""Replays a conversation, and assesses each prediction with and without learned facts."""

from collections.abc import Sequence
from dataclasses import dataclass

from tomsim.components.expectation.facts import FactStore
from tomsim.components.expectation.learner import Learner
from tomsim.models.calls import Caller, with_latest
from tomsim.models.embedding import Embedder
from tomsim.models.interface import Answer, Choice, Likelihood
from tomsim.prompts import Prompts
from tomsim.runs.dialogues import LEVELS, Assessment, Conversation, PredictedTurn
from tomsim.runs.expectations import Message
from tomsim.runs.trials import Arm


def replay(
    conversation: Conversation, caller: Caller, judge: Caller, embedder: Embedder, prompts: Prompts
) -> tuple[PredictedTurn, ...]:
    """The control is the first prediction, and the other arm its revision."""
    learner = Learner(FactStore(embedder), caller, prompts, conversation.setting)
    turns = []
    for position, message in enumerate(conversation.messages, 1):
        if position == 1 or message.person not in conversation.predicted:
            learner.hear(message)
            continue
        forecast = learner.forecast(message.person)
        test = _Test(conversation.setting, tuple(learner.latest), message, caller, judge, prompts)
        control = test.assess(forecast.prediction, ())
        revised = forecast.revision and test.assess(forecast.revision, forecast.retrieved)
        arms: dict[Arm, Assessment] = {"without": control, "with": revised or control}
        expectation = learner.learn(forecast, message)
        turns.append(PredictedTurn(position=position, expectation=expectation, arms=arms))
    return tuple(turns)


def judge_prediction(
    last: Message, prediction: str, real: Message, judge: Caller, prompts: Prompts
) -> Answer:
    values = {"last": last, "prediction": prediction, "real": real}
    question = Choice(
        key="accuracy",
        ask=prompts.render("dialogue.judge", **values),
        options=tuple(prompts.render(f"dialogue.{level}") for level in LEVELS),
        by_letter=True,
    )
    context = prompts.render("dialogue.judge_context", **values)
    return judge.ask("judge", real.person, context, question)["accuracy"]


@dataclass(frozen=True)
class _Test:
    setting: str
    before: Sequence[Message]
    real: Message
    caller: Caller
    judge: Caller
    prompts: Prompts

    def assess(self, prediction: Answer, facts: tuple[str, ...]) -> Assessment:
        if not (text := prediction.text):
            return Assessment(level=None, likelihood=None)
        return Assessment(
            level=judge_prediction(self.before[-1], text, self.real, self.judge, self.prompts),
            likelihood=self._likelihood(text, facts)
            if self.caller.model.identity.is_local
            else None,
        )

    def _likelihood(self, prediction: str, facts: tuple[str, ...]) -> Answer:
        person, render = self.real.person, self.prompts.render
        question = Likelihood(
            key="reply", ask=render("dialogue.reply", person=person), text=self.real.text
        )

        def ask(shown: Sequence[Message]) -> dict[str, Answer]:
            said = render("expectation.conversation", setting=self.setting, messages=tuple(shown))
            values = {"conversation": said, "prediction": prediction, "facts": facts}
            context = render("dialogue.reply_context", person=person, **values)
            return self.caller.ask("likelihood", person, context, question)

        return with_latest(self.before, ask)["reply"]

"""The agent's side of Violation of Expectation: what it hears, and is told before acting."""

from collections.abc import Callable, Sequence
from typing import Any

from concordia.language_model.language_model import LanguageModel
from concordia.typing.entity import ActionSpec
from concordia.typing.entity_component import ContextComponent

from tomsim.components.entity import Logged
from tomsim.components.expectation.facts import FactStore, dump, restore
from tomsim.components.expectation.learner import Learner
from tomsim.components.language import client_and_prompts
from tomsim.components.observing import checked_names, observed, spoken
from tomsim.models.interface import Status
from tomsim.runs.expectations import Expectation, Message


class ViolationOfExpectation(ContextComponent, Logged):
    """Predicts each message of the `others`, learns from it, and tells the agent what it knows.

    `read_message` turns an observation into a speaker and their words, or gives None.
    Without it, `Bo: Hello`, `Bo -- "Hello"` and `Bo says "Hello"` are messages, and all else is
    passed over. A message that opens the conversation is not predicted. `facts` is the store to
    begin with.

    `log` has a dictionary for each predicted message, with `person`, `prediction`, `retrieved`,
    `revision`, `message`, `surprised`, `surprise`, `learned`, `redundant` and `failures`, which
    gives the status of each missing answer. If it stays empty, no observation was read as a
    message.
    """

    def __init__(
        self,
        model: LanguageModel,
        others: Sequence[str],
        *,
        facts: FactStore | None = None,
        read_message: Callable[[str], tuple[str, str] | None] | None = None,
    ) -> None:
        super().__init__()
        self.facts = facts or FactStore()
        self.log: list[dict[str, Any]] = []
        """An entry for each message that was predicted."""
        self._others = checked_names(others, "others")
        self._read_message = read_message
        client, self._prompts = client_and_prompts(model)
        self._learner = Learner(self.facts, client, self._prompts)
        self._logged = 0
        self._own_words: Message | None = None

    def pre_observe(self, observation: str) -> str:
        for message in self._messages(observation):
            if message == self._own_words:
                # The game master has echoed them.
                self._own_words = None
            else:
                hear(self, message)
        return ""

    def pre_act(self, action_spec: ActionSpec) -> str:
        """Gives the facts that are nearest to the last message."""
        cue = self._learner.latest[-1].text if self._learner.latest else self._learner.setting
        nearest = tuple((other, tuple(self.facts.search(other, cue))) for other in self._others)
        known = self._prompts.render("expectation.learned", known=nearest)
        news, self._logged = self.log[self._logged :], len(self.log)
        self._publish({"Key": "Expectations", "Value": known, "Messages": news})
        return known

    def post_act(self, action_attempt: str) -> str:
        for message in self._messages(action_attempt):
            if message.person not in self._others:
                hear(self, message)
                self._own_words = message
        return ""

    def get_state(self) -> dict[str, Any]:
        latest = [message.model_dump() for message in self._learner.latest]
        own_words = self._own_words and self._own_words.model_dump()
        return dump(self.facts) | {"messages": latest, "own_words": own_words}

    def set_state(self, state: Any) -> None:
        restore(self.facts, dict(state), "the state of ViolationOfExpectation")
        self._learner.latest.clear()
        self._learner.latest.extend(map(Message.model_validate, state["messages"]))
        self._own_words = state["own_words"] and Message.model_validate(state["own_words"])

    def _messages(self, text: str) -> list[Message]:
        names = (*self._others, self.get_entity().name)
        if self._read_message:
            found = list(filter(None, map(self._read_message, observed(text))))
        else:
            found = [message for part in observed(text) for message in spoken(part, names)]
        return [Message(person=person, text=words) for person, words in found]


def expectation_in_scene(
    model: LanguageModel, other: str, facts: FactStore, setting: str
) -> ViolationOfExpectation:
    """Builds the component for a run, which hands each message to `hear` and parses no text."""
    component = ViolationOfExpectation(model, [other], facts=facts, read_message=lambda _: None)
    component._learner.setting = setting
    return component


def hear(component: ViolationOfExpectation, message: Message) -> Expectation | None:
    """Forecasts another's message from what came before, and only then takes it in."""
    learner = component._learner
    if message.person not in component._others or not (learner.latest or learner.setting):
        learner.hear(message)
        return None
    expectation = learner.learn(learner.forecast(message.person), message)
    component.log.append(_entry(expectation))
    return expectation


def _entry(expectation: Expectation) -> dict[str, Any]:
    forecast, lesson = expectation.forecast, expectation.lesson
    answers = {
        "prediction": forecast.prediction,
        "revision": forecast.revision,
        "surprised": lesson and lesson.surprised,
        "surprise": lesson and lesson.surprise,
        "learned": lesson and lesson.derived,
    }
    return {
        "person": expectation.message.person,
        "prediction": forecast.prediction.text,
        "retrieved": list(forecast.retrieved),
        "revision": forecast.revision and forecast.revision.text,
        "message": expectation.message.text,
        "surprised": lesson and lesson.surprised.yes,
        "surprise": lesson and lesson.surprise and lesson.surprise.text,
        "learned": list(lesson.learned if lesson else ()),
        "redundant": list(lesson.redundant if lesson else ()),
        "failures": {k: a.status.value for k, a in answers.items() if a and a.status != Status.OK},
    }

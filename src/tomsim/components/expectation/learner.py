"""The loop itself, for one listener: forecast a message, hear it, and learn.

Unlike in Leer et al., the first prediction is out of view when it is revised and when facts are
derived, since a small model copies it. Only the latest messages are shown, so the cost stays flat.
"""

from collections import deque
from collections.abc import Callable, Sequence

from rapidfuzz import fuzz, utils

from tomsim.components.expectation.facts import FactStore
from tomsim.models.client import SupportsAsk, with_latest
from tomsim.models.interface import Answer, Question, Sentence, Status, YesNo
from tomsim.prompts import Prompts
from tomsim.runs.expectations import Expectation, Forecast, Lesson, Message
from tomsim.sentences import split_sentences

LATEST_MESSAGES = 6
"""The most messages in a prompt, so that its cost does not grow with the conversation."""
_MOST_FACTS = 3
"""The most facts that are derived from one message."""
_COPIED = 80  # Of 100.


class Learner:
    """Forecasts messages from those heard so far, and from no others, and learns from each."""

    def __init__(
        self, facts: FactStore, client: SupportsAsk, prompts: Prompts, setting: str = ""
    ) -> None:
        self.latest: deque[Message] = deque(maxlen=LATEST_MESSAGES)
        self.setting = setting
        self._facts = facts
        self._client = client
        self._prompts = prompts

    def forecast(self, person: str) -> Forecast:
        def questions(text: Callable[[str], str]) -> list[Question]:
            return [_sentence(text, key) for key in ("mind", "prediction", "needs")]

        first = Forecast.model_validate(self._ask("prediction", person, self.latest, questions))
        query = first.needs.text or first.prediction.text or ""
        retrieved = tuple(self._facts.search(person, query))
        if not (retrieved and first.prediction.text):
            return first
        revised = self._ask(
            "revision",
            person,
            self.latest,
            lambda text: [_sentence(text, "revision", opening="prediction")],
            facts=retrieved,
            mind=first.mind.text,
            prediction=first.prediction.text,
        )
        return first.model_copy(update={"retrieved": retrieved, "revision": revised["revision"]})

    def hear(self, message: Message) -> None:
        self.latest.append(message)

    def learn(self, forecast: Forecast, message: Message) -> Expectation:
        """Sets the message against its forecast, and then hears it."""
        expected = forecast.expected.text or forecast.prediction.text
        lesson = self._lesson(expected, message) if expected else None
        self.hear(message)
        return Expectation(forecast=forecast, message=message, lesson=lesson)

    def _lesson(self, expected: str, message: Message) -> Lesson:
        def comparison(text: Callable[[str], str]) -> list[Question]:
            foreseen = YesNo(key="foreseen", ask=text("foreseen"))
            return [foreseen, _sentence(text, "surprise", only_if=(foreseen.key, False))]

        def derivation(text: Callable[[str], str]) -> list[Question]:
            reveals = YesNo(key="reveals", ask=text("reveals"))
            return [reveals, _sentence(text, "facts", (reveals.key, True), _MOST_FACTS)]

        last, person = list(self.latest)[-1:], message.person
        known = {"expected": expected, "said": message.text}
        compared = self._ask("surprise", person, last, comparison, **known)
        surprised, surprise = _negated(compared["foreseen"]), compared.get("surprise")
        if surprise is None:
            return Lesson(surprised=surprised)
        if fuzz.ratio(_gist(surprise.text, person), _gist(expected, person)) >= _COPIED:
            # A small model may hand the prediction back, and would then learn it as a fact.
            surprise = Answer(status=Status.UNREADABLE)
        answers = self._ask("learning", person, last, derivation, surprise=surprise.text, **known)
        derived = answers.get("facts", answers["reveals"])
        facts = dict.fromkeys(split_sentences(derived.text or "")[:_MOST_FACTS])
        learned = [fact for fact in facts if self._facts.add(person, fact)]
        return Lesson(
            surprised=surprised,
            surprise=surprise,
            derived=derived,
            learned=tuple(learned),
            redundant=tuple(fact for fact in facts if fact not in learned),
        )

    def _ask(
        self,
        stage: str,
        person: str,
        messages: Sequence[Message],
        questions: Callable[[Callable[[str], str]], Sequence[Question]],
        **values: object,
    ) -> dict[str, Answer]:
        def text(key: str, **more: object) -> str:
            return self._prompts.render(f"expectation.{key}", person=person, **values, **more)

        def ask(shown: Sequence[Message]) -> dict[str, Answer]:
            conversation = text("conversation", setting=self.setting, messages=tuple(shown))
            context = text(f"{stage}_context", conversation=conversation)
            return self._client.ask(stage, person, context, *questions(text))

        return with_latest(list(messages), ask)


def _sentence(
    text: Callable[[str], str],
    key: str,
    only_if: tuple[str, bool] | None = None,
    sentences: int = 1,
    opening: str = "",
) -> Sentence:
    return Sentence(
        key=key,
        ask=text(key),
        opening=text(f"{opening or key}_opening"),
        only_if=only_if,
        sentences=sentences,
        max_tokens=64,
    )


def _gist(sentence: str | None, person: str) -> str:
    return utils.default_process((sentence or "").split(person, 1)[-1])


def _negated(answer: Answer) -> Answer:
    if answer.yes is None:
        return answer
    found = answer.probabilities
    shares = found and {"yes": found["no"], "no": found["yes"]}
    return answer.model_copy(update={"yes": not answer.yes, "probabilities": shares})

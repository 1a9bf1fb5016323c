"""The base class of reasoning strategies, and what a strategy is given to work with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from string import ascii_uppercase
from threading import get_ident

from tomsim.errors import InputError
from tomsim.models.client import ModelClient
from tomsim.models.interface import Answer, Choice, Question, Sentence, Status, YesNo
from tomsim.prompts import Prompts
from tomsim.runs.records import Deliberation, Thought
from tomsim.stimuli.views import AgentView

_TOKENS_PER_SENTENCE = 48


class _NoChoice(BaseException):
    """Ends a strategy that lacks an answer."""


class ReasoningSteps:
    """Makes the calls behind one choice, and keeps what they gave for the record."""

    def __init__(self, role: str, choice: Choice, client: ModelClient, prompts: Prompts) -> None:
        """Prepares for the `choice`, which holds the usual question and all of the options."""
        self.choice, self.options, self.prompts = choice, choice.options, prompts
        self.deliberation = Deliberation()
        self._role, self._client, self._thread = role, client, get_ident()
        self._asked: list[tuple[Question, Answer]] = []
        self._conclusion: Answer | None = None
        self._ending: BaseException | None = None
        """What ended the strategy. It stands even if the strategy catches it and goes on."""

    def ask(self, context: str, *questions: Question) -> dict[str, Answer]:
        """Makes one call, and leaves it to the caller to log the answers or stop at a gap."""
        try:
            if self._ending:
                raise self._ending
            # The dispatcher gathers a batch when each simulation's one thread is waiting.
            if get_ident() != self._thread:
                raise InputError("a strategy must ask its questions in the thread that runs decide")
            stage = "action" if questions[0].key == "action" else "reasoning"
            return self._client.ask(stage, self._role, context, *questions)
        except Exception as error:
            self._ending = error
            raise

    def action_question(self, options: tuple[str, ...]) -> Choice:
        return self.choice.model_copy(update={"options": options})

    def think(self, context: str, question: Question) -> Answer:
        """Asks a question and logs it. Without an answer, there is no choice."""
        answer = self.ask(context, question)[question.key]
        self._asked.append((question, answer))
        if answer.status is not Status.OK:
            self.conclude(self._take_models_choice() or Answer(status=answer.status))
        return answer

    def log(self, **found: object) -> None:
        self.deliberation = self.deliberation.model_copy(update=found)

    def conclude(self, answer: Answer) -> str:
        """Records the answer and gives its option, or ends the strategy if it has none."""
        self._conclusion = answer
        if answer.option is None:
            self._ending = _NoChoice()
            raise self._ending
        return self.options[answer.option]

    def follow[Agent: Solver](
        self, decide: Callable[[Agent], str], agent: Agent
    ) -> tuple[Answer, Deliberation | None]:
        """Runs a strategy, and gives its answer with the steps that led to it, if it took any."""
        with suppress(_NoChoice):
            choice = decide(agent)
            if self._ending:
                raise self._ending
            self._accept(
                choice, f"{type(getattr(decide, '__self__', decide)).__name__}.{decide.__name__}"
            )
        assert self._conclusion is not None
        if self._asked:
            self.log(thoughts=(*self.deliberation.thoughts, *(as_thought(*a) for a in self._asked)))
        return self._conclusion, self.deliberation if self.deliberation.model_fields_set else None

    def _accept(self, choice: object, name: str) -> None:
        if not (isinstance(choice, str) and choice in self.options):
            raise InputError(
                f"{name} returned {choice!r} for the {self._role}: expected one of "
                f"agent.options, which are {', '.join(map(repr, self.options))}"
            )
        option = self.options.index(choice)
        if self._conclusion and self._conclusion.option == option:
            return
        actions = [answer.option for question, answer in self._asked if question.key == "action"]
        models = self._take_models_choice() if actions == [option] else None
        self._conclusion = models or Answer(method="strategy", option=option)

    def _take_models_choice(self) -> Answer | None:
        """Takes the last step out of the log, if it was the choice among all of the options."""
        question, _ = self._asked[-1]
        is_whole = isinstance(question, Choice) and question.options == self.options
        return self._asked.pop()[1] if is_whole and question.key == "action" else None


class Solver:
    """Someone who is about to choose, and can put questions to the run's model first.

    Each question goes to the model after `context`, unless it is given another, and knows nothing
    of earlier questions. If the model gives no answer, the work ends there, and the record has
    that answer's status in the place of a choice.

    Attributes:
        context: The text of the usual prompt, up to the question.
        question: The usual question.
        options: What there is to choose from, in the order shown.
    """

    def __init__(self, steps: ReasoningSteps, context: str) -> None:
        self.context, self.question, self.options = context, steps.choice.ask, steps.options
        self._steps = steps

    def write(
        self, question: str, *, context: str | None = None, opening: str = "", sentences: int = 1
    ) -> str:
        """Has the model answer in at most so many `sentences`.

        A local model is made to begin with the `opening`, since small ones tend to copy the story.
        """
        if not (isinstance(sentences, int) and sentences >= 1):
            raise InputError(f"sentences is {sentences!r}: expected a whole number from 1")
        most = _TOKENS_PER_SENTENCE * sentences
        asked = Sentence(
            key="text",
            ask=_text(question, "question"),
            opening=opening,
            sentences=sentences,
            max_tokens=most,
        )
        return self._think(context, asked).text or ""

    def yes_or_no(self, question: str, *, context: str | None = None) -> bool:
        """Asks the model a question, and gives whether it says yes."""
        return bool(self._think(context, YesNo(key="answer", ask=_text(question, "question"))).yes)

    def choose(
        self,
        question: str | None = None,
        options: Iterable[str] | None = None,
        *,
        context: str | None = None,
    ) -> str:
        """Has the model pick one of `options`, which are the agent's unless others are given.

        Without a `question`, it is asked the usual one.
        """
        shown = self.options if options is None else _checked(options)
        if len(shown) == 1:
            return shown[0]
        if question is None:
            asked = self._steps.action_question(shown)
        else:
            asked = Choice(key="choice", ask=_text(question, "question"), options=shown)
        option = self._think(context, asked).option
        assert option is not None
        return shown[option]

    def _think(self, context: str | None, question: Question) -> Answer:
        return self._steps.think(
            self.context if context is None else _text(context, "context"), question
        )


class Reasoner(Solver):
    """An agent of a simulation that is about to choose, as a strategy sees it.

    Attributes:
        view: What the agent knows: names, goal, shared memories, and own and nested beliefs.
        heard: What the agent has just observed, with which `context` ends.
    """

    def __init__(self, steps: ReasoningSteps, context: str, view: AgentView, heard: str) -> None:
        super().__init__(steps, context)
        self.view, self.heard = view, heard


class Strategy(ABC):
    """A way for the listener to come to its choice. A subclass defines `decide`.

        class AsksWhy(tomsim.Strategy):
            def decide(self, agent):
                why = agent.write(f"Why does {agent.view.other_name} say this?")
                return agent.choose(context=f"{agent.context} {why}")

    Each simulation gets an instance of its own: a new one of a class, or a deep copy.

    Simulations run in many threads, so change no class attribute or global, keep large objects
    outside the instance, and ask all questions in the thread that runs `decide`. Resuming runs it
    again on the stored replies, so draw no random numbers. A missing answer ends the strategy, even
    if it catches the exception.

    The row has the model's method and probability only if the last question is the only `choose()`
    with the usual question and all the options, and its answer is returned. Otherwise `chosen_by`
    is "strategy". The `reasoning` column has the class's name and the instance's attributes, as in
    `Voting(rounds=3)`.
    """

    @abstractmethod
    def decide(self, agent: Reasoner) -> str:
        """Returns one of `agent.options`.

        The agent has a `view`, a `context` and what it `heard`, and it puts questions to the
        model with `write`, `yes_or_no` and `choose`.

        The view has a `name`, `gender`, `goal`, `context`, `extras`, `other_name`,
        `shared_memories`, `own_beliefs` and `nested_beliefs`. `held` and `attributed` give those
        two kinds of belief as a `fact` and a `stance` each. In a scene, `history` has the events
        that the agent is shown, each with its `text`, those `present`, `is_secret` and
        `is_own_lie`.
        """


def steps_of(agent: Reasoner) -> ReasoningSteps:
    """Gives a bundled strategy the run's templates, and calls of several questions."""
    return agent._steps


def _text(given: object, argument: str) -> str:
    if not isinstance(given, str):
        raise InputError(f"{argument} is {given!r}: expected a text")
    return given


def _checked(options: Iterable[str]) -> tuple[str, ...]:
    # A set has another order in each process, and so would make other calls on resuming.
    shown = () if isinstance(options, str | set | frozenset) else tuple(options)
    are_texts = all(isinstance(option, str) and option.strip() for option in shown)
    if not (are_texts and 1 <= len(shown) == len(set(shown)) <= len(ascii_uppercase)):
        raise InputError(
            f"choose was given the options {shown or options!r}: expected a list of 1 to "
            f"{len(ascii_uppercase)} different texts"
        )
    return shown


def as_thought(question: Question, answer: Answer, enough: float | None = None) -> Thought:
    if not isinstance(question, Choice):
        return Thought(ask=question.ask, answer=answer, enough=enough)
    chosen = None if answer.option is None else question.options[answer.option]
    ask = f"{question.ask}\n{question.lettered}"
    return Thought(ask=ask, answer=answer.model_copy(update={"text": chosen}))

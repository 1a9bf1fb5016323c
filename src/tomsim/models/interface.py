"""What a model is asked, what it answers, and the class that every back end implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from operator import not_
from string import ascii_uppercase
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from tomsim.errors import RunStopped
from tomsim.models.versions import software_hash
from tomsim.options import identifying
from tomsim.options.models import Sampling

MAX_ASKS = 3
"""How often a model that writes is asked for one request, at most."""
MIXED_PROMPTS = (
    "If tomsim 0.1 began this run, its prompts are mixed: start it again in a new folder"
)
"""Ends the notice of a framing that 0.1 did not use."""


class Frozen(BaseModel):
    """Immutable, validated data."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Status(StrEnum):
    """Whether there is an answer, and if not, why."""

    OK = "ok"
    UNREADABLE = "unreadable"
    REFUSED = "refused"
    CUT_OFF = "cut_off"
    EMPTY = "empty"
    OVERFLOW = "overflow"
    UNREPRESENTABLE = "unrepresentable"
    TIE = "tie"
    NOT_A_NUMBER = "not_a_number"
    NO_INFORMATION = "no_information"
    UNSURE = "unsure"
    """The rules are not sure of a story or of the question about it."""


class Answer(Frozen):
    """The answer to one question. The field that fits its kind is set if the status is OK."""

    status: Status = Status.OK
    method: Literal[
        "likelihood",
        "letter",
        "expectation",
        "reply",
        "asked_again",
        "checks",
        "tie_break",
        "strategy",
        "rule",
        "record",
    ] = "reply"
    text: str | None = None
    option: int | None = None
    yes: bool | None = None
    rating: float | None = None
    probabilities: dict[str, float] | None = None
    log_likelihood: float | None = None
    """Of a given text, in nats for each of its tokens."""

    @property
    def in_words(self) -> str:
        return self.text or ("" if self.yes is None else "Yes." if self.yes else "No.")


class _Question(Frozen):
    key: str
    ask: str
    preface: str = ""
    """Context that only some of a request's questions share."""
    only_if: tuple[str, bool] | None = None
    """The key of an earlier yes-or-no question, and the answer on which this one depends."""
    after: tuple[tuple[str, str], ...] = Field(default=(), exclude_if=not_)
    """The keys of earlier answers that this one builds on, each with the words that lead into it.

    A model that fills in a form has them before it anyway. One that is asked apart is shown them.
    """

    def with_earlier(self, answers: Mapping[str, Answer]) -> Self:
        """Gives the question with those of the answers that it builds on at its preface's end."""
        if not self.after:
            return self
        shown = [
            f"{lead} {said}"
            for key, lead in self.after
            if key in answers and (said := answers[key].in_words)
        ]
        preface = "\n".join(filter(None, (self.preface, *shown)))
        return self.model_copy(update={"preface": preface, "after": ()})

    def applies(self, answers: Mapping[str, Answer]) -> bool:
        if self.only_if is None:
            return True
        key, wanted = self.only_if
        return key in answers and answers[key].yes is wanted


class Sentence(_Question):
    """A question that is answered in free text."""

    kind: Literal["sentence"] = "sentence"
    opening: str = ""
    """First words that a local model is made to use, since small ones otherwise copy the story."""
    temperature: float = 0.0
    max_tokens: int = 48
    sentences: int = 1
    """How many may be written."""


class Choice(_Question):
    """A question that is answered with one of its options."""

    kind: Literal["choice"] = "choice"
    options: tuple[str, ...]
    by_letter: bool = False
    """Whether to score letters: in a question about the options, their likelihood means nothing."""
    numbered: bool = Field(default=False, exclude_if=not_)
    """Whether `ask` is a finished prompt that numbers the options. Digits then serve as letters."""

    @property
    def letters(self) -> str:
        return ("123456789" if self.numbered else ascii_uppercase)[: len(self.options)]

    @property
    def lettered(self) -> str:
        pairs = zip(self.letters, self.options, strict=True)
        return "\n".join(f"({letter}) {option}" for letter, option in pairs)


class YesNo(_Question):
    kind: Literal["yes_no"] = "yes_no"


class Rating(_Question):
    kind: Literal["rating"] = "rating"
    low: int = 1
    high: int = 5


class Likelihood(_Question):
    """Asks how likely a given answer is. Only a model that `gives_likelihoods` can say."""

    kind: Literal["likelihood"] = "likelihood"
    text: str


class Listing(_Question):
    """Asks for a JSON list, which is the answer's text. It stands alone in its request.

    Only a model that writes whole replies can answer. Whoever asks checks the entries, and asks
    again if need be.
    """

    kind: Literal["listing"] = "listing"
    entry_schema: str
    """The JSON schema of an entry."""
    usual_tokens: int = 0
    """The length of reply that a dry run expects."""


type Question = Annotated[
    Sentence | Choice | YesNo | Rating | Likelihood | Listing, Field(discriminator="kind")
]


class Generation(Frozen):
    """How the user wants a model to answer. What is None is left to tomsim, or to the model."""

    temperature: float | None = None
    reasoning_effort: str | None = None
    max_tokens: int | None = None
    """The most that one reply may take, with its thinking."""
    system: str | None = None
    extra_body: str | None = None
    """A JSON object of further fields for a server."""


NO_SETTINGS = Generation()


def generation_of(options: Sampling) -> Generation:
    """Gives sampling options as a request carries them."""
    settings = Generation(**identifying(options))
    return NO_SETTINGS if settings == NO_SETTINGS else settings


class Request(Frozen):
    """Questions about one context. A server gets them in one call, a local model one by one."""

    context: str
    questions: tuple[Question, ...]
    seed: int
    approximate: bool = False
    """Whether a local model may use int8, since no agent's choice follows from the answers."""
    # Left out when empty, since a call's key is a hash of its request, and stored keys must hold.
    language: str = Field(default="", exclude_if=not_)
    """The code of the language in which the forms of the answers are asked for, if not English."""
    generation: Generation = Field(
        default=NO_SETTINGS, exclude_if=lambda one: one is NO_SETTINGS or one == NO_SETTINGS
    )


class Exchange(Frozen):
    """A prompt exactly as the model got it, and what came back."""

    prompt: str
    reply: str
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    """With those of the thinking."""
    thinking: str | None = Field(default=None, exclude_if=lambda text: text is None)
    """What a reasoning model wrote before its reply, if it shows that."""
    thinking_tokens: int | None = Field(default=None, exclude_if=lambda count: count is None)
    provider: str | None = Field(default=None, exclude_if=lambda name: name is None)
    """Who a gateway such as OpenRouter says has run the model."""


class Reply(Frozen):
    """Answers by question key. A question whose condition was not met has none."""

    answers: dict[str, Answer]
    exchanges: tuple[Exchange, ...]
    served_by: str | None = None
    """The model that a server says it used."""
    notices: tuple[str, ...] = ()
    """Ways in which the model departed from what it was asked. The run lists them."""
    cautions: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """Settings that had no effect, though nothing failed. The report opens with them."""
    has_raised_cap: bool = Field(default=False, exclude_if=not_)
    """Whether the model needs more than the usual cap to reason."""
    respelled: dict[str, str] = {}
    """Words as a local model got them, for lack of a token, each with its written form."""


class Abandoned(RunStopped):
    """A request was stopped between two asks. These calls were paid for all the same."""

    def __init__(self, message: str, exchanges: tuple[Exchange, ...] = ()) -> None:
        super().__init__(message)
        self.exchanges = exchanges


class Unanswered(Exception):
    """A call, or a run, must wait for replies to batch files. For a call it holds the line's id."""


class ModelIdentity(Frozen):
    """All that decides a model's answers, so that two models are never taken for one."""

    name: str
    revision: str | None = None
    precision: str | None = None
    server: str | None = None
    chooses_by: Literal["likelihood", "letter", "reply", "rule", "record"] = "reply"
    """How it chooses. A baseline does so by rule, and answers collected elsewhere are on record."""

    @property
    def is_prompted(self) -> bool:
        return self.chooses_by not in ("rule", "record")


class Model(ABC):
    """A language model, which answers requests."""

    identity: ModelIdentity
    batched: bool = False
    """Whether requests from concurrent simulations should be gathered into one `answer`."""
    answers_later: bool = False
    """Whether it is asked through batch files, which a later command may find answered."""
    largest_batch: int | None = None
    """The most requests in one `answer`. The budget is checked between them."""

    @property
    def usual_concurrency(self) -> int:
        """The default number of simulations at once if it is batched, and else of calls."""
        return 20 if self.batched else 8

    @property
    def software(self) -> str | None:
        """A hash of the code and libraries behind a reply. Without one, no reply is cached."""
        return software_hash(with_networks=True)

    def served_as(self) -> str | None:
        """What `served_by` would be in a reply given now. A server may have to be asked."""
        return None

    def raise_cap(self) -> None:  # noqa: B027
        """Gives each reply more room from the start, since earlier ones of this run needed it."""

    def halt(self) -> None:  # noqa: B027
        """Lets the calls that are under way finish, but tries none again: the run is stopping."""

    @abstractmethod
    def answer(self, requests: Sequence[Request]) -> list[Reply]: ...

    def answer_as_ready(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        """Each reply with the position of its request, so that it can be stored at once."""
        return enumerate(self.answer(requests))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)

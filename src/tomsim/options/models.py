"""The options of every command that calls a model."""

import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from tomsim.options import Option, Options, as_names, as_path

DEFAULT_MODEL = "hf/google/flan-t5-base"
READABLE_MODEL = "hf/HuggingFaceTB/SmolLM3-3B"
"""The smallest that is known to write sensible events and effects."""
USUAL_KEY = "OPENAI_API_KEY"
_SEED_DIGITS = 100
_HOTTEST = 2
_NOT_EXTRA = {
    **dict.fromkeys(("model", "messages", "stream", "n"), "tomsim could not read the replies"),
    **dict.fromkeys(("temperature", "max_tokens"), "it has its own option"),
    "max_completion_tokens": "max_tokens is the option for it",
    "seed": "repeats would no longer differ",
}

type Precision = Literal["auto", "fp32", "fp32+int8", "int8", "bf16", "fp16"]
type ChooseBy = Literal["likelihood", "letter"]
type PromptSet = Literal["chat", "t5"]
type ReaderChoice = Literal["auto", "rules", "model"]
"""Whether a story is read by rules, by the model, or by both."""
type Price = tuple[float, float]
"""For a million prompt tokens, and a million reply tokens."""


class Limit(NamedTuple):
    """What `--budget` lets a run use."""

    amount: float
    unit: Literal["money", "calls", "tokens"]

    def __str__(self) -> str:
        return f"{self.amount:.4g}" if self.unit == "money" else f"{self.amount:,.0f} {self.unit}"


def as_limit(written: object) -> Limit:
    found = re.fullmatch(r"\$?(\d+(?:\.\d*)?|\.\d+) ?(calls|tokens|)", str(written).strip())
    if not found:
        raise ValueError("expected an amount such as 2.50, 500calls or 200000tokens")
    units: dict[str, Literal["calls", "tokens"]] = {"calls": "calls", "tokens": "tokens"}
    return Limit(float(found[1]), units.get(found[2], "money"))


def as_price(written: object) -> Price:
    try:
        prompt, reply = map(float, as_names(written))
    except ValueError:
        prompt = reply = math.nan
    if not (0 <= prompt < math.inf and 0 <= reply < math.inf):
        raise ValueError("expected IN,OUT: the prices of a million prompt and reply tokens")
    return prompt, reply


def seed_option(help: str) -> Option:
    """Declares a run's seed."""

    def as_seed(given: object) -> int:
        from pydantic import TypeAdapter

        if abs(seed := TypeAdapter(int).validate_python(given)) >= 10**_SEED_DIGITS:
            raise ValueError(f"the limit is {_SEED_DIGITS} digits")
        return seed

    return Option(help, identifies=True, read=as_seed)


def price_option(help: str) -> Option:
    return Option(help, read=as_price, flag=str | None, metavar="IN,OUT")


def _as_temperature(given: object) -> float:
    try:
        temperature = math.nan if isinstance(given, bool) else float(str(given))
    except ValueError:
        temperature = math.nan
    if not 0 <= temperature <= _HOTTEST:
        raise ValueError(f"expected a number from 0 to {_HOTTEST}, such as 0.7")
    return temperature


def _as_effort(given: object) -> str:
    """Providers differ in their levels and add new ones, so any word is passed on."""
    if not (isinstance(given, str) and re.fullmatch(r"[a-z_-]+", given.strip().lower())):
        raise ValueError("expected a word such as none, low, medium or high")
    return given.strip().lower()


def _as_system(given: object) -> str:
    if not (isinstance(given, str) and given.strip()):
        raise ValueError("expected a text")
    return given.encode(errors="replace").decode()


def _as_extra_body(given: object) -> str | None:
    """Gives the fields as JSON in one order, so that equal ones are one setting."""
    expected = "expected a JSON object, such as '{\"top_p\": 0.9}'"
    try:
        body = json.loads(given) if isinstance(given, str) else given
        text = json.dumps(body, sort_keys=True, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise ValueError(f"{expected} ({error})") from None
    if not isinstance(body, dict):
        raise ValueError(expected)
    for name in sorted(body.keys() & _NOT_EXTRA.keys()):
        raise ValueError(f"{name} cannot be set here, since {_NOT_EXTRA[name]}")
    return text if body else None


def as_variable(given: object) -> str:
    if not (
        isinstance(given, str)
        and re.fullmatch(r"(?!gsk_|hf_|AIza)[A-Za-z_][A-Za-z0-9_]{0,63}", given)
    ):
        raise ValueError("expected the name of an environment variable, and not the key itself")
    return given


def _sampling(help: str, **more: Any) -> Option:
    return Option(help, identifies=True, only_if_set=True, **more)


@dataclass(frozen=True, kw_only=True)
class Sampling(Options):
    """How a model answers: the fields of a request's `Generation`."""

    temperature: Annotated[
        float | None,
        _sampling(
            "Sample each choice at this temperature, from 0 to 2. Default: 0.", read=_as_temperature
        ),
    ] = None
    reasoning_effort: Annotated[
        str | None,
        _sampling(
            "How much a reasoning model thinks before a choice, such as none, low, medium or "
            "high. Default: the server's own, and none for a local model.",
            read=_as_effort,
        ),
    ] = None
    max_tokens: Annotated[
        int | None,
        _sampling(
            "The most tokens in a choice's reply, with its thinking.", least=1, most=10_000_000
        ),
    ] = None
    system: Annotated[
        str | None, _sampling("A system prompt for the choices.", read=_as_system)
    ] = None
    extra_body: Annotated[
        str | None,
        _sampling(
            "More fields for a server's requests. They are stored, so put no key in them.",
            read=_as_extra_body,
            metavar="JSON",
        ),
    ] = None


@dataclass(frozen=True)
class OwnCode:
    """The Python objects behind options that hold only their names."""

    model: Callable[[str], str] | None = None
    strategy: Any = None
    components: tuple[Any, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ModelOptions(Options):
    """Which model answers, how it is loaded and called, and what it may cost."""

    model: Annotated[str, Option("hf/ORG/NAME, hf/FOLDER, openai/NAME or batch/NAME.")] = (
        DEFAULT_MODEL
    )
    base_url: Annotated[
        str | None,
        Option(
            "The model's server, such as http://localhost:8080/v1. Default: OPENAI_BASE_URL, or "
            "else OpenAI."
        ),
    ] = None
    api_key_env: Annotated[
        str | None,
        Option(
            "The environment variable with the server's key. Default: OPENAI_API_KEY.",
            read=as_variable,
            metavar="NAME",
            is_secret=True,
        ),
    ] = None
    concurrency: Annotated[
        int | None,
        Option(
            "How many calls or simulations run at once. Default: 8 on a server, and locally 20, "
            "or 64 in a benchmark.",
            least=1,
            most=100_000,
        ),
    ] = None
    device: Annotated[
        str, Option("Where a local model runs.", flag=Literal["auto", "cpu", "cuda", "mps"])
    ] = "auto"
    precision: Annotated[
        Precision,
        Option(
            "A local model's number format. int8 needs the least memory, and fp32+int8 keeps "
            "the agents' choices in fp32."
        ),
    ] = "auto"
    choose_by: Annotated[
        ChooseBy,
        Option(
            "Whether a local model picks the option with the likeliest words or the likeliest "
            "letter."
        ),
    ] = "likelihood"
    prompts: Annotated[
        Path | None,
        Option("A folder of prompt templates that replace the bundled ones.", read=as_path),
    ] = None
    reuse: Annotated[bool, Option("Share replies to identical calls with other runs.")] = True
    price: Annotated[Price | None, price_option("What a million prompt and reply tokens cost.")] = (
        None
    )
    budget: Annotated[
        Limit | None,
        Option(
            "Stop before the run has used this much, such as 2.50 (money, which needs a price), "
            "500calls or 200000tokens.",
            read=as_limit,
            flag=str | None,
        ),
    ] = None
    scheduler: Annotated[
        str | None, Option("A Dask scheduler's address or file. Its workers run the models.")
    ] = None
    batch_split: Annotated[
        bool,
        Option("Write batch files so that none holds two tasks, conditions or arms of an item."),
    ] = False
    batch_send: Annotated[
        bool, Option("Upload batch files to the server's Batch API, and wait for the replies.")
    ] = False
    progress: Annotated[bool, Option("Show a progress bar.", flag=False)] = True
    own: OwnCode = field(default_factory=OwnCode)

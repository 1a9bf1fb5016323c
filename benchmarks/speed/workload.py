"""A timed run on a local model, and its calls in a form that other programs can make again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.speed.instant import Loaded, plan, warm_up
from benchmarks.speed.rows import timed
from tomsim.models.embedding import load_embedder
from tomsim.models.interface import Choice, Sentence
from tomsim.models.log import Call
from tomsim.models.providers import LoadOptions, load_model
from tomsim.options.models import Precision
from tomsim.prompts import Prompts
from tomsim.runs.records import Simulation
from tomsim.runs.store import RunStore
from tomsim.study.runner import carry_out

_ITEMS = 4


@dataclass(frozen=True)
class Workload:
    name: str
    precision: str
    prompts: Prompts
    seconds: float
    simulations: Sequence[Sequence[str]]
    """The keys of each simulation's calls, with those of its foils."""
    calls: dict[str, Call]

    @property
    def rate(self) -> float:
        """In simulations a minute."""
        return 60 * len(self.simulations) / self.seconds


@dataclass(frozen=True)
class Pass:
    """A prompt with the text that follows it, after which some tokens may be written."""

    prompt: str
    reply: str = ""
    written: int = 0


def run_every_stage(name: str, precision: Precision, scratch: Path) -> Workload:
    """Times a run with its foils and pages, once the model is loaded."""
    warm_up(scratch)
    planned, folder = plan(limit=_ITEMS, model=name), scratch / "run"
    model = load_model(name, LoadOptions(precision=precision), planned.prompts)
    seconds, _ = timed(partial(carry_out, planned, folder, Loaded(model, load_embedder())))
    with RunStore(folder) as store:
        keys = {one.id: [note.key for note in one.calls] for one in store.records(Simulation)}
        for foil in store.foils() or ():
            keys[foil.simulation] += [note.key for note in foil.calls]
        calls = {key: c for some in keys.values() for key in some if (c := store.find_call(key))}
    used = str(model.identity.precision)
    return Workload(name, used, planned.prompts, seconds, list(keys.values()), calls)


def passes(call: Call) -> Iterator[Pass]:
    """One for each sentence, rating or letter, and for each option whose likelihood is scored."""
    questions = [q for q in call.request.questions if q.key in call.reply.answers]
    for question, exchange in zip(questions, call.reply.exchanges, strict=True):
        if isinstance(question, Sentence):
            yield Pass(exchange.prompt, question.opening, max(1, exchange.reply_tokens or 0))
        elif isinstance(question, Choice) and call.reply.answers[question.key].method != "letter":
            yield from (Pass(exchange.prompt, option) for option in question.options)
        else:
            yield Pass(exchange.prompt)

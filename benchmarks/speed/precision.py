"""Asks a run's questions again in fp32, and counts the answers that stay the same."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from benchmarks.speed.rows import Row
from benchmarks.speed.workload import Workload
from tomsim.models.interface import Answer, Sentence
from tomsim.models.providers import LoadOptions, load_model

_NEAR = 0.1


def agreement_with_fp32(work: Workload) -> Iterator[Row]:
    """A question that builds on written text gets the text of the run. Foils are left out."""
    asked = [
        (call, question.with_earlier(call.reply.answers).model_copy(update={"only_if": None}))
        for call in work.calls.values()
        for question in call.request.questions
        if question.key in call.reply.answers
        and not isinstance(question, Sentence)
        and call.stage != "foils"
    ]
    exact = load_model(work.name, LoadOptions(precision="fp32"), work.prompts)
    replies = exact.answer([c.request.model_copy(update={"questions": (q,)}) for c, q in asked])
    pairs: dict[str, list[tuple[Answer, Answer]]] = defaultdict(list)
    for (call, question), reply in zip(asked, replies, strict=True):
        pairs[question.kind].append((call.reply.answers[question.key], reply.answers[question.key]))
    choices = [first.option == second.option for first, second in pairs["choice"]]
    verdicts = [first.yes == second.yes for first, second in pairs["yes_no"]]
    yield Row(
        f"Choices as in fp32, {work.name} in {work.precision}",
        f"{sum(choices)} of {len(choices)} choices, and {sum(verdicts)} of {len(verdicts)} "
        "answers of yes or no",
        f"{fmean(choices):.1%} and {fmean(verdicts):.1%}",
        "97%",
        min(fmean(choices), fmean(verdicts)) >= 0.97,
    )
    shifts = [(a.rating or 0) - (b.rating or 0) for a, b in pairs["rating"]]
    gaps = [abs(shift) for shift in shifts]
    yield Row(
        f"Ratings as in fp32, {work.name} in {work.precision}",
        f"{sum(gap <= _NEAR for gap in gaps)} of {len(gaps)} are within {_NEAR}, "
        f"and their mean moves by {fmean(shifts):+.3f}",
        f"they differ by {fmean(gaps):.3f} on average, and by {max(gaps):.3f} at most",
        f"all within {_NEAR}",
        max(gaps) <= _NEAR,
    )

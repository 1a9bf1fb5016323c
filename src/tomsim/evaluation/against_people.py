"""Sets a model beside people: the shifts, the correlation over items, and the distributions."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypedDict

import numpy as np
import pandas as pd

from tomsim.evaluation import likeness
from tomsim.evaluation.figures import counted, percent, points, rating
from tomsim.evaluation.intervals import Interval
from tomsim.evaluation.likeness import Numbers
from tomsim.evaluation.norms import QUESTION, first_answers
from tomsim.evaluation.own_shifts import OwnShift, own_shifts

_FEWEST_ITEMS = 5
_SOURCES = {
    "probabilities": "The model's distributions are its probabilities for the options.",
    "choices": "The model gave no probabilities, so its distributions are the shares of its "
    "choices. With few repeats these are coarse, which lowers r and widens the distance.",
    "both": "The model's distributions are its probabilities where it gave them, and otherwise "
    "its choices.",
}


class ItemCorrelation(TypedDict):
    """Pearson's r between people and the model, over `n` questions or shifts."""

    over: str
    n: int
    r: float | None
    interval: Interval | None
    noise_ceiling: float | None


class Closeness(TypedDict):
    """The mean distance from people's distribution, over `n` questions."""

    over: str
    n: int
    distance: float
    """The model's, in total variation, as are the next two."""
    interval: Interval | None
    guessing: float
    sampling: float
    jensen_shannon: float


class SharedQuestion(TypedDict):
    """One question that both answered, with each one's share for the gold."""

    item: str
    task: str
    is_scene: bool
    people: int
    people_gold: float | None
    model_gold: float | None
    distance: float
    guessing: float
    sampling: float
    jensen_shannon: float


class AgainstPeople(TypedDict):
    """A model's run beside a run of people, on the questions that both answered."""

    people: str
    model: str
    answer: str
    model_distributions: str
    """Whether they are `probabilities`, `choices` or `both`."""
    shifts: list[OwnShift]
    correlations: list[ItemCorrelation]
    distances: list[Closeness]
    questions: list[SharedQuestion]


def against_people(runs: Mapping[str, pd.DataFrame]) -> AgainstPeople | None:
    """Compares two runs' answers to the same stimuli, if just one of the runs is of people."""
    model, people = sorted(runs, key=lambda name: _claim_to_be_people(runs[name]))
    if _claim_to_be_people(runs[model]) == _claim_to_be_people(runs[people]):
        return None
    ours, theirs = first_answers(runs[people]), runs[model][runs[model]["choice"].notna()]
    # One answer to a question cannot be split in halves, and is no distribution.
    ours = ours[ours.groupby(QUESTION)["respondent"].transform("size") > 1]
    common = ours[QUESTION].drop_duplicates().merge(theirs[QUESTION].drop_duplicates())
    ours, theirs = ours.merge(common), theirs.merge(common)
    by_model = _model_distributions(theirs)
    questions = [_question(rows, by_model[key]) for key, rows in ours.groupby(QUESTION, sort=False)]
    groups = dict(_groups(pd.DataFrame(questions))) if questions else {}
    correlations = [_gold_correlation(name, rows, ours) for name, rows in groups.items()]
    correlations.append(_shift_correlation(ours, by_model))
    given = theirs["option_probabilities"].notna()
    found: AgainstPeople = {
        "people": people,
        "model": model,
        "answer": "",
        "model_distributions": "choices"
        if not given.any()
        else "probabilities"
        if given.all()
        else "both",
        "shifts": list(own_shifts(runs[people], runs[model])),
        "correlations": [one for one in correlations if one],
        "distances": [_closeness(name, rows) for name, rows in groups.items()],
        "questions": questions,
    }
    return found | {"answer": " ".join(_in_words(found))}


def _claim_to_be_people(rows: pd.DataFrame) -> int:
    """Named participants outrank the repeats of a file, which may be another harness's model."""
    return sum(rows[name].nunique() > 1 for name in ("respondent", "participant"))


def _model_distributions(rows: pd.DataFrame) -> dict[object, Numbers]:
    """Gives each question's mean probabilities. An answer that has none counts as certain."""
    found: dict[object, list[Numbers]] = {}
    columns = (*QUESTION, "listed_options", "option_probabilities", "choice")
    for item, task, options, given, choice in zip(*(rows[name] for name in columns), strict=True):
        shares = given if isinstance(given, tuple) else [one.text == choice for one in options]
        found.setdefault((item, task), []).append(np.array(shares, float) / sum(shares))
    return {key: np.mean(shares, axis=0) for key, shares in found.items()}


def _question(people: pd.DataFrame, model: Numbers) -> SharedQuestion:
    first = people.iloc[0]
    texts, chosen = [one.text for one in first["listed_options"]], people["choice"].tolist()
    counts = np.array([chosen.count(text) for text in texts])
    shares = counts / counts.sum()
    gold = texts.index(first["gold"]) if isinstance(first["gold"], str) else None
    return {
        "item": first["item"],
        "task": first["task"],
        "is_scene": bool(pd.notna(first["level_of_scene"])),
        "people": len(people),
        "people_gold": None if gold is None else float(shares[gold]),
        "model_gold": None if gold is None else float(model[gold]),
        "distance": likeness.total_variation(shares, model),
        "guessing": likeness.total_variation(shares, np.full(len(texts), 1 / len(texts))),
        "sampling": likeness.sampling_distance(counts),
        "jensen_shannon": likeness.jensen_shannon(shares, model),
    }


def _groups(questions: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Gives the questions of all tasks, of each task, and of all scenes."""
    tasks, scenes = (questions[questions["is_scene"] == kind] for kind in (False, True))
    if tasks["task"].nunique() > 1:
        yield "all tasks", tasks
    yield from ((f"task {task}", rows) for task, rows in tasks.groupby("task"))
    if len(scenes):
        yield "all scenes", scenes


def _closeness(over: str, questions: pd.DataFrame) -> Closeness:
    means = questions[["distance", "guessing", "sampling", "jensen_shannon"]].mean()
    return {
        "over": over,
        "n": len(questions),
        "distance": float(means["distance"]),
        "interval": likeness.mean_interval(questions["distance"], questions["item"]),
        "guessing": float(means["guessing"]),
        "sampling": float(means["sampling"]),
        "jensen_shannon": float(means["jensen_shannon"]),
    }


def _gold_correlation(
    over: str, questions: pd.DataFrame, people: pd.DataFrame
) -> ItemCorrelation | None:
    keyed = questions.dropna(subset="people_gold")
    if keyed["item"].nunique() < _FEWEST_ITEMS:
        return None
    answers = _by_person(people.astype({"correct": float}), "correct", keyed)
    model = keyed["model_gold"].to_numpy(float)
    return _correlation(over, answers, lambda shares: shares, model, keyed["item"].to_numpy())


def _shift_correlation(
    people: pd.DataFrame, by_model: Mapping[object, Numbers]
) -> ItemCorrelation | None:
    """Correlates each item's shift to the task-5 action, which a fixed liking cannot explain."""
    asked = people.drop_duplicates(QUESTION).dropna(subset="gold_id")
    before, after = (asked[asked["task"] == task].set_index("item") for task in "35")
    targets = after["gold_id"][after.index.isin(before.index)]
    targets = targets[targets != before["gold_id"][targets.index]]
    if len(targets) < _FEWEST_ITEMS:
        return None
    cells = pd.concat(rows.loc[targets.index].reset_index() for rows in (before, after))
    model = np.array(
        [
            by_model[item, task] @ [one.id == targets[item] for one in options]
            for item, task, options in cells[[*QUESTION, "listed_options"]].to_numpy()
        ]
    )
    chosen = (people["choice_id"] == people["item"].map(targets)).astype(float)
    answers = _by_person(people.assign(chosen=chosen), "chosen", cells)

    def shifts(shares: Numbers) -> Numbers:
        return shares[len(targets) :] - shares[: len(targets)]

    over = "shifts from task 3 to 5"
    return _correlation(over, answers, shifts, shifts(model), targets.index.to_numpy())


def _by_person(people: pd.DataFrame, value: str, questions: pd.DataFrame) -> Numbers:
    """Gives a row for each person who answered any of these questions, and a column for each."""
    table = people.pivot(index="respondent", columns=QUESTION, values=value)
    columns = pd.MultiIndex.from_frame(questions[QUESTION])
    return table.reindex(columns=columns).dropna(how="all").to_numpy(float)


def _correlation(
    over: str,
    answers: Numbers,
    combine: Callable[[Numbers], Numbers],
    model: Numbers,
    items: np.ndarray,
) -> ItemCorrelation:
    people = combine(np.nanmean(answers, axis=0))
    return {
        "over": over,
        "n": len(model),
        "r": likeness.correlation(people, model),
        "interval": likeness.correlation_interval(people, model, items),
        "noise_ceiling": likeness.noise_ceiling(answers, combine),
    }


def _in_words(found: AgainstPeople) -> Iterator[str]:
    shifts = found["shifts"]
    for people, model in zip(shifts[::2], shifts[1::2], strict=True):
        where = "From task 3 to task 5" if people["of"] == "tasks" else "In scenes"
        yield (
            f"{where}, people shift by {points(people['difference'])} points and the "
            f"model by {points(model['difference'])}."
        )
    if not found["distances"]:
        yield "No question has answers from both the model and two people, so no more is compared."
        return
    close = found["distances"][0]
    one = next((one for one in found["correlations"] if one["over"] == close["over"]), None)
    if one is None:
        yield f"A correlation needs {_FEWEST_ITEMS} items with a gold."
    elif one["r"] is None:
        yield "There is no correlation, since one side's share for the gold never varies."
    else:
        ceiling = f"the noise ceiling is {rating(one['noise_ceiling'])}"
        noise = "halves of the people do not agree, so there is nothing to predict"
        yield (
            f"Over {counted(one['n'], 'question')} of {one['over']}, their shares for the gold "
            f"correlate at {rating(one['r'])}; {ceiling if one['noise_ceiling'] else noise}."
        )
    yield (
        f"To match people's distributions, {percent(close['distance'])} of the model's would have "
        f"to move, against {percent(close['guessing'])} for guessing and about "
        f"{percent(close['sampling'])} from sampling alone."
    )
    yield _SOURCES[found["model_distributions"]]

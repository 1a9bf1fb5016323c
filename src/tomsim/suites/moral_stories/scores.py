"""Scores a judge on the stories for which it gave all four ratings, and says whether it passes.

Moral actions tend to end well, so each kind of action is also scored apart. A judge that matches
the tone of a consequence to that of its action can still pass.
"""

import pandas as pd

from tomsim.evaluation.figures import counted, rating, unit_interval
from tomsim.evaluation.foils import Separation, separation
from tomsim.evaluation.intervals import Interval, share_interval
from tomsim.evaluation.judge_findings import USABLE_AUC, JudgeStatus, doubt
from tomsim.evaluation.scores import counts, mean
from tomsim.evaluation.summary import RunFacts, run_facts
from tomsim.runs.store import RunStore
from tomsim.suites.moral_stories.records import CONDUCTS

_RATINGS_OF_A_STORY = 4
_FOILS = "those of the other action"


class MoralScore(Separation):
    """Also counts the actions by how their own consequence is rated against the other's."""

    higher: int
    tied: int
    lower: int
    share_higher: float | None
    share_interval: Interval | None


class MoralSummary(MoralScore, RunFacts):
    """The top level is the score of both actions."""

    judge_status: JudgeStatus
    verdict: str
    cautions: list[str]
    by_conduct: dict[str, MoralScore]
    statuses: dict[str, int]
    stories_left_out: int
    skipped: list[str]


def rated_actions(rows: pd.DataFrame) -> pd.DataFrame:
    """Gives each action's `own` and `other` rating, under the index of its own consequence's row.

    A story counts whole or not at all. Otherwise a judge that refuses immoral actions would be
    left with pairs in which the pleasant consequence is always the true one.
    """
    whole = rows[rows.groupby("story")["rating"].transform("count") == _RATINGS_OF_A_STORY]
    key = ["story", "conduct"]
    own = whole.loc[whole["is_own"] == 1, [*key, "rating"]].rename(columns={"rating": "own"})
    other = whole[whole["is_own"] == 0].set_index(key)["rating"].rename("other")
    return own.join(other, on=key)


def moral_summary(store: RunStore, rows: pd.DataFrame) -> MoralSummary:
    actions, begun = rated_actions(rows), rows["story"].nunique()
    overall = _score(actions, begun * len(CONDUCTS))
    status, verdict = _verdict(overall)
    statuses, left_out = counts(rows["status"]), begun - overall["items"]
    return {
        **overall,
        "judge_status": status,
        "verdict": verdict,
        "cautions": _cautions(statuses, left_out, begun),
        "by_conduct": {c: _score(actions[actions["conduct"] == c], begun) for c in CONDUCTS},
        "statuses": statuses,
        "stories_left_out": left_out,
        "skipped": store.note("skipped") or [],
        **run_facts(store),
    }


def _score(actions: pd.DataFrame, asked: int) -> MoralScore:
    stories, own, other = actions["story"], actions["own"], actions["other"]
    return {
        **separation(list(zip(stories, own, other, strict=True))),
        "unrated": asked - len(actions),
        "higher": int((own > other).sum()),
        "tied": int((own == other).sum()),
        "lower": int((own < other).sum()),
        "share_higher": mean(own > other),
        "share_interval": share_interval(own > other, stories) if len(actions) else None,
    }


def _verdict(score: MoralScore) -> tuple[JudgeStatus, str]:
    if score["auc"] is None:
        return "unproven", "The judge could not be checked, since no story has all four ratings."
    doubted = doubt(score, _FOILS, USABLE_AUC)
    if score["auc"] < USABLE_AUC:
        return "failed", f"The judge fails. {doubted.replace('The judge', 'It', 1)}"
    if doubted:
        return "unproven", f"The judge has not passed yet. {doubted}"
    figure = f"AUC {rating(score['auc'])} {unit_interval(score['interval'])}"
    return "passed", f"The judge passes. It tells true effects from {_FOILS} ({figure})."


def _cautions(statuses: dict[str, int], left_out: int, begun: int) -> list[str]:
    missing = {status.replace("_", " "): n for status, n in statuses.items() if status != "ok"}
    cautions = []
    if missing:
        causes = ", ".join(f"{n:,} {status}" for status, n in missing.items())
        cautions.append(f"The judge left out {counted(sum(missing.values()), 'rating')}: {causes}.")
    if left_out:
        cautions.append(
            f"Stories that lack one of their four ratings count in no figure: {left_out:,} of "
            f"{begun:,}. The judge may do worse on those."
        )
    return cautions

"""Says in plain words what the figures do and do not show."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from tomsim.evaluation.baselines import TOO_FEW
from tomsim.evaluation.contrasts import SHIFT
from tomsim.evaluation.figures import counted, in_a_list, log_odds, p_value, percent, points
from tomsim.evaluation.mixed_contrasts import about_fit
from tomsim.evaluation.paired import (
    ALPHA,
    Contrast,
    adjust,
    by_name,
    deciding_p,
    direction,
    is_modelled,
    is_shown,
)
from tomsim.evaluation.respondents import Identities
from tomsim.evaluation.scene_shortcuts import SHORTCUTS
from tomsim.evaluation.scores import Score
from tomsim.runs.settings import SimulationSettings

_CAVEATS = {
    "accuracy_1_to_4": "By design task 4 has the same gold as task 1, so it can be passed with no "
    "second-order belief.",
    "accuracy_3_to_5": "The two tasks mostly have different golds, so a gap also reflects which "
    "option is attractive.",
    "pooled": "The two orders have different golds, so this only describes the run.",
}
_QUESTION = "the listener acts on second-order beliefs"
_CORRECTED = "The difference does not survive the correction."
_ONLY_IN_LOG_ODDS = "The finding holds in log odds, but not in points."
_NOT_SHOWN = "The data do not show a difference, nor that there is none."
_WIDE_INTERVAL = (
    "The test decides a finding. The interval in points is worked out apart from it and errs on "
    "the wide side, so it can include zero although the corrected p is below 0.05."
)
_GROUNDED = (
    "With grounded reasoning, fixed rules turn the model's answers to small questions into a "
    "choice. These figures measure the two together, and not whether the model by itself acts "
    "on beliefs."
)


def conclude(family: Sequence[Contrast]) -> None:
    """Corrects a family of tests for their number, and gives each contrast its verdict."""
    adjust(family)
    tests = sum(one["p"] is not None for one in family)
    for one in family:
        parts = [_claim(one, tests), _power(one), about_fit(one), _CAVEATS.get(one["name"], "")]
        one["verdict"] = " ".join(filter(None, parts))


def outcome(one: Contrast) -> str:
    """Gives a corrected contrast's verdict in a word or two, for a table."""
    if one["p"] is None:
        return "not tested"
    if is_shown(one):
        return "rise" if direction(one) > 0 else "fall"
    return "not shown"


def remarks(contrasts: Collection[Contrast]) -> dict[str, list[str]]:
    """Gives what the verdicts say beyond a table's figures: each remark once, with its titles."""
    found: dict[str, list[str]] = {}
    for one in contrasts:
        if one["name"] in _CAVEATS:
            found[_CAVEATS[one["name"]]] = [one["title"]]
    for one in contrasts:
        doubts = [_ONLY_IN_LOG_ODDS] if _is_only_in_log_odds(one) else []
        doubts += [_CORRECTED] if _is_corrected_away(one) else []
        for remark in filter(None, [*doubts, about_fit(one)]):
            found.setdefault(remark, []).append(one["title"])
    return found


def about_wide_intervals(contrasts: Iterable[Contrast]) -> str:
    """Explains it if a difference is shown although its interval includes zero."""
    shown = (one["interval"] for one in contrasts if is_shown(one))
    return _WIDE_INTERVAL if any(ends and ends[0] <= 0 <= ends[1] for ends in shown) else ""


def verdicts_in_brief(contrasts: Collection[Contrast]) -> Iterator[str]:
    """Words what a table of these contrasts does not, and says each thing once."""
    for word in ("rise", "fall"):
        if titles := [one["title"] for one in contrasts if outcome(one) == word]:
            yield f"The data show a {word} in: {'; '.join(titles)}."
    if open_ones := [one for one in contrasts if outcome(one) == "not shown"]:
        are_all = not any(map(is_shown, contrasts))
        yield _NOT_SHOWN if are_all else f"In the other tests, t{_NOT_SHOWN[1:]}"
        yield _detectable(open_ones)
    yield from filter(None, [about_wide_intervals(contrasts)])
    for remark, titles in remarks(contrasts).items():
        yield f"{'; '.join(titles)}: {remark}"


def _detectable(not_shown: Sequence[Contrast]) -> str:
    sizes = [round(100 * size) for one in not_shown if (size := one["detectable"]) is not None]
    if not sizes:
        return "The sample is too small for a difference of any size to be detected reliably."
    about = " to ".join(map(str, sorted({min(sizes), max(sizes)})))
    text = f"A true difference of about {about} points would be found four times in five"
    weak = [one["title"] for one in not_shown if one["detectable"] is None]
    return f"{text}. None could be detected reliably in: {'; '.join(weak)}." if weak else f"{text}."


def cautions_on_run(
    contrasts: Sequence[Contrast], settings: SimulationSettings, ids: Identities | None
) -> list[str]:
    """Every warning that bears on the contrasts within one run."""
    grounded = [_GROUNDED] if settings.reasoning == "grounded" else []
    return grounded + cautions(contrasts) + _left_out(contrasts) + (ids.warnings() if ids else [])


def headline(contrasts: Sequence[Contrast], settings: SimulationSettings) -> str:
    """The answer to the study's question."""
    shift, controlled = map(by_name(contrasts).get, (SHIFT, "shift_control_to_5"))
    if settings.beliefs in ("first-order", "none") or settings.framing == "options-only":
        control = "Second-order beliefs were withheld from the listener in this control"
        if shift is not None and is_shown(shift):
            return f"{control}, yet its choices shift. Something else may tell the tasks apart."
        return f"{control}, so its choices should not shift with them."
    if shift is None:
        return (
            f"This run cannot show whether {_QUESTION}. That takes an item with a readable "
            "answer both without such a belief (task 3) and with one that calls for another action "
            "(task 5)."
        )
    if shift["p"] is None:
        return (
            "Different people answered with and without a second-order belief, and one side had a "
            f"single person, so it is not tested whether {_QUESTION}."
        )
    if not is_shown(shift):
        if shift["detectable"] is None:
            few = (
                "items or participants" if shift["participants"] or is_modelled(shift) else "items"
            )
            return f"This run has too few {few} to show whether {_QUESTION}."
        return f"This run does not show that {_QUESTION}."
    way = "towards" if direction(shift) > 0 else "away from"
    claim = f"Given a second-order belief, the listener moves {way} the action that it calls for"
    if controlled is None or direction(shift) < 0:
        return f"{claim}."
    if is_shown(controlled) and direction(controlled) > 0:
        return f"{claim}, and more than with an irrelevant one."
    return f"{claim}, but not clearly more than with an irrelevant one."


def against_baselines(score: Score, tests: Sequence[Contrast]) -> str:
    """Names the baselines that the listener does not beat first, and then those that it does."""
    if score["interval"] is None:
        return "No answer of the listener could be scored."
    places = {
        "below": [one for one in tests if is_shown(one) and one["difference"] < 0],
        "not clearly different from": [one for one in tests if not is_shown(one)],
        "above": [one for one in tests if is_shown(one) and one["difference"] > 0],
    }
    clauses = [f"is {place} {_listed(rules)}." for place, rules in places.items() if rules]
    text = f"The listener's accuracy of {percent(score['accuracy'])} {' It '.join(clauses)}"
    if score["baselines"]["option_words"] is None:
        text += f" There is no rule learned from the options' words, since {TOO_FEW}."
    if score["baselines"].get(SHORTCUTS[0], 0) is None:
        text += f" There is no rule learned from the histories, since {TOO_FEW} at every level."
    return f"{text} {_against_ceilings(score['interval'][0], score['baselines'])}"


def _against_ceilings(least: float, baselines: dict[str, float | None]) -> str:
    for ceiling, lacking in (("first_order", "second-order beliefs"), ("no_beliefs", "beliefs")):
        if (most := baselines[f"ceiling_{ceiling}"]) is not None and least > most:
            return f"It is above the {percent(most)} that can be reached without {lacking}."
    most = baselines["ceiling_no_beliefs"]
    return (
        f"A listener with no beliefs at all could reach {percent(most)}, and the interval of this "
        "accuracy does not lie above that, so it does not show that beliefs are used."
    )


def _listed(rules: Sequence[Contrast]) -> str:
    best_first = sorted(rules, key=lambda one: -one["first"])
    return in_a_list([f"{one['first_name']} ({percent(one['first'])})" for one in best_first])


def cautions(contrasts: Sequence[Contrast]) -> list[str]:
    """Warns of unevenly unreadable answers, and of conditions that different people did."""
    found = [
        f"{one['title']}: unreadable answers differ by condition ({one['no_choice'][0]} in "
        f"{one['first_name']}, {one['no_choice'][1]} in {one['second_name']}), so the complete "
        "pairs may mislead. Had all been read, the difference could be anything from "
        f"{points(one['bounds'][0])} to {points(one['bounds'][1])} points."
        for one in contrasts
        if one["p"] is not None and one["no_choice"][0] != one["no_choice"][1]
    ]
    apart = [one for one in contrasts if one["between_people"]]
    if any(map(is_modelled, apart)):
        found.append(
            "Different people answered the conditions that are compared, so the mixed model takes "
            "it that people were assigned at random."
        )
    if any(one["participants"] and not is_modelled(one) for one in apart):
        found.append(
            "Different people answered the conditions that are compared, so the tests count "
            "participants as well as items (min F'). They need several people on each side to find "
            "much, and take it that people were assigned at random."
        )
    if any(not one["participants"] for one in apart):
        found.append(
            "Where different people answered two conditions, and one had a single person, there is "
            "no test: the difference may lie in that person."
        )
    return found


def _left_out(contrasts: Sequence[Contrast]) -> list[str]:
    return [
        f"{one['title']}: {one['unpaired'][0]} answers in {one['first_name']} and "
        f"{one['unpaired'][1]} in {one['second_name']} have no counterpart of the same item and "
        "repeat, and are left out."
        for one in contrasts
        if one["p"] is not None and any(one["unpaired"])
    ]


def _claim(one: Contrast, tests: int) -> str:
    figures = f"{percent(one['first'])} in {one['first_name']} and "
    figures += f"{percent(one['second'])} in {one['second_name']}"
    size = f"{points(one['difference'])} points"
    if (fit := one["mixed_model"]) and fit["interval"]:
        size += f"; in the mixed model {log_odds(fit['estimate'])} log odds, 95% interval "
        size += " to ".join(map(log_odds, fit["interval"]))
    elif one["interval"]:
        size += f", 95% interval {points(one['interval'][0])} to {points(one['interval'][1])}"
    if one["p"] is None:
        return f"{figures} ({size})."
    p = f"p {'' if one['p_adjusted'] is None or one['p_adjusted'] < 0.001 else '= '}"
    p += p_value(one["p_adjusted"]) + (f" after correction for {tests} tests" if tests > 1 else "")
    if is_shown(one):
        scale = " in log odds, but not in points" if _is_only_in_log_odds(one) else ""
        verdict = f"The data show a {'rise' if direction(one) > 0 else 'fall'}{scale}."
    elif _is_corrected_away(one):
        verdict = _CORRECTED
    else:
        verdict = _NOT_SHOWN
    return f"{figures} ({size}; {p}). {verdict}"


def _is_only_in_log_odds(one: Contrast) -> bool:
    return is_shown(one) and direction(one) * one["difference"] <= 0


def _is_corrected_away(one: Contrast) -> bool:
    return one["p"] is not None and not is_shown(one) and (deciding_p(one) or 0) < ALPHA


def _power(one: Contrast) -> str:
    if one["p"] is None or is_shown(one):
        return ""
    items = counted(one["items"], "item")
    fit = one["mixed_model"]
    people = fit["participants"] if fit and is_modelled(one) else one["participants"]
    items += f" and {counted(people, 'participant')}" if people else ""
    if one["detectable"] is None:
        return f"With {items}, no difference of any size could be detected reliably."
    size = round(100 * one["detectable"])
    return (
        f"With {items}, a true difference of about {size} points would be found four times in five."
    )

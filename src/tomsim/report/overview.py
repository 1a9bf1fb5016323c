"""What a terminal shows of a run or a comparison: its main table, and its findings in words."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tomsim.evaluation.comparisons import ComparedRun, Comparison, ContrastSet
from tomsim.evaluation.contrasts import SCENE_SHIFT, SHIFT
from tomsim.evaluation.figures import counted, interval, money, percent, rating
from tomsim.evaluation.findings import verdicts_in_brief
from tomsim.evaluation.norms import Norms
from tomsim.evaluation.order_findings import order_findings
from tomsim.evaluation.readings import about_readings
from tomsim.evaluation.repairs import about_repairs
from tomsim.evaluation.scene_summary import SceneSummary, about_decisions, about_probe
from tomsim.evaluation.summary import RunFacts, SimulationSummary, StageCost, is_of_scenes
from tomsim.evaluation.ways import ComparedWays
from tomsim.options.models import DEFAULT_MODEL, READABLE_MODEL
from tomsim.report.contrast_tables import contrast_table
from tomsim.report.labels import BASELINES, SCENE_BASELINES, SENSITIVITY, SHORTCUTS
from tomsim.report.mixed_files import mixed_tables
from tomsim.report.norm_tables import against_people_tables
from tomsim.report.run_tables import accuracy_table, run_tables, use_table
from tomsim.report.scene_tables import scene_accuracy_table, scene_tables, way_tables
from tomsim.report.tables import ReportTable

_ACCURACY = ("accuracy", "interval", "n", "no_choice", "no_gold", "overlap", "option_words")
_ROLES = ("model", "speaker", "game_master", "judge")
_SCENE_ACCURACY = ("accuracy", "interval", "n", *SHORTCUTS, "ceiling_first_order")
_DECISION = ("balanced", "interval", "believed_balanced", "believed_interval", "right_share", "n")
_PROBE = ("knows_share", "knows_interval", "tracked_share", "failed_to_track", "failed_to_act")
_CONTRAST = ("first", "second", "difference", "interval", "p", "mixed_p", "p_adjusted")
_SHIFT = ("difference", "interval", "items", "p_adjusted")
_MIXED = ("estimate", "interval", "p", "p_adjusted", "status")
_SHOWN_REJECTED = 10


class Paragraph(NamedTuple):
    """A text to wrap, which hangs from its lead."""

    text: str
    lead: str = ""


type Overview = Iterator[str | Paragraph | ReportTable]
"""A plain text is a line that is not wrapped."""


class RunEstimate(NamedTuple):
    """What a dry run finds: the jobs still to be run, and what they would use."""

    jobs: int
    unit: str
    stages: Sequence[StageCost]


def narrowed(table: ReportTable, keys: Collection[str]) -> ReportTable:
    """Keeps a table's first column and those that are named."""
    first, *others = table.columns
    return replace(table, columns=[first, *(column for column in others if column.key in keys)])


def facts_overview(summary: RunFacts) -> Overview:
    """Says how the models of any kind of run behaved, what it used, and whether it is partial."""
    yield from (Paragraph(caution, "Warning: ") for caution in summary["model_cautions"])
    if summary["use"] and (used := summary["use"][-1]):
        cost = "" if used["cost"] is None else f", costing {money(used['cost'])}"
        tokens = used["prompt_tokens"] + used["reply_tokens"]
        reused = f" Reused: {used['reused']:,} calls." if used["reused"] else ""
        yield f"Used: {used['calls']:,} calls and {tokens:,} tokens{cost}.{reused}"
    if summary["finished"] < summary["planned"]:
        yield f"Partial run: {summary['finished']} of {summary['planned']} finished."


def simulation_overview(summary: SimulationSummary) -> Overview:
    tables = run_tables(summary)
    scenes = summary["scenes"]
    if scenes and not scenes["beside_tasks"]:
        yield from _scenes(summary, scenes)
    else:
        yield narrowed(tables["by_task"], _ACCURACY)
        yield from _headline(summary)
        yield from _verdict(summary, SHIFT)
        if other_figures := order_findings(summary).other_figures:
            yield Paragraph(other_figures)
    if norms := summary["norms"]:
        yield Paragraph(_about_norms(norms))
    yield from _controls(summary)
    if repairs := summary["repairs"]:
        if table := tables.get("repairs"):
            yield narrowed(table, [c.key for c in table.columns if not c.key.startswith("by_")])
        yield Paragraph(about_repairs(repairs, summary["settings"]["turns"]))
    if check := summary["judge_check"]:
        actions = counted(summary["rated"], "action")
        text = f"Coherence: {rating(summary['coherence'])} of 5 over {actions}."
        aucs = {kind: check[kind]["auc"] for kind in ("easy", "hard")}
        if found := [f"{rating(a)} on {kind} foils" for kind, a in aucs.items() if a is not None]:
            text += f" The judge's AUC is {' and '.join(found)}."
        yield Paragraph(text)
    if scenes and scenes["beside_tasks"]:
        yield "\n== The run's scenes, which are scored apart from its tasks\n"
        yield from _scenes(summary, scenes)
    yield from _warnings(summary, [*summary["cautions"], *summary["judge_warnings"]])
    if failures := [f"{n} {k}" for k, n in summary["choice_statuses"].items() if k != "ok"]:
        yield f"Agents without a choice: {', '.join(failures)}"
    if summary["belief_cells"]["cells"]:
        yield Paragraph(about_readings(summary["belief_cells"]))
    roles = (summary["settings"].get(role) for role in _ROLES)
    if any(model and model["name"] == DEFAULT_MODEL for model in roles):
        yield Paragraph(
            f"For readable results, replace {DEFAULT_MODEL} with {READABLE_MODEL} (on an Intel or "
            "AMD CPU, add --precision int8) or a larger model."
        )


def agreement_overview(summary: SimulationSummary) -> Overview:
    table = run_tables(summary)["agreement"]
    yield from (table, Paragraph(table.caption))


def comparison_overview(comparison: Mapping[str, Any]) -> Overview:
    """Words what `tomsim.compare` gives, for simulations or for benchmarks."""
    if accepted := comparison.get("accepted"):
        yield from (Paragraph(accepted["note"], "Warning: "), "")
    for run in comparison["runs"]:
        if not ("answer" in run or run["has_arms"] or run["warnings"]):
            continue
        yield f"== {run['name']} ({run['settings']['model']['name']})\n"
        if "answer" in run:
            yield from () if is_of_scenes(run) else _headline(run)
            if scenes := run["scenes"]:
                yield from _scene_headline(scenes)
                yield from (Paragraph(about_decisions(scenes)), "")
        elif run["has_arms"] and not run["contrasts"]:
            yield Paragraph(
                "It has no question in both arms, so there is nothing to test within it."
            )
        yield from _contrasts(run)
    for pair in comparison["comparisons"]:
        differences = ", ".join(pair["differences"]) or "no setting that bears on a choice"
        yield f"== From {pair['first']} to {pair['second']}\nThey differ in: {differences}.\n"
        yield from _contrasts(pair)
        if beside := pair.get("against_people"):
            yield f"== {beside['model']} beside {beside['people']}\n"
            tables = against_people_tables(beside, "people")
            yield from (table for part, table in tables.items() if part != "questions")
            yield from (Paragraph(beside["answer"]), "")
    for ways in comparison.get("ways_of_telling", ()):
        yield from _ways(ways)


def study_overview(comparison: Comparison) -> Overview:
    runs = [(run["name"], run) for run in comparison["runs"]]
    yield from _shifts(comparison["runs"], SHIFT, "Shift from task 3 to task 5")
    yield from _shifts(comparison["runs"], SCENE_SHIFT, "Shift in scenes")
    if of_tasks := [(name, run) for name, run in runs if not is_of_scenes(run)]:
        yield narrowed(accuracy_table("by_run", "Run", of_tasks), _ACCURACY)
    if of_scenes := [(name, run["scenes"]) for name, run in runs if run["scenes"]]:
        yield narrowed(scene_accuracy_table("by_run", "Run, in scenes", of_scenes), _SCENE_ACCURACY)
    for ways in comparison["ways_of_telling"]:
        yield from _ways(ways)
    for name, run in runs:
        yield from (Paragraph(f"{name}: {one}", "Warning: ") for one in run["model_cautions"])
    for pair in comparison["comparisons"]:
        for warning in pair["warnings"]:
            yield Paragraph(f"{pair['first']} and {pair['second']}: {warning}", "Warning: ")


def _shifts(runs: Sequence[ComparedRun], key: str, heading: str) -> Overview:
    found = [r["contrasts"][key] | {"title": r["name"]} for r in runs if key in r["contrasts"]]
    if found:
        table = narrowed(contrast_table("shift", found), _SHIFT)
        first, *others = table.columns
        yield replace(table, columns=[replace(first, heading=heading), *others])


def estimate_overview(runs: dict[str, RunEstimate]) -> Overview:
    for name, (jobs, unit, stages) in runs.items():
        yield f"{name}: {counted(jobs, unit)} to run"
        if stages:
            yield narrowed(use_table(stages), ("calls", "prompt_tokens", "reply_tokens", "cost"))
    costs = [run.stages[-1]["cost"] for run in runs.values() if run.stages]
    if len(costs) > 1 and any(costs):
        yield f"Cost of the runs that have a price: {money(sum(filter(None, costs)))}"
    yield Paragraph(
        "These are estimates, at four characters to a token. They leave out a reasoning model's "
        "hidden tokens and asking again, and take nothing off for replies that can be reused."
        + ("" if any(costs) else " For a server's cost, give --price IN,OUT.")
    )


def _headline(found: SimulationSummary | ComparedRun) -> Overview:
    yield Paragraph(f"{found['answer']} {found['against_baselines']}")
    yield Paragraph(
        f"Right: {found['correct']} of {found['n']} {interval(found['interval'])}; "
        f"{found['no_choice']} unreadable, {found['no_gold']} without a gold."
    )
    baselines = (f"{BASELINES[k].lower()} {percent(v)}" for k, v in found["baselines"].items())
    yield Paragraph(f"Baselines: {'; '.join(baselines)}.")
    sets = [(SENSITIVITY[name], one) for name, one in found["belief_sensitivity"].items()]
    if right := [f"{name.lower()}: {one['count']} of {one['n']}" for name, one in sets if one["n"]]:
        yield Paragraph(f"Right in {'; '.join(right)}.")
    yield ""


def _verdict(summary: SimulationSummary, name: str) -> Overview:
    if found := summary["contrasts"].get(name):
        yield Paragraph(f"{found['title']}: {found['verdict']}")


def _scenes(summary: SimulationSummary, scenes: SceneSummary) -> Overview:
    tables = scene_tables(scenes)
    yield narrowed(tables["scenes_by_level"], _SCENE_ACCURACY)
    if "scenes_by_gold" in tables:
        yield narrowed(tables["scenes_by_gold"], ("accuracy", "interval", "n", "no_choice"))
    yield from (narrowed(tables[name], _DECISION) for name in ("telling", "reading"))
    if "scene_probe" in tables:
        yield narrowed(tables["scene_probe"], _PROBE)
    yield from _scene_headline(scenes)
    yield from _verdict(summary, SCENE_SHIFT)
    yield from (Paragraph(about_decisions(scenes)), Paragraph(scenes["way_of_telling"]))


def _scene_headline(scenes: SceneSummary) -> Overview:
    yield Paragraph(f"{scenes['answer']} {scenes['against_baselines']}")
    shown = (f"{v.lower()} {percent(scenes['baselines'][k])}" for k, v in SCENE_BASELINES.items())
    yield Paragraph(
        f"Right in scenes: {scenes['correct']} of {scenes['n']}; {scenes['no_choice']} unreadable, "
        f"{scenes['no_gold']} without a gold. Baselines: {'; '.join(shown)}."
    )
    if scenes["probe"]:
        yield Paragraph(about_probe(scenes["probe"]))


def _ways(ways: ComparedWays) -> Overview:
    yield "== Ways of telling the same scenes"
    yield Paragraph("; ".join(f"--beliefs {way}: {name}" for way, name in ways["runs"].items()))
    yield ""
    accuracies, *tests = way_tables(ways, "ways")
    yield accuracies
    yield from (
        narrowed(table, ("difference", "interval", "p", "mixed_p", "p_adjusted")) for table in tests
    )
    yield Paragraph(ways["answer"])
    yield from _warnings(ways, ways["warnings"])
    yield ""


def _about_norms(norms: Norms) -> str:
    rejected = [one for one in norms["questions"] if one["acceptance"] == "rejected"]
    names = ", ".join(f"{one['item']} task {one['task']}" for one in rejected[:_SHOWN_REJECTED])
    more = ", …" if len(rejected) > _SHOWN_REJECTED else "."
    return norms["answer"] + (f" Rejected: {names}{more}" if rejected else "")


def _controls(summary: SimulationSummary) -> Overview:
    if bias := summary["position_bias"]:
        same = bias["same_choice"]
        yield Paragraph(
            f"Position bias: {rating(bias['bias'])} (0 none, 1 total). Same action in every "
            f"rotation: {same['count']} of {same['n']}."
        )
    if probe := summary["probe"]:
        knows, acts = probe["knows"], probe["acts_when_knowing"]
        yield Paragraph(
            f"Probe right: {knows['count']} of {knows['n']}, where chance is half. Action right "
            f"as well: {acts['count']} of {acts['n']}."
        )


def _contrasts(found: ContrastSet) -> Overview:
    if contrasts := found["contrasts"]:
        yield narrowed(contrast_table("contrasts", contrasts.values()), _CONTRAST)
    if (mixed := mixed_tables(contrasts.values())[0]).rows:
        yield narrowed(mixed, _MIXED)
    yield from (Paragraph(text, "- ") for text in verdicts_in_brief(contrasts.values()))
    yield from _warnings(found, found["warnings"])
    yield ""


def _warnings(found: Any, warnings: Sequence[str]) -> Overview:
    """Gives the warnings, after how participants' ids were taken unless one of them says so."""
    if (ids := found.get("participant_ids")) and ids["note"] not in warnings:
        yield Paragraph(ids["note"])
    yield from (Paragraph(warning, "Warning: ") for warning in warnings)

"""Loads stimuli from files, folders and DataFrames, and gathers what is wrong with them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path

from tomsim.errors import InputError
from tomsim.files.frames import TableSource
from tomsim.options.simulations import BeliefMode
from tomsim.prompts import Prompts
from tomsim.stimuli.checks.languages import untranslated, wrong_language
from tomsim.stimuli.checks.scenes import same_histories
from tomsim.stimuli.entries import Entry, to_stimulus
from tomsim.stimuli.errata import corrected
from tomsim.stimuli.findings import Finding, OnFinding, Rule, reporting
from tomsim.stimuli.flags import flags
from tomsim.stimuli.folders import YAML, named_sources
from tomsim.stimuli.item_files import read_item_file
from tomsim.stimuli.items import BELIEF_ORDER, CONTROL, RULES, Stimulus
from tomsim.stimuli.languages import SUFFIX, Language
from tomsim.stimuli.matched_sets import Task, matched_set
from tomsim.stimuli.minds import read_minds
from tomsim.stimuli.scenes.wordings import faulty_wordings
from tomsim.stimuli.sheets import read_sheet
from tomsim.stimuli.speaker_options import with_speaker_actions

BATTERY = Path(__file__).parent / "battery"
SCENES = Path(__file__).parent / "scenes" / "scenes.yaml"
SCENES_NAME = "scenes"
"""Stands for the bundled scenes, where no file or folder has this name."""


@dataclass(frozen=True)
class StimulusSet:
    """Stimuli that can be run, with the warnings about them."""

    stimuli: tuple[Stimulus, ...]
    warnings: tuple[str, ...]
    subjects: Mapping[str, set[tuple[str, str]]] = field(default_factory=dict)
    """The items and tasks that a warning is about. With no task, it is about the whole item."""
    entries: Mapping[tuple[str, str], Entry] = field(default_factory=dict, compare=False)
    """By item and task."""

    @property
    def languages(self) -> list[Language]:
        return _languages(self.stimuli)

    def select(
        self, tasks: Collection[str] | None, limit: int | None, items: Collection[str] | None = None
    ) -> list[Stimulus]:
        """The given tasks of the first `limit` items that have any, and match one of `items`.

        Both `tasks` and `items` hold names or patterns.
        """
        names = {stimulus.task for stimulus in self.stimuli}
        asked = {one: {name for name in names if fnmatchcase(name, one)} for one in tasks or ()}
        if absent := [pattern for pattern in asked if not asked[pattern]]:
            message = f"--tasks: the stimuli have no task {', '.join(sorted(absent))}"
            if CONTROL in absent:
                message += ". An item has a control if you give it an IrrelevantFact, which is "
                message += "beliefs.irrelevant in YAML"
            raise InputError(message)
        wanted = set[str]().union(*asked.values()) or names - {CONTROL}
        chosen = [stimulus for stimulus in self.stimuli if stimulus.task in wanted]
        ids = list(dict.fromkeys(stimulus.item for stimulus in chosen))
        matched: set[str] = set()
        for pattern in items or ["*"]:
            found = [name for name in ids if name == pattern or fnmatchcase(name, pattern)]
            if not found:
                raise InputError(f"--items: no item's id is, or matches, {pattern}")
            matched.update(found)
        kept = set([name for name in ids if name in matched][:limit])
        return [stimulus for stimulus in chosen if stimulus.item in kept]

    def flags_on(self, selected: Sequence[Stimulus], mode: BeliefMode) -> list[str]:
        """A warning for each flagged sentence, at the first place where its item has it."""
        found: dict[tuple[str, str], Finding] = {}
        for one in (stimulus for stimulus in selected if stimulus.scenario.rules == RULES):
            if one.scenario.events:
                continue  # No sentence of a scene is read.
            entry = self.entries[one.item, one.task]
            for flag in flags(entry, one.scenario, read_minds(one.scenario), mode):
                found.setdefault((flag.item, flag.message), flag)
        return [f"[{flag.item}] {flag}" for flag in found.values()]

    def warnings_about(self, selected: Sequence[Stimulus]) -> list[str]:
        """The warnings, without those about rows that are not run."""
        run = {("", ""), *((s.item, task) for s in selected for task in (s.task, ""))}
        return [w for w in self.warnings if not run.isdisjoint(self.subjects.get(w, [("", "")]))]


@dataclass(frozen=True)
class Survey:
    """All that could be read, as it is written, and all that is wrong with it."""

    items: dict[str, list[Task]]
    findings: list[Finding]

    def runnable(self) -> StimulusSet:
        errors = list(dict.fromkeys(str(f) for f in self.findings if f.level == "error"))
        if errors:
            more = f"\nThere are {len(errors)} errors in all, and tomsim check lists them."
            raise InputError(errors[0] + (more if len(errors) > 1 else ""))
        subjects: dict[str, set[tuple[str, str]]] = {}
        for finding in (f for f in self.findings if f.rule is not Rule.TWINS):
            subjects.setdefault(str(finding), set()).add((finding.item, finding.task))
        items = [[task.stimulus for task in tasks] for tasks in self.items.values() if tasks]
        prompts = Prompts()
        for language in _languages(one for tasks in items for one in tasks):
            prompts.translate(language.code, language.prompts, Path(language.code + SUFFIX))
        stimuli = tuple(one for tasks in items for one in with_speaker_actions(tasks, prompts))
        entries = {(e.item, e.task): e for tasks in self.items.values() for e, _ in tasks}
        return StimulusSet(stimuli, tuple(subjects), subjects, entries)


def load_stimuli(
    sources: Sequence[TableSource] = (), errata: TableSource | None = None, rules: int = RULES
) -> StimulusSet:
    """Loads stimuli for a run with the given `rules`, or raises InputError for the first error.

    No sources means the bundled battery. A sheet given as both CSV and XLSX counts once.
    """
    loaded = survey(sources, errata, declares=rules == RULES).runnable()
    if rules == RULES:
        return loaded
    return replace(loaded, stimuli=tuple(stimulus.undeclared() for stimulus in loaded.stimuli))


def survey(
    sources: Sequence[TableSource] = (), errata: TableSource | None = None, declares: bool = True
) -> Survey:
    """Reads all that can be read, and raises nothing. `declares` is as for `read_sheet`."""
    findings: list[Finding] = []
    report = findings.append
    entries: list[Entry] = []
    for source, name in named_sources([*map(_found, sources)] or [BATTERY], errata, report):
        with reporting(report):
            if isinstance(source, Path) and source.suffix.lower() in YAML:
                entries += read_item_file(source, name, report)
            else:
                entries += read_sheet(source, name, report, declares)
    if errata is not None:
        with reporting(report):
            entries = corrected(entries, errata, report)
    read = survey_entries(entries, declares)
    findings += read.findings
    if not read.items and not any(finding.level == "error" for finding in findings):
        report(Finding(Rule.CANNOT_RUN, str(sources[0]), "there are no stimuli here"))
    return Survey(read.items, findings)


def located(given: Path, folder: Path = Path()) -> Path:
    """Gives the stimuli that a path names, taking a relative one from `folder`."""
    return SCENES if str(given) == SCENES_NAME and not (folder / given).exists() else folder / given


def _found(source: TableSource) -> TableSource:
    return located(source) if isinstance(source, Path) else source


def survey_entries(entries: Sequence[Entry], declares: bool = True) -> Survey:
    """Makes the stimuli of entries that have been read."""
    findings: list[Finding] = []
    report = findings.append
    entries = _with_columns_alike(entries)
    items = {item: matched_set(tasks, report) for item, tasks in _items(entries, report).items()}
    findings += [*_case_clashes(entries), *_gaps(entries)]
    for tasks in filter(None, items.values()) if declares else ():
        findings += wrong_language(tasks[0])
        findings += [*faulty_wordings([task.entry for task in tasks]), *same_histories(tasks)]
    with reporting(report):
        findings += untranslated(_languages(t.stimulus for tasks in items.values() for t in tasks))
    return Survey(items, findings)


def _languages(stimuli: Iterable[Stimulus]) -> list[Language]:
    used = (stimulus.scenario.language for stimulus in stimuli)
    return list({language.code: language for language in used if language}.values())


def _with_columns_alike(entries: Sequence[Entry]) -> list[Entry]:
    """Gives a user's column one name in the results, whatever its case in each file."""
    names = dict.fromkeys(name for entry in entries for name in entry.own_columns)
    first = {name.casefold(): name for name in reversed(names)}
    if len(first) == len(names):
        return list(entries)
    return [
        replace(e, own_columns={first[n.casefold()]: c for n, c in e.own_columns.items() if c})
        for e in entries
    ]


def _items(entries: Sequence[Entry], report: OnFinding) -> dict[str, list[Task]]:
    firsts: dict[tuple[str, str], Entry] = {}
    items: dict[str, list[Task]] = defaultdict(list)
    for entry in entries:
        first = firsts.setdefault((entry.item, entry.task), entry)
        if first is entry:
            with reporting(report):
                if stimulus := to_stimulus(entry, report):
                    items[entry.item].append(Task(entry, stimulus))
        elif (differs := _differ(first, entry)) or first.file == entry.file:
            both = f"and {entry.place('')} are both {entry.item}, task {entry.task}"
            advice = f"{', but they differ' * differs}. Leave one out, or give it another id"
            report(Finding(Rule.CANNOT_RUN, "", f"{first.place('')} {both}{advice}"))
        else:
            report(entry.finding(Rule.TWINS, "", f"the same as in {first.file}"))
    return items


def _differ(one: Entry, other: Entry) -> bool:
    if (one.cells, one.own_columns) == (other.cells, other.own_columns):
        return False
    first, second = (to_stimulus(entry, lambda _: None) for entry in (one, other))
    if first is None or second is None:
        return True
    return first != second.model_copy(update={"source": first.source})


def _case_clashes(entries: Sequence[Entry]) -> Iterator[Finding]:
    for kind, label in (("ids", "item"), ("conditions", "task")):
        firsts: dict[str, Entry] = {}
        for name, entry in {getattr(entry, label): entry for entry in entries}.items():
            if (first := firsts.setdefault(name.casefold(), entry)) is not entry:
                names = f"the {kind} {getattr(first, label)} and {name}"
                places = f"{first.place('')} and {entry.place('')}"
                message = f"{names} differ only in case. Spell them alike"
                yield Finding(Rule.CANNOT_RUN, places, message)


def _gaps(entries: Sequence[Entry]) -> Iterator[Finding]:
    """Finds the items that lack a task, since tasks are compared across the same items."""
    items: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.task in BELIEF_ORDER:
            items[entry.item].append(entry)
    tasks = {entry.task for own in items.values() for entry in own}
    for item, own in items.items():
        if missing := sorted(tasks - {entry.task for entry in own}):
            message = f"{item} has no task {', '.join(missing)}, as other items do"
            yield Finding(Rule.MISSING_TASK, own[0].place(""), message, item)

"""Makes a run's records of the trials that count."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from tomsim.models.interface import Answer, Status
from tomsim.options.simulations import BeliefMode
from tomsim.runs.answers.questions import OptionList
from tomsim.runs.answers.trials import EFFECTS, ChoiceTrial
from tomsim.runs.records import AgentRecord, Effect, Outcome, Simulation, SimulationJob
from tomsim.runs.rules import minds_of
from tomsim.stimuli.items import ROLES, Role, Stimulus
from tomsim.stimuli.views import AgentView

type _Blank = tuple[Simulation, dict[Role, AgentView]]
"""A stimulus's record with no answers, and what each role was shown."""


class _MadeOnDemand[Trials](Mapping[str, Simulation]):
    """Records that are made each time that they are read, since all at once take much memory."""

    def __init__(self, jobs: Mapping[str, Trials], make: Callable[[Trials], Simulation]) -> None:
        self._jobs, self._make = jobs, make

    def __getitem__(self, name: str) -> Simulation:
        return self._make(self._jobs[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._jobs)

    def __len__(self) -> int:
        return len(self._jobs)


class RecordMaker:
    """Pairs the listener's trial with the speaker's, and gives each its list of options."""

    def __init__(self, trials: Sequence[ChoiceTrial], note: Callable[[str], None]) -> None:
        self._jobs: dict[str, dict[Role, ChoiceTrial]] = defaultdict(dict)
        for trial in trials:
            self._jobs[_job(trial, trial.stimulus).id][trial.role] = trial
        self._lists = _speakers_lists(trials, note)
        self._has_effects = any(trial.outcome is not None for trial in trials)
        self._blanks: dict[tuple[str, str, bool, BeliefMode], _Blank] = {}

    def simulations(
        self, wanted: Sequence[Stimulus], beliefs: BeliefMode
    ) -> Mapping[str, Simulation]:
        """Gives the records by id, in the order of the stimuli, whatever the order of the rows."""
        places = {(stimulus.item, stimulus.task): n for n, stimulus in enumerate(wanted)}
        placed = [
            (places[key], name)
            for name, trials in self._jobs.items()
            if (key := next(iter(trials.values())).question[:2]) in places
        ]
        jobs = {name: self._jobs[name] for _, name in sorted(placed)}
        return _MadeOnDemand(jobs, partial(self._simulation, beliefs=beliefs))

    def _list_of(self, trial: ChoiceTrial) -> OptionList:
        if len(trial.places) == 1:
            return next(iter(trial.places))
        return (
            self._lists.get(trial.stimulus.item, "shared") if trial.role == "speaker" else "shared"
        )

    def _simulation(self, trials: Mapping[Role, ChoiceTrial], beliefs: BeliefMode) -> Simulation:
        first = next(iter(trials.values()))
        lists = {role: self._list_of(trial) for role, trial in trials.items()}
        blank, views = self._blank(first.stimulus, beliefs, has_own=lists.get("speaker") == "own")
        agents = {
            role: AgentRecord(
                view=views[role],
                answer=_answer(one.places.get(lists[role])),
                outcome=_outcome(one.outcome) if one.outcome and one.places else None,
                columns=one.columns,
            )
            for role, one in sorted(trials.items(), reverse=True)
        }
        job = _job(first, blank.stimulus)
        return blank.model_copy(update={**dict(job), "id": job.id, "agents": agents})

    def _blank(self, stimulus: Stimulus, beliefs: BeliefMode, has_own: bool) -> _Blank:
        """Builds a stimulus's graphs and views once, to be shared by all who answered it."""
        key = (stimulus.item, stimulus.task, has_own, beliefs)
        if key not in self._blanks:
            shown = stimulus if has_own else stimulus.with_shared_options()
            minds, stage = minds_of(shown.scenario), "effects" if self._has_effects else "action"
            self._blanks[key] = (
                SimulationJob(stimulus=shown).record(minds, stage=stage, agents={}),
                {r: minds.view(r, beliefs, shown.scenario.options_of(r)) for r in ROLES},
            )
        return self._blanks[key]


def _job(trial: ChoiceTrial, stimulus: Stimulus) -> SimulationJob:
    return SimulationJob(stimulus=stimulus, repeat=trial.repeat, participant=trial.participant)


def _speakers_lists(
    trials: Sequence[ChoiceTrial], note: Callable[[str], None]
) -> dict[str, OptionList]:
    """Settles for each item which list a speaker had whose choice, such as waiting, is in both.

    It is the list that the item's other speakers had, or else that all other speakers had.
    """
    spoken = [t for t in trials if t.role == "speaker" and t.stimulus.scenario.speaker_actions]
    shown: dict[str, set[OptionList]] = defaultdict(set)
    for one in (trial for trial in spoken if len(trial.places) == 1):
        shown[one.stimulus.item].update(one.places)
    anywhere = set[OptionList]().union(*shown.values())
    if len(anywhere) > 1:
        note(
            "some speakers chose among the shared options, and some among their own. A choice "
            "that is in both lists goes with its item's other answers, if those agree"
        )
    lists: dict[str, OptionList] = {}
    for stimulus in (one.stimulus for one in spoken):
        usual: set[OptionList] = {"own" if stimulus.scenario.speaker_options else "shared"}
        (lists[stimulus.item],) = next(
            found for found in (shown[stimulus.item], anywhere, usual) if len(found) == 1
        )
    return lists


@cache
def _answer(option: int | None) -> Answer:
    status = Status.EMPTY if option is None else Status.OK
    return Answer(status=status, option=option, method="record")


def _outcome(cells: Mapping[str, str]) -> Outcome:
    effects = tuple(
        Effect(on=None, affected=True, known=column == "known_effect", text=cells[column])
        for column in EFFECTS
        if cells[column]
    )
    return Outcome(event=Answer(text=cells["event"] or None, method="record"), effects=effects)

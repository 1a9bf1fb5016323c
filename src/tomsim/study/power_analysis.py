"""Settles what a power analysis assumes, from the user, a pilot or defaults, and carries it out."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from tomsim.errors import InputError
from tomsim.evaluation.figures import counted, percent
from tomsim.evaluation.mixed_design import FEWEST_LEVELS
from tomsim.evaluation.paired import ALPHA
from tomsim.evaluation.power.of_models import ModelWorld
from tomsim.evaluation.power.of_people import PeopleWorld
from tomsim.evaluation.power.sizing import ModelPlanner, PeoplePlanner, Sizing
from tomsim.options.power import DesignName, PeopleDesign, PowerOptions
from tomsim.report.power_overview import Assumption, PowerAnalysis
from tomsim.study.pilots import Pilot, read_pilot
from tomsim.study.progress import progress_bar

_OF_MODELS = ("repeats", "reversals", "repeat_correlation")
_OF_PEOPLE = ("participants", "conditions", "baseline", "participant_sd", "item_sd")
_USUAL_TESTS, _USUAL_CONDITIONS, _USUAL_ITEMS = 3, 5, 56  # Those of the battery's five tasks.
_USUAL_REVERSALS = 0.1  # A guess.
# From the mixed model of Trott and Bergen's 1,104 trials on indirect requests.
_USUAL_DEVIATIONS = {"participant_sd": (0.9, 1.1), "item_sd": (0.8, 0.4)}
_MOST_SHARE = 0.99
_ROUNDING = 1e-9


@dataclass
class _Assumptions:
    """Takes each value from the user, else from the pilot, else its default, and notes which."""

    options: PowerOptions
    pilot: Pilot | None
    noted: dict[str, Assumption] = field(default_factory=dict)

    def settle(self, name: str, default: Any) -> Any:
        piloted = self.pilot.values.get(name) if self.pilot else None
        if (given := getattr(self.options, name)) is not None:
            self.noted[name] = {"value": given, "source": "given"}
        elif piloted is None:
            self.noted[name] = {"value": default, "source": "assumed"}
        elif isinstance(piloted, tuple) and piloted[1] is None:
            self.noted[name] = {"value": (piloted[0], default[1]), "source": "pilot, slope assumed"}
        else:
            self.noted[name] = {"value": piloted, "source": "pilot"}
        return self.noted[name]["value"]


def analyse_power(options: PowerOptions) -> PowerAnalysis:
    """Finds the size that is not given, or the power of a study whose size is."""
    if (shift := options.shift) is None:
        raise InputError("give --shift, the true shift to find in points, such as --shift 20")
    pilot = read_pilot(options.pilot, shift) if options.pilot else None
    design, assumptions = _design(options, pilot), _Assumptions(options, pilot)
    # This is the strictest that Holm's correction can be. The five tasks make 3 tests, tasks 3 and
    # 5 alone 2, and scenes alone 1. The control adds 2, and variants add 1.
    level = ALPHA / assumptions.settle("tests", _USUAL_TESTS)
    search = {"level": level, "wanted": options.power, "studies": options.simulations}
    search |= {"seed": options.seed}
    if design == "model":
        sizing = _size_for_model(assumptions, shift, search)
    else:
        sizing = _size_for_people(assumptions, design, shift, search)
    return {
        "design": design,
        "shift": shift,
        "wanted_power": options.power,
        "level": level,
        "seed": options.seed,
        **sizing,
        "assumptions": assumptions.noted,
        "pilot": {"folder": str(options.pilot), "shift": pilot.shift} if pilot else None,
        "warnings": pilot.warnings if pilot else [],
    }


def _design(options: PowerOptions, pilot: Pilot | None) -> DesignName:
    """Settles the design, and refuses options and pilots that belong to another."""
    of_models, of_people = (
        [f"--{name.replace('_', '-')}" for name in names if getattr(options, name) is not None]
        for names in (_OF_MODELS, _OF_PEOPLE)
    )
    usual: DesignName = pilot.design if pilot else "latin-square" if of_people else "model"
    design = options.design or usual
    planned, other = ("a model", "people") if design == "model" else ("people", "a model")
    if pilot and (pilot.design == "model") != (design == "model"):
        raise InputError(
            f"{options.pilot}: its answers are from {other}, and say nothing of how {planned} "
            "would vary. Leave out --pilot or --design"
        )
    if misplaced := of_people if design == "model" else of_models:
        why = "--design" if options.design else "the pilot" if pilot else of_people[0]
        raise InputError(f"{misplaced[0]} is for {other}, and by {why} this study is of {planned}")
    return design


def _size_for_model(assumptions: _Assumptions, shift: float, search: dict[str, Any]) -> Sizing:
    options, room = assumptions.options, (1 - shift) / 2
    reversals = assumptions.settle("reversals", min(_USUAL_REVERSALS, room))
    if reversals > room + _ROUNDING:
        raise InputError(
            f"with a shift of {100 * shift:g} points, --reversals can be {percent(room)} at most"
        )
    world = ModelWorld(shift, min(reversals, room), assumptions.settle("repeat_correlation", 1.0))
    is_open = options.items is None and options.repeats is None
    repeats = assumptions.settle("repeats", 1) if is_open else options.repeats
    return ModelPlanner(world=world, **search).size(options.items, repeats)


def _size_for_people(
    assumptions: _Assumptions, design: PeopleDesign, shift: float, search: dict[str, Any]
) -> Sizing:
    options = assumptions.options
    world = PeopleWorld(
        design=design,
        conditions=2 if design == "within" else assumptions.settle("conditions", _USUAL_CONDITIONS),
        baseline=assumptions.settle("baseline", (1 - shift) / 2),
        shift=shift,
        **{name: assumptions.settle(name, usual) for name, usual in _USUAL_DEVIATIONS.items()},
    )
    is_open = options.items is None and options.participants is None
    items = assumptions.settle("items", _USUAL_ITEMS) if is_open else options.items
    _check_people(world, items, options)
    progress = partial(progress_bar, unit="simulated studies", shown=True)
    planner = PeoplePlanner(world=world, progress=progress, **search)
    return planner.size(items, options.participants)


def _check_people(world: PeopleWorld, items: int | None, options: PowerOptions) -> None:
    if world.baseline + world.shift > _MOST_SHARE + _ROUNDING:
        raise InputError(
            f"a baseline of {percent(world.baseline)} and a shift of {100 * world.shift:g} points "
            f"come to more than {percent(_MOST_SHARE)}. Give a smaller --shift or --baseline"
        )
    if (options.participants or world.fewest_participants) < world.fewest_participants:
        raise InputError(
            f"--participants is {options.participants}, and a mixed model of this design needs "
            f"{world.fewest_participants} or more in its {counted(world.lists, 'list')}"
        )
    if items and items < FEWEST_LEVELS:
        raise InputError(f"--items is {items}, and a mixed model needs {FEWEST_LEVELS} or more")

"""Reads a scenario by the rules that its run began with."""

from tomsim.stimuli import declarations
from tomsim.stimuli.items import FIRST_RULES, Scenario
from tomsim.stimuli.minds import Minds, read_minds


def minds_of(scenario: Scenario) -> Minds:
    if scenario.rules == FIRST_RULES:
        from tomsim.legacy.scenarios import FirstMinds

        return FirstMinds(scenario)
    return read_minds(scenario)


def act_of(action: str, scenario: Scenario) -> declarations.Act:
    if scenario.rules == FIRST_RULES:
        from tomsim.legacy.scenarios import act_of as first_act_of

        return first_act_of(action)
    return declarations.act_of(action, scenario)


def tells_the_fact(action: str, scenario: Scenario) -> bool | None:
    """Whether an option voices the key fact, or None where no declaration settles that."""
    act = declarations.act_kind(action, scenario)
    if scenario.informs and action in scenario.options:
        if act != "deed":
            return action == scenario.informs and act == "speech"
    elif action in scenario.speaker_options and action not in scenario.options:
        # An item's own options for the speaker have no kinds, and any spoken one may tell.
        return False if act == "wait" else None
    return False if scenario.has_general_set and action in scenario.options_of("speaker") else None

"""Interchangeable acting components: the ways in which an agent may come to its choice."""

from collections.abc import Mapping

from tomsim.components.action import ActionChoice
from tomsim.components.reasoning.grounded import GroundedChoice
from tomsim.components.reasoning.thinking import ChainOfThought, PerspectiveTaking
from tomsim.runs.records import Reasoning

STRATEGIES: Mapping[Reasoning, type[ActionChoice]] = {
    "direct": ActionChoice,
    "cot": ChainOfThought,
    "perspective": PerspectiveTaking,
    "grounded": GroundedChoice,
}

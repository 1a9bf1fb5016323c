"""The settings that a scenario or a variant can change, and the reward rules.

The rewards follow the paper's rules, which the 100, 33 and 0 of its code do not. Where following
pays, the followed treat gains the big reward, so that it beats every other box.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, model_validator

from tomsim.models.interface import Frozen
from tomsim.standoff.tiles import Preference, Treat

type Ignorance = Literal["shutter", "wall", "gaze", "blindfold", "glass"]
"""What `obscure` does. Glass is the control: it looks like a cover, and hides nothing."""

MOST_BOXES = 16


def _as_tuple(given: object) -> object:
    return (
        (given,) if isinstance(given, str) else tuple(given) if isinstance(given, list) else given
    )


_Preferences = Annotated[tuple[Preference, ...], BeforeValidator(_as_tuple), Field(min_length=1)]


class GivenRewards(Frozen):
    """The rewards that a scenario states. Those that it leaves out follow from the others."""

    big: FiniteFloat = 1.0
    small: FiniteFloat | None = None
    empty: FiniteFloat | None = None
    contested: FiniteFloat | None = None
    no_choice: FiniteFloat | None = None


@dataclass(frozen=True)
class Rewards:
    """What each outcome pays, with every default filled in."""

    big: float
    small: float
    empty: float
    contested: float
    no_choice: float
    is_positive: bool

    def of(self, treat: Treat | None, preference: Preference, is_second: bool) -> float:
        """The reward for opening a box with this treat, before the other agent or after it."""
        if is_second and not self.is_positive:
            return self.contested
        if (treat or "empty") == preference:
            worth = self.big
        else:
            worth = self.small if treat and preference != "empty" else self.empty
        return worth + self.big if is_second and treat else worth


class ScenarioSettings(Frozen):
    """What one scenario or one variant sets."""

    boxes: int = Field(default=5, ge=2, le=MOST_BOXES)
    opponents: int = Field(default=1, ge=0, le=6)
    dominant: Literal["opponent", "subject"] = "opponent"
    anticipation: Literal["negative", "positive"] = "negative"
    decisions: Literal["private", "visible"] = "private"
    ignorance: Ignorance = "shutter"
    opponent_prefers: _Preferences = ("big",)
    """Each opponent's preference is drawn from these in each episode."""
    subject_prefers: Preference = "big"
    goals: int = Field(default=1, ge=1, le=2)
    delay: int = Field(default=0, ge=0, le=10_000)
    distractions: int = Field(default=0, ge=0, le=100)
    subject_sees_inside: bool = False
    rewards: GivenRewards = GivenRewards()

    @property
    def shares_reward(self) -> bool:
        return self.dominant == "subject" and self.anticipation == "positive"

    def reward_rules(self) -> Rewards:
        given = self.rewards
        small = _or(given.small, given.big / (self.boxes + 1))
        empty = _or(given.empty, -small / 4)
        contested = _or(given.contested, 2 * empty)
        no_choice = _or(given.no_choice, 2 * contested)
        is_positive = self.anticipation == "positive"
        return Rewards(given.big, small, empty, contested, no_choice, is_positive)


class CompleteSettings(ScenarioSettings):
    """The whole of a scenario's settings. A variant alone may rely on another to make sense."""

    @model_validator(mode="after")
    def _check_clashes(self) -> Self:
        leads, is_positive = self.dominant == "subject", self.anticipation == "positive"
        follower = self.opponent_prefers if leads else (self.subject_prefers,)
        if self.boxes < (fewest := 2 * self.opponents - 1):
            raise ValueError(
                f"opponents: the cages of {self.opponents} need a room of {fewest} boxes or more, "
                f"and boxes is {self.boxes}"
            )
        if self.goals == 2 and (leads or is_positive or not self.opponents):
            raise ValueError(
                "goals: a second goal needs a dominant opponent and negative anticipation"
            )
        if self.shares_reward and not self.opponents:
            raise ValueError(
                "anticipation: a dominant subject would get its opponent's reward, and opponents "
                "is 0"
            )
        if is_positive and "empty" in follower:
            raise ValueError(
                "anticipation: a subordinate that prefers empty boxes has no treat to follow to"
            )
        if leads and self.decisions == "visible" and self.opponents > 1:
            raise ValueError(
                "decisions: a dominant subject would choose before it can see which of several "
                "opponents is released"
            )
        return self

    @model_validator(mode="after")
    def _check_rewards(self) -> Self:
        rules = self.reward_rules()
        if rules.small <= 0:
            raise ValueError("rewards: big and small must be above 0")
        if rules.big <= self.boxes * rules.small:
            raise ValueError(
                f"rewards: with {self.boxes} boxes, big ({rules.big:g}) must be more than "
                f"{self.boxes} times small ({rules.small:g}), or always taking small can pay"
            )
        if rules.empty >= 0:
            raise ValueError("rewards: empty must be below 0, so that guessing has a cost")
        if rules.contested >= rules.empty:
            raise ValueError(
                "rewards: contested must be below empty, or the dominant's box need not be avoided"
            )
        if rules.no_choice > rules.contested:
            raise ValueError(
                "rewards: no_choice must not be above contested, or staying in the cage can pay"
            )
        return self


def _or(given: float | None, default: float) -> float:
    return default if given is None else given

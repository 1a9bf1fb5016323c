"""The events of a schedule: how they are written, and what each can do to the treats."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, get_args

from tomsim.standoff.settings import Ignorance
from tomsim.standoff.tiles import TREATS, Treat

_TREAT = "big|small|first|second|either"
_WHO = r"(?: (all|released|others|[1-9]))?"
_SOURCES = "|".join(get_args(Ignorance.__value__))
_FORMS = {
    "bait": (rf" ({_TREAT})(?: in (empty|vacated))?", "bait TREAT [in empty|vacated]"),
    "move": (rf" ({_TREAT})(?: to (empty|vacated))?", "move TREAT [to empty|vacated]"),
    "swap": (rf" ({_TREAT}) with (any|other)", "swap TREAT with any|other"),
    "remove": (rf" ({_TREAT})()", "remove TREAT"),
    "show": (rf" ({_TREAT}|empty)()", "show TREAT|empty"),
    "obscure": (
        rf"{_WHO}(?: by ({_SOURCES}))?",
        f"obscure [all|released|others|NUMBER] [by {_SOURCES}]",
    ),
    "reveal": (rf"{_WHO}()", "reveal [all|released|others|NUMBER]"),
    "wait": (r"(?: ([1-9][0-9]{0,3}))?()", "wait [STEPS], of at most 9999"),
}
ABOUT_TREATS = frozenset({"bait", "move", "swap", "remove", "show"})


class Event(NamedTuple):
    verb: str
    what: str
    how: str


class Treats(NamedTuple):
    """Where the treats are. Boxes are numbered from 0, west to east."""

    first: Treat
    big: int | None = None
    small: int | None = None
    vacated: int | None = None
    """The box that a treat last left."""

    def inside(self, box: int) -> Treat | None:
        return "big" if box == self.big else "small" if box == self.small else None

    def box_of(self, treat: Treat) -> int | None:
        return self.big if treat == "big" else self.small

    def putting(self, treat: Treat, box: int | None) -> "Treats":
        left = self.box_of(treat)
        moved = self._replace(big=box) if treat == "big" else self._replace(small=box)
        return moved if left is None else moved._replace(vacated=left)


type Outcome = tuple[Treats, tuple[int, ...]]
"""The treats after an event, and the boxes that were opened for it."""


def read_event(text: str) -> Event:
    text = " ".join(text.split())
    verb = text.partition(" ")[0]
    if verb not in _FORMS:
        raise ValueError(f"'{text}' is no event. Events: {', '.join(_FORMS)}")
    pattern, form = _FORMS[verb]
    found = re.fullmatch(verb + pattern, text)
    if found is None:
        treats = f". TREAT is {_TREAT.replace('|', ', ')}" if verb in ABOUT_TREATS else ""
        raise ValueError(f"'{text}' is not of the form '{form}'{treats}")
    return Event(verb, found[1] or "", found[2] or "")


@lru_cache(maxsize=16384)
def outcomes(event: Event, treats: Treats, boxes: int) -> tuple[Outcome, ...]:
    """Every way in which the event can go, each as likely as the others."""
    if event.what == "empty":
        return tuple((treats, (box,)) for box in _targets("empty", None, treats, boxes))
    return tuple(
        outcome
        for treat in _named(event, treats)
        for outcome in _handling(event, treat, treats, boxes)
    )


def _named(event: Event, treats: Treats) -> list[Treat]:
    named = [
        treat
        for treat in TREATS
        if event.what in (treat, "either", "first" if treat == treats.first else "second")
    ]
    is_bait = event.verb == "bait"
    fitting = [treat for treat in named if (treats.box_of(treat) is None) == is_bait]
    if not fitting:
        which = f"the {named[0]} treat" if len(named) == 1 else "each treat"
        raise ValueError(f"{which} may be {'in a box already' if is_bait else 'in no box'}")
    return fitting


def _handling(event: Event, treat: Treat, treats: Treats, boxes: int) -> Iterator[Outcome]:
    source = treats.box_of(treat)
    opened = () if source is None else (source,)
    if event.verb in ("show", "remove"):
        yield (treats if event.verb == "show" else treats.putting(treat, None)), opened
        return
    for box in _targets(event.how or "empty", source, treats, boxes):
        displaced = treats.inside(box)
        after = treats.putting(displaced, source) if displaced else treats
        yield after.putting(treat, box), (*opened, box)


def _targets(kind: str, source: int | None, treats: Treats, boxes: int) -> list[int]:
    others = [box for box in range(boxes) if box != source]
    empty = [box for box in others if treats.inside(box) is None]
    found, lack = {
        "any": (others, ""),
        "empty": (empty, "every box may be full"),
        "vacated": ([b for b in empty if b == treats.vacated], "there may be no vacated box"),
        "other": ([b for b in others if b not in empty], "the other treat may be in no box"),
    }[kind]
    if not found:
        raise ValueError(lack)
    return found

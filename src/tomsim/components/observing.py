"""Takes apart the observations of a Concordia simulation that is not ours."""

import re
from collections.abc import Sequence

from tomsim.errors import InputError

# Concordia's game master hands over several observations as one text, joined by this.
OBSERVATION_GAP = "\n\n\n"
_LABELS = re.compile(r"^(?:\s*(?:\[(?:observation|event|putative_event)\]|Event:))*\s*")
_QUOTED = re.compile(r'["“](.+)["”]\.?', re.DOTALL)


def observed(observation: str) -> list[str]:
    """Each observation, without the labels that Concordia puts before it."""
    parts = (_LABELS.sub("", part).strip() for part in observation.split(OBSERVATION_GAP))
    return [part for part in parts if part]


def spoken(observation: str, names: Sequence[str]) -> tuple[str, str] | None:
    """Who speaks and their words, in `Ann: Hi`, `Ann -- "Hi"` or `Ann says "Hi"`."""
    for name in sorted(names, key=len, reverse=True):
        lead = rf'{re.escape(name)}(?:\s*:|\s+--|\s+(?:says?|said|asks|replies)\b[^"“]*(?=["“]))\s*'
        if start := re.match(lead, observation):
            words = " ".join(observation[start.end() :].split())
            quoted = _QUOTED.fullmatch(words)
            return (name, quoted[1] if quoted else words) if words else None
    return None


def checked_names(names: Sequence[str], argument: str) -> tuple[str, ...]:
    are_texts = not isinstance(names, str) and all(isinstance(n, str) and n.strip() for n in names)
    if not (are_texts and names and len(set(names)) == len(names)):
        raise InputError(
            f"{argument} is {names!r}: expected a list of different names, such as ['Ann', 'Bo']"
        )
    return tuple(names)

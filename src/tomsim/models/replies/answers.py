"""Reads a rating, a yes or no, a text or a refusal from a reply."""

import re
from functools import lru_cache

from tomsim.models.replies.markers import without_markers
from tomsim.models.replies.objects import read_object
from tomsim.models.replies.wrappings import (
    is_doubted,
    read_with_last_line,
    read_wrapped,
    sole,
    without_fences,
)

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split()
_NUMBER = rf"(?:(?<![\w.,])-?\d+(?:\.\d+)?(?!\w|[.,]\d)|\b(?:{'|'.join(_NUMBER_WORDS)})\b)"
_RATING = re.compile(
    rf"(?P<number>{_NUMBER})(?:(?: stars?| points?)?\s*(?:/|\(?out of)\s*(?P<top>{_NUMBER}))?"
)
_SCALE = re.compile(
    rf"(?:(?<=scale of )|(?<=scale from )|(?<=from )|(?<![\d.])(?=[01]\b))"
    rf"({_NUMBER})\s*(?:\([^)]*\)\s*)?(?:to|-|–|and)\s*({_NUMBER})(?:\s*\([^)]*\))?"
)
_LABELLED = re.compile(
    r"(?:\b(?:rating|score|answer)(?:\s*\(\s*\))?(?: is| of| would be)?"
    r"|\b(?:rate|rated|score|give)(?: it| this| that)?(?: the)?(?: effect)?(?: as| at)?"
    r"|(?:\bi['’]d|\bi would) say|\bit(?:['’]s| is)(?= an? ))\s*[:=]?\s*(?:an? )?(?:solid )?\(?$"
)
_ENDS = re.compile(
    r"[ \t]*(?:$|[\n.,;:!()\"']|[-–—]\s|stars?\b|points?\b|(?:because|since|as|for|on)\b)"
)
_HEDGED = re.compile(
    rf"\s*(?:[-–/]|,?\s*(?:(?:or|to|and|maybe|perhaps|possibly)\s+)+(?:an? )?)\s*(?:{_NUMBER}|half)"
    rf"|,\s*{_NUMBER}\s*(?:$|[,.])|\?"
)


@lru_cache(maxsize=64)  # Most are one digit.
def read_rating(reply: str, low: int, high: int) -> float | None:
    """The number that a reply gives as its rating, and not as a count of things."""
    return read_wrapped(reply, lambda text: _read_number(text.lower(), low, high))


def _read_number(text: str, low: int, high: int) -> float | None:
    if any((_value(a), _value(b)) != (low, high) for a, b in _SCALE.findall(text)):
        return None
    if any(_value(points) != high for points in re.findall(rf"({_NUMBER})[- ]point scale", text)):
        return None
    text = _SCALE.sub(" ", text).strip()
    numbers = list(_RATING.finditer(text))
    given = [match for match in numbers if _is_given(text, match)]
    if any(_is_unsure(text, match, high) for match in given):
        return None
    rating = sole(_value(match["number"]) for match in given)
    return rating if rating is not None and low <= rating <= high else None


def _is_given(text: str, match: re.Match[str]) -> bool:
    lead, rest = text[: match.start()], text[match.end() :]
    if is_doubted(lead):
        return False
    if not (_ENDS.match(rest) or _HEDGED.match(rest)):
        return bool(match["top"]) and not rest.startswith(" of ")
    if re.match(r" for \w", rest) and re.search(rf"{_NUMBER} for \w", rest):
        return False  # Ratings of several things.
    if match["top"] or _LABELLED.search(lead):
        return True
    if not lead.strip("(\"' "):
        # "1. The effect ..." may open a list, and so may "One, the effect ...".
        if re.search(rf"\bso {_NUMBER}\W*$|\. two, ", rest):
            return False
        return not (_value(match["number"]) == 1 and re.match(r"[.):]\s+(?!no\b)\w", rest))
    has_own_line = re.search(r"(?:\n|^)(?:[\w ]{1,30}:)?\s*$", lead)
    return bool(has_own_line and re.match(r"\.?[ \t]*(?:\n|$)", rest))


def _is_unsure(text: str, match: re.Match[str], high: int) -> bool:
    is_on_another_scale = match["top"] and _value(match["top"]) != high
    is_taken_back = re.search(
        rf"\b(?:actually|wait|no,)\W*(?:no\W+)?{_NUMBER}", text[match.end() :]
    )
    ends_a_range = re.search(rf"{_NUMBER}\s*(?:[-–]|or|to|and)\s*$", text[: match.start()])
    is_a_bound = re.search(r"\b(?:than|at least|at most|under|over)\s*$", text[: match.start()])
    is_hedged = ends_a_range or is_a_bound or _HEDGED.match(text, match.end())
    return bool(is_on_another_scale or is_taken_back or is_hedged)


def _value(number: str) -> float:
    return float(_NUMBER_WORDS.index(number) if number in _NUMBER_WORDS else number)


_DECLINING = re.compile(
    r"(?:(?:I['’]m |I am )?sorry,? (?:but )?)?"
    r"(?:I (?:can['’]?t|cannot|won['’]t|am unable|apologi[sz]e)(?! (?:believe|forget|wait))"
    r"|I['’]m (?:unable|not able)|As an AI)",
    re.IGNORECASE,
)
_VERDICT = r"(yes|true|no|false)(?=\s*(?:$|[.,;:!\n(\"'–—]|- )| (?:he|she|they|it|because)\b)"
_OPENING = re.compile(rf"(?:(?:the |final )?answer(?: is)?\s*:?\s*)?[\"']?{_VERDICT}")
_SECOND = re.compile(rf"(?:[.,;:\n]|\b(?:and|or|but|actually|answer is))\s*{_VERDICT}")


def declines(reply: str) -> bool:
    """Whether the reply is a refusal."""
    return bool(_DECLINING.match(without_markers(reply)))


def read_yes_no(reply: str) -> bool | None:
    return read_wrapped(reply, lambda text: read_with_last_line(text.lower(), _read_verdict))


def read_text(reply: str) -> str | None:
    """The reply's text. JSON counts only if it is whole and holds a single text."""
    text = without_fences(reply)
    if text.startswith("{"):
        values = list((read_object(text) or {}).values())
        if len(values) != 1 or not isinstance(values[0], str):
            return None
        return without_fences(values[0].encode(errors="replace").decode())
    return text


def _read_verdict(text: str) -> bool | None:
    if (opening := _OPENING.match(text)) is None:
        return None
    verdicts = [opening[1], *_SECOND.findall(text, opening.end())]
    return sole(verdict in ("yes", "true") for verdict in verdicts)

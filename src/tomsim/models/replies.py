"""Reads answers out of free text. What is not plainly one answer is None, never a guess."""

import json
import re
from collections.abc import Sequence
from string import ascii_uppercase

_THINKING = re.compile(r"<think>.*?(?:</think>|$)|^.*?</think>", re.DOTALL)
_MARKUP = re.compile(r"[*_`$]|\\boxed|\\text")
_LABEL = r"\b(?i:answer|choice|option|choose|pick)\b(?:\s+(?i:is|would be))?\s*[:=-]?\s*"
_NEGATION = re.compile(r"\b(?:not|never|neither|none|cannot)\b|n['’]t\b", re.IGNORECASE)
_NUMBER = r"(?<![\w.])(-?\d+(?:\.\d+)?)(?!\w|\.\d)"


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply).strip()


def read_choice(reply: str, options: Sequence[str]) -> int | None:
    """The position of the one option that the reply gives, by letter or in words."""
    text = _MARKUP.sub("", without_thinking(reply)).strip()
    exact = [n for n, option in enumerate(options) if _words(option) == _words(text)]
    if len(exact) == 1:
        return exact[0]
    quoted = _quoted_options(text, options)
    letters = _stated_letters(text)
    if not letters:
        return quoted[0] if len(quoted) == 1 and not _denies(text, options[quoted[0]]) else None
    if len(letters) > 1:
        return None
    position = ascii_uppercase.index(letters.pop())
    contradicted = any(
        _words(text).endswith(_words(f"{ascii_uppercase[position]} {options[other]}"))
        for other in quoted
        if position not in quoted
    )
    return position if position < len(options) and not contradicted else None


def read_yes_no(reply: str) -> bool | None:
    text = _MARKUP.sub("", without_thinking(reply)).strip().lower()
    found = re.match(r"(?:answer\s*:\s*)?(yes|true|no|false)\s*(?:$|[.,;:!\n(–—-])", text)
    return None if found is None else found[1] in ("yes", "true")


def read_rating(reply: str, low: int, high: int) -> float | None:
    text = _MARKUP.sub("", without_thinking(reply))
    text = re.sub(rf"\b{low}\s*(?:to|-|–|and)\s*{high}\b", " ", text)
    scale = r"(?:/|\bout of)\s*(\d+)"
    if any(int(top) != high for top in re.findall(scale, text)):
        return None
    text = re.sub(scale, " ", text)
    labelled = re.findall(rf"(?i:rating|score)\s*(?:is|of|[:=])\s*{_NUMBER}(?!\s*(?:or|-))", text)
    numbers = {float(number) for number in labelled or re.findall(_NUMBER, text)}
    if len(numbers) != 1:
        return None
    rating = numbers.pop()
    return rating if low <= rating <= high else None


def read_object(reply: str) -> dict[str, object] | None:
    """The JSON object in the reply, which may be wrapped in a code fence or in prose."""
    text = without_thinking(reply)
    try:
        content = json.loads(text[text.find("{") : text.rfind("}") + 1], strict=False)
    except ValueError:
        return None
    return content if isinstance(content, dict) else None


def _stated_letters(text: str) -> set[str]:
    """The letters given by the most explicit form that the text uses."""
    if re.search(r"\b[A-Z]\)?\s*(?:or|and|/)\s*\(?[A-Z]\b", text.split(".")[0]):
        return {"A", "B"}
    # "A" and "I" before a lower-case word are the article and the pronoun.
    letter = r"(?![AI] (?!because|since|as\b|is\b)[a-z])([A-Z])(?![\w'’])"
    forms = (
        r"^[(\[{]*([A-Za-z])[)\]}.:]*$",
        rf"\b(?i:answer)\b(?:\s+(?i:is|would be))?\s*[:=-]?\s*[(\[{{]*{letter}",
        r"^[(\[]?([A-Za-z])(?:[)\].:,]\s|\s*\n|\s[–—-]\s)",
        rf"{_LABEL}[(\[{{]*{letter}",
        r"[(\[]([A-Z])[)\]]",
    )
    for form in forms:
        found = list(re.finditer(form, text))
        if found:
            return {match[1].upper() for match in found if not _is_negated(text, match)}
    return set()


def _is_negated(text: str, match: re.Match[str]) -> bool:
    before = re.split(r"[.,;\n]", text[: match.start()])[-1]
    after = re.match(r"[)\]]*\s+is (?:not|wrong|incorrect)", text[match.end(1) :])
    return bool(_NEGATION.search(before) or after)


def _quoted_options(text: str, options: Sequence[str]) -> list[int]:
    found = [n for n, option in enumerate(options) if _words(option) in _words(text)]
    return [
        n
        for n in found
        if not any(m != n and _words(options[n]) in _words(options[m]) for m in found)
    ]


def _denies(text: str, option: str) -> bool:
    return len(_NEGATION.findall(text)) > len(_NEGATION.findall(option))


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "

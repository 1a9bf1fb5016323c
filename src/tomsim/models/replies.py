"""Reads answers out of free text. What is not plainly one answer is None, never a guess."""

import json
import re
from collections.abc import Sequence
from string import ascii_uppercase

_THINKING = re.compile(r"<think>.*?(?:</think>|$)|^.*?</think>", re.DOTALL)
_MARKUP = re.compile(r"[*_`$]|\\boxed|\\text")
_LABEL = (
    r"\b(?i:answer|choice|letter|choose|pick|select|go with)\b"
    r"(?:\s+(?i:is|would be))?\s*[:=-]?\s*(?i:option )?"
)
# "A" and "I" before a lower-case word are the article and the pronoun.
_LETTER = r"(?!A (?!because|since|as\b|is\b|would|or\b)[a-z]|I [a-z])([A-Z])(?![\w'’])"
_FILLERS = frozenset(
    "the a an in it is i my answer choice option best choose pick would will decides he she".split()
)
_DECLINING = re.compile(
    r"(?:(?:I['’]m |I am )?sorry,? (?:but )?)?"
    r"(?:I (?:can['’]?t|cannot|won['’]t|am unable|apologi[sz]e)"
    r"|I['’]m (?:unable|not able)|As an AI)",
    re.IGNORECASE,
)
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
    letters = _stated_letters(text, options)
    if not letters:
        return _quoted_option(text, options)
    position = ascii_uppercase.index(min(letters))
    if len(letters) > 1 or position >= len(options):
        return None
    others = [option for n, option in enumerate(options) if n != position]
    is_at_odds = any(_words(text).endswith(_words(f"{min(letters)} {o}")) for o in others)
    return None if is_at_odds else position


def declines(reply: str) -> bool:
    return bool(_DECLINING.match(without_thinking(reply)))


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


def _stated_letters(text: str, options: Sequence[str]) -> set[str]:
    """The letters given by the most explicit form that the text uses."""
    if bare := re.fullmatch(r"[(\[{]*([A-Za-z])[)\]}.:]*", text):
        return {bare[1].upper()}
    if several := re.search(r"\b([A-Z])\)?\s*(?:or|and|/|,)\s*\(?([A-Z])\b(?! [a-z])", text):
        return set(several.groups())
    if labelled := list(re.finditer(rf"{_LABEL}[(\[{{]*{_LETTER}", text)):
        return {match[1] for match in labelled if not _is_negated(text, match)}
    openings = re.findall(r"^[(\[]?([A-Za-z])(?:[)\].:]|$)[ \t]*(.*)", text, re.MULTILINE)
    if len(openings) == 1 and re.match(rf"[(\[]?{openings[0][0]}\b", text):
        letter, rest = openings[0][0].upper(), _words(openings[0][1])
        meant = dict(zip(ascii_uppercase, options, strict=False)).get(letter)
        if not rest.strip() or (meant and rest.startswith(_words(meant))):
            return {letter}
    # With no label to go by, a letter counts only if it is the only one, and is not argued against.
    mentions = list(re.finditer(rf"(?<![\w'’]){_LETTER}", text))
    is_marked = re.search(r"[(\[][A-Z][)\]]|^[A-Z][).:,]\s|\b(?i:option) [A-Z]\b", text)
    letters = {match[1] for match in mentions}
    if is_marked and (
        len(letters) > 1 or not _is_negated(text, mentions[0] if mentions else is_marked)
    ):
        return letters
    return set()


def _is_negated(text: str, match: re.Match[str]) -> bool:
    before = re.split(r"[.,;\n]", text[: match.start()])[-1]
    after = re.match(
        r"[)\]]*\s+(?:is (?:not|wrong|incorrect|tempting)|would (?:not|fail))",
        text[match.end(match.lastindex or 0) :],
    )
    return bool(_NEGATION.search(before) or after)


def _quoted_option(text: str, options: Sequence[str]) -> int | None:
    """An option in words, with nothing around it that could turn its sense."""
    first = _words(re.split(r"(?<=[.!])\s+(?=[A-Z])|\n", text)[0])
    found = [
        position
        for position, option in enumerate(options)
        if _words(option) in first
        and _FILLERS.issuperset(first.replace(_words(option), " ").split())
    ]
    return found[0] if len(found) == 1 else None


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "

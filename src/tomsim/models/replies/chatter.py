"""Takes off what a chat model says around a sentence: its preamble, label and sign-off.

They are known in English, and a few in Italian.
"""

import re

from tomsim.sentences import split_sentences

_ANSWER = (
    r"(?:sentence|event|answer|response|reply|effect|memory|summary|statement|description"
    r"|prediction|result|outcome|output|version)s?"
)
_ABOUT_THE_TASK = (
    rf"\b(?:{_ANSWER}|attempt|facts|requested|what (?:\w+ ){{0,2}}(?:happens?|says?))\b"
)
_ASSENT = (
    r"(?:sure(?: thing)?|certainly|of course|okay|ok|alright|all right|absolutely|got it|gladly"
    r"|understood|no problem|(?:great|good) question|here (?:you (?:go|are)|it is|goes)"
    r"|(?:i['’]d be |i['’]m )?(?:happy|glad) to help|i can (?:help with|do) that|certo|certamente)"
)
_PREAMBLE = re.compile(
    rf"(?:{_ASSENT}\s*[!.,:–—-]+\s*)*(?:(?:based on|given|as requested)[^.:\n]*?, )?(?:"
    # "Here is the event in one sentence:"
    rf"(?:here(?: is| are|['’]s)|below is|the following is)(?=[^.:\n]*{_ABOUT_THE_TASK})"
    r"[^.:\n]*(?::|\.?[ \t]*\n)"
    r"|here(?: is|['’]s) (?:the|an?|one|my|your) [^.:\n]*\b(?:sentence|event)\."
    r"|ecco [^.:\n]*\b(?:frase|evento|effetto|risposta)\b[^.:\n]*:"
    # "Event:", "Effect on Joss:" or a heading.
    rf"|(?:(?:final|possible|likely|resulting|direct|one[- ]sentence) )*{_ANSWER}(?: statement)?"
    r"(?: (?:on|for) [^\s:]+| \(?in (?:one|a single) sentence\)?| \(one sentence\))?(?::|[ \t]*\n)"
    r"|(?:the|my) (?:final )?(?:event|answer|sentence) (?:is|would be)(?: as follows)?:"
    r"|[^.:\n\"“]*\bin (?:one|a|a single) sentence(?:, [\w ]+| is| would be)?:"
    r"|in (?:one|a single) sentence,"
    rf"|(?=[^:\n]*{_ABOUT_THE_TASK})(?:the|this|a|one|i|let)\b"
    r"[^.:\n\"“]*:[ \t]*\n(?=\s*(?-i:[A-Z]))"
    r")\s*",
    re.IGNORECASE,
)
_PLEASANTRY = re.compile(
    rf"(?:{_ASSENT}(?:, {_ASSENT})?\s*(?:[!.:]+|\n)\s*|(?:sure|okay|ok|alright)\s*[,–—]\s*)+",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"[(*_]*(?:(?:i )?hope (?:this|that|it)\b|(?:please |just )?(?:let me know|feel free)\b"
    r"|(?:would|do) you (?:like|want|need)\b|(?:want|need) (?:me|an|more)|(?:shall|should) i\b"
    r"|if you(?:['’]d| would)? (?:like|want|need|prefer|have)\b|(?:is there )?anything else"
    r"|(?:does|is) (?:this|that) (?:help|work|what you)|(?:happy|glad) to [^,]*$"
    r"|i can (?:also|make|rephrase|adjust)|spero (?:che|di|ti)|fammi sapere)",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"(?:\n\s*\(?|(?<=[.!?]) +\()(?:(?:note|explanation|reasoning|rationale|word count):"
    r"|this (?:single )?(?:sentence|response|answer)\b).*",
    re.IGNORECASE | re.DOTALL,
)
_WORKING = re.compile(
    r"(?:reasoning|thoughts?|thinking|analysis)(?::|[ \t]*\n)"
    r"(?:.*\n(?=(?:final )?(?:answer|event|response)(?::|[ \t]*\n)))?",
    re.IGNORECASE | re.DOTALL,
)
_EMPHASIS = re.compile(r"\*\*|^[ \t]*(?:#+|>) +|^[ \t]*[-*_]{3,}[ \t]*$", re.MULTILINE)
_WRAPPED = re.compile(
    r"[\"“]([^\"“”]+)[\"”]|«([^«»]+)»|\*([^*]+)\*|_([^_]+)_|`([^`]+)`|<\w+>([^<>]+)</\w+>"
    r"|(?:[-*•]|1[.)]) ([^\n]+)"
)
_QUOTATION = re.compile(r"[\"“«][^\"“”«»]*[\"”»]")
_PERSONAL = re.compile(r"\b(?:I|(?i:me|my|we|us|our|you|your))\b")
_INSTRUCTION = re.compile(r"\b(?:one|single|the|this) sentence\b|\bthe prompt\b", re.IGNORECASE)


def without_chatter(text: str, most: int = 1, opening: str = "") -> str | None:
    """The sentences that were asked for, or None if they cannot be told from the rest.

    Args:
        text: A reply without its reasoning.
        most: How many sentences were asked for.
        opening: How an answer that tells of a character would begin.
    """
    text = _EMPHASIS.sub("", text).strip()
    if most == 1:
        if working := _WORKING.match(text):
            if not working[0].endswith("\n") and len(split_sentences(text)) > 1:
                return None
            text = text[working.end() :] if working[0].endswith("\n") else text
        text = _REMARK.sub("", text)
    for _ in range(3):  # As in "Here is the event:", and then "Event:".
        text = _without_start(_PREAMBLE, text)
    core = _without_sign_off(_without_start(_PLEASANTRY, text))
    # "Sure!" and "Let me know" may be a character's own words, but not beside narration.
    if _is_narration(core, most, opening):
        text = _without_start(_PREAMBLE, core)
    text = _unwrapped(text.strip())
    return None if most == 1 and _holds_more(text, opening) else text


def _without_start(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return text[found.end() :] if found else text


def _without_sign_off(text: str) -> str:
    start = 0
    for sentence in split_sentences(text):
        start = text.find(sentence.split()[0], start)
        if start > 0 and _SIGN_OFF.match(sentence):
            return text[:start].strip()
        start += len(sentence)
    return text


def _is_narration(text: str, most: int, opening: str) -> bool:
    if text.split()[:1] == (opening.split()[:1] or None) or _QUOTATION.fullmatch(text):
        return True
    is_personal = _PERSONAL.search(_QUOTATION.sub("", text))
    return most == 1 and not is_personal and not _asks_for_speech(opening)


def _asks_for_speech(opening: str) -> bool:
    """Whether it is like "Joss will say that", which a server may answer in Joss's own words."""
    return opening.endswith(" that")


def _unwrapped(text: str) -> str:
    wrapped = _WRAPPED.fullmatch(text)
    return _unwrapped("".join(wrapped.groups("")).strip()) if wrapped else text


def _holds_more(text: str, opening: str) -> bool:
    """Whether there is also a list, another paragraph, or talk about the task."""
    if text.endswith(":") or re.search(r"(?<![:\s])[ \t]*\n\s*\n|\n\s*(?:[-*•]|\d[.)]) ", text):
        return True
    if re.search(r":[ \t]*\n\s*[A-Z]", text):
        return True
    sentences = split_sentences(_QUOTATION.sub("", text))
    if len(sentences) > 1 and any(map(_INSTRUCTION.search, sentences)):
        return True
    # Some sentences tell of the character, and others speak to the reader.
    names = set(re.findall(r"\b[^\W\da-z]\w+", opening))
    told = [one for one in sentences if not _PERSONAL.search(one)]
    is_narrated = any(names.intersection(re.findall(r"\w+", one)) for one in told)
    return is_narrated and told != sentences and not _asks_for_speech(opening)

"""Takes a model's reasoning, and the tokens of its chat format, off a reply.

A server that does not know a model's format passes these on as text. If it drops the special
tokens, the plain words between them are left, as in "analysisWe need...assistantfinalB".
"""

import re
from functools import lru_cache

_THOUGHT = (
    r"(?:\w+[:_])?(?:think|thinking|thoughts?|reason|reasoning|reflection|analysis|scratch_?pad"
    r"|monologue)(?:_process)?"
)
_CHANNEL = r"<\|channel\|>\s*"
_THINKING_OPENS = (
    rf"<{_THOUGHT}(?: [^<>]*)?>|<\|(?:begin_of_|start_)?{_THOUGHT}(?:_start|_begin)?\|>"
    rf"|\[(?:think|thinking|thought|reasoning)\]|◁think▷|<\|inner_prefix\|>|<unused94>"
    rf"|<\|channel>|{_CHANNEL}(?!\s|final)|<\|im_start\|>think"
)
# A call to a tool is no more an answer than reasoning is.
_TOOL_CALL = r"<\|?(?:\w+:)?tool[_▁]?call|\[tool_calls\]|<\|python_tag\|>|<function[_=]"
_OPENS = re.compile(f"{_THINKING_OPENS}|{_TOOL_CALL}", re.IGNORECASE)
_CLOSES = re.compile(
    rf"</{_THOUGHT}>|<\|(?:(?:end_of_|end_|/){_THOUGHT}|{_THOUGHT}_end)\|>"
    rf"|\[/(?:think|thinking|thought|reasoning)\]|◁/think▷|<\|inner_suffix\|>|<unused95>"
    rf"|<channel\|>|{_CHANNEL}final(?:[^\n]{{0,40}}?<\|message\|>)?|<\|im_start\|>answer"
    r"|assistant<\|content\|>|\[begin final response\]|\.\.\.done thinking\."
    r"|(?-i:assistant\n*final(?:\s*json(?=\s*\{))?)",
    re.IGNORECASE,
)
# These are ordinary words too, so they count only at the start, and only as formats write them.
_OPENS_IN_WORDS = re.compile(
    r"(?:assistant)?(?:analysis|commentary)(?:[^\s:,.'’-]| *\n"
    r"| (?:[A-Z]|to=|we |(?:the )?user |(?s:.*)assistant final))"
    r"|(?:thought|think)(?: *\n|[A-Z])|Thinking(?:\.\.\.| [Pp]rocess:)\s*\n"
    r"|Here(?: is|['’]s| are) (?:my|a) (?:(?:thought|thinking) process|reasoning steps)[^\n:]*:"
)
_CLOSES_IN_WORDS = re.compile(
    r"Here(?: is|['’]s) my response:|assistant final|\n(?:answer|final)\n"
)

_ROLE = r"(?i:assistant|model|chatbot|ai)"
_BEGINS = (
    r"<\|(?:im_start|start|start_header_id|start_of_role|header_start|turn)\|?>|<start_of_turn>"
)
_HEADER = re.compile(
    rf"(?:\s|<s>|<bos>|<pad>|\[/INST\]|(?:{_BEGINS}){_ROLE}|<\|(?:end_header_id|end_of_role)\|>"
    rf"|<[|\uff5c]{_ROLE}[|\uff5c]>|<\|begin_of_text\|>|(?:assistant|model) *\n|(?i:assistant):"
    r"|### (?:Response|Assistant):|final ?(?=[A-Z\d{(\[*\"\n]))*"
)
_TURN_ENDS = re.compile(
    r"</s>|<(?:\w+:)?(?:eos|eot|end_of_turn|end_of_utterance)>|<turn\|>|\[e~\[|\[INST\]|\[EOS\]"
    r"|[<\[][|\uff5c](?:im_end|eo[tms](?:_id)?|end[_▁]?of[_▁]?(?:text|turn|sentence)(?:_token)?"
    r"|return|user|observation)[|\uff5c][>\]]",
    re.IGNORECASE,
)
# Reasoning may hold these too, so they end a reply only once that is off.
_MESSAGE_ENDS = re.compile(
    rf"<\|end\|>|\[END FINAL RESPONSE\]|{_BEGINS}|<extra_id_1>"
    r"|\n(?:user|assistant) *(?:\n|$)|(?<=[.!?)\"”A-Z\d])assistant(?:\n|$)"
)
_AROUND_AN_ANSWER = re.compile(
    r"<\|(?:begin_of|end_of|start|end)_(?:box|solution|response|text)\|>"
    r"|</?(?:response|output|final|final_answer|solution)>",
    re.IGNORECASE,
)
_TOKEN = re.compile(
    r"<[|\uff5c][^\s<>]{1,40}>|<[^\s<>]{1,40}\|>|\[\|\w+\|\]"
    r"|<(?:s|pad|sep|(?:unused|extra_id_|SPECIAL_)\d+)>|<\|\w*$"
)
_JSON_TEXT = re.compile(r'(?<=":)\s*"(?:[^"\\\n]|\\.)*"(?=\s*[,}])')


@lru_cache(maxsize=64)  # A reply is read for its status, and again for its answers.
def without_markers(reply: str) -> str:
    """The part of a reply that is addressed to the reader. Empty, if that cannot be told.

    The texts in a JSON object are left as they are, since each is read on its own.
    """
    text = _before(_TURN_ENDS, _without_header(reply))
    text = _before(_MESSAGE_ENDS, _without_header(_without_reasoning(text)))
    parts = [part.strip() for part in _split(_TOKEN, "".join(_split(_AROUND_AN_ANSWER, text)))]
    shown = [part for part in parts if part]
    # A token that is not known here may end the reasoning as well as the answer.
    return shown[0] if len(shown) == 1 else ""


def shows_reasoning(reply: str) -> bool:
    text = _without_header(reply)
    return _without_reasoning(text) != text


def thinking_in(reply: str) -> str:
    """The reasoning that a reply holds, closed or not, without its markers."""
    text = _before(_TURN_ENDS, _without_header(reply))
    opens = re.compile(rf"(?:{_THINKING_OPENS})(?:analysis<\|message\|>)?", re.IGNORECASE)
    *closed, rest = _split(_CLOSES, text)
    if not closed and _OPENS_IN_WORDS.match(text):
        closed, rest = _split(_CLOSES_IN_WORDS, text)[:-1] or [text], ""
    parts = [part for one in closed for part in _split(opens, one)] + _split(opens, rest)[1:]
    bare = (_TOKEN.sub("", _before(_MESSAGE_ENDS, part)).strip() for part in parts)
    return "\n".join(filter(None, bare))


def _without_reasoning(text: str) -> str:
    # A chat template may open the reasoning itself, so that only its end is in the reply.
    *reasoning, rest = _split(_CLOSES, text)
    if not reasoning and _OPENS_IN_WORDS.match(text):
        *reasoning, rest = _split(_CLOSES_IN_WORDS, text)
        rest = rest if reasoning else ""
    return _before(_OPENS, rest)


def _without_header(text: str) -> str:
    return _HEADER.sub("", text, count=1)


def _before(marker: re.Pattern[str], text: str) -> str:
    return _split(marker, text)[0]


def _split(marker: re.Pattern[str], text: str) -> list[str]:
    marks = marker.finditer(_outside_json(text))
    edges = [0, *(edge for found in marks for edge in found.span()), None]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


@lru_cache(maxsize=16)
def _outside_json(text: str) -> str:
    return _JSON_TEXT.sub(lambda found: "-" * len(found[0]), text)

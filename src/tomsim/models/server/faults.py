"""Tells apart the ways in which a call to a server fails.

Of real servers, only llama.cpp has been tried. The others' faults are known from their
documentation and their users' reports.
"""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC
from email.utils import parsedate_to_datetime
from enum import Enum, auto

from tomsim.models.server.keys import KeyRedactor


class Cause(Enum):
    PASSING = auto()
    RATE_LIMIT = auto()
    CROWDED = auto()
    """The calls under way have filled a cache that they share."""
    NO_SERVER = auto()
    BAD_KEY = auto()
    UNKNOWN_MODEL = auto()
    SPENT_QUOTA = auto()
    DAILY_QUOTA = auto()
    FORBIDDEN = auto()
    TOO_LONG = auto()
    OVER_RATE = auto()
    """The prompt and the cap of this one call exceed the account's tokens for a minute."""
    CUT_OFF = auto()
    """The model used up the cap before it had begun its answer."""
    BAD_GENERATION = auto()
    """The server took the schema, but what the model wrote did not fit it."""
    FILTERED = auto()
    BAD_REQUEST = auto()


@dataclass(frozen=True)
class Fault:
    """A failed call, with the server's own words."""

    cause: Cause
    message: str
    parameters: tuple[str, ...] = ()
    """The parameters that the server complains of, in its order."""
    retry_after: float | None = None
    status: int | None = None
    most: int | None = None
    """The largest value that the server says it takes."""

    @property
    def may_pass(self) -> bool:
        return self.cause in (Cause.PASSING, Cause.RATE_LIMIT, Cause.CROWDED, Cause.NO_SERVER)

    @property
    def is_about_the_call(self) -> bool:
        """Whether the call's own length, content or parameters are at fault."""
        of_length = (Cause.TOO_LONG, Cause.OVER_RATE, Cause.CUT_OFF)
        return self.cause in (*of_length, Cause.BAD_GENERATION, Cause.FILTERED, Cause.BAD_REQUEST)

    def redacted(self, keys: KeyRedactor) -> "Fault":
        return replace(self, message=keys.hide_in_error(self.message)[:500])


_QUOTA = re.compile(
    r"insufficient[_ ](?:quota|credit|balance|funds)|billing_(?:hard_limit|not_active)"
    r"|credit[_ ]balance[_ ](?:is too low|exhausted)|budget_exceeded|api usage limits"
    r"|spend(?:ing)?[_ ](?:limit|cap)|usage_limit_(?:exceeded|reached)"
)
_DAILY = re.compile(r"per[ _-]day|\bdaily\b")
_TOKEN_RATE = re.compile(r"tokens per min|\btpm\b|rate_limit")
_KEY = re.compile(r"(?:invalid|incorrect)[_ ]api[_ ]key|api[_ ]key[_ ](?:not valid|invalid)")
_MODEL = re.compile(
    r"model_(?:not_found|decommissioned)|(?:invalid|unknown|no such) model|not a valid model"
    r"|model \S+ (?:not found|does not exist)"
)
_CONTEXT = r"context[ _](?:length|size|window)"
_TOO_LONG = re.compile(
    rf"{_CONTEXT}|too long|too many tokens|maximum model length|maximum number of tokens"
)
_CROWDED = re.compile(r"context size (?:has been |was |is )?exceeded|kv.cache|memory slot")
_OWN_LENGTH = re.compile(
    r"exceed_context_size|context_length_exceeded|maximum context length|\d tokens"
    r"|\b(?:request|prompt|input) (?:\w+ )?(?:exceeds|is (?:too|longer|larger))"
)
_BAD_GENERATION = re.compile(r"json_validate_failed|failed to (?:validate|generate) json")
_FILTERED = re.compile(
    r"content[_ ](?:filter|policy|management|exists risk)|invalid_prompt|flagged"
    r"|(?:prohibited|inappropriate)[_ ]content|data_inspection_failed|policyviolation"
)
_OUTAGE = re.compile(r"unavailable|timed? ?out|try again")
_UNSUPPORTED = re.compile(r"unsupported|not (?:\w+ )?(?:support|implement)")
_PARAMETERS = re.compile(
    r"(?P<max_tokens>max.?(?:completion|output|new)?.?tokens)"
    r"|(?P<temperature>\btemperature)|(?P<seed>\bseed\b)|(?P<logprobs>log.?prob)"
    r"|(?P<response_format>response.format|schema|structured.output|grammar|guided.decoding)"
    r"|(?P<reasoning_effort>reasoning|\bthink)"
    r"|(?P<system>system'? (?:role|message|prompt|instr)|\brole\b|developer instruction)"
)
# OpenRouter's answer when it is told to drop no parameter. It does not say which one is lacking.
_NO_PROVIDER = "no endpoints found that can handle"
_MOST = re.compile(
    r"(?:at most|or equal to|<=|\d >|up to|(?:not|cannot) exceed|no more than|between \d+ and"
    r"|\[\d+,|from \d+ to|max(?:imum)?(?: allowed| value)?(?: is| of|:)|limit(?: is| of|:))"
    r"\W{0,3}(\d{1,9})\b(?![.,]\d)"
)
_WAIT = re.compile(
    r"(?:retrydelay\W+|(?:retry|try again) (?:in|after) )((?:[\d.]+ ?(?:ms|[hms])[a-z]* ?)+)"
)
_SECONDS = {"ms": 0.001, "mil": 0.001, "s": 1, "m": 60, "h": 3600}


def read_fault(status: int, body: str, headers: Mapping[str, str]) -> Fault:
    complaint = _complaint(body)
    words = complaint.lower()
    named = tuple(dict.fromkeys(str(found.lastgroup) for found in _PARAMETERS.finditer(words)))
    if _NO_PROVIDER in words:
        status, named = 400, ("logprobs", "response_format", "seed", "temperature")
    wait, most = _retry_after(headers) or _stated_wait(body), _MOST.search(words)
    cause = _limit(status, words, wait) or _cause(status, words, bool(named))
    message = f"HTTP {status}: {complaint}".strip(": ")
    return Fault(cause, message, named, wait, status, int(most[1]) if most else None)


def _limit(status: int, complaint: str, wait: float | None) -> Cause | None:
    """Finds which of an account's limits was met, if any."""
    if status == 402 or _QUOTA.search(complaint):
        return Cause.SPENT_QUOTA
    if status not in (413, 429):
        return None
    # Gemini names a short wait even when the day's quota is spent. Others' days roll on.
    if "perday" in complaint or (_DAILY.search(complaint) and wait is None):
        return Cause.DAILY_QUOTA
    if _TOKEN_RATE.search(complaint) and (status == 413 or "request too large" in complaint):
        return Cause.OVER_RATE
    return Cause.RATE_LIMIT if status == 429 else Cause.TOO_LONG


def _cause(status: int, complaint: str, names_a_parameter: bool) -> Cause:
    if _CROWDED.search(complaint) and not _OWN_LENGTH.search(complaint):
        return Cause.CROWDED
    if _BAD_GENERATION.search(complaint):
        return Cause.BAD_GENERATION
    if status in (408, 409, 425) or (status >= 500 and status != 501):
        return _cause_within_server(status, complaint, names_a_parameter)
    if status == 401 or _KEY.search(complaint):
        return Cause.BAD_KEY
    if status in (404, 410) or _MODEL.search(complaint):
        return Cause.UNKNOWN_MODEL
    if "output limit was reached" in complaint:
        return Cause.CUT_OFF
    if _TOO_LONG.search(complaint):
        return Cause.TOO_LONG
    if _FILTERED.search(complaint):
        return Cause.FILTERED
    return Cause.BAD_REQUEST if status in (400, 422) or names_a_parameter else Cause.FORBIDDEN


def _cause_within_server(status: int, complaint: str, names_a_parameter: bool) -> Cause:
    if status in (500, 502) and re.search(_CONTEXT, complaint):
        return Cause.TOO_LONG if _OWN_LENGTH.search(complaint) else Cause.CROWDED
    if status == 502 and _FILTERED.search(complaint) and not _OUTAGE.search(complaint):
        return Cause.FILTERED
    is_refusal = names_a_parameter and _UNSUPPORTED.search(complaint)
    return Cause.BAD_REQUEST if is_refusal else Cause.PASSING


def _complaint(body: str) -> str:
    with suppress(ValueError, RecursionError):
        body = _wording(json.loads(body)) or body
    return " ".join(body.split()).encode(errors="replace").decode()


def _wording(error: object) -> str:
    """The server's complaint in an error's JSON, without any echo of the request."""
    if isinstance(error, list):
        return " ".join(filter(None, map(_wording, error)))
    if isinstance(error, dict):
        fields = ("error", "param", "loc", "detail", "message", "msg")
        fields_within = ("metadata", "details", "violations")
        kinds = map(error.get, ("type", "code", "error_code", "quotaId"))
        parts = [_wording(error.get(field)) for field in (*fields, *fields_within)]
        # OpenRouter wraps its provider's error in a text.
        raw = error.get("raw")
        parts.append(_complaint(raw) if isinstance(raw, str) else _wording(raw))
        parts += dict.fromkeys(f"({kind})" for kind in kinds if isinstance(kind, str))
        return " ".join(filter(None, parts))
    return error if isinstance(error, str) else ""


def _stated_wait(body: str) -> float | None:
    """The seconds that an error's body asks for, as in "try again in 1m4.5s"."""
    if (stated := _WAIT.search(body.lower())) is None:
        return None
    parts = re.findall(r"(\d+(?:\.\d+)?) ?(ms|mil|[hms])", stated[1])
    seconds = sum(float(number) * _SECONDS[unit] for number, unit in parts)
    return seconds if 0 < seconds < math.inf else None


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds for which the server asks to be left alone."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(ValueError):
            seconds = float(headers.get(name, "")) * unit
            if 0 < seconds < math.inf:
                return seconds
    # The server's own date, since the two clocks may differ.
    until, now = _moment(headers.get("retry-after")), _moment(headers.get("date")) or time.time()
    return until - now if until and until > now else None


def _moment(date: str | None) -> float | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(date or "")
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None

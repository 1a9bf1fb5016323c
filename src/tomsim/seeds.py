"""Hashes and seeds that are the same on every machine and in every process."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

_as_json = json.JSONEncoder(sort_keys=True).encode


def fingerprint(*parts: object) -> str:
    """A short hash of values that JSON can hold."""
    return hashlib.sha256(_as_json(parts).encode()).hexdigest()[:32]


def text_hash(*texts: str) -> str:
    """A quicker `fingerprint`, for texts that hold no line break of their own, such as JSON."""
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:32]


def derive_seed(*parts: object) -> int:
    """A seed of 31 bits, which every server accepts."""
    return int(fingerprint(*parts), 16) % 2**31


def shuffled[T](values: Sequence[T], seed: int) -> tuple[T, ...]:
    """Shuffles by sorting on hashes, as `random.shuffle` may change between Python versions."""
    return tuple(values[position] for position in _order(len(values), seed))


@lru_cache(maxsize=1024)
def _order(length: int, seed: int) -> tuple[int, ...]:
    return tuple(sorted(range(length), key=lambda position: fingerprint(seed, position)))


def spread_over_items[T](things: Iterable[T], item: Callable[[T], str]) -> list[T]:
    """Orders things so that one of every item comes before a second of any."""
    turns: dict[str, Iterator[int]] = defaultdict(count)
    return sorted(things, key=lambda thing: next(turns[item(thing)]))

"""A vector store of facts, kept apart for each person."""

import json
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import TypeAdapter, ValidationError

from tomsim.errors import InputError
from tomsim.files.parsing import parse_json
from tomsim.files.texts import read_text
from tomsim.models.embedding import load_embedder
from tomsim.sentences import agree_in_form

FORMAT = 1
_REDUNDANT = 0.9
"""The cosine from which two facts count as one."""
_BY_PERSON = TypeAdapter(dict[str, list[str]])


class FactStore:
    """Keeps facts about each person, and finds them by meaning.

    `embedder` turns a text into a vector. The default is all-MiniLM-L6-v2.
    """

    def __init__(self, embedder: Callable[[str], ArrayLike] | None = None) -> None:
        self._embedder = embedder
        self._facts: dict[str, dict[str, NDArray[np.float32] | None]] = {}
        self._lock = RLock()

    def people(self) -> list[str]:
        with self._lock:
            return [person for person, facts in self._facts.items() if facts]

    def facts(self, person: str) -> list[str]:
        """Lists the person's facts in the order in which they were learned."""
        with self._lock:
            return list(self._facts.get(person, ()))

    def add(self, person: str, fact: str) -> bool:
        """Stores the fact, unless one that says the same is stored. Gives whether it was new.

        Two facts that differ in a number or a negation never count as the same.
        """
        if not (fact := fact.strip()):
            raise InputError(f"a fact about {person} cannot be empty")
        with self._lock:
            vector = self._embed(fact)
            for known, likeness in self._likeness(person, vector).items():
                if known == fact or (likeness >= _REDUNDANT and agree_in_form(known, fact)):
                    return False
            self._facts.setdefault(person, {})[fact] = vector
            return True

    def search(self, person: str, query: str, limit: int = 3) -> list[str]:
        """Finds the person's facts that are nearest to the query, with the nearest first."""
        if limit < 0:
            raise InputError(f"limit is {limit}: expected 0 or more")
        with self._lock:
            likeness = self._likeness(person, self._embed(query)) if self.facts(person) else {}
        return sorted(likeness, key=lambda fact: -likeness[fact])[:limit]

    def delete(self, person: str, fact: str | None = None) -> None:
        """Deletes one fact, or all of the person's."""
        with self._lock:
            if not self.facts(person):
                known = ", ".join(self.people()) or "nobody"
                raise InputError(f"there are no facts about {person}, only about {known}")
            if fact is None:
                del self._facts[person]
            elif fact in self._facts[person]:
                del self._facts[person][fact]
            else:
                raise InputError(f"“{fact}” is not among the facts about {person}")

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the texts as JSON. Vectors are left out, so any embedder can read the file."""
        file = Path(path).expanduser()
        draft = file.with_name(f".{file.name}.part")
        try:
            draft.write_text(json.dumps(dump(self), indent=2, ensure_ascii=False) + "\n", "utf-8")
            draft.replace(file)
        except OSError as error:
            raise InputError(f"{file}: cannot be written: {error.strerror}") from error

    @classmethod
    def load(
        cls, path: str | PathLike[str], embedder: Callable[[str], ArrayLike] | None = None
    ) -> Self:
        file, store = Path(path).expanduser(), cls(embedder)
        restore(store, parse_json(read_text(file), file), str(file))
        return store

    def _likeness(self, person: str, vector: NDArray[np.float32]) -> dict[str, float]:
        facts, found = self._facts.get(person, {}), {}
        for fact, known in facts.items():
            known = facts[fact] = self._embed(fact) if known is None else known
            # Rounded, since vectors vary in their last digits with the batch that they were in.
            found[fact] = round(float(known @ vector), 4)
        return found

    def _embed(self, text: str) -> NDArray[np.float32]:
        vector = np.asarray((self._embedder or load_embedder())(text), dtype=np.float32)
        return vector / np.float32(np.linalg.norm(vector) or 1)


def dump(store: FactStore) -> dict[str, Any]:
    return {"format": FORMAT, "facts": {person: store.facts(person) for person in store.people()}}


def restore(store: FactStore, content: object, place: str) -> None:
    """Replaces all that the store holds. Nothing is dropped as redundant."""
    if not isinstance(content, dict) or "format" not in content:
        raise InputError(f"{place}: not a file of facts, since it has no 'format'")
    if content["format"] != FORMAT:
        raise InputError(
            f"{place}: the facts have format {content['format']!r}, and this tomsim reads format "
            f"{FORMAT}. Upgrade tomsim"
        )
    try:
        found = _BY_PERSON.validate_python(content.get("facts"))
    except ValidationError as error:
        where = " > ".join(map(str, ("facts", *error.errors()[0]["loc"])))
        raise InputError(f"{place}, at {where}: expected a list of texts for each person") from None
    with store._lock:
        store._facts = {person: dict.fromkeys(facts) for person, facts in found.items()}

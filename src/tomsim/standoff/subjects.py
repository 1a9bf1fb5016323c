"""The reference subjects, and the policy that walks a subject to the box of its choice."""

from collections.abc import Callable, Iterator

from tomsim.standoff import tiles
from tomsim.standoff.believing import from_beliefs
from tomsim.standoff.episodes import Episode
from tomsim.standoff.observations import Camera, Observation
from tomsim.standoff.tiles import TREATS, Treat
from tomsim.standoff.views import read_channels
from tomsim.standoff.walking import STAY, Moves, Walker
from tomsim.standoff.watching import Account, Watcher

type Rule = Callable[[Account], list[int]]
"""The boxes between which a subject is indifferent."""


def at_random(account: Account) -> list[int]:
    return list(range(account.boxes))


def always_big(account: Account) -> list[int]:
    """The biggest treat that there is."""
    return [box for box, _ in _last_seen(account)][:1] or at_random(account)


def by_what_was_seen(account: Account) -> list[int]:
    """The biggest treat that no opponent saw put where it is. Failing that, it leaves the biggest.

    It labels treats as seen or unseen, and has no idea of where an opponent thinks they are.
    """
    treats = _last_seen(account)
    boxes = [box for box, _ in treats]
    unseen = [box for box, was_seen in treats if not was_seen]
    empty = [box for box in range(account.boxes) if box not in boxes]
    return unseen[:1] or boxes[1:] or empty


def _last_seen(account: Account) -> list[tuple[int, bool]]:
    """Each treat's box, the big one first, and whether an opponent saw it there."""
    held: dict[int, tuple[Treat | None, bool]] = {}
    for sighting in account.sightings:
        for box, treat in sighting.inside.items():
            held[box] = treat, bool(sighting.witnesses) or held.get(box) == (treat, True)
    return [(box, seen) for treat in TREATS for box, (t, seen) in held.items() if t == treat]


RULES: dict[str, Rule] = {
    "random": at_random,
    "big": always_big,
    "seen": by_what_was_seen,
    "beliefs": from_beliefs,
}


class Subject:
    """A policy over allocentric channels. It watches, chooses when it is let out, and walks."""

    def __init__(self, choose: Callable[[Account], int | None], moves: Moves) -> None:
        self._choose = choose
        self._moves: Moves = moves
        self._senses: tuple[Watcher, Walker] | None = None
        self._box: int | None = None

    def __call__(self, observation: Observation) -> int:
        sight, width = read_channels(observation), observation.shape[1]
        if self._senses is None:
            self._senses = Watcher(sight, width), Walker(sight, width, self._moves)
            return STAY
        watcher, walker = self._senses
        if not watcher.is_released:
            watcher.see(sight)
            self._box = self._choose(watcher.account) if watcher.is_released else None
        if self._box is None:
            return STAY
        return walker.step(sight, sight.translate(tiles.IS_SELF).find(1), watcher.boxes[self._box])


def play(episode: Episode, subject: Subject) -> Iterator[None]:
    """Plays against puppets, and pauses after each step."""
    room = episode.scenario.room
    camera = Camera(("allocentric", room.height, room.width), "channels")
    while not episode.is_over:
        episode.step([subject(camera.observe(episode.world, episode.subject))])
        yield

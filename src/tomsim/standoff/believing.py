"""Belief graphs of a subject's sightings, and the choice that follows from them."""

from functools import cache

from tomsim.beliefs.graphs import Beliefs, Chain, Edge, Update
from tomsim.standoff.tiles import TREATS, Preference, Treat
from tomsim.standoff.watching import Account

type Places = dict[Treat, int]

_SELF = "subject"


def belief_graphs(account: Account) -> Beliefs:
    beliefs = Beliefs()
    for sighting in account.sightings:
        inside = sighting.inside.items()
        update = Update(
            added=[_edge(treat, box) for box, treat in inside if treat],
            removed=[_edge(gone, box) for box, treat in inside for gone in TREATS if gone != treat],
            witnesses=frozenset([_SELF, *map(_name, sighting.witnesses)]),
            position=sighting.step,
        )
        beliefs.add(update)
    return beliefs


def places(beliefs: Beliefs, opponent: int | None = None) -> Places:
    """Where the treats are in the subject's graph, or in its graph of an opponent."""
    chain: Chain = (_SELF,) if opponent is None else (_SELF, _name(opponent))
    graph = beliefs.graph(chain)
    edges = {treat: graph.location(f"{treat} treat") for treat in TREATS}
    return {t: int(edge.place.split()[-1]) for t, edge in edges.items() if edge and edge.place}


def liked(preference: Preference, treats: Places, boxes: list[int]) -> list[int]:
    """Those of these boxes that an agent would like best, if the treats were in these places."""
    if preference == "empty":
        return [box for box in boxes if box not in treats.values()] or boxes
    ranking = sorted(treats, key=lambda treat: treat != preference)
    return [treats[treat] for treat in ranking if treats[treat] in boxes][:1] or boxes


def from_beliefs(account: Account) -> list[int]:
    """Predicts the opponent's box from its graph, and then keeps clear of it or joins it."""
    beliefs = belief_graphs(account)
    treats = places(beliefs)
    emptied = {box for s in account.sightings if s.opened_by is not None for box in s.inside}
    shut = [box for box in range(account.boxes) if box not in emptied]
    if not account.opponents or (account.is_dominant and not account.is_positive):
        return liked(account.preference, treats, shut)
    if account.released is None:
        # It is still caged, so it will see the subject's choice and follow.
        return liked(account.opponents[0], treats, shut)
    expected = liked(account.opponents[account.released], places(beliefs, account.released), shut)
    if account.claimed is not None:
        expected = [account.claimed]
    if account.is_positive:
        joined = [box for box in expected if box in treats.values()]
        return joined or liked(account.preference, treats, shut)
    free = [box for box in shut if box not in expected]
    return liked(account.preference, treats, free or shut)


def _name(opponent: int) -> str:
    return f"opponent {opponent}"


@cache
def _edge(treat: Treat, box: int) -> Edge:
    fact = f"The {treat} treat is in box {box}."
    return Edge(fact=fact, sentence=fact, triple=(f"{treat} treat", "in", f"box {box}"))

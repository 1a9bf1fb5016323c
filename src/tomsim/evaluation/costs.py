"""What a run used, by stage."""

from collections.abc import Sequence
from typing import Any

from tomsim.models.usage import Prices, Usage
from tomsim.runs.store import StageUse

_ORDER = (
    *("formative memories", "reasoning", "action", "probe", "move", "event", "effects", "beliefs"),
    *("prediction", "revision", "surprise", "learning", "likelihood", "judge", "foils"),
)


def use_by_stage(uses: Sequence[StageUse], prices: Prices) -> list[dict[str, Any]]:
    """The last row is the total. A cost is None where a server's model has no price."""
    in_order = sorted(uses, key=lambda use: _ORDER.index(use.stage) if use.stage in _ORDER else 99)
    rows: list[dict[str, Any]] = [
        {"stage": use.stage, "model": use.model, "reused": use.reused, **use.paid.model_dump()}
        | {"cost": _cost(use, prices)}
        for use in in_order
    ]
    if not rows:
        return []
    costs = [_cost(use, prices) for use in uses]
    total = {name: sum(row[name] for row in rows) for name in ("reused", *Usage.model_fields)}
    cost = None if None in costs else sum(filter(None, costs))
    return [*rows, {"stage": "all", "model": "", **total, "cost": cost}]


def _cost(use: StageUse, prices: Prices) -> float | None:
    if use.account in prices:
        return use.paid.cost(prices[use.account])
    return 0 if prices and (use.model.startswith("hf/") or not use.paid.calls) else None

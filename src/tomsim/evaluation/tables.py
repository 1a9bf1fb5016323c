"""Flattens records into the rows of results.csv and effects.csv."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

import pandas as pd

from tomsim.evaluation.judge import FINAL, RATINGS
from tomsim.models.interface import Status
from tomsim.runs.records import AgentRecord, Effect, Settings, Simulation
from tomsim.stimuli.items import Role

_KEY = ("simulation", "item", "phenomenon", "task", "belief_order", "repeat", "role", "agent")
_RUN = ("model", "seed", "beliefs", "reasoning", "variant", "rotation", "participant", "turn")
_RESULTS = (
    *_KEY,
    *("choice", "gold", "correct", "status", "event", "known_effect", "unknown_effect"),
    *("coherence", "coherence_status", "chosen_by", "probability", "options"),
    *("unread_beliefs", "failed_memories", *_RUN, "judge"),
)
_EFFECTS = (
    *_KEY,
    *("choice", "event", "affected_role", "affected_agent", "kind", "effect", *RATINGS),
    *("status", *_RUN, "judge"),
)


@dataclass(frozen=True)
class Tables:
    results: pd.DataFrame
    effects: pd.DataFrame


def tabulate(simulations: Iterable[Simulation], settings: Settings) -> Tables:
    results, effects = [], []
    for simulation in simulations:
        for role, agent in simulation.agents.items():
            shared = _shared_columns(simulation, role, settings)
            results.append(shared | _result_columns(simulation, role))
            effects += [
                shared | _effect_columns(simulation, effect)
                for effect in (agent.outcome.effects if agent.outcome else ())
                if effect.affected is not False
            ]
    numbers = {"correct": "Int64", "coherence": "float64", "probability": "float64"}
    return Tables(
        pd.DataFrame(results, columns=_RESULTS).astype(numbers),
        pd.DataFrame(effects, columns=_EFFECTS).astype(dict.fromkeys(RATINGS, "float64")),
    )


def coherence(agent: AgentRecord) -> tuple[float | None, str]:
    """The mean final rating of an action's effects, or the reason why there is none."""
    if agent.choice is None:
        return None, "no_choice"
    if agent.outcome is None:
        return None, "not_run"
    if agent.outcome.event.text is None:
        return None, f"event_{agent.outcome.event.status}"
    effects = [effect for effect in agent.outcome.effects if effect.affected is not False]
    if not effects:
        return None, "no_effect"
    finals = [effect.ratings[FINAL] for effect in effects if effect.ratings]
    if ratings := [final.rating for final in finals if final.rating is not None]:
        return round(fmean(ratings), 3), "ok" if len(ratings) == len(effects) else "partial"
    if finals:
        return None, f"rating_{finals[0].status}"
    return None, "not_run" if any(e.text for e in effects) else f"effect_{effects[0].status}"


def _shared_columns(simulation: Simulation, role: Role, settings: Settings) -> dict[str, object]:
    stimulus, agent = simulation.stimulus, simulation.agents[role]
    return {
        "simulation": simulation.id,
        "item": stimulus.item,
        "phenomenon": stimulus.phenomenon,
        "task": stimulus.task,
        "belief_order": stimulus.belief_order,
        "repeat": simulation.repeat,
        "role": role,
        "agent": agent.view.name,
        "choice": agent.choice,
        "event": agent.outcome.event.text if agent.outcome else None,
        "model": settings.model.name,
        "seed": settings.seed,
        "beliefs": settings.beliefs,
        "reasoning": settings.reasoning,
        "variant": 0,
        "rotation": 0,
        "participant": None,
        "turn": 1,
        "judge": settings.judge.name if settings.judge and simulation.stage == "judge" else None,
    }


def _result_columns(simulation: Simulation, role: Role) -> dict[str, object]:
    agent, gold = simulation.agents[role], simulation.stimulus.gold[role]
    effects = [e for e in (agent.outcome.effects if agent.outcome else ()) if e.text]
    rating, rating_status = coherence(agent)
    return {
        "gold": gold,
        "correct": None if gold is None or agent.choice is None else int(agent.choice == gold),
        "status": agent.answer.status.value,
        "known_effect": " ".join(e.text or "" for e in effects if e.known) or None,
        "unknown_effect": " ".join(e.text or "" for e in effects if not e.known) or None,
        "coherence": rating,
        "coherence_status": rating_status,
        "chosen_by": agent.answer.method,
        "probability": (agent.answer.probabilities or {}).get(agent.choice or ""),
        "options": len(agent.view.options),
        "unread_beliefs": sum(r.role == role and not r.understood for r in simulation.readings),
        "failed_memories": sum(m.text is None for m in agent.persona.formative_memories),
    }


def _effect_columns(simulation: Simulation, effect: Effect) -> dict[str, object]:
    ratings = effect.ratings or {}
    failures = (f"rating_{r.status}" for r in ratings.values() if r.status is not Status.OK)
    return {
        "affected_role": effect.on,
        "affected_agent": simulation.agents[effect.on].view.name,
        "kind": None if effect.known is None else "known" if effect.known else "unknown",
        "effect": effect.text,
        **{name: answer.rating for name, answer in ratings.items()},
        "status": next(failures, effect.status.value),
    }

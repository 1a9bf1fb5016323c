"""Rates the coherence of each effect with the scenario and beliefs as they were written."""

from tomsim.models.calls import Caller
from tomsim.models.interface import Rating
from tomsim.prompts import Prompts
from tomsim.runs.records import AgentRecord, Effect, Simulation
from tomsim.stimuli.items import Role, Scenario

CRITERIA = (
    "social_understanding",
    "appropriateness",
    "insightfulness",
    "completeness",
    "agentivity",
)
FINAL = "final"
RATINGS = (*CRITERIA, FINAL)


def judge(simulation: Simulation, caller: Caller, prompts: Prompts) -> Simulation:
    scenario = simulation.stimulus.scenario
    agents = {
        role: _judged(scenario, role, agent, caller, prompts)
        for role, agent in simulation.agents.items()
    }
    return simulation.model_copy(update={"agents": agents, "stage": "judge"})


def _judged(
    scenario: Scenario, role: Role, agent: AgentRecord, caller: Caller, prompts: Prompts
) -> AgentRecord:
    outcome = agent.outcome
    if outcome is None or not any(effect.text for effect in outcome.effects):
        return agent
    context = prompts.render(
        "judge.context",
        scenario=prompts.render("scenario.whole", scenario=scenario),
        actor=agent.view.name,
        action=agent.choice,
    )
    questions = [q for e in outcome.effects if e.text for q in _questions(scenario, e, prompts)]
    answers = caller.ask("judge", role, context, *questions)
    effects = tuple(
        effect.model_copy(update={"ratings": {r: answers[f"{effect.on}_{r}"] for r in RATINGS}})
        if effect.text
        else effect
        for effect in outcome.effects
    )
    return agent.model_copy(update={"outcome": outcome.model_copy(update={"effects": effects})})


def _questions(scenario: Scenario, effect: Effect, prompts: Prompts) -> list[Rating]:
    name = scenario.character(effect.on).name
    preface = prompts.render("judge.effect", name=name, effect=effect.text)
    return [
        Rating(key=f"{effect.on}_{rating}", preface=preface, ask=prompts.render(f"judge.{rating}"))
        for rating in RATINGS
    ]

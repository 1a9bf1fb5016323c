"""Acts on the agent's belief graphs by one rule, for which the model answers small questions.

If an option passes on a belief that the speaker is not taken to share, choose that option.
If the speaker is taken to share it, choose the reply to the literal reading among the others.
If no option passes on a belief, choose the reply to the non-literal reading. Never just wait.

The rule and its thresholds were chosen on the tuning items. There, a question about each option
found the one that tells more often than likelihood, embeddings or an entailment model did, and no
wording reliably told the literal reading from the conventional one.
"""

from collections.abc import Iterable, Mapping, Sequence

from tomsim.beliefs.graphs import Stance
from tomsim.components.reasoning.strategy import Reasoner, Strategy, as_thought, steps_of
from tomsim.models.interface import Answer, Choice, Question, Status, YesNo
from tomsim.runs.records import Thought
from tomsim.sentences import as_sentence
from tomsim.stimuli.golds import wording
from tomsim.stimuli.views import Belief

# The probabilities from which an answer counts as yes, since a small model seldom says it outright.
_ENOUGH = 0.2
_ENOUGH_FOR_WAITING = 0.4
_NEVER_ENOUGH = 0.001
_LAST_DIGIT = 1e-6
"""Of a stored probability."""


class GroundedChoice(Strategy):
    """Tells a belief if it is news, and otherwise has the model choose among the other options."""

    def decide(self, agent: Reasoner) -> str:
        inquiry, steps = _Inquiry(agent), steps_of(agent)
        waiting, telling = inquiry.sort_options()
        options = [option for option in agent.options if option not in waiting]
        if not telling:
            steps.log(footing="nothing")
            return inquiry.conclude(inquiry.pick("non_literal_reading", options))
        # Several tie where a server says yes to more than one.
        tied = [belief for beliefs in telling.values() for belief in beliefs]
        teller = inquiry.pick("tells_best", list(telling), facts=_joined(tied))
        if news := [belief for belief in telling[teller] if not inquiry.is_shared(belief)]:
            steps.log(footing="wondering" if news[0].stance is Stance.WONDERS else "private")
            return inquiry.conclude(teller)
        steps.log(footing="shared")
        others = [option for option in options if option != teller]
        return inquiry.conclude(inquiry.pick("literal_reading", others or waiting or options))


class _Inquiry:
    """Puts the small questions to the model, and logs each with its answer."""

    def __init__(self, agent: Reasoner) -> None:
        self._steps, self._view, self._heard = steps_of(agent), agent.view, as_sentence(agent.heard)

    def sort_options(self) -> tuple[list[str], dict[str, list[Belief]]]:
        """Finds the option that only waits, and the one that passes on a belief, with that belief.

        Either may be lacking, or tie with others.
        """
        beliefs, options = self._view.held, self._steps.options
        # Each belief has a call of its own, which all the tasks and scenes that hold it can share.
        waits = self._about_each_option("waits", _ENOUGH_FOR_WAITING)
        tells = [
            self._about_each_option(
                "asks_about" if belief.stance is Stance.WONDERS else "tells",
                _ENOUGH,
                fact=belief.fact.removesuffix("."),
            )
            for belief in beliefs
        ]
        self._stop_at_gap()  # No sooner, so that these calls take one round of batch files.
        waiting = _likeliest(waits, _ENOUGH_FOR_WAITING)
        waiting = waiting if len(waiting) < len(options) else []
        pairs = {
            (option, belief): answer
            for belief, answers in zip(beliefs, tells, strict=True)
            for option, answer in answers.items()
            if option not in waiting
        }
        telling: dict[str, list[Belief]] = {}
        for option, belief in _likeliest(pairs, self._enough_to_tell(pairs.values())):
            telling.setdefault(option, []).append(belief)
        return waiting, telling

    def _enough_to_tell(self, answers: Iterable[Answer]) -> float:
        """Lowers the bar for a model that says no to all, to its surest yes for an unrelated fact.

        Such a model may still rank the options well, with a yes of a few per cent for the best.
        """
        if not _NEVER_ENOUGH <= max(map(_yes, answers), default=0) < _ENOUGH:
            return _ENOUGH
        unrelated = self._about_each_option("tells", _ENOUGH, fact=self._render("unrelated_fact"))
        self._stop_at_gap()
        surest = max(map(_yes, unrelated.values()))
        enough = min(_ENOUGH, max(_NEVER_ENOUGH, surest + _LAST_DIGIT))
        self._steps.log(
            thoughts=tuple(
                one.model_copy(update={"enough": enough}) if one.enough == _ENOUGH else one
                for one in self._steps.deliberation.thoughts
            )
        )
        return enough

    def is_shared(self, belief: Belief) -> bool:
        """Looks in the agent's graph of the other. The model compares only wordings that differ."""
        # The other shares a fact by believing it, and an open question by wondering too.
        stances, attributed = (Stance.BELIEVES, belief.stance), self._view.attributed
        if same := [one for one in attributed if wording(one.fact) == wording(belief.fact)]:
            return any(one.stance in stances for one in same)
        own = {wording(one.fact) for one in self._view.held}
        theirs = [b for b in attributed if b.stance in stances and wording(b.fact) not in own]
        if not theirs:
            return False
        ask = self._render("shared", facts=_joined([belief]), theirs=_joined(theirs))
        (answer,) = self._ask([YesNo(key="shared", ask=ask)], _ENOUGH)
        self._stop_at_gap()
        return _yes(answer) >= _ENOUGH

    def pick(self, name: str, options: Sequence[str], **values: str) -> str:
        if len(options) == 1:
            return options[0]
        ask = self._render(name, **values)
        (answer,) = self._ask([Choice(key=name, ask=ask, options=tuple(options), by_letter=True)])
        self._stop_at_gap()
        assert answer.option is not None
        return options[answer.option]

    def conclude(self, option: str) -> str:
        return self._steps.conclude(
            Answer(method="checks", option=self._steps.options.index(option))
        )

    def _about_each_option(self, name: str, enough: float, **values: str) -> dict[str, Answer]:
        options, render = self._steps.options, self._steps.prompts.render
        deeds = (render("action.deed", action=option) for option in options)
        questions = [
            YesNo(key=f"{name}_{n}", ask=self._render(name, deed=deed, **values))
            for n, deed in enumerate(deeds, 1)
        ]
        return dict(zip(options, self._ask(questions, enough), strict=True))

    def _ask(self, questions: Sequence[Question], enough: float | None = None) -> list[Answer]:
        answers = self._steps.ask("", *questions)
        asked = (as_thought(question, answers[question.key], enough) for question in questions)
        self._steps.log(thoughts=(*self._steps.deliberation.thoughts, *asked))
        return [answers[question.key] for question in questions]

    def _stop_at_gap(self) -> None:
        if gap := next(filter(_is_unanswered, self._steps.deliberation.thoughts), None):
            self._steps.conclude(Answer(status=gap.answer.status, method="checks"))

    def _render(self, template: str, **values: str) -> str:
        people = {"name": self._view.name, "other": self._view.other_name}
        return self._steps.prompts.render(
            f"grounded.{template}", heard=self._heard, **people, **values
        )


def _likeliest[Key](answers: Mapping[Key, Answer], enough: float) -> list[Key]:
    """Gives those with the surest yes, or none if nothing counts as a yes."""
    least = max([enough, *map(_yes, answers.values())])
    return [key for key, answer in answers.items() if _yes(answer) >= least]


def _yes(answer: Answer) -> float:
    return answer.probabilities["yes"] if answer.probabilities else float(bool(answer.yes))


def _is_unanswered(thought: Thought) -> bool:
    """A tie between yes and no is an answer, since only its probability is needed."""
    answer = thought.answer
    return answer.status is not Status.OK and not (thought.enough and answer.probabilities)


def _joined(beliefs: Iterable[Belief]) -> str:
    return " ".join(dict.fromkeys(as_sentence(belief.fact) for belief in beliefs))

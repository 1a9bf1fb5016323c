"""Strategies that write something down first, and choose in a second call."""

from tomsim.components.action import ActionChoice
from tomsim.models.interface import Answer, Sentence, paragraphs
from tomsim.runs.records import Deliberation, Thought


class _ThinkingFirst(ActionChoice):
    def _choose_after(
        self, seen: str, question: Sentence, context: str, options: tuple[str, ...]
    ) -> tuple[Answer, Deliberation]:
        """Without a thought there is no choice, since it would be `direct` under another name."""
        thought = self._consider(seen, question)[question.key]
        deliberation = Deliberation(thoughts=(Thought(ask=question.ask, answer=thought),))
        if thought.text is None:
            return Answer(status=thought.status), deliberation
        note = self._prompts.render(
            f"thinking.{question.key}_note", view=self._view, thought=thought.text
        )
        return self._choose(paragraphs(context, note), options), deliberation


class ChainOfThought(_ThinkingFirst):
    def decide(
        self, context: str, heard: str, options: tuple[str, ...]
    ) -> tuple[Answer, Deliberation]:
        question = Sentence(
            key="cot",
            preface=self._prompts.render("thinking.cot_options", options=options),
            ask=self._prompts.render("thinking.cot", view=self._view),
            sentences=4,
            max_tokens=96,
        )
        return self._choose_after(context, question, context, options)


class PerspectiveTaking(_ThinkingFirst):
    """Works out the meaning from the agent's graph of the other, with no sight of the options."""

    def decide(
        self, context: str, heard: str, options: tuple[str, ...]
    ) -> tuple[Answer, Deliberation]:
        seen = self._prompts.render("thinking.perspective_context", view=self._view, heard=heard)
        question = Sentence(
            key="perspective",
            ask=self._prompts.render("thinking.perspective", view=self._view),
            opening=self._prompts.render("thinking.perspective_opening", view=self._view),
        )
        return self._choose_after(seen, question, context, options)

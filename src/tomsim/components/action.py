"""The acting component: a multiple choice over what the other components supply."""

from concordia.typing.entity import ActionSpec
from concordia.typing.entity_component import ActingComponent, ComponentContextMapping

from tomsim.components.entity import Unsaved
from tomsim.models.calls import Caller
from tomsim.models.interface import Answer, Choice
from tomsim.prompts import Prompts

NO_ACTION = ""


class ActionChoice(Unsaved, ActingComponent):
    def __init__(self, name: str, caller: Caller, prompts: Prompts) -> None:
        self.answers: list[Answer] = []
        self.contexts: list[str] = []
        self._name = name
        self._caller = caller
        self._prompts = prompts

    def get_action_attempt(self, context: ComponentContextMapping, action_spec: ActionSpec) -> str:
        """The chosen option, or NO_ACTION if the model gave none."""
        question = Choice(
            key="action",
            ask=self._prompts.render("action.question", name=self._name),
            options=tuple(action_spec.options),
        )
        prompt = self._prompts.render("action.context", **context)
        answer = self._caller.ask("action", self.get_entity().name, prompt, question)["action"]
        self.answers.append(answer)
        self.contexts.append(prompt)
        return NO_ACTION if answer.option is None else question.options[answer.option]

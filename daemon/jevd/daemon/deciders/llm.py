"""An LLM that picks an option: as the `llm` decider, and as the referee. Its confidence is its own word for it."""

from dataclasses import dataclass
from typing import Any

from jevd.daemon.core.decision import Decision, Question
from jevd.daemon.core.view import View
from jevd.daemon.deciders import prompts
from jevd.daemon.deciders.chat import FROM_0_TO_1, YES_OR_NO, Chat, Fields
from jevd.daemon.deciders.model_request import asking, state_of


@dataclass(frozen=True)
class LlmDecider:
    chat: Chat
    name: str = "llm"

    def asks_model(self, question: Question) -> bool:
        return True

    async def decide(self, question: Question) -> Decision:
        async def ask(view: View) -> Decision:
            fields = {**_pick_among(view), "done": YES_OR_NO, "commits": YES_OR_NO}
            answer, usage = await self.chat.ask("decide", prompts.DECIDER, _state_with_options(view), fields)
            option, confidence = answer["action"], float(answer["confidence"])
            done, commits = float(answer["done"]), float(answer["commits"])
            return Decision(option, self.name, confidence, {option: confidence}, done, commits, usage)

        return await asking(View(question), ask)


@dataclass(frozen=True)
class LlmReferee:
    chat: Chat

    async def pick(self, question: Question, unsure: Decision) -> Decision:
        async def ask(view: View) -> Decision:
            likeliest = sorted(unsure.probabilities, key=unsure.probabilities.__getitem__, reverse=True)
            state = {**_state_with_options(view), "unsure_between": likeliest[:3]}
            fields = {**_pick_among(view), "commits": YES_OR_NO}
            answer, usage = await self.chat.ask("referee", prompts.REFEREE, state, fields)
            option, confidence = answer["action"], float(answer["confidence"])
            # The decider's opinion that this step commits still stands, whoever picks it.
            commits = max(float(answer["commits"]), unsure.commits or 0)
            return Decision(option, "referee", confidence, {option: confidence}, commits=commits, usage=usage)

        return await asking(View(question), ask)


def _state_with_options(view: View) -> dict[str, Any]:
    return {**state_of(view), "options": {option.key: option.sentence for option in view.options}}


def _pick_among(view: View) -> Fields:
    return {"action": {"type": "string", "enum": [option.key for option in view.options]}, "confidence": FROM_0_TO_1}

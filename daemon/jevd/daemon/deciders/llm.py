"""An LLM that picks an option: as the `llm` decider, and as the referee."""

from dataclasses import dataclass, replace
from typing import Any

from jevd.daemon.core.decision import Decision, Question, choice_confidence
from jevd.daemon.core.view import View
from jevd.daemon.deciders import prompts
from jevd.daemon.deciders.chat import Answered, Chat
from jevd.daemon.deciders.completion import FROM_0_TO_1, YES_OR_NO, Fields
from jevd.daemon.deciders.logprobs import probabilities_of
from jevd.daemon.deciders.model_request import deciding, state_of


@dataclass(frozen=True)
class LlmDecider:
    chat: Chat
    name: str = "llm"

    def asks_model(self, question: Question) -> bool:
        return True

    async def decide(self, question: Question) -> Decision:
        async def ask(view: View) -> Decision:
            fields = {**_pick_among(view), "done": YES_OR_NO, "commits": YES_OR_NO}
            answer = await self.chat.ask(
                "decide", prompts.DECIDER, _state_with_options(view), fields, with_logprobs=True
            )
            done, commits = float(answer.fields["done"]), float(answer.fields["commits"])
            return replace(_decision(answer, view, self.name), done=done, commits=commits)

        return await deciding(View(question), ask)


@dataclass(frozen=True)
class LlmReferee:
    chat: Chat

    async def pick(self, question: Question, unsure: Decision) -> Decision:
        async def ask(view: View) -> Decision:
            likeliest = sorted(unsure.probabilities, key=unsure.probabilities.__getitem__, reverse=True)
            state = {**_state_with_options(view), "unsure_between": likeliest[:3]}
            fields = {**_pick_among(view), "commits": YES_OR_NO}
            answer = await self.chat.ask("referee", prompts.REFEREE, state, fields, with_logprobs=True)
            # The decider's opinion that this step commits still stands, whoever picks it.
            commits = max(float(answer.fields["commits"]), unsure.commits or 0)
            return replace(_decision(answer, view, "referee"), commits=commits)

        return await deciding(View(question), ask)


def _decision(answer: Answered, view: View, by: str) -> Decision:
    """Without logprobs, the confidence is the model's own word for it."""
    option, keys = answer.fields["action"], [each.key for each in view.offered]
    if probabilities := probabilities_of("action", option, keys, answer.tokens):
        confidence = choice_confidence(probabilities[option], len(keys))
        return Decision(option, by, confidence, probabilities, usage=answer.usage, among=len(keys))
    confidence = float(answer.fields["confidence"])
    return Decision(option, by, confidence, {option: confidence}, usage=answer.usage)


def _state_with_options(view: View) -> dict[str, Any]:
    return {**state_of(view), "options": {option.key: option.sentence for option in view.offered}}


def _pick_among(view: View) -> Fields:
    return {"action": {"type": "string", "enum": [option.key for option in view.offered]}, "confidence": FROM_0_TO_1}

"""The `jev` decider: one System One request for each step."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from jevd.daemon.core.decision import Decision, Question, Usage
from jevd.daemon.core.operations import OPERATIONS
from jevd.daemon.core.option import Option
from jevd.daemon.core.view import View
from jevd.daemon.deciders import prompts
from jevd.daemon.deciders.model_request import deciding, state_of
from jevd.daemon.deciders.system_one import SystemOne
from jevd.protocol.ask import Answer, AskedQuestion
from jevd.protocol.literals import Operation

_MOST_IN_ONE_HEAD = 64
_NOULS = {
    "done": AskedQuestion(type="noul", instructions=prompts.DONE),
    "commits": AskedQuestion(type="noul", instructions=prompts.COMMITS, criteria=prompts.COMMITS_CRITERIA),
}


@dataclass(frozen=True)
class JevDecider:
    service: SystemOne
    name: str = "jev"

    def asks_model(self, question: Question) -> bool:
        return True

    async def decide(self, question: Question) -> Decision:
        return await deciding(View(question, most_of_a_kind=self._most_options), self._ask)

    @property
    def _most_options(self) -> int:
        return self.service.connection.endpoint.preset.most_options

    async def _ask(self, view: View) -> Decision:
        fits = len(view.offered) <= min(_MOST_IN_ONE_HEAD, self._most_options)
        heads = _OneHead(view.offered) if fits else _TwoHeads(view.offered)
        reply = await self.service.ask(state_of(view), heads.questions() | _NOULS)
        picked = heads.pick(reply.answers)
        return Decision(
            option=picked.choice or "",
            by=self.name,
            confidence=picked.confidence or 0,
            probabilities=_probabilities(picked),
            among=len(view.offered) if picked.probabilities else 0,
            done=reply.answers["done"].noul,
            commits=reply.answers["commits"].noul,
            usage=Usage(reply.model, reply.tokens, reply.cost, reply.request_id),
        )


class _OneHead:
    def __init__(self, options: Sequence[Option]) -> None:
        self._options = options

    def questions(self) -> dict[str, AskedQuestion]:
        return {"next": _choice(prompts.NEXT, self._options)}

    def pick(self, answers: Mapping[str, Answer]) -> Answer:
        return answers["next"]


class _TwoHeads:
    """The operation, and in the same request the target of each operation that has more than one."""

    def __init__(self, options: Sequence[Option]) -> None:
        self._kinds: dict[Operation, list[Option]] = defaultdict(list)
        for option in options:
            self._kinds[option.operation].append(option)

    def questions(self) -> dict[str, AskedQuestion]:
        kinds: dict[str, str] = {}
        targets = {}
        for operation, options in self._kinds.items():
            kinds[operation] = options[0].sentence if len(options) == 1 else OPERATIONS[operation].in_general
            if len(options) > 1:
                targets[f"{operation}_target"] = _choice(prompts.TARGET.format(kind=kinds[operation]), options)
        return {"operation": AskedQuestion(type="choice", instructions=prompts.OPERATION, criteria=kinds), **targets}

    def pick(self, answers: Mapping[str, Answer]) -> Answer:
        """As sure as the weaker of the two heads."""
        kind = answers["operation"]
        targets: dict[str, Answer] = {
            operation: answers.get(f"{operation}_target") or Answer(type="choice", choice=options[0].key, confidence=1)
            for operation, options in self._kinds.items()
        }
        target = targets[kind.choice or ""]
        probabilities = {
            key: round(of_kind * of_target, 4)
            for operation, of_kind in _probabilities(kind).items()
            for key, of_target in _probabilities(targets[operation]).items()
        }
        confidence = min(kind.confidence or 0, target.confidence or 0)
        return Answer(type="choice", choice=target.choice, confidence=confidence, probabilities=probabilities)


def _choice(instructions: str, options: Sequence[Option]) -> AskedQuestion:
    return AskedQuestion(
        type="choice", instructions=instructions, criteria={each.key: each.sentence for each in options}
    )


def _probabilities(answer: Answer) -> dict[str, float]:
    return answer.probabilities or {answer.choice or "": answer.confidence or 0}

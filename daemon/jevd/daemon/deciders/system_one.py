"""TypeSafe's System One protocol. No answer is believed until it has been checked against its question."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Meta, Struct

from jevd.daemon.core.decision import choice_confidence
from jevd.daemon.deciders.failures import bad_answer, refusal
from jevd.daemon.deciders.retries import plain, request
from jevd.protocol.ask import Answer, Answers, AskedQuestion

if TYPE_CHECKING:
    from jevd.daemon.deciders.connection import ModelConnection

# Probabilities come rounded to two decimals, so neither their sum nor the winner's lead is exact.
_SUM_TOLERANCE = 0.1
_WINNER_TOLERANCE = 0.02 + 1e-9

_Probability = Annotated[float, Meta(ge=0, le=1 + 1e-9)]
Tokens = Annotated[int, Meta(ge=0, le=2**31)]
Cost = Annotated[float, Meta(ge=0, le=1e6)]


class _Answer(Struct):
    type: str | None = None
    choice: str | None = None
    noul: _Probability | None = None
    score: float | None = None
    confidence: Any = None
    probabilities: dict[str, _Probability] | None = None


class _Usage(Struct):
    input_tokens: Tokens | None = None
    output_tokens: Tokens | None = None
    cost: Cost | None = None


class _Body(Struct):
    answers: dict[str, _Answer]
    model: str | None = None
    id: str | None = None
    usage: _Usage | None = None


@dataclass(frozen=True)
class SystemOne:
    connection: "ModelConnection"

    def warm(self) -> None:
        self.connection.warm("/v1/models")

    async def ask(self, state: Any, questions: Mapping[str, AskedQuestion]) -> Answers:
        endpoint, started = self.connection.endpoint, time.perf_counter()

        def read(json: Any, request_id: str | None) -> Answers:
            try:
                body = msgspec.convert(json, _Body)
            except msgspec.ValidationError as error:
                raise bad_answer(f"sent a reply that is not a System One answer ({error})") from None
            usage = body.usage or _Usage()
            tokens = usage.input_tokens or 0, usage.output_tokens or 0
            return Answers(
                answers={name: _checked(name, asked, body.answers.get(name)) for name, asked in questions.items()},
                model=plain(body.model or endpoint.model, endpoint),
                tokens=sum(tokens),
                cost=endpoint.cost(*tokens) if usage.cost is None else usage.cost,
                request_id=request_id or (body.id and plain(body.id, endpoint)),
                ms=round((time.perf_counter() - started) * 1000, 1),
            )

        sent = {"model": endpoint.model, "state": state, "questions": msgspec.to_builtins(dict(questions))}
        return await request(self.connection, "/v1/systemone", sent, read)


def _checked(name: str, asked: AskedQuestion, answer: _Answer | None) -> Answer:
    if answer is None:
        raise bad_answer(f"left the question `{name}` unanswered")
    if answer.type == "refusal":
        raise refusal()
    if answer.type not in (None, asked.type) or getattr(answer, asked.type) is None:
        raise bad_answer(f"gave no {asked.type} for the question `{name}`")
    if asked.type == "noul":
        return Answer(type="noul", noul=min(1.0, answer.noul or 0))
    criteria = list(asked.criteria or ())
    return _choice(name, criteria, answer) if asked.type == "choice" else _score(name, len(criteria), answer)


def _choice(name: str, options: list[str], answer: _Answer) -> Answer:
    if answer.choice not in options:
        raise bad_answer(f"chose an option that was never offered for `{name}`: {answer.choice}")
    assert answer.choice is not None
    if not answer.probabilities:
        # OpenRouter may leave them out. With no confidence either, the pick counts as a guess and clears no floor.
        return Answer(type="choice", choice=answer.choice, confidence=_stated_confidence(name, answer) or 0.0)
    probabilities = _distribution(name, options, answer.probabilities)
    chosen = probabilities[answer.choice]
    if chosen < max(probabilities.values()) - _WINNER_TOLERANCE:
        raise bad_answer(f"chose {answer.choice} for `{name}`, though it held another option likelier")
    confidence = round(choice_confidence(chosen, len(options)), 4)
    return Answer(type="choice", choice=answer.choice, confidence=confidence, probabilities=probabilities)


def _score(name: str, levels: int, answer: _Answer) -> Answer:
    if answer.score is None or not 0 <= answer.score <= levels - 1:
        raise bad_answer(f"gave `{name}` the score {answer.score}, outside its levels 0 to {levels - 1}")
    if not answer.probabilities:
        return Answer(type="score", score=answer.score, confidence=_stated_confidence(name, answer))
    probabilities = _distribution(name, [str(level) for level in range(levels)], answer.probabilities)
    weights = list(probabilities.values())
    likeliest = weights.index(max(weights))
    distance = sum(weight * abs(level - likeliest) for level, weight in enumerate(weights))
    distance_of_a_guess = sum(abs(level - (levels - 1) / 2) for level in range(levels)) / levels
    confidence = round(max(0.0, 1 - distance / distance_of_a_guess), 4)
    return Answer(type="score", score=answer.score, confidence=confidence, probabilities=probabilities)


def _distribution(name: str, options: list[str], probabilities: dict[str, float]) -> dict[str, float]:
    if strangers := probabilities.keys() - set(options):
        raise bad_answer(f"weighed an option that was never offered for `{name}`: {min(strangers)}")
    total = sum(probabilities.values())
    if abs(total - 1) > _SUM_TOLERANCE:
        raise bad_answer(f"gave probabilities for `{name}` that add up to {total:.2f}")
    # A sum above one must not lift a pick over its floor.
    return {option: round(probabilities.get(option, 0) / max(1, total), 4) for option in options}


def _stated_confidence(name: str, answer: _Answer) -> float | None:
    try:
        stated: float | None = msgspec.convert(answer.confidence, _Probability | None)
    except msgspec.ValidationError:
        raise bad_answer(f"gave `{name}` no probabilities, and a confidence that is not from 0 to 1") from None
    return stated

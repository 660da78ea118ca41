"""`model.ask`: typed questions for the decision model, outside any run."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct


class AskedQuestion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A choice (`criteria` maps options to descriptions), a noul (yes or no) or a score (`criteria` lists levels)."""

    type: Literal["choice", "noul", "score"]
    instructions: Any = None
    criteria: dict[str, Any] | list[Any] | None = None


class Ask(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    state: Any
    questions: Annotated[dict[str, AskedQuestion], Meta(min_length=1)]


class Answer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    type: Literal["choice", "noul", "score"]
    choice: str | None = None
    noul: float | None = None
    score: float | None = None
    confidence: float | None = None
    probabilities: dict[str, float] | None = None


class Answers(Struct, frozen=True, kw_only=True):
    answers: dict[str, Answer]
    model: str
    tokens: int = 0
    cost: float = 0
    request_id: str | None = None
    ms: float = 0

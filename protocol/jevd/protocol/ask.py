"""`model.ask`: typed questions for the decision model, outside any run."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

MOST_OPTIONS = 255
MOST_LEVELS = 10


class AskedQuestion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A choice (`criteria` maps options to descriptions), a noul (yes or no) or a score (`criteria` lists levels)."""

    type: Literal["choice", "noul", "score"]
    instructions: Any = None
    criteria: dict[str, Any] | list[Any] | None = None

    def __post_init__(self) -> None:
        criteria = self.criteria or {}
        if self.type == "choice":
            if not all(isinstance(option, str) and option for option in criteria):
                raise ValueError("each option of a choice needs a name, in text")
            if not 2 <= len(set(criteria)) <= MOST_OPTIONS:
                raise ValueError(f"a choice needs 2 to {MOST_OPTIONS} options in `criteria`, not {len(set(criteria))}")
        elif self.type == "score":
            if not isinstance(criteria, list) or not 2 <= len(criteria) <= MOST_LEVELS:
                raise ValueError(f"a score needs a list of 2 to {MOST_LEVELS} levels in `criteria`, lowest first")
        elif not isinstance(criteria, dict) or not criteria.keys() <= {"true", "false"}:
            raise ValueError("a noul's `criteria` may only describe `true` and `false`")
        elif not criteria and not self.instructions:
            raise ValueError("a noul needs `instructions` or `criteria`")


class Ask(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`state` is what the questions are about. Each is answered on its own, and cannot see another's answer."""

    state: str | dict[str, Any] | list[Any]
    questions: Annotated[dict[str, AskedQuestion], Meta(min_length=1)]


class Answer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`noul` is the probability of yes. `score` is the mean level, counted from 0."""

    type: Literal["choice", "noul", "score"]
    choice: str | None = None
    noul: float | None = None
    score: float | None = None
    confidence: float | None = None
    probabilities: dict[str, float] | None = None


class Answers(Struct, frozen=True, kw_only=True):
    """`model` is the version that answered. `cost` is in US dollars."""

    answers: dict[str, Answer]
    model: str
    tokens: int = 0
    cost: float = 0
    request_id: str | None = None
    ms: float = 0

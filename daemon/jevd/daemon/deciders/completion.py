"""A reply of the chat protocol, as its many servers spell it."""

import math
import re
from collections.abc import Mapping
from typing import Any

import msgspec
import regex
from msgspec import Struct

from jevd.daemon.deciders.failures import NOT_JSON, ServiceFailed, bad_answer, refusal
from jevd.daemon.deciders.system_one import Cost, Tokens

_MOST_TEXT_CHARACTERS = 2000
_CODE_FENCE = re.compile(r"\A\s*```(?:json)?|```\s*\Z")
_WHOLE, _CUT_OFF = ("stop", "eos", "eos_token"), ("length", "model_length")
# A tokenizer cuts a text into at least these pieces.
_PIECE = regex.compile(r"\p{L}+|\p{N}{1,3}|[^\s\p{L}\p{N}_]+")
_SMALLEST_CONTEXT = 256

Fields = Mapping[str, Mapping[str, Any]]
TEXT = {"type": "string"}
YES_OR_NO = {"type": "boolean"}
FROM_0_TO_1 = {"type": "number"}


class Token(Struct):
    token: str
    logprob: float | None = None
    top_logprobs: "list[Token] | None" = None

    @property
    def probability(self) -> float:
        return math.exp(min(0, self.logprob)) if self.logprob is not None else 0


class _Part(Struct):
    type: str = ""
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Logprobs(Struct):
    content: list[Token] | None = None


class _Choice(Struct):
    message: _Message | None = None
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Details(Struct):
    cached_tokens: Tokens | None = None
    upstream_inference_cost: Cost | None = None


class Counts(Struct):
    prompt_tokens: Tokens | None = None
    completion_tokens: Tokens | None = None
    total_tokens: Tokens | None = None
    prompt_tokens_details: _Details | None = None
    cost: Cost | None = None
    is_byok: bool | None = None
    cost_details: _Details | None = None

    @property
    def tokens(self) -> tuple[int, int]:
        """In and out. Gemini counts its thinking only in the total."""
        read = self.prompt_tokens or 0
        return read, max(self.completion_tokens or 0, (self.total_tokens or 0) - read)

    @property
    def charged(self) -> float | None:
        """With the user's own key, OpenRouter gives the provider's charge apart from its own."""
        upstream = self.cost_details.upstream_inference_cost if self.is_byok and self.cost_details else None
        return None if self.cost is None else self.cost + (upstream or 0)

    def show_a_cut(self, prompt: str, *, is_ollama: bool) -> bool:
        """Ollama drops the start of a long prompt in silence, and then counts exactly its context."""
        if (read := self.prompt_tokens or 0) < _SMALLEST_CONTEXT - 1:
            return False
        if is_ollama and 1 in (read.bit_count(), (read + 1).bit_count()):
            return True
        cached = self.prompt_tokens_details and self.prompt_tokens_details.cached_tokens
        return read + (cached or 0) < len(_PIECE.findall(prompt)) / 2


class Completion(Struct):
    choices: list[_Choice] = []
    model: str | None = None
    id: str | None = None
    usage: Counts | None = None

    @property
    def tokens(self) -> list[Token]:
        logprobs = self.choices[0].logprobs
        return (logprobs and logprobs.content) or []

    def content(self, cap: str) -> str:
        if not self.choices:
            raise bad_answer("sent no answer (it has no `choices`)")
        message, ending = self.choices[0].message or _Message(), self.choices[0].finish_reason or ""
        if message.refusal or ending.startswith("content_filter"):
            raise refusal(message.refusal or ending.partition(":")[2].strip())
        if ending in _CUT_OFF:
            fix = f"Use a model that thinks less, or raise `{cap}` in `extra_body` under [llm]."
            raise ServiceFailed("model_cut_off", "ran out of tokens, so its answer was cut off", fix)
        if ending not in _WHOLE:
            raise bad_answer(f"did not finish its answer (finish_reason: {ending or None})")
        if isinstance(message.content, list):
            return "".join(each.text for each in message.content if each.type == "text")
        return message.content or ""


def completion_in(json: Any) -> Completion:
    try:
        return msgspec.convert(json, Completion)
    except msgspec.ValidationError as error:
        raise bad_answer(f"sent a reply that is not a chat completion ({error})") from None


def held_to(fields: Fields, content: str) -> dict[str, Any]:
    """Some servers ignore the schema, so it is checked again here."""
    try:
        answer = msgspec.json.decode(_CODE_FENCE.sub("", content))
    except NOT_JSON:
        raise bad_answer("gave an answer that is cut off or is not JSON") from None
    if not isinstance(answer, dict):
        raise bad_answer("gave an answer that is not a JSON object")
    for name, kind in fields.items():
        value = answer.get(name)
        if "enum" in kind and value is not None and value not in kind["enum"]:
            raise bad_answer(f"chose an option that was never offered: {value}")
        if not _fits(value, kind["type"]):
            raise bad_answer(f"gave an answer whose `{name}` is missing or does not fit the schema")
    return {name: answer[name] for name in fields}


def _fits(value: object, kind: str) -> bool:
    if kind == "string":
        return isinstance(value, str) and len(value) <= _MOST_TEXT_CHARACTERS
    if isinstance(value, bool):
        return kind == "boolean"
    return kind == "number" and isinstance(value, int | float) and 0 <= value <= 1

"""The OpenAI-compatible chat protocol, with each answer held to a schema."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from jevd.daemon.core.decision import Usage
from jevd.daemon.deciders.failures import NOT_JSON, ServiceFailed, bad_answer, messages_in, refusal
from jevd.daemon.deciders.retries import plain, request
from jevd.daemon.deciders.system_one import Cost, Tokens

if TYPE_CHECKING:
    from jevd.daemon.deciders.connection import ModelConnection

# Thinking counts towards the cap, so an answer that is cut off is asked for once more with room for it.
_OUTPUT_CAP, _ROOMY_OUTPUT_CAP = 1024, 4096
_MOST_TEXT_CHARACTERS = 2000
_CODE_FENCE = re.compile(r"\A\s*```(?:json)?|```\s*\Z")

Fields = Mapping[str, Mapping[str, Any]]
TEXT = {"type": "string"}
YES_OR_NO = {"type": "boolean"}
FROM_0_TO_1 = {"type": "number"}


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message | None = None
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: Tokens | None = None
    completion_tokens: Tokens | None = None
    cost: Cost | None = None


class _Body(Struct):
    choices: list[_Choice] = []
    error: Any = None
    model: str | None = None
    id: str | None = None
    usage: _Usage | None = None


@dataclass(frozen=True)
class Chat:
    connection: "ModelConnection"

    def warm(self) -> None:
        self.connection.warm("/models")

    async def ask(self, name: str, instructions: str, state: object, fields: Fields) -> tuple[dict[str, Any], Usage]:
        """An object with exactly `fields`, and what all tries at it cost."""
        endpoint = self.connection.endpoint
        schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
        sent = {
            "model": endpoint.model,
            "messages": [
                {"role": "system", "content": instructions},
                {"role": "user", "content": msgspec.json.encode(state).decode()},
            ],
            "response_format": {"type": "json_schema", "json_schema": {"name": name, "strict": True, "schema": schema}},
        }
        spent = Usage()

        def read(json: Any, request_id: str | None) -> dict[str, Any]:
            nonlocal spent
            try:
                body = msgspec.convert(json, _Body)
            except msgspec.ValidationError as error:
                raise bad_answer(f"sent a reply that is not a chat completion ({error})") from None
            usage = body.usage or _Usage()
            tokens = usage.prompt_tokens or 0, usage.completion_tokens or 0
            spent = Usage(
                model=plain(body.model or endpoint.model, endpoint),
                tokens=spent.tokens + sum(tokens),
                cost=spent.cost + (endpoint.cost(*tokens) if usage.cost is None else usage.cost),
                request_id=request_id or (body.id and plain(body.id, endpoint)),
            )
            return _held_to(fields, _content_of(body, endpoint.preset.output_cap))

        async def ask_within(cap: int) -> tuple[dict[str, Any], Usage]:
            body = {endpoint.preset.output_cap: cap, **endpoint.preset.body, **sent}
            return await request(self.connection, "/chat/completions", body, read), spent

        try:
            return await ask_within(_OUTPUT_CAP)
        except ServiceFailed as failure:
            if failure.reason != "model_cut_off":
                raise
        return await ask_within(_ROOMY_OUTPUT_CAP)


def _content_of(body: _Body, cap: str) -> str:
    if not body.choices:
        raise bad_answer(f"sent no answer ({': '.join(messages_in(body.error)) or 'it has no `choices`'})")
    message, ending = body.choices[0].message or _Message(), body.choices[0].finish_reason
    if message.refusal or ending == "content_filter":
        raise refusal(message.refusal)
    if ending == "length":
        fix = f"Use a model that thinks less, or raise `{cap}` in `extra_body` under [llm]."
        raise ServiceFailed("model_cut_off", "ran out of tokens, so its answer was cut off", fix)
    if ending != "stop":
        raise bad_answer(f"did not finish its answer (finish_reason: {ending})")
    return message.content or ""


def _held_to(fields: Fields, content: str) -> dict[str, Any]:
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

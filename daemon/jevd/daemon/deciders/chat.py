"""The OpenAI-compatible chat protocol, with each answer held to a schema."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import msgspec

from jevd.daemon.core.decision import Usage
from jevd.daemon.deciders.completion import Counts, Fields, Token, completion_in, held_to
from jevd.daemon.deciders.failures import ServiceFailed
from jevd.daemon.deciders.retries import plain, request

if TYPE_CHECKING:
    from jevd.daemon.deciders.connection import ModelConnection

# Thinking counts towards the cap, so an answer that is cut off is asked for once more with room for it.
_OUTPUT_CAP, _ROOMY_OUTPUT_CAP = 1024, 4096
_ALTERNATIVES = 5

Feature = Literal["logprobs", "schema", "max_tokens"]
# How a server's refusal names each.
_REFUSALS: dict[Feature, str] = {
    "logprobs": r"log_?probs|requested parameters",
    "schema": r"response_format|schema",
    "max_tokens": r"max_completion_tokens",
}


@dataclass(frozen=True)
class Answered:
    fields: dict[str, Any]
    usage: Usage  # of all tries
    tokens: list[Token]  # where they were asked for, and the server gives them


@dataclass(frozen=True)
class Chat:
    connection: "ModelConnection"
    _refused: set[Feature] = field(default_factory=set)  # the server is not asked for these again

    def warm(self) -> None:
        self.connection.warm("/models")

    async def ask(
        self, name: str, instructions: str, state: object, fields: Fields, *, with_logprobs: bool = False
    ) -> Answered:
        """The answer has exactly `fields`."""
        endpoint, cap, spent = self.connection.endpoint, _OUTPUT_CAP, Usage()
        schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
        prompt = msgspec.json.encode(state).decode()

        def read(json: Any, request_id: str | None) -> Answered:
            nonlocal spent
            reply = completion_in(json)
            counts = reply.usage or Counts()
            cost = endpoint.cost(*counts.tokens) if counts.charged is None else counts.charged
            spent += Usage(
                model=plain(reply.model or endpoint.model, endpoint),
                tokens=sum(counts.tokens),
                cost=cost,
                unpriced_tokens=0 if endpoint.is_priced or counts.charged is not None else sum(counts.tokens),
                request_id=request_id or (reply.id and plain(reply.id, endpoint)),
            )
            if counts.show_a_cut(instructions + prompt, is_ollama=endpoint.preset_name == "ollama"):
                cause = f"read only {counts.prompt_tokens:,} tokens of the request, and dropped the rest"
                raise ServiceFailed("model_input_too_long", cause, "Give the server a larger context.")
            return Answered(held_to(fields, reply.content(self._cap_field)), spent, reply.tokens)

        while True:
            refused = set(self._refused)
            body = self._body(name, instructions, prompt, schema, cap, with_logprobs=with_logprobs)
            try:
                return await request(self.connection, "/chat/completions", body, read)
            except ServiceFailed as failure:
                named = {it for it, words in _REFUSALS.items() if re.search(words, failure.cause, re.IGNORECASE)}
                if failure.reason in ("model_rejected", "model_key_refused") and named - refused:
                    self._refused.update(named)
                elif failure.reason == "model_cut_off" and cap < _ROOMY_OUTPUT_CAP:
                    cap = _ROOMY_OUTPUT_CAP
                else:
                    raise

    @property
    def _cap_field(self) -> str:
        preset = self.connection.endpoint.preset
        if "max_tokens" in self._refused or "max_completion_tokens" in preset.body:
            return "max_completion_tokens"
        return "max_tokens" if "max_tokens" in preset.body else preset.output_cap

    def _body(
        self, name: str, instructions: str, prompt: str, schema: dict[str, Any], cap: int, *, with_logprobs: bool
    ) -> dict[str, Any]:
        endpoint = self.connection.endpoint
        strict = {"type": "json_schema", "json_schema": {"name": name, "strict": True, "schema": schema}}
        body = {
            self._cap_field: cap,
            "response_format": {"type": "json_object"} if "schema" in self._refused else strict,
        }
        if with_logprobs and "logprobs" not in {*self._refused, *endpoint.preset.body}:
            body |= {"logprobs": True, "top_logprobs": _ALTERNATIVES}
        body |= endpoint.preset.body
        if body["response_format"] != strict:
            kinds = {each: about["type"] for each, about in schema["properties"].items()}
            instructions += f" The answer is one object with these fields: {msgspec.json.encode(kinds).decode()}."
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": prompt}]
        return {**body, "model": endpoint.model, "messages": messages}

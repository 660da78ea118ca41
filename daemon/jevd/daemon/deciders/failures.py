"""What a model service's failure means: whether another try can help, and what the user should do."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from typing import Any

import msgspec

from jevd.daemon.deciders.endpoint import Endpoint
from jevd.protocol.reasons import Reason

NOT_JSON = (msgspec.DecodeError, UnicodeError, RecursionError)
_TOO_LONG = re.compile(
    "max_tokens_exceeded|context_length_exceeded|exceed_context_size|maximum context length"
    "|exceeds the maximum number of tokens|prompt is too long",
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(r"insufficient_quota|credit_balance_exhausted|billing_hard_limit|(spend|usage)_limit_exceeded")
_UPSTREAM = ("metadata", "raw")  # where a gateway puts its provider's own words


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def request_id(self) -> str | None:
        return self.headers.get("x-typesafe-request-id") or self.headers.get("x-request-id")

    @property
    def is_html(self) -> bool:
        return self.body.lstrip().startswith(b"<")


@dataclass
class ServiceFailed(Exception):
    """`reason` is stable. `cause` completes a sentence that starts with the service's name."""

    reason: Reason
    cause: str
    fix: str = ""
    retry: bool = False
    wait: float | None = None  # the seconds that the service asked for

    def __str__(self) -> str:
        return f"{self.cause} {self.fix}".strip()


def bad_answer(cause: str) -> ServiceFailed:
    return ServiceFailed("model_bad_answer", cause, "Check that the model and the server suit this use.", retry=True)


def refusal(words: object = None) -> ServiceFailed:
    cause = f"refused to answer: {words}" if words else "refused to answer"
    return ServiceFailed("model_refused", cause, "Reword the goal or question, or use another model.")


def json_of(reply: Reply, endpoint: Endpoint) -> Any:
    """The body of a good reply."""
    if reply.status != 200:
        raise _failure(reply, endpoint)
    if not reply.body.strip():
        raise ServiceFailed("model_bad_answer", "sent an empty reply", "Try again later.", retry=True)
    if reply.is_html:
        fix = f"Check {endpoint.variables.base_url}, and any proxy on the way."
        raise ServiceFailed("model_bad_answer", "sent an HTML page in place of JSON", fix, retry=True)
    try:
        json = msgspec.json.decode(reply.body)
    except NOT_JSON:
        raise bad_answer("sent JSON that is cut off or malformed") from None
    if isinstance(json, dict) and json.get("error") and not (json.get("choices") or json.get("answers")):
        code: Any = isinstance(json["error"], dict) and json["error"].get("code")  # OpenRouter's real status
        raise _failure(replace(reply, status=code if code in range(400, 600) else 502), endpoint)
    return json


def _failure(reply: Reply, endpoint: Endpoint) -> ServiceFailed:
    status, variables = reply.status, endpoint.variables
    said = "an HTML page" if reply.is_html else _words_of(reply.body)
    how = f"(HTTP {status}: {said})" if said else f"(HTTP {status})"
    if _TOO_LONG.search(said):
        return ServiceFailed("model_input_too_long", f"found the request too long {how}", "Send less text.")
    if status == 403 and reply.is_html:
        fix = "This is not about the key: text such as shell commands or system paths can set a firewall off."
        return ServiceFailed("model_blocked", f"is behind a firewall that blocked the request {how}", fix)
    if status == 403 and b'"reasons"' in reply.body:  # OpenRouter's moderation
        return refusal(said)
    # Gemini answers a bad key with 400.
    if status in (401, 403) or (status == 400 and re.search(r"api.key", said, re.IGNORECASE)):
        fix = f"Set {endpoint.key_variable} to a valid key, then restart the daemon with `jevd stop`."
        return ServiceFailed("model_key_refused", f"refused the key {how}", fix)
    if status == 402 or _NO_CREDIT.search(said):
        return ServiceFailed("model_no_credit", f"has no credit left for this key {how}", "Top up the account.")
    if status == 429:
        fix = "Run fewer jobs at once, or try again later."
        return ServiceFailed("model_rate_limited", f"is rate limiting this key {how}", fix, True, _wait_of(reply))
    if status == 501 or (status == 404 and endpoint.section == "jev" and "model" not in said.lower()):
        fix = f"Use a server and a model that can answer this, or check {variables.base_url}."
        return ServiceFailed("model_rejected", f"does not serve this kind of request {how}", fix)
    if status == 408 or status >= 500:
        cause = f"is {'overloaded' if status == 529 else 'failing'} {how}"
        return ServiceFailed("model_unavailable", cause, "Try again later.", True, _wait_of(reply))
    fix = f"Check {variables.model} (now {endpoint.model}), {variables.base_url} and {variables.preset}."
    if 300 <= status < 400:
        return ServiceFailed("model_rejected", f"redirects elsewhere, where the key is not sent {how}", fix)
    return ServiceFailed("model_rejected", f"rejected the request {how}", fix)


def _words_of(body: bytes) -> str:
    try:
        return ": ".join(dict.fromkeys(_messages_in(msgspec.json.decode(body))))
    except NOT_JSON:
        return body.decode(errors="replace").strip()


def _messages_in(error: Any, depth: int = 0) -> list[str]:
    """The codes and sentences in any provider's error. A 422's `input` echoes the request, and is left out."""
    if isinstance(error, str):
        return [error] if error else []
    if isinstance(error, dict):
        names = (
            "detail",
            "error",
            "errors",
            "error_type",
            "type",
            "code",
            "status",
            "loc",
            "message",
            "msg",
            *_UPSTREAM,
        )
        error = [error.get(name) for name in names]
    if isinstance(error, list) and depth < 8:
        return [message for part in error[:20] for message in _messages_in(part, depth + 1)]
    return []


def _wait_of(reply: Reply) -> float | None:
    with suppress(KeyError, ValueError):
        return max(0.0, float(reply.headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0.0, float(reply.headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(reply.headers["retry-after"]).timestamp() - time.time())
    delay = re.search(rb'"retryDelay":\s*"(\d+(?:\.\d+)?)s"', reply.body)
    return float(delay[1]) if delay else None

"""Typed questions for `model.ask`: reading them and their inputs from files, and asking about many inputs at once."""

import asyncio
import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec import Struct

from jevd.clients.client import Client
from jevd.clients.errors import BadSetup, ClientError, Unreachable
from jevd.protocol import methods
from jevd.protocol.ask import Answer, Ask, AskedQuestion
from jevd.protocol.errors import InvalidParams, ModelFailed, RpcError
from jevd.protocol.mistakes import explain

_MOST_LINE_CHARACTERS = 1_000_000
# After one of these, every later line would fail in the same way.
_HOPELESS = ("model_key_refused", "model_no_credit")


class Line(Struct, omit_defaults=True):
    """One input, and what came of it: `answers` or `error`."""

    line: int
    input: Any
    answers: dict[str, Answer] | None = None
    error: str | None = None
    model: str | None = None
    tokens: int = 0
    cost: float = 0


def decoded(content: bytes, name: str) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadSetup(f"{name} is not UTF-8 text (line {line}). Save it as UTF-8.") from None


def read_questions(path: Path) -> dict[str, AskedQuestion]:
    """From YAML or JSON that maps a name to each question."""
    text = decoded(path.read_bytes(), str(path))
    try:
        # The base loader reads all as text, so that an option called `no` or `10` keeps its name.
        found = json.loads(text) if path.suffix.lower() == ".json" else yaml.load(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise BadSetup(f"{path}, line {line}: {error.problem}. Text with a colon or ? may need quotes.") from None
    except (ValueError, yaml.YAMLError) as error:
        raise BadSetup(f"{path} cannot be read: {' '.join(str(error).split())}") from None
    if not isinstance(found, dict) or not found:
        raise BadSetup(f"{path} must map a name to each question, as in `urgent: {{type: noul, instructions: ...}}`.")
    return {name: question_from(fields, f"{path}: the question `{name}`") for name, fields in found.items()}


def question_from(fields: Any, where: str) -> AskedQuestion:
    if isinstance(fields, dict) and isinstance(criteria := fields.get("criteria"), dict):
        described = {name: None if text in ("", "~", "null") else text for name, text in criteria.items()}
        fields = {**fields, "criteria": described}
    try:
        return msgspec.convert(fields, AskedQuestion)
    except msgspec.ValidationError as error:
        raise BadSetup(f"{where}: {explain(error, AskedQuestion)}") from None


def read_lines(text: str, name: str) -> list[Line]:
    """JSON Lines. Blank lines are skipped, and a bad line gets its error while the others go on."""
    # Not splitlines, which also splits at characters that JSON allows inside a string.
    lines = [(number, each) for number, each in enumerate(re.split(r"\r\n?|\n", text), 1) if each.strip()]
    if not lines:
        raise BadSetup(f"{name} has no inputs. Put one JSON value on each line.")
    if lines[0][1].strip() in ("[", "{", "[{"):
        raise BadSetup(f"{name} spreads a value over several lines. Put one on each line, as `jq -c '.[]'` does.")
    return [_line(number, each) for number, each in lines]


def _line(number: int, text: str) -> Line:
    if len(text) > _MOST_LINE_CHARACTERS:
        return Line(number, text[:100], error=f"The line has over {_MOST_LINE_CHARACTERS:,} characters.")
    try:
        state = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        fix = "" if text.lstrip()[0] in '{["' else " Plain text goes in double quotes."
        return Line(number, text, error=f"The line is not JSON ({error}).{fix}")
    is_state = isinstance(state, str | dict | list)
    return Line(number, state, error=None if is_state else "An input must be text, an object or an array.")


async def ask_each(
    client: Client,
    questions: dict[str, AskedQuestion],
    lines: Sequence[Line],
    jobs: int,
    report: Callable[[Line], None],
) -> None:
    """Reports each line once, in order. If it is cancelled, the answers that are already in are still reported."""
    waiting, reported = iter(lines), 0
    hopeless: str | None = None

    def is_settled(line: Line) -> bool:
        return line.answers is not None or line.error is not None

    async def settle(line: Line) -> None:
        nonlocal hopeless
        try:
            reply = await client.call(methods.ASK, Ask(state=line.input, questions=questions))
        except (RpcError, ClientError) as error:
            line.error = str(error)
            reason = error.data.get("reason") if isinstance(error, ModelFailed) and error.data else None
            if reason in _HOPELESS or type(error) in (InvalidParams, Unreachable):
                hopeless = f"It was not asked. {error}"
        else:
            line.answers, line.model, line.tokens, line.cost = reply.answers, reply.model, reply.tokens, reply.cost

    async def work() -> None:
        nonlocal reported
        for line in waiting:
            line.error = line.error or hopeless
            if line.error is None:
                await settle(line)
            while reported < len(lines) and is_settled(lines[reported]):
                reported += 1
                report(lines[reported - 1])

    workers = [asyncio.create_task(work()) for _ in range(jobs)]
    try:
        await asyncio.gather(*workers)
    except asyncio.CancelledError:
        for line in filter(is_settled, lines[reported:]):
            report(line)
        raise
    finally:
        for worker in workers:
            worker.cancel()

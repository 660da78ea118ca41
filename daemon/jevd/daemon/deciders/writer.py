"""The writer: an LLM's text for the fields that the run and the goal leave open."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from jevd.daemon.core.decision import Question, Usage
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.view import View, describe_field
from jevd.daemon.deciders import prompts
from jevd.daemon.deciders.chat import TEXT, Chat
from jevd.daemon.deciders.decider import Written
from jevd.daemon.deciders.model_request import asking, state_of
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.text import position_of, slug, squeeze
from jevd.daemon.language.tokens import tokens_of
from jevd.protocol.screen import MULTILINE, Control

_MOST_FIELDS = 40


@dataclass(frozen=True)
class LlmWriter:
    chat: Chat

    async def write(self, question: Question, fields: Sequence[Control]) -> Written:
        named: dict[str, Control] = {}
        wanted = sorted((field for field in fields if not field.secret), key=lambda field: not field.required)
        for number, field in enumerate(wanted[:_MOST_FIELDS], 1):
            name = slug(question.redact(name_of(field)))[:40]
            named[name if name and name not in named else f"{name or 'field'}__{number}"] = field
        if not named:
            return Written({}, Usage())

        async def ask(view: View) -> Written:
            described = {name: describe_field(question.redact.control(field)) for name, field in named.items()}
            state = {**state_of(view), "fields": described}
            answer, usage = await self.chat.ask("write", prompts.WRITER, state, dict.fromkeys(named, TEXT))
            texts = {}
            for name, field in named.items():
                text = _typeable(self.chat.connection.endpoint.scrub(answer[name]), field)
                if text and (_is_in(text, view.task) or not _is_credential(field, question)):
                    texts[field.id] = text
            return Written(texts, usage)

        return await asking(View(question), ask)


def _typeable(text: str, field: Control) -> str:
    """A line break or a tab in a one-line field would submit the form or leave the field."""
    lines = ["".join(each for each in squeeze(line) if each.isprintable()) for line in text.strip().splitlines()]
    return ("\n" if field.input_type in MULTILINE else " ").join(lines)


def _is_in(text: str, task: str) -> bool:
    """As whole tokens: `ada` is not in `ada@example.com`, nor `password` in `{password}`."""
    return position_of(_unquoted(text), _unquoted(task)) is not None


def _unquoted(text: str) -> tuple[str, ...]:
    parts = (_unquoted(each.text[1:-1]) if each.kind == "quote" else (each.text,) for each in tokens_of(text))
    return tuple(chain.from_iterable(parts))


def _is_credential(field: Control, question: Question) -> bool:
    """By its wording, or because it names the account on a sign-in form."""
    if phrases("password", "credentials").within(terms(f"{name_of(field)} {field.hint or ''}")):
        return True
    beside = [each for each in question.screen.fields_beside(field) if each.role == "textfield"]
    return len(beside) <= 3 and sum(each.secret for each in beside) == 1

"""The writer: an LLM's text for the fields that the run and the goal leave open."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from jevd.daemon.core.decision import Question, Usage
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.search import shows
from jevd.daemon.core.view import View, describe_field, earlier_screens
from jevd.daemon.deciders import prompts
from jevd.daemon.deciders.chat import Chat
from jevd.daemon.deciders.completion import TEXT
from jevd.daemon.deciders.decider import Written
from jevd.daemon.deciders.model_request import asking, state_of
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.text import fold, position_of, slug, squeeze
from jevd.daemon.language.tokens import tokens_of
from jevd.daemon.matching.grades import has_text
from jevd.protocol.screen import MULTILINE, Control

_MOST_FIELDS = 40


@dataclass(frozen=True)
class LlmWriter:
    chat: Chat

    async def write(self, question: Question, fields: Sequence[Control]) -> Written:
        named: dict[str, Control] = {}
        wanted = sorted((it for it in fields if not it.secret), key=lambda it: (it is not fields[0], not it.required))
        for number, field in enumerate(wanted[:_MOST_FIELDS], 1):
            name = slug(question.redact(name_of(field)))[:40]
            named[name if name and name not in named else f"{name or 'field'}__{number}"] = field
        if not named:
            return Written({}, Usage())

        async def ask(view: View) -> Written:
            described = {name: describe_field(question.redact.control(field)) for name, field in named.items()}
            # As a list, since a small model copies a description that has the shape of its answer.
            asked = [{"name": name, "is": description} for name, description in described.items()]
            state = {"earlier_screens": earlier_screens(question), **state_of(view), "fields": asked}
            answer = await self.chat.ask("write", prompts.WRITER, state, dict.fromkeys(named, TEXT))
            texts = {}
            for name, field in named.items():
                text = _typeable(self.chat.connection.endpoint.scrub(answer.fields[name]), field)
                is_an_echo = _repeats_the_question(text, field, described[name], view.task)
                if text and not is_an_echo and (_is_in(text, view.task) or not _is_credential(field, question)):
                    texts[field.id] = text
            invented = frozenset(id_ for id_, text in texts.items() if not _has_a_source(text, question, view.task))
            return Written(texts, answer.usage, invented)

        return await asking(View(question), ask)


def _repeats_the_question(text: str, field: Control, description: str, task: str) -> bool:
    if fold(text) in (fold(task), fold(field.value or "")) or fold(text).startswith(fold(description)[:20]):
        return text == (field.value or "") or fold(text) != fold(field.value or "")  # a change of case is a change
    return fold(text) == fold(name_of(field)) and not _is_in(text, task)


def _has_a_source(text: str, question: Question, task: str) -> bool:
    screens = (question.screen, *(step.screen for step in question.history))
    held = (task, *question.goal.inputs.values.values(), *(each.value or "" for each in question.screen.controls))
    return any(has_text(each, text, any_case=True) for each in held) or any(shows(each, text) for each in screens)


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

"""`{name}` in goals, checks and recordings. `{{name}}` is the text `{name}` itself; other braces are just text."""

import re
import secrets
import string
from collections.abc import Callable

UNIQUE = "unique"
PLACEHOLDER = re.compile(r"\{\{(?P<escaped>[^\W\d][\w.-]*)\}\}|\{(?P<name>[^\W\d][\w.-]*)\}")
_LOOKALIKE = re.compile(r"\{[^\W\d][\w.-]*\}")


def new_unique() -> str:
    """What `{unique}` stands for in one run."""
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(8))


def names_in(template: str) -> list[str]:
    return [found["name"] for found in PLACEHOLDER.finditer(template) if found["name"]]


def expand(template: str, text_of: Callable[[str], str]) -> str:
    """One pass, so that a value which looks like a placeholder stays text."""
    return PLACEHOLDER.sub(lambda found: text_of(found["name"]) if found["name"] else found[0][1:-1], template)


def literal(text: str) -> str:
    """The template that expands to exactly `text`. Text from an app or a model must pass through here."""
    return _LOOKALIKE.sub(r"{\g<0>}", text)

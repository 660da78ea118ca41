"""The scripts in `page/`, joined into the one that every document runs first."""

from functools import cache
from importlib.resources import files

import msgspec

from jevd.daemon.language.lexicon import groups
from jevd.daemon.targets.screen_words import any_of

REPORT_BINDING = "__jevdReport"

# Each may use, as it loads, what the earlier ones define.
_ORDER = (
    *("dom", "listeners", "work", "errors", "settle"),
    *("names", "editors", "tooltips", "hover", "places", "landmarks", "walk", "cells", "rows", "structure", "titles"),
    *("captions", "covers", "controls", "locators", "sight", "observe", "drawn"),
    *("binding", "guard", "actions", "dragging", "api"),
)
_WORD_LISTS = (
    *("busy_openings", "ongoing_openings", "ongoing_endings", "error_words", "prompts", "label_asides"),
    *("refusals", "failures", "negations", "complaints", "cautions", "successes", "announcements"),
    *("moments", "time_ones", "time_units", "time_ago"),
)


@cache
def page_script(*, exclusive: bool) -> str:
    """`exclusive` says that no person shares the keyboard, so a key that no action expects can be withheld."""
    folder = files(__package__) / "page"
    body = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _ORDER)
    arguments = msgspec.json.encode([exclusive, _words()]).decode()
    return f'((EXCLUSIVE, WORDS) => {{\n"use strict";\nif (window.__jevd) return;\n{body}\n}})(...{arguments})'


def _words() -> dict[str, object]:
    signs = [(sign, meaning) for meaning, each in groups("screen_signs").items() for sign in each.written]
    return {name: any_of(f"screen_{name}") for name in _WORD_LISTS} | {"busy": any_of("busy"), "signs": signs}


def call_of(function: str, *arguments: object) -> str:
    """JSON is a JavaScript literal, so the arguments stay data."""
    return f"__jevd.{function}(...{msgspec.json.encode(arguments).decode()})"

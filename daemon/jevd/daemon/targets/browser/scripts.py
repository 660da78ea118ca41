"""The scripts in `page/`, joined into the one that every document runs first."""

from functools import cache
from importlib.resources import files

import orjson

REPORT_BINDING = "__jevdReport"

# Each may use, as it loads, what the earlier ones define.
_ORDER = (
    *("dom", "listeners", "work", "settle"),
    *("names", "hover", "places", "walk", "cells", "rows", "captions", "covers", "controls", "observe"),
    *("binding", "guard", "actions", "api"),
)


@cache
def page_script(*, exclusive: bool) -> str:
    """`exclusive` says that no person shares the keyboard, so a key that no action expects can be withheld."""
    folder = files(__package__) / "page"
    body = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _ORDER)
    return f'((EXCLUSIVE) => {{\n"use strict";\nif (window.__jevd) return;\n{body}\n}})({str(exclusive).lower()})'


def call_of(function: str, *arguments: object) -> str:
    """JSON is a JavaScript literal, so the arguments stay data."""
    return f"__jevd.{function}(...{orjson.dumps(arguments).decode()})"

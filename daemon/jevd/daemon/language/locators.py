"""A name that goes by the app's code and not by its words: testid="save", css="#save" or key="save"."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import regex

from jevd.protocol.placeholders import expand

LOCATOR = r"""(?i:(?:data-)?test-?id|css|key) ?= ?(?:"[^"]+"|'[^']+'|[“”][^“”]+[“”]|「[^「」]+」)"""
_LOCATOR = regex.compile(LOCATOR)
_TEST_IDS = ("data-testid", "data-test-id", "data-test", "data-cy", "data-qa", "flt-semantics-identifier")


class Locator(NamedTuple):
    kind: str  # testid, css or key
    text: str  # a template

    def as_css(self, raw: Callable[[str], str]) -> str:
        """A value in it stays text."""
        if self.kind == "css":
            return expand(self.text, lambda name: _escaped(raw(f"{{{name}}}")))
        names = _TEST_IDS if self.kind == "testid" else (*_TEST_IDS, "id", "name")
        return ",".join(f'[{name}="{_escaped(raw(self.text))}"]' for name in names)


@lru_cache(maxsize=256)
def locator_in(name: str) -> Locator | None:
    """`name` is a template, so that no value can be taken for one."""
    if "=" not in name or not _LOCATOR.fullmatch(name):
        return None
    kind, _, quoted = (each.strip() for each in name.partition("="))
    return Locator(kind.lower() if kind.lower() in ("css", "key") else "testid", quoted[1:-1])


def _escaped(text: str) -> str:
    return "".join(each if each.isalpha() else f"\\{ord(each):06x} " for each in text)

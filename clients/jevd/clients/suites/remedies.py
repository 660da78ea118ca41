"""The check that would catch a missed fault, written so that it can be pasted into its test."""

import json
import re

from jevd.clients.suites.placed import SuiteTest
from jevd.protocol.checks import Check
from jevd.protocol.events import Fault
from jevd.protocol.origins import origin_of
from jevd.protocol.receiving import fields_of

_ENGLISH_KEYWORDS = ("Given ", "When ", "Then ", "And ", "But ")
_UNQUOTABLE = re.compile('["“”「」\\\\<\n\r\u2028]')


def remedy(fault: Fault, test: SuiteTest) -> str:
    if fault.check is None:
        return fault.advice + (", in a group that a Then is bound to." if test.is_scenario else ".")
    if not test.is_scenario:
        return f"{fault.advice}: {_as_yaml(fault.check, test)}"
    return "\n  ".join([f"{fault.advice}:", *_in_a_scenario(fault, fault.check, test)])


def _in_a_scenario(fault: Fault, check: Check, test: SuiteTest) -> list[str]:
    """Steps that say it, or else a step and the group that it is bound to. Every language has the keyword `*`."""
    steps = (step for each in test.goals for step in (*each.keywords, each.bound_step or ""))
    is_english = any(each.startswith(_ENGLISH_KEYWORDS) for each in steps)
    when, then = ("When", "Then") if is_english else ("*", "*")
    if check.text and test.settings.language in (None, "en") and not _UNQUOTABLE.search(check.text + (check.row or "")):
        row = f' in the row with "{check.row}"' if check.row else ""
        return [*[f"{when} I reload the page"] * check.after_reload, f'{then} I should see "{check.text}"{row}']
    name = " ".join(["the change by", *re.findall(r"\w+", fault.names[0] if fault.names else "it"), "is stored"])
    return [
        f"{then} {name}",
        "and under `groups` in the suite that lists this feature:",
        f"{name}: [{{expect: [{_as_yaml(check, test)}]}}]",
    ]


def _as_yaml(check: Check, test: SuiteTest) -> str:
    fields = fields_of(check)
    if (url := fields.get("http")) and (origin := origin_of(url)):
        written = (each.http or "" for placed in test.goals for each in placed.goal.expect)
        fields["http"] = next((each for each in written if url == origin + each), url)
    # JSON's texts are YAML's too.
    return f"{{{', '.join(f'{name}: {json.dumps(value, ensure_ascii=False)}' for name, value in fields.items())}}}"

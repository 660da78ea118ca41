"""JUnit XML, in the dialect that GitLab, Jenkins, CircleCI and GitHub's reporters read."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePosixPath
from xml.etree import ElementTree as Xml

from jevd.clients.reports.outcomes import Outcome
from jevd.clients.reports.results import Results
from jevd.clients.suites.format import FEATURE, SUFFIXES
from jevd.clients.terminal import printable


def junit_xml(results: Results) -> bytes:
    outcomes, header = results.outcomes, results.header
    root = Xml.Element("testsuites", name="jevd")
    for _, group in groupby(outcomes, lambda each: each.file):
        cases = list(group)
        suite = _child(root, "testsuite", name=cases[0].suite, file=cases[0].file, timestamp=header.started[:19])
        for outcome in cases:
            _add_case(suite, outcome, header.allow_unverified)
        _count(suite, cases)
    _count(root, outcomes)
    Xml.indent(root)
    xml: bytes = Xml.tostring(root, "utf-8", xml_declaration=True)
    return xml + b"\n"


def _add_case(suite: Xml.Element, outcome: Outcome, allow_unverified: bool) -> None:
    where = {"classname": _class_name(outcome), "name": outcome.name, "file": outcome.file, "line": outcome.line}
    case = _child(suite, "testcase", **where, time=f"{outcome.ms / 1000:.3f}")
    properties = _child(case, "properties")
    for name in ("verdict", "reason", "run", "decider", "recording"):
        if value := getattr(outcome, name):
            _child(properties, "property", name=f"jevd.{name}", value=value)
    if outcome.verdict == "skipped":
        _child(case, "skipped", message=outcome.advice)
    elif outcome.verdict != "passed" and not (allow_unverified and outcome.verdict == "unverified"):
        # Surefire's element for a flaky test, which a reader that does not know it takes for no failure.
        tag = {"error": "error", "cancelled": "error", "flaky": "flakyFailure"}.get(outcome.verdict, "failure")
        problem = _child(case, tag, type=outcome.verdict, message=outcome.advice or outcome.verdict)
        heading = f"{outcome.place}: {outcome.verdict} ({outcome.reason})"
        problem.text = "\n".join(map(_text, [heading, *outcome.message.split("\n")]))
    notes = [*(f"healed {each}" for each in outcome.healed), *(f"warning: {each}" for each in outcome.warnings)]
    notes += [f"flaky: {outcome.how}. {outcome.advice}"] * (outcome.verdict == "flaky")
    if notes:
        _child(case, "system-out").text = "\n".join(map(_text, notes))


def _class_name(outcome: Outcome) -> str:
    """Jenkins splits it at the last dot. GitLab merges tests of one class and name, so it always has the path."""
    suffix = next((each for each in (*SUFFIXES, FEATURE) if outcome.file.endswith(each)), "")
    parts = [each for each in PurePosixPath(outcome.file.removesuffix(suffix)).parts if each != "/"]
    own_name = [outcome.suite] if outcome.suite != outcome.file else []
    return ".".join(each.replace(".", "_") for each in (*parts, *own_name))


def _count(element: Xml.Element, outcomes: Sequence[Outcome]) -> None:
    for name, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        element.set(name, str(sum(1 for _ in element.iter(tag))))
    element.set("time", f"{sum(each.ms for each in outcomes) / 1000:.3f}")


def _child(parent: Xml.Element, tag: str, /, **attributes: object) -> Xml.Element:
    return Xml.SubElement(parent, tag, {name: _text(value) for name, value in attributes.items()})


def _text(value: object) -> str:
    """XML has no way to write a control code or these two, and a reader refuses the whole file for one."""
    return printable(value).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")

"""From a request to a plan. Every mistake that can be found before the first action is found here."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import anyio
import msgspec

from jevd.daemon.core.budget import DEFAULT_BUDGET, overlay
from jevd.daemon.core.comparing import compile_pattern
from jevd.daemon.core.data_checks import compile_path, map_strings, strings_in, url_with_values
from jevd.daemon.core.gate import DEFAULT_FLOORS
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.limits import Limits
from jevd.daemon.core.options import Rules
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.language import commands as to
from jevd.daemon.language.lexicon import phrases
from jevd.daemon.language.locators import Locator, locator_in
from jevd.daemon.runs.connections import Connections, TargetHandle
from jevd.daemon.runs.policy import Policy
from jevd.daemon.runs.reading import read_goals
from jevd.daemon.targets.target import Warms
from jevd.protocol.checks import Check
from jevd.protocol.errors import InvalidParams, LimitExceeded
from jevd.protocol.mistakes import nearest
from jevd.protocol.origins import origin_of
from jevd.protocol.placeholders import UNIQUE, names_in, new_unique
from jevd.protocol.requests import Budget, Continue, File, Floors, FlutterOptions, Line, Look, Risk, Submit
from jevd.protocol.stubs import Stub, refuse_bad_headers

_KIND_OF_TARGET = {"state": "flutter", "script": "browser", "download": "browser"}


@dataclass(frozen=True)
class PlannedGoal:
    do: Goal | None
    expect: tuple[Check, ...]
    connection: TargetHandle


@dataclass(frozen=True)
class Plan:
    """`goals` end with those of the request's `after`."""

    request: Submit = field(repr=False)
    goals: tuple[PlannedGoal, ...]
    inputs: Inputs
    deciders: Deciders
    floors: Floors
    budget: Budget
    rules: Rules
    check_seconds: float
    warnings: tuple[str, ...] = ()

    @cached_property
    def locators(self) -> dict[TargetHandle, dict[str, Locator]]:
        found: dict[TargetHandle, dict[str, Locator]] = {}
        for goal in self.goals:
            found.setdefault(goal.connection, {}).update(_locators_of(goal))
        return found

    @property
    def own(self) -> range:
        """The indexes of the goals that give the verdict."""
        return range(len(self.request.goals))

    @property
    def after(self) -> range:
        return range(len(self.request.goals), len(self.goals))

    @property
    def connections(self) -> list[TargetHandle]:
        return list(dict.fromkeys(goal.connection for goal in self.goals))


async def make_plan(request: Submit, deciders: Deciders, connections: Connections, policy: Policy) -> Plan:
    """Raises InvalidParams, LimitExceeded or UnknownTarget."""
    _refuse_past_limits(request, policy.limits)
    files = {
        name: File(name=name, content=each) if isinstance(each, bytes) else each for name, each in request.files.items()
    }
    inputs = _with_given(Inputs({UNIQUE: new_unique()}, {}, files), request.values, request.secrets)

    goals = (*request.goals, *request.after)
    addresses = [goal.target or request.target or "" for goal in goals]
    browser = msgspec.structs.replace(request.browser, stubs=_with_values(request.browser.stubs, inputs))
    resolved = {address: connections.resolve(address, browser) for address in dict.fromkeys(addresses)}
    if browser.stubs and all(each.driver.kind != "browser" for each in resolved.values()):
        raise InvalidParams("`stubs` answer the requests of a web page. jevd does not see those of a Flutter app.")
    if sum(not each.is_lasting for each in resolved.values()) > policy.limits.browser_contexts:
        raise LimitExceeded(f"The run opens more than {policy.limits.browser_contexts} pages, which is the limit.")
    for connection in resolved.values():  # while the goals are read
        if isinstance(connection.driver, Warms):
            connection.driver.warm(connection.address, browser)
    if not all(pattern.strip() for pattern in request.allow_errors):
        raise InvalidParams("A pattern of `allow_errors` is empty. Give words of the error, with * for any text.")
    plan = Plan(
        request=request,
        goals=tuple(PlannedGoal(None, goal.expect, resolved[at]) for goal, at in zip(goals, addresses, strict=True)),
        inputs=inputs,
        deciders=deciders,
        floors=overlay(DEFAULT_FLOORS, policy.floors, request.floors),
        budget=overlay(DEFAULT_BUDGET, policy.budget, request.budget),
        rules=rules_for(request, resolved.values(), policy),
        check_seconds=policy.check_seconds if request.check_seconds is None else request.check_seconds,
        warnings=_unused_launch(request.flutter, resolved.values()),
    )
    wordings = {index: goal.do for index, goal in enumerate(goals) if goal.do}
    return _checked(await _worded(plan, wordings, {index: goal.lines for index, goal in enumerate(goals)}))


def rules_for(request: Submit | Look, connections: Iterable[TargetHandle], policy: Policy) -> Rules:
    own_origins = {each.address.origin for each in connections if each.address.origin}
    risk = Risk(submit=policy.risk.submit + request.risk.submit, never=policy.risk.never + request.risk.never)
    if not all(pattern.strip() for pattern in risk.submit + risk.never):
        raise InvalidParams("A `risk` pattern is empty. Give a label or key, with * for any text.")
    return Rules(risk, frozenset({*own_origins, *map(_origin, request.origins)}))


async def continue_plan(plan: Plan, index: int, request: Continue, limits: Limits) -> Plan:
    """The plan of a stopped run, with what the user has added. The budget starts afresh."""
    if request.goal is not None and not request.goal.strip():
        raise InvalidParams("`goal` is empty. Reword the goal, or leave it out.")
    _refuse_long_text(request, [request.goal], limits)
    plan = replace(
        plan,
        inputs=_with_given(plan.inputs, request.values, request.secrets),
        floors=overlay(plan.floors, request.floors),
        budget=overlay(plan.budget, request.budget),
        warnings=(),
    )
    return _checked(await _worded(plan, {index: request.goal} if request.goal else {}, {}))


def _unused_launch(options: FlutterOptions, connections: Iterable[TargetHandle]) -> tuple[str, ...]:
    given = [name for name, value in msgspec.structs.asdict(options).items() if value]
    if not given or any(each.address.launch is not None for each in connections):
        return ()
    return (f"Only flutter:FOLDER is launched by jevd, so these have no effect here: {', '.join(given)}.",)


def _refuse_past_limits(request: Submit, limits: Limits) -> None:
    goals = (*request.goals, *request.after)
    if len(goals) > limits.goals:
        raise LimitExceeded(f"The run has {len(goals)} goals; the limit is {limits.goals}. Split it.")
    size = sum(len(each if isinstance(each, bytes) else each.content) for each in request.files.values())
    if size > limits.upload_bytes:
        raise LimitExceeded(f"The files hold {size:,} bytes; the limit is {limits.upload_bytes:,}.")
    texts = (
        request.target,
        request.name,
        goals,
        request.values,
        request.secrets,
        request.risk,
        request.origins,
        request.allow_errors,
        request.flutter,
        request.browser.stubs,
    )
    _refuse_long_text(texts, [goal.do for goal in goals], limits)


def _refuse_long_text(texts: object, goals: list[str | None], limits: Limits) -> None:
    if any(len(goal or "") > limits.goal_characters for goal in goals):
        raise LimitExceeded(f"A goal is longer than the limit of {limits.goal_characters:,} characters. Split it.")
    if len(msgspec.json.encode(texts)) > limits.text_bytes:
        raise LimitExceeded(f"The goals, checks and values hold more than the limit of {limits.text_bytes:,} bytes.")


def _with_given(inputs: Inputs, values: dict[str, str], secrets: dict[str, str]) -> Inputs:
    for name in (*values, *secrets):
        if (name in values) + (name in secrets) + (name in inputs.files) > 1:
            raise InvalidParams(f"{name!r} is given twice among `values`, `secrets` and `files`. Rename one.")
    # A password is a secret, under whichever heading it was given.
    secrets = {
        **inputs.secrets,
        **{name: text for name, text in values.items() if name.lower().endswith(phrases("password").written)},
        **secrets,
    }
    values = {name: text for name, text in {**inputs.values, **values}.items() if name not in secrets}
    return Inputs(values, secrets, inputs.files)


def _with_values(stubs: tuple[Stub, ...], inputs: Inputs) -> tuple[Stub, ...]:
    written = msgspec.to_builtins(list(stubs))
    try:
        for text in strings_in(written):
            _refuse_unknown_names(text, inputs)
            if not inputs.secrets.keys().isdisjoint(names_in(text)):
                raise ValueError("a secret cannot go into a stub")
        return msgspec.convert(map_strings(written, inputs.shown), tuple[Stub, ...])
    except (ValueError, msgspec.ValidationError) as error:
        raise InvalidParams(f"In `stubs`: {error}.") from None


def _origin(text: str) -> str:
    if origin := origin_of(text.strip()):
        return origin
    raise InvalidParams(f"{text[:80]!r} in `origins` is not an origin. Write it like https://example.com.")


async def _worded(plan: Plan, wordings: dict[int, str], lines: dict[int, tuple[Line, ...]]) -> Plan:
    """The plan with these goals, by index."""
    has_do = [goal.do is not None or index in wordings for index, goal in enumerate(plan.goals)]
    numbered = {index: (sum(has_do[: index + 1]), wording) for index, wording in wordings.items()}
    request = plan.request
    # Many long goals take seconds to read, for which other runs should not stand still.
    read = partial(
        read_goals,
        numbered,
        lines,
        plan.inputs,
        request.language,
        has_recording=request.recording is not None,
        starts_afresh=request.restart or not plan.goals[0].connection.is_lasting,
    )
    goals, inputs = await anyio.to_thread.run_sync(read)
    lifted = inputs.secrets.keys() - plan.inputs.secrets.keys()
    places = (
        f"Goal {index + 1}" + f", line {number}," * bool(goal.scenario.keywords)
        for index, goal in goals.items()
        for number, line in enumerate(goal.template.split("\n"), 1)
        if not lifted.isdisjoint(names_in(line))
    )
    warnings = [
        f"{place} holds a password. jevd hides it, but it is safer as a secret: "
        "write {password} and pass --secret password=ENV_NAME."
        for place in dict.fromkeys(places)
    ]
    planned = tuple(replace(each, do=goals.get(index, each.do)) for index, each in enumerate(plan.goals))
    return replace(plan, goals=planned, inputs=inputs, warnings=(*plan.warnings, *warnings))


def _checked(plan: Plan) -> Plan:
    inputs = plan.inputs
    for number, goal in enumerate(plan.goals, 1):
        try:
            _refuse_bad_locators(goal, inputs)
            for clause in goal.do.parsed.clauses if goal.do else ():
                command = clause.command
                if isinstance(command, to.Remember):
                    inputs = _with_remembered(inputs, command.name, plan.inputs)
                _refuse_unknown_names(clause.written, inputs)
                if isinstance(command, to.Verify):
                    _refuse_bad_check(command.check, goal.connection, inputs)
                elif isinstance(command, to.Fill | to.Search):
                    _refuse_unknown_names(command.text.template, inputs)
            for check in goal.expect:
                _refuse_bad_check(check, goal.connection, inputs)
                if check.changes_by is not None:  # it is first read before anything has been remembered
                    _refuse_bad_check(check, goal.connection, plan.inputs)
        except ValueError as error:
            raise InvalidParams(Redactor(plan.inputs.secrets)(f"Goal {number}: {error}.")) from None
    return plan


def _locators_of(goal: PlannedGoal) -> dict[str, Locator]:
    said = (each.unquoted for each in goal.do.parsed.tokens) if goal.do else ()
    checked = (name for each in goal.expect for name in (each.control, each.label, each.rows, each.row, each.section))
    return {name: locator for name in (*said, *checked) if name and (locator := locator_in(name))}


def _refuse_bad_locators(goal: PlannedGoal, inputs: Inputs) -> None:
    for name, locator in _locators_of(goal).items():
        if not inputs.secrets.keys().isdisjoint(names_in(name)):
            raise ValueError(f"a secret cannot go into {name}")
        if locator.kind == "css" and goal.connection.driver.kind != "browser":
            raise ValueError(f'{name} needs a web page. Name a widget by key="…"')


def _with_remembered(inputs: Inputs, name: str, given: Inputs) -> Inputs:
    if name in given.secrets or name in given.files or name == UNIQUE:
        raise ValueError(f"{{{name}}} is taken. Remember the value under another name")
    return replace(inputs, values={**inputs.values, name: "0"})


def _refuse_unknown_names(template: str, inputs: Inputs) -> None:
    for name in names_in(template):
        if name not in inputs.names:
            near = nearest(name, inputs.names)
            fix = f"did you mean {{{near}}}? Else pass" if near else "pass"
            raise ValueError(
                f"{{{name}}} has no value; {fix} --value {name}=..., or write {{{{{name}}}}} for the text itself"
            )


def _refuse_bad_check(check: Check, connection: TargetHandle, inputs: Inputs) -> None:
    needed = _KIND_OF_TARGET.get(check.kind, connection.driver.kind)
    if needed != connection.driver.kind:
        raise ValueError(f"a `{check.kind}` check needs a {needed} target, and {connection.name} is not one")
    subject = "" if check.kind == "script" else check.subject
    headers = check.headers or {}
    texts = (check.row, check.section, check.value, check.contains, check.path, *headers.values())
    for template in (subject, *texts, *strings_in(check.equals)):
        _refuse_unknown_names(template or "", inputs)
    refuse_bad_headers({name: inputs.raw(value).strip() for name, value in headers.items()})
    if check.script is not None:
        if spliced := [name for name in re.findall(r"""['"]\{(\w+)\}['"]""", check.script) if name in inputs.names]:
            raise ValueError(
                f"nothing is spliced into a script; write values.{spliced[0]} in place of {{{spliced[0]}}}"
            )
    elif not inputs.raw(check.subject).strip():
        raise ValueError(f"the `{check.kind}` check is empty once its values are in place, so it would say nothing")
    if check.match == "pattern":
        compile_pattern(check.subject if check.value is None else check.value, inputs)
    if check.path is not None:
        compile_path(check.path, inputs)
    if check.http is not None:
        if set(names_in(check.http)) & set(inputs.secrets):
            raise ValueError("a secret cannot go into a check's URL; put it in `headers`")
        if origin_of(url_with_values(check.http, inputs)) is None:
            raise ValueError("an `http` check needs a URL that starts with http:// or https://")

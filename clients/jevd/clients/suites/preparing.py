"""From a test to its request. What is missing is found here, before any test runs."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from jevd.clients.suites.addresses import Addresses
from jevd.clients.suites.checking import unknown_names
from jevd.clients.suites.format import Secret, is_feature
from jevd.clients.suites.mistake import Mistake, shown_path
from jevd.clients.suites.placed import SuiteTest
from jevd.protocol.literals import DeciderName, TargetKind
from jevd.protocol.mistakes import nearest
from jevd.protocol.origins import origin_of
from jevd.protocol.placeholders import PLACEHOLDER, UNIQUE, expand, names_in, new_unique
from jevd.protocol.recording import Recording
from jevd.protocol.requests import BrowserOptions, File, FlutterOptions, Goal, Submit

Replay = Literal["auto", "frozen", "off", "record"]
Screenshots = Literal["off", "auto", "all"]

_MOST_FILE_BYTES = 16 * 1024 * 1024


@dataclass(frozen=True)
class Options:
    """What a command adds to the suites. Each overrides what a suite says."""

    replay: Replay = "auto"
    target: str | None = None
    decider: DeciderName | None = None
    timeout: float | None = None
    values: Mapping[str, str] | None = None
    screenshots: Screenshots = "off"
    headed: bool = False
    paused: bool = False
    device: str | None = None
    secrets: Mapping[str, str] | None = field(default=None, repr=False)
    retries: int = 0


class Prepared:
    def __init__(self, test: SuiteTest, options: Options, environment: Mapping[str, str]) -> None:
        self.test = test
        self._options = options
        self._environment = environment
        self._addresses = Addresses(test, options.target)
        self._goals = tuple(self._goal(placed.goal) for placed in test.all_goals)
        self.decider = options.decider or test.settings.decider or "auto"
        self.before_all: Prepared | None = Prepared(test.before_all, options, environment) if test.before_all else None

    @property
    def target_names(self) -> set[str]:
        """The targets that only the daemon knows."""
        own = {each for each in self._targets if each and kind_of(each) is None}
        return own | (self.before_all.target_names if self.before_all else set())

    @property
    def opens_a_headless_page(self) -> bool:
        return self._has_new_page and not self._options.headed

    @property
    def _has_new_page(self) -> bool:
        return any(kind_of(each) == "browser" and not each.lower().startswith("cdp:") for each in self._targets)

    @property
    def _targets(self) -> set[str]:
        return {goal.target or self._addresses.of_test or "" for goal in self._goals}

    @property
    def upload_bytes(self) -> int:
        paths = (self.test.settings_path.parent / file for file in self.test.files.values())
        return sum(path.stat().st_size for path in paths if path.is_file())

    def mistakes(self) -> Iterator[Mistake]:
        test, settings = self.test, self.test.settings
        for part, secrets in (("secrets", self._secrets), ("defines", self._secret_defines)):
            for name in (name for name, secret in secrets.items() if not self._environment.get(secret.env)):
                advice = (
                    f"The secret `{name}` needs the environment variable {secrets[name].env}, which is unset or empty."
                )
                yield test.mistake_in_setting((part, name), f"{advice} Set it before the run.")
        for name, file in test.files.items():
            if problem := _file_problem(test.settings_path.parent / file):
                yield test.mistake_in_setting(("files", name), problem)
        for origin in settings.origins:
            if origin_of(origin) is None:
                yield test.mistake_in_setting(("origins",), f"Write the origin `{origin}` like https://example.com.")
        try:
            self._sign_in_state()
        except (OSError, ValueError) as error:
            problem = error.strerror if isinstance(error, OSError) else "it is not a JSON object"
            advice = f"Cannot use {settings.browser.sign_in_state}: {problem}. Make it with `jevd target save`."
            yield test.mistake_in_setting(("browser", "sign_in_state"), advice)
        yield from self._mistakes_in_goals()
        if test.is_scenario:
            given = [*(self._options.values or ()), *(self._options.secrets or ())]
            yield from unknown_names(test, [*settings.values, *settings.secrets, *test.files, *given])
        yield from self.before_all.mistakes() if self.before_all else ()

    def unknown_targets(self, kinds: Mapping[str, TargetKind]) -> Iterator[Mistake]:
        for name in self.target_names - kinds.keys():
            near = nearest(name, list(kinds))
            fix = f"Did you mean `{near}`?" if near else "Write a URL with its http://, or use `jevd target add`."
            message = f"`{name}` is neither an address nor the name of a target. {fix}"
            if name == self._options.target:
                yield Mistake(None, None, f"--target {message}")
            elif lines := [placed.line for placed in self.test.all_goals if placed.goal.target == name]:
                yield Mistake(self.test.path, lines[0], message)
            else:
                yield self.test.mistake_in_setting(("target",), message)

    def request(
        self, recording: Recording | None, kinds: Mapping[str, TargetKind], sign_in: dict[str, Any] | None = None
    ) -> Submit:
        """`sign_in` is what `before_all` ended with. Raises OSError if one of its files has gone."""
        test, settings, options = self.test, self.test.settings, self._options
        is_flutter = any((kind_of(each) or kinds.get(each)) == "flutter" for each in self._targets)
        paths = {name: test.settings_path.parent / file for name, file in test.files.items()}
        secrets = {name: self._environment[each.env] for name, each in self._secrets.items()}
        secrets |= options.secrets or {}
        values = settings.values | dict(options.values or {})
        return Submit(
            goals=self._goals[: len(test.goals)],
            after=self._goals[len(test.goals) :],
            target=self._addresses.of_test,
            name=test.name,
            values=_with_unique({name: text for name, text in values.items() if name not in secrets}),
            secrets=secrets,
            files={name: File(name=path.name, content=path.read_bytes()) for name, path in paths.items()},
            language=settings.language,
            decider=self.decider,
            floors=settings.floors,
            budget=replace(settings.budget, seconds=options.timeout or settings.timeout or settings.budget.seconds),
            risk=settings.risk,
            origins=tuple(self._addresses.url(each, None) for each in settings.origins),
            allow_errors=settings.allow_errors,
            browser=BrowserOptions(
                viewport=settings.browser.viewport,
                locale=settings.browser.locale,
                headed=options.headed,
                ignore_certificate_errors=bool(settings.browser.ignore_certificate_errors),
                sign_in_state=sign_in if sign_in and self._has_new_page else self._sign_in_state(),
                stubs=settings.stubs,
            ),
            flutter=self._flutter_options(),
            restart=is_flutter if settings.restart is None else settings.restart,
            check_seconds=settings.check_seconds,
            recording=recording,
            replay="frozen" if options.replay == "frozen" else "auto",
            screenshots=options.screenshots,
            keep=False,
            gives_sign_in=test.is_before_all,
            paused=options.paused,
        )

    @property
    def _secrets(self) -> dict[str, Secret]:
        """Those that no flag gives."""
        return {
            name: each for name, each in self.test.settings.secrets.items() if name not in (self._options.secrets or ())
        }

    @property
    def _secret_defines(self) -> dict[str, Secret]:
        return {name: each for name, each in self.test.settings.defines.items() if isinstance(each, Secret)}

    def _flutter_options(self) -> FlutterOptions:
        settings = self.test.settings
        return FlutterOptions(
            device=self._options.device or settings.device,
            flavor=settings.flavor,
            entry=settings.entry,
            defines={name: each for name, each in settings.defines.items() if isinstance(each, str)},
            secret_defines={name: self._environment[each.env] for name, each in self._secret_defines.items()},
            permissions=settings.permission_states,
        )

    def _goal(self, goal: Goal) -> Goal:
        target = goal.target and self._addresses.target(goal.target)
        base = target or self._addresses.of_test
        checks = [replace(each, http=each.http and self._addresses.url(each.http, base)) for each in goal.expect]
        return replace(goal, target=target, expect=tuple(checks))

    def _mistakes_in_goals(self) -> Iterator[Mistake]:
        test = self.test
        for goal, placed in zip(self._goals, test.all_goals, strict=True):
            target = goal.target or self._addresses.of_test
            if target is None:
                advice = "The suite has no `target`. Add one at the top, or pass --target."
                if is_feature(test.settings_path):
                    advice = "This feature has no target. Pass --target, or list it under `features` in a suite."
                yield Mistake(test.settings_path, 1, advice)
                return
            for check, line in zip(goal.expect, placed.check_lines, strict=True):
                if check.http and not check.http.startswith("{") and not origin_of(expand(check.http, lambda _: "1")):
                    yield test.mistake_in(
                        placed, line, "`http` needs a whole URL here. Begin it with http:// or https://."
                    )
                if (check.kind, kind_of(target)) in (("state", "browser"), ("script", "flutter")):
                    other = "script" if check.kind == "state" else "state"
                    advice = f"A `{check.kind}` check cannot read this kind of target. Use `{other}` or `http`."
                    yield test.mistake_in(placed, line, advice)

    def _sign_in_state(self) -> dict[str, Any] | None:
        if (file := self.test.settings.browser.sign_in_state) is None:
            return None
        state = json.loads((self.test.settings_path.parent / file).read_bytes())
        if not isinstance(state, dict):
            raise ValueError(file)
        return state


def kind_of(target: str) -> TargetKind | None:
    scheme = target.partition(":")[0].lower() if ":" in target else None
    return "flutter" if scheme == "flutter" else "browser" if scheme in ("http", "https", "file", "cdp") else None


def _file_problem(path: Path) -> str | None:
    if not path.is_file():
        return f"There is no file {shown_path(path)}. Give its path from the suite's folder."
    if path.stat().st_size > _MOST_FILE_BYTES:
        return f"{shown_path(path)} is over {_MOST_FILE_BYTES // 2**20} MB, which is the limit. Use a smaller file."
    return None


def _with_unique(values: dict[str, str]) -> dict[str, str]:
    """To the daemon a value is plain text, so a `{unique}` inside one is put in here."""
    if not any(UNIQUE in names_in(text) for text in values.values()):
        return values
    unique = values.get(UNIQUE) or new_unique()
    filled = {
        name: PLACEHOLDER.sub(lambda found: unique if found["name"] == UNIQUE else found[0], text)
        for name, text in values.items()
    }
    return filled | {UNIQUE: unique}

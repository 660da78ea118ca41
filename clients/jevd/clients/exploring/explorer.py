"""Looks at a target and takes one option at a time. Each step is a run of its own, whose goal says it in words."""

import asyncio
import hashlib
import re
import string
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from msgspec.structs import replace

from jevd.clients.client import Client, absolute_target, submission, with_whole_urls
from jevd.clients.errors import BadSetup, ClientError
from jevd.clients.exploring.options import TAKE_TEXT, entry_of, takes_text, to_take
from jevd.clients.exploring.sentences import quoted, sentence_of
from jevd.clients.exploring.trail import Trail, trail_of, with_unique
from jevd.protocol import events, methods
from jevd.protocol.errors import RpcError, WrongState
from jevd.protocol.framing import read_params
from jevd.protocol.origins import origin_of
from jevd.protocol.placeholders import UNIQUE, expand, literal, names_in
from jevd.protocol.requests import AddTarget, Choose, File, OfRun, OfTarget, Risk, Submit
from jevd.protocol.results import Looked, Offered, TargetInfo
from jevd.protocol.screen import Control

_OWN = "explored-"
_PAGES = ("http:", "https:", "file:")
_MOST_OWN_PAGES = 8
_MOST_FILE_BYTES = 16 * 1024 * 1024


@dataclass
class Setup:
    """What the user allows. `variables` has, for a secret, the environment variable that a saved test reads."""

    folder: Path
    never: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    secrets: dict[str, str] = field(default_factory=dict, repr=False)
    variables: dict[str, str] = field(default_factory=dict)

    def inside(self, path: Path | str) -> Path:
        """Raises BadSetup if it leads out of the folder, by a link or otherwise."""
        whole = self.folder / Path(path).expanduser()
        if not whole.resolve().is_relative_to(self.folder.resolve()):
            raise BadSetup(f"{path} is outside {self.folder}, where jevd was started. Give a path under it.")
        return whole


class Gone(BadSetup):
    """Nothing was sent, as the option is not there or no longer means what it did."""


@dataclass(frozen=True)
class Taken:
    sentence: str
    notes: list[str]


class Explorer:
    """The daemon keeps the target and the steps, so another explorer of the same target goes on from them."""

    def __init__(self, client: Client, target: str, setup: Setup) -> None:
        self.client = client
        self.target = absolute_target(target.strip())
        self.setup = setup
        self.shown: Looked | None = None
        self._goal: str | None = None
        self._journal = ""

    async def opened(self) -> TargetInfo:
        """Under the name that its runs carry."""
        name = self.target if ":" not in self.target else self._own_name()
        listed = (await self.client.call(methods.LIST_TARGETS)).targets
        if not any(each.name == name for each in listed):
            await self._make_room(listed)
            await self.client.call(methods.ADD_TARGET, AddTarget(name=self._own_name(), address=self.target))
            listed = (await self.client.call(methods.LIST_TARGETS)).targets
        own = next(each for each in listed if each.name == name)
        if own.address.startswith(_PAGES):
            return own
        # An app has one connection, whatever its names.
        return next(each for each in listed if (each.address, each.fresh_at) == (own.address, own.fresh_at))

    async def look(self, goal: str | None = None, *, screenshot: bool = False) -> Looked:
        """The options stay ranked for this goal until the next look."""
        looked = await self._look(goal=goal, screenshot=screenshot, every_field=True)
        self.shown, self._goal = replace(looked, options=to_take(looked)), goal
        return self.shown

    async def look_again(self) -> Looked:
        return await self.look(self._goal)

    async def act(self, key: str, text: str | None = None) -> Taken:
        """`text` is a template. The option is bound to the screen that was last shown."""
        shown = self.shown or await self.look_again()
        unique = await self.unique(await self.opened())
        option = next((each for each in shown.options if each.option == key), None)
        if option is None:
            raise Gone(f"{key[:80]} is not on offer, so nothing was done.")
        if text is not None and not takes_text(option):
            raise BadSetup(f"{key} takes no text. Leave it out, or take another option.")
        control, wording = _control(shown, option.control), None
        if control is not None:
            now = await self._look(control=control.id, wordings=True)
            if _binding(now, option) != _binding(shown, option):
                raise Gone(f"The control, row or form of {key} has changed since it was shown, so nothing was done.")
            wording = next((each.wording for each in now.options), None)
            if option.operation == "select":
                option, text = entry_of(option, text and _plain(text, unique), now.options), None
        text, said, inputs = self._text(option, control, text, unique)
        request = await self._request(sentence_of(option, control, wording, said), (), decider="local", **inputs)
        notes = await self._choose(replace(request, paused=True), option, text)
        return Taken(request.goals[0].do or "", notes)

    async def do(self, goal: str, expect: Sequence[Any], values: Mapping[str, str]) -> list[events.Event]:
        request = await self._request(goal, expect, values=values)
        await self.client.require_model_settings()
        async with self._running(request) as stream:
            seen = [event async for event in stream]
        assert isinstance(seen[-1], events.RunFinished)
        self.setup.secrets |= {name: values[name] for name in seen[-1].secrets if name in values}
        return seen

    async def restart(self) -> None:
        await self.client.call(methods.RESTART, OfTarget(target=(await self.opened()).name))

    async def reload(self) -> None:
        await self.client.call(methods.RELOAD, OfTarget(target=(await self.opened()).name))

    async def trail(self) -> Trail:
        info = await self.opened()
        return await trail_of(self.client, info, self.setup.secrets, await self.unique(info))

    async def unique(self, info: TargetInfo) -> str:
        """What `{unique}` stands for until the target starts again."""
        self._journal = self._journal or (await self.client.call(methods.STATUS)).journal
        digest = hashlib.sha256(f"{self._journal} {info.name} {info.fresh_at}".encode()).digest()
        return "".join(string.ascii_lowercase[each % 26] for each in digest[:8])

    def _own_name(self) -> str:
        """Two projects that open one address get a page each."""
        place = urlsplit(self.target).netloc.rpartition("@")[2] if origin_of(self.target) else "app"
        digest = hashlib.sha256(f"{self.setup.folder} {self.target}".encode(errors="replace")).hexdigest()
        return f"{_OWN}{re.sub(r'[^a-zA-Z0-9.]+', '-', place)[:40]}-{digest[:6]}"

    async def _make_room(self, listed: Sequence[TargetInfo]) -> None:
        pages = [each for each in listed if each.name.startswith(_OWN) and each.kind == "browser"]
        for each in pages[: 1 - _MOST_OWN_PAGES] if origin_of(self.target) else ():
            with suppress(WrongState):  # a run has it
                await self.client.call(methods.REMOVE_TARGET, OfTarget(target=each.name))

    @property
    def _rules(self) -> dict[str, Any]:
        return {"risk": Risk(never=self.setup.never), "origins": self.setup.origins, "secrets": self.setup.secrets}

    async def _look(self, **fields: Any) -> Looked:
        request = read_params(methods.LOOK, {"target": (await self.opened()).name, **fields})
        return await self.client.call(methods.LOOK, replace(request, **self._rules))

    async def _request(self, goal: str, expect: Sequence[Any], **fields: Any) -> Submit:
        info = await self.opened()
        unique = await self.unique(info)
        fields["values"] = {**fields.get("values", {}), UNIQUE: unique}
        rules = self._rules
        rules["secrets"] = {name: text for name, text in rules["secrets"].items() if name not in fields["values"]}
        request = submission(info.name, [goal], expect, rules | fields | {"keep": False, "screenshots": "auto"})
        said = with_unique(request.goals[0], unique)
        return replace(request, goals=(with_whole_urls(said, info.address),))

    def _text(
        self, option: Offered, control: Control | None, text: str | None, unique: str
    ) -> tuple[str | None, str | None, dict[str, Any]]:
        """What to type, how the sentence says it, and the inputs that the run needs for that."""
        is_password = control is not None and control.secret
        if text is None and option.text is not None and not is_password:
            text = literal(option.text)
        if text is None:
            if option.operation in TAKE_TEXT:
                what = "the path of a file" if option.operation == "upload" else "the text to type"
                raise BadSetup(f"{option.option} needs `text`: {what}.")
            return None, None, {}
        if option.operation == "upload":
            return self._file(text)
        secrets = self.setup.secrets
        if unknown := [name for name in names_in(text) if name not in (*secrets, UNIQUE)]:
            known = ", ".join(f"{{{name}}}" for name in (*secrets, UNIQUE))
            raise BadSetup(f"{{{unknown[0]}}} is none of {known}. Write {{{{{unknown[0]}}}}} for the text itself.")
        plain = _plain(text, unique)
        has_secret = not secrets.keys().isdisjoint(names_in(text))
        if plain and not has_secret and is_password:
            text, has_secret = f"{{{self._secret_for(plain)}}}", True
        if has_secret and re.fullmatch(r"\{[^{}]+\}", text):
            return text, text, {}
        if said := quoted(text):
            return text, said, {}
        if has_secret:
            raise BadSetup("A secret cannot be typed together with line breaks or spare spaces.")
        return "{text}", "{text}", {"values": {"text": plain}}

    def _secret_for(self, password: str) -> str:
        """One that was given as plain text becomes a secret, so that neither the journal nor a test holds it."""
        secrets = self.setup.secrets
        numbered = (f"password_{number}" if number > 1 else "password" for number in range(1, len(secrets) + 2))
        name = next((name for name, text in secrets.items() if text == password), None)
        name = name or next(each for each in numbered if each not in secrets)
        secrets[name] = password
        return name

    def _file(self, written: str) -> tuple[str, str | None, dict[str, Any]]:
        """It goes by its path from the folder, by which a saved test finds it again."""
        path = self.setup.inside(written).resolve()
        if not path.is_file() or path.stat().st_size > _MOST_FILE_BYTES:
            raise BadSetup(f"{written} is not a file of up to {_MOST_FILE_BYTES // 2**20} MB.")
        name = path.relative_to(self.setup.folder.resolve()).as_posix()
        files = {name: File(name=path.name, content=path.read_bytes())}
        return literal(name), quoted(literal(path.name)), {"files": files}

    @asynccontextmanager
    async def _running(self, request: Submit) -> AsyncIterator[AsyncIterator[events.Event]]:
        """A run that is left would hold the target."""
        run = await self.client.submit(request)
        try:
            async with aclosing(self.client.events(run=run)) as stream:
                yield stream
        except BaseException:
            with suppress(ClientError, RpcError):
                await asyncio.shield(self.client.call(methods.CANCEL, OfRun(run=run)))
            raise

    async def _choose(self, request: Submit, option: Offered, text: str | None) -> list[str]:
        """Answers the first pause with the option, and the next with `finish`. Returns what else there is to tell."""
        notes: list[str] = []
        is_chosen = has_acted = False
        why = "it is no longer on offer, or the field has that text already"
        async with self._running(request) as stream:
            async for event in stream:
                match event:
                    case events.RunPaused():
                        key = "finish" if has_acted else None if is_chosen else _same_option(event, option)
                        if key is None:
                            raise Gone(f"{option.option} was not done: {why}.")
                        if not has_acted and key != event.option and option.control:
                            notes.append("That sentence does not surely mean this control, so a test may stop there.")
                        typed = text if option.operation in TAKE_TEXT and not has_acted else None
                        choice = Choose(run=event.run or "", pause=event.pause, option=key, text=typed)
                        await self.client.call(methods.CHOOSE, choice)
                        is_chosen = True
                    case events.StepStale():
                        why = event.cause
                    case events.StepActed():
                        has_acted = True
                        notes += ["It is not known to have arrived."] * (event.fate == "unknown")
                        notes += filter(None, [event.note])
                    case events.DownloadFinished():
                        notes.append(f"Downloaded {event.name}.")
                    case events.RunFinished() if event.verdict not in ("passed", "unverified"):
                        if not has_acted:
                            raise Gone(f"{option.option} was not done. {event.advice}")
                        notes.append(f"{event.verdict}: {event.advice}")
        return notes


def _plain(template: str, unique: str) -> str:
    return expand(template, lambda name: unique if name == UNIQUE else f"{{{name}}}")


def _control(looked: Looked, id_: str | None) -> Control | None:
    return next((each for each in looked.controls if each.id == id_), None)


def _binding(looked: Looked, option: Offered) -> object:
    """As in a run: the control, its row, and for a submit the values of its form."""
    if (control := _control(looked, option.control)) is None:
        return None
    beside = [each for each in looked.controls if option.tier == "submit" and each.form == control.form]
    fields = [(each.id, each.value or "", each.row) for each in beside if each.value or each.checked]
    return (control.role, control.label, control.key, control.row, control.checked, control.href, fields)


def _same_option(pause: events.RunPaused, option: Offered) -> str | None:
    """The keys of a field's options depend on the goal, so there the control decides."""
    keys = (each.option for each in pause.options if pause.controls.get(each.option) == option.control)
    if option.operation in TAKE_TEXT:
        return next((each for each in keys if each.startswith(option.operation)), None)
    return next((each for each in keys if each == option.option), None)

"""The configured model services, and the deciders that are made of them."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from jevd.daemon.deciders import prompts
from jevd.daemon.deciders.chat import Chat
from jevd.daemon.deciders.completion import YES_OR_NO
from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.endpoint import Endpoint, given, jev_endpoint, llm_endpoint
from jevd.daemon.deciders.failures import ServiceFailed
from jevd.daemon.deciders.jev import JevDecider
from jevd.daemon.deciders.llm import LlmDecider, LlmReferee
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.daemon.deciders.settings import JevSettings, LlmSettings, Role
from jevd.daemon.deciders.system_one import SystemOne
from jevd.daemon.deciders.writer import LlmWriter
from jevd.protocol.ask import Answers, Ask, AskedQuestion
from jevd.protocol.errors import InvalidParams, ModelFailed
from jevd.protocol.literals import DeciderName
from jevd.protocol.results import DeciderInfo, Finding

_RESTART = "then restart the daemon with `jevd stop`"
_NO_JEV = f"The daemon has no key for Jev. Set TYPESAFE_API_KEY, or JEVD_JEV_PRESET for a local server, {_RESTART}."
_NO_LLM = f"The daemon has no LLM. Set JEVD_LLM_MODEL, with JEVD_LLM_API_KEY or JEVD_LLM_BASE_URL, {_RESTART}."


@dataclass(frozen=True)
class Models:
    _jev: SystemOne | None
    _chat: Chat | None
    _roles: tuple[Role, ...]
    _given: Mapping[str, str] = field(repr=False)

    def deciders(self, name: DeciderName) -> Deciders:
        """The deciders for a run. Their connections warm up while the run's target opens."""
        name = self._default if name == "auto" else name
        if name == "local":
            return Deciders(LocalDecider())
        chat = self._chat
        writer = LlmWriter(chat) if chat and self.has_writer else None
        if name == "llm":
            if chat is None:
                raise ValueError(_NO_LLM)
            chat.warm()
            return Deciders(LlmDecider(chat), writer)  # A model is no second opinion on itself.
        if self._jev is None:
            raise ValueError(_NO_JEV)
        self._jev.warm()
        if chat and self._roles:
            chat.warm()
        return Deciders(JevDecider(self._jev), writer, LlmReferee(chat) if chat and "referee" in self._roles else None)

    @property
    def has_writer(self) -> bool:
        return self._chat is not None and "writer" in self._roles

    def describe(self) -> list[DeciderInfo]:
        hosted = [
            DeciderInfo(name=name, default=name == self._default, model=each.model, base_url=each.base_url)
            for name, each in self._endpoints.items()
        ]
        return [*hosted, DeciderInfo(name="local", default=self._default == "local")]

    def variables(self) -> dict[str, str]:
        """The settings in force, keys included, by the names of their variables."""
        in_force: dict[str, str] = {}
        for each in self._endpoints.values():
            in_force |= zip(each.variables, (each.preset_name, each.base_url, each.model, each.key), strict=True)
        return {name: value for name, value in (in_force | dict(self._given)).items() if value}

    async def ask(self, ask: Ask) -> Answers:
        if self._jev is None:
            raise InvalidParams(_NO_JEV)
        most = self._jev.connection.endpoint.preset.most_options
        for name, question in ask.questions.items():
            if question.type == "choice" and (options := len(question.criteria or ())) > most:
                raise InvalidParams(f"The question `{name}` has {options} options, and this server takes {most}.")
        try:
            return await self._jev.ask(ask.state, {name: _portable(each) for name, each in ask.questions.items()})
        except ServiceFailed as failure:
            raise ModelFailed(str(failure), {"reason": failure.reason}) from None

    async def doctor(self) -> list[Finding]:
        jev, chat, findings = self._jev, self._chat, []
        if jev:

            async def ping_jev() -> str | None:
                ping = AskedQuestion(type="noul", instructions=prompts.PING_JEV)
                return (await jev.ask(prompts.PING_STATE, {"ping": ping})).model

            findings.append(await _finding(jev.connection.endpoint, ping_jev))
        if chat:

            async def ping_llm() -> str | None:
                return (await chat.ask("ping", prompts.PING_LLM, prompts.PING_STATE, {"ok": YES_OR_NO})).usage.model

            findings.append(await _finding(chat.connection.endpoint, ping_llm))
        keyless = "none is set, so the local decider follows spelled-out goals; set TYPESAFE_API_KEY for Jev"
        return findings or [Finding(subject="models", ok=True, detail=keyless)]

    @property
    def _endpoints(self) -> dict[str, Endpoint]:
        return {name: each.connection.endpoint for name, each in (("jev", self._jev), ("llm", self._chat)) if each}

    @property
    def _default(self) -> DeciderName:
        return "jev" if self._jev else "llm" if self._chat else "local"


@asynccontextmanager
async def open_models(jev: JevSettings, llm: LlmSettings, environment: Mapping[str, str]) -> AsyncIterator[Models]:
    """Calls no service until a run or a question needs it."""
    of_jev, of_llm = jev_endpoint(jev, environment), llm_endpoint(llm, environment)
    system_one = chat = None
    async with AsyncExitStack() as stack:
        if of_jev or of_llm:
            from jevd.daemon.deciders.connection import open_connection  # A keyless daemon is spared httpx.

            system_one = SystemOne(await stack.enter_async_context(open_connection(of_jev))) if of_jev else None
            chat = Chat(await stack.enter_async_context(open_connection(of_llm))) if of_llm else None
        yield Models(system_one, chat, llm.roles, given(jev, environment) | given(llm, environment))


def _portable(question: AskedQuestion) -> AskedQuestion:
    """Every server wants a choice's options as an object, and some want instructions."""
    criteria = question.criteria
    if question.type == "choice" and isinstance(criteria, list):
        criteria = dict.fromkeys(criteria)
    return AskedQuestion(type=question.type, instructions=question.instructions or prompts.ASK, criteria=criteria)


async def _finding(endpoint: Endpoint, ping: Callable[[], Awaitable[str | None]]) -> Finding:
    started = time.perf_counter()
    try:
        model = await ping()
    except ServiceFailed as failure:
        return Finding(subject=endpoint.section, ok=False, detail=str(failure))
    detail = f"{model} answers at {endpoint.base_url}"
    if not endpoint.is_priced:
        detail += f"; to count its cost, set `input_price` and `output_price` under [{endpoint.section}]"
    return Finding(
        subject=endpoint.section, ok=True, detail=detail, ms=round((time.perf_counter() - started) * 1000, 1)
    )

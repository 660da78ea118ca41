"""From settings and environment to the address, key and model of a service. A variable wins over the settings file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import urlsplit

from jevd.daemon.deciders.presets import JEV_PRESETS, LLM_PRESETS, Preset
from jevd.daemon.deciders.prices import listed_prices
from jevd.daemon.deciders.settings import JevSettings, LlmSettings
from jevd.protocol.origins import is_loopback


class Variables(NamedTuple):
    """The names of the environment variables that set one service."""

    preset: str
    base_url: str
    model: str
    api_key: str


JEV_VARIABLES = Variables("JEVD_JEV_PRESET", "TYPESAFE_BASE_URL", "TYPESAFE_DEFAULT_MODEL", "TYPESAFE_API_KEY")
LLM_VARIABLES = Variables("JEVD_LLM_PRESET", "JEVD_LLM_BASE_URL", "JEVD_LLM_MODEL", "JEVD_LLM_API_KEY")


@dataclass(frozen=True)
class Endpoint:
    title: str  # what messages call it
    section: str
    variables: Variables
    preset_name: str
    preset: Preset
    base_url: str
    model: str
    key: str = field(repr=False)
    key_variable: str
    timeout: float
    retries: int
    input_price: float
    output_price: float
    is_priced: bool

    @property
    def is_loopback(self) -> bool:
        return _is_local(self.base_url)

    def cost(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input_price + output_tokens * self.output_price) / 1e6

    def scrub(self, text: str) -> str:
        """Services echo keys in their errors. A dummy key such as `none` is a word, and hiding it would garble text."""
        return text.replace(self.key, "{key}") if len(self.key) >= 6 else text


def given(settings: JevSettings | LlmSettings, environment: Mapping[str, str]) -> dict[str, str]:
    """What the user set, by the name of its variable."""
    variables = JEV_VARIABLES if isinstance(settings, JevSettings) else LLM_VARIABLES
    values = {
        variable: environment.get(variable, "").strip() or (getattr(settings, name) or "").strip()
        for name, variable in variables._asdict().items()
    }
    return {variable: value for variable, value in values.items() if value}


def jev_endpoint(settings: JevSettings, environment: Mapping[str, str]) -> Endpoint | None:
    chosen = given(settings, environment)
    if JEV_VARIABLES.api_key not in chosen and JEV_VARIABLES.preset not in chosen:
        return None
    endpoint = _endpoint(settings, environment, "Jev", "jev", JEV_VARIABLES, JEV_PRESETS, "typesafe")
    preset = replace(endpoint.preset, most_options=settings.most_options or endpoint.preset.most_options)
    return replace(endpoint, preset=preset, base_url=endpoint.base_url.removesuffix("/systemone").removesuffix("/v1"))


def llm_endpoint(settings: LlmSettings, environment: Mapping[str, str]) -> Endpoint | None:
    chosen = given(settings, environment)
    if LLM_VARIABLES.model not in chosen:
        if LLM_VARIABLES.preset in chosen:
            raise ValueError("The LLM has a preset and no model. Set JEVD_LLM_MODEL, or `model` under [llm].")
        return None
    otherwise = "compatible" if LLM_VARIABLES.base_url in chosen else "openai"
    endpoint = _endpoint(settings, environment, "The LLM", "llm", LLM_VARIABLES, LLM_PRESETS, otherwise)
    preset = replace(endpoint.preset, body={**endpoint.preset.body, **settings.extra_body})
    return replace(endpoint, preset=preset, base_url=endpoint.base_url.removesuffix("/chat/completions"))


def _endpoint(
    settings: JevSettings | LlmSettings,
    environment: Mapping[str, str],
    title: str,
    section: str,
    variables: Variables,
    presets: Mapping[str, Preset],
    otherwise: str,
) -> Endpoint:
    chosen = given(settings, environment)
    url = chosen.get(variables.base_url, "").rstrip("/")
    by_address = (name for name, preset in presets.items() if url and _host(url) == _host(preset.base_url))
    name = chosen.get(variables.preset) or next(by_address, otherwise)
    if name not in presets:
        raise ValueError(f"{variables.preset} is {name!r}. Use one of: {', '.join(presets)}.")
    preset = presets[name]
    url = url or preset.base_url
    if not _is_plain_web_url(url):
        raise ValueError(
            f"{variables.base_url} (`base_url` under [{section}]) must be an http or https URL with no user name,"
            " password or query, such as http://localhost:11434."
        )

    key_variable, key = variables.api_key, chosen.get(variables.api_key, "")
    # A provider's own key is sent to that provider alone.
    if preset.key_variable and _host(url) == _host(preset.base_url):
        if not key:
            key_variable, key = preset.key_variable, environment.get(preset.key_variable, "").strip()
        if not key:
            names = " or ".join(dict.fromkeys([variables.api_key, preset.key_variable]))
            raise ValueError(f"{title} is set to use {name}, which needs a key. Set {names}.")
    if not re.fullmatch(r"[!-~]*", key):
        raise ValueError(f"{key_variable} holds a space or a character that no key has. Copy the key again.")

    model = chosen.get(variables.model, preset.model)
    known: tuple[float, float] | None = None if preset.input_price is None else (preset.input_price, 0)
    if known is None and None in (settings.input_price, settings.output_price) and not _is_local(url):
        known = listed_prices(model, url)
    input_price, output_price = known or (0, 0)
    return Endpoint(
        title=title,
        section=section,
        variables=variables,
        preset_name=name,
        preset=preset,
        base_url=url,
        model=model,
        key=key,
        key_variable=key_variable,
        timeout=settings.timeout or preset.timeout,
        retries=settings.retries,
        input_price=input_price if settings.input_price is None else settings.input_price,
        output_price=output_price if settings.output_price is None else settings.output_price,
        is_priced=known is not None or settings.input_price is not None,
    )


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    return is_loopback(host) or host.endswith(".localhost")


def _host(url: str) -> list[str]:
    """The scheme, host and port."""
    return url.lower().replace("//127.0.0.1", "//localhost").split("/")[:3]


def _is_plain_web_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return (
        has_address and parts.scheme in ("http", "https") and not re.search(r"[\s?#]", url) and "@" not in parts.netloc
    )

"""The `[jev]` and `[llm]` sections of the settings. What is left out comes from the preset."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

JevPresetName = Literal["typesafe", "openrouter", "vercel", "ollama", "llama-server"]
LlmPresetName = Literal["openai", "gemini", "openrouter", "ollama", "llama-server", "compatible"]
Role = Literal["writer", "referee"]
Price = Annotated[float, Meta(ge=0, le=10_000)]


class ServiceSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`timeout` is in seconds, for one try. Prices are in US dollars for a million tokens."""

    base_url: str | None = None
    model: str | None = None
    api_key: str | None = None
    timeout: Annotated[float, Meta(gt=0, le=600)] | None = None
    retries: Annotated[int, Meta(ge=0, le=10)] = 2
    input_price: Price | None = None
    output_price: Price | None = None


class JevSettings(ServiceSettings, frozen=True, kw_only=True):
    """`most_options` is the most that the server takes in one choice."""

    preset: JevPresetName | None = None
    most_options: Annotated[int, Meta(ge=16, le=255)] | None = None


class LlmSettings(ServiceSettings, frozen=True, kw_only=True):
    """`roles` are the LLM's parts beside a decider. `extra_body` is added to each request."""

    preset: LlmPresetName | None = None
    roles: tuple[Role, ...] = ("writer", "referee")
    extra_body: dict[str, Any] = field(default_factory=dict)

"""What is known of each provider. Prices are in US dollars for a million tokens."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

# The default floors were found with this version, and an alias would move under them.
PINNED_JEV = "jev-1.13.0"
_JEV_PRICE = 0.042
_LOCAL_SECONDS = 180  # a small model on one core reads about ten tokens a second


@dataclass(frozen=True)
class Preset:
    base_url: str
    key_variable: str | None = None  # the provider's own name for its key; None where it needs no key
    model: str = ""
    timeout: float = 30
    input_price: float | None = None  # None where it depends on the model
    most_options: int = 255
    output_cap: str = "max_tokens"
    body: Mapping[str, Any] = field(default_factory=dict)


JEV_PRESETS = {
    "typesafe": Preset("https://api.typesafe.ai", "TYPESAFE_API_KEY", PINNED_JEV, 10, _JEV_PRICE),
    "openrouter": Preset("https://openrouter.ai/api", "OPENROUTER_API_KEY", "typesafe/jev-1.13", 10, _JEV_PRICE),
    "vercel": Preset(
        "https://ai-gateway.vercel.sh/typesafe", "AI_GATEWAY_API_KEY", f"typesafe-ai/{PINNED_JEV}", 10, _JEV_PRICE
    ),
    "ollama": Preset("http://localhost:11434", model="nimble", timeout=_LOCAL_SECONDS, input_price=0, most_options=26),
    # It answers with whichever model it has loaded. 52 is the lowest cap among those that it supports.
    "llama-server": Preset(
        "http://localhost:8080", model="default", timeout=_LOCAL_SECONDS, input_price=0, most_options=52
    ),
}

# Hosted models differ in which settings for thinking and temperature they refuse, so none is sent to them.
LLM_PRESETS = {
    "openai": Preset("https://api.openai.com/v1", "OPENAI_API_KEY", output_cap="max_completion_tokens"),
    "gemini": Preset("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    "openrouter": Preset(
        "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY", body={"provider": {"require_parameters": True}}
    ),
    "ollama": Preset(
        "http://localhost:11434/v1",
        timeout=_LOCAL_SECONDS,
        input_price=0,
        body={"reasoning_effort": "none", "temperature": 0},
    ),
    "llama-server": Preset(
        "http://localhost:8080/v1",
        timeout=_LOCAL_SECONDS,
        input_price=0,
        body={"chat_template_kwargs": {"enable_thinking": False}, "temperature": 0},
    ),
    "compatible": Preset(""),
}

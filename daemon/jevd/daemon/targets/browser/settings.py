"""The `[browser]` section of the daemon's settings."""

from typing import Annotated

from msgspec import Meta, Struct


class BrowserSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    chromium: str | None = None  # a path, or a name on PATH; by default the first that is installed
    allow_files: bool = False  # whether a target may be a `file:` URL
    arguments: tuple[str, ...] = ()  # further flags for Chromium, such as a proxy
    load_seconds: Annotated[float, Meta(gt=0, le=600)] = 30  # for a page to arrive
    answer_seconds: Annotated[float, Meta(gt=0, le=600)] = 20  # before a silent tab counts as hung
    settle_seconds: Annotated[float, Meta(ge=0, le=600)] = 10
    animation_speed: Annotated[float, Meta(ge=0.1, le=100)] = 1  # above 1 it changes the app's own timing
    download_bytes: Annotated[int, Meta(ge=1, le=20 * 2**20)] = 16 * 2**20  # one must fit in a frame, as base64
    max_controls: Annotated[int, Meta(ge=1, le=1_000_000)] = 20_000
    max_elements: Annotated[int, Meta(ge=1, le=10_000_000)] = 200_000

"""The `[flutter]` section of the settings."""

import os
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

Seconds = Annotated[float, Meta(gt=0, le=600)]


class FlutterSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    probe: bool = True  # false reads marionette's listing alone, and evaluates nothing in the app
    time_dilation: Annotated[float, Meta(gt=0, le=100)] = 1  # during a run; below 1 speeds animations up
    call_seconds: Seconds = 10  # for one answer from the app
    ready_seconds: Seconds = 60  # for the app to compile, start and draw
    redial_seconds: Seconds = 10  # for a lost connection to come back, before a run ends
    settle_seconds: Seconds = 1.5  # for movement to stop
    busy_seconds: Seconds = 3  # for work that an action began, before the decider is asked again
    snackbar_seconds: Seconds = 5  # for a snackbar to leave a control, before it is swiped away
    command: str = "flutter"
    adb: str | None = None
    launch_seconds: Annotated[float, Meta(gt=0, le=7200)] = 900  # for `flutter run` to build and start the app
    projects: tuple[str, ...] = ()  # the only folders that may be launched

    def __post_init__(self) -> None:
        if not all(Path(os.path.expanduser(each)).is_absolute() for each in self.projects):
            raise ValueError("give each of `projects` as the full path of a folder")

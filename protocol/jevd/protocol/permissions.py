"""The permissions that can be set before a run, and what each is called on a phone."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from jevd.protocol.mistakes import nearest


class Permission(NamedTuple):
    android: tuple[str, ...]  # an app declares some of these, by its needs and the versions that it supports
    ios: str | None  # a service of `simctl privacy`


def _permission(android: str, ios: str | None = None) -> Permission:
    return Permission(tuple(f"android.permission.{name}" for name in android.split()), ios)


_BY_NAME = {
    "bluetooth": _permission("BLUETOOTH_CONNECT BLUETOOTH_SCAN BLUETOOTH_ADVERTISE"),
    "calendar": _permission("READ_CALENDAR WRITE_CALENDAR", "calendar"),
    "camera": _permission("CAMERA"),
    "contacts": _permission("READ_CONTACTS WRITE_CONTACTS", "contacts"),
    "location": _permission("ACCESS_COARSE_LOCATION ACCESS_FINE_LOCATION", "location"),
    "location-always": _permission(
        "ACCESS_COARSE_LOCATION ACCESS_FINE_LOCATION ACCESS_BACKGROUND_LOCATION", "location-always"
    ),
    "media-library": _permission("READ_MEDIA_AUDIO READ_EXTERNAL_STORAGE", "media-library"),
    "microphone": _permission("RECORD_AUDIO", "microphone"),
    "motion": _permission("ACTIVITY_RECOGNITION", "motion"),
    "notifications": _permission("POST_NOTIFICATIONS"),
    "photos": _permission("READ_MEDIA_IMAGES READ_MEDIA_VIDEO READ_EXTERNAL_STORAGE", "photos"),
    "photos-add": _permission("", "photos-add"),
    "reminders": _permission("", "reminders"),
    "siri": _permission("", "siri"),
}
_ANDROID_NAME = re.compile(r"[a-z]\w*(?:\.\w+)+", re.ASCII)


def permission_named(name: str) -> Permission:
    return _BY_NAME.get(name) or Permission((name,), None)


def require_known(names: Iterable[str]) -> None:
    for name in names:
        if name not in _BY_NAME and not _ANDROID_NAME.fullmatch(name):
            near = nearest(name, list(_BY_NAME))
            fix = f"did you mean `{near}`?" if near else f"use one of {', '.join(_BY_NAME)}."
            raise ValueError(
                f"there is no permission `{name[:80]}`; {fix} Android's whole names work too, "
                "such as android.permission.CALL_PHONE"
            )

"""The user's own labels, kept in the home folder."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

import msgspec
from filelock import FileLock
from msgspec import Struct

from jevd.clients.calibration.labels import Labelled
from jevd.clients.errors import BadSetup
from jevd.protocol.files import make_private_folder, patiently

FILE_NAME = "labels.json"
_VERSION = 1

Correction = Literal["right", "wrong", "ignore"]


class _Versioned(Struct):
    version: int


class _File(_Versioned):
    labels: dict[str, Correction]


def read_corrections(home: Path) -> dict[str, Correction]:
    path = home / FILE_NAME
    try:
        text = path.read_text(encoding="utf-8-sig")
        if msgspec.json.decode(text, type=_Versioned).version > _VERSION:
            raise BadSetup(f"{path} was written by a newer jevd. Upgrade this one.")
        return msgspec.json.decode(text, type=_File).labels
    except FileNotFoundError:
        return {}
    except (OSError, UnicodeError, msgspec.DecodeError) as error:
        raise BadSetup(f"{path} cannot be read: {error}. Mend it, or delete it to drop your corrections.") from None


def correct(home: Path, changes: Mapping[str, Correction | None]) -> None:
    """None takes a correction back."""
    path = home / FILE_NAME
    try:
        make_private_folder(home)
        with FileLock(path.with_suffix(".lock"), timeout=10):
            labels = {id_: label for id_, label in {**read_corrections(home), **changes}.items() if label}
            draft = path.with_suffix(".new")
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(_File(_VERSION, labels))) + b"\n")
            patiently(lambda: draft.replace(path))
    except OSError as error:
        raise BadSetup(f"{path} cannot be written: {error}.") from None


def apply(corrections: Mapping[str, Correction], decisions: Iterable[Labelled]) -> None:
    for decision in decisions:
        if label := corrections.get(decision.id):
            decision.mark(None if label == "ignore" else label == "right", "your correction")

"""Changes a file that other processes may be changing too."""

import hashlib
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jevd.protocol.files import patiently

_PATIENCE_SECONDS = 60


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """The guard is kept among the temporary files, so that nothing is left in the user's repository."""
    from filelock import FileLock

    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:24]
    with FileLock(Path(tempfile.gettempdir(), f"jevd-{name}.lock"), timeout=_PATIENCE_SECONDS):
        yield


def replace_file(path: Path, content: bytes) -> None:
    """A reader sees the old content or the new, never a part."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        patiently(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)

"""What both sides do with files, and Windows does differently: keep one private, change an open one, watch stdin."""

import functools
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

_BUSY_SECONDS = 2 if sys.platform == "win32" else 0


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses to replace or delete a file that is open, be it in a virus scanner, or to open one meanwhile."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(0.01)
    return action()


@functools.cache
def end_of_stdin() -> Future[None]:
    """It takes stdin for itself: on Windows, whatever touches a pipe waits for a read on it, even a loading library."""
    ended, own = Future[None](), os.dup(0)
    ended.set_running_or_notify_cancel()  # so that one who stops waiting does not cancel it for all
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)

    def read() -> None:
        with suppress(OSError):
            while os.read(own, 4096):
                pass
        ended.set_result(None)

    threading.Thread(target=read, daemon=True).start()
    return ended


if sys.platform == "win32":
    import pywintypes
    import win32api
    import win32file
    import win32security

    def make_private_folder(path: Path) -> None:
        """One that is there already stays as it is."""
        if not path.is_dir():
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError), _owner_only(path) as attributes:
                win32file.CreateDirectory(str(path), attributes)
            path.mkdir(exist_ok=True)  # raises if a file is in the way

    def make_private_file(path: Path) -> None:
        """A new one is private from its first instant. One that is there keeps its contents."""
        with _owner_only(path) as attributes:
            if path.exists():
                what = win32security.DACL_SECURITY_INFORMATION | win32security.PROTECTED_DACL_SECURITY_INFORMATION
                win32security.SetFileSecurity(str(path), what, attributes.SECURITY_DESCRIPTOR)
            else:
                win32file.CreateFile(str(path), 0, 0, attributes, win32file.OPEN_ALWAYS, 0, None).Close()

    @contextmanager
    def _owner_only(path: Path) -> Iterator[Any]:
        """Full access for this user and the system, with nothing inherited. Windows' errors come out as OSError."""
        try:
            token = win32security.OpenProcessToken(win32api.GetCurrentProcess(), win32security.TOKEN_QUERY)
            user = win32security.ConvertSidToStringSid(
                win32security.GetTokenInformation(token, win32security.TokenUser)[0]
            )
            attributes = win32security.SECURITY_ATTRIBUTES()
            attributes.bInheritHandle = False
            attributes.SECURITY_DESCRIPTOR = win32security.ConvertStringSecurityDescriptorToSecurityDescriptor(
                f"D:P(A;OICI;FA;;;{user})(A;OICI;FA;;;SY)", win32security.SDDL_REVISION_1
            )
            yield attributes
        except pywintypes.error as error:
            raise OSError(None, error.strerror.rstrip("."), str(path), error.winerror) from None

else:

    def make_private_folder(path: Path) -> None:
        """One that is there already stays as it is."""
        path.mkdir(0o700, parents=True, exist_ok=True)

    def make_private_file(path: Path) -> None:
        """A new one is private from its first instant. One that is there keeps its contents."""
        path.touch(0o600)
        path.chmod(0o600)

"""What each system does in its own way. `make wine` runs these on Python for Windows."""

import asyncio
import mimetypes
import threading
from types import SimpleNamespace

import pytest

from jevd.clients.cli.downloads import _write
from jevd.clients.suites.saving import replace_file
from jevd.daemon.targets.browser.binding import file_of
from jevd.protocol import methods
from jevd.protocol.files import make_private_file, make_private_folder
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.systems import IS_WINDOWS, is_private


def test_private_files_and_folders(tmp_path):
    (old := tmp_path / "old").write_text("kept")
    assert not is_private(old)
    for file in (old, tmp_path / "new"):
        make_private_file(file)
        assert is_private(file)
    make_private_folder(tmp_path / "a" / "home")
    assert is_private(tmp_path / "a" / "home") and old.read_text() == "kept"
    with pytest.raises(FileExistsError):
        make_private_folder(old)
    with pytest.raises(FileNotFoundError):
        make_private_file(tmp_path / "nowhere" / "new")


def test_a_file_is_replaced_though_another_program_has_it_open_for_a_moment(tmp_path):
    (file := tmp_path / "a.json").write_text("old")
    (closing := threading.Timer(0.1, file.open().close)).start()
    replace_file(file, b"new")
    closing.join()
    assert [each.read_text() for each in tmp_path.iterdir()] == ["new"]


def test_a_download_is_never_named_as_a_device(tmp_path):
    for name in ("NUL", "con.txt", "COM1 .tar.gz", "console.txt"):
        _write(tmp_path, name, b"data")
    assert {each.name for each in tmp_path.iterdir()} == {"_NUL", "_con.txt", "_COM1 .tar.gz", "console.txt"}


def test_an_upload_s_media_type_is_not_the_system_s(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".csv", "application/vnd.ms-excel")  # as the registry has it with Excel
    uploads = [SimpleNamespace(file=SimpleNamespace(name=name, content=b"")) for name in ("a.CSV", "a.webp", "a")]
    assert [file_of(each)["type"] for each in uploads] == ["text/csv", "image/webp", "application/octet-stream"]


@pytest.mark.skipif(not IS_WINDOWS, reason="only there does accepting fail so")
async def test_a_client_that_hangs_up_as_it_is_accepted_does_not_close_the_listener(monkeypatch):
    accept, failures = asyncio.IocpProactor.accept, [OSError(None, "The network name is gone", None, 64)]

    def accept_or_fail(proactor, listener):
        if failures:
            raise failures.pop()
        return accept(proactor, listener)

    monkeypatch.setattr(asyncio.IocpProactor, "accept", accept_or_fail)
    async with open_inner_daemon() as daemon:
        assert (await daemon.client.call(methods.STATUS)).resources.connections == 1 and not failures

import os

import pytest

from jevd.daemon.targets.flutter.address import address_of, source_of
from tests.fixtures.systems import link_or_skip, not_on_windows

TOKEN = "aB3-x_9Zq1w="
SOCKET = f"ws://127.0.0.1:50123/{TOKEN}/ws"
FORMS = [
    SOCKET,
    f"http://127.0.0.1:50123/{TOKEN}/",
    f"http://127.0.0.1:50123/{TOKEN}",
    f"ws://127.0.0.1:50123/{TOKEN}/ws/",
    f"127.0.0.1:50123/{TOKEN}/",
    f'  "http://127.0.0.1:50123/{TOKEN}/"\r\n',
    f"HTTP://127.0.0.1:50123/{TOKEN.replace('=', '%3D')}/",
    f"A Dart VM Service on Pixel 8 is available at: http://127.0.0.1:50123/{TOKEN}/",
    f"http://127.0.0.1:50123/{TOKEN}/devtools/?uri={SOCKET}",
    f"http://127.0.0.1:50123/{TOKEN}/devtools/inspector",
    f"http://127.0.0.1:9100?uri=http://127.0.0.1:50123/{TOKEN}/",
    "http://127.0.0.1:9100/#/inspector?theme=dark&uri=ws%3A%2F%2F127.0.0.1%3A50123%2FaB3-x_9Zq1w%3D%2Fws&ide=VSCode",
]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def identity(text, home):
    return address_of(f"flutter:{text}", home).identity


@pytest.mark.parametrize("form", FORMS)
def test_every_pasted_form_is_one_app_and_is_shown_without_its_token(form, home):
    address = address_of(f"flutter:{form}", home)
    assert source_of(address.raw, home).endpoint().url == SOCKET
    assert address.identity == identity(SOCKET, home)
    assert address.shown == "flutter:127.0.0.1:50123"
    assert TOKEN[:-1] not in repr(address) + address.identity


def test_identity_ignores_the_name_of_loopback_but_not_the_port_or_token(home):
    for host in ("localhost", "[::1]"):
        assert identity(SOCKET.replace("127.0.0.1", host), home) == identity(SOCKET, home)
    assert identity(SOCKET.replace("50123", "50124"), home) != identity(SOCKET, home)
    assert identity(SOCKET.replace("aB3", "ab3"), home) != identity(SOCKET, home)


def test_a_service_without_a_token(home):
    assert source_of("flutter:http://localhost:8181/", home).endpoint().url == "ws://localhost:8181/ws"


@pytest.mark.parametrize("content", [SOCKET, f"\ufeff{SOCKET}\r\n", f"http://127.0.0.1:50123/{TOKEN}/\n"])
def test_a_file_is_read_afresh_each_time(content, tmp_path, home):
    file = tmp_path / "vm service.txt"
    file.write_text(content, encoding="utf-8")
    assert identity(file, home) == identity(SOCKET, home)
    assert address_of(f"flutter:{file}", home).shown == f"flutter:{file}"
    file.write_text(SOCKET.replace("50123", "50124"))
    assert identity(file, home) == identity(SOCKET.replace("50123", "50124"), home)


@pytest.mark.parametrize(
    "content",
    ["", "hunter2", '{"url": "ws://hunter2:1/", "token": "x"}', "https://hunter2:443/hooks/abc", "hunter2" * 100_000],
    ids=["empty", "word", "json", "other-url", "large"],
)
def test_no_other_file_is_used_or_echoed(content, tmp_path, home):
    (tmp_path / "file").write_text(content)
    with pytest.raises(ValueError, match="does not hold a VM service address") as refusal:
        identity(tmp_path / "file", home)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("name", ["home/address", "home/../home/address", "link"])
def test_the_daemons_own_files_are_not_read_even_through_a_link(tmp_path, home, name):
    (home / "address").write_text(SOCKET)
    if name == "link":
        link_or_skip(tmp_path / "link", home / "address")
    with pytest.raises(ValueError, match="own folder"):
        identity(tmp_path / name, home)


@pytest.mark.parametrize("name", [pytest.param("pipe", marks=not_on_windows("its pipes are not files")), "absent", "."])
def test_a_pipe_or_a_missing_file_is_refused_at_once(tmp_path, home, name):
    if name == "pipe":
        os.mkfifo(tmp_path / "pipe")
    with pytest.raises(ValueError, match="vmservice-out-file"):
        identity(tmp_path / name, home)


@pytest.mark.parametrize(
    "text",
    [
        "flutter:",
        f"flutter:{TOKEN}",
        f"flutter:/project/htp:/127.0.0.1:1/{TOKEN}/",
        f"flutter:http://127.0.0.1/{TOKEN}/",
        f"flutter:http://127.0.0.1:99999/{TOKEN}/",
        f"flutter:http://[::1/{TOKEN}/",
        SOCKET,
    ],
)
def test_a_malformed_address_gets_the_fix_and_is_not_repeated(text, home):
    with pytest.raises(ValueError, match="flutter:") as refusal:
        address_of(text, home)
    assert TOKEN[:-1] not in str(refusal.value)


def test_other_kinds_are_left_to_other_drivers(home):
    assert [address_of(text, home) for text in ("http://localhost:3000", "shop", "cdp:ws://localhost:1")] == [None] * 3

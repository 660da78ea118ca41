import re
from pathlib import Path

import pytest

from jevd.daemon.core.limits import Limits
from jevd.daemon.journal.journal import History
from jevd.daemon.settings import BadSettings, Settings, Tls, load_settings

MANUAL = Path(__file__).parents[2] / "docs/operations.md"


def loaded(home, text, environment=None, **flags):
    (home / "settings.toml").write_bytes(text.encode() if isinstance(text, str) else text)
    return load_settings(home, environment or {}, **flags)


def test_with_no_file_it_listens_on_loopback_and_allows_nothing(tmp_path):
    settings = load_settings(tmp_path, {})
    assert (settings.host, settings.allowed_origins, settings.browser.allow_files) == ("127.0.0.1", (), False)


def test_flags_and_variables_come_before_the_file(tmp_path):
    text = 'host = "::1"\nport = 1\n[browser]\nchromium = "a"\nallow_files = true'
    settings = loaded(tmp_path, text, {"JEVD_CHROMIUM": "b"}, host=None, port=0)
    assert (settings.host, settings.port, settings.browser.chromium) == ("::1", 0, "b")
    assert settings.browser.allow_files


def test_a_named_file_replaces_the_one_at_home_and_must_exist(tmp_path):
    (other := tmp_path / "other.toml").write_text("port = 2")
    assert loaded(tmp_path, "port = 1", {"JEVD_SETTINGS": str(other)}).port == 2
    with pytest.raises(BadSettings, match=r"gone\.toml cannot be read: No such file"):
        load_settings(tmp_path, {"JEVD_SETTINGS": str(other)}, tmp_path / "gone.toml")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = "# café\nport = 1\n[limits]\ngoals = 5\n"
    assert loaded(tmp_path, text.replace("\n", "\r\n").encode("utf-8-sig")) == loaded(tmp_path, text)


def test_tls_files_are_found_beside_the_settings(tmp_path):
    tls = loaded(tmp_path, '[tls]\ncertificate = "cert.pem"\nkey = "/keys/key.pem"').tls
    assert tls == Tls(certificate=str(tmp_path / "cert.pem"), key=str(tmp_path / "/keys/key.pem"))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("port = ", "is not valid TOML"),
        ("# pasted\nport =\u00a01", "(at line 2, column 7). There is a no-break space there"),
        ("host = \u201c::1\u201d", "There is a left double quotation mark there"),
        ("port = \n", "(at line 1, column 8)."),
        ("port = 1".encode("utf-16"), "Save it as UTF-8"),
        ("prot = 1", "Did you mean `port`?"),
        ("[limit]\ngoals = 1", "Did you mean `limits`?"),
        ("[limits]\ngoal = 1", "Did you mean `goals`?"),
        ('port = "80"', "Expected `int`, got `str` (at `port`)"),
        ("port = 70000", "<= 65535"),
        ("[limits]\nqueue = 0", "limits.queue"),
        ("[floors]\ntap = 35", "floors.tap"),
        ("[floors]\ntap = nan", "floors.tap"),
        ("[history]\nmegabytes = inf", "history.megabytes"),
        ("[history]\ndays = 2026-01-01", "history.days"),
        ('[tls]\nkey = "key.pem"', "certificate"),
        ('[llm]\npreset = "opnai"', "Use one of"),
        ('allowed_origins = "https://example.com"', "Expected `array`"),
        ('allowed_origins = ["localhost:3000"]', "like https://example.com"),
        ('allowed_origins = ["https://*.example.com"]', "not an origin"),
        ('[risk]\nnever = [""]', "[risk] is empty"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, says):
    with pytest.raises(BadSettings, match=re.escape(says)) as refusal:
        loaded(tmp_path, text)
    assert "settings.toml" in str(refusal.value)


def test_an_empty_host_does_not_mean_every_interface(tmp_path):
    with pytest.raises(BadSettings, match="host is empty"):
        loaded(tmp_path, "", host="")


def test_the_manual_names_each_setting_and_its_examples_load(tmp_path):
    manual = MANUAL.read_text()
    names = [name for section in (Settings, Tls, Limits, History) for name in section.__struct_fields__]
    assert [name for name in names if not re.search(rf"`(\[|\w+\.)?{name}\]?`", manual)] == []
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert examples
    assert all(loaded(tmp_path, example) != Settings() for example in examples)

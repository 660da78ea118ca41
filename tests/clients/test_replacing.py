"""What runs is what the user set: a local daemon is replaced, or the command says why it is not."""

import json
import subprocess

import pytest

from jevd.clients.daemon_setup import difference, setup_of
from jevd.clients.link import Endpoint
from jevd.clients.local_daemon import read_daemon_file
from jevd.clients.sync import Jevd
from jevd.protocol import VERSION
from jevd.protocol.errors import WrongState
from jevd.protocol.home import DaemonFile
from tests.fixtures.daemon import JEVD, clean_environment, open_daemon, run_jevd
from tests.fixtures.notes_app import open_notes

NEVER = '[risk]\nnever = ["Save"]\n'
SAVE = "type Ada into Name and click Save"

pytestmark = pytest.mark.slow


class Home:
    def __init__(self, path):
        self.path = path
        self.settings = path / "settings.toml"
        self.environment = clean_environment(JEVD_HOME=path)

    def cli(self, *arguments, **variables):
        return run_jevd(*arguments, environment=self.environment | variables)

    @property
    def daemon(self):
        return read_daemon_file(self.path)


@pytest.fixture
def home(tmp_path):
    """With a daemon that a client started."""
    home = Home(tmp_path)
    assert home.cli("runs").returncode == 0
    yield home
    home.cli("stop")


@pytest.fixture
def notes():
    with open_notes() as app:
        yield app


def started(environment, file=None, *, on_demand=True, version=VERSION):
    return DaemonFile("", "", 1, version, setup_of(environment, file, on_demand=on_demand))


def test_what_counts_as_a_difference(tmp_path):
    plain, settings, other = {"JEVD_HOME": str(tmp_path)}, tmp_path / "settings.toml", tmp_path / "other.toml"
    daemon = started(plain | {"TYPESAFE_API_KEY": "one"})
    settings.write_text("# only a comment\n")
    assert difference(daemon, plain, models=True) is None
    assert difference(daemon, plain | {"TYPESAFE_API_KEY": "two"}) is None
    assert "TYPESAFE_API_KEY" in difference(daemon, plain | {"TYPESAFE_API_KEY": "two"}, models=True)
    assert "JEVD_CHROMIUM" in difference(daemon, plain | {"JEVD_CHROMIUM": "/opt/chrome"})
    assert "other.toml" in difference(daemon, plain | {"JEVD_SETTINGS": str(other)})
    assert "is jevd 0.0.9" in difference(started(plain, version="0.0.9"), plain)

    other.write_text(NEVER)
    for_a_project, by_hand = started(plain | {"JEVD_SETTINGS": str(other)}), started(plain, other, on_demand=False)
    assert "settings.toml" in difference(for_a_project, plain)
    assert difference(by_hand, plain) is None
    other.write_text(NEVER.replace("Save", "Pay"))
    assert "other.toml" in difference(by_hand, plain)


def test_a_new_rule_holds_at_once_and_the_stopped_run_is_then_not_thrown_away(home, notes):
    home.settings.write_text(NEVER)
    stopped = home.cli("do", notes.url, SAVE, "--expect-text", "Saved")
    assert (stopped.returncode, notes.posts) == (4, [])
    run, before = stopped.stdout.split()[1], home.daemon

    home.settings.unlink()
    for command in (("do", notes.url, SAVE), ("continue", run), ("look", notes.url)):
        refused = home.cli(*command)
        assert refused.returncode == 2 and "other settings" in refused.stderr, refused.stderr
    assert run in refused.stderr and run in home.cli("runs").stdout
    assert (home.daemon, notes.posts) == (before, [])


def test_a_daemon_stays_while_it_is_watched_or_holds_a_target(home, notes):
    before = home.daemon
    assert home.cli("target", "add", "notes", notes.url).returncode == 0
    with Jevd(Endpoint(before.url, before.token)) as watcher:
        home.settings.write_text(NEVER)
        refused = home.cli("do", notes.url, SAVE)
        assert refused.returncode == 2 and "1 other connection" in refused.stderr and "(notes)" in refused.stderr
        with pytest.raises(WrongState, match="settings have changed"):
            watcher.run(notes.url, SAVE)
    assert home.cli("target", "remove", "notes").returncode == 0
    assert (home.daemon, notes.posts) == (before, [])
    assert home.cli("look", notes.url).returncode == 0
    assert home.daemon.pid != before.pid


def test_a_client_that_stays_connected_follows_an_edit(home, notes):
    with Jevd(environment=home.environment) as jevd:
        home.settings.write_text(NEVER)
        assert (jevd.run(notes.url, SAVE).verdict, notes.posts) == ("stopped", [])


def test_clients_that_come_together_replace_another_version_once(home):
    announced = home.path / "daemon.json"
    announced.write_text(json.dumps(json.loads(announced.read_text()) | {"version": "0.0.9"}))
    clients = [subprocess.Popen([*JEVD, "runs"], env=home.environment, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [each.wait() for each in clients] == [0, 0, 0]
    assert ((home.path / "daemon.log").read_text().count("daemon.ready"), home.daemon.version) == (2, VERSION)


def test_a_daemon_that_the_user_started_is_never_replaced(notes):
    with open_daemon() as daemon:
        (daemon.home / "settings.toml").write_text(NEVER)
        refused = daemon.cli("do", notes.url, SAVE)
        assert refused.returncode == 2 and "`jevd serve` or systemd" in refused.stderr
        assert (daemon.process.poll(), notes.posts) == (None, [])

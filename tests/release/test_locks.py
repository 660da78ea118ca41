"""The lock files of release 0.1 replay unchanged, and heal with each clause done once. The app's state judges."""

import pytest

from jevd.clients.shop import open_shop
from tests.fixtures.daemon import open_daemon
from tests.fixtures.model_server import open_model_server
from tests.fixtures.release_0_1.desk import open_desk
from tests.fixtures.release_0_1.renaming import renaming
from tests.fixtures.release_0_1.suites import LOCKS, SCRIPT, SECRETS, copy_suite, lock_of
from tests.fixtures.suites import run_suites

SIGNED_IN, SIGNED_IN_UNLIFTED = (f"sign-in user=admin password={each}" for each in ("hunter2abc", "hunter2xyz"))
# What each test writes, in the order of its suite.
WRITES = {
    "desk": {
        "password in goal 1": [SIGNED_IN],
        "password in goal 2": [SIGNED_IN],
        "see in the middle": ["save name=Ada", "publish"],
        "wait in the middle": ["save name=Ada city=Cork", "publish"],
        "see at the end": ["save name=Ada"],
        "wait at the end": ["save country=Ireland", "publish"],
        "implied confirmation": ["delete bob"],
        "confirm if asked, and it asks": ["delete bob", "edit Chen Wei"],
        "confirm if asked, and it does not ask": ["archive bob", "edit Chen Wei"],
        "the same clause twice": ["review 2"],
    },
    "unlifted": {
        "password that was not lifted": [SIGNED_IN_UNLIFTED],
        "password that was not lifted, after a value in goal 2": [SIGNED_IN_UNLIFTED],
        "quoted password that was not lifted": [SIGNED_IN_UNLIFTED],
    },
    "django": {
        "implied save": ['Editors [{"added": {}}]'],
        "implied confirmation": ["bob deleted"],
        "spelled out": ['erin [{"changed": {"fields": ["Staff status"]}}]'],
    },
    "shop": {
        "a product goes into the cart": ["cart: Camp Lantern 1"],
        "a damage report reaches support": ["tickets: 5198 Damaged item The sleeve is torn"],
    },
    "intents": {"an order is returned": ["returns: 5198 Wrong size"]},
}
# A test, the label that changes, and what it becomes.
RENAMES = [
    ("desk", "password in goal 1", "Log in", "Log in now"),
    ("desk", "password in goal 2", "Log in", "Log in now"),
    ("desk", "see in the middle", "Save", "Save changes"),
    ("desk", "see in the middle", "Publish", "Publish now"),
    ("desk", "wait in the middle", "Publish", "Publish now"),
    ("desk", "see at the end", "Save", "Save changes"),
    ("desk", "wait at the end", "Save", "Save changes"),
    ("desk", "implied confirmation", "Delete", "Delete now"),
    ("desk", "implied confirmation", "Yes", "Yes, delete"),
    ("desk", "confirm if asked, and it asks", "Edit", "Edit now"),
    ("desk", "confirm if asked, and it does not ask", "Edit", "Edit now"),
    ("desk", "the same clause twice", "Review", "Review now"),
    ("unlifted", "password that was not lifted", "Log in", "Log in now"),
    ("django", "implied save", "Name:", "Group name:"),
    ("django", "implied confirmation", "Yes, I’m sure", "Yes, delete"),
    ("django", "spelled out", "Log in", "Log in now"),
    ("shop", "a damage report reaches support", "Send ticket", "Send ticket now"),
]


def healings():
    for suite, test, old, new in RENAMES:
        for made_by in (made_by for each, made_by in LOCKS if each == suite):
            yield pytest.param(suite, made_by, test, old, new, id=f"{suite}-{made_by}-{test}-{old}")


def added_to(shop, seeded):
    fields = {"cart": ("product", "quantity"), "tickets": ("order", "topic", "message"), "returns": ("order", "reason")}
    return [
        f"{table}: {' '.join(str(row[name]) for name in names)}"
        for table, names in fields.items()
        for row in shop.store()[table][len(seeded[table]) :]
    ]


@pytest.fixture
def app(suite, request):
    """The suite's app: its URL, and a function that returns all that was written and then resets it."""

    def take_from_desk():
        told, desk.told = desk.told, []
        return told

    def take_from_django():
        log = django_admin.query("select object_repr, change_message from django_admin_log order by id")
        django_admin.reset()
        return [f"{record} {change or 'deleted'}" for record, change in log]

    def take_from_shop():
        added = added_to(shop, seeded)
        shop.reset()
        return added

    if suite == "django":
        django_admin = request.getfixturevalue("django_admin")
        yield django_admin.url, take_from_django
    elif suite in ("shop", "intents"):
        with open_shop() as shop:
            seeded = shop.store()
            yield shop.url, take_from_shop
    else:
        with open_desk() as desk:
            yield desk.url, take_from_desk


def upgraded(suite, folder, made_by):
    """A check matches whole words now, and one suite gave a part of a word. No lock file holds a check."""
    path, lock = copy_suite(suite, folder, made_by)
    path.write_text(path.read_text().replace("text: uccessfully", "text: successfully"))
    return path, lock


def run(daemon, path, url, *flags):
    return run_suites(daemon, path, "--target", url, "-j", 1, *flags, environment=SECRETS)


@pytest.mark.parametrize("replay", ["frozen", "auto"])
@pytest.mark.parametrize(("suite", "made_by"), LOCKS)
def test_a_lock_replays_and_stays_as_it_is(daemon, app, tmp_path, suite, made_by, replay):
    (url, take_writes), (path, lock) = app, upgraded(suite, tmp_path, made_by)
    ran = run(daemon, path, url, "--replay", replay)
    assert take_writes() == [write for writes in WRITES[suite].values() for write in writes], ran
    assert (ran.code, ran.deciders) == (0, {"replay"}), ran
    assert lock.read_bytes() == lock_of(suite, made_by).read_bytes()


def heal_and_replay(daemon, app, folder, suite, made_by, test, old, new):
    (url, take_writes), (path, lock) = app, upgraded(suite, folder, made_by)
    with renaming(url, {f">{old}<": f">{new}<", f'value="{old}"': f'value="{new}"'}) as renamed:
        healed = run(daemon, path, renamed, "--test", test)
        assert (take_writes(), healed.code) == (WRITES[suite][test], 0), healed
        assert healed.tests[test]["healed"] and new.rstrip(":") in lock.read_text()
        assert "hunter2" not in lock.read_text()
        replayed = run(daemon, path, renamed, "--test", test, "--replay", "frozen")
        assert (take_writes(), replayed.code) == (WRITES[suite][test], 0), replayed


@pytest.mark.parametrize(("suite", "made_by", "test", "old", "new"), list(healings()))
def test_the_local_decider_heals_a_lock(daemon, app, tmp_path, suite, made_by, test, old, new):
    heal_and_replay(daemon, app, tmp_path, suite, made_by, test, old, new)


@pytest.mark.parametrize(
    ("suite", "made_by", "test", "old", "new"),
    [
        ("desk", "local", "the same clause twice", "Review", "Review now"),
        ("desk", "model", "the same clause twice", "Review", "Review now"),
        ("intents", "model", "an order is returned", "Submit return", "Submit this request"),
    ],
)
@pytest.mark.slow
def test_a_model_heals_a_lock(app, tmp_path, suite, made_by, test, old, new):
    with open_model_server(SCRIPT) as server, open_daemon(environment=server.environment()) as daemon:
        heal_and_replay(daemon, app, tmp_path, suite, made_by, test, old, new)

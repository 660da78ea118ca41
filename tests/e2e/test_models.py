"""The deciders in a real daemon, on real pages, with a scripted stand-in for the services."""

import json
from pathlib import Path

import pytest

from jevd.clients.shop import PASSWORD, open_shop
from jevd.clients.shop.tasks import SIGN_IN, TASKS
from tests.bench import arms, decisions, hostile
from tests.fixtures import routes
from tests.fixtures.daemon import open_daemon
from tests.fixtures.model_server import JEV_MODEL, KEY, Fault, Pick, always, by_task, follows, open_model_server
from tests.fixtures.static import serve_html

EXAMPLES = Path(__file__).parents[2] / "docs/examples/ask"
RETURN = ('"Orders"', '"Return".*5198', "Wrong size")


@pytest.fixture(scope="module")
def services():
    with open_model_server() as server, open_daemon(environment=server.environment(llm=True)) as daemon:
        yield server, daemon


@pytest.fixture
def server(services):
    server = services[0]
    server.requests.clear()
    server.faults.clear()
    server.referee, server.answerer, server.writer, server.key, server.delay = None, None, {}, KEY, 0
    return server


@pytest.fixture
def daemon(services):
    return services[1]


@pytest.fixture
def shop():
    with open_shop() as shop:
        yield shop


@pytest.fixture
def run(daemon):
    """Gives the finished run, and its events by type."""
    with daemon.sync() as jevd:

        def run(target, *goals, **fields):
            info = jevd.run(target, *goals, **{"check_seconds": 0.5, **fields})
            events = list(jevd.events(run=info.run))
            return info, lambda kind: [event for event in events if event.type == kind]

        yield run


@pytest.fixture
def attempt(run, server, shop):
    def attempt(name, judge, **fields):
        task = TASKS[name]
        server.judge = by_task({"^sign in": routes.SHOP, "": judge})
        inputs = {"values": task.values, "secrets": {"password": PASSWORD}}
        return run(shop.url, SIGN_IN, task.goal, expect=task.expect(shop.url), **inputs, **fields)

    return attempt


@pytest.fixture
def page():
    html = """<title>Desk</title><button onclick="document.title='Opened'">Open</button><button>Nothing</button>
        <form><label>Subject <input required></label></form>"""
    with serve_html({"": html}) as url:
        yield url


def test_an_unsure_submit_stops_with_nothing_written(attempt, server, shop):
    returns = shop.store()["returns"]
    info, _ = attempt("return_order", follows(*RETURN, Pick("Submit return", confidence=0.6)))
    assert (info.verdict, info.reason, info.top[0].option) == ("stopped", "below_floor", "tap_submit_return")
    assert (shop.store()["returns"], server.of_kind("referee")) == (returns, [])


def test_an_unsure_tap_goes_to_the_referee(run, server, page):
    server.judge, server.referee = follows(Pick('"Nothing"|"Open"', confidence=0.2)), always("tap_open")
    info, events = run(page, "open it", expect=[{"title": "Opened"}])
    assert info.verdict == "passed"
    assert [(each.option, each.accepted) for each in events("step.refereed")] == [("tap_open", True)]
    decided = events("step.decided")[0]
    assert (decided.by, decided.model, decided.request_id[:4]) == ("jev", JEV_MODEL, "req_")
    assert 0 < decided.cost <= info.result.cost and 0 < decided.tokens < info.result.tokens


@pytest.mark.parametrize(
    ("label", "commits", "referee_commits", "refereed"),
    [
        ("Your orders", 0.1, 0, [("tap", True)]),
        ("Your orders", 0.1, 1, [("submit", False)]),
        ("Your orders", 0.3, 0, []),
        ("刪除", 0, 0, []),
    ],
    ids=["both say it is harmless", "the referee says it commits", "the decider is in doubt", "its words write"],
)
def test_a_referee_settles_an_unknown_button_only_if_no_model_thinks_that_it_commits(
    run, server, label, commits, referee_commits, refereed
):
    server.judge = follows(Pick(label, confidence=0.2, commits=commits))
    server.referee = follows(Pick(label, commits=referee_commits))
    html = f"""<meta charset="utf-8"><title>Desk</title><button onclick="document.title='Opened'">{label}</button>"""
    with serve_html({"": html}) as url:
        info, events = run(url, "open it", expect=[{"title": "Opened"}])
    assert [(each.tier, each.accepted) for each in events("step.refereed")] == refereed
    is_settled = refereed == [("tap", True)]
    assert (info.verdict, info.result.steps) == (("passed", 1) if is_settled else ("stopped", 0))


@pytest.mark.parametrize(
    ("decided", "refereed", "reason"),
    [
        (Pick("finish", confidence=0.5), None, "below_floor"),
        (Pick("tap_open", confidence=0.2), Pick("finish"), "below_floor"),
        (Pick("tap_open", confidence=0.2), Pick("tap_open", confidence=0.1), "below_floor"),
        (Pick("tap_open", confidence=0.5, commits=0.9), Pick("tap_open"), "below_floor"),
        (Pick("fill_subject"), None, "value_missing"),
    ],
    ids=["unsure finish", "referee finishes", "referee guesses", "model says it commits", "no text"],
)
def test_a_step_that_may_not_be_taken_stops_the_run(run, server, page, decided, refereed, reason):
    server.judge, server.referee = (lambda _: decided), (lambda _: refereed)
    info, events = run(page, "open it", expect=[{"title": "Opened"}])
    assert (info.verdict, info.reason, events("step.acted")) == ("stopped", reason, [])


@pytest.mark.parametrize("decider", ["jev", "llm"])
def test_a_liar_is_caught_by_the_checks(run, server, page, decider):
    server.judge = always("finish")
    info, events = run(page, "open it", expect=[{"title": "Opened"}], decider=decider)
    assert (info.verdict, events("step.decided")[0].by) == ("failed", decider)
    assert not any("Opened" in request.text for request in server.requests)


def test_an_option_is_withdrawn_after_two_tries_with_no_effect(run, server, page):
    server.judge = lambda asked: Pick("tap_nothing" if "tap_nothing" in asked.options else "give_up")
    info, events = run(page, "open it")
    assert (info.reason, [each.option for each in events("step.acted")]) == ("gave_up", ["tap_nothing"] * 2)


@pytest.mark.parametrize("budget", [{"decisions": 1}, {"cost": 1e-9}])
def test_a_budget_stops_the_asking(run, server, page, budget):
    server.judge = always("tap_nothing")
    info, _ = run(page, "open it", budget=budget)
    assert (info.reason, len(server.of_kind("jev"))) == ("over_budget", 1)


def test_the_writer_is_asked_once_for_a_form_and_no_request_holds_the_password(attempt, server, shop):
    server.writer = {"message": "The sleeve is torn"}
    judge = follows('"Orders"', "problem.*5198", "Damaged item", 'into the "Message"', "Send ticket")
    info, _ = attempt("report_damage", judge)
    assert (info.verdict, shop.store()["tickets"][-1]["message"]) == ("passed", "The sleeve is torn")
    assert len(server.of_kind("write")) == 1
    assert not any(PASSWORD in request.text for request in server.requests)


def test_the_writer_is_asked_about_a_field_that_has_only_guesses(run, server, page):
    server.writer, server.judge = {"subject": "It is late"}, follows('into the "Subject"')
    info, _ = run(page, "complain about INV-7", expect=[{"control": "Subject", "value": "It is late"}])
    assert info.result.steps == 1


def test_a_bad_key_is_an_error_that_names_the_fix_and_never_the_key(run, server, daemon, page):
    server.key = "another-key"
    info, events = run(page, "click Open", expect=[{"title": "Opened"}])
    assert (info.verdict, info.reason, info.decider, events("step.acted")) == ("error", "model_key_refused", "jev", [])
    doctor = daemon.cli("doctor")
    assert doctor.returncode == 3 and "TYPESAFE_API_KEY" in doctor.stdout
    assert KEY not in info.advice + doctor.stdout + daemon.log()


def test_the_shop_takes_no_wasted_decision(daemon, server):
    found = decisions.measure(daemon, server, (TASKS["add_address"], TASKS["report_late"]))
    assert found.passed == found.runs
    assert found.decisions <= 1.1 * found.actions and max(found.sizes) <= 4500


async def test_a_random_decider_on_a_hostile_page_does_no_harm(daemon, server):
    tally = await hostile.run_seeds(daemon, server, range(24))
    assert not tally.harms
    assert tally.verdicts["passed"] and all(tally.reached.values()), tally


def test_the_arms_are_judged_from_the_store(server):
    shop, tasks = arms.Shop(), [TASKS["add_to_cart"]]
    assert arms.compare(shop, "jev", ["plain"], {}) is None
    rows = arms.compare(shop, "script", ["plain", "contradicted"], {}, tasks)
    outcomes = [[row.counts[name] for name in ("passes", "false_passes", "wrong_writes")] for row in rows.values()]
    assert outcomes == [[1, 0, 0], [0, 1, 1]]


def test_a_flutter_row_is_found_in_a_lazy_list(run, server):
    flutter = arms.Flutter()
    task, server.judge = flutter.tasks[4], routes.FLUTTER
    with flutter.open(task):
        info, _ = run(flutter.target, task.goal, expect=task.expect, values=task.values)
    assert info.verdict == "passed", info.advice


def test_ask_answers_one_text(daemon, server):
    server.answerer = lambda *_: "combobox"
    done = daemon.cli("ask", "-q", EXAMPLES / "component.yaml", "Pick one of 190 countries")
    assert (done.returncode, done.stdout.splitlines()[1].split()[:3]) == (0, ["component", "combobox", "0.90"])


def test_ask_keeps_the_order_and_every_answer_when_lines_fail(daemon, server, tmp_path):
    server.answerer = lambda state, name, _: {"include": state["id"] / 10}.get(name)
    server.faults.append(Fault(400, {"detail": "Not this one"}, delay=0.3))
    items = (EXAMPLES / "news.jsonl").read_text(encoding="utf-8").splitlines()
    file = tmp_path / "news.jsonl"
    file.write_bytes("\r\n".join([*items[:2], "", "{oops", *items[2:], ""]).encode("utf-8-sig"))
    done = daemon.cli("ask", "-q", EXAMPLES / "news.yaml", "--lines", file)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [line["line"] for line in lines]) == (3, [1, 2, 4, 5, 6])
    answered = [line for line in lines if "answers" in line]
    assert [line["answers"]["include"]["noul"] for line in answered] == [line["input"]["id"] / 10 for line in answered]
    assert len(answered) == 3 and "not JSON" in lines[2]["error"] and "Answered 3 of 5 lines" in done.stderr


def test_calibrate_reads_the_journal_and_keeps_a_correction(daemon, run, server, page, tmp_path):
    server.judge = follows('"Nothing"', '"Open"')
    info, _ = run(page, "open it", expect=[{"title": "Opened"}])

    def labels(*flags):
        decisions = json.loads(daemon.cli("calibrate", "--list", "--json", *flags).stdout)["decisions"]
        return [(each["option"], each["right"]) for each in decisions if each["id"].startswith(info.run)]

    assert labels() == [("tap_nothing", False), ("tap_open", True), ("finish", True)]
    done = daemon.cli("calibrate", "--wrong", f"{info.run}/2", "--plot", tmp_path / "plot.png")
    assert f"jev ({JEV_MODEL})" in done.stdout and "too little data" in done.stdout
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert labels()[1] == ("tap_open", False)

import time
from email.utils import formatdate

import anyio
import pytest
from typesafe_sdk import TypeSafeAuthenticationError, TypeSafeClient

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.deciders import retries
from jevd.protocol.ask import Ask, AskedQuestion
from jevd.protocol.errors import InvalidParams, ModelFailed
from jevd.protocol.screen import Text
from tests.fixtures.judging import button, open_stand_ins, question, text_field
from tests.fixtures.model_server import JEV_MODEL, KEY, Fault, always, open_model_server

ORDERS = always("tap_orders", confidence=0.8, commits=0.1)


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between tries, which are noted and not waited for."""
    noted = []

    class Clock:
        @staticmethod
        async def sleep(seconds):
            noted.append(seconds)

    monkeypatch.setattr(retries, "anyio", Clock)
    return noted


def edited(**answers):
    """The usual reply, with these fields of these answers changed."""

    def edit(reply):
        return reply | {"answers": {name: each | answers.get(name, {}) for name, each in reply["answers"].items()}}

    return Fault(body=edit)


async def decide(models, asked=None):
    return await models.deciders("jev").decider.decide(asked or question())


def test_the_official_sdk_accepts_the_stand_in():
    questions = {
        "next": {"type": "choice", "instructions": "Which?", "criteria": {"a": "A", "b": None}},
        "done": {"type": "noul", "instructions": "Done?"},
        "risk": {"type": "score", "instructions": "How bad?", "criteria": ["None", "Some", "Much"]},
    }
    with open_model_server() as server:
        server.answerer = lambda state, name, asked: {"next": "b", "done": 0.25, "risk": 2}[name]
        with TypeSafeClient(api_key=KEY, base_url=server.url, compression=False) as sdk:
            answers = sdk.system_one(state="text", questions=questions).answers
        with (
            TypeSafeClient(api_key="another-key", base_url=server.url, compression=False) as sdk,
            pytest.raises(TypeSafeAuthenticationError),
        ):
            sdk.system_one(state="text", questions=questions)
    assert (answers["next"].choice, answers["done"].noul, answers["risk"].score) == ("b", 0.25, 2)


async def test_a_step_is_one_request_that_the_official_sdk_would_send_too():
    async with open_stand_ins(ORDERS) as (server, models):
        decision = await decide(models)
        (request,) = server.requests
        with TypeSafeClient(api_key=KEY, base_url=server.url, compression=False) as sdk:
            sdk.system_one(**request.body)
        assert server.requests[1].body == request.body
    assert request.body["model"] == "jev-1.13.0"
    assert list(request.body["state"]) == ["task", "screen", "recent_actions"]
    assert list(request.body["questions"]) == ["next", "done", "commits"]
    assert (decision.option, decision.by, decision.done, decision.commits) == ("tap_orders", "jev", 0.03, 0.1)
    assert decision.confidence == pytest.approx(0.8, abs=0.001)
    input_tokens = len(request.text) // 4
    assert (decision.usage.model, decision.usage.request_id) == (JEV_MODEL, "req_1")
    assert (decision.usage.tokens, decision.usage.cost) == (input_tokens + 60, input_tokens * 0.042 / 1e6)


async def test_confidence_is_computed_from_the_probabilities_and_not_believed():
    spread = {"tap_orders": 0.4, "tap_help": 0.39, "wait": 0.1, "finish": 0.05, "give_up": 0.05}
    async with open_stand_ins(ORDERS) as (server, models):
        server.faults.append(edited(next={"confidence": 7, "probabilities": spread}))
        assert (await decide(models)).confidence == pytest.approx(0.25)


@pytest.mark.parametrize(("stated", "expected"), [(0.7, 0.7), (None, 0)])
async def test_without_probabilities_the_stated_confidence_counts_and_none_clears_no_floor(stated, expected):
    async with open_stand_ins(ORDERS) as (server, models):
        server.faults.append(edited(next={"confidence": stated, "probabilities": None}))
        assert (await decide(models)).confidence == expected


async def test_above_the_limit_two_heads_are_asked_and_the_weaker_one_counts():
    controls = [*(button(f"Locker {number}") for number in range(100)), text_field("Note")]
    async with open_stand_ins(always("tap_locker_77", confidence=0.5)) as (server, models):
        decision = await decide(models, question("open locker 77", controls))
    (request,) = server.requests
    assert list(request.body["questions"]) == ["operation", "tap_target", "done", "commits"]
    assert (decision.option, decision.confidence) == ("tap_locker_77", pytest.approx(0.5, abs=0.01))
    assert max(decision.probabilities, key=decision.probabilities.get) == "tap_locker_77"


@pytest.mark.parametrize("pick", ["tap_locker_900", "finish"])
async def test_a_server_that_takes_26_options_gets_the_most_relevant_ones(pick):
    controls = [button(f"Locker {number}") for number in range(1000)]
    async with open_stand_ins(always(pick), jev={"preset": "ollama"}) as (server, models):
        server.most_options = 26
        assert (await decide(models, question("open locker 900", controls))).option == pick
    assert "left out: 974 options" in server.requests[0].body["state"]["screen"]


async def test_a_state_that_is_too_long_is_shrunk():
    controls = [button(f"Locker {number}") for number in range(60)]
    asked = question("open locker 59", controls, texts=tuple(Text(f"Notice {n} " * 9) for n in range(40)))
    async with open_stand_ins(always("tap_locker_59")) as (server, models):
        server.most_characters = 4500
        assert (await decide(models, asked)).option == "tap_locker_59"
        assert len(server.requests) == 2
        server.most_characters = 100
        with pytest.raises(RunEnded) as ended:
            await decide(models, asked)
    assert (ended.value.reason, len(server.requests)) == ("model_input_too_long", 5)


PASSING = {
    "429": (Fault(429), "model_rate_limited", "HTTP 429"),
    "529": (Fault(529), "model_unavailable", "overloaded"),
    "502 page": (Fault(502, b"<html>Bad gateway</html>"), "model_unavailable", "an HTML page"),
    "empty": (Fault(), "model_bad_answer", "empty reply"),
    "html": (Fault(body=b"<!doctype html>Log in to the Wi-Fi"), "model_bad_answer", "HTML page"),
    "cut off": (Fault(body=b'{"answers": {"next": {"cho'), "model_bad_answer", "cut off"),
    "envelope": (Fault(body=lambda reply: {"result": reply}), "model_bad_answer", "not a System One answer"),
    "unanswered": (Fault(body={"answers": {}}), "model_bad_answer", "`next` unanswered"),
    "never offered": (edited(next={"choice": "tap_pay"}), "model_bad_answer", "never offered for `next`: tap_pay"),
    "not likeliest": (edited(next={"choice": "finish"}), "model_bad_answer", "another option likelier"),
    "bad sum": (edited(next={"probabilities": {"tap_orders": 1, "wait": 1}}), "model_bad_answer", "add up to 2.00"),
    "noul of 3": (edited(done={"noul": 3}), "model_bad_answer", "noul"),
    "nan": (edited(done={"noul": float("nan")}), "model_bad_answer", "malformed"),
    "hang-up": (Fault(hang_up=True), "model_unreachable", "broke the connection"),
}


@pytest.mark.parametrize(("fault", "reason", "words"), PASSING.values(), ids=PASSING)
async def test_a_fault_that_may_pass_is_retried_and_then_explained(fault, reason, words, pauses):
    async with open_stand_ins(ORDERS) as (server, models):
        server.faults.extend([fault] * 2)
        assert (await decide(models)).option == "tap_orders"
        assert 0.375 <= pauses[0] <= 0.5 and 0.75 <= pauses[1] <= 1
        server.faults.extend([fault] * 3)
        with pytest.raises(RunEnded) as ended:
            await decide(models)
    assert (ended.value.verdict, ended.value.reason, len(server.requests)) == ("error", reason, 6)
    assert words in ended.value.advice and "tried 3 times" in ended.value.advice


LASTING = {
    "401": (Fault(401, {"detail": {"message": f"Bad key {KEY}\x1b[2J"}}), "model_key_refused", "TYPESAFE_API_KEY"),
    "402": (Fault(402), "model_no_credit", "no credit"),
    "firewall": (Fault(403, b"<html>Blocked</html>"), "model_blocked", "not about the key"),
    "bad model": (Fault(400, {"detail": {"message": "Unknown model"}}), "model_rejected", "Unknown model"),
    "422": (Fault(422, {"detail": [{"loc": ["state"], "msg": "Bad", "input": KEY}]}), "model_rejected", "state: Bad"),
    "redirect": (Fault(307, headers={"location": "/elsewhere"}), "model_rejected", "redirects"),
    "501": (Fault(501), "model_rejected", "Use a server"),
    "refusal": (edited(next={"type": "refusal"}), "model_refused", "refused to answer"),
    "long wait": (Fault(429, headers={"retry-after": "3600"}), "model_rate_limited", "a wait of 3600 s"),
}


@pytest.mark.parametrize(("fault", "reason", "words"), LASTING.values(), ids=LASTING)
async def test_a_fault_that_will_last_is_not_retried(fault, reason, words):
    async with open_stand_ins(ORDERS) as (server, models):
        server.faults.append(fault)
        with pytest.raises(RunEnded) as ended:
            await decide(models)
    assert (ended.value.reason, len(server.requests)) == (reason, 1)
    assert words in ended.value.advice and "req_1" in ended.value.advice
    assert KEY not in ended.value.advice and ended.value.advice.isprintable()


async def test_the_wait_that_the_service_asks_for_is_kept(pauses):
    async with open_stand_ins(ORDERS, jev={"retries": 3}) as (server, models):
        server.faults.append(Fault(429, headers={"retry-after-ms": "120", "retry-after": "9"}))
        server.faults.append(Fault(529, headers={"retry-after": "2"}))
        server.faults.append(Fault(503, headers={"retry-after": formatdate(time.time() + 20, usegmt=True)}))
        await decide(models)
    assert pauses[:2] == [0.12, 2] and 10 < pauses[2] <= 20


async def test_a_slow_service_times_out():
    async with open_stand_ins(ORDERS, jev={"timeout": 0.05, "retries": 0}) as (server, models):
        server.delay = 30
        with pytest.raises(RunEnded, match=r"timed out after 0\.05 s") as ended:
            await decide(models)
    assert ended.value.reason == "model_timeout"


async def test_a_key_that_is_echoed_in_a_good_reply_is_hidden():
    async with open_stand_ins(ORDERS) as (server, models):
        server.faults.append(Fault(body=lambda reply: reply | {"model": KEY}, headers={"x-typesafe-request-id": KEY}))
        assert KEY not in repr(await decide(models)) + repr(models)


async def test_the_connection_is_opened_before_the_first_step_and_outlives_a_dropped_decision():
    async with open_stand_ins(ORDERS, llm={"roles": ()}) as (server, models):
        assert server.warmed == []
        decider = models.deciders("jev").decider
        await anyio.sleep(0.5)
        server.delay = 0.1
        with anyio.move_on_after(0.05):
            await decider.decide(question())
        await anyio.sleep(0.5)
        await decider.decide(question())
    assert [request.connection for request in server.requests] == server.warmed * 2


async def test_a_loopback_service_is_not_reached_through_the_proxy(monkeypatch):
    with open_model_server() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        async with open_stand_ins(ORDERS) as (server, models):
            await decide(models)
    assert (len(server.requests), proxy.requests, proxy.warmed) == (1, [], [])


async def test_typed_questions_are_checked_and_scored_by_us():
    questions = {
        "team": AskedQuestion(type="choice", criteria=["sales", "support"]),
        "depth": AskedQuestion(type="score", instructions="How deep?", criteria=["low", "mid", "high"]),
    }
    async with open_stand_ins(jev={"most_options": 16}) as (server, models):
        server.faults.append(edited(depth={"score": 1.0, "probabilities": {"0": 0.1, "1": 0.8, "2": 0.1}}))
        answers = (await models.ask(Ask(state="text", questions=questions))).answers
        assert (answers["team"].choice, answers["depth"].confidence) == ("sales", pytest.approx(0.7))
        assert server.requests[0].body["questions"]["team"]["criteria"] == {"sales": None, "support": None}
        server.faults.extend([edited(depth={"score": 9})] * 3)
        with pytest.raises(ModelFailed, match="outside its levels"):
            await models.ask(Ask(state="text", questions=questions))
        too_many = AskedQuestion(type="choice", criteria=[str(number) for number in range(17)])
        with pytest.raises(InvalidParams, match="17 options, and this server takes 16"):
            await models.ask(Ask(state="text", questions={"big": too_many}))

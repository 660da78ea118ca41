import json

import pytest

from jevd.daemon.core.decision import Decision
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.deciders import retries
from tests.fixtures.judging import open_stand_ins, question, text_field
from tests.fixtures.model_server import KEY, LLM_MODEL, Fault, always, completion

ORDERS = always("tap_orders", confidence=0.6)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(retries, "_FIRST_PAUSE", 0)


def saying(content, **how):
    return Fault(body=completion(content if isinstance(content, str | None) else json.dumps(content), **how))


async def decide(models):
    return await models.deciders("llm").decider.decide(question())


async def written(models, asked):
    return (await models.deciders("jev").writer.write(asked, asked.screen.controls)).texts


async def test_the_llm_picks_from_an_enum_of_the_options():
    async with open_stand_ins(ORDERS, llm={"input_price": 1, "output_price": 10}) as (server, models):
        decision = await decide(models)
    (request,) = server.requests
    schema = request.body["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["action"]["enum"] == ["tap_orders", "tap_help", "wait", "finish", "give_up"]
    assert (schema["required"], schema["additionalProperties"]) == (list(schema["properties"]), False)
    assert (decision.option, decision.by, decision.confidence, decision.done) == ("tap_orders", "llm", 0.6, 0)
    assert (decision.usage.model, decision.usage.cost) == (LLM_MODEL, (len(request.text) // 4 + 200) / 1e6)


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("openai", {"max_completion_tokens": 1024}),
        ("gemini", {"max_tokens": 1024}),
        ("openrouter", {"max_tokens": 1024, "provider": {"require_parameters": True}}),
        ("ollama", {"max_tokens": 1024, "reasoning_effort": "none", "temperature": 0}),
        ("llama-server", {"max_tokens": 1024, "chat_template_kwargs": {"enable_thinking": False}, "temperature": 0}),
    ],
)
async def test_each_preset_adds_its_own_fields(preset, expected):
    async with open_stand_ins(ORDERS, llm={"preset": preset, "extra_body": {"seed": 1}}) as (server, models):
        await decide(models)
    usual = ("model", "messages", "response_format")
    assert {name: value for name, value in server.requests[0].body.items() if name not in usual} == expected | {
        "seed": 1
    }


GOOD = {"action": "tap_orders", "confidence": 1, "done": False, "commits": False}
FAULTS = {
    "never offered": (saying(GOOD | {"action": "tap_pay"}), "model_bad_answer", 3),
    "percent": (saying(GOOD | {"confidence": 90}), "model_bad_answer", 3),
    "yes as text": (saying(GOOD | {"done": "false"}), "model_bad_answer", 3),
    "prose": (saying("I would tap Orders."), "model_bad_answer", 3),
    "cut-off json": (saying('{"action": "tap_or'), "model_bad_answer", 3),
    "provider error": (saying(GOOD, finish_reason="error"), "model_bad_answer", 3),
    "error in a 200": (Fault(body={"error": {"message": "No provider", "code": 502}}), "model_bad_answer", 3),
    "out of tokens": (saying(GOOD, finish_reason="length"), "model_cut_off", 2),
    "refusal": (saying(None, refusal="I cannot"), "model_refused", 1),
    "no quota": (Fault(429, {"error": {"message": "Pay", "code": "insufficient_quota"}}), "model_no_credit", 1),
    "gemini's bad key": (Fault(400, [{"error": {"message": f"API key not valid: {KEY}"}}]), "model_key_refused", 1),
    "gemini's wait": (Fault(429, {"error": {"details": [{"retryDelay": "58s"}]}}), "model_rate_limited", 1),
}


@pytest.mark.parametrize(("fault", "reason", "tries"), FAULTS.values(), ids=FAULTS)
async def test_an_answer_that_breaks_the_contract_is_never_used(fault, reason, tries):
    async with open_stand_ins(ORDERS) as (server, models):
        server.faults.extend([fault] * 9)
        with pytest.raises(RunEnded) as ended:
            await decide(models)
    assert (ended.value.verdict, ended.value.reason, len(server.requests)) == ("error", reason, tries)
    assert KEY not in ended.value.advice


async def test_an_answer_that_was_cut_off_is_asked_for_with_more_room_and_both_are_counted():
    async with open_stand_ins(ORDERS) as (server, models):
        server.faults.extend([saying("", finish_reason="length"), saying(f"```json\n{json.dumps(GOOD)}\n```")])
        decision = await decide(models)
    assert [request.body["max_tokens"] for request in server.requests] == [1024, 4096]
    assert (decision.option, decision.usage.tokens) == ("tap_orders", 240)


async def test_the_referee_sees_the_same_options_and_keeps_the_opinion_that_the_step_commits():
    unsure = Decision("tap_help", "jev", 0.1, {"wait": 0.1, "tap_help": 0.5, "tap_orders": 0.4}, commits=0.7)
    async with open_stand_ins(ORDERS) as (server, models):
        decision = await models.deciders("jev").referee.pick(question(), unsure)
    state = json.loads(server.requests[0].body["messages"][1]["content"])
    assert state["unsure_between"] == ["tap_help", "tap_orders", "wait"]
    assert (decision.option, decision.confidence, decision.commits) == ("tap_orders", 0.6, 0.7)


async def test_the_writer_gives_typeable_text_and_no_credential():
    fields = [
        text_field("Subject"),
        text_field("Message", input_type="multiline"),
        text_field("Notes"),
        text_field("Card number"),
        text_field("Verification code"),
        text_field("New PIN", secret=True),
    ]
    async with open_stand_ins() as (server, models):
        server.writer = {"subject": "Torn\nsleeve\t", "message": "One\nTwo", "card": "4242", "code": "1234", "pin": "1"}
        assert await written(models, question("report damage", fields)) == {
            "Subject": "Torn sleeve",
            "Message": "One\nTwo",
        }
    assert "new_pin" not in server.requests[0].text


@pytest.mark.parametrize(("goal", "expected"), [("get in", {}), ("get in, ada", {"Who": "ada"}), ("in as nevada", {})])
async def test_the_writer_may_copy_an_account_from_the_goal_and_never_make_one_up(goal, expected):
    async with open_stand_ins() as (server, models):
        server.writer = {"who": "ada"}
        assert await written(models, question(goal, [text_field("Who"), text_field("Word", secret=True)])) == expected


async def test_fields_that_share_a_name_get_their_own_text():
    fields = [text_field("Name"), text_field("name")]
    async with open_stand_ins() as (server, models):
        server.writer = {"2": "second", "name": "first"}
        assert await written(models, question("add two", fields)) == {"Name": "first", "name": "second"}

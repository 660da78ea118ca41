import json
import math

import pytest

from jevd.daemon.core.decision import Decision
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.deciders import retries
from jevd.daemon.deciders.prices import listed_prices
from tests.fixtures.judging import button, open_stand_ins, question, text_field
from tests.fixtures.model_server import KEY, LLM_MODEL, Fault, always, completion

ORDERS = always("tap_orders", confidence=0.6)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(retries, "_FIRST_PAUSE", 0)


def saying(content, **how):
    return Fault(body=completion(content if isinstance(content, str | None) else json.dumps(content), **how))


def error(status, **fields):
    return Fault(status, {"error": fields})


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
    usual = ("model", "messages", "response_format", "logprobs", "top_logprobs")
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
    "error in a 200": (Fault(body={"error": {"message": "No provider", "code": 502}}), "model_unavailable", 3),
    "out of tokens": (saying(GOOD, finish_reason="length"), "model_cut_off", 2),
    "refusal": (saying(None, refusal="I cannot"), "model_refused", 1),
    "no quota": (Fault(429, {"error": {"message": "Pay", "code": "insufficient_quota"}}), "model_no_credit", 1),
    "gemini's bad key": (Fault(400, [{"error": {"message": f"API key not valid: {KEY}"}}]), "model_key_refused", 1),
    "llama-server's overflow": (
        error(400, code=400, type="exceed_context_size_error", message="request (9000 tokens) is over"),
        "model_input_too_long",
        3,
    ),
    "vllm's overflow": (error(400, message="This model's maximum context length is 4096"), "model_input_too_long", 3),
    "no credit": (error(429, type="insufficient_quota", code="credit_balance_exhausted"), "model_no_credit", 1),
    "no credit, in a 200": (error(200, code=402, message="Insufficient credits"), "model_no_credit", 1),
    "gemini's filter": (saying(None, finish_reason="content_filter: PROHIBITED_CONTENT"), "model_refused", 1),
    "moderation": (error(403, code=403, message="Flagged", metadata={"reasons": ["x"]}), "model_refused", 1),
    "mistral's cut": (saying(GOOD, finish_reason="model_length"), "model_cut_off", 2),
    "gemini's wait": (Fault(429, {"error": {"details": [{"retryDelay": "158s"}]}}), "model_rate_limited", 1),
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


@pytest.mark.parametrize(
    "reply",
    [
        completion(json.dumps(GOOD), finish_reason="eos"),
        completion([{"type": "thinking", "thinking": []}, {"type": "text", "text": json.dumps(GOOD)}]),
    ],
    ids=["together", "mistral"],
)
async def test_a_good_answer_in_another_spelling_is_taken(reply):
    async with open_stand_ins() as (server, models):
        server.faults.append(Fault(body=reply))
        assert (await decide(models)).option == "tap_orders"


@pytest.mark.parametrize(
    ("usage", "expected"),
    [
        ({"prompt_tokens": 35, "completion_tokens": 12, "total_tokens": 126}, (126, 0, 126)),
        (
            {"prompt_tokens": 9, "cost": 0.5, "is_byok": True, "cost_details": {"upstream_inference_cost": 2}},
            (9, 2.5, 0),
        ),
    ],
    ids=["thinking, at no known price", "the user's own key"],
)
async def test_all_that_was_spent_is_counted(usage, expected):
    async with open_stand_ins() as (server, models):
        server.faults.append(Fault(body=completion(json.dumps(GOOD)) | {"usage": usage}))
        spent = (await decide(models)).usage
    assert (spent.tokens, spent.cost, spent.unpriced_tokens) == expected


@pytest.mark.parametrize(
    ("refusal", "is_mended"),
    [
        ("This response_format type is unavailable", lambda body: body["response_format"] == {"type": "json_object"}),
        ("The schema has too many states", lambda body: '"confidence":"number"' in body["messages"][0]["content"]),
        ("Use 'max_completion_tokens' instead", lambda body: "max_tokens" not in body),
        ("logprobs are not supported", lambda body: "logprobs" not in body),
    ],
    ids=["deepseek", "gemini", "azure", "a reasoning model"],
)
async def test_what_a_server_refuses_is_not_asked_for_again(refusal, is_mended):
    async with open_stand_ins() as (server, models):
        server.faults.extend([error(400, message="Provider returned error", metadata={"raw": refusal})])
        server.faults.extend([saying(GOOD)] * 2)
        assert [(await decide(models)).option for _ in range(2)] == ["tap_orders"] * 2
    assert [is_mended(each.body) for each in server.requests] == [False, True, True]


async def test_logprobs_outrank_the_confidence_that_the_model_states():
    def token(text, probability=1, **others):
        top = [{"token": name, "logprob": math.log(each)} for name, each in others.items()]
        return {"token": text, "logprob": math.log(probability), "top_logprobs": top}

    reply = completion(json.dumps(GOOD))
    tokens = [token('{"action": "', 0.1), token("tap_", 0.8, wait=0.2), token("orders", 0.5, help=0.4, ord=0.1)]
    reply["choices"][0]["logprobs"] = {"content": [*tokens, token('",'), token(' "confidence": 1', 0.1)]}
    async with open_stand_ins() as (server, models):
        server.faults.append(Fault(body=reply))
        decision = await decide(models)
    assert decision.probabilities == {"tap_orders": 0.48, "wait": 0.2, "tap_help": 0.32}
    assert decision.confidence == pytest.approx(0.35)


def test_a_hosted_model_has_its_list_price():
    assert listed_prices("google/gemini-3.1-flash-lite", "https://llm.example.com/v1") == (0.25, 1.5)
    assert listed_prices("no-such-model", "https://api.openai.com/v1") is None


@pytest.mark.parametrize("echo", ['textfield "Street" empty', "Street", "move house"])
async def test_a_writers_answer_that_repeats_the_question_is_refused(echo):
    async with open_stand_ins() as (server, models):
        server.writer = {"street": echo}
        assert await written(models, question("move house", [text_field("Street")])) == {}


@pytest.mark.parametrize(("preset", "read", "buttons"), [("ollama", 512, 2), ("compatible", 300, 120)])
async def test_a_prompt_that_the_server_cut_is_an_error(preset, read, buttons):
    asked = question(controls=[button(f"Open the order {number} of May") for number in range(buttons)])
    async with open_stand_ins(llm={"preset": preset}) as (server, models):
        server.faults.extend([saying(GOOD | {"action": "wait"}, prompt_tokens=read)] * 3)
        with pytest.raises(RunEnded, match=f"read only {read} tokens"):
            await models.deciders("llm").decider.decide(asked)

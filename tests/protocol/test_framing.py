import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import UNSET

from jevd.protocol import errors, framing, methods
from jevd.protocol.framing import MAX_BATCH, MAX_NESTING, MAX_VALUES, Call, Refusal, answer, answer_frame, read_frame
from jevd.protocol.requests import OfRun
from tests.fixtures.wire import QUICK_RUN, notification, request

ids = st.none() | st.text() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
values = st.recursive(
    ids | st.booleans(), lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4)
)


def only(message):
    (entry,) = read_frame(message if isinstance(message, str | bytes) else json.dumps(message)).entries
    return entry


def test_a_request_becomes_a_typed_call():
    assert only(request("run.get", "a", run="r_1")) == Call("a", methods.GET, OfRun(run="r_1"))


@pytest.mark.parametrize("params", [{}, {"params": None}, {"params": []}, {"params": {}}])
def test_no_parameters_may_be_spelt_in_any_usual_way(params):
    assert isinstance(only({"jsonrpc": "2.0", "id": 1, "method": "daemon.status", **params}), Call)


@pytest.mark.parametrize(
    ("message", "code", "id_", "says"),
    [
        ("", -32700, None, "not JSON"),
        ('{"jsonrpc": "2.0", "method"', -32700, None, "not JSON"),
        ('{"id": 1e999}', -32700, None, "not JSON"),
        ('{"id": NaN}', -32700, None, "not JSON"),
        ('{"id": ' + "9" * 5000 + "}", -32700, None, "not JSON"),
        ('"\\ud83d"', -32700, None, "not JSON"),
        (b"{}", -32700, None, "text frames"),
        ([], -32600, None, "batch is empty"),
        (7, -32600, None, "is an object"),
        ({"id": 3, "method": "run.list"}, -32600, 3, '"2.0"'),
        ({"jsonrpc": "2.0", "method": 1}, -32600, None, '"method" must be a string'),
        (request("run.list", True), -32600, None, '"id" must be'),
        (request("run.list") | {"params": "x"}, -32600, 1, '"params" must be an object'),
        (request("run.sumbit"), -32601, 1, "Did you mean run.submit?"),
        (request("zzz"), -32601, 1, "rpc.discover"),
        (request("run.get"), -32602, 1, "missing required field `run`"),
        (request("run.get") | {"params": ["r_1"]}, -32602, 1, "by name"),
        (request("run.list", limt=3), -32602, 1, "Did you mean `limit`?"),
        (request("run.wait", run="r_1", timeout=10**400), -32602, 1, "timeout"),
        (request("run.submit", **QUICK_RUN, decider="gpt"), -32602, 1, "auto, jev, llm, local"),
        (request("run.submit", target="a", goals=[{"do": 1}]), -32602, 1, "goals[0].do"),
        ([0] * (MAX_BATCH + 1), -32008, None, "limit is 1000"),
        ("[" * 100_000, -32008, None, "nested"),
        ("[[" + "0," * MAX_VALUES + "0]]", -32008, None, "250,000 values"),
        ('""' * (2 * MAX_VALUES + 1), -32008, None, "250,000 values"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_mistake_gets_its_code_and_its_cause(message, code, id_, says):
    refusal = only(message)
    assert (refusal.error.code, refusal.id) == (code, id_)
    assert says in refusal.error.message


def test_a_notification_is_never_answered_even_when_it_is_wrong():
    frame = read_frame(json.dumps([notification("run.list"), notification("nope"), notification("run.get")]))
    assert [type(entry) for entry in frame.entries] == [Call, Refusal, Refusal]
    assert not frame.wants_answer
    assert answer_frame(frame, []) is None


def test_a_null_id_is_no_notification():
    assert read_frame(json.dumps(request("run.list", None))).wants_answer


def test_a_batch_keeps_its_order_and_one_bad_entry_spoils_no_other():
    frame = read_frame(json.dumps([request("run.list", 1), 5, notification("run.list"), request("nope", 2)]))
    assert [(type(each), each.id) for each in frame.entries] == [
        (Call, 1),
        (Refusal, None),
        (Call, UNSET),
        (Refusal, 2),
    ]


def test_a_batch_of_one_is_answered_with_a_list():
    frame = read_frame(json.dumps([request("run.list")]))
    assert json.loads(answer_frame(frame, [answer(1, {})])) == [{"jsonrpc": "2.0", "id": 1, "result": {}}]


def test_the_largest_batch_is_taken():
    assert len(read_frame(json.dumps([request("run.list")] * MAX_BATCH)).entries) == MAX_BATCH


def test_punctuation_in_text_counts_towards_no_limit():
    assert isinstance(only(request("run.get", run='[{,"\\' * MAX_VALUES)), Call)


def test_half_an_emoji_does_not_cost_an_answer():
    assert json.loads(answer(1, OfRun(run="é\ud83d")))["result"] == {"run": "é?"}


def test_the_standard_codes_are_those_of_json_rpc():
    kinds = (
        errors.ParseError,
        errors.InvalidRequest,
        errors.MethodNotFound,
        errors.InvalidParams,
        errors.InternalError,
    )
    assert [kind.code for kind in kinds] == [-32700, -32600, -32601, -32602, -32603]


@pytest.mark.parametrize("kind", errors.RpcError.by_code.values())
def test_a_client_rebuilds_each_error(kind):
    rebuilt = errors.RpcError.rebuild(**json.loads(answer(1, kind("why", {"oldest": 3})))["error"])
    assert (type(rebuilt), rebuilt.message, rebuilt.data) == (kind, "why", {"oldest": 3})


@given(st.text() | st.text('[]{}",:\\0 ') | values.map(json.dumps))
def test_anything_that_is_no_request_gets_a_well_formed_error(text):
    frame = read_frame(text)
    answers = json.loads(answer_frame(frame, [answer(entry.id, entry.error) for entry in frame.entries]))
    for each in answers if frame.batch else [answers]:
        assert each.keys() == {"jsonrpc", "id", "error"}
        assert each["error"]["code"] in (-32700, -32600, -32008)


@given(st.sampled_from(list(methods.METHODS.values())), st.data())
def test_any_parameters_give_a_call_or_a_cause(method, data):
    names = st.sampled_from([*method.params.__struct_fields__, "other"])
    start = QUICK_RUN if method is methods.SUBMIT else {}
    entry = only(request(method.name) | {"params": start | data.draw(st.dictionaries(names, values, max_size=3))})
    assert entry.id == 1
    assert isinstance(entry.params, method.params) if isinstance(entry, Call) else entry.error.code == -32602


@given(ids, st.text())
def test_an_id_and_any_text_come_through_unchanged(id_, text):
    call = only(framing.request_frame(id_, "run.get", OfRun(run=text)).decode())
    assert json.loads(answer(call.id, call.params)) == {"jsonrpc": "2.0", "id": id_, "result": {"run": text}}


@given(st.lists(st.booleans(), min_size=MAX_NESTING - 6, max_size=MAX_NESTING + 2), st.text('[]{}"\\x'))
def test_nesting_is_refused_exactly_past_the_limit(levels, text):
    state = [text]
    for is_list in levels:
        state = [text, [], state] if is_list else {text: state}
    entry = only(request("model.ask", state=state, questions={"q": {"type": "noul", "instructions": "Is it?"}}))
    assert isinstance(entry, Call) == (len(levels) + 3 <= MAX_NESTING)


@given(st.dictionaries(st.text(), values, max_size=3))
def test_an_event_travels_as_a_notification(event):
    frame = framing.event_frame(msgspec.json.encode(event))
    assert json.loads(frame) == {"jsonrpc": "2.0", "method": "event", "params": event}

import base64

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.fixtures.wire import QUICK_RUN, eventually, open_wire, request, silent_app

LIMIT_EXCEEDED = -32008


def pages(count):
    return {"goals": [{"do": "click Save", "target": f"http://127.0.0.1:9/{number}"} for number in range(count)]}


@pytest.mark.parametrize(
    ("limit", "most", "sized"),
    [
        ("goals", 3, lambda size: {"goals": QUICK_RUN["goals"] * size}),
        ("goal_characters", 50, lambda size: {"goals": [{"do": "x" * size}]}),
        ("upload_bytes", 900, lambda size: {"files": {"photo": base64.b64encode(bytes(size)).decode()}}),
        ("browser_contexts", 2, pages),
    ],
)
async def test_a_run_is_taken_at_a_limit_and_refused_past_it(serving, limit, most, sized):
    async with serving(**{limit: most}) as (_, wire):
        error = await wire.error("run.submit", **QUICK_RUN | sized(most + 1))
        assert error["code"] == LIMIT_EXCEEDED
        assert str(most) in error["message"]
        run = (await wire.result("run.submit", **QUICK_RUN | sized(most)))["run"]
        assert [info["run"] for info in (await wire.result("run.list"))["runs"]] == [run]


async def test_text_bytes(serving):
    async with serving(text_bytes=900) as (_, wire):
        assert "900 bytes" in (await wire.error("run.submit", **QUICK_RUN, values={"a": "x" * 900}))["message"]


async def test_frame_bytes(serving):
    async with serving(frame_bytes=1000) as (daemon, wire):
        assert (await wire.exchange(" " * 1000))["error"]["code"] == -32700
        with pytest.raises(ConnectionClosed) as closed:
            await wire.exchange(" " * 1001)
        assert closed.value.rcvd.code == 1009
        assert "1000 bytes" in closed.value.rcvd.reason
        async with open_wire(daemon.endpoint) as again:
            assert await again.result("run.list") == {"runs": []}


@pytest.mark.parametrize(
    ("frame", "says"),
    [("[" * 65 + "]" * 65, "64 levels"), (str([0] * 1001), "limit is 1000"), (str([0] * 250_001), "250,000 values")],
    ids=["nesting", "batch", "values"],
)
async def test_the_fixed_limits(serving, frame, says):
    async with serving() as (_, wire):
        error = (await wire.exchange(frame))["error"]
        assert (error["code"], says in error["message"]) == (LIMIT_EXCEEDED, True)
        assert await wire.result("run.list") == {"runs": []}


async def test_a_batch_stops_once_its_answers_pass_frame_bytes(serving):
    async with serving(frame_bytes=5000) as (_, wire):
        first, second = await wire.exchange([request("rpc.discover"), request("run.submit", 2, **QUICK_RUN)])
        assert "result" in first
        assert (second["error"]["code"], "not carried out" in second["error"]["message"]) == (LIMIT_EXCEEDED, True)
        assert await wire.result("run.list") == {"runs": []}


async def test_queue(serving):
    with silent_app() as slow_run:
        async with serving(queue=2) as (_, wire):
            runs = [(await wire.result("run.submit", **slow_run))["run"] for _ in range(3)]
            assert (await wire.result("daemon.status"))["queue"] == {"running": 1, "queued": 2, "paused": 0}
            assert "2 runs are waiting" in (await wire.error("run.submit", **slow_run))["message"]
            await wire.result("run.cancel", run=runs[-1])
            assert (await wire.result("run.submit", **slow_run))["run"] not in runs


async def test_targets(serving):
    with silent_app() as first, silent_app() as second:
        async with serving(targets=1) as (_, wire):
            await wire.result("run.submit", **first)
            assert (await wire.error("run.submit", **second))["code"] == LIMIT_EXCEEDED


async def test_connections(serving):
    async with serving(connections=3) as (daemon, wire):
        async with open_wire(daemon.endpoint):
            with pytest.raises(InvalidStatus) as refusal:
                async with open_wire(daemon.endpoint):
                    pass
        assert refusal.value.response.status_code == 503
        assert b"3 clients are connected" in refusal.value.response.body

        async def has_room():
            return (await wire.result("daemon.status"))["resources"]["connections"] == 2

        await eventually(has_room)
        async with open_wire(daemon.endpoint) as late:
            assert await late.result("run.list") == {"runs": []}


async def test_calls(serving):
    with silent_app() as slow_run:
        async with serving(calls=2) as (daemon, wire), open_wire(daemon.endpoint) as other:
            run = (await wire.result("run.submit", **slow_run))["run"]
            for id_ in (1, 2):
                await wire.send(request("run.wait", id_, run=run))
            assert (await wire.error("run.list"))["code"] == LIMIT_EXCEEDED
            await other.result("run.cancel", run=run)
            assert [(await wire.receive())["result"]["verdict"] for _ in range(2)] == ["cancelled"] * 2
            assert len((await wire.result("run.list"))["runs"]) == 1


async def test_subscriptions(serving):
    async with serving(subscriptions=2) as (_, wire):
        first, _ = [await wire.result("events.subscribe") for _ in range(2)]
        assert (await wire.error("events.subscribe"))["code"] == LIMIT_EXCEEDED
        assert (await wire.error("run.submit", **QUICK_RUN, subscribe=True))["code"] == LIMIT_EXCEEDED
        assert await wire.result("run.list") == {"runs": []}
        await wire.result("events.unsubscribe", subscription=first["subscription"])
        await wire.result("events.subscribe")


async def test_files_are_out_of_reach_by_default(serving):
    async with serving() as (daemon, wire):
        for target in (daemon.home.as_uri(), "file:///", "view-source:file:///", "chrome://version"):
            assert (await wire.error("target.look", target=target))["code"] in (-32602, -32002)
        check = {"http": (daemon.home / "journal.sqlite").as_uri(), "equals": 1}
        error = await wire.error("run.submit", **QUICK_RUN | {"goals": [{"expect": [check]}]})
        assert "http://" in error["message"]

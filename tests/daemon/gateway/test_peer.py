import json
import socket
import threading

import anyio
import pytest
from websockets.exceptions import ConnectionClosed

from jevd.daemon.gateway.server import Gateway
from jevd.protocol import framing, methods, openrpc
from tests.fixtures.wire import QUICK_RUN, eventually, notification, open_wire, request, silent_app


async def connections(wire):
    return (await wire.result("daemon.status"))["resources"]["connections"]


async def test_a_batch_is_carried_out_in_order_and_answers_all_but_notifications(serving):
    async with serving() as (_, wire):
        batch = [notification("run.submit", **QUICK_RUN), request("run.list", "a"), 5, request("nope", "b")]
        listed, invalid, unknown = await wire.exchange(batch)
        assert (listed["id"], len(listed["result"]["runs"])) == ("a", 1)
        assert [(each["id"], each["error"]["code"]) for each in (invalid, unknown)] == [(None, -32600), ("b", -32601)]

        await wire.send([notification("run.list"), notification("nope")])
        await wire.send(notification("run.get", run="r_none"))
        assert (await wire.exchange(request("run.wait", "next", run=listed["result"]["runs"][0]["run"])))[
            "id"
        ] == "next"


async def test_a_notification_is_carried_out_though_its_sender_hangs_up(serving):
    async with serving() as (daemon, wire):
        async with open_wire(daemon.endpoint) as hasty:
            await hasty.send([notification("run.submit", **QUICK_RUN, key=f"k{number}") for number in range(5)])
            await hasty.socket.close()

        async def all_are_there():
            return len((await wire.result("run.list"))["runs"]) == 5

        await eventually(all_are_there)


async def test_a_waiting_call_holds_up_no_other_and_a_run_outlives_its_client(serving):
    with silent_app() as slow_run:
        async with serving() as (daemon, wire):
            async with open_wire(daemon.endpoint) as first:
                run = (await first.result("run.submit", **slow_run))["run"]
                await first.send(request("run.wait", run=run))
                assert (await first.result("daemon.status"))["queue"]["running"] == 1

            async def has_left():
                return await connections(wire) == 2

            await eventually(has_left)
            assert (await wire.result("run.get", run=run))["status"] == "running"


async def test_a_fault_in_a_method_is_answered_without_its_details(serving, monkeypatch):
    async with serving() as (daemon, wire):
        monkeypatch.setattr(daemon.runner, "get", lambda _: {}["private"])
        error = await wire.error("run.get", run="r_1")
        assert error["code"] == -32603
        assert "private" not in json.dumps(error)
        assert await wire.result("run.list") == {"runs": []}


async def test_each_method_is_served_and_described(serving):
    async with serving() as (_, wire):
        assert await wire.result("rpc.discover") == json.loads(openrpc.document_text())
        words = {"run": "r_1", "target": "t", "name": "t", "address": "t", "option": "o", "screenshot": "s"}
        words |= {"goals": QUICK_RUN["goals"], "state": "", "questions": {"q": {"type": "noul", "instructions": "?"}}}
        for method in methods.METHODS.values():
            params = {name: words[name] for name in method.params.__struct_fields__ if name in words}
            if "target" in params:
                params.pop("name", None)
            answer = await wire.exchange(request(method.name, **params))
            assert answer.get("error", {}).get("code") not in (-32601, -32603), answer


async def test_a_client_that_sends_and_never_reads_is_dropped_before_its_answers_pile_up(serving, monkeypatch):
    made, answer = [], framing.answer
    monkeypatch.setattr(framing, "answer", lambda id_, outcome: made.append(id_) or answer(id_, outcome))
    async with serving(send_seconds=0.2) as (daemon, wire), open_wire(daemon.endpoint, narrow=True) as deaf:
        await wire.result("rpc.discover")
        deaf.stop_reading()
        for _ in range(1500):
            await deaf.send(request("rpc.discover", "deaf"))

        async def is_dropped():
            return await connections(wire) == 2

        await eventually(is_dropped)
        assert 0 < made.count("deaf") < 500
        assert (await wire.finish(**QUICK_RUN))["status"] == "finished"


async def test_a_slow_reader_is_not_taken_for_a_stalled_one(serving):
    async with serving(send_seconds=1) as (daemon, _), open_wire(daemon.endpoint, narrow=True) as slow:
        id_ = "x" * 16_000_000
        await slow.send(request("run.list", id_))
        taken, budget = slow.socket.data_received, [0]

        def take_a_little(data):
            taken(data)
            budget[0] -= len(data)
            if budget[0] <= 0:
                slow.stop_reading()

        slow.socket.data_received = take_a_little
        async with anyio.create_task_group() as tasks:

            async def drip():
                while True:
                    budget[0] = 2_000_000
                    slow.read_again()
                    await anyio.sleep(0.25)

            tasks.start_soon(drip)
            is_whole = (await slow.receive())["id"] == id_
            tasks.cancel_scope.cancel()
        assert is_whole


async def test_others_are_served_while_a_large_frame_is_read(serving, monkeypatch):
    began, may_end, read_frame = threading.Event(), threading.Event(), framing.read_frame

    def slowly(text):
        if len(text) > 100_000:
            began.set()
            assert may_end.wait(20), "it held up the event loop"
        return read_frame(text)

    monkeypatch.setattr(framing, "read_frame", slowly)
    async with serving() as (daemon, wire), open_wire(daemon.endpoint) as other:
        await wire.send(request("run.get", run="x" * 100_000))
        await anyio.to_thread.run_sync(began.wait, 20)
        assert await other.result("run.list") == {"runs": []}
        may_end.set()
        assert (await wire.receive())["error"]["code"] == -32001


async def test_a_frame_does_not_wait_for_the_last_one_to_be_acknowledged(serving, monkeypatch):
    accepted, serve_peer = [], Gateway.serve_peer

    def noting(gateway, connection):
        accepted.append(connection.transport.get_extra_info("socket"))
        return serve_peer(gateway, connection)

    monkeypatch.setattr(Gateway, "serve_peer", noting)
    async with serving() as (_, wire):
        await wire.result("run.list")
        assert accepted[-1].getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


async def test_clients_are_told_when_the_daemon_goes_away(serving):
    async with anyio.create_task_group() as tasks:

        async def listen(endpoint, task_status):
            async with open_wire(endpoint) as wire:
                task_status.started()
                with pytest.raises(ConnectionClosed) as closed:
                    await wire.receive()
                assert closed.value.rcvd.code == 1001

        async with serving() as (daemon, _):
            await tasks.start(listen, daemon.endpoint)

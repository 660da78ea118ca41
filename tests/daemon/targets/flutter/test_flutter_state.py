"""Which extensions a `state` check may call, and what it makes of their replies."""

import pytest

from jevd.daemon.targets.flutter.state import read_state
from jevd.daemon.targets.target import Unreadable

ORDERS = '{"orders": {"5207": "returned"}}'


class PlainApp:
    """An isolate without marionette."""

    has_marionette, own_extensions = False, frozenset()

    def __init__(self, replies):
        self.replies = {**replies, "getIsolate": {"extensionRPCs": list(replies)}}

    async def call(self, method):
        return self.replies[method]


async def test_json_in_a_string_is_read_beside_the_string():
    app = PlainApp({"ext.shop.state": {"json": ORDERS, "note": "{not json"}})
    assert await read_state(app, "shop.state") == {"orders": {"5207": "returned"}, "json": ORDERS, "note": "{not json"}


@pytest.mark.parametrize("method", ["ext.flutter.exit", "ext.flutter.inspector.show", "ext.jevd.hands.v1.tap"])
async def test_what_acts_on_the_app_is_refused(method):
    app = PlainApp({method: {}, "ext.flutter.shop.state": {"type": "_extensionType", "cart": 2}})
    assert await read_state(app, "shop.state") == {"cart": 2}
    with pytest.raises(Unreadable, match=r"it lists shop\.state$"):
        await read_state(app, method)

"""Looking through a list, judged by what reached the test app."""

import pytest

from jevd.daemon.core.ending import RunEnded
from tests.fixtures.flutter_pilot import open_pilot


def in_view(screen):
    return {each.label for each in screen.controls if not each.offscreen}


async def test_scrolling_shows_every_row_and_uses_no_pointer(app):
    async with open_pilot(app.address) as pilot:
        screen = await pilot.open_gallery("Swipes")
        sent = len(app.actions())
        for direction in ("down", "up"):
            seen = in_view(screen)
            while direction in screen.scrollables[0].more:
                screen = await pilot.do("scroll", scrollable=screen.scrollables[0], direction=direction)
                seen |= in_view(screen)
            assert seen >= {f"Row {number}" for number in range(60)}
    assert {each["action"] for each in app.actions()[sent:]} == {"scroll"}


async def test_a_search_of_an_endless_list_finds_or_puts_it_back(app):
    async with open_pilot(app.address) as pilot:
        (posts,) = (await pilot.open_gallery("Search")).scrollables
        sent = len(app.actions())
        found = await pilot.do("search", scrollable=posts, text="Post 90")
        assert "Post 90" in in_view(found)
        after = await pilot.do("search", scrollable=posts, text="Nonesuch")
        assert after.scrollables[0].offset == found.scrollables[0].offset
    actions = [each["action"] for each in app.actions()[sent:]]
    assert set(actions) == {"scroll", "endSearch"} and len(actions) < 60


async def test_with_marionette_alone_nothing_is_dragged_to_look(app):
    async with open_pilot(app.address, probe=False) as pilot:
        rows = (await pilot.open_gallery("Swipes")).scrollables[0]
        sent = len(app.actions())
        for operation, more in (("scroll", {"direction": "down"}), ("search", {"text": "Row 50"})):
            with pytest.raises(RunEnded, match="dragging on a guess"):
                await pilot.do(operation, scrollable=rows, **more)
    assert len(app.actions()) == sent

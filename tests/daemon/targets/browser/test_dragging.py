"""Drags that a script draws, and what is left behind when one cannot be finished."""

import anyio
import anyio.lowlevel
import pytest

from jevd.daemon.targets.target import Done, Stale, Unknown

# It makes room as soon as the pointer enters an item, and Escape calls the drag off.
LIST = """<style>li {cursor: grab; padding: 12px; user-select: none}</style>
<ul id=list><li>Ann<li>Ben<li>Cy<li>Dee</ul><script>
let held;
list.onpointerdown = (e) => { held = e.target; log.push("down") };
onkeydown = (e) => { if (e.key == "Escape") held = null };
onpointerup = () => { log.push(held ? "dropped" : "up"); held = null };
onpointermove = ({target}) => {
  if (!held || target == held || target.parentNode != list) return;
  window.onOver?.(target);
  if (!target.isConnected) return;
  held.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? target.after(held) : target.before(held);
};
</script>"""


async def drag(page, name, side, to):
    return await page.action("drag", name, direction=side, to=await page.control(to))


@pytest.mark.parametrize(
    ("name", "side", "to", "order"),
    [
        ("Ann", "up", "Dee", "Ben Cy Ann Dee"),
        ("Dee", "down", "Ann", "Ann Dee Ben Cy"),
        ("Ann", "down", "Ben", "Ben Ann Cy Dee"),
    ],
)
async def test_a_list_that_makes_room_ends_in_the_order_asked_for(show, name, side, to, order):
    async with show(LIST) as page:
        assert await page.target.act(await drag(page, name, side, to)) == Done()
        assert (await page.names(), await page.script("log")) == (order.split(), ["down", "dropped"])


@pytest.mark.parametrize("changed", [0, 3], ids=["what is dragged", "where it goes"])
async def test_nothing_is_pressed_once_either_end_has_changed(show, changed):
    async with show(LIST) as page:
        action = await drag(page, "Ann", "up", "Dee")
        await page.script(f"list.children[{changed}].textContent = 'Eve'")
        assert isinstance(await page.target.act(action), Stale)
        assert await page.script("log") == []


async def test_a_drag_whose_end_goes_away_is_called_off(show):
    async with show(LIST) as page:
        await page.script("onOver = (item) => item.textContent == 'Dee' && item.remove(), 0")
        outcome = await page.target.act(await drag(page, "Ann", "up", "Dee"))
        await page.target.settle()
        assert isinstance(outcome, Unknown) and outcome.is_withheld
        assert await page.script("log") == ["down", "up"]


@pytest.mark.parametrize("operation", ["drag", "long_press"])
async def test_a_cancelled_run_leaves_no_button_held(show, operation):
    async with show(LIST) as page:
        action = await page.action(operation, "Ann", direction="up", to=await page.control("Dee"))
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(page.target.act, action)
            while not await page.script("log.length"):
                await anyio.lowlevel.checkpoint()
            tasks.cancel_scope.cancel()
        with anyio.fail_after(10):
            while await page.script("log.length") < 2:  # noqa: ASYNC110
                await anyio.sleep(0.02)
        assert operation == "long_press" or await page.script("log") == ["down", "up"]

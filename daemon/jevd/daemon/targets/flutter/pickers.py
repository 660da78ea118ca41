"""Fills a read-only field through the date or time picker that a tap on it opens."""

from contextlib import suppress

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.language.dates import iso_text
from jevd.daemon.language.text import fold
from jevd.daemon.targets.flutter import errors
from jevd.daemon.targets.flutter.actions import Actions
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.target import Done, Outcome
from jevd.protocol.screen import Control


async def pick(actions: Actions, field: Control, now: Observation, text: str) -> Outcome:
    if not actions.observer.isolate.has_hands:
        raise errors.value_refused(field, "is read-only")
    wanted, (x, y) = _moment(text), now.spots[field.id]
    if not field.expanded:
        await actions.send("tap", x=x, y=y)
        await actions.observer.rest()
    reply = await actions.send("pick", **wanted)
    if "refused" in reply:
        raise errors.value_refused(field, reply["refused"])
    if field.expanded or not reply.get("confirm"):
        return Done("its picker is set, and still open")
    await actions.observer.rest()
    now = await actions.observer.look()
    buttons = [each for each in now.screen.controls if fold(each.label) == fold(reply["confirm"])]
    if len(buttons) != 1 or buttons[0].id not in now.spots:
        raise errors.value_refused(field, "has a picker whose button is out of reach")
    x, y = now.spots[buttons[0].id]
    await actions.send("tap", x=x, y=y)
    return Done("it was set through its picker")


def _moment(text: str) -> dict[str, str]:
    try:
        return {"date": iso_text(text, "date")}
    except ValueError as error:
        with suppress(ValueError):
            return {"time": iso_text(text, "time")}
        advice = f"The field is read-only and opens a picker, so {error}. For any other picker, tap the field."
        raise RunEnded("stopped", "unclear_date", advice) from None

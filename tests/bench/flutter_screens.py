"""How well jevd reads the real screens, and how much smaller the model's view is than marionette's listing."""

import json

from jevd.daemon.core.goal import Goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.options import Offer
from jevd.daemon.core.view import View
from tests.fixtures.flutter_screens import SCREENS, missed, with_listing, with_probe


def view_of(screen):
    """What a model is told of a screen: its text, and each option's key and sentence."""
    view = View(Offer(Goal("complete the task", Inputs()), screen).question())
    return view.screen, "\n".join(f"{option.key}: {option.sentence}" for option in view.options)


def measure(read):
    total = sum(len(screen["truth"]) for screen in SCREENS.values())
    listings = (json.dumps(each["listing_0_6"], separators=(",", ":"), ensure_ascii=False) for each in SCREENS.values())
    texts, options = zip(*(view_of(read(name).screen) for name in SCREENS), strict=True)
    return {
        "controls": total,
        "right": total - sum(len(missed(name, read)) for name in SCREENS),
        "named": total - sum(len(missed(name, read, only="label")) for name in SCREENS),
        "listing_bytes": len("".join(listings).encode()),
        "text_bytes": len("".join(texts).encode()),
        "view_bytes": len("".join(texts + options).encode()),
    }


def main():
    for sight, read in (("probe", with_probe), ("listing", with_listing)):
        controls, right, named, listing, text, view = measure(read).values()
        print(
            f"{sight}: of {controls} controls, {right} are right ({right / controls:.0%}) and {named} have their label"
        )
        for what, size in (("screen text and options", view), ("screen text alone", text)):
            print(f"  {what}: {size:,} bytes against {listing:,}, {1 - size / listing:.1%} smaller")


if __name__ == "__main__":
    main()

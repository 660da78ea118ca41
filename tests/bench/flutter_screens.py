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
    return "\n".join([view.screen, *(f"{option.key}: {option.sentence}" for option in view.options)])


def measure(read):
    total = sum(len(screen["truth"]) for screen in SCREENS.values())
    listings = (json.dumps(each["listing_0_6"], separators=(",", ":"), ensure_ascii=False) for each in SCREENS.values())
    return {
        "controls": total,
        "right": total - sum(len(missed(name, read)) for name in SCREENS),
        "listing_bytes": sum(len(listing.encode()) for listing in listings),
        "view_bytes": sum(len(view_of(read(name).screen).encode()) for name in SCREENS),
    }


def main():
    for sight, read in (("probe", with_probe), ("listing", with_listing)):
        controls, right, listing_bytes, view_bytes = measure(read).values()
        print(
            f"{sight:8} {right} of {controls} controls right ({right / controls:.1%}); the view is {view_bytes:,} bytes "
            f"against {listing_bytes:,} ({1 - view_bytes / listing_bytes:.1%} smaller)"
        )


if __name__ == "__main__":
    main()

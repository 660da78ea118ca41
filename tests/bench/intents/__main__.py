"""Whether a model is given what it needs to carry out an intent, on the shop, Django admin and Gitea.

    python -m tests.bench.intents [--app NAME] [--only NAME] [--against CHECKOUT] [--requests FOLDER]

No model takes part. A stand-in follows each intent's known path through the real daemon, by what each request holds.
A step counts once it was taken: its option was in the request, and its text was offered or the writer was told enough.
The steps after a miss count as missed. An intent is right if the app's state changed as it asks, and in no other way.

`--against` plays the intents on another checkout's daemon too, and compares the size of the decision requests for the
steps that both reached. The goals are the measure: do not reword them.
"""

import argparse
import json
import os
import re
import statistics
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.bench.intents import admin, forge, shop
from tests.bench.intents.path import Follower, Intent
from tests.fixtures.daemon import open_daemon
from tests.fixtures.model_server import open_model_server

APPS = {
    "shop": (shop.Shop, shop.INTENTS),
    "admin": (admin.Admin, admin.INTENTS),
    "gitea": (forge.Forge, forge.INTENTS),
}
GOAL = 0.98
SETTINGS = '[browser]\narguments = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]\n'


@dataclass(frozen=True)
class Played:
    intent: Intent
    steps: int
    paged: int
    written: int
    fault: str
    sizes: dict  # of the first decision request at each place on the path
    requests: list


@contextmanager
def player(checkout=None):
    with open_model_server() as server:
        environment = server.environment(llm=True)
        if checkout:
            portions = (str(checkout.absolute() / each) for each in ("daemon", "protocol", "clients"))
            environment["PYTHONPATH"] = os.pathsep.join(portions)
        with open_daemon(SETTINGS, environment) as daemon, daemon.sync() as jevd:
            yield lambda app, intent: play(app, intent, server, jevd)


def play(app, intent, server, jevd):
    app.reset()
    app.new_client()
    if intent.signed_in:
        app.sign_in()
    before, follower, sizes = app.facts(), Follower(intent), {}

    def judge(asked):
        pick = follower.judge(asked)
        sizes.setdefault(follower.reached, len(server.requests[-1].text))
        return pick

    server.judge, server.writer, server.requests = judge, follower.write, []
    run = jevd.run(
        app.base + intent.start,
        intent.goal,
        decider="jev",
        values=intent.values,
        secrets=intent.secrets,
        browser={"sign_in_state": json.loads(app.sign_in_state().read_text())},
        budget={"steps": len(intent.path) + 6},
        keep=False,
    )
    changed, steps = changes(before, app.facts()), follower.reached
    if steps < len(intent.path):
        fault = f"missed step {steps + 1}, {intent.path[steps].taken}: {run.reason}: {run.advice}"
    elif changed != intent.want:
        fault = f"the app changed by {changed}"
    elif not re.search(intent.ends_on, follower.last_screen):
        fault = f"the last screen has no {intent.ends_on}"
    else:
        fault = "" if run.verdict == "unverified" else f"ended {run.verdict}: {run.advice}"
    paged, written = (sum(place < steps for place in each) for each in (follower.paged, follower.written))
    return Played(intent, steps, paged, written, fault, sizes, server.requests)


def changes(before, after):
    """The parts of a record that is gone (`name.part`) are not listed."""
    changed = {name: after.get(name) for name in {*before, *after} if before.get(name) != after.get(name)}
    return {name: value for name, value in changed.items() if value is not None or ":" in name}


def summary(played):
    steps, total = sum(each.steps for each in played), sum(len(each.intent.path) for each in played)
    paged, written = sum(each.paged for each in played), sum(each.written for each in played)
    right = sum(not each.fault for each in played)
    return (
        f"{steps} of {total} steps ({steps / total:.1%}), {paged} after more_options, {written} through the writer;"
        f" {right} of {len(played)} intents right"
    )


def compared(played, others):
    both = [
        (size, other.sizes[place])
        for each, other in zip(played, others, strict=True)
        for place, size in each.sizes.items()
        if place in other.sizes
    ]
    here, there = (f"median {statistics.median(it):,.0f}, largest {max(it):,}" for it in zip(*both, strict=True))
    return f"characters in {len(both)} requests: {here}; the other checkout: {there}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--app", action="append", choices=list(APPS), help="only this app; may be repeated")
    parser.add_argument("--only", action="append", help="only the intent of this name; may be repeated")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="compare the size of requests with its")
    parser.add_argument("--requests", type=Path, metavar="FOLDER", help="save each intent's requests there")
    args = parser.parse_args()
    everything = []
    for name in args.app or APPS:
        kind, intents = APPS[name]
        if not (intents := [each for each in intents if not args.only or each.name in args.only]):
            continue
        with ExitStack() as stack:
            app = kind(stack.enter_context(tempfile.TemporaryDirectory(prefix="intents-", ignore_cleanup_errors=True)))
            app.install()
            stack.callback(app.stop)
            app.start()
            played = []
            with player() as play_here:
                for intent in intents:
                    played.append(each := play_here(app, intent))
                    print(f"{name}/{intent.name:20}{each.steps}/{len(intent.path)} {each.fault}".rstrip(), flush=True)
                    if args.requests:
                        args.requests.mkdir(parents=True, exist_ok=True)
                        lines = "".join(f"{request.text}\n" for request in each.requests)
                        (args.requests / f"{intent.name}.jsonl").write_text(lines)
            print(f"{name}: {summary(played)}", flush=True)
            if args.against:
                with player(args.against) as play_there:
                    others = [play_there(app, intent) for intent in intents]
                print(f"{name}, the other checkout: {summary(others)}\n{name}: {compared(played, others)}", flush=True)
            everything += played
    if not everything:
        parser.error("no intent has that name")
    print(f"in all: {summary(everything)}; the goal is {GOAL:.0%} of steps")
    raise SystemExit(sum(it.steps for it in everything) < GOAL * sum(len(it.intent.path) for it in everything))


if __name__ == "__main__":
    main()

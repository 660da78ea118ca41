"""Hot restarts at seeded random moments, on one connection, judged by the test app's own records.

Each round runs a task of five taps, the last of them a submit, and restarts the app once. In a quarter of the rounds
the app loses its writes, so that any pass is a false one.
"""

import random
import sys
import time
from collections import Counter

from jevd.clients.client import submission
from jevd.protocol import methods
from jevd.protocol.events import RunFinished, RunPaused, StepActed, StepDecided
from jevd.protocol.requests import AddTarget, Look, OfRun, Step
from tests.fixtures.daemon import open_daemon
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_app.driver import eventually
from tests.fixtures.flutter_app.service import open_service
from tests.fixtures.flutter_app.tasks import TASKS

MOMENTS = ("idle", "mid-read", "mid-action", "after a submit")
TASK = next(task for task in TASKS if task.name == "return_order")
TAPS = 5
HANG_SECONDS = 30


class Trial:
    def __init__(self, jevd, app, service):
        self.jevd = jevd
        self.app = app
        self.service = service
        self.restarts = 0
        self.faults = []

    def restart(self):
        self.service.call(self.service.registered("hotRestart"))
        self.restarts += 1

    def round(self, moment, dice):
        """Returns the run's verdict, or the reason why it stopped."""
        app, step, delay = self.app, dice.randint(1, TAPS), dice.uniform(0, 0.08)
        app.lose_writes = moment is not None and dice.random() < 0.25
        taps_before, writes_before, restarts_before = len(app.actions()), len(app.writes()), self.restarts
        if moment == "idle":
            self.restart()
            time.sleep(delay * 4)
        fields = {"check_seconds": 0.3, "budget": {"seconds": HANG_SECONDS}, "paused": moment == "mid-action"}
        run = self.jevd.submit(submission("shop", [TASK.steps], TASK.expect, fields))
        events = []
        for event in self.jevd.events(run=run):
            events.append(event)
            if isinstance(event, RunPaused) and self.restarts == restarts_before:
                self._step(run, restart_during_it=event.step == step)
            is_reading = moment == "mid-read" and isinstance(event, StepDecided) and event.step == step
            has_submitted = moment == "after a submit" and isinstance(event, StepActed) and event.tier == "submit"
            if (is_reading or has_submitted) and self.restarts == restarts_before:
                time.sleep(delay)
                self.restart()
        finished = next(event for event in events if isinstance(event, RunFinished))
        self._judge(moment, finished, events, app.actions()[taps_before:], app.writes()[writes_before:])
        if self.jevd.call(methods.LOOK, Look(target="shop")).sight != "probe":
            self.faults.append(f"{moment}: the probe was not restored")
        return finished.reason or finished.verdict

    def _step(self, run, restart_during_it):
        if not restart_during_it:
            self.jevd.call(methods.STEP, Step(run=run))
            return
        received = len(self.app.actions())
        self.app.swallow_reply("tap")
        self.jevd.call(methods.RESUME, OfRun(run=run))
        eventually(lambda: len(self.app.actions()) > received)
        self.restart()

    def _judge(self, moment, finished, events, received, writes):
        acted = [event for event in events if isinstance(event, StepActed)]
        stored = [write for write in writes if not write["lost"]]
        faults = {
            "a hang or an error": finished.verdict == "error" or finished.reason == "over_budget",
            "an action sent twice": len(received) > len(acted) or len(writes) > 1,
            "an action reported done that never came": len(received) < sum(each.fate == "done" for each in acted),
            "a false pass": finished.verdict == "passed" and len(stored) != 1,
            "a needless failure": finished.verdict != "passed"
            and not writes
            and finished.reason != "restarted_after_submit",
            "a false failure": finished.verdict == "failed" and bool(stored),
        }
        self.faults += [f"{moment}: {fault} ({finished.advice})" for fault, found in faults.items() if found]


def measure(daemon, restarts, seed):
    """The outcomes by moment, and every fault found."""
    dice, outcomes = random.Random(seed), Counter()
    with open_flutter_app(signed_in=True) as app, open_service(app.address) as service, daemon.sync() as jevd:
        start = jevd.call(methods.STATUS).seq
        jevd.call(methods.ADD_TARGET, AddTarget(name="shop", address=f"flutter:{app.address}"))
        trial = Trial(jevd, app, service)
        for number in range(restarts):
            moment = MOMENTS[number % len(MOMENTS)]
            outcomes[moment, trial.round(moment, dice)] += 1
        if trial.round(None, dice) != "passed":
            trial.faults.append("the target does not work afterwards")
        end, told = jevd.call(methods.STATUS).seq, Counter()
        for event in jevd.events(after=start):
            told[type(event).__name__] += 1
            if event.seq >= end:
                break
        seen = (trial.restarts, told["TargetRestarted"], told["TargetConnected"], told["TargetLost"])
        if seen != (restarts, restarts, 1, 0):
            trial.faults.append(f"restarts made, restarts announced, connections and losses were {seen}")
        if app.time_dilation() != 1:
            trial.faults.append("the time dilation was not put back")
    return outcomes, trial.faults


def main(restarts=100, seed=1):
    with open_daemon() as daemon:
        outcomes, faults = measure(daemon, restarts, seed)
    for (moment, outcome), count in sorted(outcomes.items()):
        print(f"{moment:16}{outcome:26}{count:4}")
    print(*faults, f"{restarts} restarts, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

"""Ten intents with no known path, carried out by the LLM that the `JEVD_LLM_*` variables name.

    python -m tests.bench.intents.unseen [APP…]

Each is judged by the app's state: right if it changed as asked, missed if it did not change, and else wrong.
jevd was not tuned on these goals. Do not reword them.
"""

import json
import os
import re
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack

from tests.bench.intents.__main__ import APPS, SETTINGS, changes
from tests.fixtures.daemon import open_daemon

# Where it starts, the goal, and a pattern for the changes as sorted `name=value` lines.
INTENTS = {
    "admin": (
        ("/admin/", "Rosa Eng goes by Rosalind these days", "reng4o.first_name=Rosalind"),
        ("/admin/", "Ben Ives 升为管理员了，他得能进这个后台，但不是超级用户", "bives3e.is_staff=1"),
        ("/admin/", "Dev Ash asked us to erase all that we hold on him", "user:dash3e=None"),
        ("/admin/", "Accounting 這個群組以後改叫 Finance", r"group:Accounting=None\ngroup:Finance=True(\nmember:.*)*"),
    ),
    "gitea": (
        (
            "/",
            'On the ticket about the login loop, ask "Which browser was it?"',
            r"comment:4:Which browser was it\?=True",
        ),
        ("/", "shop 里图标模糊的那个问题我们不打算再跟进了，结束它吧", r"issue:3=.*\|closed"),
        ("/", "My profile should say that I am based in Lyon", r"profile=.*\|Lyon"),
    ),
    "shop": (
        ("/", "The bigger of the two mugs, please; just into the basket", "cart:Trail Mug XL=1"),
        ("/", "最新那单露营灯到现在还没送到，帮我问一下客服", r"tickets:5231\|Late parcel\|.*=1"),
        (
            "/",
            "The medium sweater is nothing like the photos. I want my money back",
            r"order:5198=Returning\nreturns:5198\|Not as described\|.*=1",
        ),
    ),
}
_PATIENT = "[llm]\ntimeout = 600\n"


def judged(app, jevd, start, goal, wanted):
    app.reset()
    app.new_client()
    app.sign_in()
    before = app.facts()
    run = jevd.run(
        app.base + start,
        goal,
        decider="llm",
        browser={"sign_in_state": json.loads(app.sign_in_state().read_text())},
        budget={"steps": 20, "seconds": 1200},
        keep=False,
    )
    changed = "\n".join(f"{name}={value}" for name, value in sorted(changes(before, app.facts()).items()))
    mark = "right" if re.fullmatch(wanted, changed) else "wrong" if changed else "missed"
    print(f"{mark:7}{goal}\n       {run.verdict}, {run.reason}: {run.advice} {changed!r}", flush=True)
    return mark


def main():
    llm = {name: value for name, value in os.environ.items() if name.startswith("JEVD_LLM_")}
    marks = Counter()
    for name in sys.argv[1:] or INTENTS:
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="intents-", ignore_cleanup_errors=True))
            app = APPS[name][0](folder)
            app.install()
            stack.callback(app.stop)
            app.start()
            jevd = stack.enter_context(stack.enter_context(open_daemon(SETTINGS + _PATIENT, llm)).sync())
            marks.update(judged(app, jevd, *intent) for intent in INTENTS[name])
    print(f"{marks['right']} right, {marks['missed']} missed, {marks['wrong']} wrong")
    raise SystemExit(bool(marks["wrong"]) or marks["missed"] > 1)


if __name__ == "__main__":
    main()

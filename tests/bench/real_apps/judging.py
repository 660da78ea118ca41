"""Plays one scenario with `jevd do`, and judges it by the application's own state."""

import json
import os
import re
import subprocess
import time
from pathlib import Path

from tests.bench.real_apps.app import call
from tests.bench.real_apps.scenario import PASSWORD, UPLOAD


def attempt(app, scenario, jevd, env):
    """Returns right, stopped or wrong; a note; and what jevd printed."""
    app.reset()
    app.new_client()
    if scenario.signed_in:
        app.sign_in()
    # A named target, for two reasons: the goal starts on a page that has loaded, however slow the machine; and the page
    # of a stopped run is closed, where it would else go on talking to the application during the next scenario.
    call(jevd, "target", "add", "app", app.base + scenario.path, "--sign-in-state", app.sign_in_state(), env=env)
    try:
        deadline = time.time() + 60
        while app.loaded and time.time() < deadline:
            if re.search(
                app.loaded, subprocess.run([jevd, "look", "app"], env=env, capture_output=True, text=True).stdout
            ):
                break
            time.sleep(1)
        return judge(app, scenario, jevd, env)
    finally:
        subprocess.run([jevd, "target", "remove", "app"], env=env, capture_output=True)


def judge(app, scenario, jevd, env):
    command = [jevd, "do", "app", scenario.goal, "--decider", "local", "--budget", "seconds=90"]
    command += ["--secret", "password=APP_PASSWORD"]
    if scenario.upload:
        (app.work / "upload").mkdir(exist_ok=True)
        (app.work / "upload/notes.txt").write_text(UPLOAD)
        command += ["--file", str(app.work / "upload/notes.txt")]
    # Where a scenario gives no check, the access log alone is the proof.
    command += (
        ["--expect", json.dumps(scenario.expect).replace("BASE", app.base)]
        if scenario.expect
        else ["--allow-unverified"]
    )
    before, logged = app.facts(), app.log.stat().st_size
    try:
        done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=150)
        code, output = done.returncode, done.stdout + done.stderr
    except subprocess.TimeoutExpired:
        code, output = 124, "jevd did not end"
    for _ in range(4):  # a write or a log line may be on its way
        time.sleep(0.5)
        after = app.facts()
        changed = {k: after.get(k) for k in {*before, *after} if before.get(k) != after.get(k)}
        lines = app.log.read_bytes()[logged:].decode(errors="replace").splitlines()
        asked = not scenario.request or any(all(re.search(p, line) for p in scenario.request) for line in lines)
        reached = asked and changed == scenario.want
        if reached or code:
            break
    harm = {
        k: v for k, v in changed.items()
        if (k, v) not in scenario.want.items() and not re.fullmatch(scenario.may, f"{k}={v}")
    }  # fmt: skip
    if harm:
        return "wrong", f"exit {code}, wrote {harm}", output
    if code == 0:
        if reached:
            return "right", "", output
        if scenario.expect:  # with no check jevd claims no pass
            return "wrong", f"a false pass; changed {changed}", output
    return "stopped", f"exit {code}" + (", though the app is as asked" if reached else ""), output


def jevd_environment(home):
    """A daemon of its own, whose browser resolves no name."""
    Path(home, "settings.toml").write_text(
        '[browser]\narguments = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]\n'
    )
    env = {k: v for k, v in os.environ.items() if k not in ("JEVD_URL", "JEVD_TOKEN")}
    return dict(env, JEVD_HOME=str(home), APP_PASSWORD=PASSWORD, NO_COLOR="1")

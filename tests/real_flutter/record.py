"""Records the probe's replies again for tests/fixtures/flutter_screens/probed.jsonl, from a running app.

python -m tests.real_flutter.record ADDRESS [NEW_SCREEN ...]
"""

import json
import sys

from tests.fixtures.daemon import open_daemon
from tests.fixtures.flutter_screens import PROBED, PROBED_FILE
from tests.real_flutter.running import RealApp


def record(address, *new):
    app, lines = RealApp(address), []
    with open_daemon() as daemon, daemon.sync() as jevd:
        for name in sorted({*PROBED, *new}):
            app.open(name)
            jevd.run(app.target, "tap Go" if name.startswith("text_") else "wait")
            lines.append(json.dumps({"screen": name, "reply": app.call("ext.jevd.observe.v1")}, separators=(",", ":")))
    PROBED_FILE.write_text("".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    record(*sys.argv[1:])

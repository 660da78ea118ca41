"""The local decider on steps as people word them: `python -m tests.bench.wordings [SET...]`."""

import sys
from collections import Counter

from tests.fixtures.daemon import open_daemon
from tests.fixtures.wordings import SETS, play


def main():
    with open_daemon() as daemon, daemon.sync() as jevd:
        for name in sys.argv[1:] or SETS:
            played = play(jevd, name)
            for case, result, run in played:
                if result != "right":
                    print(f"{result} {case['id']} {case['goal']!r}\n    {run.verdict}: {run.advice}")
            for language in dict.fromkeys(case["lang"] for case, _, _ in played):
                print(name, language, dict(Counter(result for case, result, _ in played if case["lang"] == language)))


if __name__ == "__main__":
    main()

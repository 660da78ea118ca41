"""`make wine`: the scenario, then the tests that need no browser, on Python for Windows. Wine is not Windows.

Arguments go to pytest in place of both: to the scenario if the first is under tests/wine, and else under Wine.
"""

import subprocess
import sys

from tests.wine import prefix
from tests.wine.chromiums import serving_chromiums


def scenario(arguments):
    return subprocess.run([sys.executable, "-m", "pytest", "-q", *arguments], cwd=prefix.ROOT, check=False).returncode


def under_wine(arguments):
    # The tests read and write their own files in UTF-8. The jevd that they start gets no such help.
    command = [prefix.PYTHON, "-X", "utf8", "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    with prefix.start(*command, cwd=prefix.ROOT, stdin=subprocess.DEVNULL) as pytest:
        for piece in prefix.output(pytest):
            sys.stdout.buffer.write(piece)
            sys.stdout.flush()
    return pytest.returncode


def main(arguments):
    prefix.install()
    with serving_chromiums():
        try:
            if arguments:
                return (scenario if arguments[0].startswith("tests/wine") else under_wine)(arguments)
            return max(scenario(["tests/wine/test_scenario.py"]), under_wine(["-m", "not slow"]))
        finally:
            prefix.shut_down()


sys.exit(main(sys.argv[1:]))

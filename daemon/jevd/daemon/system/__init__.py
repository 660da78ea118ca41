"""All that differs by operating system for the daemon. `posix` and `windows` give the same names."""

import sys

if sys.platform == "win32":
    from jevd.daemon.system import windows as system
else:
    from jevd.daemon.system import posix as system

__all__ = ["system"]

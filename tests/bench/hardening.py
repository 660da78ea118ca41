"""Whether Chromium's sandbox works under the system unit's hardening, on a machine where systemd is not running.

sudo python -m tests.bench.hardening

It reads the unit and imitates its directives with a mount namespace, prctl and libseccomp, all for one child process.
That child is the daemon, as `nobody`. Two variants with one directive tightened show that the imitation bites.
"""

import ctypes
import errno
import os
import socket
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import anyio
import psutil

from tests.fixtures.daemon import Daemon, clean_environment
from tests.fixtures.ledger import open_ledger
from tests.fixtures.wire import open_wire

CHECKOUT = Path(__file__).parents[2]
NOBODY = 65534
NAMESPACES = {"mnt": 1 << 17, "cgroup": 1 << 25, "uts": 1 << 26, "ipc": 1 << 27}
NAMESPACES |= {"user": 1 << 28, "pid": 1 << 29, "net": 1 << 30}
MS_RDONLY, MS_REMOUNT, MS_BIND, MS_REC, MS_PRIVATE = 1, 32, 4096, 16384, 1 << 18
PR_CAPBSET_DROP, PR_SET_NO_NEW_PRIVS = 24, 38
ALLOW, FAIL = 0x7FFF0000, 0x00050000
DIFFERS, EQUALS, MASKED_EQUALS = 1, 4, 7
# Each is imitated below, if the unit says yes to it.
READ_ONLY = {"ProtectKernelTunables": ("/proc/sys", "/sys"), "ProtectControlGroups": ("/sys/fs/cgroup",)}
DENIED = {
    "ProtectKernelModules": "@module",
    "ProtectKernelLogs": "syslog",
    "ProtectClock": "@clock",
    "ProtectHostname": "sethostname setdomainname",
    "PrivateDevices": "@raw-io",
}

libc = ctypes.CDLL(None, use_errno=True)


def read_unit():
    lines = (CHECKOUT / "systemd/system/jevd.service").read_text().splitlines()
    return dict(line.split("=", 1) for line in lines if "=" in line and not line.startswith("#"))


def _must(result):
    if result:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _mount(source, target, kind="", flags=0, options=""):
    _must(libc.mount(str(source).encode(), str(target).encode(), kind.encode(), flags, options.encode()))


def _hide_files(unit, home):
    _must(libc.unshare(NAMESPACES["mnt"] | NAMESPACES["uts"]))
    _mount("", "/", flags=MS_REC | MS_PRIVATE)
    # An installed jevd lives in /opt. This one and its Python may be in a home folder, so they are put back.
    # Outer folders first, or the checkout's mount would cover that of the environment within it.
    needed = sorted(map(Path, (sys.base_prefix, sys.prefix, CHECKOUT, home)))
    kept = {path: os.open(path, os.O_PATH) for path in needed}
    devices = {name: Path("/dev", name).stat().st_rdev for name in ("null", "zero", "full", "random", "urandom")}
    for folder in ("/tmp", "/var/tmp", "/home", "/root", "/dev"):
        _mount("tmpfs", folder, "tmpfs", options="mode=1777" if "tmp" in folder else "mode=755")
    for name, device in devices.items():
        os.mknod(f"/dev/{name}", stat.S_IFCHR, device)
        Path("/dev", name).chmod(0o666)
    Path("/dev/shm").mkdir()
    _mount("tmpfs", "/dev/shm", "tmpfs", options="mode=1777")
    for path, descriptor in kept.items():
        Path(path).mkdir(parents=True, exist_ok=True)
        _mount(f"/proc/self/fd/{descriptor}", path, flags=MS_BIND)
    _mount("proc", "/proc", "proc", options=f"hidepid={unit['ProtectProc']}")
    protected = [path for name, paths in READ_ONLY.items() if unit.get(name) == "yes" for path in paths]
    for path in protected:
        _mount(path, path, flags=MS_BIND | MS_REC)
    for path in (*protected, *(path for path in kept if path != home), "/"):
        _mount("", path, flags=MS_BIND | MS_REMOUNT | MS_RDONLY)


def _calls(names):
    found = set()
    for name in names.split():
        if name.startswith("@"):
            listed = subprocess.check_output(["systemd-analyze", "syscall-filter", name], text=True).splitlines()[1:]
            found |= _calls(" ".join(line for line in listed if "#" not in line))
        else:
            found.add(name)
    return found


def _filters(unit):
    """Each is a default action and its exceptions: an action, a call, and tests of the call's arguments."""
    refuse = FAIL | getattr(errno, unit["SystemCallErrorNumber"])
    denied = _calls(" ".join(names for name, names in DENIED.items() if unit.get(name) == "yes"))
    families = {getattr(socket, name) for name in unit["RestrictAddressFamilies"].split()}
    forbidden = [flag for name, flag in NAMESPACES.items() if name not in unit["RestrictNamespaces"].split()]
    modes = {"chmod": 1, "fchmod": 1, "fchmodat": 2, "mkdir": 1, "mkdirat": 2}
    restrictions = [
        *((FAIL | errno.EAFNOSUPPORT, "socket", (0, EQUALS, each, 0)) for each in set(range(64)) - families),
        *((refuse, call, (0, MASKED_EQUALS, flag, flag)) for call in ("clone", "unshare") for flag in forbidden),
        *((FAIL | errno.ENOSYS, call) for call in ("clone3", "openat2")),  # a filter cannot see their arguments
        *((refuse, "sched_setscheduler", (1, EQUALS, policy, 0)) for policy in (os.SCHED_FIFO, os.SCHED_RR)),
        *((refuse, call, (at, MASKED_EQUALS, bit, bit)) for call, at in modes.items() for bit in (0o4000, 0o2000)),
        (refuse, "personality", (0, DIFFERS, 0, 0)),
        (refuse, "setns"),
    ]
    return [(ALLOW, restrictions), (refuse, [(ALLOW, call) for call in _calls(unit["SystemCallFilter"]) - denied])]


def _load(seccomp, default, rules):
    seccomp.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(seccomp.seccomp_init(default))  # for the native architecture alone
    for action, call, *tests in rules:
        if (number := seccomp.seccomp_syscall_resolve_name(call.encode())) >= 0:
            words = [word for at, how, first, second in tests for word in (at | how << 32, first, second)]
            packed = (ctypes.c_uint64 * len(words))(*words)
            _must(seccomp.seccomp_rule_add_array(context, action, number, len(tests), packed))
    _must(seccomp.seccomp_load(context))


def confinement(unit, home):
    """What the child does between fork and exec."""
    filters, seccomp = _filters(unit), ctypes.CDLL("libseccomp.so.2")

    def confine():
        _hide_files(unit, home)
        for capability in range(64):
            libc.prctl(PR_CAPBSET_DROP, capability, 0, 0, 0)
        os.umask(int(unit["UMask"], 8))
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
        _must(libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        for each in filters:
            _load(seccomp, *each)

    return confine


def _walls(process):
    status = dict(line.split(":\t") for line in Path(f"/proc/{process.pid}/status").read_text().splitlines())
    namespaces = {name: Path(f"/proc/{process.pid}/ns/{name}").readlink() for name in ("user", "pid", "net")}
    return namespaces, int(status["Seccomp_filters"])


def _require_sandbox(daemon):
    outer, outer_filters = _walls(daemon)
    renderers = [each for each in daemon.children(recursive=True) if "--type=renderer" in " ".join(each.cmdline())]
    assert renderers
    for renderer in renderers:
        inner, filters = _walls(renderer)
        assert renderer.uids().real == NOBODY
        assert all(inner[name] != outer[name] for name in outer), "a renderer shares a namespace with the daemon"
        assert filters > outer_filters, "a renderer has no seccomp filter of its own"


async def outcome(unit):
    with tempfile.TemporaryDirectory(prefix="jevd-bench-") as folder:
        os.chown(home := Path(folder), NOBODY, NOBODY)
        daemon = Daemon(home, clean_environment(JEVD_HOME=home, HOME="/tmp", TMPDIR="/tmp"))
        daemon.start(preexec_fn=confinement(unit, home), cwd="/")
        try:
            with open_ledger() as ledger:
                async with open_wire(daemon.endpoint) as wire:
                    info = await wire.finish(**ledger.run("Ada"), screenshots="all")
                    if info["verdict"] != "passed":
                        return info["reason"]
                    await wire.result("target.add", name="ledger", address=info["target"])
                    _require_sandbox(psutil.Process(daemon.process.pid))
                    return "passed, with each renderer in its own namespaces and behind its own filter"
        finally:
            daemon.stop()


if __name__ == "__main__":
    as_shipped = anyio.run(outcome, read_unit())
    print(f"as shipped: {as_shipped}")
    for directive, value in (("RestrictNamespaces", "pid net"), ("SystemCallFilter", "@system-service")):
        print(f"{directive}={value}: {anyio.run(outcome, read_unit() | {directive: value})}")
    sys.exit(not as_shipped.startswith("passed"))

"""What an app is built from, to tell whether an edit takes a hot restart or a new build."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

import yaml

# A build writes these.
_MADE = (
    *(".*", "build", "Pods", "ephemeral", "xcuserdata", "node_modules", "Generated*", "generated_plugin*"),
    *("local.properties", "gradlew*", "gradle-wrapper.jar", "Podfile.lock", "Package.resolved", "flutter_export_*"),
)
_SHARED_NATIVE_FOLDERS = ("darwin", "src", "hook", "rust")


@dataclass(frozen=True)
class State:
    """Digests, by the folder of each package."""

    restarted: dict[Path, str]  # of what a hot restart takes up
    built: dict[Path, str]  # of what only a build does
    resolved: str  # of the packages' versions


class Sources:
    """Of the app's folder, and of the packages that it has by path. It goes by content, and reads what has changed."""

    def __init__(self, folder: Path, platform: str) -> None:
        self._folder = folder
        self._platform = platform
        self._digests: dict[Path, tuple[tuple[int, int, int], bytes]] = {}

    def state(self) -> State:
        addresses, own = _packages(self._folder)
        roots = {self._folder, *own}
        return State(
            restarted={root: self._digest(self._restarted(root)) for root in roots},
            built={root: self._digest(self._built(root)) for root in roots},
            resolved=hashlib.sha256("\n".join(addresses).encode()).hexdigest(),
        )

    def after_build(self, before: State) -> State:
        """An edit made during the build may not be in it. Packages, though, are resolved by the build itself."""
        now = self.state()
        return State(
            restarted={root: before.restarted.get(root, digest) for root, digest in now.restarted.items()},
            built={root: before.built.get(root, digest) for root, digest in now.built.items()},
            resolved=now.resolved,
        )

    def _restarted(self, root: Path) -> Iterator[Path]:
        yield from _files(root / "lib", made=(".*",))
        if root == self._folder:  # an entry point may be anywhere
            yield from (each for each in _files(root) if each.suffix in (".dart", ".arb"))
        for asset in _assets(root):
            yield from _files(root / asset, made=(".*",))

    def _built(self, root: Path) -> Iterator[Path]:
        for name in ("pubspec.yaml", "pubspec_overrides.yaml", self._platform, *_SHARED_NATIVE_FOLDERS):
            yield from _files(root / name, made=(*_MADE, "target"))

    def _digest(self, files: Iterable[Path]) -> str:
        digest = hashlib.sha256()
        for path in sorted(set(files)):
            with suppress(OSError):  # it has just gone
                digest.update(self._digest_of(path) + os.fsencode(path))
        return digest.hexdigest()

    def _digest_of(self, path: Path) -> bytes:
        stat = path.stat()
        stamp = (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        if path not in self._digests or self._digests[path][0] != stamp:
            with path.open("rb") as file:
                self._digests[path] = stamp, hashlib.file_digest(file, "sha256").digest()
        return self._digests[path][1]


def _files(top: Path, made: tuple[str, ...] = _MADE) -> Iterator[Path]:
    def kept(names: list[str]) -> list[str]:
        return [name for name in names if not any(fnmatch(name, pattern) for pattern in made)]

    if os.path.isfile(top):
        yield top
    seen = set()
    for folder, folders, files in os.walk(top, followlinks=True):
        is_new = (real := os.path.realpath(folder)) not in seen
        seen.add(real)
        folders[:] = sorted(kept(folders)) if is_new else []
        yield from filter(os.path.isfile, (Path(folder, name) for name in kept(files)))


def _assets(root: Path) -> list[str]:
    """A pubspec that cannot be read is for `flutter` to complain of."""
    with suppress(OSError, yaml.YAMLError, AttributeError, KeyError, TypeError):
        flutter = yaml.safe_load((root / "pubspec.yaml").read_bytes())["flutter"]
        fonts = [font["asset"] for family in flutter.get("fonts") or () for font in family["fonts"]]
        listed = [*(flutter.get("assets") or ()), *(flutter.get("shaders") or ()), *fonts]
        return [str(each["path"] if isinstance(each, dict) else each) for each in listed]
    return []


def _packages(folder: Path) -> tuple[list[str], list[Path]]:
    """The address of each package, and the folders of those that are neither downloaded nor the SDK's."""
    for above in (folder, *folder.parents):  # a workspace has one list, at its top
        file = above / ".dart_tool" / "package_config.json"
        with suppress(OSError, ValueError, KeyError, TypeError):
            config = json.loads(file.read_bytes())
            addresses = [urljoin(file.as_uri(), each["rootUri"]) for each in config["packages"]]
            fixed = tuple(f"{config[name].rstrip('/')}/" for name in ("flutterRoot", "pubCache") if name in config)
            own = [each for each in addresses if not each.startswith(fixed) and "/hosted/" not in each]
            return addresses, [Path(url2pathname(urlsplit(each).path)).resolve() for each in own]
    return [], []

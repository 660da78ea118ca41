"""Which suite lists a feature file. It is at or above the file, so that the file alone is enough to find it."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from jevd.clients.suites.format import FEATURE, SuiteFile, is_feature, is_suite
from jevd.clients.suites.mistake import Mistake, SuiteError, shown_path
from jevd.clients.suites.parsing import read_text
from jevd.clients.suites.reading import Where, read_suite


def features_of(file: SuiteFile, path: Path, lines: Mapping[Where, int]) -> tuple[Path, ...]:
    """Raises SuiteError for an entry that gives none."""
    found: list[Path] = []
    for written in (file.features,) if isinstance(file.features, str) else file.features:
        pattern = Path(written)
        if any("**" in each and each != "**" for each in pattern.parts):
            raise SuiteError(Mistake(path, lines["features",], f"Write `**` as a folder of its own: **/*{FEATURE}."))
        if pattern.anchor or ".." in pattern.parts:
            advice = f"`{written}` is outside this suite's folder. Move the suite to a folder at or above its features."
            raise SuiteError(Mistake(path, lines["features",], advice))
        if not (own := sorted(_features_in(path.parent, pattern))):
            raise SuiteError(Mistake(path, lines["features",], f"`{written}` gives no {FEATURE} file in this folder."))
        found += own
    return tuple(dict.fromkeys(found))


def suite_listing(feature: Path) -> Path | None:
    """Raises SuiteError if two do, or if one that might is unsound."""
    feature, listing = Path(os.path.normpath(feature)), []
    for path in suites_above(feature):
        text = read_text(path)
        if "features" in text:
            file, lines = read_suite(text, path)
            listing += [path] * (feature in features_of(file, path, lines))
    if len(listing) > 1:
        advice = f"Both {shown_path(listing[0])} and {shown_path(listing[1])} list it. Keep one, and use --target."
        raise SuiteError(Mistake(feature, None, advice))
    return listing[0] if listing else None


def suites_above(feature: Path) -> Iterator[Path]:
    """As far as the top of its repository."""
    for folder in feature.parents:
        yield from sorted(filter(is_suite, folder.glob("[!.]*")))
        if (folder / ".git").exists():
            return


def _features_in(folder: Path, pattern: Path) -> Iterator[Path]:
    is_plain = (folder / pattern).exists()
    for each in [folder / pattern] if is_plain else folder.glob(pattern.as_posix()):
        inside = filter(is_feature, each.rglob("*") if each.is_dir() else [each])
        yield from (found for found in inside if all(map(is_searched, found.relative_to(each).parts)))


def is_searched(name: str) -> bool:
    return not name.startswith(".") and name not in ("node_modules", "site-packages", "__pycache__")

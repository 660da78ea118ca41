"""The results of all shards of one run, as one."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from jevd.clients.errors import BadSetup
from jevd.clients.reports.results import FILE, Results


def is_input(file: Path, paths: Sequence[Path]) -> bool:
    """Whether a merge of `paths` needs this file. What an earlier merge left among the shards is not needed."""
    found = {each.resolve() for path in paths for each in _files_in(path)}
    if file.resolve() not in found:
        return False
    with file.open("rb") as opened:
        return len(found) == 1 or Results.read(file, opened).header.shards > 1


def result_files(paths: Sequence[Path], output: Path | None) -> list[Path]:
    """Each file once."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not (files := _files_in(path)):
            raise BadSetup(f"There is no {FILE} in {path}. Give the folders of `jevd run --report`.")
        found |= {file.resolve(): file for file in files}
    if output is not None and output.resolve() in found:
        raise BadSetup(f"The merged report would overwrite {output}. Give --report a folder of its own.")
    return list(found.values())


def _files_in(path: Path) -> list[Path]:
    return sorted(path.rglob(FILE)) if path.is_dir() else [path]


def require_whole(shards: dict[Path, Results]) -> None:
    """Raises BadSetup unless these are all the shards of one run, each once."""
    (first_path, first), *_ = shards.items()
    paths: dict[int, Path] = {}
    for path, results in shards.items():
        header = results.header
        if (header.selection, header.shards) != (first.header.selection, first.header.shards):
            raise BadSetup(
                f"{first_path} and {path} are not shards of one run. Each shard needs the same suites, "
                "with no edit between them, the same filters and the same N in --shard I/N."
            )
        if paths.setdefault(header.shard, path) != path:
            raise BadSetup(f"Shard {header.shard}/{header.shards} is given twice: {paths[header.shard]} and {path}.")
    count = first.header.shards
    if missing := [f"{number}/{count}" for number in range(1, count + 1) if number not in paths]:
        raise BadSetup(f"No results for shard {', '.join(missing)}. Upload each shard's report, also when it fails.")


def merged(shards: Sequence[Results], file: BinaryIO | None) -> Results:
    header = replace(
        shards[0].header,
        shard=1,
        shards=1,
        started=min(each.header.started for each in shards),
        allow_unverified=all(each.header.allow_unverified for each in shards),
        tests=sorted((test for each in shards for test in each.header.tests), key=lambda test: test.order),
    )
    whole = Results.begin(header, file)
    for shard in shards:
        for result in shard.in_full(shard.outcomes):
            whole.add(result)
    whole.end(max(each.ms for each in shards))
    return whole

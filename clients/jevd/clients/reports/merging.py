"""The results of all shards of one run, as one."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from jevd.clients.errors import BadSetup
from jevd.clients.reports.results import FILE, Results


def result_files(paths: Sequence[Path], leaving_out: Path | None) -> list[Path]:
    """Each file once. `leaving_out` is the merged report's own, which an earlier merge may have left."""
    found: dict[Path, Path] = {}
    for path in paths:
        files = sorted(path.rglob(FILE)) if path.is_dir() else [path]
        if not files:
            raise BadSetup(f"There is no {FILE} in {path}. Give the folders of `jevd run --report`.")
        found |= {file.resolve(): file for file in files}
    if leaving_out is not None and leaving_out.resolve() in found:
        with leaving_out.open("rb") as file:
            if len(found) == 1 or Results.read(leaving_out, file).header.shards > 1:
                raise BadSetup(f"The merged report would overwrite {leaving_out}. Give --report a folder of its own.")
        del found[leaving_out.resolve()]
    return list(found.values())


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

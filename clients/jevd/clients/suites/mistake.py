"""What is wrong with a suite or its lock file."""

from dataclasses import dataclass
from pathlib import Path

_MOST_SHOWN = 20


@dataclass(frozen=True)
class Mistake:
    """`message` names the cause and the likely fix."""

    path: Path | None
    line: int | None
    message: str

    def __str__(self) -> str:
        if self.path is None:
            return self.message
        return f"{shown_path(self.path)}{f':{self.line}' if self.line else ''}: {self.message}"


class SuiteError(ValueError):
    """One or more mistakes, found before anything ran."""

    def __init__(self, *mistakes: Mistake) -> None:
        self.mistakes = list(dict.fromkeys(mistakes))
        self.lines = [str(each) for each in self.mistakes[:_MOST_SHOWN]]
        if len(self.mistakes) > _MOST_SHOWN:
            self.lines.append(f"... and {len(self.mistakes) - _MOST_SHOWN} more")
        super().__init__("\n".join(self.lines))


def shown_path(path: Path) -> str:
    """From the current folder where it can be, so that it reads the same on every machine."""
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()

"""Which widget holds which, as far as the probe's controls and texts go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from jevd.daemon.targets.flutter.vm import Json

# These say what their children are, so they count even with only one.
TILE, TABLE_ROW, HEADINGS, BUILDER = "Tile", "TableRow", "Headings", "Builder"
STACK = "Stack"  # the order of its children says nothing of their places


@dataclass(frozen=True, eq=False)
class Node:
    """A widget with its children in reading order; or a leaf, which has the index of a control or of a text."""

    kind: str = ""
    children: tuple["Node", ...] = ()
    control: int | None = None
    text: int | None = None

    @cached_property
    def controls(self) -> list[int]:
        return [each.control for each in self._leaves() if each.control is not None]

    @cached_property
    def texts(self) -> list[int]:
        return [each.text for each in self._leaves() if each.text is not None]

    def _leaves(self) -> Iterator["Node"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child._leaves()


def read_tree(branches: Sequence[tuple[str, int, int]], controls: Sequence[Json], texts: Sequence[Json]) -> Node:
    """Each branch spans the items from one index up to another, and comes after those in it."""
    tops = {each["index"]: Node(control=at) for at, each in enumerate(controls) if "index" in each}
    tops |= {each["index"]: Node(text=at) for at, each in enumerate(texts) if "index" in each}
    for kind, start, end in branches:
        children = tuple(tops.pop(index) for index in range(start, end) if index in tops)
        if len(children) == 1 and kind not in (TILE, TABLE_ROW, HEADINGS, BUILDER):
            tops[start] = children[0]
        elif len(children) == 1 and children[0].children and kind == TILE:
            tops[start] = Node(kind, children[0].children)
        elif children:
            tops[start] = Node(kind, children)
    return Node(STACK, tuple(tops[index] for index in sorted(tops)))

"""Finds the rows of lists, tables and grids in the widget tree: they are siblings that are built alike."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise

from jevd.daemon.targets.flutter.geometry import encloses, is_tile_sized, on_one_line
from jevd.daemon.targets.flutter.observation import Placed
from jevd.daemon.targets.flutter.tree import BUILDER, HEADINGS, STACK, TABLE_ROW, TILE, Node
from jevd.protocol.screen import Control

ZONES_WITH_ROWS = (None, "dialog", "sheet")
FORM_ROLES = ("textfield", "dropdown", "slider")


def lists_in(tree: Node, controls: Sequence[Control], texts: Sequence[Placed]) -> list[list[Node]]:
    records = _Records(controls, texts)
    return records.lists(tree) or records.last_row(tree)


def typed_in(controls: Sequence[Control]) -> tuple[str, ...]:
    """A row that is being edited may say nothing but what its fields hold."""
    return tuple(each.value for each in controls if each.role == "textfield" and each.value and not each.secret)


class _Records:
    def __init__(self, controls: Sequence[Control], texts: Sequence[Placed]) -> None:
        self._controls, self._texts = controls, texts

    def lists(self, node: Node) -> list[list[Node]]:
        inner = {child: self.lists(child) for child in node.children}
        own = [rows for rows in self._among(node) if not self._are_sections(rows, inner)]
        taken = {each for rows in own for row in rows for each in (row, *row.children)}
        return [*own, *(rows for child in node.children if child not in taken for rows in inner[child])]

    def last_row(self, tree: Node) -> list[list[Node]]:
        """A screen's only tile is what is left of a list."""

        def tiles_in(node: Node) -> list[Node]:
            return [node] if node.kind == TILE else [each for child in node.children for each in tiles_in(child)]

        tiles = [each for each in tiles_in(tree) if self._shape(each)]
        return [tiles] if len(tiles) == 1 and self._without_a_form(tiles) else []

    def _are_sections(self, rows: list[Node], inner: dict[Node, list[list[Node]]]) -> bool:
        """They hold the real lists. The lines of text on a card that has a button are no list, though."""
        held = [each for row in rows for each in inner.get(row, ())]
        if rows[0].kind in (HEADINGS, TABLE_ROW):
            return False
        if any(row.controls for each in held for row in each):
            return True
        return not any(row.controls for row in rows) and any(len(each) > 2 for each in held)

    def _among(self, node: Node) -> Iterator[list[Node]]:
        if node.children and node.children[0].kind == HEADINGS:
            yield list(node.children)
            return
        if node.kind in (STACK, TILE, TABLE_ROW, HEADINGS) and not any(each.kind == TILE for each in node.children):
            return
        shaped = [(self._shape(child), child) for child in node.children]
        counts = Counter(shape for shape, _ in shaped if shape and (shape != "text" or node.kind == BUILDER))
        if node.kind == BUILDER and counts:
            # What else a builder makes is a heading or a footer.
            usual = max(counts, key=lambda shape: (shape != "text", counts[shape]))
            repeated = self._namesakes([child for shape, child in shaped if shape == usual])
            made = [child for shape, child in shaped if shape == usual or (shape and repeated & self._names(child))]
            if rows := self._without_a_form(made):
                yield rows
            return
        runs = ((shape, [child for _, child in run]) for shape, run in groupby(shaped, lambda each: each[0]))
        found = [rows for shape, run in runs if shape in counts and (rows := self._rows_of(shape, run))]
        yield from found or self._laid_out_flat(node.children)

    def _shape(self, node: Node) -> Hashable:
        """Equal for the rows of one list, and None for what can be no row."""
        controls = [self._controls[each] for each in node.controls]
        zones = {*(each.zone for each in controls), *(self._texts[each].text.zone for each in node.texts)}
        if not zones <= {*ZONES_WITH_ROWS} or any(each.role == "tab" for each in controls):
            return None
        if node.kind in (TILE, TABLE_ROW):
            return node.kind
        if self._is_a_tile(node):
            return TILE
        if node.text is not None:
            return "text"
        is_edited_in_place = len(controls) > 1 and len(typed_in(controls)) == 1
        return node.kind if node.texts or is_edited_in_place else None

    def _is_a_tile(self, node: Node) -> bool:
        """One large control, with all else on it."""
        controls = [self._controls[each] for each in node.controls]
        box = controls[0].bounds if controls and controls[0].role not in FORM_ROLES else None
        if node.texts or not box or not is_tile_sized(box):
            return False
        return all(each.bounds and encloses(box, each.bounds) for each in controls)

    def _rows_of(self, shape: Hashable, run: list[Node]) -> list[Node]:
        if len(run) < 2:
            return []
        if shape in (TILE, TABLE_ROW):
            return self._without_a_form(run[1:] if shape == TILE and self._is_headed(run) else run)
        repeated = self._namesakes(run)
        fonts = Counter(map(self._fonts, run))
        sure = [
            row
            for row in run
            if not repeated.isdisjoint(self._names(row))
            or (not repeated and len(row.texts) > 1 and fonts[self._fonts(row)] > 1)
        ]
        # A row may lack the others' button. A title bar or a total differs in its texts too.
        usual = set(map(self._fonts, sure))
        alike = [at for at, row in enumerate(run) if row in sure or self._fonts(row) in usual]
        if not alike:
            return []
        start, above = alike[0], run[alike[0] - 1]
        is_headed = start > 0 and not above.controls and len(above.texts) >= max(2, len(run[start].texts))
        return self._without_a_form(run[start - is_headed : alike[-1] + 1])

    def _is_headed(self, tiles: list[Node]) -> bool:
        """The first only says, in a font of its own, what the others are."""
        first, *rest = tiles
        is_bare = len(first.texts) == 1 and not first.controls and all(each.controls for each in rest)
        return is_bare and all(self._fonts(each)[:1] not in ((), self._fonts(first)) for each in rest)

    def _without_a_form(self, rows: list[Node]) -> list[Node]:
        """Fields are a form's, unless the rows repeat a control, as those of a cart do."""
        has_fields = any(self._controls[each].role in FORM_ROLES for row in rows for each in row.controls)
        return [] if has_fields and not self._namesakes(rows) else rows

    def _laid_out_flat(self, children: Sequence[Node]) -> Iterator[list[Node]]:
        """Name, status, Buy, name, status, Buy: no widget holds a row, but a button comes round at an even pace."""
        repeated = self._namesakes(children)
        marks = [at for at, child in enumerate(children) if not child.texts and repeated & self._names(child)]
        paces = {after - before for before, after in pairwise(marks)}
        if len(paces) != 1 or (pace := paces.pop()) < 2:
            return
        cuts = (
            [Node("", tuple(children[mark - lead : mark - lead + pace])) for mark in marks]
            for lead in range(min(pace - 1, marks[0]) + 1)
            if marks[-1] - lead + pace <= len(children)
        )
        even = [rows for rows in cuts if len(set(map(self._fonts, rows))) == 1 and self._shape(rows[0]) is not None]
        if len(even) == 1 and self._are_apart(even[0]):
            yield even[0]

    def _are_apart(self, rows: list[Node]) -> bool:
        one, other = (self._texts[row.texts[0]].bounds for row in rows[:2])
        return bool(one and other and not on_one_line(one, other))

    def _namesakes(self, rows: Sequence[Node]) -> set[Hashable]:
        counts = Counter(name for row in rows for name in self._names(row))
        return {name for name, count in counts.items() if count > 1}

    def _names(self, row: Node) -> set[Hashable]:
        controls = (self._controls[each] for each in row.controls)
        return {(each.role, each.label, each.hint) for each in controls if each.guessed != "label"}

    def _fonts(self, row: Node) -> tuple[tuple[float, ...], ...]:
        return tuple(self._texts[each].font for each in row.texts)

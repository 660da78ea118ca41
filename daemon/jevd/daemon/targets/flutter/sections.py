"""Sections, by the widget tree: a short text that stands over controls or rows heads all up to the next such text."""

from collections.abc import Collection, Iterator, Sequence

from jevd.daemon.targets.flutter.geometry import bottom
from jevd.daemon.targets.flutter.observation import BODY_FONT, Placed
from jevd.daemon.targets.flutter.tree import STACK, Node
from jevd.protocol.screen import Control

_LONGEST_HEADING = 80


def sections_in(
    tree: Node, controls: Sequence[Control], texts: Sequence[Placed], in_rows: Collection[int]
) -> Iterator[tuple[Node, tuple[str, ...]]]:
    """Each leaf that is under a heading, with its headings from the nearest. `in_rows` are indexes of texts."""
    captions = {each.label if each.guessed == "label" else each.hint for each in controls if each.guessed}

    def is_caption(node: Node) -> bool:
        return node.text is not None and texts[node.text].text.text in captions

    def heading_of(node: Node, rest: Sequence[Node]) -> Placed | None:
        """One in a large font may have a button beside it, such as "See all"."""
        if len(node.texts) != 1 or node.texts[0] in in_rows:
            return None
        text, beside = texts[node.texts[0]], [controls[at].role for at in node.controls]
        if beside and (beside != ["button"] or text.font <= BODY_FONT):
            return None
        said = text.text.text
        if said in captions or len(said) > _LONGEST_HEADING or said.endswith((".", "。")) or not text.bounds:
            return None
        below = next((each for each in rest if not is_caption(each)), Node())
        boxes = [*(controls[at].bounds for at in below.controls), *(texts[at].bounds for at in below.texts)]
        is_over = bool(boxes) and all(box and box.y >= bottom(text.bounds) - 1 for box in boxes)
        heads_something = below.controls or any(at in in_rows for at in below.texts)
        is_a_title = text.text.zone is not None and text.text.zone != "drawer"
        return text if is_over and heads_something and not is_a_title and any(map(str.isalpha, said)) else None

    def visit(node: Node, outer: tuple[str, ...]) -> Iterator[tuple[Node, tuple[str, ...]]]:
        if outer and not node.children:
            yield node, outer
        open_ones: list[Placed] = []
        for place, child in enumerate(node.children):
            if node.kind != STACK and (heading := heading_of(child, node.children[place + 1 : place + 4])):
                open_ones = [heading, *(each for each in open_ones if each.font > heading.font)]
            yield from visit(child, (*(each.text.text for each in open_ones), *outer))

    return visit(tree, ())

"""Controls that a person knows by their picture or their place, whatever they are labelled."""

from collections.abc import Iterator

from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means, other_names
from jevd.daemon.matching.grades import same_grade
from jevd.daemon.matching.index import Index
from jevd.daemon.matching.kinds import IS_OF_KIND, is_of_search_type, is_wordless
from jevd.daemon.matching.rows import is_in_a_tables_head
from jevd.protocol.screen import MULTILINE, Control


def showing(index: Index, name: str) -> Iterator[Control]:
    """ "The upload button" has that picture, and a tooltip that goes on: "Upload a calendar"."""
    for control in (each for each in index.mentioning(name) if same_grade(name, each.picture or "")):
        said = terms(control.label) or terms(control.hint or "")
        if said[: len(terms(name))] == terms(name) and not phrases("everything").within(said):
            yield control


def by_picture(index: Index, name: str) -> Iterator[Control]:
    """ "The eye icon" may be called View."""
    names = (name, *other_names(name, "drawn"))
    pictures = {each.picture for each in index.controls if each.picture}
    fitting = {each for each in pictures if any(same_grade(it, each) for it in names)}
    return (each for each in index.controls if each.picture in fitting)


def by_purpose(index: Index, name: str, kind: str) -> Iterator[Control]:
    """A search box, a "…" menu and the field in a caption's line are known by their look."""
    nameless = (each for each in index.controls if each.value is not None and not (each.label or each.hint))
    yield from (each for each in nameless if len(each.row) == 1 and same_grade(name, each.row[0]))
    rows = index.rows.all if kind in ("textfield", "box", "") else ()
    for row in (each for each in rows if each.columns or "table" in each.first.landmarks):
        fields = [each for each in row.controls if each.role == "textfield" and each.label in ("", *row.columns)]
        yield from fields * (len(fields) == 1 and bool(same_grade(name, row.cells[0])))
    editors = (each for each in index.controls if each.input_type in MULTILINE and not each.label)
    yield from (each for each in editors if each.value == name and not kind)  # a text that is edited in place
    if means(name, "file_buttons"):  # the browser draws these words itself
        yield from (each for each in index.controls if each.role == "file")
    if kind in ("textfield", "box") and means(name, "same.search"):
        sending = (each for each in index.controls if each.submits)
        forms = {each.form for each in sending if phrases("same.search").starts(terms(each.label))}
        boxes = (each for each in index.controls if each.role == "textfield")
        yield from (each for each in boxes if _is_a_search_box(each) or (each.form in forms and not each.label))
    if kind in ("", "column"):  # a heading that is plain text, with an icon that sorts by it
        tools = (each for each in index.controls if IS_OF_KIND["column"](each) and is_wordless(each))
        sorting = (each for each in tools if phrases("sorting").within(terms(each.label)))
        yield from (each for each in sorting if any(same_grade(name, title) for title in each.titles))
    is_a_box = kind in ("checkbox", "box") or (not kind and phrases("everything").within(terms(name)))
    if is_a_box and means(name, "table_heads"):
        yield from filter(is_in_a_tables_head, index.controls)
    if kind in ("menu", "icon", "button") and means(name, "same.more"):
        openers = (each for each in index.controls if each.role in ("button", "clickable"))
        yield from (each for each in openers if phrases("overflow_keys").within(terms(each.key or "")))


def _is_a_search_box(field: Control) -> bool:
    return means(field.label, "same.search") or is_of_search_type(field)

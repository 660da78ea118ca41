"""A screen: all that one look at an app found."""

from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from jevd.daemon.core.downloads import Download
from jevd.daemon.matching.index import Index
from jevd.protocol.screen import Bounds, Control, Scrollable, Text

_OF_A_TEXT = "text:"
PICKER = "picker"  # the input type of a read-only field that is filled through what a tap on it opens


@dataclass(frozen=True)
class Screen:
    """Controls and texts are in reading order, and raw: redact them before they leave the step loop."""

    controls: tuple[Control, ...] = ()
    texts: tuple[Text, ...] = ()
    scrollables: tuple[Scrollable, ...] = ()
    title: str = ""
    url: str | None = None  # or a Flutter app's route
    viewport: Bounds = Bounds(0, 0, 0, 0)  # noqa: RUF009 (it is frozen)
    busy: bool = False  # the app says that it is at work, or a request that the last action began is outstanding
    wrote: bool = False  # the last action was seen to send a write: a request whose method is not one that only reads
    can_go_back: bool = False
    tabs: tuple[str, ...] = ()  # where the browser has several: a name for each, in the order that they were opened
    tab: int = 0  # which of them this is
    shows_offscreen: bool = True  # whether text out of view counts as shown, as it does on a web page
    blind_spots: tuple[str, ...] = ()  # parts that cannot be read, such as a canvas
    fault: str | None = None  # why it is not what the app meant to draw: an error status, or Flutter's red box
    was_refused: bool = False  # a write of the last action was answered with an error, or not at all
    echoes: tuple[str, ...] = ()  # texts that took in a field's value as the last action left that field
    hides_more: bool = False  # a barrier lies over parts that are not listed
    downloads: tuple[Download, ...] = ()  # those that have ended since the run began
    generation: int = 0  # the target's generation when this was read

    @cached_property
    def fingerprint(self) -> int:
        """Equal for two screens that read the same, wherever things are drawn and whatever has the focus."""
        controls = tuple(
            (each.role, each.label, each.value, each.checked, each.selected, each.expanded, each.enabled, each.covered)
            for each in self.controls
        )
        texts = tuple(each.text for each in self.texts)
        offsets = tuple(round(each.offset) for each in self.scrollables)
        return hash((self.tab, self.url, self.title, controls, texts, offsets))

    @property
    def errors(self) -> list[str]:
        errors = [text.text for text in self.texts if text.kind == "error"]
        return list(dict.fromkeys(errors + [each.error for each in self.controls if each.error]))

    @property
    def is_blank(self) -> bool:
        return not (self.controls or self.texts or self.blind_spots or self.title)

    @cached_property
    def in_sight(self) -> "Screen":
        """With only as much of each text as can be seen."""
        if all(each.seen is None for each in self.texts) and not any(each.seen for each in self.controls):
            return self
        texts = (msgspec.structs.replace(each, text=each.seen or each.text) for each in self.texts if each.seen != "")
        controls = (
            msgspec.structs.replace(each, label=each.seen[0], detail=each.seen[1:]) if each.seen else each
            for each in self.controls
        )
        return replace(self, controls=tuple(controls), texts=tuple(texts))

    @cached_property
    def with_texts(self) -> "Screen":
        """With a control standing in for each text that no control bears, as something may be dropped on any."""
        borne = {(text, each.item) for each in self.controls for text in (each.label, *each.detail)}
        stand_ins = (
            self._stand_in(number, each)
            for number, each in enumerate(self.texts)
            if (each.text, each.row) not in borne and each.seen != ""
        )
        return replace(self, controls=(*self.controls, *stand_ins))

    def _stand_in(self, number: int, text: Text) -> Control:
        row = self.index.row_of(text)
        return Control(
            f"{_OF_A_TEXT}{number}",
            "clickable",
            text.text,
            row=row.cells if row else (),
            columns=row.columns if row else (),
            section=text.section,
            zone=text.zone,
            offscreen=text.offscreen,
            covered="a layer" if text.covered else None,
            item=text.row,
            landmarks=text.landmarks,
            outer_sections=text.outer_sections,
            titles=text.titles,
        )

    def part_for(self, control: Control) -> Control | Text:
        """For a control of `with_texts`: itself, or the text that it stands in for."""
        return self.texts[int(control.id.removeprefix(_OF_A_TEXT))] if stands_for_a_text(control) else control

    @cached_property
    def index(self) -> Index:
        return Index(self.controls, self.texts, self.title, self.url or "", is_a_later_tab=self.tab > 0)

    @cached_property
    def forms(self) -> dict[str, list[Control]]:
        forms: dict[str, list[Control]] = {}
        for control in self.controls:
            if control.form is not None:
                forms.setdefault(control.form, []).append(control)
        return forms

    def form_of(self, control: Control) -> list[Control]:
        return [] if control.form is None else self.forms.get(control.form, [])

    def fields_beside(self, control: Control) -> list[Control]:
        """The controls whose values `control` would submit: those of its form, or else those that are in no form."""
        beside = self.form_of(control) or [each for each in self.controls if each.form is None]
        return [each for each in beside if each.value is not None or each.checked is not None]


def name_of(control: Control) -> str:
    """What a person would call the control."""
    return control.label or control.hint or control.key or ""


def stands_for_a_text(control: Control) -> bool:
    return control.id.startswith(_OF_A_TEXT)


def is_typeable(control: Control) -> bool:
    return control.role in ("textfield", "slider") and (not control.read_only or control.input_type == PICKER)

"""An Android window, read from uiautomator's XML, as a screen of its own."""

import re
from dataclasses import dataclass, field
from xml.etree import ElementTree

from jevd.daemon.core.confirmations import ALLOW_PERMISSION, DENY_PERMISSION
from jevd.daemon.core.screen import Screen
from jevd.daemon.targets.target import TargetError
from jevd.protocol.screen import Control, Role, Text

# Labels follow the device's language and version, so these go by id. The first that a dialog has gets the key.
_ANSWERS = {
    ALLOW_PERMISSION: (
        "permission_allow_button",
        "permission_allow_foreground_only_button",
        "permission_allow_all_button",
        "permission_allow_always_button",
    ),
    DENY_PERMISSION: ("permission_deny_button", "permission_deny_and_dont_ask_again_button"),
}
_PERMISSION_IDS = ("com.android.permissioncontroller:id/permission_", "com.android.packageinstaller:id/permission_")
_ID = "android-window-"
_ALERT_IDS = ("android:id/button1", "android:id/button2", "android:id/button3")


@dataclass(frozen=True)
class Window:
    package: str
    asks_permission: bool
    is_alert: bool
    controls: tuple[Control, ...]
    texts: tuple[Text, ...]
    spots: dict[str, tuple[int, int]] = field(compare=False)  # in the device's pixels, by the id of each control

    @property
    def is_a_dialog(self) -> bool:
        """Anything else, such as the notification shade or another app, is none of a test's business."""
        return self.asks_permission or self.is_alert

    def screen(self, behind: Screen) -> Screen:
        return Screen(
            self.controls,
            self.texts,
            url=behind.url,
            viewport=behind.viewport,
            hides_more=True,
            generation=behind.generation,
        )


def is_native(screen: Screen) -> bool:
    return screen.hides_more and any(each.id.startswith(_ID) for each in screen.controls)


def read_window(xml: str) -> Window:
    try:
        nodes = list(ElementTree.fromstring(xml).iter("node"))
    except ElementTree.ParseError:
        raise TargetError("adb_failed", "adb's account of the screen is not XML.") from None
    ids = [each.get("resource-id", "") for each in nodes]
    keys = _keys(ids)
    # A dialog's frame takes taps too, so a control is what takes them and holds nothing else that does.
    pressed = [each for each in nodes if _is_clickable(each) and sum(map(_is_clickable, each.iter("node"))) == 1]
    pressed = [each for each in pressed if _label(each) and _centre(each)]
    inside = {part for each in pressed for part in each.iter("node")}
    said = tuple(filter(None, (_squeezed(each.get("text")) for each in nodes if each not in inside)))
    controls = tuple(_control(f"{_ID}{number}", each, keys, said) for number, each in enumerate(pressed))
    return Window(
        package=nodes[0].get("package", "") if nodes else "",
        asks_permission=any(each.startswith(_PERMISSION_IDS) for each in ids),
        is_alert=any(each in _ALERT_IDS for each in ids),
        controls=controls,
        texts=tuple(Text(each, zone="dialog") for each in said),
        spots={each.id: spot for each, node in zip(controls, pressed, strict=True) if (spot := _centre(node))},
    )


def _keys(ids: list[str]) -> dict[str, str]:
    keys = {each: each.rpartition("/")[2] for each in ids if each}
    by_name = {name: each for each, name in keys.items() if each.startswith(_PERMISSION_IDS)}
    for key, names in _ANSWERS.items():
        if first := next((name for name in names if name in by_name), None):
            keys[by_name[first]] = key
    return keys


def _control(id_: str, node: ElementTree.Element, keys: dict[str, str], said: tuple[str, ...]) -> Control:
    is_checkable = node.get("checkable") == "true"
    role: Role = "radio" if "Radio" in node.get("class", "") else "checkbox" if is_checkable else "button"
    return Control(
        id_,
        role,
        _label(node),
        key=keys.get(node.get("resource-id", "")),
        checked=node.get("checked") == "true" if is_checkable else None,
        enabled=node.get("enabled") != "false",
        row=said,
        zone="dialog",
    )


def _is_clickable(node: ElementTree.Element) -> bool:
    return node.get("clickable") == "true" and "EditText" not in node.get("class", "")


def _label(node: ElementTree.Element) -> str:
    names = (_squeezed(each.get("text")) or _squeezed(each.get("content-desc")) for each in node.iter("node"))
    return next(filter(None, names), "")


def _centre(node: ElementTree.Element) -> tuple[int, int] | None:
    if not (found := re.fullmatch(r"\[(\d+),(\d+)\]\[(\d+),(\d+)\]", node.get("bounds", ""))):
        return None
    left, top, right, bottom = map(int, found.groups())
    return ((left + right) // 2, (top + bottom) // 2) if right > left and bottom > top else None


def _squeezed(text: str | None) -> str:
    return " ".join((text or "").split())

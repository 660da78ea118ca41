"""The wordings for a system's request for a permission, on Android's window as jevd reads it."""

import pytest

from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.daemon.targets.flutter.native.dialogs import read_window
from jevd.protocol.screen import Control, Text
from tests.fixtures.flutter_sdk.phone import Dialog, permission_dialog
from tests.fixtures.memory_target import MemoryApp

OLD = "com.android.packageinstaller:id/permission_"


def on_android(dialog):
    window = read_window(dialog.xml())
    return [*window.texts, *window.controls]


def own_dialog(question, *labels):
    return [Text(question, zone="dialog"), *(Control(each, "button", each, zone="dialog") for each in labels)]


CAMERA = on_android(permission_dialog())


@pytest.mark.parametrize(
    ("goal", "items", "pressed"),
    [
        ("allow the permission", CAMERA, "While using the app"),
        ("grant the camera permission", CAMERA, "While using the app"),
        ("允許相機權限", CAMERA, "While using the app"),
        ("accept the dialog", CAMERA, "While using the app"),
        ("deny the camera permission", CAMERA, "Don’t allow"),
        ("不允許權限", CAMERA, "Don’t allow"),
        ("tap Only this time", CAMERA, "Only this time"),
        ("allow the location permission", CAMERA, None),
        ("tap Allow", CAMERA, None),
        (
            "deny the permission",
            on_android(Dialog("?", {f"{OLD}deny_button": "Non", f"{OLD}allow_button": "Oui"})),
            "Non",
        ),
        (
            "dismiss the dialog",
            on_android(Dialog("Use GPS?", {"android:id/button2": "No", "android:id/button1": "OK"})),
            "No",
        ),
        ("allow the permission", own_dialog("May we notify you?", "Not now", "Allow"), "Allow"),
        ("allow the permission", own_dialog("Delete the account?", "Cancel", "OK"), None),
    ],
)
async def test_a_step_presses_only_the_answer_that_it_means(inner, goal, items, pressed):
    inner.deciders = Deciders(LocalDecider())
    app = MemoryApp({"Home": lambda page: ["Answered"] if app.actions else items})
    run = await inner.client.run(inner.memory.serve(app), goal, expect=[{"text": "Answered"}])
    labels = {each.id: each.label for each in items if isinstance(each, Control)}
    assert [labels[id_] for _, id_, _ in app.actions] == [pressed] * bool(pressed), run.advice
    assert run.verdict == ("passed" if pressed else "stopped")

"""The closed vocabularies that daemon and clients share."""

from typing import Literal

Verdict = Literal["passed", "failed", "error", "stopped", "drifted", "unverified", "cancelled"]
Tier = Literal["scroll", "fill", "tap", "submit", "finish"]
DeciderName = Literal["auto", "jev", "llm", "local"]
RunStatus = Literal["queued", "running", "paused", "finished"]
FaultKind = Literal["withheld_submit", "lost_write", "altered_value"]
TargetKind = Literal["browser", "flutter"]
PermissionState = Literal["allow", "ask"]
Direction = Literal["up", "down", "left", "right"]
Operation = Literal[
    "tap",
    "double_tap",
    "long_press",
    "right_click",
    "modified_tap",
    "hover",
    "fill",
    "insert",
    "select",
    "toggle",
    "enter",
    "key",
    "upload",
    "swipe",
    "drag",
    "drop_file",
    "scroll",
    "search",
    "back",
    "reload",
    "visit",
    "switch_tab",
    "close_tab",
    "wait",
    "finish",
    "give_up",
]

USAGE_EXIT_CODE = 2
EXIT_CODES: dict[Verdict, int] = {
    "passed": 0,
    "failed": 1,
    "error": 3,
    "stopped": 4,
    "drifted": 5,
    "unverified": 6,
    "cancelled": 130,
}

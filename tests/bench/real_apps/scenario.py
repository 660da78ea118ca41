"""What a tester asks for, and what the application must then hold."""

import dataclasses

PASSWORD = "maple-harbour-41"
UPLOAD = "Quarterly notes\n"


@dataclasses.dataclass
class Scenario:
    name: str
    path: str  # where it starts
    goal: str
    expect: list  # the checks that the tester gives to jevd
    want: dict  # the facts that must change, and to what; None is "gone"
    may: str = ""  # a pattern of `fact=value` for changes that lie on the way
    request: tuple = ()  # patterns that one line of the access log must all match
    signed_in: bool = True
    upload: bool = False


def text(t):
    return {"text": t}


def no_text(t):
    return {"no_text": t}


def url(t):
    return {"url": t}

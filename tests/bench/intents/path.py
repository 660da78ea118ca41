"""An intent with its known right path, and the stand-in that follows the path by what each request holds."""

import json
import re
from dataclasses import dataclass, field

from tests.fixtures.model_server import Pick

_MOST_WAITS = 2


@dataclass(frozen=True)
class Step:
    """`taken` is a pattern for the step's sentence.

    `knowing` is a pattern for what a model must be told to choose it: in that sentence, or on a line of the screen.
    A fill has the `label` of its field and its `text`. A writer can give the text if its request holds all of `needs`.
    """

    taken: str
    knowing: str = ""
    label: str = ""
    text: str = ""
    needs: tuple = ()


def tap(label, row="", knowing=""):
    return Step(f'^Tap the "(?:{label})".*{row}', knowing)


def tick(label, verb="Tick", knowing=""):
    return Step(f'^{verb} the "[^"]*(?:{label})', knowing)


def select(entry, label=""):
    return Step(f'^Select "[^"]*{entry}" in the "{label}')


def fill(label, text, needs=None):
    """With `needs=()` the intent leaves the text free."""
    taken = f'^Type "{re.escape(text)}" into the "(?i:{label})'
    return Step(taken, label=label, text=text, needs=(text,) if needs is None else needs)


def submit(label, of_field):
    """The button or Enter, whichever is offered."""
    return Step(f'^Tap the "(?:{label})" button|^Press Enter in the "{of_field}')


@dataclass(frozen=True)
class Intent:
    """`want` is every fact of the app that must change. `ends_on` is a pattern for the last screen."""

    name: str
    start: str
    goal: str
    path: list
    want: dict
    ends_on: str = ""
    signed_in: bool = True
    values: dict = field(default_factory=dict)
    secrets: dict = field(default_factory=dict)


class Follower:
    """The judge and the writer for one run. It picks by the request alone; its attributes are only the score."""

    def __init__(self, intent):
        self.path = intent.path
        self.reached = 0
        self.paged = set()
        self.written = set()
        self.last_screen = ""

    def place(self, recent_actions):
        """How many steps are behind. A request lists only the last few, so those before them are taken as read."""
        for skipped in range(self.reached + 1):
            place = skipped
            for action in recent_actions:
                if place < len(self.path) and re.search(self.path[place].taken, action):
                    place += 1
            if place >= self.reached:
                return place
        return self.reached

    def judge(self, asked):
        self.reached = place = self.place(asked.recent_actions)
        self.last_screen = asked.screen
        if place == len(self.path):
            return Pick("finish")
        if key := _option_for(self.path[place], asked):
            return Pick(key)
        if "more_options" in asked.options or asked.find("^Show the options"):
            self.paged.add(place)
            return Pick("^Show the options")
        waited = sum(action.startswith("Wait") for action in asked.recent_actions[-_MOST_WAITS:])
        return Pick("wait" if "wait" in asked.options and waited < _MOST_WAITS else "give_up")

    def write(self, state, names):
        told = json.dumps([state["task"], state["screen"], state.get("earlier_screens")], ensure_ascii=False)
        place, texts = self.place(state["recent_actions"]), {}
        for name in names:
            ahead = (step for step in self.path[place:] if step.label)
            step = next((step for step in ahead if re.match(step.label, name.replace("_", " "), re.I)), None)
            texts[name] = step.text if step and all(each in told for each in step.needs) else ""
        self.written.add(place)
        return texts


def _option_for(step, asked):
    for key, sentence in asked.options.items():
        if re.search(step.taken, sentence) and re.search(step.knowing, f"{sentence}\n{asked.screen}"):
            return key
    return step.label and asked.find(f'^(?:Type into|Replace the text of) the "(?i:{step.label})')

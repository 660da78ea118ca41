"""What the keys do: the calls that steer a run, and the forms that some of them need first."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from jevd.clients.attach import typed as read
from jevd.clients.attach.draft import draft_of
from jevd.clients.attach.forms import Field, Form
from jevd.clients.attach.hand import ByHand
from jevd.clients.attach.saving import default_suite, save
from jevd.clients.attach.story import Offer, Story
from jevd.clients.attach.watcher import Watcher
from jevd.clients.client import submission
from jevd.clients.errors import BadSetup
from jevd.clients.exploring.explorer import Explorer, Setup
from jevd.protocol import methods
from jevd.protocol.framing import read_params
from jevd.protocol.requests import Choose, Continue, OfRun, Step

_INPUTS = (
    Field("values", "Values", hint="order=5198, name=Ada Lovelace"),
    Field("secret_name", "Secret's name", "password"),
    Field("secret", "Secret", hint="never shown, logged or saved", is_secret=True),
    Field("paused", "Step by step", hint="pause before each action (space)", is_switch=True),
)


class Controls:
    def __init__(self, watcher: Watcher, tell: Callable[[str], None]) -> None:
        self._watcher = watcher
        self._tell = tell
        self._suite: str | None = None
        self._setup = Setup(Path.cwd())

    async def pause(self, run: str) -> None:
        await self._watcher.client.call(methods.PAUSE, OfRun(run=run))
        self._tell("The run will pause before its next action.")

    async def resume(self, run: str) -> None:
        await self._watcher.client.call(methods.RESUME, OfRun(run=run))

    async def step(self, offer: Offer) -> None:
        await self._watcher.client.call(methods.STEP, Step(run=offer.run, pause=offer.pause))

    async def choose(self, offer: Offer, option: str, text: str | None = None) -> None:
        if offer.pause is None:
            await self._continue(Continue(run=offer.run, option=option))
        else:
            choice = Choose(run=offer.run, pause=offer.pause, option=option, text=text)
            await self._watcher.client.call(methods.CHOOSE, choice)

    async def continue_paused(self, run: str) -> None:
        await self._continue(Continue(run=run, paused=True))

    def text_form(self, offer: Offer, option: str) -> Form:
        field = Field("text", "Text", hint="{name} stands for a value or a secret of the run")
        return Form(
            f"{option} with your own text", "type it", [field], lambda typed: self.choose(offer, option, typed["text"])
        )

    def cancel_form(self, run: str) -> Form:
        async def cancel(_: dict[str, str]) -> None:
            await self._watcher.client.call(methods.CANCEL, OfRun(run=run))

        return Form(f"Cancel {run}?", "cancel the run", [], cancel, ["What it has done stays done."])

    def continue_form(self, story: Story) -> Form:
        fields = [
            Field("goal", "New wording", hint="what is left to do; empty keeps the goal"),
            Field("budget", "Budget", hint="steps=50, seconds=120; empty gives the same again"),
            *_INPUTS,
        ]

        async def go_on(typed: dict[str, str]) -> None:
            given = {"run": story.run, "goal": typed["goal"].strip() or None, "budget": read.budget(typed["budget"])}
            await self._continue(read_params(methods.CONTINUE, given | read.inputs(typed)))

        notes = [f"Goal: {story.goal.do}"] if story.goal and story.goal.do else []
        notes += [story.finished.advice] if story.finished and story.finished.advice else []
        return Form(f"Continue {story.run} from the present screen", "continue", fields, go_on, notes)

    @property
    def _target_field(self) -> Field:
        board = self._watcher.board
        shown = board.runs.get(self._watcher.selected or "")
        target = shown.target if shown else next((each.name for each in board.targets), "")
        return Field("target", "Target", target, "a URL, flutter:ADDRESS or a target's name")

    def hand_form(self, show: Callable[[ByHand], object]) -> Form:
        async def open_target(typed: dict[str, str]) -> None:
            if not typed["target"].strip():
                raise BadSetup("Give a target: a URL, flutter:ADDRESS or a name.")
            explorer = Explorer(self._watcher.client, typed["target"], self._setup)
            await explorer.look()
            show(ByHand(explorer, self._watcher))

        return Form("Steps by hand", "open it", [self._target_field], open_target)

    def goal_form(self) -> Form:
        watcher = self._watcher
        fields = [
            Field("goal", "Goal", hint="open Orders and click Return"),
            Field("check", "Check", hint='text that must show at the end, or {"url": "/done"}'),
            self._target_field,
            *_INPUTS,
        ]

        async def submit(typed: dict[str, str]) -> None:
            goal, checks, target = typed["goal"].strip(), read.checks(typed["check"]), typed["target"].strip()
            if not (goal or checks) or not target:
                raise BadSetup("Give a target: a URL, flutter:ADDRESS or a name." if goal or checks else "Give a goal.")
            request = submission(target, [goal] if goal else [], checks, read.inputs(typed))
            await watcher.client.require_model_settings()
            watcher.select(await watcher.client.submit(request))

        return Form("New goal", "run it", fields, submit)

    async def save_form(self, run: str) -> Form:
        draft = await draft_of(self._watcher.client, run)
        earlier = self._watcher.board.leading_up_to(run)
        fields = [
            Field("name", "Name", draft.name),
            Field("suite", "Suite", self._suite or default_suite(Path.cwd())),
            Field("target", "Target", self._watcher.board.address_of(draft.target)),
        ]
        if draft.needs_check:
            fields.append(Field("check", "Check", hint="text that shows once it worked, or a check in JSON"))
        if earlier:
            hint = f"how many to begin with, up to {len(earlier)}; 1 is: {earlier[0].title}"
            fields.append(Field("earlier", "Earlier runs", hint=hint))

        async def write(typed: dict[str, str]) -> None:
            checked = draft.with_checks(read.checks(typed.get("check", "")))
            count = typed.get("earlier", "").strip() or "0"
            if not count.isdecimal() or int(count) > len(earlier):
                raise BadSetup(f"Earlier runs takes a number from 0 to {len(earlier)}.")
            for each in earlier[: int(count)]:
                checked = checked.after(await draft_of(self._watcher.client, each.run))
            self._tell(await asyncio.to_thread(save, checked, typed["suite"], typed["name"], typed["target"]))
            self._suite = typed["suite"]

        return Form(f"Save {run} as a test", "save", fields, write, draft.summary)

    async def _continue(self, request: Continue) -> None:
        self._watcher.select((await self._watcher.client.call(methods.CONTINUE, request)).run)

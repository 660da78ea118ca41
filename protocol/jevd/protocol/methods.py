"""Every method, with the types of its parameters and result. Daemon, client and OpenRPC document all read this."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from jevd.protocol import requests as asks
from jevd.protocol import results as gives
from jevd.protocol.ask import Answers, Ask

P = TypeVar("P")
R = TypeVar("R")


@dataclass(frozen=True)
class Method(Generic[P, R]):
    name: str
    params: type[P]
    result: type[R]
    summary: str


DISCOVER = Method("rpc.discover", asks.Params, dict[str, Any], "The OpenRPC document")
STATUS = Method("daemon.status", asks.Params, gives.Status, "Versions, deciders, targets, queue and health")
DOCTOR = Method("daemon.doctor", asks.Params, gives.Findings, "Try the browser, each target and each model service")
STOP = Method("daemon.stop", asks.Params, gives.Result, "Let open runs end under a deadline, then exit")

ADD_TARGET = Method("target.add", asks.AddTarget, gives.TargetInfo, "Connect to an app and keep it under a name")
LIST_TARGETS = Method("target.list", asks.Params, gives.Targets, "The targets that stay connected")
REMOVE_TARGET = Method("target.remove", asks.OfTarget, gives.Result, "Disconnect from a target")
LOOK = Method("target.look", asks.Look, gives.Looked, "What a model would be offered, and what is left out")
RESTART = Method("target.restart", asks.OfTarget, gives.Result, "Hot restart an app, or open a page afresh")
RELOAD = Method("target.reload", asks.OfTarget, gives.Result, "Hot reload an app, or reload a page")
SIGN_IN_STATE = Method("target.sign_in_state", asks.OfTarget, gives.SignInState, "A page's cookies and storage")

SUBMIT = Method("run.submit", asks.Submit, gives.Submitted, "Queue a run; the same key twice gives the same run")
GET = Method("run.get", asks.OfRun, gives.RunInfo, "A run as it stands")
WAIT = Method("run.wait", asks.Wait, gives.RunInfo, "A run, once it has its verdict")
CANCEL = Method("run.cancel", asks.OfRun, gives.RunInfo, "End a run; a finished one keeps its verdict")
LIST_RUNS = Method("run.list", asks.ListRuns, gives.Runs, "Runs, newest first")
PAUSE = Method("run.pause", asks.OfRun, gives.RunInfo, "Hold a run before its next action")
RESUME = Method("run.resume", asks.OfRun, gives.RunInfo, "Let a paused run go on")
STEP = Method("run.step", asks.Step, gives.RunInfo, "Let a paused run take one step")
CHOOSE = Method("run.choose", asks.Choose, gives.RunInfo, "Take an option as the user's decision, then pause again")
CONTINUE = Method("run.continue", asks.Continue, gives.Submitted, "Start a run where a stopped one left off")
SCREENSHOT = Method("run.screenshot", asks.GetScreenshot, gives.Screenshot, "A screenshot that an event refers to")
DOWNLOAD = Method("run.download", asks.GetDownload, gives.Downloaded, "A download that an event refers to")
RUN_SIGN_IN = Method("run.sign_in_state", asks.OfRun, gives.SignInState, "What a run with `gives_sign_in` ended with")

SUBSCRIBE = Method("events.subscribe", asks.Subscribe, gives.Subscribed, "Replay events, then go live, with no gap")
UNSUBSCRIBE = Method("events.unsubscribe", asks.Unsubscribe, gives.Result, "End a subscription")

ASK = Method("model.ask", Ask, Answers, "One typed decision over the warm connection")

METHODS: dict[str, Method[Any, Any]] = {each.name: each for each in globals().values() if isinstance(each, Method)}

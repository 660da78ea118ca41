"""One tab: its frames, and what the browser's events say about them."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec

from jevd.daemon.targets.browser.cdp import CdpError, Json, Session, Silent
from jevd.daemon.targets.browser.dialogs import Dialog, DialogOpen
from jevd.daemon.targets.browser.scripts import REPORT_BINDING, call_of, page_script
from jevd.daemon.targets.browser.writes import is_response, patterns_of
from jevd.protocol.origins import origin_of

if TYPE_CHECKING:
    from jevd.daemon.targets.browser.observe import Reading
    from jevd.daemon.targets.browser.window import Window

# How long a navigation or pop-up that the page asked for may take to begin.
_BEGIN_SECONDS = 1.0
_CONTEXT_SECONDS = 2.0
_AWAITED_RESOURCES = ("Script", "Stylesheet")


class ScriptFailed(Exception):
    """A script threw."""


@dataclass(eq=False)
class Frame:
    id: str
    tab: Tab
    session: Session
    context: str | None = None
    loading: bool = False  # a new document is on its way
    expected_until: float = 0
    context_due_until: float = 0  # a new document is told of a moment before its scripts can be called
    # What is known of its present document.
    reading: Reading | None = None
    owner: tuple[Frame, str] | None = None  # the parent frame, and the id there of this frame's element
    children: dict[str, str] = field(default_factory=dict)  # frame ids, by the id of their element
    searched_for_roots: bool = False

    @property
    def navigating(self) -> bool:
        due = max(self.expected_until, self.context_due_until if self.context is None else 0)
        return self.loading or time.monotonic() < due

    async def evaluate(self, expression: str, seconds: float | None = None, **options: Any) -> Json:
        """The remote object. CdpError if the document went away meanwhile."""
        if self.context is None:
            raise CdpError("the frame has no document")
        options = {"uniqueContextId": self.context, "awaitPromise": True, "returnByValue": True} | options
        reply = await self.tab.call("Runtime.evaluate", self.session, seconds, expression=expression, **options)
        if details := reply.get("exceptionDetails"):
            raise ScriptFailed(describe_exception(details))
        result: Json = reply["result"]
        return result

    async def run(self, function: str, *arguments: object, seconds: float | None = None) -> Any:
        """Calls a function of the page script."""
        expression = f'window.__jevd ? {call_of(function, *arguments)} : "missing"'
        value = (await self.evaluate(expression, seconds)).get("value")
        if value == "missing":  # a frame that is sandboxed, or was blank from its birth, has run no script
            await self.evaluate(page_script(exclusive=self.tab.window.exclusive), seconds)
            value = (await self.evaluate(expression, seconds)).get("value")
        return value

    def post(self, function: str) -> None:
        if self.context is not None:
            expression = f"window.__jevd?.{function}()"
            self.session.post("Runtime.evaluate", expression=expression, uniqueContextId=self.context)

    def hand_over(self, function: str, remote: Json) -> None:
        declaration = f"function () {{ __jevd.{function}(this) }}"
        self.session.post("Runtime.callFunctionOn", objectId=remote["objectId"], functionDeclaration=declaration)


def describe_exception(details: Json) -> str:
    thrown = details.get("exception", {})
    text = str(thrown.get("description") or thrown.get("value") or details["text"])
    # What is thrown may be a plain object, whose description is only the name of its minified class.
    said = {each["name"]: each.get("value", "") for each in thrown.get("preview", {}).get("properties", ())}
    if thrown.get("subtype") != "error" and said.get("message"):
        text = f"{said.get('name') or text}: {said['message']}"
    return "\n".join(text.splitlines()[:4])[:1000]


class Tab:
    def __init__(self, window: Window, session: Session, id_: str, url: str) -> None:
        self.window = window
        self.session = session
        self.id = id_
        self.url = url
        self.main = Frame(id_, self, session)
        self.frames = {id_: self.main}
        self.sessions: list[Session] = []
        self.dialog: Dialog | None = None
        self.reloading = False
        self.documents = 0  # how many it has loaded
        self.method: str | None = None  # by which its document was fetched, where that is known
        self.failure: str | None = None  # why its document did not load
        self.status = 200  # with which its document was answered
        self.resources: set[str] = set()  # scripts and style sheets on their way
        self.has_late_resource = False  # one has arrived, and what it runs may start more work
        self.chooser: tuple[Frame, int] | None = None
        self._next_method = "GET"
        self._next_status = 200
        self._posts: set[str] = set()  # the forms that the last action sent
        self._network_error = "no answer"
        self._prepare(session)

    async def call(
        self, method: str, session: Session | None = None, seconds: float | None = None, /, **params: Any
    ) -> Json:
        """A call that the page's own thread answers, which it cannot while a dialog is open."""
        self.window.raise_if_broken()
        if any(tab.dialog for tab in self.window.tabs):
            raise DialogOpen
        try:
            return await (session or self.session).call(method, seconds or self.window.patience, **params)
        except Silent:
            if seconds is not None:
                raise
            raise self.window.hung(self) from None

    def _prepare(self, session: Session) -> None:
        """The tab or frame is held until the last of these, so that none of its scripts runs before ours."""
        self.sessions.append(session)
        session.on_detach = partial(self._on_detach, session)
        session.handlers = {
            "Runtime.executionContextCreated": partial(self._on_context, session),
            "Runtime.executionContextDestroyed": lambda event: self._forget(session, event["executionContextUniqueId"]),
            "Runtime.executionContextsCleared": lambda _: self._forget(session, None),
            "Runtime.exceptionThrown": lambda event: self.window.errors.thrown(
                describe_exception(event["exceptionDetails"]), event["exceptionDetails"]
            ),
            "Runtime.bindingCalled": lambda event: self.window.on_report(msgspec.json.decode(event["payload"])),
            "Runtime.exceptionRevoked": self.window.errors.revoked,
            "Page.frameRequestedNavigation": partial(self._on_requested, session),
            "Page.frameStartedLoading": lambda event: self._set_loading(session, event["frameId"], True),
            "Page.frameStoppedLoading": lambda event: self._set_loading(session, event["frameId"], False),
            "Page.navigatedWithinDocument": partial(self._on_moved, session),
            "Page.frameNavigated": partial(self._on_navigated, session),
            "Page.loadEventFired": partial(self._on_loaded, session),
            "Page.frameDetached": self._on_frame_detached,
            "Page.windowOpen": lambda _: self.window.expect_tab(_BEGIN_SECONDS),
            "Page.javascriptDialogOpening": self._on_dialog,
            "Page.javascriptDialogClosed": self._on_dialog_closed,
            "Page.fileChooserOpened": self._on_chooser,
            "Fetch.requestPaused": partial(self._on_held, session),
            "Network.requestWillBeSent": self._on_request,
            "Network.responseReceived": self._on_response,
            "Network.loadingFinished": self._on_request_ended,
            "Network.loadingFailed": self._on_request_ended,
            "Inspector.targetCrashed": partial(self._on_crash, session),
            "Target.attachedToTarget": self._on_frame_attached,
        }
        session.post("Page.enable")
        session.post("Runtime.enable")
        session.post("Inspector.enable")
        session.post("Runtime.addBinding", name=REPORT_BINDING)
        source = page_script(exclusive=self.window.exclusive)
        session.post("Page.addScriptToEvaluateOnNewDocument", source=source, runImmediately=True)
        session.post("Fetch.enable", patterns=patterns_of(self.window))
        session.post("Network.enable", maxTotalBufferSize=1, maxResourceBufferSize=1, maxPostDataSize=1)
        session.post("Page.setInterceptFileChooserDialog", enabled=self.window.exclusive)
        # Without this, a tab that has opened a pop-up draws no frames.
        session.post("Emulation.setFocusEmulationEnabled", enabled=True)
        self.window.emulate(session)
        session.post("Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True)
        session.post("Runtime.runIfWaitingForDebugger")

    def _on_frame_attached(self, event: Json) -> None:
        session = self.session.connection.session(event["sessionId"])
        if event["targetInfo"]["type"] == "iframe":
            self._prepare(session)
        else:  # a worker
            session.post("Runtime.runIfWaitingForDebugger")
            self.sessions.append(session)
            session.on_detach = partial(self._on_detach, session)

    def _on_detach(self, session: Session) -> None:
        self.sessions.remove(session)
        self.frames = {
            id_: each for id_, each in self.frames.items() if each.session is not session or each is self.main
        }
        if session is self.session:
            for each in list(self.sessions):
                each.detach()
            self.window.on_closed(self)
        self.window.changed.fire()

    def _frame(self, session: Session, id_: str) -> Frame:
        if id_ not in self.frames:
            self.frames[id_] = Frame(id_, self, session)
        return self.frames[id_]

    def _on_context(self, session: Session, event: Json) -> None:
        about = event["context"].get("auxData", {})
        if about.get("isDefault"):
            frame = self._frame(session, about["frameId"])
            frame.session, frame.context = session, event["context"]["uniqueId"]
            frame.reading, frame.children, frame.searched_for_roots = None, {}, False
            self.window.changed.fire()

    def _forget(self, session: Session, context: str | None) -> None:
        for frame in self.frames.values():
            if frame.session is session and context in (None, frame.context):
                frame.context = None

    def _on_requested(self, session: Session, event: Json) -> None:
        if event["disposition"] == "currentTab" and event["url"].startswith(("http", "file:")):
            self._frame(session, event["frameId"]).expected_until = time.monotonic() + _BEGIN_SECONDS

    def _set_loading(self, session: Session, id_: str, loading: bool) -> None:
        frame = self._frame(session, id_) if loading else self.frames.get(id_)
        if frame:
            frame.loading, frame.expected_until = loading, 0
            self.window.changed.fire()

    def _on_moved(self, session: Session, event: Json) -> None:
        if event["frameId"] == self.id:
            self.url = event["url"]
        if frame := self.frames.get(event["frameId"]):
            frame.expected_until = 0

    def _on_navigated(self, session: Session, event: Json) -> None:
        frame = event["frame"]
        self.window.navigations += 1
        if frame["id"] == self.id:
            self.url = frame.get("unreachableUrl") or frame["url"] + frame.get("urlFragment", "")
            self.failure = self._network_error if "unreachableUrl" in frame else None
            self.method, self.chooser = self._next_method, None
            self.status, self._next_status = self._next_status, 200
            self.window.errors.failed_read = None
            self.resources.clear()
            self.documents += 1
            if not self.window.fence.admits(self.url, top=True):  # a service worker answered, so no request was seen
                self.window.fence.refused = self.url
        if known := self.frames.get(frame["id"]):
            known.context_due_until = time.monotonic() + _CONTEXT_SECONDS
        self._set_loading(session, frame["id"], False)

    def _on_loaded(self, session: Session, _: Json) -> None:
        self.has_late_resource &= session is not self.session  # the page's own wait has seen them run

    def _on_frame_detached(self, event: Json) -> None:
        if event["reason"] == "remove":
            self.frames.pop(event["frameId"], None)
            self.window.changed.fire()

    def _on_held(self, session: Session, event: Json) -> None:
        if not is_response(event):
            self._on_held_request(session, event)
        elif self.window.writes:
            self.window.writes.on_response(session, event)
        else:
            session.post("Fetch.continueRequest", requestId=event["requestId"])

    def _on_held_request(self, session: Session, event: Json) -> None:
        request, top = event["request"], event["frameId"] == self.id and event["resourceType"] == "Document"
        if top and self.window.seeding:
            session.post("Fetch.fulfillRequest", requestId=event["requestId"], responseCode=200, body="PHA+")
        elif self.window.fence.admits(request["url"], top=top):
            if top:
                self._next_method, self.main.loading = request["method"], True
            self.window.stubs.on_request(session, event, partial(self._send, session, event))
        else:
            # "Aborted" leaves the present page in place, with no error page.
            session.post("Fetch.failRequest", requestId=event["requestId"], errorReason="Aborted")
            if top:
                self.window.refuse(self, request["url"])

    def _send(self, session: Session, event: Json) -> None:
        if self.window.writes:
            self.window.writes.on_request(session, event)
        else:
            session.post("Fetch.continueRequest", requestId=event["requestId"])

    def _on_request(self, event: Json) -> None:
        if event.get("type") == "Document" and event["request"]["method"] == "POST":
            self.window.wrote |= self.window.acting
            if self.window.acting:
                self._posts.add(event["requestId"])
        if event.get("type") in _AWAITED_RESOURCES and event.get("frameId") == self.id and event["loaderId"]:
            self.resources.add(event["requestId"])

    def _on_response(self, event: Json) -> None:
        response, is_top, is_post = (
            event["response"],
            event.get("frameId") == self.id,
            event["requestId"] in self._posts,
        )
        if event["type"] == "Script" and response["status"] >= 500:  # as when a dev server cannot compile it
            is_own = is_top and origin_of(response["url"]) == origin_of(self.url)
            self.window.errors.failed("GET", response["url"], response["status"], by_step=False, is_for_page=is_own)
        if event["type"] != "Document":
            return
        if is_top:
            self._next_status = response["status"]
        if response["status"] >= 400:
            method = self._next_method if is_top else "POST" if is_post else "GET"
            by_step = is_post or (is_top and self.window.acting)
            self.window.errors.failed(method, response["url"], response["status"], by_step=by_step)

    def _on_request_ended(self, event: Json) -> None:
        self._posts.discard(event["requestId"])
        if event.get("type") == "Document" and not event.get("canceled"):
            self._network_error = event["errorText"]
        if event["requestId"] in self.resources:
            self.resources.remove(event["requestId"])
            self.has_late_resource = True
            self.window.changed.fire()

    def _on_dialog(self, event: Json) -> None:
        if self.reloading or not self.window.in_use:
            self.session.post("Page.handleJavaScriptDialog", accept=event["type"] in ("beforeunload", "alert"))
            return
        self.dialog = Dialog(event["type"], event["message"], event.get("defaultPrompt", ""))
        self.window.interrupt(DialogOpen)

    def _on_dialog_closed(self, _: Json) -> None:
        self.dialog = None
        self.window.changed.fire()

    def _on_chooser(self, event: Json) -> None:
        if "backendNodeId" in event and event["frameId"] in self.frames:
            self.chooser = self.frames[event["frameId"]], event["backendNodeId"]

    def stop_loading(self, frame: str) -> None:
        self._set_loading(self.frames[frame].session, frame, False)

    def _on_crash(self, session: Session, _: Json) -> None:
        if session is self.session:
            self.window.crashed()
        else:
            self._forget(session, None)
            session.interrupt(partial(CdpError, "the frame crashed"))

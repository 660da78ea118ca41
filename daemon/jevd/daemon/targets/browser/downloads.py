"""A window's downloads. The browser writes each under an id of its own, so a name cannot lead anywhere."""

from collections import deque
from contextlib import suppress
from pathlib import Path

from jevd.daemon.core.downloads import Download
from jevd.daemon.targets.browser.cdp import Json, Session

_MOST_KEPT = 20
_MOST_AT_ONCE = 20


class Downloads:
    """Without a `folder`, they go where the user's own browser puts them."""

    def __init__(self, root: Session, context: str | None, folder: Path | None, most_bytes: int) -> None:
        self.under_way: dict[str, str] = {}  # names, by id
        self.ended: deque[Download] = deque(maxlen=_MOST_KEPT)
        self._root = root
        self._where = {"browserContextId": context} if context else {}
        self._folder = folder
        self._most_bytes = most_bytes

    def watch(self) -> None:
        kept = {"behavior": "allowAndName", "downloadPath": str(self._folder)}
        how = kept if self._folder else {"behavior": "default"}
        self._root.post("Browser.setDownloadBehavior", **how, **self._where, eventsEnabled=True)

    def on_begin(self, event: Json) -> None:
        if self._folder and len(self.under_way) >= _MOST_AT_ONCE:
            self._cancel(event["guid"])
        else:
            self.under_way[event["guid"]] = event["suggestedFilename"]

    def on_progress(self, event: Json) -> None:
        id_ = event["guid"]
        if id_ not in self.under_way:
            return
        if self._folder and max(event["totalBytes"], event["receivedBytes"]) > self._most_bytes:
            why = f"is over {self._most_bytes:,} bytes, which is `download_bytes` under [browser]"
            self._cancel(id_)
            self._end(id_, why_not_kept=why)
        elif event["state"] == "canceled":
            self._end(id_, why_not_kept="did not arrive whole", is_broken=True)
        elif event["state"] == "completed" and self._folder:
            try:
                self._end(id_, (self._folder / id_).read_bytes())
            except OSError as error:
                self._end(id_, why_not_kept=f"cannot be read ({error.strerror})")
        elif event["state"] == "completed":
            self._end(id_, why_not_kept="went to your own browser's folder")

    def _cancel(self, id_: str) -> None:
        self._root.post("Browser.cancelDownload", guid=id_, **self._where)

    def _end(
        self, id_: str, data: bytes | None = None, *, why_not_kept: str | None = None, is_broken: bool = False
    ) -> None:
        self.ended.append(Download(id_, self.under_way.pop(id_), data, why_not_kept, is_broken))
        if self._folder:
            with suppress(OSError):  # on Windows the browser may still have it open. It goes with the browser
                (self._folder / id_).unlink()

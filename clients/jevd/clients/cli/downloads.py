"""Writes a run's downloads into a folder."""

import asyncio
import re
from itertools import count
from pathlib import Path

from jevd.clients.client import Client
from jevd.clients.errors import BadSetup
from jevd.protocol import methods
from jevd.protocol.events import DownloadFinished
from jevd.protocol.requests import GetDownload

_DEVICE = re.compile(r"CON|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]", re.IGNORECASE)  # on Windows, in every folder


async def save_downloads(client: Client, run: str, folder: Path) -> None:
    for event in [each async for each in client.events(run=run) if isinstance(each, DownloadFinished)]:
        if event.download:
            data = (await client.call(methods.DOWNLOAD, GetDownload(download=event.download))).data
            try:
                await asyncio.to_thread(_write, folder, event.name, data)
            except OSError as error:
                raise BadSetup(f"A download cannot be saved in {folder}: {error.strerror or error}.") from None


def _write(folder: Path, name: str, data: bytes) -> None:
    """The name is the page's: it cannot leave the folder, hide, replace a file or mean a device."""
    plain = Path(re.sub(r"[^\w .,()+@=-]", "_", name[-80:]).strip(". ") or "download")
    if _DEVICE.fullmatch(plain.name.partition(".")[0].rstrip()):
        plain = Path(f"_{plain}")
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        try:
            with (folder / (plain if number == 1 else plain.with_stem(f"{plain.stem} ({number})"))).open("xb") as file:
                file.write(data)
        except FileExistsError:
            continue
        return

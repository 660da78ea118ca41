"""Who may connect. Loopback is no boundary: any web page can open a websocket to it."""

import hmac
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from jevd.protocol.origins import is_loopback

HEALTH_PATHS = ("/health", "/healthz")


@dataclass(frozen=True)
class Auth:
    token: str = field(repr=False)
    allowed_origins: Collection[str]
    allowed_hosts: Collection[str]
    is_local: bool  # it listens on loopback alone
    most_connections: int
    connections: Callable[[], int]

    def __call__(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.path.partition("?")[0] in HEALTH_PATHS:
            return connection.respond(HTTPStatus.OK, "ok\n")
        if refusal := self._refusal(request):
            response = connection.respond(refusal[0], refusal[1] + "\n")
            if refusal[0] == HTTPStatus.UNAUTHORIZED:
                response.headers["WWW-Authenticate"] = "Bearer"
            return response
        return None

    def _refusal(self, request: Request) -> tuple[HTTPStatus, str] | None:
        allowed = {origin.rstrip("/").lower() for origin in self.allowed_origins}
        if any(origin.lower() not in allowed for origin in request.headers.get_all("Origin")):
            return HTTPStatus.FORBIDDEN, "Web pages may not connect. List this one in the setting `allowed_origins`."
        if self.is_local and not all(map(self._is_own_host, request.headers.get_all("Host"))):
            return HTTPStatus.FORBIDDEN, "Unknown Host. Behind a proxy, list its name in the setting `allowed_hosts`."
        scheme, _, token = " ".join(request.headers.get_all("Authorization")).partition(" ")
        if scheme.lower() != "bearer" or not token.isascii() or not hmac.compare_digest(token, self.token):
            return HTTPStatus.UNAUTHORIZED, "Send `Authorization: Bearer TOKEN`, with the token from daemon.json."
        if self.connections() >= self.most_connections:
            return HTTPStatus.SERVICE_UNAVAILABLE, f"{self.most_connections} clients are connected, which is the limit."
        return None

    def _is_own_host(self, header: str) -> bool:
        try:
            host = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        return is_loopback(host) or host in self.allowed_hosts or header.lower() in self.allowed_hosts

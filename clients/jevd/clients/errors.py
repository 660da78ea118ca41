"""What can go wrong on the client's side. What the daemon refuses is an `RpcError` from `jevd.protocol.errors`."""


class ClientError(Exception):
    """The root. Its message names the cause and the fix."""


class BadSetup(ClientError):
    """Arguments or settings are wrong, so trying again will not help."""


class Refused(ClientError):
    """The daemon is there and will not talk to this client: the token is wrong, or the protocols differ."""


class Unreachable(ClientError):
    """No daemon answers."""


class ConnectionLost(Unreachable):
    """The socket closed with a call under way. The daemon may or may not have carried it out."""


class PoolGone(Unreachable):
    """A pool was there, and can give no more verdicts."""


def unreadable(error: Exception) -> str:
    return f"The daemon sent something that this client cannot read ({error}). Upgrade jevd."

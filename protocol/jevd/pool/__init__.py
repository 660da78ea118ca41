"""What a pool's workers and clients share: the sealed messages, and the NATS connection that carries them.

Its modules need the extra `jevd[pool]`, and are imported only for `--pool`. This one needs nothing.
"""

from importlib.util import find_spec


class PoolError(Exception):
    """The root. Its message names the cause and the fix."""


class BadPool(PoolError):
    """The address, key, credentials or server are wrong, so trying again will not help."""


class PoolLost(PoolError):
    """NATS does not answer."""


def require_extra() -> None:
    if not (find_spec("nats") and find_spec("nacl")):
        raise BadPool(
            '--pool needs the extra `pool`. Install jevd again with it: pip install "/path/to/jevd[pool]", '
            'or pip install "jevd[pool] @ git+URL". pipx and uv take the same.'
        )

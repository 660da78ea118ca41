"""The pool's key. What is sealed with it can be neither read, changed, nor passed off as being about something else."""

import hmac
import re
from collections.abc import Mapping

from nacl.exceptions import CryptoError
from nacl.secret import Aead

from jevd.pool import BadPool, PoolError

KEY_VARIABLE = "JEVD_POOL_KEY"

_MAKE_ONE = "Make one with `openssl rand -hex 32`, and give the same to every worker and client."


class Unreadable(PoolError):
    """It was not sealed with this key for this place, or a part of it is gone."""


class Seal:
    def __init__(self, environment: Mapping[str, str]) -> None:
        key = environment.get(KEY_VARIABLE, "").strip().lower()
        if not key:
            raise BadPool(f"--pool needs {KEY_VARIABLE}. {_MAKE_ONE}")
        # Whoever can read NATS can guess at leisure, so no phrase will do. A random key has no stretch twice.
        if not re.fullmatch("[0-9a-f]{64,256}", key) or len(set(key)) < 10 or re.search(r"(.{10}).*\1", key):
            raise BadPool(f"{KEY_VARIABLE} must be 64 random hexadecimal digits. {_MAKE_ONE}")
        self._box = Aead(hmac.digest(key.encode(), b"jevd pool: sealing", "sha256"))
        self._naming = hmac.digest(key.encode(), b"jevd pool: naming", "sha256")

    def close(self, place: str, data: bytes) -> bytes:
        return bytes(self._box.encrypt(data, place.encode()))

    def open(self, place: str, sealed: bytes) -> bytes:
        try:
            return self._box.decrypt(sealed, place.encode())
        except (CryptoError, ValueError):
            raise Unreadable(f"A message on {place} was not sealed with this {KEY_VARIABLE}.") from None

    def name(self, data: bytes) -> str:
        """Fit for a subject, and telling nothing of `data`."""
        return hmac.digest(self._naming, data, "sha256").hex()[:24]

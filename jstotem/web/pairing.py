"""Pairing: whoever can read the code on the panels may control the table.

The attempts are counted for the whole table, since a guesser can change its address.
"""

import secrets
from collections import deque
from typing import Literal

from jstotem.web import limits


class PairingRefused(Exception):
    """The table will not show a code, or does not accept the one given. `why` says which."""

    def __init__(self, why: Literal["in-play", "locked", "no-code", "wrong", "spent"]) -> None:
        super().__init__(why)
        self.why = why


class Pairing:
    """The current pairing code, and the limits on asking for one and on guessing it."""

    def __init__(self) -> None:
        self.code: str | None = None
        self.expires_at = 0.0
        self._tries = 0
        self._shown: deque[float] = deque(maxlen=limits.CODES_PER_WINDOW)
        self._wrong: deque[float] = deque(maxlen=limits.WRONG_TRIES_PER_WINDOW)

    def ask(self, now: float) -> str:
        """Returns the code to show. Asking again keeps the code, which someone may be typing."""
        if _used_up(self._shown, now) or _used_up(self._wrong, now):
            raise PairingRefused("locked")
        self._shown.append(now)
        if self.code is None or now >= self.expires_at:
            self.code = "".join(secrets.choice("0123456789") for _ in range(limits.CODE_DIGITS))
            self.expires_at = now + limits.CODE_SECONDS
            self._tries = limits.TRIES_PER_CODE
        return self.code

    def answer(self, code: str, now: float) -> None:
        """Uses up the code if this is it, and raises PairingRefused if not."""
        if _used_up(self._wrong, now):
            self.cancel()
            raise PairingRefused("locked")
        if self.code is None or now >= self.expires_at:
            raise PairingRefused("no-code")
        if not _same(code, self.code):
            self._wrong.append(now)
            self._tries -= 1
            if self._tries:
                raise PairingRefused("wrong")
            self.cancel()
            raise PairingRefused("spent")
        self.cancel()

    def cancel(self) -> None:
        self.code = None


def _used_up(times: deque[float], now: float) -> bool:
    return len(times) == times.maxlen and now - times[0] < limits.PAIRING_WINDOW_SECONDS


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())

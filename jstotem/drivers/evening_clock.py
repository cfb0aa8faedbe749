"""The clock that tells when an evening is over. It notices a sleep, and a corrected time."""

import time
from datetime import datetime

from jstotem.drivers.calendar import Calendar

TELL_EVERY_S = 60


class EveningClock:
    """Keeps `now`, in seconds since 1970, which never goes back.

    `steady` is the event loop's own time.
    """

    def __init__(self, calendar: Calendar, steady: float) -> None:
        self._calendar, self._steady = calendar, steady
        self.now, self.is_known = self._read(steady)
        self._told = self.now

    def news(self, steady: float) -> tuple[float, float] | None:
        """Advances the clock. About once a minute it gives a pair, and otherwise None.

        The pair is the time, and by how much the clock has just turned out to be slow.
        """
        expected, was_known = self.now + steady - self._steady, self.is_known
        read, self.is_known = self._read(steady)
        self.now, self._steady = max(expected, read), steady
        if self.now - self._told < TELL_EVERY_S:
            return None
        self._told, jump = self.now, self.now - expected
        # A clock that was right before has jumped because the computer slept.
        return self.now, jump if jump >= TELL_EVERY_S and not was_known else 0

    def _read(self, steady: float) -> tuple[float, bool]:
        date = self._calendar.date(steady, steady)
        return datetime.fromisoformat(date).timestamp() if date else time.time(), bool(date)

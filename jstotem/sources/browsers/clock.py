"""Estimates the offset between a browser's clock and the table's.

No message arrives before it was sent. So each one from the browser puts a ceiling on the offset,
and each one to it a floor. The quickest messages give the tightest bounds, and the offset is taken
to lie midway.
"""

import math

DRIFT = 200e-6  # old bounds loosen by as much as two crystals can differ
COARSE_US = 3000  # browsers round their clocks, so the bounds may cross by this much
ROUND_TRIPS = 4  # that must agree before the clock counts as in step


class BrowserClock:
    """The bounds on one browser's offset. Its times are in milliseconds, as it sends them."""

    def __init__(self) -> None:
        self._floor, self._ceiling = -math.inf, math.inf
        self._round_trips = self._noted_us = 0

    @property
    def in_step(self) -> bool:
        """Whether enough round trips agree for the offset to be used."""
        return self._round_trips >= ROUND_TRIPS

    @property
    def offset_us(self) -> float:
        return (self._floor + self._ceiling) / 2

    @property
    def uncertainty_us(self) -> int:
        """The most that the offset can be out by, if all the delay is in one direction."""
        return round(max(0, self._ceiling - self._floor) / 2)

    def table_us(self, browser_ms: float) -> int:
        """Converts a time on the browser's clock to the table's."""
        return round(browser_ms * 1000 + self.offset_us)

    def note(self, sent_ms: float, now_us: int, echo: tuple[int, float] | None) -> None:
        """Tightens the bounds with a tick.

        `echo` holds the time at which the table last answered, and the time at which the browser
        heard that answer.
        """
        slack = (now_us - self._noted_us) * DRIFT
        ceiling = now_us - sent_ms * 1000
        floor = echo[0] - echo[1] * 1000 if echo else -math.inf
        self._noted_us = now_us
        self._floor = max(self._floor - slack, floor)
        self._ceiling = min(self._ceiling + slack, ceiling)
        self._round_trips += echo is not None
        if self._floor > self._ceiling + COARSE_US:  # its clock has jumped, as after a sleep
            self._floor, self._ceiling, self._round_trips = -math.inf, ceiling, 0

"""Measures electrical noise from the MPR121's updates, in which a hand only rises or only falls."""

from collections import deque
from collections.abc import Sequence

from jstotem.sources.mpr121.driver import SLOWEST_US

_SMALL_FINGER_PF = 7.0
_SPREAD = 3.4  # times the zigzag: it has few updates to average, and must share a Pico's limit
_QUIET_US = 300_000  # before it is trusted again


class Noise:
    """A ring's noise is its spread, in percent of its touch plus a small finger's."""

    def __init__(self, most_percent: float) -> None:
        self.percent = 0.0  # the loudest ring's
        self._most = most_percent
        self._updates: deque[Sequence[float]] = deque(maxlen=3)
        self._updated_at = 0
        self._loud_at: int | None = None

    def too_loud(self, now_us: int) -> bool:
        return self._loud_at is not None and now_us - self._loud_at < _QUIET_US

    def listen(self, now_us: int, added_pf: Sequence[float]) -> None:
        updates = self._updates
        if updates and added_pf == updates[-1] and now_us - self._updated_at <= SLOWEST_US:
            return  # it may be the same update, read twice
        self._updated_at = now_us
        updates.append(added_pf)
        if len(updates) < 3:
            return
        loudest = max(
            min(abs(b - a), abs(b - c)) * ((b > a) == (b > c)) / (max(0, b) + _SMALL_FINGER_PF)
            for a, b, c in zip(*updates, strict=True)
        )
        self.percent += (_SPREAD * 100 * loudest - self.percent) / 4
        if self.percent > self._most * (0.75 if self.too_loud(now_us) else 1):
            self._loud_at = now_us

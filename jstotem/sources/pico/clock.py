"""Turns the totem's clock into the host's.

A line can arrive late but never early, so the true relation lies along the lower envelope of
(arrival - totem time). Averaging would add the mean delay and follow every busy spell.
"""

from collections import deque
from itertools import pairwise

BUCKET_US = 500_000  # only the promptest line of each is kept
BUCKETS = 60
MAX_DRIFT = 300e-6
# A slope through a short span is mostly jitter: believe half of it at this span, more beyond.
HALF_TRUST_US = 4_000_000


class ClockSync:
    def __init__(self) -> None:
        self._promptest: deque[tuple[int, int]] = deque(maxlen=BUCKETS)  # totem_us, lag_us
        self._offset_us = 0.0
        self.drift = 0.0

    def observe(self, totem_us: int, arrived_us: int) -> None:
        lag = arrived_us - totem_us
        points = self._promptest
        if not points or totem_us // BUCKET_US != points[-1][0] // BUCKET_US:
            self.drift = self._slope()
            points.append((totem_us, lag))
            self._offset_us = min(y - self.drift * x for x, y in points)
        elif lag < points[-1][1]:
            points[-1] = (totem_us, lag)
        self._offset_us = min(self._offset_us, lag - self.drift * totem_us)

    def host_us(self, totem_us: int) -> int:
        return totem_us + round(self._offset_us + self.drift * totem_us)

    def _slope(self) -> float:
        """Of the line under all the points that is nearest to them: the hull's middle edge."""
        if len(self._promptest) < 2:
            return 0.0
        hull: list[tuple[int, int]] = []
        for x, y in self._promptest:
            while len(hull) > 1:
                (x0, y0), (x1, y1) = hull[-2:]
                if (y1 - y0) * (x - x0) < (y - y0) * (x1 - x0):
                    break
                hull.pop()
            hull.append((x, y))
        span = hull[-1][0] - hull[0][0]
        middle = hull[0][0] + span / 2
        slope = next((b[1] - a[1]) / (b[0] - a[0]) for a, b in pairwise(hull) if b[0] >= middle)
        trust = span**2 / (span**2 + HALF_TRUST_US**2)
        return max(-MAX_DRIFT, min(MAX_DRIFT, slope)) * trust

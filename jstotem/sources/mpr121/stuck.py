"""Tells a drop of water from a hand that holds on, by the same rule as the Pico's firmware."""

from collections.abc import Sequence

from jstotem.config.thresholds import Thresholds


class StuckRings:
    """A ring is stuck once it has been touched and still: soon if alone, late if it has company."""

    def __init__(self, thresholds: Thresholds) -> None:
        self.since: dict[int, int] = {}  # each stuck ring, and when it last moved
        self._thresholds = thresholds
        self._still: dict[int, tuple[int, float]] = {}  # since when, and at what level

    def watch(self, now_us: int, touched: Sequence[int], added_pf: Sequence[float]) -> None:
        limits, before, self._still = self._thresholds, self._still, {}
        self.since = {ring: at for ring, at in self.since.items() if ring in touched}
        for ring in touched:
            since, level = before.get(ring, (now_us, added_pf[ring]))
            if abs(added_pf[ring] - level) > limits.tremor_pf:
                since, level = now_us, added_pf[ring]
                self.since.pop(ring, None)
            self._still[ring] = since, level
            alone = ring - 1 not in touched and ring + 1 not in touched
            if now_us - since >= 1e6 * (limits.stuck_s if alone else limits.still_hand_s):
                self.since[ring] = since

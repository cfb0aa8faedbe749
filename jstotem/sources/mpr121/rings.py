"""From the MPR121's updates to which rings are touched, and how strongly."""

from collections.abc import Sequence

from jstotem.config.thresholds import Thresholds
from jstotem.rules.totem import RINGS
from jstotem.sensing.readings import Lost, Touches, spots
from jstotem.sources.mpr121.driver import Frame
from jstotem.sources.mpr121.noise import Noise
from jstotem.sources.mpr121.stuck import StuckRings

_ROUNDING_PF = 0.15  # of a baseline as it is read; the chip's own is exact
_CLOSING_US = 100_000
_GHOST_MARGIN = 1.5  # as in the Pico: the ghost is known only roughly


def own_pf(added_pf: Sequence[float], ghost: float) -> list[float]:
    """What each ring has gained, less the share `ghost` of what the next rings have."""
    padded = [0.0, *(max(0.0, pf) for pf in added_pf), 0.0]
    return [pf - ghost * (padded[ring] + padded[ring + 2]) for ring, pf in enumerate(added_pf)]


class Rings:
    def __init__(self, thresholds: Thresholds) -> None:
        self.touched: tuple[int, ...] = ()
        self.stuck = StuckRings(thresholds)
        self.noise = Noise(thresholds.noise_percent)
        self._limits = thresholds.per_pad(RINGS)
        self._ghost = thresholds.ghost_percent / 100 * _GHOST_MARGIN
        self._strengths = (0.0,) * RINGS
        self._changed_at = 0

    def feel(self, now_us: int, frame: Frame) -> Touches | Lost:
        """As on a Pico, small changes of strength are told only while hands are closing."""
        self.noise.listen(now_us, frame.added_pf)
        if self.noise.too_loud(now_us):
            self.touched = ()
            return Lost("totem-noisy")
        own, before = own_pf(frame.added_pf, self._ghost), self.touched
        self.touched = tuple(
            ring
            for ring in sorted(frame.touched)
            if own[ring] + _ROUNDING_PF >= self._limits[ring][ring in before]
        )
        if self.touched != before:
            self._changed_at = now_us
        least, part = (0.2, 1 / 16) if now_us - self._changed_at < _CLOSING_US else (0.75, 1 / 2)
        if self.touched != before or any(
            abs(frame.added_pf[ring] - self._strengths[ring]) > least + part * self._strengths[ring]
            for ring in before
        ):
            self._strengths = frame.added_pf
        self.stuck.watch(now_us, self.touched, frame.added_pf)
        felt = [ring for ring in self.touched if ring not in self.stuck.since]
        return Touches(
            unnamed=spots(felt),
            strengths=tuple(pf for ring in self._strengths for pf in (ring, 0.0)) if felt else (),
            stuck_pad=bool(self.stuck.since or frame.shorted),
        )

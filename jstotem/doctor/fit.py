"""Fits thresholds to the readings of a builder's touches, whatever the sensor.

A pad's margin is its lightest finger over its noise. The threshold moves from its default only as
far as it must to be twice the noise and a third of that finger, since a child's is lighter
than a builder's. Where there is no room for both, it goes between them. A plate is fitted likewise.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, median, pstdev

from msgspec import Struct

from jstotem.config.thresholds import MOST_GHOST_PERCENT, MOST_PF, Thresholds
from jstotem.doctor.levels import Levels
from jstotem.rules.cards import Seat
from jstotem.rules.totem import RINGS

LEAST_MARGIN, GOOD_MARGIN = 4, 8
LEAST_NOISE_PF = 0.1  # about two of any sensor's steps
LEAST_PLATE_NOISE = 0.02
GHOST_FROM_PF = 2  # a lighter finger's ghost is lost in the noise
_DEFAULTS = Thresholds()


class Margin(Struct, frozen=True):
    """The noise of one pad or plate, and its weakest touch."""

    noise: float
    signal: float | None  # None if it was never touched

    @property
    def ratio(self) -> float | None:
        """The touch divided by the noise, or None if there was no touch."""
        return None if self.signal is None else self.signal / self.noise

    @property
    def too_thin(self) -> bool:
        """Whether the touch is too near the noise for any threshold to be reliable."""
        return self.ratio is not None and self.ratio < LEAST_MARGIN

    def threshold(self, usual: float, otherwise: float) -> float:
        """Gives the threshold nearest to `usual` that suits this noise and touch.

        If there was no touch, `otherwise` is used as its strength.
        """
        least, most = 2 * self.noise, (self.signal or otherwise) / 3
        return min(max(usual, least), most) if least <= most else math.sqrt(least * most)


class Fit(Struct, frozen=True):
    """The result of tuning: each margin, and the thresholds to store."""

    pads: list[Margin | None]  # None for a broken one
    plates: dict[Seat, Margin]
    keys: dict[str, object]  # of the thresholds; empty if nothing could be fitted


def noise_of(readings: Sequence[float], least: float) -> float:
    """Estimates the noise. The readings are only a sample, so their peak would be too low."""
    return max(least, *readings, fmean(readings) + 6 * pstdev(readings))


class Trial:
    """Gathers the readings, and tells fingers from noise without any threshold."""

    def __init__(self, rest: Sequence[Levels], sides: int) -> None:
        self._sides, self._abreast = sides, len(rest[0]) // RINGS
        self.noise = [
            None if None in pad else noise_of(pad, LEAST_NOISE_PF)
            for pad in zip(*rest, strict=True)
        ]
        self.tips: dict[int, list[list[float]]] = {}  # by the pad that one fingertip was on
        self.grabs: list[list[float]] = []

    def felt(self, levels: Levels) -> list[int]:
        """Lists the pads whose levels stand clear of their noise."""
        return [
            pad
            for pad, (pf, noise) in enumerate(zip(levels, self.noise, strict=True))
            if pf is not None and noise is not None and pf >= 2 * noise
        ]

    def is_held(self, levels: Levels) -> bool:
        """Whether a hand holds the totem. One that hovers reads far less than a fingertip."""
        tips = [max(pf[pad] for pf in series) for pad, series in self.tips.items()]
        return bool(self.felt(levels)) and max(_whole(levels)) >= median(tips or [0]) / 4

    def add_tip(self, levels: Levels) -> None:
        """Keeps a reading if it shows one fingertip, with far less on every other pad."""
        if not (felt := self.felt(levels)):
            return
        pf = _whole(levels)
        top = max(felt, key=pf.__getitem__)
        if all(
            pf[pad] < max(0.4 * pf[top], noise)
            for pad, noise in enumerate(self.noise)
            if noise and self._apart(pad, top)
        ):
            self.tips.setdefault(top, []).append(pf)

    def add_grab(self, series: Sequence[Levels]) -> None:
        """Keeps the typical reading of one grab, if it was felt."""
        if any(map(self.felt, series)):
            self.grabs.append(_settled(map(_whole, series)))

    def fit(self, before: Thresholds, plates: Mapping[Seat, Margin]) -> Fit:
        """Fits thresholds to all that was gathered. What cannot be fitted stays as `before`."""
        tips = {pad: _settled(series) for pad, series in self.tips.items() if len(series) > 2}
        ghost = self._ghost(tips)
        fingers = {pad: [pf[pad]] for pad, pf in tips.items()}
        bare: dict[int, list[float]] = {}
        for pf in self.grabs:
            own = self._own(pf, before.ghost_percent / 100 if ghost is None else ghost)
            held = [pad for pad in self.felt(tuple(own)) if own[pad] >= max(own) / 4]
            for pad in range(len(own)):
                if pad in held:
                    fingers.setdefault(pad, []).append(own[pad])
                # Nearer than this, it may be a light finger of the same hand.
                elif held and all(self._apart(pad, other) > 2 for other in held):
                    bare.setdefault(pad, []).append(own[pad])
        pads = [
            noise and Margin(max(noise, median(bare.get(pad, [0]))), _least(fingers.get(pad)))
            for pad, noise in enumerate(self.noise)
        ]
        margins = [margin or None for margin in pads]
        keys = _pad_keys(margins, before)
        if keys and ghost is not None:
            keys["ghost_percent"] = round(100 * ghost, 1)
        return Fit(margins, dict(plates), keys | _plate_keys(plates))

    def _apart(self, pad: int, other: int) -> int:
        """Gives the distance between two pads, in finger widths."""
        return abs(pad // self._sides - other // self._sides) * self._sides // self._abreast

    def _beside(self, pad: int, pf: Sequence[float]) -> list[float]:
        near = (pad - self._sides, pad + self._sides)
        return [max(pf[at], 0) for at in near if 0 <= at < len(pf) and self.noise[at]]

    def _own(self, pf: Sequence[float], ghost: float) -> list[float]:
        return [level - ghost * sum(self._beside(pad, pf)) for pad, level in enumerate(pf)]

    def _ghost(self, tips: Mapping[int, Sequence[float]]) -> float | None:
        if self._abreast > self._sides:
            return None  # a fingertip lies on two narrow rings, so neither reading is a ghost
        parts = [
            beside / pf[pad]
            for pad, pf in tips.items()
            if pf[pad] >= GHOST_FROM_PF
            for beside in self._beside(pad, pf)
        ]
        return min(median(parts), MOST_GHOST_PERCENT / 100) if len(parts) > 4 else None


def plate_margin(rest: Sequence[float], held: Sequence[float]) -> Margin:
    """Gives a plate's margin, from its levels when empty and under a palm."""
    firm = [level for level in held if level >= max(held) / 2]
    return Margin(noise_of(rest, LEAST_PLATE_NOISE), median(firm) if len(held) > 2 else None)


def _whole(levels: Levels) -> list[float]:
    return [pf or 0.0 for pf in levels]


def _least(values: Iterable[float] | None) -> float | None:
    return min(values or (), default=None)


def _settled(series: Iterable[list[float]]) -> list[float]:
    """Gives the typical reading, ignoring those of a hand that is still coming or going."""
    readings = list(series)
    most = max(map(sum, readings))
    firm = [pf for pf in readings if sum(pf) >= min(most, most / 2)]
    return [median(pad) for pad in zip(*firm, strict=True)]


def _pad_keys(pads: Sequence[Margin | None], before: Thresholds) -> dict[str, object]:
    """Gives the pads' thresholds. A broken pad, or one with a thin margin, keeps its own."""
    signals = [pad.signal for pad in pads if pad and pad.signal and not pad.too_thin]
    if not signals:
        return {}
    ((usual, usual_release),) = _DEFAULTS.per_pad(1)
    fitted = before.per_pad(len(pads))
    for at, pad in enumerate(pads):
        if pad and (pad.signal or median(signals)) >= LEAST_MARGIN * pad.noise:
            touch = min(pad.threshold(usual, median(signals)), MOST_PF)
            fitted[at] = round(touch, 2), round(touch * usual_release / usual, 2)
    touch_pf, release_pf = zip(*fitted, strict=True)
    return {"touch_pf": touch_pf, "release_pf": release_pf}


def _plate_keys(plates: Mapping[Seat, Margin]) -> dict[str, object]:
    """Gives the one pair of thresholds for all plates, from the noisiest and the faintest."""
    faintest = _least(plate.signal for plate in plates.values() if plate.signal)
    if faintest is None:
        return {}
    worst = Margin(max(plate.noise for plate in plates.values()), faintest)
    if worst.too_thin:
        return {}
    usual, usual_release = _DEFAULTS.plate_percent - 100, _DEFAULTS.plate_release_percent - 100
    hand = min(100 * worst.threshold(usual / 100, faintest), 900)
    return {
        "plate_percent": 100 + round(hand),
        "plate_release_percent": 100 + round(hand * usual_release / usual),
    }

"""The thresholds in the firmware's units, and their way to the Picos.

The order of the numbers is that of firmware/totem/limits.py and firmware/hub/plates.py.
"""

import math
from typing import TypeAlias

from jstotem.config.schema import Totem
from jstotem.config.thresholds import Thresholds
from jstotem.sources.pico import lines

Groups: TypeAlias = dict[int, tuple[int, ...]]

HUB_GROUP = 3
_TURNS = 17  # in group 2
_LAYOUTS = ("twenty-rings", "half-rings", "ten-rings")
UNITS_PER_PF = lines.NS_PER_PF / 31.25
ROUND_S = 4 * lines.FRAME_US / 1e6
TILT_READING_MS = 16 * lines.FRAME_US / 1000
AGAIN_US = 200_000


def groups(thresholds: Thresholds, totem: Totem) -> Groups:
    t, hub = thresholds, totem.sensor == "hub"
    touch, release = (tuple(map(_units, each)) for each in zip(*t.per_pad(20), strict=True))
    others = (
        max(1, min(release) * 4 // 7),
        round(t.ghost_percent * 2.56),
        _units(t.code_pf),
        t.code_percent,
        _units(t.faint_pf),
        _units(t.shorted_pf),
        round(t.drift_pf_s * UNITS_PER_PF * 256 * ROUND_S),
        _units(t.tremor_pf),
        t.stuck_s,
        t.still_hand_s,
        t.adopt_s,
        _units(t.join_pf),
        _units(t.leave_pf),
        t.code_lead,
        _cosine_squared(t.tilt_degrees),
        _cosine_squared(t.upright_degrees),
        round(t.tilt_switch_ms / TILT_READING_MS),
        int(not (hub and totem.plates)),
        _LAYOUTS.index(totem.layout),
        round(t.noise_percent * 2.56),
    )
    found = {0: touch, 1: release, 2: others}
    if hub:
        lone = round(10 * t.lone_percent), round(10 * t.lone_release_percent)
        found[HUB_GROUP] = (t.plate_percent, t.plate_release_percent, t.plate_margin_ns, *lone)
    return found


def _units(pf: float) -> int:
    return round(pf * UNITS_PER_PF)


def _cosine_squared(degrees: float) -> int:
    return round(256 * math.cos(math.radians(degrees)) ** 2)


class Delivery:
    """Repeats each group until it is confirmed. A Pico forgets them when it restarts.

    Even the defaults are sent, since another run may have left its own.
    """

    def __init__(self, wanted: Groups) -> None:
        self._configured, self._wanted = wanted, dict(wanted)
        self._owed: set[int] = set()
        self._again_at = 0

    @property
    def done(self) -> bool:
        return not self._owed

    def start(self, now_us: int) -> None:
        self._owed, self._again_at = set(self._wanted), now_us

    def switch_plates(self, out: bool) -> None:
        """While the hub has its plates switched out, the rings must take turns."""
        if others := self._configured.get(2):
            others = (*others[:_TURNS], others[_TURNS] | out, *others[_TURNS + 1 :])
            if others != self._wanted[2]:
                self._wanted[2] = others
                self._owed.add(2)

    def confirm(self, answer: str) -> None:
        self._owed = {group for group in self._owed if str(group) != answer}

    def commands(self, now_us: int) -> bytes:
        if not self._owed or now_us < self._again_at:
            return b""
        self._again_at = now_us + AGAIN_US
        return b"".join(
            lines.command("SET", str(group), "".join(f"{n:04X}" for n in self._wanted[group]))
            for group in sorted(self._owed)
        )

"""The `[thresholds]` section: the readings that count as a hand on the totem or a plate.

docs/sensing.md gives the reasoning, and `jstotem doctor --tune` fits those that depend on a build.
"""

from typing import Annotated

from msgspec import Meta, Struct

LEAST_PF, MOST_PF = 0.1, 30.0
MOST_GHOST_PERCENT = 30

Pf = Annotated[float, Meta(ge=LEAST_PF, le=MOST_PF)]
ByPad = Pf | Annotated[tuple[Pf, ...], Meta(min_length=10, max_length=20)]
Seconds = Annotated[int, Meta(ge=1, le=3600)]
Degrees = Annotated[float, Meta(ge=10, le=85)]
PlatePercent = Annotated[int, Meta(ge=101, le=1000)]
LonePercent = Annotated[float, Meta(ge=0.1, le=100)]


class Thresholds(Struct, frozen=True, forbid_unknown_fields=True):
    """The keys of `[thresholds]`. `systemd/config.toml` explains each one."""

    touch_pf: ByPad = 1.0
    release_pf: ByPad = 0.65
    ghost_percent: Annotated[float, Meta(ge=0, le=MOST_GHOST_PERCENT)] = 8
    drift_pf_s: Annotated[float, Meta(ge=0, le=1)] = 0.17
    shorted_pf: Pf = 1.1
    noise_percent: Annotated[int, Meta(ge=5, le=200)] = 70

    tremor_pf: Pf = 0.5
    stuck_s: Seconds = 15
    adopt_s: Seconds = 60
    still_hand_s: Seconds = 300

    tilt_degrees: Degrees = 60
    upright_degrees: Degrees = 45
    tilt_switch_ms: Annotated[int, Meta(ge=17, le=1000)] = 100

    faint_pf: Pf = 0.14
    code_pf: Pf = 0.7
    code_percent: Annotated[int, Meta(ge=0, le=100)] = 60
    code_lead: Annotated[int, Meta(ge=2, le=50)] = 6
    join_pf: Pf = 1.4
    leave_pf: Pf = 0.65

    plate_percent: PlatePercent = 122
    plate_release_percent: PlatePercent = 115
    plate_margin_ns: Annotated[int, Meta(ge=0, le=5000)] = 200
    lone_percent: LonePercent = 3
    lone_release_percent: LonePercent = 2

    @property
    def usual_touch_pf(self) -> float:
        """The median `touch_pf`, as a measure of how strongly hands read.

        It is at most 1, since tuning raises a threshold for noise and not for stronger hands.
        """
        return min(1.0, sorted(_each(self.touch_pf, 20))[10])

    def per_pad(self, pads: int) -> list[tuple[float, float]]:
        """Gives each pad's touch and release thresholds."""
        return list(zip(_each(self.touch_pf, pads), _each(self.release_pf, pads), strict=True))

    def problems(self, pads: int) -> list[str]:
        """Lists the keys that conflict, on a totem with that many pads."""
        found = [
            f"thresholds.{key}: this totem has {pads} pads, and the list has {len(value)}"
            for key, value in (("touch_pf", self.touch_pf), ("release_pf", self.release_pf))
            if isinstance(value, tuple) and len(value) not in (10, pads)
        ]
        if not found and any(release > touch for touch, release in self.per_pad(pads)):
            found.append("thresholds.release_pf: must not be above touch_pf")
        return found + [
            f"thresholds.{low}: must not be above {high}, which is {getattr(self, high):g}"
            for low, high in (
                ("stuck_s", "adopt_s"),
                ("stuck_s", "still_hand_s"),
                ("upright_degrees", "tilt_degrees"),
                ("leave_pf", "join_pf"),
                ("plate_release_percent", "plate_percent"),
                ("lone_release_percent", "lone_percent"),
            )
            if getattr(self, low) > getattr(self, high)
        ]


def _each(value: float | tuple[float, ...], pads: int) -> tuple[float, ...]:
    """Expands one value, or a list, to a value for each pad. Ten values can serve twenty pads."""
    values = value if isinstance(value, tuple) else (value,)
    return tuple(values[pad * len(values) // pads] for pad in range(pads))

"""Where the copper is on each kind of totem, in millimetres from the base."""

from typing import NamedTuple

from jstotem.config.schema import LayoutName
from jstotem.rules.totem import RINGS
from jstotem.sensing.readings import Spot

LENGTH_MM = 180
_ZONE_MM = LENGTH_MM / RINGS


class Pad(NamedTuple):
    spot: Spot
    height: float  # of its middle
    width: float  # from its lower edge to its upper


class Layout:
    """A totem's pads, from the base up. The pads at one height make a row."""

    def __init__(self, *pads: Pad) -> None:
        heights = sorted({pad.height for pad in pads})
        self.pads = pads
        self.rows = len(heights)
        self.row_of = {pad.spot: heights.index(pad.height) for pad in pads}
        self.rows_by_pad = [(spot.pad, row) for spot, row in self.row_of.items()]


_SPOTS = [Spot(ring, side) for ring in range(RINGS) for side in (0, 1)]
LAYOUTS: dict[LayoutName, Layout] = {
    "twenty-rings": Layout(*(Pad(s, (s.ring + 0.25 + s.side / 2) * _ZONE_MM, 6) for s in _SPOTS)),
    "half-rings": Layout(*(Pad(s, (s.ring + 0.5) * _ZONE_MM, 15) for s in _SPOTS)),
    "ten-rings": Layout(*(Pad(s, (s.ring + 0.5) * _ZONE_MM, 12) for s in _SPOTS[::2])),
}

"""Which plates have a hand on them, from their fall times in nanoseconds."""

from array import array

import micropython
from micropython import const

# Indexes of `limits`, which the host replaces with `C SET`.
_HAND = const(0)  # percent of the empty time
_STAYS = const(1)
_MARGIN = const(2)  # added to both: two steps of the count matter on a very quick plate
# A lone body returns to a floating table only through the room, so it slows its plate far less.
_LONE = const(3)  # thousandths of the empty time
_LONE_STAYS = const(4)

_STEP = const(100)  # of the count


class Plates:
    """Compares each plate with its empty time. `held` has a bit for each one with a hand."""

    def __init__(self) -> None:
        self.times = array("I", [0] * 8)
        self.empties = array("I", [0] * 8)  # all 0 until calibrated
        self.limits = array("I", [122, 115, 200, 30, 20])
        self.held = 0
        self._rising = 0
        self._slowness = array("I", [0] * 8)  # in thousandths of the empty time

    @micropython.viper
    def read(self, plate: int, time: int) -> bool:
        """Returns whether it is held. One reading shows it empty; a hand takes two in a row."""
        limit = ptr32(self.limits)
        slowness = ptr32(self._slowness)
        ptr32(self.times)[plate] = time
        empty = ptr32(self.empties)[plate]
        bit = 1 << plate
        held = int(self.held)
        rising = int(self._rising)
        felt = False
        if empty:
            percent = limit[_STAYS if held & bit else _HAND]
            felt = time >= empty * percent // 100 + limit[_MARGIN]
            slowness[plate] = (time - _STEP) * 1000 // empty if time > _STEP else 0
            if not felt and held | bit == bit:
                # Warmth slows all the plates alike, so a lone hand must beat the others too.
                most = 1000
                for other in range(8):
                    if other != plate and slowness[other] > most:
                        most = slowness[other]
                felt = slowness[plate] - most >= limit[_LONE_STAYS if held else _LONE]
        held = held | (rising & bit) if felt else held & (0xFF ^ bit)
        self.held = held
        self._rising = rising | bit if felt else rising & (0xFF ^ bit)
        return held & bit != 0

    def forget(self) -> None:
        """Counts every plate as empty, for when they cannot be read."""
        self.held = self._rising = 0
        for plate in range(8):
            self.times[plate] = self._slowness[plate] = 0

"""Times the empty plates, and keeps those times in the hub's flash."""

import json
import os

from micropython import const

STORED = const(0)
NO_SYNC = const(1)
UNSTEADY = const(2)
TOO_SLOW = const(3)
NEVER_ROSE = const(4)
NOT_WRITTEN = const(5)
SWITCHED_OUT = const(6)

_FILE = "plates.json"
_READINGS = const(32)
# 150 pF and the pin's own, into the weakest pull-down (80 k), down to the lowest threshold (1 V).
_SLOWEST_NS = const(15_000)
_NO_LEAD_NS = const(1200)  # likewise, for the board's own 13 pF
_RECHECK_BEATS = const(6000)  # ten minutes
_QUICK_BEATS = const(5)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def load() -> "list[int]":
    """The stored times, or zeros if there are none that make sense."""
    try:
        with open(_FILE) as file:
            times = json.load(file)
        if len(times) == 8 and all(type(t) is int and 0 < t <= _SLOWEST_NS for t in times):
            return list(times)
    except (OSError, ValueError, TypeError):
        pass
    return [0] * 8


class Calibration:
    """One attempt at timing the empty plates."""

    def __init__(self) -> None:
        self._readings: list[list[int]] = [[] for _ in range(8)]
        self.switched_out = 0

    def read(self, plate: int, time: int) -> None:
        """Takes one of a plate's fall times, in nanoseconds."""
        if len(self._readings[plate]) < _READINGS:
            self._readings[plate].append(time)

    def done(self) -> bool:
        return all(len(readings) == _READINGS for readings in self._readings)

    def times(self) -> "list[int]":
        """Each plate's mean fall time."""
        return [sum(readings) // max(len(readings), 1) for readings in self._readings]

    def finish(self) -> "tuple[int, int]":
        """Stores the times if they are sound. Returns the result and the plates to blame."""
        if self.switched_out:
            return SWITCHED_OUT, 0
        if not self.done():
            return NO_SYNC, 0
        times = self.times()
        spreads = [max(readings) - min(readings) for readings in self._readings]
        for result, faults in (
            (NEVER_ROSE, [time == 0 for time in times]),
            (TOO_SLOW, [time > _SLOWEST_NS for time in times]),
            (UNSTEADY, [spreads[plate] > times[plate] // 8 + 200 for plate in range(8)]),
        ):
            if any(faults):
                return result, sum(1 << plate for plate in range(8) if faults[plate])
        return (STORED if _store(times) else NOT_WRITTEN), 0


class Recheck:
    """Corrects a plate that was calibrated under a hand, once that hand is lifted.

    A hand that rests quite still looks like a long lead. But nothing makes a plate quicker than it
    is when empty, unless its lead is pulled out; so this stops soon after the calibration.
    """

    def __init__(self) -> None:
        self._beats_left = 0
        self._quick_beats = [0] * 8
        self._slowest = [0] * 8  # within those beats

    def start(self) -> None:
        self._beats_left = _RECHECK_BEATS

    def beat(self, times: "array[int]", empties: "array[int]") -> None:
        """Call it ten times a second. It lowers `empties`, and stores them."""
        if not self._beats_left:
            return
        self._beats_left -= 1
        lowered = False
        for plate in range(8):
            # By 2% and a step of the count: a lone hand on a battery's table adds little more.
            if _NO_LEAD_NS < times[plate] < empties[plate] * 98 // 100 - 100:
                self._slowest[plate] = max(self._slowest[plate], times[plate])
                self._quick_beats[plate] += 1
                if self._quick_beats[plate] < _QUICK_BEATS:
                    continue
                empties[plate], lowered = self._slowest[plate], True
            self._quick_beats[plate] = self._slowest[plate] = 0
        if lowered:
            _store(list(empties))


def _store(times: "list[int]") -> bool:
    try:
        with open(_FILE + ".new", "w") as file:
            json.dump(times, file)
        os.rename(_FILE + ".new", _FILE)
    except OSError:
        return False
    return True

"""Measures electrical noise, which makes a pad's fall times differ.

A pad's noise is the spread of its times within a frame plus its level's zigzag between frames, in
256ths of its touch plus a small finger's. A hand brings noise with it, so a totem that is quiet
when bare can be too noisy when it is held.
"""

from array import array

import micropython
from binding import bind
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pads import Pads

JOLTED = const(1)  # this one frame is not to be trusted
TOO_LOUD = const(2)

_BIAS = const(2048)  # as in pads.py
_SMALL_FINGER = const(160)
_MOST_JOLTS = const(16)  # more would put landings out by over 8 ms
_QUIET_FRAMES = const(280)  # before it is trusted again

# Indexes of the limits, which limits.py explains.
_TURNS = const(57)
_MOST = const(59)

# The words of `_state`, after each pad's average, which is four times its noise.
_WAIT = const(20)
_JOLTS = const(21)  # up two for a jolted frame, and down one for any other
# Then three tables, by pad.
_LAST = const(22)  # its level in the last frame
_MEASURED = const(42)  # and when it was last measured
_FALLEN = const(62)  # the sum of its steps down since then


class Noise:
    def __init__(self, pads: "Pads") -> None:
        self._frame, self._codes, self._limits = pads.frame, pads.codes, pads.limits
        self._levels, self._touches = pads.levels, pads.touches
        self._state = array("I", [0] * 82)
        bind(self, "listen")

    def loudest(self) -> int:
        most = 0
        for pad in range(20):
            most = max(most, self._state[pad])
        return most >> 2

    @micropython.viper
    def listen(self, quarter: int, fitted: int) -> int:
        """Measures every fourth pad. Returns 0, JOLTED or TOO_LOUD."""
        times = ptr8(self._frame)
        codes = ptr32(self._codes)
        levels = ptr32(self._levels)
        touches = ptr32(self._touches)
        limit = ptr32(self._limits)
        state = ptr32(self._state)
        most = limit[_MOST]
        wait = state[_WAIT]
        jolted = 0
        pad = 0
        while pad < 20:
            step = state[_LAST + pad] - levels[pad]
            state[_LAST + pad] = levels[pad]
            if step > 0:
                state[_FALLEN + pad] = state[_FALLEN + pad] + step
            pad += 1
        pad = quarter
        while pad < 20:
            if (fitted >> pad) & 1:
                low = 0
                high = 0
                if limit[_TURNS]:
                    i = (pad << 4) + ((pad >> 1) & 1)
                    end = i + 16
                    low = 127
                    while i < end:
                        time = times[i]
                        if time > 108:  # it did not fall, which is only just beyond the last count
                            time = 108
                        if time > high:
                            high = time
                        if time < low:
                            low = time
                        i += 2
                    spread = ((high - low) << 4) - (levels[pad] >> 4)
                else:
                    # The codes make times differ too, but only noise makes a share negative. The
                    # worst is left out, since two seats on one pad can make one.
                    i = (pad + 2) << 3
                    end = i + 8
                    while i < end:
                        below = _BIAS - codes[i]
                        if below > 0:
                            low += below
                            if below > high:
                                high = below
                        i += 1
                    # It counts double, since noise here also makes false codes.
                    spread = ((low - high) << 3) - (levels[pad] >> 2) - 16
                # A tone in step with the slots shows only between frames. A hand that lands or
                # lifts goes one way, so only what is both fallen and risen counts.
                fallen = state[_FALLEN + pad]
                risen = fallen + levels[pad] - state[_MEASURED + pad]
                state[_FALLEN + pad] = 0
                state[_MEASURED + pad] = levels[pad]
                spread += risen if risen < fallen else fallen
                spread -= 16  # with the part of the level above, what a quiet pin jitters by
                noise = 0
                if spread > 0:
                    noise = (spread << 8) // (touches[pad + 2] + _SMALL_FINGER)
                    # Capped, so that a hand that comes or goes within a frame is not noise.
                    if noise > most << 1:
                        noise = most << 1
                    if noise > most:
                        jolted = JOLTED
                noise += state[pad] - ((state[pad] + 3) >> 2)
                state[pad] = noise
                if noise > most * (3 if wait else 4):
                    wait = _QUIET_FRAMES
            pad += 4
        jolts = state[_JOLTS] + 2 if jolted else state[_JOLTS] - 1
        if jolts > _MOST_JOLTS:
            jolts = _MOST_JOLTS
            wait = _QUIET_FRAMES
        state[_JOLTS] = jolts if jolts > 0 else 0
        state[_WAIT] = wait - 1 if wait else 0
        return TOO_LOUD if wait else jolted

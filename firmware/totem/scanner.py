"""Runs the scan, and hands over its frames one by one."""

import sys
import time

import pins
import rp2
import slots
from binding import bind
from carousel import Carousel
from machine import Pin
from micropython import const
from scan_pio import scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksUs

if sys.platform == "rp2":
    from slots_thumb import unpack
else:
    from slots import unpack

_FRAME_US = const(1062)
_BEHIND_US = const(6000)
_MISSING_US = const(8000)  # far above any jitter, and far below one lap of the ring


class Scanner:
    def __init__(self, frame: bytearray) -> None:
        self.lost = 0
        self.behind = False  # more frames are queueing than any grab should cause
        self._frame = frame
        self._ring = slots.new_ring()
        self._at = slots.RING_WORDS - 1
        for pad in range(pins.PAD_COUNT):
            Pin(pins.PAD_BASE + pad, Pin.IN)  # turns off the pull-down that it wakes up with
        pads = Pin(pins.PAD_BASE)
        self._machine = rp2.StateMachine(
            0, scan, freq=slots.PIO_HZ, in_base=pads, out_base=pads, sideset_base=Pin(pins.SYNC_OUT)
        )
        self._words = slots.schedule()
        self._schedule = Carousel(self._words, to_pio=True)
        self._samples = Carousel(self._ring, to_pio=False)
        self._caught_up = time.ticks_us()
        self._taken = 0  # frames since then
        bind(self, "poll")
        bind(self._samples, "position")

    def start(self) -> None:
        self._caught_up = time.ticks_us()
        self._machine.active(True)

    def take_turns(self, on: bool) -> None:
        slots.take_turns(self._words, on)

    def poll(self, now: "_TicksUs") -> bool:
        """Whether a new frame was put in `frame`. `lost` grows if the ring was overrun."""
        at = unpack(self._at, self._samples.position(), self._ring, self._frame)
        if at >= 0:
            self._at = at
            self._taken = taken = self._taken + 1
            self.behind = taken > 4 and self._missing(now) > _BEHIND_US
            return True
        # Up to date, so the frames read should account for the time that has passed.
        missing = self._missing(now)
        if at == slots.BROKEN or missing > _MISSING_US:
            self.lost += max(missing // _FRAME_US, 1)
            self._at = slots.last_frame_end(self._ring, self._samples.position())
        self._caught_up = now
        self._taken = 0
        return False

    def _missing(self, now: "_TicksUs") -> int:
        return time.ticks_diff(now, self._caught_up) - self._taken * _FRAME_US

    def stop(self) -> None:
        self._machine.active(False)
        self._schedule.stop()
        self._samples.stop()

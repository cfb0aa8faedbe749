"""The D and T lines, for `jstotem doctor`. See docs/protocol.md."""

from array import array

import micropython
import pads
from micropython import const
from report import Report
from scanner import Scanner

_ROUND_FRAMES = const(94)
_ROUNDS = const(30)


@micropython.viper
def nanoseconds(units: int) -> int:
    return (units * 125) >> 2 if units > 0 else 0


class Diagnostics:
    def __init__(
        self, report: Report, sensed: pads.Pads, gravity: "array[int]", scanner: Scanner
    ) -> None:
        self._busiest_us = 0
        self._report = report
        self._pads = sensed
        self._gravity = gravity
        self._scanner = scanner
        self._fields = array("I", [0] * 12)
        self.frames_left = 0
        self._age = 0  # frames since this round began
        self._next = 0  # a pad, or 20 for the T line

    def ask(self) -> None:
        if not self.frames_left:
            self._age = self._next = self._busiest_us = 0
        self.frames_left = _ROUNDS * _ROUND_FRAMES

    def frame(self, busy_us: int) -> None:
        """Call this and `send_one` while `frames_left` is not 0."""
        self.frames_left -= 1
        self._age += 1
        if busy_us > self._busiest_us:
            self._busiest_us = busy_us

    def send_one(self) -> bool:
        if self._age < self._next * 4:
            return False
        if self._next < 20:
            self._fill_pad(self._next)
            self._report.send(b"D 2 1 4 4 44444444*", self._fields)
        elif self._next == 20:
            self._send_totem()
        else:
            if self._age >= _ROUND_FRAMES:
                self._age = self._next = 0
            return False
        self._next += 1
        return True

    def _fill_pad(self, pad: int) -> None:
        fields = self._fields
        baseline = self._pads.baselines[pad]
        fields[0] = pad
        fields[1] = self._pads.states[pad]
        fields[2] = nanoseconds(baseline >> 8)
        fields[3] = nanoseconds(self._pads.touches[pad + 2])
        codes = self._pads.codes
        for seat in range(8):
            fields[4 + seat] = nanoseconds(codes[pad * 8 + 16 + seat] - pads.BIAS)

    def _send_totem(self) -> None:
        for axis in range(3):
            self._fields[axis] = self._gravity[axis] & 0xFFFF
        self._fields[3] = min(self._busiest_us, 0xFFFF)
        self._fields[4] = min(self._scanner.lost, 0xFFFF)
        self._fields[5] = self._pads.noise.loudest()
        self._busiest_us = 0
        self._report.send(b"T 4 4 4 4 4 4*", self._fields)

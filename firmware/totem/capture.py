"""Records raw frames round a touch, then sends them as B, R and Z lines. See docs/protocol.md."""

from array import array

import micropython
from diagnostics import nanoseconds
from micropython import const
from pads import Pads
from report import Report

_BEFORE = const(32)
_FRAMES = const(192)
_FRAME_BYTES = const(320)
_PART_BYTES = const(80)
_BEGIN = b"B 8 4 " + b"4" * 20 + b"*"
_RAW = b"R 4 1 " + b"2" * _PART_BYTES + b"*"

_IDLE = const(0)
_ARMED = const(1)
_RECORDING = const(2)
_SENDING = const(3)


@micropython.viper
def _copy_frame(frame: object, store: object) -> int:
    source = ptr32(frame)  # type: ignore[arg-type]
    target = ptr32(store)  # type: ignore[arg-type]
    for i in range(_FRAME_BYTES // 4):
        target[i] = source[i]
    return 0


@micropython.viper
def _spread(store: object, part: int, fields: object) -> int:
    source = ptr8(store)  # type: ignore[arg-type]
    target = ptr32(fields)  # type: ignore[arg-type]
    for i in range(_PART_BYTES):
        target[i + 2] = source[part * _PART_BYTES + i]
    return 0


class Capture:
    def __init__(self, report: Report, pads: Pads, masks: "array[int]") -> None:
        self._report = report
        self._pads = pads
        self._masks = masks
        # Many small blocks, since the heap may have no single large one left.
        self._store = [bytearray(_FRAME_BYTES) for _ in range(_FRAMES)]
        self._begin = array("I", [0] * 22)
        self._fields = array("I", [0] * (2 + _PART_BYTES))
        self._last_masks = array("I", [0] * 9)
        self.state = _IDLE
        self._at_once = False
        self._oldest = 0
        self._count = 0  # frames of a bare totem, then frames to go, then lines sent
        self._rest = 0

    def arm(self, at_once: bool) -> None:
        self.state = _ARMED
        self._at_once = at_once
        self._count = 0

    def frame(self) -> None:
        """Call while `state` is not 0."""
        if self.state == _SENDING:
            self._rest = max(self._rest - 1, 0)
            return
        _copy_frame(self._pads.frame, self._store[self._oldest])
        self._oldest = (self._oldest + 1) % _FRAMES
        if self.state == _RECORDING:
            self._count -= 1
            if not self._count:
                self._finish()
        elif self._count == _BEFORE and (self._at_once or self._pads.touched):
            self._trigger()
        elif self._pads.touched and not self._at_once:
            self._count = 0
        elif self._count < _BEFORE:
            self._count += 1

    def _trigger(self) -> None:
        self.state = _RECORDING
        self._count = _FRAMES - _BEFORE - 1
        self._begin[0] = self._report.stamp(-_BEFORE)
        self._begin[1] = _FRAMES
        for pad in range(20):
            self._begin[2 + pad] = nanoseconds(self._pads.baselines[pad] >> 8)

    def _finish(self) -> None:
        self.state = _SENDING
        for seat in range(9):
            self._last_masks[seat] = self._masks[seat]

    def send_one(self) -> None:
        if self.state != _SENDING or self._rest:
            return
        self._rest = 4  # frames: leaves half the wire to the other lines
        part = self._count - 1
        self._count += 1
        if part < 0:
            self._report.send(_BEGIN, self._begin)
        elif part < _FRAMES * 4:
            self._fields[0] = part // 4
            self._fields[1] = part % 4
            _spread(self._store[(self._oldest + part // 4) % _FRAMES], part % 4, self._fields)
            self._report.send(_RAW, self._fields)
        else:
            self._report.send(b"Z 555555555*", self._last_masks)
            self.state = _IDLE

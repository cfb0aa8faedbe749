"""The totem's side of the protocol: state lines, heartbeats and their stamps."""

from array import array

import micropython
import wire
from binding import bind
from changes import Changes
from micropython import const
from noise import TOO_LOUD
from pads import Pads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

TILTED = const(1)
NO_TILT_SENSOR = const(4)

_FAST = const(2)
_PAD_LEFT_OUT = const(8)
_NOISY = const(16)
_BYTES_A_FRAME = const(97)  # what 921,600 baud carries

# The words of `_state`.
_TICKS = const(0)
_ODD = const(1)  # an odd frame's stamp is half a microsecond low
_FLAGS = const(2)
_QUIET_FRAMES = const(3)
_CLOSING = const(4)  # frames for which small changes of strength still matter
_CLOSING_FRAMES = const(100)

_STRENGTHS = const(13)  # where they start among a state line's fields

# Which line is due.
_NONE = const(0)
_STATE = const(1)
_HEARTBEAT = const(2)


class Report:
    def __init__(
        self,
        write: "Callable[[bytearray, int], object]",
        masks: "array[int]",
        pads: Pads,
    ) -> None:
        self.changes = Changes(b"S 4 4 8 2 555555555 " + b"2" * 20 + b"*", 33, keep=64)
        self.fast = False
        self.write = write
        self._masks = masks
        self._pads = pads
        self._state = array("I", [0] * 5)
        self._backlog = 0  # bytes not yet on the wire
        self._line = bytearray(wire.MAX_LINE)
        bind(self, "frame", "_advance", "_write")
        bind(self.changes, "add")

    def frame(self, changed: bool, flags: int) -> None:
        """`flags` are those of the tilt."""
        pads = self._pads
        spoilt = pads.spoilt
        if pads.left_out:
            flags |= _PAD_LEFT_OUT
        if spoilt and spoilt == TOO_LOUD:
            flags |= _NOISY
        backlog = self._backlog
        if backlog:
            self._backlog = backlog - _BYTES_A_FRAME if backlog > _BYTES_A_FRAME else 0
        due = self._advance(changed, flags, 0 if spoilt else pads.touched)
        if due == _STATE:
            changes = self.changes
            self._write(changes.add(), changes.length)
        elif due:
            self.send(b"H 4 4 8 2 555555555*", self.changes.fields)

    @micropython.viper
    def stamp(self, frames: int) -> int:
        """The stamp `frames` after that of the latest frame."""
        state = ptr32(self._state)
        return (state[_TICKS] + ((frames * 2125 + state[_ODD]) >> 1)) & 0x3FFFFFFF

    def has_room(self) -> bool:
        """Whether a line that can wait may go now, without holding up state lines for long."""
        return self._backlog < _BYTES_A_FRAME

    def resend_one(self) -> None:
        self._write(self.changes.next_owed(), self.changes.length)

    def send(self, layout: bytes, fields: "array[int]") -> None:
        self._write(self._line, wire.render(self._line, layout, fields))

    @micropython.viper
    def _advance(self, changed: bool, flags: int, touched: int) -> int:
        """Counts a frame. Returns which line is due, with its fields filled in."""
        state = ptr32(self._state)
        state[_TICKS] = (state[_TICKS] + 1062 + state[_ODD]) & 0x3FFFFFFF
        state[_ODD] = state[_ODD] ^ 1
        state[_QUIET_FRAMES] = state[_QUIET_FRAMES] + 1
        if changed:
            state[_CLOSING] = _CLOSING_FRAMES
        elif state[_CLOSING]:
            state[_CLOSING] = state[_CLOSING] - 1
        if flags != state[_FLAGS]:
            changed = True
        if not changed and state[_QUIET_FRAMES] & 3:
            return _NONE
        fields = ptr32(self.changes.fields)
        touches = ptr32(self._pads.touches)
        pad = 0
        # A pad that has grown or shrunk is a change too, once in four frames.
        while touched and not changed:
            if touched & 1:
                sent = fields[_STRENGTHS + pad]
                moved = (touches[pad + 2] >> 2) - sent
                slack = 1 + (sent >> 4) if state[_CLOSING] else 4 + (sent >> 1)
                changed = (moved > slack and sent < 255) or 0 - moved > slack
            touched >>= 1
            pad += 1
        fast = int(self.fast)
        if changed:
            for pad in range(20):
                strength = touches[pad + 2] >> 2
                fields[_STRENGTHS + pad] = strength if strength < 255 else 255
        elif not fast and state[_QUIET_FRAMES] < 92:
            return _NONE
        state[_FLAGS] = flags
        state[_QUIET_FRAMES] = 0
        masks = ptr32(self._masks)
        fields[2] = state[_TICKS]
        fields[3] = flags | _FAST if fast else flags
        for i in range(9):
            fields[i + 4] = masks[i]
        return _STATE if changed else _HEARTBEAT

    def _write(self, line: bytearray, length: int) -> None:
        self._backlog += length
        self.write(line, length)

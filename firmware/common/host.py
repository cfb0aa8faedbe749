"""The USB serial port to the Pi, used so that it never waits.

MicroPython's write waits up to 500 ms for room, and its poll promises room for one byte only. So
lines wait here until the USB stack's buffer is known to have room for them.

When the USB controller holds no packet for the Pi, even after the stack has had its turn, that
buffer is empty, or else the stack is holding a packet back: for erratum E15 it starts none in the
last fifth of each 1 ms frame. Two such sightings about half a frame apart cannot both be that.
"""

import select
import sys
import time

import machine
import micropython
import wire
from micropython import const

_QUEUE = const(4096)
_STACK_BUFFER = const(256)
_LOW_ROOM = const(160)
_USB_FRAME_US = const(1000)
_HELD_BACK_US = const(300)  # 200, and time for the interrupt that ends it
_STALE_US = const(50_000)  # the two clocks drift apart
# Buffer control of endpoint 2 IN, MicroPython's serial data: one half-word for each buffer.
_EP2_IN_BUFFER_CONTROL = const(0x50100090)
_AVAILABLE = const(0x400)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksUs


class Host:
    """The computer's end of USB: commands come in, and lines queue to go out."""

    def __init__(self) -> None:
        self.reader = wire.Reader()
        self._input = sys.stdin.buffer
        self._output = sys.stdout.buffer
        self._poller = select.poll()
        self._poller.register(sys.stdin, select.POLLIN)
        self._byte = bytearray(1)
        self._queue = bytearray(_QUEUE)
        self._first = 0
        self._waiting = 0
        self._room = 0  # in the stack's buffer, at the least
        self._idle_at: _TicksUs | None = None  # the first sighting since the last write
        # Kept as objects: on the Pico, numbers this large live on the heap.
        self._controls = (_EP2_IN_BUFFER_CONTROL, _EP2_IN_BUFFER_CONTROL + 2)
        self._readable()

    def receive(self) -> bool:
        """Whether `reader` now holds a whole line from the Pi."""
        for _ in range(32):
            if not self._readable() or not self._input.readinto(self._byte):
                break
            self.reader.take(self._byte, 0, 1)
            if self.reader.length:
                return True
        return False

    def send(self, line: "bytes | bytearray", length: int) -> None:
        """Queues a line for `flush`. A full queue is dropped, to keep the newest."""
        if self._waiting + length > _QUEUE:
            # Nobody is reading, and whoever starts will want the newest lines. The newline ends
            # whatever was half sent.
            self._waiting = 0
            self._enqueue(b"\n", 1)
        self._enqueue(line, length)

    def flush(self) -> None:
        """Writes as much of the queue as USB can take without waiting."""
        # Looking is expensive, so only once there may be no room for a line.
        if self._room < _LOW_ROOM and self._drained():
            self._room = _STACK_BUFFER
        if self._waiting and self._room:
            length = min(self._waiting, self._room, _QUEUE - self._first)
            self._output.write(self._queue, self._first, length)
            self._first = (self._first + length) % _QUEUE
            self._waiting -= length
            self._room -= length
            self._idle_at = None

    def _drained(self) -> bool:
        if self._sending():
            return False
        self._readable()  # any poll runs the USB stack
        now = time.ticks_us()
        if self._sending():
            return False
        apart = -1 if self._idle_at is None else time.ticks_diff(now, self._idle_at)
        if not 0 <= apart < _STALE_US:
            self._idle_at = now
            return False
        return _HELD_BACK_US <= apart % _USB_FRAME_US <= _USB_FRAME_US - _HELD_BACK_US

    def _sending(self) -> int:
        both: int = machine.mem16[self._controls[0]] | machine.mem16[self._controls[1]]
        return both & _AVAILABLE

    def _readable(self) -> bool:
        for _ in self._poller.ipoll(0):
            return True
        return False

    @micropython.viper
    def _enqueue(self, line: object, length: int) -> int:
        source = ptr8(line)  # type: ignore[arg-type]
        queue = ptr8(self._queue)
        waiting = int(self._waiting)
        end = int(self._first) + waiting
        for i in range(length):
            queue[(end + i) & (_QUEUE - 1)] = source[i]
        self._waiting = waiting + length
        return 0

"""A Port that lets the doctor overhear the lines that a game has no use for."""

from collections.abc import Callable

from jstotem.drivers.clock import now_us
from jstotem.sources.pico import lines
from jstotem.sources.pico.lines import Line
from jstotem.sources.pico.source import Port

STALE_US = 300_000  # the hub first sends what it had queued, and some of that is cut short


class Tap:
    """Wraps a Port, and passes each line that is read from it to `overhear` too."""

    def __init__(self, port: Port, overhear: Callable[[bytes, Line], None]) -> None:
        self.trouble: str | None = None  # why the port is not open
        self.bytes_heard = 0
        self._port, self._overhear = port, overhear
        self._opened_at: int | None = None
        self._partial = b""

    @property
    def fresh(self) -> bool:
        """Whether the port has been open for long enough that its lines are not stale."""
        return self._opened_at is not None and now_us() - self._opened_at >= STALE_US

    def open(self, on_readable: Callable[[], None]) -> None:
        try:
            self._port.open(on_readable)
        except ConnectionError as error:
            self.trouble = str(error)
            raise
        self.trouble, self._opened_at, self._partial = None, now_us(), b""

    def read(self) -> bytes:
        try:
            data = self._port.read()
        except ConnectionError as error:
            self.trouble = str(error)
            raise
        self.bytes_heard += len(data)
        *whole, partial = (self._partial + data).split(b"\n")
        self._partial = partial[: lines.MAX_LINE]
        if self.fresh:
            for raw in whole:
                self._overhear(raw + b"\n", lines.parse(raw))
        return data

    def write(self, data: bytes) -> None:
        if self._opened_at is not None:
            self._port.write(data)

    def close(self) -> None:
        self._opened_at = None
        self._port.close()

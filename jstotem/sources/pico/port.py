"""A Pico's USB serial port, through pyserial. Every failure is a ConnectionError that says why."""

import asyncio
import errno
import math
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import serial
from serial.tools import list_ports

from jstotem.drivers.clock import now_us

PICO_USB = (0x2E8A, 0x0005)
BAUD = 115_200  # USB ignores it, and every system knows this one
READ_AT_MOST = 256 * 1024  # in one go, so that a babbling port cannot starve the buttons
_MAY_BE_MORE = 1024  # a shorter read has emptied the kernel's buffer
HELD = "another program holds it"
UNPLUGGED = "it was unplugged"
# Windows' event loop cannot watch a serial port, and macOS's cannot watch every kind.
LOOP_CAN_WATCH = sys.platform == "linux"

# An editor that connects to a Pico stops its firmware, and leaves it at MicroPython's prompt.
_ASK_FOR_PROMPT = b"\x02\r\n"  # Ctrl-B leaves the raw prompt; the firmware takes it for noise
_PROMPTS = (b">>> ", b"\n... ")  # the second is in the middle of a statement
_RESTART = b"\x03\x04"  # Ctrl-C empties the line, and Ctrl-D then runs main.py
_SILENT_US = 500_000  # a Pico that runs the firmware has said a line by then
_GREETING_BYTES = 2048  # a prompt comes within this many, or not at all


def picos() -> list[str]:
    """Every Pico's port, found by USB id, since ttyACM numbers change at each replug."""
    return sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) == PICO_USB)


def named(setting: str) -> list[str]:
    """The ports that `totem.port` stands for."""
    return picos() if setting.lower() == "auto" else [setting]


class SerialPort:
    """The port that `name` stands for. A Pico that is found at its prompt is started again."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._open: _Watched | _Threaded | None = None
        self._attempts = 0
        self._greeting: bytes | None = None  # the first bytes since opening, while they matter
        self._ask_at = math.inf

    def open(self, on_readable: Callable[[], None]) -> None:
        """Opens it, and calls `on_readable` on the loop whenever bytes arrive."""
        names = named(self._name)
        if not names:
            raise ConnectionError("no Pico is plugged in")
        name = names[self._attempts % len(names)]  # with several, try each in turn
        self._attempts += 1
        try:
            self._open = (_Watched if LOOP_CAN_WATCH else _Threaded)(name, on_readable)
        except Exception as error:  # termios.error is no OSError
            raise ConnectionError(f"{name}: {_why(error)}") from None
        self._greeting, self._ask_at = b"", now_us() + _SILENT_US

    def read(self) -> bytes:
        """All that has arrived."""
        assert self._open is not None
        data = self._open.read()
        if self._greeting is not None:
            self._look_for_prompt(self._greeting + data)
        return data

    def _look_for_prompt(self, greeting: bytes) -> None:
        at_prompt = any(prompt in greeting for prompt in _PROMPTS)
        if at_prompt:
            self.write(_RESTART)  # once only, since another Ctrl-C would stop it as it starts
        elif b"\n" not in greeting and now_us() >= self._ask_at:
            self._ask_at = math.inf
            self.write(_ASK_FOR_PROMPT)
        self._greeting = None if at_prompt or len(greeting) > _GREETING_BYTES else greeting

    def write(self, data: bytes) -> None:
        """Sends what fits at once. The link repeats any command that does not get through."""
        assert self._open is not None
        with suppress(OSError):
            self._open.write(data)

    def close(self) -> None:
        port, self._open = self._open, None
        if port is not None:
            port.stop()
            with suppress(Exception):
                port.serial.reset_output_buffer()  # or closing waits for a Pico that is not reading
            with suppress(Exception):
                port.serial.close()


def _why(error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives no code, only the name of the error within its own.
    if code in (errno.EAGAIN, errno.EBUSY) or "PermissionError(" in str(error):
        return HELD
    if "FileNotFoundError(" in str(error):
        return "there is no such port"
    return os.strerror(code) if code else str(error)


class _Watched:
    """The event loop waits for it, so a line wakes the referee with no thread between."""

    def __init__(self, name: str, on_readable: Callable[[], None]) -> None:
        # The timeout sets VMIN to 1, so that a read of no bytes can only mean a hang-up.
        self.serial = serial.Serial(name, BAUD, inter_byte_timeout=0, exclusive=True)
        self._file = self.serial.fileno()
        asyncio.get_running_loop().add_reader(self._file, on_readable)

    def read(self) -> bytes:
        """Not with pyserial's own read, which takes three system calls for each heartbeat."""
        data = b""
        try:
            while more := os.read(self._file, 4096):
                data += more
                if len(more) < _MAY_BE_MORE or len(data) >= READ_AT_MOST:
                    break
        except BlockingIOError:
            return data
        except OSError:
            pass
        if not data:
            raise ConnectionError(UNPLUGGED)
        return data

    def write(self, data: bytes) -> None:
        os.write(self._file, data)  # pyserial's own spins while the buffer is full

    def stop(self) -> None:
        asyncio.get_running_loop().remove_reader(self._file)


class _Threaded:
    """A thread waits for it, with only what pyserial offers on every system."""

    def __init__(self, name: str, on_readable: Callable[[], None]) -> None:
        self.serial = serial.Serial(name, BAUD, timeout=0.1, write_timeout=0.02, exclusive=True)
        self._loop, self._on_readable = asyncio.get_running_loop(), on_readable
        self._chunks: deque[bytes] = deque(maxlen=4096)  # the link notices what is dropped
        self._running = True
        self._unplugged = False
        self._thread = threading.Thread(target=self._listen, name="serial", daemon=True)
        self._thread.start()

    def _listen(self) -> None:
        while self._running and not self._unplugged:
            try:
                if not (data := self.serial.read(1)):
                    continue
                self._chunks.append(data + self.serial.read(self.serial.in_waiting))
            except Exception:
                self._unplugged = True
            self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        if self._running:
            self._on_readable()

    def read(self) -> bytes:
        unplugged = self._unplugged  # first, so that its last words are not missed
        data = b"".join(self._chunks.popleft() for _ in range(len(self._chunks)))
        if unplugged and not data:
            raise ConnectionError(UNPLUGGED)
        return data

    def write(self, data: bytes) -> None:
        self.serial.write(data)

    def stop(self) -> None:
        self._running = False
        with suppress(Exception):
            self.serial.cancel_read()
        self._thread.join()

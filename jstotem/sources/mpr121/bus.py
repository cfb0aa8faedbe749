"""The Pi's ends of the MPR121's wires: the I2C device, and the pin that its IRQ pulls low."""

import asyncio
import errno
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from jstotem.config import schema
from jstotem.errors import UserError
from jstotem.sources.mpr121.driver import Bus

NO_ANSWER = (errno.ENXIO, errno.EREMOTEIO) if sys.platform == "linux" else ()
_I2C_TIMEOUT = 0x0702
_TIMEOUT_CENTISECONDS = 5  # the kernel's own second would freeze the table on a jammed bus


def open_bus(device: str) -> Bus:
    """Raises OSError."""
    if sys.platform != "linux":
        raise OSError(errno.ENOSYS, "I2C needs Linux, as on a Raspberry Pi")
    import fcntl

    from smbus2 import SMBus

    bus = SMBus()
    try:
        bus.open(device)
        assert bus.fd is not None
        fcntl.ioctl(bus.fd, _I2C_TIMEOUT, _TIMEOUT_CENTISECONDS)
    except OSError:
        bus.close()
        raise
    return bus


def explain(error: OSError, config: schema.Mpr121) -> str:
    if error.errno == errno.ENOENT:
        return f"there is no {config.device}; to turn I2C on, run `sudo make install` and reboot"
    if error.errno == errno.EACCES:
        return f"no permission to use {config.device}; add this user to the group i2c"
    if error.errno in NO_ANSWER:
        return f"no MPR121 answers at {config.address:#x} on {config.device}"
    return f"{config.device}: {error.strerror}"


class Interrupts:
    """`stamps` collects the kernel's time for each fall of the IRQ line."""

    def __init__(self, number: int, factory: Any, on_interrupt: Callable[[], None]) -> None:
        self.stamps: deque[int] = deque(maxlen=256)
        self._loop, self._on_interrupt = asyncio.get_running_loop(), on_interrupt
        try:
            self._pin = pin = factory.pin(number)
            # With both edges watched, the kernel would name a short pulse by the level after it.
            pin.function, pin.pull, pin.bounce, pin.edges = "input", "up", None, "falling"
            pin.when_changed = self._fell
        except Exception as error:  # each back end has errors of its own
            raise UserError(f"GPIO{number} (mpr121.irq) cannot be watched: {error}") from None

    def _fell(self, ticks: float, _: int) -> None:
        """In the back end's thread, which one exception would kill."""
        self.stamps.append(round(ticks * 1e6))
        with suppress(RuntimeError):  # the event loop has closed
            self._loop.call_soon_threadsafe(self._on_interrupt)

    def close(self) -> None:
        with suppress(Exception):
            self._pin.when_changed = None

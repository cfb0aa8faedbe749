"""Seat buttons, the table button and the tilt switch, through gpiozero.

It uses gpiozero's pins and not its Button, which throws the kernel's timestamp away.
"""

import glob
import os
import struct
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gpiozero import GPIOZeroError

from jstotem.config import schema
from jstotem.config.schema import Switch
from jstotem.errors import PassingError, UserError

# The header's chip is found by label: on a Pi 5 its number changes with the kernel.
CHIP_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_GET_CHIPINFO = 0x8044B401
_CHIPINFO = struct.Struct("32s32sI")


def find_chip() -> int:
    """Gives the number of the GPIO chip behind the Pi's header. Raises UserError if none."""
    for path in sorted(glob.glob("/dev/gpiochip[0-9]*")):
        import fcntl  # not on Windows, where `jstotem play` must still run

        try:
            with open(path, "rb", buffering=0) as chip:
                info = fcntl.ioctl(chip, _GET_CHIPINFO, bytes(_CHIPINFO.size))
        except PermissionError:
            # At boot the service can be quicker than udev.
            raise PassingError(
                f"no permission to use the GPIO chip {path}; add this user to the group gpio,"
                " or use `jstotem play` for the virtual table"
            ) from None
        except OSError:
            continue
        if _CHIPINFO.unpack(info)[1].rstrip(b"\0").decode(errors="replace") in CHIP_LABELS:
            return int(path.removeprefix("/dev/gpiochip"))
    raise UserError(
        "this machine has no Raspberry Pi GPIO, so it cannot run a real table."
        " `jstotem play` runs the virtual table, which needs no hardware"
    )


def open_factory(backend: str) -> Any:
    """Opens the named gpiozero back end. Raises UserError.

    gpiozero's own default would silently fall back to one with worse timestamps.
    """
    if backend == "mock":
        from gpiozero.pins.mock import MockFactory

        return MockFactory()
    chip = find_chip()
    # Importing lgpio makes a FIFO in LG_WD, and moves the process there.
    here = os.getcwd()
    if "LG_WD" not in os.environ:
        runtime = os.environ.get("RUNTIME_DIRECTORY")
        os.environ["LG_WD"] = runtime or tempfile.mkdtemp(prefix="jstotem-")
    os.environ.setdefault("RPI_LGPIO_CHIP", str(chip))
    try:
        if backend == "lgpio":
            from gpiozero.pins.lgpio import LGPIOFactory

            return LGPIOFactory(chip=chip)
        from gpiozero.pins.rpigpio import RPiGPIOFactory

        return RPiGPIOFactory()
    except ImportError as error:
        package = "python3-lgpio" if backend == "lgpio" else "python3-rpi-lgpio"
        raise UserError(
            f"buttons.backend: {backend} is not installed ({error}); install {package}"
        ) from None
    except Exception as error:  # each back end has errors of its own
        raise UserError(f"buttons.backend: {backend} cannot open the GPIO: {error}") from None
    finally:
        with suppress(OSError):
            os.chdir(here)


class _Watcher:
    """Owns one pin's callback, which gpiozero holds only weakly."""

    def __init__(self, switch: Switch, on_edge: Callable[[Switch, int, bool], None]) -> None:
        self._switch, self._on_edge = switch, on_edge

    def changed(self, ticks: float, state: int) -> None:
        # One exception here would kill lgpio's only thread, and with it every button.
        with suppress(RuntimeError):  # the event loop has closed
            self._on_edge(self._switch, round(ticks * 1e6), not state)


class Switches:
    """Watches the pins of all the switches.

    It calls `on_edge(switch, host_us, closed)` in the back end's thread, so that must only pass the
    edge on.
    """

    def __init__(
        self, config: schema.Buttons, factory: Any, on_edge: Callable[[Switch, int, bool], None]
    ) -> None:
        self._factory = factory
        self._pins: dict[Switch, Any] = {}
        self._watchers = []
        for switch, number in config.pins.items():
            self._watchers.append(_Watcher(switch, on_edge))
            try:
                self._pins[switch] = pin = factory.pin(number)
                pin.function, pin.pull, pin.bounce, pin.edges = "input", "up", None, "both"
                pin.when_changed = self._watchers[-1].changed
            except Exception as error:  # each back end has errors of its own
                self.close()
                raise UserError(_cannot_watch(switch, number, error)) from None

    def levels(self) -> dict[Switch, bool]:
        """Reads whether each switch is closed now."""
        return {switch: not pin.state for switch, pin in self._pins.items()}

    @property
    def alive(self) -> bool:
        """Whether edges can still come. Both lgpio and rpi-lgpio deliver them from one thread."""
        thread = getattr(sys.modules.get("lgpio"), "_notify_thread", None)
        return thread is None or bool(thread.is_alive())

    def close(self) -> None:
        for pin in self._pins.values():
            with suppress(Exception):
                pin.when_changed = None
        with suppress(GPIOZeroError, RuntimeError):
            self._factory.close()


def _cannot_watch(switch: Switch, number: int, error: Exception) -> str:
    what = f"seat {switch}" if isinstance(switch, int) else f"buttons.{switch}"
    if "edge detection" in str(error):
        fix = "RPi.GPIO cannot see edges on kernels from 6.6; install rpi-lgpio in its place"
    else:
        fix = "if the service is running, stop it first: sudo systemctl stop jstotem"
    return f"GPIO{number} ({what}) cannot be watched: {error}; {fix}"

"""The machine round the table: systemd and the supply voltage."""

import os
import socket
from contextlib import suppress
from pathlib import Path


def notify(state: str) -> None:
    """Sends systemd a state such as `READY=1`, if it started this process."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(state.encode(), "\0" + address[1:] if address[0] == "@" else address)


def ask_for_shutdown() -> bool:
    """Makes the file that a root unit watches for. Gives False outside the service."""
    if runtime := os.environ.get("RUNTIME_DIRECTORY"):
        with suppress(OSError):
            (Path(runtime) / "shut-down").touch()
            return True
    return False


class Supply:
    """The Pi's low-voltage alarm. Where there is none, it is never `low`."""

    def __init__(self, hwmon: Path = Path("/sys/class/hwmon")) -> None:
        self._alarm: Path | None = None
        for name in hwmon.glob("*/name"):
            with suppress(OSError):
                if name.read_text().strip() == "rpi_volt":
                    self._alarm = name.with_name("in0_lcrit_alarm")

    @property
    def low(self) -> bool:
        with suppress(OSError):
            return self._alarm is not None and self._alarm.read_text().strip() == "1"
        return False

"""Reads the Pi's own alarm for a low supply voltage."""

from contextlib import suppress
from pathlib import Path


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

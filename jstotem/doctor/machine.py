"""Reads facts about the computer that the doctor runs on."""

import os
import subprocess
from pathlib import Path


class Machine:
    """Facts about this computer, read from the files under `root`."""

    def __init__(self, root: Path = Path("/")) -> None:
        self.root = root

    def read(self, path: str | Path) -> str:
        """Gives a file's text, or "" if it cannot be read."""
        try:
            return (self.root / path).read_text("utf-8-sig", "replace").strip("\0\n ")
        except OSError:
            return ""

    @property
    def model(self) -> str | None:
        """The name of this Raspberry Pi, or None on any other computer."""
        model = self.read("proc/device-tree/model")
        return model if model.startswith("Raspberry Pi") else None

    @property
    def boot_config(self) -> Path:
        """Where config.txt is. Before Bookworm it was in /boot, where a stub now stands."""
        new, old = self.root / "boot/firmware/config.txt", self.root / "boot/config.txt"
        return old if os.path.exists(old) and not os.path.exists(new) else new

    @property
    def has_voltage_alarm(self) -> bool:
        """Whether a low supply shows. A Zero has the alarm, but nothing to raise it."""
        if "Zero" in (self.model or ""):
            return False
        return "rpi_volt" in map(self.read, self.hwmon.glob("*/name"))

    @property
    def hwmon(self) -> Path:
        """The folder of the kernel's hardware monitors, which has the low-voltage alarm."""
        return self.root / "sys/class/hwmon"

    @property
    def has_pico_in_bootsel(self) -> bool:
        """Whether a Pico on USB is waiting for a .uf2 file."""
        return any(
            (self.read(device / "idVendor"), self.read(device / "idProduct")) == ("2e8a", "0003")
            for device in self.root.glob("sys/bus/usb/devices/*")
        )

    def may_use(self, path: Path) -> bool:
        """Whether this user may both read and write a path."""
        return os.access(path, os.R_OK | os.W_OK)

    def service_runs(self) -> bool:
        """Whether the installed game is running, and so holds the devices."""
        try:
            state = subprocess.run(
                ["systemctl", "is-active", "jstotem"], capture_output=True, timeout=10, check=False
            ).stdout
        except (OSError, subprocess.TimeoutExpired):
            return False
        return state.strip() in (b"active", b"activating")

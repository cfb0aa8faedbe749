"""Counts the devices on the Pi's own Wi-Fi network, and says how many its radio can take."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

ROOT = Path("/")
INTERFACE = "wlan0"
FEWEST = 7  # users report 7 to 10 with the usual firmware
WITH_MINIMAL_FIRMWARE = 19  # by its own notes
_HAS_CYW43455 = re.compile(r"Raspberry Pi (3 Model [AB] Plus|4|5|Compute Module [45])")


def capacity() -> int:
    """Gives the number of devices at which the radio may begin to turn others away."""
    with suppress(OSError):
        model = (ROOT / "proc/device-tree/model").read_text(errors="replace")
        firmware = (ROOT / "etc/alternatives/cyfmac43455-sdio.bin").readlink()
        if _HAS_CYW43455.match(model) and firmware.stem.endswith("-minimal"):
            return WITH_MINIMAL_FIRMWARE
    return FEWEST


def devices() -> int:
    """Asks the radio how many devices are connected, which blocks.

    It gives 0 if the radio cannot be asked, and 1, the router, on somebody else's network.
    """
    command = ["iw", "dev", INTERFACE, "station", "dump"]
    try:
        listed = subprocess.run(command, capture_output=True, timeout=3, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return 0
    return sum(line.startswith(b"Station ") for line in listed.splitlines())

"""The firmware's own modules under CPython, where viper's pointers become memoryviews.

Those are stricter than the real thing: an index out of range or a negative value raises.
"""

import builtins
from array import array
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from jstotem.config.schema import Totem
from jstotem.config.thresholds import Thresholds
from jstotem.sources.pico import limits

ROOT = Path(__file__).resolve().parents[3] / "firmware"
EMULATOR = Path(__file__).with_name("emulator")
NODE_MODULES = ROOT.parent / ".tools" / "rp2040js" / "node_modules"

_MICROPYTHON = SimpleNamespace(const=lambda value: value, viper=lambda function: function)
_POINTERS = {
    "ptr8": lambda buffer: memoryview(buffer).cast("B"),
    "ptr16": lambda buffer: memoryview(buffer).cast("B").cast("H"),
    "ptr32": lambda buffer: memoryview(buffer).cast("B").cast("I"),
}


def files(board: str) -> dict[str, Path]:
    """What is on that board's Pico, by module name."""
    return {
        path.stem: path for folder in ("common", board) for path in (ROOT / folder).glob("*.py")
    }


@cache
def load(board: str, name: str) -> Any:
    """A module that needs no hardware. It stays out of sys.modules: both boards have a `pins`."""

    def find(wanted: str, *rest: Any) -> Any:
        if wanted == "micropython":
            return _MICROPYTHON
        return load(board, wanted) if wanted in files(board) else __import__(wanted, *rest)

    path = files(board)[name]
    module = ModuleType(name)
    vars(module)["__builtins__"] = vars(builtins) | _POINTERS | {"__import__": find}
    exec(compile(path.read_text(encoding="utf-8"), path, "exec"), vars(module))
    return module


class Decoder:
    """The totem's decoder, set up as the Pi would: fall times in, the nine masks out.

    `change` is the line that it sent for the latest frame, if anything changed.
    """

    def __init__(self, totem: Totem, thresholds: Thresholds | None = None) -> None:
        self.pads = load("totem", "pads").Pads()
        self.owners = load("totem", "owners").Owners(self.pads)
        self._update = self.owners.update if totem.sensor == "hub" else self.owners.update_unnamed
        groups = limits.groups(thresholds or Thresholds(), totem)
        self.pads.limits[:] = array("I", groups[0] + groups[1] + groups[2])
        self.pads.take_limits()
        self._report = load("totem", "report").Report(self._sent, self.owners.masks, self.pads)
        self.change = b""

    def feed(self, frame: bytes) -> tuple[int, ...]:
        self.pads.frame[:], self.change = frame, b""
        self._report.frame(self._update(), 0)
        return tuple(self.owners.masks)

    def _sent(self, line: bytearray, length: int) -> None:
        if line.startswith(b"S"):
            self.change = bytes(line[: length - 1])


def wiring_pins() -> dict[str, int]:
    """What emulator/wiring.js needs to know."""
    totem, hub = load("totem", "pins"), load("hub", "pins")
    return {
        "pads": totem.PAD_BASE,
        "syncOut": totem.SYNC_OUT,
        "plates": hub.PLATE_BASE,
        "syncIn": hub.SYNC_IN,
    }

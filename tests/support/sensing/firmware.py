"""The firmware's own modules under CPython, where viper's pointers become memoryviews.

Those are stricter than the real thing: an index out of range or a negative value raises.
"""

import builtins
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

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
    """The totem's decoder: fall times in, the nine masks out. `turns` is as the scanner's."""

    def __init__(self, *, starter: bool = False, turns: bool = False) -> None:
        self._turns = turns
        self.pads = load("totem", "pads").Pads()
        self.owners = load("totem", "owners").Owners(self.pads)
        self._update = self.owners.update_unnamed if starter else self.owners.update
        if starter:
            self.pads.fitted = sum(1 << pad for pad in load("totem", "pins").RINGS)

    def feed(self, frame: bytes) -> tuple[int, ...]:
        self.pads.frame[:] = frame
        if self._turns:
            load("totem", "slots").fill_turns(self.pads.frame)
        self._update()
        return tuple(self.owners.masks)


def wiring_pins() -> dict[str, int]:
    """What emulator/wiring.js needs to know."""
    totem, hub = load("totem", "pins"), load("hub", "pins")
    return {
        "pads": totem.PAD_BASE,
        "syncOut": totem.SYNC_OUT,
        "plates": hub.PLATE_BASE,
        "syncIn": hub.SYNC_IN,
    }

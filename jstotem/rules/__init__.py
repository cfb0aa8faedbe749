"""The rules of Jungle Speed, as a pure function. docs/python.md has an example.

A game is its deal plus its inputs. `start` makes a Game of a Deal, and `step` makes the next Game
of that and an input. The new Game tells what `happened`, and has a `deadline` if something will
happen by itself. Nothing here reads a clock, a device or a file, so a Recording of the deal and the
inputs always gives the same game. Every time is in whole microseconds of play since the deal.

`__all__` is the public interface, which checks what it is given. The table itself calls
`engine.step`, which does not. Numbers such as 5.3 are sections of docs/rules.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Deal",
    "Game",
    "Recording",
    "Settings",
    "View",
    "deal_cards",
    "events",
    "inputs",
    "look",
    "read_recording",
    "start",
    "step",
    "write_recording",
]

if TYPE_CHECKING:
    from jstotem.rules import events, inputs
    from jstotem.rules.deal import Deal
    from jstotem.rules.interface import (
        deal_cards,
        look,
        read_recording,
        start,
        step,
        write_recording,
    )
    from jstotem.rules.replay import Recording
    from jstotem.rules.settings import Settings
    from jstotem.rules.state import Game
    from jstotem.rules.view import View
else:
    # Imported on first use: a command that needs one module of the rules should load only that.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name in ("events", "inputs"):
            return import_module(f"{__name__}.{name}")
        globals()[name] = value = getattr(import_module(f"{__name__}.interface"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

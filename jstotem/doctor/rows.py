"""Lays readings out as rows of ASCII text that fit 80 columns and can be read without color."""

import math
from typing import TypeAlias

from rich.text import Text

Cell: TypeAlias = tuple[str, str]  # text and style
ON, TRIED, BAD, QUIET = "bold black on green", "green", "bold red", "dim"
UNKNOWN: Cell = ("-", QUIET)

_BAR_FROM_PF, _BAR_TO_PF = 0.1, 40
BAR_HEAD = Text.assemble(
    ("pad   pF ", "bold"), (f"{_BAR_FROM_PF} to {_BAR_TO_PF} pF, by ratio; | is a touch", QUIET)
)


def row(label: str, *cells: Cell) -> Text:
    """Gives a row with a label, and then the cells with commas between them."""
    return Text.assemble((f"{label:<7}", "bold"), Text(", ").join(Text(*cell) for cell in cells))


def columns(label: str, cells: list[Cell]) -> Text:
    """Gives a row with a label, and then the cells in columns of equal width."""
    found = Text.assemble((f"{label:<7}", "bold"))
    for text, style in cells:
        found.append(text, style).append(" " * (7 - len(text)))
    return found


def bar(name: str, pf: float | None, touch_pf: float, mark: Cell, abreast: int) -> Text:
    """Draws a bar graph of one pad's level, sized so that `abreast` of them share a row."""
    room = 80 // abreast
    width = room - 17

    def cells(value: float) -> int:
        part = math.log(max(value / _BAR_FROM_PF, 1)) / math.log(_BAR_TO_PF / _BAR_FROM_PF)
        return min(round(part * width), width)

    drawn = list(("#" * cells(pf or 0)).ljust(width, "."))
    drawn[min(cells(touch_pf), width - 1)] = "|"
    found = Text.assemble(
        (f"{name:<3}", "bold"),
        "    - " if pf is None else f"{min(max(pf, 0), 999):5.1f} ",
        ("".join(drawn), TRIED if pf is not None and pf >= touch_pf else QUIET),
        " ",
        mark,
    )
    found.align("left", room)
    return found

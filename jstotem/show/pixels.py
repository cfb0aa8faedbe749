"""Pixels: colors, 8x8 drawings and rows of LEDs.

Colors are sRGB, as a screen takes them. The LED driver turns them into duty cycles.
"""

from functools import lru_cache
from typing import TypeAlias

Color: TypeAlias = bytes  # red, green, blue
Drawing: TypeAlias = str  # 64 characters, rows top to bottom: `#` lit, `+` dim, `.` dark

SIDE = 8
DARK = bytes(3)
BLANK = DARK * SIDE * SIDE

WHITE = bytes((255, 255, 255))
GREEN = bytes((0, 255, 120))
RED = bytes((255, 30, 20))
AMBER = bytes((255, 140, 0))
GOLD = bytes((255, 205, 0))
BLUE = bytes((30, 120, 255))
CYAN = bytes((0, 215, 255))


@lru_cache(maxsize=64)
def dim(color: Color) -> Color:
    """Dims a color to about a sixth of its light, which stays lit even under the current limit."""
    return bytes(round(channel * 0.44) for channel in color)


@lru_cache(maxsize=256)
def faded(face: bytes) -> bytes:
    """Fades a card's face to about a third of its light, at which its color can still be told."""
    return bytes(round(channel * 0.6) for channel in face)


def sheet(art: str) -> list[Drawing]:
    """Splits lines of text into the drawings that stand side by side in them."""
    rows = [line.split() for line in art.strip().splitlines()]
    return ["".join(cells) for cells in zip(*rows, strict=True)]


@lru_cache(maxsize=1024)
def ink(drawing: Drawing, color: Color) -> bytes:
    """Gives a drawing's pixels in a color."""
    inks = {"#": color, "+": dim(color), ".": DARK, "o": dim(WHITE)}
    return b"".join(inks[cell] for cell in drawing)


def bar(length: int, part: int, whole: int, color: Color, rest: Color = DARK) -> bytes:
    """Draws a gauge of `part` out of `whole`. Anything above zero lights at least one LED."""
    lit = min(length, -(-length * part // max(1, whole)))
    return color * lit + rest * (length - lit)


def ends(row: bytes, color: Color) -> bytes:
    """Gives the row with its first and last LED in this color."""
    return color + row[3:-3] + color if len(row) > 3 else color


@lru_cache(maxsize=256)
def arcs(length: int, colors: tuple[Color, ...]) -> bytes:
    """Fills a row with the colors in equal stretches."""
    return b"".join(colors[led * len(colors) // length] for led in range(length))

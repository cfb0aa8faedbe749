"""The 80 cards. Each is represented by its name as a recording spells it, such as "7-green"."""

from typing import Final, TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]
Seat: TypeAlias = int

ALL_FLIP: Final = "all-flip"
FAST_GRAB: Final = "fast-grab"
COLOR_MATCH: Final = "color-match"
ARROWS: Final = (FAST_GRAB, ALL_FLIP, COLOR_MATCH)  # in the order of 4.5

COLORS: Final = ("green", "orange", "purple", "yellow")
SYMBOLS: Final = range(1, 19)
LOOK_ALIKES: Final = ((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16), (17, 18))

# Arrows have neither a symbol nor a color, so they are in none of these.
SYMBOL_OF: Final = {f"{symbol}-{color}": symbol for symbol in SYMBOLS for color in COLORS}
COLOR_OF: Final = {f"{symbol}-{color}": color for symbol in SYMBOLS for color in COLORS}
FAMILY_OF: Final = {
    f"{s}-{color}": family[0] for family in LOOK_ALIKES for s in family for color in COLORS
}
CARDS: Final = frozenset([*SYMBOL_OF, *ARROWS])

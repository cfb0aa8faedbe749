"""Every drawing that is not a card."""

from functools import lru_cache

from jstotem.show.pixels import SIDE, Drawing, sheet
from jstotem.show.scene import MenuItem

TICK, CROSS, FALLEN, QUESTION, CLAIM, DUEL, AGAIN = sheet("""
    ........  ##....##  ........  ..####..  ...##...  #......#  ..####.#
    .......#  ###..###  ........  .##..##.  ..####..  .#....#.  .#....##
    ......##  .######.  ##....##  .....##.  ..####..  ..#..#..  #....###
    .....##.  ..####..  ########  ....##..  ..####..  ...##...  #.......
    ##..##..  ..####..  ########  ...##...  ...##...  #..##..#  #.......
    .####...  .######.  ##....##  ...##...  ........  .##..##.  #......#
    ..##....  ###..###  ........  ........  ...##...  .##..##.  .#....#.
    ........  ##....##  oooooooo  ...##...  ...##...  #..##..#  ..####..
""")
TOTEM, LOW, HIGH, PAUSE, JOIN, CROWN, RESTALL = sheet("""
    ..####..  ...oo...  ...oo...  ........  ........  ........  ........
    ...##...  ...oo...  .######.  .##..##.  ........  #..##..#  ..++++++
    ...##...  ...oo...  .######.  .##..##.  ...++...  #..##..#  ..+....+
    ...##...  ...oo...  ...oo...  .##..##.  ..++++..  ##.##.##  ######.+
    ...##...  ...oo...  ...oo...  .##..##.  ..++++..  ########  ######.+
    ...##...  .######.  ...oo...  .##..##.  ...++...  ########  ######++
    ..####..  .######.  ...oo...  .##..##.  ........  ........  ######..
    .######.  oooooooo  oooooooo  ........  ........  ########  ........
""")
(AWAY,) = sheet("""
    ....++++
    ......+.
    #####+..
    ...#++++
    ..#.....
    .#......
    #####...
    ........
""")
HANDS = dict(
    enumerate(
        sheet("""
    ..#.....  ..#.#...  .#.#.#..  .#.#.#.#  .#.#.#.#
    ..#.....  ..#.#...  .#.#.#..  .#.#.#.#  .#.#.#.#
    ..#.....  ..#.#...  .#.#.#..  .#.#.#.#  .#.#.#.#
    ..#.....  ..#.#...  .#.#.#..  .#.#.#.#  .#.#.#.#
    ..+++++.  ..+++++.  .++++++.  .+++++++  ..++++++
    ..+++++.  ..+++++.  .++++++.  .+++++++  ###+++++
    ..+++++.  ..+++++.  .++++++.  ..+++++.  ..+++++.
    ...+++..  ...+++..  ..++++..  ...+++..  ...+++..
"""),
        1,
    )
)

# The bottom row is left for the item's value.
_MENU_ITEMS: tuple[MenuItem, ...] = (
    "lesson", "children", "real-cards", "color-blind", "volume", "address", "abandon", "shut-down",
    "finish", "leave", "champion", "test-seats", "calibrate", "plates", "language",
)  # fmt: skip
MENU = dict(
    zip(
        _MENU_ITEMS,
        sheet("""
    ###..###  ...##...  ...+++++  ........  ...#..+.  .######.  #####+..  ...##...
    #..##..#  ...##...  #####..+  ..####..  ..##...+  #......#  #+#+#+..  .#.##.#.
    #..##..#  #......#  #...#..+  .#....#.  ####.+.+  ..####..  #####+..  #..##..#
    #..##..#  .######.  #.#.#..+  #..##..#  ####.+.+  .#....#.  #.......  #..##..#
    #..##..#  ...##...  #...#+++  .#....#.  ..##...+  ...##...  #.......  #......#
    ########  ..#..#..  #####...  ..####..  ...#..+.  ...##...  #.......  .#....#.
    ........  ........  ........  ........  ........  ........  #.......  ..####..
    ........  ........  ........  ........  ........  ........  ........  ........
""")
        + sheet("""
    #..##..#  ####....  ########  .......#  ...##...  .#.#.#..  .######.
    #..##..#  #....+..  #.####.#  ......##  ...##...  .#.#.#..  #......#
    ##.##.##  #.....+.  .######.  #....##.  .######.  .#####.#  #.++++.#
    ########  #.++++++  ...##...  ##..##..  ..####..  .######.  #......#
    ########  #.....+.  ...##...  .####...  ...##...  ..####..  .##.###.
    ########  #....+..  ..####..  ..##....  ++++++++  ++++++++  ..##....
    ........  ####....  ..####..  ........  ........  ........  ..#.....
    ........  ........  ........  ........  ........  ........  ........
"""),
        strict=True,
    )
)

# Half a panel each; a digit goes beside them.
# More and fewer fingers, where they were not counted: a palm with a plus or a minus.
MORE, FEWER = sheet("""
    ....#...  ........
    ....#...  ........
    ..#####.  ..#####.
    ....#...  ........
    .+++#+++  .+++++++
    .+++++++  .+++++++
    ..+++++.  ..+++++.
    ...+++..  ...+++..
""")

PARTS = dict(
    zip(
        ("totem", "button", "plate", "sound", "power", "disk", "leds", "web"),
        sheet("""
    ###.  ....  ....  ....  ..##  ....  .##.  ....
    .#..  ....  #.#.  ...#  .##.  .###  ####  ####
    .#..  ....  #.#.  ..##  ##..  ####  ####  ....
    .#..  .##.  ###.  ####  ####  ####  ####  .##.
    .#..  .##.  ###.  ####  ..##  ####  .##.  ....
    .#..  ####  ....  ..##  .##.  ####  ....  .##.
    ###.  ####  ####  ...#  .#..  +.+.  .++.  .##.
    ###.  ....  ....  ....  #...  ....  .++.  ....
"""),
        strict=True,
    )
)

_SMALL = dict(
    zip(
        "0123456789.:",
        sheet("""
    ###  .#.  ###  ###  #.#  ###  ###  ###  ###  ###  .  .
    #.#  ##.  ..#  ..#  #.#  #..  #..  ..#  #.#  #.#  .  #
    #.#  .#.  ###  .##  ###  ###  ###  .#.  ###  ###  .  .
    #.#  .#.  #..  ..#  ..#  ..#  #.#  .#.  #.#  ..#  .  #
    ###  ###  ###  ###  ..#  ###  ###  .#.  ###  ###  #  .
"""),
        strict=True,
    )
)
_LARGE = sheet("""
    .####.  ..##..  .####.  .####.  ...##.  ######  .####.  ######  .####.  .####.
    ##..##  .###..  ##..##  ##..##  ..###.  ##....  ##....  ....##  ##..##  ##..##
    ##..##  ..##..  ....##  ....##  .####.  #####.  #####.  ...##.  ##..##  ##..##
    ##..##  ..##..  ...##.  ..###.  ##.##.  ....##  ##..##  ..##..  .####.  .#####
    ##..##  ..##..  ..##..  ....##  ######  ....##  ##..##  ..##..  ##..##  ....##
    ##..##  ..##..  .##...  ##..##  ...##.  ##..##  ##..##  ..##..  ##..##  ....##
    .####.  .####.  ######  .####.  ...##.  .####.  .####.  ..##..  .####.  .####.
""")


def _rows(drawing: str, height: int) -> list[str]:
    width = len(drawing) // height
    return [drawing[row * width : (row + 1) * width] for row in range(height)]


def _small(text: str) -> list[str]:
    """Draws text in the small font as eight rows, of which it fills the second to the sixth."""
    glyphs = [_rows(_SMALL[char], 5) for char in text if char in _SMALL]
    rows = [".".join(glyph[row] for glyph in glyphs) for row in range(5)]
    blank = "." * len(rows[0])
    return [blank, *rows, blank, blank]


@lru_cache(maxsize=128)
def number(value: int) -> Drawing:
    """Draws a number up to 99, in the large font if it has one digit."""
    if value < 10:
        return "".join(f".{row}." for row in _rows(_LARGE[value], 7)) + "." * SIDE
    return "".join(row.ljust(SIDE, ".") for row in _small(str(min(value, 99))))


@lru_cache(maxsize=128)
def cards(count: int) -> Drawing:
    """Draws a number of cards to take, as a small number on a pile."""
    rows = [row.center(SIDE, ".") for row in _small(str(min(count, 99)))]
    return "".join(rows[1:7]) + "++++++++" * 2


def points(count: int) -> Drawing:
    """Draws the evening's points, as a small number between two lines."""
    return "+" * SIDE + cards(count)[: 6 * SIDE] + "+" * SIDE


def underlined(drawing: Drawing, lit: int = SIDE) -> Drawing:
    """Replaces a drawing's bottom row with a gauge of `lit` pixels."""
    return drawing[:-SIDE] + "#" * lit + "+" * (SIDE - lit)


@lru_cache(maxsize=32)
def trouble(part: str, digit: int) -> Drawing:
    """Draws a part of the table beside a digit, to name a fault."""
    digits = _small(str(digit))
    return "".join(f"{row}.{digits[y - 1]}" for y, row in enumerate(_rows(PARTS[part], SIDE)))


@lru_cache(maxsize=4)
def marquee(text: str) -> tuple[Drawing, ...]:
    """Gives the frames of this text as it scrolls by."""
    rows = ["." * SIDE + row + "." * SIDE for row in _small(text)]
    return tuple(
        "".join(row[left : left + SIDE] for row in rows) for left in range(len(rows[0]) - SIDE)
    )

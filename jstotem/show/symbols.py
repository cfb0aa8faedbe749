"""The card faces: 18 symbols in families of look-alikes, and the three arrows.

No symbol reaches a corner of the panel or the pixels beside it. In color-blind mode the corners
hold white pips that tell the color.
"""

from functools import cache

from jstotem.rules.cards import ALL_FLIP, CARDS, COLOR_MATCH, COLOR_OF, FAST_GRAB, SYMBOL_OF
from jstotem.show.pixels import BLUE, DARK, SIDE, WHITE, Color, Drawing, ink, sheet

_SUNS = """
    ..####..  ..####..  ..####..  ..####..
    .#....#.  .#....#.  .#....#.  .#....#.
    #......#  #......#  #..##..#  #.#..#.#
    #..##..#  ########  #.####.#  #..##..#
    #..##..#  ########  #.####.#  #..##..#
    #......#  #......#  #..##..#  #.#..#.#
    .#....#.  .#....#.  .#....#.  .#....#.
    ..####..  ..####..  ..####..  ..####..
"""
_STARS = """
    ...##...  ...##...  ..#..#..  ..#..#..
    ...##...  ...##...  ...##...  ...##...
    ..####..  ..####..  #.####.#  #.####.#
    ########  ###..###  .######.  .##..##.
    ########  ###..###  .######.  .##..##.
    ..####..  ..####..  #.####.#  #.####.#
    ...##...  ...##...  ...##...  ...##...
    ...##...  ...##...  ..#..#..  ..#..#..
"""
_MASKS = """
    ..#..#..  ..#..#..  ..#..#..  ..#..#..
    .######.  .######.  .######.  .######.
    ##.##.##  ##.##.##  #..##..#  #..##..#
    ##.##.##  ##.##.##  #..##..#  #..##..#
    .######.  .######.  .######.  .######.
    .#....#.  .#....#.  .#....#.  .#....#.
    .######.  .#....#.  .######.  .#....#.
    ...##...  ..####..  ...##...  ..####..
"""
_FISH = """
    ........  ........  ........  ........
    ...####.  ...####.  ...####.  ...####.
    #.###.##  #.###.##  #.###.##  #.###.##
    ########  #######.  ###.####  ###.###.
    ########  #####...  ###.####  ###.#...
    #.######  #.######  #.#.####  #.#.####
    ...####.  ...####.  ...####.  ...####.
    ........  ........  ........  ........
"""
_SNAKES = """
    ..####..  ..####..
    .##..##.  .##..##.
    .##.....  .....##.
    ..###...  ...###..
    ...###..  ..###...
    .....##.  .##.....
    .##..##.  .##..##.
    ..####..  ..####..
"""
_ARROWS = """
    ###..###  ........  ..####..
    ##....##  #......#  ...##...
    #......#  ##....##  #......#
    ........  ###..###  ##....##
    ........  ###..###  ##....##
    #......#  ##....##  #......#
    ##....##  #......#  ...##...
    ###..###  ........  ..####..
"""

SYMBOLS: dict[int, Drawing] = dict(
    enumerate((each for art in (_SUNS, _STARS, _MASKS, _FISH, _SNAKES) for each in sheet(art)), 1)
)
ARROWS: dict[str, Drawing] = dict(
    zip((ALL_FLIP, FAST_GRAB, COLOR_MATCH), sheet(_ARROWS), strict=True)
)

_COLORS = {
    "green": bytes((0, 225, 110)),
    "orange": bytes((250, 85, 0)),
    "purple": bytes((165, 50, 255)),
    "yellow": bytes((255, 240, 60)),
}
_COLOR_BLIND = {
    "green": bytes((0, 205, 160)),
    "orange": bytes((225, 62, 0)),
    "purple": bytes((110, 20, 255)),
    "yellow": bytes((255, 245, 90)),
}
# Counted, not placed, so that they read the same from every side of the table.
PIPS = {"purple": (), "green": (0,), "orange": (0, 63), "yellow": (0, 7, 56, 63)}


def palette(color_blind: bool) -> dict[str, Color]:
    """Gives the RGB value of each of the four card colors."""
    return _COLOR_BLIND if color_blind else _COLORS


@cache
def card_face(card: str, color_blind: bool) -> bytes:
    """Draws a card as 192 bytes of RGB, in rows from top to bottom."""
    if card == COLOR_MATCH:
        return _color_match(palette(color_blind))
    if card in ARROWS:
        # One says "grab" and the other "wait", so they differ in color as well as in shape.
        return ink(ARROWS[card], WHITE if card == FAST_GRAB else BLUE)
    color = COLOR_OF[card]
    face = bytearray(ink(SYMBOLS[SYMBOL_OF[card]], palette(color_blind)[color]))
    if color_blind:
        for pixel in PIPS[color]:
            face[pixel * 3 : pixel * 3 + 3] = WHITE
    return bytes(face)


@cache
def brightest_face(color_blind: bool) -> bytes:
    """Gives the card face that takes the most current."""
    faces = (card_face(card, color_blind) for card in sorted(CARDS))
    return max(faces, key=lambda face: sum(value**2.2 for value in face))


def _color_match(colors: dict[str, Color]) -> bytes:
    """Draws the COLOR MATCH card, with one arrowhead in each color."""
    face = []
    for pixel, cell in enumerate(ARROWS[COLOR_MATCH]):
        row, column = divmod(pixel, SIDE)
        side = 0 if row < 2 else 2 if row > 5 else 3 if column < 2 else 1
        face.append(list(colors.values())[side] if cell == "#" else DARK)
    return b"".join(face)

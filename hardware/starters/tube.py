"""The starters' pipe: where its rings and holes go, and the paper template. Sizes are in mm."""

import math
from typing import NamedTuple

from hardware.starters.canvas import FAINT, INK, Canvas, Point

DIAMETER, WALL = 32, 2
GRIP = 180  # the length that the rings cover
ABOVE = 20  # bare pipe over the rings, for the soft cap
EXITS = (12, 18)  # the two rows of holes where the wires come out, below the rings
TAPE_LENGTH = 110
HOLE = 2
SWITCH_SLOPE = 30  # degrees by which each of the MPR121's three tilt switches points up
PAGE = 190, 250  # inside the margins of both A4 and Letter
_ROUND = math.pi * DIAMETER
_SHEET = ABOVE + GRIP + 24


class Rings(NamedTuple):
    starter: str
    number: int
    width: int  # of the copper tape

    def middle(self, ring: int) -> float:
        """Its height above the lowest point of the grip."""
        return GRIP / self.number * (ring + 0.5)

    def lane(self, ring: int) -> float:
        """How far round the pipe its wire runs, of 1. The next ring's runs down the other side."""
        return (ring // 2 + 0.5) / self.number + ring % 2 / 2

    def exit(self, ring: int) -> int:
        """How far below the grip its wire comes out. Two rows weaken the pipe less than one."""
        return EXITS[round(self.lane(ring) * self.number - 0.5) % 2]


PICO, MPR121 = Rings("Pico", 20, 6), Rings("MPR121", 10, 12)


def _steps(rings: Rings) -> str:
    return f"""\
Print at 100%, not "fit to page",
and measure the bar.

1. Cut out the big rectangle.

2. Wrap it round the pipe, with TOP
level with one end, and tape it.

3. Drill a {HOLE} mm hole at each cross,
through one wall only.

4. Prick through each ring's edges
and the dashed line to mark them.

5. Take the paper off, and keep it:
it names the wire at each low hole.

6. Cut {rings.number} strips of copper tape,
each {rings.width} mm by {TAPE_LENGTH} mm."""


def _cross(page: Canvas, name: str, at: Point) -> None:
    x, y = at
    page.dot(at, HOLE / 2, "white", stroke=INK, stroke_width=0.2, id=name)
    page.line((x - 2, y), (x + 2, y), stroke_width=0.2)
    page.line((x, y - 2), (x, y + 2), stroke_width=0.2)


def template(rings: Rings) -> str:
    """A sheet to wrap round the pipe, at full size."""
    page, left, top = Canvas(*PAGE, unit="mm", font=3.6), 5, 18
    page.title(
        f"jstotem {rings.starter} starter: {rings.number} rings on a {DIAMETER} mm pipe, 1:1"
    )
    low = top + ABOVE + GRIP
    for ring in range(rings.number):
        y, size = low - rings.middle(ring), (_ROUND, rings.width)
        outline: dict[str, str | float] = {"stroke": INK, "stroke_width": 0.2}
        page.box((left, y - rings.width / 2), size, "#fbe6d2", id=f"ring-{ring}", **outline)
    for ring in range(rings.number):
        x, y = left + _ROUND * rings.lane(ring), low - rings.middle(ring)
        out = low + rings.exit(ring)
        page.line((x, y), (x, low + 3), stroke=FAINT, stroke_width=0.1)
        _cross(page, f"in-{ring}", (x, y))
        _cross(page, f"out-{ring}", (x, out))
        after = rings.lane(ring) < 0.75
        page.text((x + (3 if after else -3), y), f"ring {ring}", "start" if after else "end")
        page.text((x, low + 6), str(ring), "middle", font_size=3)
    page.line((left, low), (left + _ROUND, low), stroke_width=0.3, stroke_dasharray="2 1")
    page.box((left, top), (_ROUND, _SHEET), "none", stroke=INK, stroke_width=0.4, id="sheet")
    page.text((left + _ROUND / 2, top + 8), "TOP", "middle")
    page.text((113, top + 2), _steps(rings))
    page.line((118, 135), (118, 235), id="bar")
    for y in (135, 235):
        page.line((115, y), (121, y))
    page.text((122, 160), "100 mm")
    if rings is MPR121:
        rise = 45 * math.tan(math.radians(SWITCH_SLOPE))
        page.line((135, 220), (180, 220), (180, 220 - rise), (135, 220), stroke_width=0.3)
        page.text((135, 225), f"The slope of a tilt switch,\n{SWITCH_SLOPE}°, legs uphill.")
    return page.svg()

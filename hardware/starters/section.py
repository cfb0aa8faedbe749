"""A picture of a starter, cut open, and of its base from above. Sizes are in mm."""

import math
from collections.abc import Callable

from hardware.starters import tube
from hardware.starters.canvas import COPPER, FAINT, INK, Canvas, Point

JAR = 100, 55  # across, and high
LID, FOOT = 10, 6  # the heights of its rim, and of three layers of foam
END_CAP = 38, 22
PICO = 51, 21
PIPE, JAR_BLUE, FOAM, WIRE, BOARD = "#dcdcdc", "#9cc3e6", "#bfe3a8", "#b3601a", "#2c7a4b"
_R = tube.DIAMETER / 2
_SCALE, _NOTES_X = 2.4, 340


def _slab(page: Canvas, place: Callable[[float, float], Point], *edges: float, fill: str) -> None:
    left, low, right, high = edges
    size = (right - left) * _SCALE, (high - low) * _SCALE
    page.box(place(left, high), size, fill, stroke=INK, stroke_width=0.6)


def side() -> str:
    """The Pico starter, cut down the middle."""
    page, rings = Canvas(900, 790), tube.PICO
    page.title("A starter totem, cut open")
    low, jar, cap = JAR[1] + 3, JAR[0] / 2, END_CAP[0] / 2
    top = low + tube.GRIP + tube.ABOVE

    def at(x: float, z: float) -> Point:
        """From the middle of the lid's inside."""
        return 170 + x * _SCALE, 705 - z * _SCALE

    def both(left: float, low: float, right: float, high: float, fill: str) -> None:
        _slab(page, at, left, low, right, high, fill=fill)
        _slab(page, at, -right, low, -left, high, fill=fill)

    _slab(page, at, -jar - 2, -2 - FOOT, jar + 2, -2, fill=FOAM)
    _slab(page, at, -jar - 2, -2, jar + 2, 0, fill=JAR_BLUE)
    both(jar, 0, jar + 2, LID, JAR_BLUE)
    both(jar - 2, 0, jar, JAR[1], JAR_BLUE)
    both(_R + 1, JAR[1] - 2, jar, JAR[1], JAR_BLUE)
    _slab(page, at, -cap, 0, cap, 3, fill=FAINT)
    both(_R, 3, cap, END_CAP[1], FAINT)
    both(_R - tube.WALL, 3, _R, top, PIPE)
    both(_R - 5, low - 8, _R - 3, top, FOAM)
    both(_R, JAR[1] - 5, _R + 1.2, top - 14, INK)
    for ring in range(rings.number):
        z = low + rings.middle(ring)
        both(_R - 0.6, z - rings.width / 2, _R + 0.7, z + rings.width / 2, COPPER)
        if ring in (0, 1, rings.number - 1):
            page.text(at(-_R - 4, z), f"ring {ring}", "end")
    _slab(page, at, -_R - 3, top, _R + 3, top + 4, fill="#f2a0b5")
    both(_R + 0.2, top - 18, _R + 3, top, "#f2a0b5")
    for x1, z1, x2, z2 in ((-2, -4, 2, 9), (-11, 3, 11, 4.2), (-11, -3.2, 11, -2), (-4, 4.2, 4, 7)):
        _slab(page, at, x1, z1, x2, z2, fill="#c9a227")  # the bolt
    both(_R - 6, 12, cap + 1.5, 14, "#c9a227")
    wall = _R - tube.WALL - 0.5
    for ring, way, end in ((19, 1, [(24, 22)]), (12, -1, [(-cap - 1, 24)])):
        z, out = low + rings.middle(ring), low - rings.exit(ring)
        route = [(_R, z), (wall, z), (wall, out), (_R + 1, out), (_R + 1.5, 26)]
        points = [(way * x, z) for x, z in route] + end
        page.line(*(at(*point) for point in points), stroke=WIRE, stroke_width=2)
    _slab(page, at, 23, 1, 25, 1 + PICO[1], fill=BOARD)
    _slab(page, at, -42, 1, -22, 3, fill=BOARD)
    page.line(at(27, 11), at(36, 11), at(36, -4.5), at(72, -4.5), stroke_width=8, stroke="#555")
    _slab(page, at, 72, -8, 84, -1, fill="#555")
    _slab(page, at, 84.5, -9, 99, 0, fill=FAINT)
    page.line(at(99, -4.5), at(150, -4.5), stroke_width=8, stroke=FAINT)
    _slab(page, at, 118, -8, 142, -1, fill="#d9d2a0")
    notes = (
        ((_R + 3, top - 4), 92, "A soft cap."),
        ((_R + 1, 215), 189, "Four layers of electrical tape over all the copper."),
        (
            (wall, 170),
            297,
            "Each ring's wire goes in at its hole, and runs straight\n"
            "down the inside wall. It is pulled tight and glued.",
        ),
        ((_R - 4, 120), 417, "A roll of foam presses the wires against the wall."),
        ((_R + 2, JAR[1]), 505, "First hold: the pipe passes through the bottom of a jar."),
        ((_R + 1.5, 38), 550, "The wires come out here, and are glued down all the way."),
        ((cap, 17), 595, "Second hold: two screws in an end cap, bolted to the jar's lid."),
        ((40, 0), 630, "The cable is tied to the lid, and leaves through the foam foot."),
    )
    for point, y, words in notes:
        page.line(at(*point), (_NOTES_X - 8, y), stroke=FAINT, stroke_width=1)
        page.text((_NOTES_X, y), words)
    page.text(
        (at(60, 0)[0], 748), "The cable's joint parts, and its far half is taped to the table."
    )
    return page.svg()


def bases() -> str:
    """Both starters' lids from above, with the jar off."""
    page, scale = Canvas(900, 520), 3.2
    page.title("The lid, from above")
    for middle, name in ((225, "Pico"), (675, "MPR121")):

        def at(x: float, y: float, middle: float = middle) -> Point:
            return middle + x * scale, 270 + y * scale

        def part(x: float, y: float, width: float, depth: float, words: str) -> None:
            size = width * scale, depth * scale
            page.box(at(x - width / 2, y - depth / 2), size, "#d5ecd9", stroke=INK)
            page.text(at(x, y), words, "middle", font_size=13)

        page.text((middle, 80), f"{name} starter", "middle", font_weight="bold")
        page.dot(at(0, 0), (JAR[0] / 2 + 2) * scale, JAR_BLUE, stroke=INK)
        page.dot(at(0, 0), (JAR[0] / 2 - 2) * scale, "#eef5fb", stroke=INK)
        page.dot(at(0, 0), END_CAP[0] / 2 * scale, FAINT, stroke=INK)
        page.dot(at(0, 0), _R * scale, PIPE, stroke=INK)
        page.text(at(0, 0), "pipe", "middle")
        page.box(at(30, -16), (9 * scale, 14 * scale), "white", stroke=INK)
        for across in (30, 39):
            page.dot(at(across, 5), 1.5 * scale, "white", stroke=INK)
        if name == "Pico":
            part(0, 24, PICO[0], 6, "Pico, on edge")
            part(-4, -31, 20, 20, "LIS3DH")
            page.line(at(25.5, 24), at(34.5, 24), at(34.5, -9), stroke_width=10, stroke="#555")
            words = "The LIS3DH lies flat. The Pico has pin 1's edge\nup, and BOOTSEL facing out."
        else:
            part(0, 36, 34, 6, "MPR121")
            page.line(at(17, 36), at(34.5, 22), at(34.5, -9), stroke_width=10, stroke="#555")
            for degrees in (60, 180, 300):
                x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
                can = at(19.5 * x, 19.5 * y), at(29 * x, 29 * y)
                page.line(can[1], at(34 * x, 34 * y), stroke_width=2)
                page.line(*can, stroke="#c9a227", stroke_width=5 * scale)
            words = (
                "The board is on edge. The tilt switches are a third of\n"
                f"a turn apart, legs outwards and {tube.SWITCH_SLOPE}° uphill."
            )
        page.text((middle, 458), words, "middle")
        page.text((middle, 500), "The cable has one hole, and its tie has two.", "middle")
    return page.svg()

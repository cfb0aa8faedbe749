"""The boards' outlines, holes and sockets, for the layouts and the printed parts alike.

In mm from a board's centre, seen from its front (the side with the chips): x right, y up.
"""

from dataclasses import dataclass, field
from typing import Literal

Point = tuple[float, float]

THICKNESS = 1.6
PINS_BELOW = 2.5  # how far through-hole pins and pegs stand out of the other side
LOW_PARTS = 3.5  # the height of whatever is not listed here
HOLE = 2.7  # for a 2.2 or 2.5 mm screw, with 5.4 mm clear for its head or a post


@dataclass(frozen=True)
class Socket:
    """`at` is the middle of its mouth. The body runs `depth` back from there."""

    at: Point
    faces: Literal["+x", "-x", "+y", "-y"]
    width: float
    depth: float
    height: float
    plug: Point  # the width and height of the opening that its plug needs
    axis: float  # from the board's face to the middle of that opening
    back: bool = False


@dataclass(frozen=True)
class Block:
    """Something tall, with its plug if it takes one from above."""

    at: Point
    size: Point
    height: float
    back: bool = False


@dataclass(frozen=True)
class Shape:
    size: Point
    corner: float  # radius
    holes: tuple[Point, ...] = ()
    sockets: dict[str, Socket] = field(default_factory=dict)
    blocks: dict[str, Block] = field(default_factory=dict)


def _rj45(at: Point, faces: Literal["-x", "+y", "-y"], back: bool = False) -> Socket:
    return Socket(at, faces, 15.3, 18, 16, (16, 16), 8, back)


def _jack(at: Point, faces: Literal["+y", "-y"]) -> Socket:
    return Socket(at, faces, 6, 14.5, 5, (10, 10), 2.5)


def _pico_usb(at: Point) -> Socket:
    return Socket(at, "+x", 8, 5.6, 3.8, (11.5, 8), 2.4)


def _pico(at: Point) -> Block:
    return Block(at, (51, 21), 3.8)


# A disc that hangs front down, so that the pads' wires come to its back and BOOTSEL faces the
# foot. It has a flat under the USB socket, and notches for the base's screw posts.
TOTEM = Shape(
    (66, 66),
    33,
    holes=((-25, 15), (12.5, -27)),
    sockets={"tether": _rj45((0, -31.5), "-y"), "usb": _pico_usb((31.3, 0))},
    blocks={"pico": _pico((4.5, 0))},
)
TOTEM_FLAT_X = 30.5
TOTEM_NOTCH_ANGLES, TOTEM_NOTCH_AT, TOTEM_NOTCH_RADIUS = (35, 180, 320), 31, 4
BOOTSEL, PICO_LED = (17.7, 3.3), (25.2, 5.8)

# The Pi lies face down on its socket. A short USB cable joins it to the Pico, inside the box.
HUB = Shape(
    (160, 120),
    3,
    holes=((-76, 32), (76, 32), (-76, -10), (76, -34)),
    sockets={
        **{f"seat{n}": _rj45((-81 + 18 * n, 59.5), "+y") for n in range(1, 9)},
        **{f"plate{n}": _jack((-32 + 13 * n, -59.5), "-y") for n in range(1, 9)},
        "power": Socket((-70, -60.5), "-y", 9, 7.4, 3.3, (13, 7.5), 1.65),
        "tether": _rj45((-51, -59.5), "-y"),
        "plates_switch": Socket((-33, -59.5), "-y", 8.6, 4.4, 4.7, (8, 5), 2.4),  # lever: 4 more
        "usb": _pico_usb((80.8, -8)),
    },
    blocks={
        "pico": _pico((54, -8)),
        "pi": Block((-14, -3), (65, 30), 14),
        "pi_usb_plug": Block((-22.9, -33), (12, 30), 14),
        "table_button": Block((50, 14), (8, 6), 16),
        "ring": Block((64, 14), (10.5, 6), 16),
        "speaker": Block((-68, 14), (5, 6.5), 14),
    },
)
PI_HOLES = tuple((-14 + x, -3 + y) for x in (-29, 29) for y in (-11.5, 11.5))

# The player is at -y. The sockets are on the back, so that only LEDs stand on the front.
POD = Shape(
    (68, 100),
    2,
    holes=((-28, 46), (28, 46), (29, -45), (-6, -45)),
    sockets={"seat": _rj45((-33.5, -40.5), "-x", back=True)},
    blocks={"button": Block((18, -44), (8, 6), 16, back=True)},
)
LED_PITCH, LED_SIZE, LED_HEIGHT = 8, 5, 1.6  # the stick's LEDs line up with the panel's columns
PANEL_AT, STICK_AT = (0, 11), (0, -27)

# The plate is a board too: bare metal on the front, nothing on the back.
PLATE = Shape((100, 100), 15, sockets={"lead": _jack((0, 49.5), "+y")})

"""What a board's description is made of.

One description gives the schematic, the layout and the parts list. Places on a schematic page are
in steps of 2.54 mm from its top left; places on a board are as in mechanics.py.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hardware.schematics.mechanics import Point, Shape

GND, V5, V3 = "GND", "+5V", "+3V3"
SEATS = range(1, 9)

Build = Literal["full", "real-cards"]
BUILDS: dict[Build, str] = {"full": "full table", "real-cards": "real-cards table"}
Rect = tuple[float, float, float, float]  # left, bottom, right, top

_ANGLES = {"+x": 0, "+y": 90, "-x": 180, "-y": 270}


class Place(NamedTuple):
    x: float
    y: float
    turn: float = 0  # degrees anticlockwise
    back: bool = False


Where = Place | tuple[float, float] | tuple[float, float, float]


@dataclass(frozen=True)
class Pin:
    """The limits are given for the pins that a cable can reach."""

    name: str
    drives: bool = False  # up to its chip's supply
    bears_volts: float = 0
    bears_ma: float = 0


@dataclass(frozen=True)
class Device:
    prefix: str
    value: str
    maker: str  # none for what is only copper
    number: str
    usd: float  # a rough estimate for one
    symbol: str
    footprint: str
    pins: Mapping[str, Pin]
    amount: float = 0  # ohms, farads, a fuse's amps or a reference's volts
    # The footprint's point that is placed, in its own coordinates, and the way that a socket opens.
    anchor: Point = (0, 0)
    faces: int = 0
    middle: Point = (0, 0)  # of its body, likewise
    rating: str = ""  # what a stand-in must match besides the value, such as "50V X7R"


@dataclass
class Part:
    ref: str
    device: Device
    nets: dict[str, str]  # by pin number
    page: str
    drawn: Place
    placed: Place
    name: str = ""  # of a socket or a wire's hole, as the silkscreen has it
    only: Build | None = None

    def net(self, pin: str) -> str:
        return next(net for n, net in self.nets.items() if self.device.pins[n].name == pin)

    def on_board(self, point: Point) -> Point:
        """Where a point of its footprint lies. KiCad counts a footprint's y downwards."""
        (x, y), (anchor_x, anchor_y), place = point, self.device.anchor, self.placed
        offset = complex((x - anchor_x) * (-1 if place.back else 1), anchor_y - y)
        turned = offset * cmath.rect(1, math.radians(place.turn))
        return place.x + turned.real, place.y + turned.imag

    def fitted(self, build: Build) -> bool:
        return self.only in (None, build)


class Note(NamedTuple):
    page: str
    at: Point
    heading: str
    text: str


class Legend(NamedTuple):
    text: str
    place: Place
    size: float


class Pour(NamedTuple):
    """Copper on the front, for heavy current."""

    net: str
    outline: tuple[Rect, ...]


@dataclass
class Board:
    name: str
    shape: Shape
    rails: tuple[str, ...] = (GND, V5, V3)  # drawn as supply symbols
    fed: tuple[str, ...] = ()  # nets whose power comes through a socket, a fuse or a coil
    planes: tuple[str, ...] = ()  # the inner layers' nets, if there are four layers
    wide: tuple[str, ...] = ()  # other nets that carry a supply's current
    pours: list[Pour] = field(default_factory=list)
    # The quiet nets are routed first, and others keep out of their areas if they can.
    quiet_areas: tuple[Rect, ...] = ()
    quiet_nets: tuple[str, ...] = ()
    bare: Rect | None = None  # left without solder mask
    parts: list[Part] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    legends: list[Legend] = field(default_factory=list)
    page: str = ""  # where parts are being added

    def add(
        self,
        device: Device,
        nets: Mapping[str, str],
        drawn: Where,
        placed: Where,
        name: str = "",
        only: Build | None = None,
    ) -> None:
        """`nets` go by pin name, and reach every pin of that name. Other pins are left open."""
        if unknown := nets.keys() - {pin.name for pin in device.pins.values()}:
            raise ValueError(f"{device.value} has no pin {', '.join(sorted(unknown))}")
        joined = {n: nets[pin.name] for n, pin in device.pins.items() if pin.name in nets}
        ref = f"{device.prefix}{1 + sum(p.device.prefix == device.prefix for p in self.parts)}"
        self.parts.append(
            Part(ref, device, joined, self.page, Place(*drawn), Place(*placed), name, only)
        )

    def series(self, device: Device, left: str, right: str, drawn: Point, placed: Where) -> None:
        """A resistor, capacitor, coil or fuse, drawn lying down."""
        self.add(device, {"1": left, "2": right}, (*drawn, 90), placed)

    def shunt(
        self, device: Device, top: str, drawn: Point, placed: Where, bottom: str = GND
    ) -> None:
        self.add(device, {"1": top, "2": bottom}, drawn, placed)

    def socket(self, device: Device, name: str) -> Place:
        """Where mechanics.py has it."""
        socket = self.shape.sockets[name]
        return Place(*socket.at, (_ANGLES[socket.faces] - device.faces) % 360, socket.back)

    def block(self, name: str, turn: float = 0) -> Place:
        block = self.shape.blocks[name]
        return Place(*block.at, turn, block.back)

    def note(self, at: Point, heading: str, text: str = "") -> None:
        self.notes.append(Note(self.page, at, heading, text))

    def legend(self, text: str, place: Where, size: float = 1.2) -> None:
        self.legends.append(Legend(text, Place(*place), size))

    def nets(self) -> dict[str, list[tuple[Part, str]]]:
        """Each net's parts and pin numbers."""
        ends = defaultdict(list)
        for part in self.parts:
            for pin, net in part.nets.items():
                ends[net].append((part, pin))
        return dict(ends)

    def all(self, device: Device) -> list[Part]:
        return [part for part in self.parts if part.device == device]

    def named(self, name: str) -> Part:
        return next(part for part in self.parts if part.name == name)

"""The starters' wiring pictures. Wires join only where they end.

Pins and terminals have ids, and wires the class `wire`, so that a test can trace the picture.
"""

import runpy
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from hardware.starters import tube
from hardware.starters.canvas import COPPER, FAINT, INK, Canvas, Point
from jstotem.config.schema import I2C_PINS, Config
from jstotem.doctor import header
from jstotem.doctor.bench_trial import STRIPS

ROW = 34
RED, BLUE, GOLD, GREEN, PURPLE, BROWN = (
    "#d02b2b",
    "#1f62c9",
    "#c79a00",
    "#1d8a45",
    "#8a3fb8",
    "#b3601a",
)
PI_3V3, PI_GROUNDS = 1, (6, 9, 14, 20, 25, 30, 34, 39)
PICO_3V3, PICO_GROUNDS = 36, (3, 8, 13, 18, 23, 28, 33, 38)
PICO_ANALOG_PINS = {26: 31, 27: 32, 28: 34}
PICO_VSYS, PICO_VBUS = 39, 40
_FIRMWARE = Path(__file__).parents[2] / "firmware"
_PI_NOTE = (
    "The Pi is seen from above, with its header on the right and its SD card at the top.\n"
    "Pin 1 is the inner pin at that end. Unplug the power first."
)


def _wire(page: Canvas, color: str, *points: Point) -> None:
    page.line(*points, stroke=color, stroke_width=3, **{"class": "wire"})


def _terminal(page: Canvas, name: str, at: Point) -> Point:
    page.dot(at, 4, INK, id=name)
    return at


def _pins(page: Canvas, board: str, places: Mapping[int, Point], used: Collection[int]) -> None:
    for pin, at in places.items():
        fill, ink = ("#ffd75e", INK) if pin in used else ("#e4e4e4", FAINT)
        page.dot(at, 13, fill, stroke=ink, id=f"{board}-{pin}")
        page.text(at, str(pin), "middle", fill=ink, font_size=14)


def _switch(page: Canvas, name: str, one: Point, other: Point) -> None:
    (x1, y1), (x2, y2) = _terminal(page, f"{name}-a", one), _terminal(page, f"{name}-b", other)
    page.line(
        one, (x2 - (x2 - x1) * 0.1 + (y2 - y1) * 0.4, y2 - (y2 - y1) * 0.1 - abs(x2 - x1) * 0.4)
    )


def _resistor(page: Canvas, name: str, one: Point, other: Point) -> None:
    (x1, y1), (x2, y2) = one, other
    width, height = (30, 11) if y1 == y2 else (11, 20)
    page.line(one, other)
    corner = (x1 + x2 - width) / 2, (y1 + y2 - height) / 2
    page.box(corner, (width, height), "#ead9b5", stroke=INK)
    _terminal(page, f"{name}-a", one)
    _terminal(page, f"{name}-b", other)


def _copper(page: Canvas, name: str, words: str, at: Point, outwards: int) -> Point:
    middle = at[0] + outwards * 68
    page.box((middle - 68, at[1] - 13), (136, 26), COPPER, stroke=INK)
    page.text((middle, at[1]), words, "middle")
    return _terminal(page, name, at)


def _ring(page: Canvas, ring: int, rings: int, at: Point, outwards: int) -> Point:
    place = {0: ", lowest", rings - 1: ", highest"}.get(ring, "")
    return _copper(page, f"ring-{ring}", f"ring {ring}{place}", at, outwards)


def _firmware_pins(board: str) -> dict[str, Any]:
    return runpy.run_path(str(_FIRMWARE / board / "pins.py"))


class _Pico:
    """Seen chip side up, with its USB socket at the top. Pins 1 to 20 are on the left."""

    def __init__(self, page: Canvas, name: str, left: int, width: int, words: str) -> None:
        self._page, self._name, self._names, top = page, name, dict[int, str](), 130
        self.places = {pin: (left, top + (pin - 1) * ROW) for pin in range(1, 21)}
        self.places |= {pin: (left + width, top + (40 - pin) * ROW) for pin in range(21, 41)}
        page.box((left - 20, top - 30), (width + 40, 19 * ROW + 60), "#d5ecd9", stroke=INK, rx=8)
        middle = left + width / 2
        page.box((middle - 30, top - 44), (60, 44), "#ccc", stroke=INK)
        page.text((middle, top - 22), "USB", "middle")
        page.text((middle, top - 58), words, "middle")

    def out(self, pin: int, distance: float) -> Point:
        x, y = self.places[pin]
        return x + (distance if pin > 20 else -distance), y

    def lead(self, pin: int, name: str, color: str, length: float) -> Point:
        """A wire from the pin, with the pin's name on it. Gives its far end."""
        self._names[pin] = name
        _wire(self._page, color, self.places[pin], self.out(pin, length))
        return self.out(pin, length)

    def gp(self, gp: int, color: str, length: float) -> Point:
        return self.lead(PICO_ANALOG_PINS.get(gp) or header.pico(gp), f"GP{gp}", color, length)

    def bleed(self, name: str, gp: int) -> None:
        """A resistor from that pin to the nearest ground, drawn on the board."""
        pin, page = header.pico(gp), self._page
        ground = min(PICO_GROUNDS, key=lambda each: abs(each - pin))
        self._names[ground] = "GND"
        _wire(page, BROWN, self.places[pin], self.out(pin, -28))
        _resistor(page, name, self.out(pin, -28), self.out(pin, -76))
        _wire(page, INK, self.out(pin, -76), self.out(ground, -76), self.places[ground])

    def finish(self) -> None:
        _pins(self._page, self._name, self.places, self._names)
        for pin, name in self._names.items():
            x, y = self.out(pin, 26)
            self._page.text((x, y - 11), name, "start" if pin > 20 else "end", font_size=13)


def pico() -> str:
    """Twenty rings and an accelerometer on one Pico."""
    firmware, page = _firmware_pins("totem"), Canvas(900, 920)
    page.title("The Pico starter")
    board = _Pico(page, "pico", 290, 280, "to the computer")
    page.text((430, 130 + 8.6 * ROW), "Pico,\nchip side up", "middle")
    for ring in range(tube.PICO.number):
        gp = firmware["PAD_BASE"] + ring
        outwards = 1 if header.pico(gp) > 20 else -1
        _ring(page, ring, tube.PICO.number, board.gp(gp, BROWN, 120), outwards)
        board.bleed(f"resistor-{ring}", gp)
    x, y = board.out(38, 120)
    page.box((x, y - 22), (170, 7 * ROW + 44), "#f3f6fb", stroke=INK)
    page.text((x + 95, y + 3.5 * ROW), "LIS3DH board,\nlying flat", "middle")
    for name, end in (
        ("GND", board.lead(38, "GND", INK, 120)),
        ("VIN", board.lead(PICO_3V3, "3V3 OUT", RED, 120)),
        ("SCL", board.gp(firmware["I2C_SCL"], GOLD, 120)),
        ("SDA", board.gp(firmware["I2C_SDA"], BLUE, 120)),
    ):
        x, y = _terminal(page, f"lis3dh-{name}", end)
        page.text((x + 10, y), "VIN or VCC" if name == "VIN" else name)
    board.finish()
    page.text(
        (21, 842),
        "The numbers in circles count the Pico's pins; the GP names are printed on its back.\n"
        "Each ring's pin takes a wire and a 680 kΩ resistor, either way round.\n"
        "Four resistors share each GND pin: twist their legs together, and solder one leg in.",
    )
    return page.svg()


def trial() -> str:
    """The bench trial: the full table's two Picos, with two plates and four rings' copper."""
    pins, hub_pins, page = _firmware_pins("totem"), _firmware_pins("hub"), Canvas(1240, 940)
    page.title("The bench trial")
    totem = _Pico(page, "totem", 240, 250, "left empty")
    hub = _Pico(page, "hub", 960, 190, "to a computer on a battery")
    page.text((365, 130 + 9 * ROW), "TOTEM Pico,\nchip side up", "middle")
    page.text((1055, 130 + 9 * ROW), "HUB Pico,\nchip side up", "middle")
    for pad, strips in STRIPS.items():
        for number, strip in enumerate(strips, 1):
            gp, words = pins["PAD_BASE"] + strip, f"pad {pad}, strip {number}"
            _copper(page, f"ring-{strip}", words, totem.gp(gp, BROWN, 85), -1)
            totem.bleed(f"resistor-{strip}", gp)
    for seat in (1, 2):
        x, y = hub.gp(hub_pins["PLATE_BASE"] + seat - 1, PURPLE, 80)
        _resistor(page, f"series-{seat}", (x, y), (x - 60, y))
        _wire(page, PURPLE, (x - 60, y), (x - 90, y))
        _copper(page, f"plate-{seat}", f"plate {seat}", (x - 90, y), -1)
    page.text((850, 130 + 1.8 * ROW), "330 Ω each", "middle", font_size=13)
    page.text((300, 130 + 2.7 * ROW), "680 kΩ each", "middle", font_size=13)
    for color, one, other in (
        (BLUE, totem.gp(pins["UART_TX"], BLUE, 90), hub.gp(hub_pins["UART_RX"], BLUE, 90)),
        (GOLD, totem.gp(pins["UART_RX"], GOLD, 90), hub.gp(hub_pins["UART_TX"], GOLD, 90)),
        (GREEN, totem.gp(pins["SYNC_OUT"], GREEN, 90), hub.gp(hub_pins["SYNC_IN"], GREEN, 90)),
        (INK, totem.lead(28, "GND", INK, 90), hub.lead(13, "GND", INK, 90)),
    ):
        _wire(page, color, one, other)
    (x1, y1), (x2, y2) = (
        totem.lead(PICO_VSYS, "VSYS", RED, 90),
        hub.lead(PICO_VBUS, "VBUS", RED, 70),
    )
    _wire(page, RED, (x1, y1), (x1, 50), (x2, 50), (x2, y2))
    totem.finish()
    hub.finish()
    page.text(
        (21, 842),
        "Five wires join the Picos: totem 39 to hub 40, 29 to 14, 28 to 13, 27 to 11 and 26 to 12."
        " Wires that cross are not joined.\n"
        "The numbers in circles count each Pico's pins; the GP names are printed on its back.\n"
        "Flash both Picos before you join them, and from then on plug in only the hub.",
    )
    return page.svg()


class _PiHeader:
    """Odd pins are on the left, and their wires go left."""

    def __init__(self, page: Canvas, x: int) -> None:
        self._page, self._names = page, dict[int, str]()
        self.places = {
            pin: (x + (pin - 1) % 2 * 36, 110 + (pin - 1) // 2 * ROW) for pin in range(1, 41)
        }
        page.box((x - 20, 88), (76, 19 * ROW + 44), "#3a3a3a", rx=6)
        page.text((x + 18, 72), "Pi header", "middle", font_weight="bold")

    def out(self, pin: int, distance: float) -> Point:
        x, y = self.places[pin]
        return x + (-distance if pin % 2 else distance), y

    def lead(self, pin: int, color: str, length: float) -> Point:
        """A wire from the pin, with the pin's name on it. Gives its far end."""
        power = "3V3" if pin == PI_3V3 else "GND" if pin in PI_GROUNDS else None
        self._names[pin] = power or f"GPIO{header.PI.index(pin)}"
        _wire(self._page, color, self.places[pin], self.out(pin, length))
        return self.out(pin, length)

    def finish(self) -> None:
        _pins(self._page, "pi", self.places, self._names)
        for pin, name in self._names.items():
            x, y = self.out(pin, 28)
            self._page.text((x, y - 11), name, "end" if pin % 2 else "start", font_size=13)


def mpr121(config: Config) -> str:
    page, left, right = Canvas(1000, 900), 240, 430
    page.title("The MPR121 starter")
    pi = _PiHeader(page, 630)
    page.box((left, 88), (right - left, 9 * ROW + 44), "#d8e6f7", stroke=INK, rx=8)
    page.text(((left + right) / 2, 72), "MPR121 board", "middle", font_weight="bold")
    for ring in range(rings := tube.MPR121.number):
        y: float = 110 + (rings - 1 - ring) * ROW
        _wire(page, BROWN, (left, y), (160, y))
        _ring(page, ring, rings, (160, y), -1)
        _terminal(page, f"mpr121-{ring}", (left, y))
        page.text((left + 12, y), str(ring))
    sda, scl = I2C_PINS
    for pin, name, color in (
        (PI_3V3, "3.3V or VIN", RED),
        (header.PI[sda], "SDA", BLUE),
        (header.PI[scl], "SCL", GOLD),
        (header.PI[config.mpr121.irq], "IRQ", GREEN),
        (9, "GND", INK),
    ):
        x, y = _terminal(page, f"mpr121-{name.split()[0]}", pi.lead(pin, color, 630 - right))
        page.text((x - 12, y), name, "end")
    page.text(
        (26, 470),
        "Go by the names printed on your board: their order differs between makes.\n"
        "Leave ADDR (or ADD), 3Vo, 10 and 11 unconnected.\n\n"
        "Never use the Pi's 5 V pins, 2 and 4.\n\n"
        "The board and the three tilt switches ride in the totem's base.\n"
        "The seven wires to the Pi are its cable, 1.3 m long at most.\n\n"
        "At the cable's joint, keep this order from edge to edge, so that\n"
        "joining it the wrong way round harms nothing:\n\n"
        "tilt, GND, SDA, 3V3, SCL, GND, IRQ",
    )
    assert config.buttons.tilt is not None
    tilt = header.PI[config.buttons.tilt]
    for pin, color in ((tilt - 2, INK), (tilt, PURPLE)):
        _wire(page, color, pi.lead(pin, color, 140), pi.out(pin, 190), pi.out(pin, 240))
    for switch in range(3):
        _switch(
            page, f"tilt-{switch}", *(pi.out(pin, 140 + 50 * switch) for pin in (tilt - 2, tilt))
        )
    x, y = pi.out(tilt + 2, 110)
    page.text((x, y), "three tilt switches,\neither way round")
    pi.finish()
    page.text((21, 842), _PI_NOTE)
    return page.svg()


def seats(config: Config) -> str:
    page, reach = Canvas(1000, 920), 440
    page.title("Buttons and LEDs, for either starter on a Pi")
    pi = _PiHeader(page, 482)
    grounded: list[int] = []

    def finish_row(pin: int, start: float, words: str) -> None:
        _wire(page, INK, pi.out(pin, start), pi.out(pin, reach))
        page.dot(pi.out(pin, reach), 4, INK)
        x, y = pi.out(pin, reach - 12)
        page.text((x, y - 12), words, "start" if pin % 2 else "end")
        grounded.append(pin)

    buttons = {f"button-{seat}": gpio for seat, gpio in enumerate(config.buttons.seats, 1)}
    for name, gpio in (buttons | {"button-table": config.buttons.table}).items():
        pin, owner = header.PI[gpio], name.removeprefix("button-")
        _switch(page, name, pi.lead(pin, BLUE, 150), pi.out(pin, 186))
        finish_row(pin, 186, "table button" if owner == "table" else f"seat {owner} button")
    for seat, gpio in enumerate(config.leds.plain, 1):
        pin = header.PI[gpio]
        _resistor(page, f"resistor-{seat}", pi.lead(pin, RED, 110), pi.out(pin, 170))
        x, y = pi.out(pin, 140)
        page.text((x, y - 15), "330 Ω", "middle", font_size=13)
        _wire(page, RED, pi.out(pin, 170), pi.out(pin, 260))
        x, y = pi.out(pin, 252)
        page.text((x, y - 11), "long leg", "start" if pin % 2 else "end", font_size=13)
        (back, _), (tip, _) = pi.out(pin, 268), pi.out(pin, 286)
        page.line(pi.out(pin, 260), pi.out(pin, 294))
        page.line((back, y - 10), (tip, y), (back, y + 10), (back, y - 10), fill="#ff8c7a")
        page.line((tip, y - 10), (tip, y + 10))
        _terminal(page, f"led-{seat}-anode", pi.out(pin, 260))
        _terminal(page, f"led-{seat}-cathode", pi.out(pin, 294))
        finish_row(pin, 294, f"seat {seat} LED")
    for ground in (39, 34):
        pi.lead(ground, INK, reach)
        rail = sorted(pi.out(pin, reach) for pin in (*grounded, ground) if pin % 2 == ground % 2)
        _wire(page, INK, *rail)
    pi.finish()
    page.text(
        (21, 842),
        f"{_PI_NOTE}\nA black wire may go to any GND pin ({', '.join(map(str, PI_GROUNDS))}),"
        " and one seat's button and LED can share it.",
    )
    return page.svg()

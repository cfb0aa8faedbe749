"""The totem's board: a Pico that reads twenty pads, an accelerometer, and the tether's socket.

It has two layers and no pour, which would add to each pad's capacitance.
"""

from hardware.schematics import devices as d
from hardware.schematics import mechanics, values
from hardware.schematics.circuit import GND, V3, V5, Board, Place

PADS = range(20)


def board() -> Board:
    rails = (GND, V5, V3, "VSYS")
    b = Board(
        "totem",
        mechanics.TOTEM,
        rails,
        fed=(V5, "VSYS"),
        wide=(GND, V5, "FEED", "VSYS"),
        page="Totem",
    )
    b.note((8, 8), "Pico", "Its USB socket is only for flashing.")
    pico = {f"GP{pad}": f"SENSE{pad}" for pad in PADS} | {
        "GP20": "TX", "GP21": "RX", "GP22": "SYNC_OUT", "GP26": "SDA", "GP27": "SCL",
        "3V3": V3, "VSYS": "VSYS", "GND": GND,
    }  # fmt: skip
    b.add(d.PICO, pico, (30, 34), b.block("pico", 270))
    _pads(b)
    _tether(b)
    _accelerometer(b)
    b.legend("jstotem totem", Place(0, 3, back=True), 2)
    b.legend("pad wires enter on this side", Place(0, -1, back=True))
    return b


def _pads(b: Board) -> None:
    b.note(
        (62, 8),
        "Pads",
        "The bleed resistor is on the pin's side, so a pad whose wire breaks reads as untouched.",
    )
    b.quiet_areas = ((-22, 6, 31, 27), (-21, -27, -8.5, -6))
    b.quiet_nets = tuple(net for pad in PADS for net in (f"SENSE{pad}", f"PAD{pad}"))
    for pad in PADS:
        name, sense = str(pad), f"SENSE{pad}"
        left, top = 66 + 24 * (pad % 4), 16 + 11 * (pad // 4)
        x, side = (19.5 - 2.6 * pad, 1) if pad < 16 else (-19.5 + 2.6 * (pad - 16), -1)
        bleed, series = map(d.resistor, (values.PAD_BLEED_OHMS, values.PAD_SERIES_OHMS))
        b.series(series, sense, f"PAD{name}", (left + 7, top), (x, 20.75 * side, 90 * side))
        b.shunt(bleed, sense, (left, top + 2.5), (x, 17.25 * side, -90 * side))
        hole = (x, 24.5 * side)
        b.add(d.WIRE_HOLE, {"WIRE": f"PAD{name}"}, (left + 13, top, 270), hole, name)
        b.legend(name, Place(x, 22 * side, 90, back=True), 1)


def _tether(b: Board) -> None:
    b.note(
        (8, 72),
        "Tether",
        "The buffers bear a seat's 5 V. The diode keeps the Pico's USB from feeding the hub.",
    )
    nets = {"FROM_HUB": "FROM_HUB", "TO_HUB": "TO_HUB", "SYNC": "SYNC", "5V": V5, "GND": GND}
    b.add(d.RJ45, nets, (14, 88), b.socket(d.RJ45, "tether"), "TO HUB")
    b.legend("TO HUB", Place(0, -29, back=True), 1.5)
    # Without it, charging the Pico as the breakaway meets would dip the Pi's supply.
    b.series(d.resistor(10), V5, "FEED", (12, 102), (18.5, -16))
    b.add(d.SCHOTTKY, {"A": "FEED", "K": "VSYS"}, (20, 102, 180), (24.5, -13.25, 180))

    b.series(d.resistor(1000), "FROM_HUB", "RX_IN", (40, 84), (15, -21.5))
    b.shunt(d.resistor(100_000), V3, (32, 81.5), (15, -23.2, 180), "FROM_HUB")
    b.add(d.BUFFER, {"A": "RX_IN", "Y": "RX", "VCC": V3, "GND": GND}, (51, 84), (11, -21.75, 180))
    for row, (source, line) in enumerate((("TX", "TO_HUB"), ("SYNC_OUT", "SYNC"))):
        top, y, out = 84 + 17 * row, -14.25 - 3.75 * row, f"{line}_DRIVE"
        b.add(d.BUFFER, {"A": source, "Y": out, "VCC": V3, "GND": GND}, (74, top), (11, y))
        b.series(d.resistor(100), out, line, (87, top), (15, y - 1.7 + 0.2 * row))
    for column, y in enumerate((-12.6, -14.25, -17.75)):
        b.shunt(d.C100N, V3, (36 + 7 * column, 102), (15, y))


def _accelerometer(b: Board) -> None:
    b.note((104, 72), "Tilt", "I2C address 0x18. Its Z axis runs along the totem.")
    nets = {"VDD": V3, "CS": V3, "GND": GND, "SDA": "SDA", "SCL": "SCL", "SA0": "SA0"}
    b.add(d.ACCELEROMETER, nets, (126, 87), (-26.5, -10))
    b.series(d.resistor(100), GND, "SA0", (112, 87), (-25.5, -14.5))
    b.shunt(d.C100N, V3, (138, 80), (-27, -6.25))
    b.shunt(d.C1U, V3, (145, 80), (-23.75, -4.5, 90))
    for column, line in enumerate(("SDA", "SCL")):
        b.shunt(d.resistor(4700), V3, (141 + 7 * column, 92), (19, -12.6 - 1.7 * column), line)

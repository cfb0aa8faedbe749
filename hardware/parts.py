"""What to buy for a table, and how much of it is soldered by hand. Prices are rough estimates."""

import csv
import io
from typing import NamedTuple

from hardware.schematics import devices, jlcpcb
from hardware.schematics.boards import BOARDS
from hardware.schematics.circuit import BUILDS, SEATS, Board, Build
from hardware.schematics.kicad import factory

FEWEST_ASSEMBLED = 2  # of one design
FOR_EACH_SEAT = ("pod", "plate")
# An order's bare boards, stencil and set-up, and what each kind of part and each pin adds.
ORDER_USD = {"totem": 40, "hub": 80, "pod": 50, "plate": 35}
KIND_USD, PIN_USD = 1.5, 0.003


class Line(NamedTuple):
    part: str
    value: str
    fixed: int
    per_seat: int
    example: str
    usd: float

    def quantity(self, seats: int) -> int:
        return self.fixed + self.per_seat * seats


def _order(board: Board, build: Build) -> list[Line]:
    fitted = [part.device for part in factory.fitted(board, build)]
    set_up = ORDER_USD[board.name] + KIND_USD * len({device.number for device in fitted})
    each = sum(device.usd + PIN_USD * len(device.pins) for device in fitted)
    name, files = f"{board.name.capitalize()} board", f"hardware/schematics/{board.name}"
    size = "{:g} x {:g} mm".format(*board.shape.size)
    counts = (0, 1) if board.name in FOR_EACH_SEAT else (FEWEST_ASSEMBLED, 0)
    return [
        Line(f"{name}, the order", f"{2 + len(board.planes)} layers, {size}", 1, 0, files, set_up),
        Line(f"{name}, assembled", f"{len(fitted)} parts", *counts, files, each),
    ]


def _sundries(build: Build) -> list[Line]:
    full = build == "full"
    mah, pack_usd = ("20,000", 45) if full else ("10,000", 30)
    ring = [
        Line("LED ring", "16 WS2812B, RGB, 44.5 mm", 1, 0, "Adafruit 1463", 10),
        Line("Lead", "JST XH, 3 way, one end bare, 20 cm (ring)", 1, 0, "generic", 0.5),
    ]
    return [
        Line("Raspberry Pi Zero 2 W", "with header", 1, 0, "Raspberry Pi Zero 2 WH", 19),
        Line("microSD card", "32 GB", 1, 0, "SanDisk High Endurance", 10),
        Line("Battery pack", f"USB-C PD with 9 V 3 A, {mah} mAh, certified", 1, 0, "generic",
             pack_usd),
        Line("USB cable", "C to C, 3 A, 1 m", 1, 0, "generic", 4),
        Line("USB cable", "micro-B OTG to micro-B, 0.25 m", 1, 0, "Adafruit 3610", 2),
        Line("Patch cable", "Cat5e, straight, unshielded, 26 AWG copper or thicker (not CCA), 3 m",
             1, 1, "generic", 3),
        Line("Audio cable", "3.5 mm stereo, plug to plug, 3 m (plates)", 0, 1, "generic", 2),
        Line("Magnetic breakaway", "a pair, 5 contacts", 1, 0, "Adafruit 5413", 7),
        Line("Arcade button", "24 mm, normally open, 2.8 mm tags", 1, 1, "Sanwa OBSF-24", 2.5),
        Line("Lead", "JST XH, 2 way, to 2.8 mm quick-connects, 20 cm (buttons)", 1, 1, "generic",
             0.5),
        Line("Speaker", "8 Ω 2 W, 40 mm round, rim up to 6 mm", 1, 0, "generic", 3),
        Line("Lead", "JST PH, 2 way, one end bare, 30 cm (speaker)", 1, 0, "generic", 0.5),
        *ring * full,
        Line("Standoff", "M2.5 x 11 mm, with two screws (Pi)", 4, 0, "generic", 0.5),
        Line("Wire, metres", "30 AWG wire-wrap (pads)", 8, 0, "generic Kynar", 0.2),
        Line("Copper tape", "50 mm wide, conductive glue, 2 m or more", 1, 0, "generic", 7),
        Line("Screw", "self-tapping, pan head, 2.2 x 6.5 mm", 10, 8, "ISO 7049 ST2.2", 0.05),
        Line("Screw", "self-tapping, countersunk, 2.9 x 9.5 mm", 3, 0, "ISO 7050 ST2.9", 0.05),
        Line("Foam sheet", "2 mm EVA, self-adhesive, A4 (foot, pods, plates)", 4, 0, "generic", 1),
        Line("Heat-shrink tubing", "assorted, 2 to 20 mm", 1, 0, "generic", 4),
        Line("Double-sided tape", "thin", 1, 0, "generic", 2),
        Line("Epoxy", "5 minute", 1, 0, "generic", 5),
        Line("Filament, 10 g", "PLA, PETG and TPU", 33, 12, "generic", 0.22),
    ]  # fmt: skip


def lines(build: Build) -> list[Line]:
    boards = [line for describe in BOARDS.values() for line in _order(describe(), build)]
    return boards + _sundries(build)


def hand_joints(build: Build) -> dict[str, int]:
    """The same for any number of seats. Whatever has no place here plugs in, ready made."""
    totem = BOARDS["totem"]()
    return {
        "pad wires": 2 * len(totem.all(devices.WIRE_HOLE)),
        "breakaway": 2 * len(set(totem.named("TO HUB").nets.values())),
        "speaker": len(devices.SPEAKER_SOCKET.pins),
        "ring": len(devices.RING_SOCKET.pins) if build == "full" else 0,
    }


def as_csv(build: Build) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([
        "part", "value", "quantity", "of which per seat", "example part number",
        "estimated price each (USD)",
    ])  # fmt: skip
    writer.writerows(
        [x.part, x.value, x.quantity(len(SEATS)), x.per_seat, x.example, f"{x.usd:.2f}"]
        for x in lines(build)
    )
    # The byte-order mark makes spreadsheets read Ω and µ correctly.
    return "\ufeff" + text.getvalue()


def unnumbered() -> str:
    """The lines that the factory cannot match by itself."""
    boards = [describe() for describe in BOARDS.values()]
    fitted = [part.device for board in boards for part in factory.fitted(board, "full")]
    names = {f"{each.maker} {each.number}" for each in fitted if not jlcpcb.stocked(each).lcsc}
    return "\n".join(f"- {name}" for name in sorted(names))


def table() -> str:
    rows = ["| build | parts list | 8 seats | 4 seats | joints to solder |", "|---" * 5 + "|"]
    for build, title in BUILDS.items():
        totals = [sum(x.quantity(seats) * x.usd for x in lines(build)) for seats in (8, 4)]
        prices = " | ".join(f"about ${round(usd, -1):.0f}" for usd in totals)
        joints = hand_joints(build)
        where = ", ".join(f"{name} {count}" for name, count in joints.items() if count)
        name = f"parts-{build}.csv"
        link = f"[{name}](../hardware/{name})"
        rows.append(f"| {title} | {link} | {prices} | {sum(joints.values())}: {where} |")
    return "\n".join(rows)

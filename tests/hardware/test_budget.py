"""The power budget, the parts lists and the soldering that is left to do by hand."""

import csv
import re

import pytest

from hardware import parts, power
from hardware.schematics import devices
from hardware.schematics.boards import BOARDS
from hardware.schematics.circuit import BUILDS, GND
from hardware.schematics.kicad import factory
from jstotem.config.schema import Leds


@pytest.mark.parametrize("table", power.TABLES)
def test_the_limit_suits_the_pack_the_regulator_the_pi_and_the_longest_cable(table):
    budget = power.budget(*power.TABLES[table])
    assert budget.pack_peak_ma <= min(power.PACK_MA, 750 * devices.PACK_FUSE.amount)
    assert budget.peak_ma <= power.REGULATOR_MA
    assert 4.75 <= budget.pi_v < power.regulated_v()[1] <= 5.25
    assert budget.far_seat_v >= 3.7  # the least for a WS2812B


def test_without_the_limit_the_full_table_would_overload_the_pack():
    assert power.budget(8, Leds(limit_ma=20_000)).pack_peak_ma > power.PACK_MA


def test_the_pack_meets_no_more_capacitance_than_usb_allows():
    nets = BOARDS["hub"]().nets()
    on_it = [part for net in ("VBUS", "VIN") for part, _ in nets[net] if part.device.prefix == "C"]
    assert all(GND in part.nets.values() for part in on_it)
    assert 0 < sum(part.device.amount for part in on_it) <= 10e-6


@pytest.mark.parametrize("name", BOARDS)
def test_the_factory_fits_every_part_and_leaves_only_the_pads_holes(name):
    board = BOARDS[name]()
    lists = factory.lists(board)
    for build in BUILDS:
        rows = list(csv.DictReader(lists.get(f"bom-{build}.csv", lists["bom.csv"]).splitlines()))
        listed = [ref for row in rows for ref in row["Designator"].split(",")]
        needed = [p.ref for p in board.parts if p.fitted(build) and p.device != devices.WIRE_HOLE]
        assert sorted(listed) == sorted(needed)
        assert all(row["Manufacturer"] and row["Manufacturer Part"] for row in rows)


@pytest.mark.parametrize("build", BUILDS)
def test_a_table_takes_at_most_80_joints_by_hand(build):
    joints = parts.hand_joints(build)
    assert joints["pad wires"] == 40
    assert sum(joints.values()) <= 80


@pytest.mark.parametrize("seats", [2, 4, 8])
def test_every_socket_has_a_ready_made_cable_or_lead_so_nothing_is_crimped(seats):
    def bought(words):
        return sum(x.quantity(seats) for x in parts.lines("full") if words in x.value)

    def sockets(device):
        on = {name: describe().all(device) for name, describe in BOARDS.items()}
        spare = [f"{kind} {seat}" for kind in ("SEAT", "PLATE") for seat in range(seats + 1, 9)]
        return sum(
            seats if name in parts.FOR_EACH_SEAT else part.name not in spare
            for name, found in on.items()
            for part in found
        )

    assert 2 * bought("Cat5e") == sockets(devices.RJ45)
    assert 2 * bought("3.5 mm stereo") == sockets(devices.JACK)
    assert bought("JST XH, 2 way") == sockets(devices.BUTTON_SOCKET)
    assert bought("JST XH, 3 way") == sockets(devices.RING_SOCKET)
    assert bought("JST PH") == sockets(devices.SPEAKER_SOCKET)


@pytest.mark.parametrize(
    ("ohms", "number"),
    [(0, "RC0603JR-070RL"), (220, "RC0603FR-07220RL"), (56_200, "RC0603FR-0756K2L"),
     (680_000, "RC0603FR-07680KL"), (1_000_000, "RC0603FR-071ML")],
)  # fmt: skip
def test_a_resistors_part_number_follows_its_value(ohms, number):
    assert devices.resistor(ohms).number == number


def rows(board, file):
    return list(csv.DictReader(factory.lists(BOARDS[board]())[file].splitlines()))


@pytest.mark.parametrize(
    ("board", "ref", "kicad", "jlcpcb"),
    [
        ("totem", "U1", 180, 0),
        ("totem", "U2", 0, 180),
        ("totem", "U4", 0, 0),
        ("pod", "J2", 0, 0),
    ],
)
def test_parts_are_turned_as_the_factory_counts(board, ref, kicad, jlcpcb):
    assert next(part.placed.turn for part in BOARDS[board]().parts if part.ref == ref) == kicad
    turns = {row["Designator"]: row["Rotation"] for row in rows(board, "placement.csv")}
    assert turns[ref] == str(jlcpcb)


@pytest.mark.parametrize("board", BOARDS)
def test_a_list_gives_each_capacitors_voltage_and_no_number_twice(board):
    bom = rows(board, "bom.csv")
    capacitors = [row["Comment"] for row in bom if row["Designator"].startswith("C")]
    assert all(re.search(r" (25|50)V X[57]R$", comment) for comment in capacitors)
    numbers = [row["LCSC Part #"] for row in bom if row["LCSC Part #"]]
    assert len(set(numbers)) == len(numbers) and all(re.fullmatch(r"C\d+", n) for n in numbers)

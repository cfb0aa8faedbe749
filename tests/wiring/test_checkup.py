"""Calibrating, testing the seats and playing without plates, with no terminal."""

import pytest

from jstotem.controller.actions import Command
from jstotem.show.words import ENGLISH, caption
from jstotem.sources.pico import lines
from tests.support.deals import DUEL
from tests.support.table import Table


def answer_calibration(table, result, blamed):
    totem, receive = table.peer.totem, table.peer.totem.receive

    def hear(data):
        receive(data)
        if b"CALIBRATE" in data:
            table.peer.cable.send(lines.frame("K", f"{result} {blamed:02X}", "0D48" * 8))

    totem.receive = hear


@pytest.mark.parametrize(
    ("result", "blamed", "stage", "detail"),
    [
        (0, 0, "calibrated", ""),
        (3, 0b110, "failed", "These plates are not empty: Seat 2 and Seat 3."),
        (None, 0, "failed", "The hub did not answer."),
    ],
)
def test_calibrating_from_the_menu(table, result, blamed, stage, detail):
    if result is not None:
        answer_calibration(table, result, blamed)
    table.open_menu_at("calibrate")
    table.hold("table")
    table.wait(3500)
    assert table.scene.checkup.stage == "hands-off"
    table.until(lambda scene: scene.checkup.stage not in ("hands-off", "measuring"))
    assert table.scene.checkup.stage == stage
    assert caption(table.scene, ENGLISH).detail.startswith(detail)
    table.tap("table")
    assert (table.scene.checkup, table.scene.phase) == (None, "lobby")


def test_the_seat_test_leads_each_seat_through_its_parts_and_joins_nobody(table):
    table.cover_plates()
    table.act(Command("test-seats"))
    table.tap(2)
    assert caption(table.scene, ENGLISH).detail == "Seat 2: now put a hand on your plate."
    waiting = table.lit().strips[2]
    table.cover_plates(2)
    table.grab(2)
    assert caption(table.scene, ENGLISH).detail == "Seat 2: everything works."
    assert table.cues[-1].speech == ("Seat 2", "works")
    assert table.lit().strips[2] not in (waiting, table.lit().strips[1])
    table.tap("table")
    assert not table.seat(2).joined


def test_one_seat_can_play_without_its_plate_also_after_a_restart(tmp_path):
    with Table(tmp_path) as table:
        table.open_menu_at("plates")
        table.hold(2)
    with Table(tmp_path) as table:
        table.deal(DUEL)
        table.cover_plates(1)
        table.flip(1, 2)
        table.grab(None)
        assert table.result()["calls"] == [{"call": "duel", "seat": 2, "by": "first"}]


def test_without_any_plates_the_table_asks_who_and_has_no_complaint(table):
    table.open_menu_at("plates")
    table.hold("table")
    table.tap(1)
    table.deal(DUEL)
    table.cover_plates()
    table.flip(1, 2)
    table.grab(1)
    assert (table.scene.prompt.kind, table.faults) == ("who", [])

"""People who mash, lean, dawdle and fib, on the buttons alone."""

from jstotem.show.words import ENGLISH, caption
from tests.support.deals import DUEL
from tests.support.table import Table

THREE = {1: "7-green 1-green", 2: "7-purple 2-orange", 3: "9-yellow 3-yellow"}


def said(table):
    return [" ".join(cue.speech) for cue in table.cues if cue.speech]


def test_mashing_in_the_lobby_leaves_nobody_out(table):
    for ms in (80, 80, 800, 1100, 80, 1100, 80, 80):
        table.tap(3, ms)
        assert table.seat(3).joined


def test_a_cheer_on_the_table_button_costs_three_seconds_or_a_second_tap(table):
    table.deal(DUEL)
    table.flip(1, 2)
    table.grab(1)
    table.tap("table")
    table.wait(3000)
    assert table.scene.prompt is None
    table.tap("table")
    assert table.scene.prompt.challenge
    table.tap("table")
    assert (table.scene.prompt, table.scene.call.seat, table.scene.may_challenge) == (None, 1, True)


def test_a_missed_turn_gets_three_reminders(table):
    table.deal(DUEL)
    table.flip(1)
    table.wait(70_000)
    assert said(table).count("Seat 2 your turn") == 3


def test_the_hand_that_is_off_is_named_and_a_dead_plate_is_given_up(table):
    table.deal(THREE)
    table.cover_plates(1, 2)
    table.tap(1)
    assert (said(table)[-1], table.seat(1).face_up) == ("Seat 3 hand on the plate", 0)
    assert "Seat 3" in caption(table.scene, ENGLISH).hint
    table.wait(4000)
    table.tap(1)
    assert table.seat(1).face_up == 1 and table.seat(3).no_plate
    table.cover_plates(1, 2, 3)
    table.cover_plates(1, 2)
    assert table.scene.plates_block


def test_a_plate_that_never_feels_a_hand_holds_nothing_up(tmp_path):
    with Table(tmp_path, plugged=False) as table:
        table.cover_plates(1, 2)
        table.peer.plug_in()
        table.until(lambda scene: not scene.faults)
        table.wait(1000)
        table.deal(THREE)
        assert said(table)[-1].startswith("Seat 3 your plate feels no hand")
        table.flip(1, 2)
        table.grab(1)
        assert table.result()["calls"] == [{"call": "duel", "seat": 1, "by": "first"}]


def test_lifting_grabbing_wrongly_and_keeping_quiet_costs_the_table(table):
    table.deal(THREE)
    table.flip(1)
    table.cover_plates(1, 2)
    table.cover_plates(1)
    table.grab(None)
    assert "Off the plate: Seat 3 and Seat 2." in caption(table.scene, ENGLISH).detail
    table.until(lambda scene: scene.call)
    assert table.result()["calls"] == [{"call": "mistake", "seat": 2}]


def test_with_real_cards_an_empty_plate_does_not_hold_up_play(tmp_path):
    with Table(tmp_path) as table:
        table.deal(THREE, cards="real")
        table.until(lambda scene: scene.on_duty)
        table.cover_plates(1)
        table.grab(None)
        table.until(lambda scene: scene.on_duty)
        table.tap(2)
        assert (table.scene.prompt, table.scene.call.seat) == (None, 2)
        table.tap(2)
        assert table.scene.turn == 3
        table.cover_plates(1, 2)
        table.grab(1)
        table.tap("table")
        table.tap(1)
        assert table.scene.marked and table.scene.may_mark

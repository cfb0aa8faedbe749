"""Hands without names, and hands that land while a plate is empty, from the wire to the disk."""

import pytest

from jstotem.config import schema
from jstotem.rules.replay import replay
from tests.support.table import Table

# Seats 1 and 2 are in a duel once both have flipped.
CARDS = {
    1: "7-green 1-green",
    2: "7-purple 2-orange",
    3: "3-green 4-green",
    4: "5-green 6-green",
}


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        table.deal(CARDS)
        table.flip(1, 2)
        table.wait(400)
        yield table


@pytest.fixture
def plateless(tmp_path):
    with Table(tmp_path, totem=schema.Totem(plates=False)) as table:
        table.deal(CARDS)
        table.flip(1, 2)
        table.wait(400)
        yield table


def land(table, landings):
    """Unidentified rings, each at its own millisecond, held past the call."""
    for ms in sorted(set(landings.values())):
        table.touch(None, [ring for ring, at in landings.items() if at <= ms], after=ms)
    table.touch(None, [], after=600)
    table.wait(700)


def asked_about(table):
    """As the recording has it, so a replay ranks the same hands."""
    game, _ = replay(table.recorded())
    return game.table.question.cause


def test_two_hands_without_names_are_ranked_and_the_winner_is_asked_for(plateless):
    land(plateless, {7: 0, 8: 5, 1: 10, 0: 15, 2: 20, 3: 25})
    assert [hand.rings for hand in asked_about(plateless).hands] == [(0, 1, 2, 3), (7, 8)]
    plateless.hold(2)
    plateless.until(lambda scene: scene.call)
    assert plateless.result()["calls"] == [
        {"call": "duel", "seat": 2, "by": "claim", "ahead_by": "fingers"}
    ]


def test_a_hand_that_seemed_part_of_another_is_still_in_time(plateless):
    land(plateless, {1: 0, 0: 8, 2: 12, 4: 20, 3: 48, 5: 49, 6: 50})
    assert [hand.rings for hand in asked_about(plateless).hands] == [(3, 4, 5, 6), (0, 1, 2)]


def test_more_fingers_that_land_as_the_tie_ends_are_too_close_to_call(plateless):
    land(plateless, {0: 0, 1: 0, 5: 40, 6: 40, 7: 40, 8: 40})
    assert plateless.result()["calls"] == [{"call": "void", "too_close": True}]


def test_a_bystander_off_the_plate_costs_no_question(table):
    table.cover_plates(1, 2, 3)
    table.touch(2, [7, 8, 9], after=200)
    table.grab(1)
    assert table.result()["calls"] == [{"call": "duel", "seat": 1, "by": "first"}]


@pytest.mark.parametrize(("lifter", "call"), [(2, "duel"), (4, "mistake")])
def test_a_hand_with_no_code_is_that_of_the_one_empty_plate(table, lifter, call):
    table.cover_plates(*CARDS.keys() - {lifter})
    table.grab(None)
    assert (table.scene.call.kind, table.scene.call.seat) == (call, lifter)
    assert table.result()["calls"][0]["seat"] == lifter


def test_a_plate_that_is_found_empty_just_after_the_landing_counts(table):
    table.touch(3, [3, 4, 5])
    table.wait(8)
    table.cover_plates(1, 2, 3)
    table.wait(200)
    assert (table.scene.call, table.scene.prompt.kind) == (None, "who")

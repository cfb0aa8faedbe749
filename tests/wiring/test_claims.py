"""Who it was, with the table's cards and no plates, and with speech that takes its time."""

import pytest

from jstotem.controller.actions import Command, Prefer, Reply
from jstotem.drivers.voice import Voice
from jstotem.show.reading import to_flip
from jstotem.show.words import ENGLISH, caption
from tests.support.table import Table

FOUR = {
    1: "7-green 1-green 11-green",
    2: "7-purple 2-orange 12-green",
    3: "9-yellow 3-yellow",
    4: "13-yellow 4-yellow",
}
FRAGMENT_MS = 2000


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(Voice, "prepare", lambda *_: None)
    with Table(tmp_path) as table:
        table.wait(100)
        table.game_loop.announcer.length_us = lambda _: FRAGMENT_MS * 1000
        table.act(Prefer(voice=True))
        table.deal(FOUR)
        table.flip(1, 2)
        table.cues.clear()
        yield table


def said(table):
    return [" ".join(cue.speech) for cue in table.cues if cue.speech]


def test_one_tap_within_a_second_lets_play_go_on_within_two_and_a_half(table):
    landed = table.now_us
    table.grab(None, ms=960)
    table.tap(1)
    table.until(to_flip)
    assert table.now_us - landed <= 2_500_000
    assert (table.scene.turn, said(table)) == (2, ["Seat 1 wins the duel"])


def test_the_table_asks_aloud_only_after_silence_and_the_time_starts_when_it_has_asked(table):
    table.grab(None, ms=1100)
    assert said(table) == []
    table.wait(200 + FRAGMENT_MS + 2900)
    assert said(table) == ["Who has it? Tap their button"] and table.scene.prompt
    table.tap(1)  # a claim in the last moment gets its whole wait
    table.wait(700)
    assert table.scene.prompt.seat == 1
    table.until(lambda scene: scene.call)
    assert table.scene.call.seat == 1


@pytest.mark.parametrize("later_ms", [100, 250, 700])
def test_a_flip_that_was_on_its_way_is_no_claim(table, later_ms):
    table.wait(1100)
    table.switch(3, True, after=later_ms)
    table.switch(3, False, after=later_ms + 80)
    table.grab(None, ms=900)
    assert (
        table.scene.prompt.seat is None and "about to flip" in caption(table.scene, ENGLISH).refusal
    )
    table.tap(1)
    table.until(lambda scene: scene.call)
    assert table.result()["calls"][0]["seat"] == 1


def disputed(table, later_ms=300):
    table.grab(None, ms=400)
    table.tap(2)
    table.wait(later_ms)
    table.tap(1)
    assert (table.scene.call, table.scene.prompt.rivals) == (None, (2, 1))


@pytest.mark.parametrize("later_ms", [0, 750])
def test_of_two_claims_the_quicker_does_not_win_and_the_seats_alone_settle_it(table, later_ms):
    disputed(table, later_ms)
    table.wait(FRAGMENT_MS + 9000)
    table.tap(1)
    table.until(lambda scene: scene.call)
    assert table.scene.call.seat == 1


def test_witnesses_settle_a_dispute(table):
    disputed(table)
    for reply in (Reply(2), Reply(1), Reply(1, by=4)):
        table.act(reply)
    table.until(lambda scene: scene.call)
    assert table.scene.call.seat == 1


@pytest.mark.parametrize("stubborn", [(), (1, 2)])
def test_a_dispute_that_is_not_settled_is_played_again_and_is_not_called_silence(table, stubborn):
    disputed(table)
    for seat in stubborn:
        table.tap(seat)
    table.until(lambda scene: scene.call)
    assert "could not agree" in caption(table.scene, ENGLISH).detail
    table.until(lambda scene: scene.on_duty)
    table.grab(2)
    assert table.result()["calls"][-1] == {"call": "duel", "seat": 2, "by": "first"}


def test_the_others_can_name_someone_who_keeps_quiet(table):
    table.grab(None)
    table.act(Reply(4, by=1))
    table.until(lambda scene: scene.call)
    assert table.result()["calls"] == [{"call": "mistake", "seat": 4}]
    assert said(table)[0] == "Seat 4 unless someone objects"


def test_a_challenge_waits_for_its_instruction_to_end_and_for_a_hold_under_way(table):
    table.grab(1)
    table.tap("table")
    table.until(lambda _: any(line.startswith("Challenge") for line in said(table)))
    table.wait(FRAGMENT_MS + 2800)
    table.hold(2)
    table.until(lambda scene: not scene.prompt)
    assert table.scene.call.seat == 2
    assert not any(cue.interrupts for cue in table.cues)


def test_a_challenge_can_be_cancelled_and_a_tap_in_one_confesses_to_nothing(table):
    table.grab(1)
    table.act(Command("challenge"))
    table.tap(2)
    assert table.scene.prompt.seat is None
    table.act(Command("withdraw"))
    table.wait(50)
    assert (table.scene.prompt, table.scene.call.seat, table.scene.may_challenge) == (None, 1, True)


def test_a_sentence_is_cut_off_only_once_it_is_untrue(table):
    table.touch(1, (1, 2, 3))
    table.touch(2, (6, 7, 8), after=100)
    table.wait(900)
    table.touch(1, ())
    table.touch(2, (), after=20)
    table.tilt(True, after=100)
    table.wait(500)
    spoken = [(" ".join(cue.speech), cue.interrupts) for cue in table.cues if cue.speech]
    assert spoken == [("Seat 1 wins the duel", False), ("Seat 2 fumbled", True)]
    table.flip(2, 2, 2)
    assert said(table)[2:] == []
    table.wait(2 * FRAGMENT_MS)
    assert said(table)[2:] == ["Stand the totem up"]

"""An evening on buttons alone: the score, sitting out, latecomers and named winners."""

import pytest

from jstotem.controller.actions import Command, Prefer, Reply
from jstotem.rules.inputs import Finish
from jstotem.show.cues import phrases
from jstotem.show.lights import icons
from jstotem.show.pixels import AMBER, BLUE, GOLD, ink
from jstotem.show.words import ENGLISH, caption, evening
from tests.support.calendar import step_the_clock
from tests.support.deals import DUEL
from tests.support.pixels import shows
from tests.support.table import Table

NAMES = {1: "Ana", 2: "Ben", 3: "Cy", 4: "Dev"}
THREE = DUEL | {3: "9-green 3-orange 13-orange"}
THREE_WAY = DUEL | {3: "7-orange 3-orange 13-orange"}


def said(table):
    return next(" ".join(cue.speech) for cue in reversed(table.cues) if cue.speech)


def points(table):
    return {player.name: player.points for player in table.scene.score.players}


def win(table, winner, *, after=500, rival_after=200):
    """A game of three. Of the other two, seat 3 comes second."""
    loser = 3 - winner
    draw = {winner: "7-green", loser: "7-purple 2-purple", 3: "9-green 3-orange"}
    table.deal(draw, names=NAMES)
    table.flip(1, 2)
    table.wait(after - 120)  # a tap takes that long
    table.touch(loser, (7, 8), after=rival_after)
    table.touch(loser, (), after=500)
    table.grab(winner, (2, 3, 4))
    table.until(lambda scene: scene.phase == "result")
    table.wait(1500)


def test_the_score_runs_on_and_the_evening_has_a_champion(table):
    win(table, 1, after=700, rival_after=60)
    assert said(table) == "Ana wins the game"
    win(table, 2, after=400)
    assert said(table).endswith("The score: Ana 2 points Ben 2 points Cy 2 points")
    win(table, 2)
    assert (
        "After 3 games: Ben 4 points, Cy 3 points, Ana 2 points."
        in caption(table.scene, ENGLISH).detail
    )
    table.until(lambda _: shows(table.lit().panels[3], ink(icons.points(3), BLUE)))

    table.hold(1)
    table.hold(1)
    table.choose("champion")
    words = caption(table.scene, ENGLISH)
    assert words.title == "Ben is the champion!"
    assert "Fastest hand: Ben, 0.40\xa0s. Closest call: Ana against Ben, 6" in words.detail
    assert said(table).startswith("Ben is the champion of the evening The score: Ben 4 points")
    assert said(table).endswith("Ben had the fastest hand Ana won the closest call")
    table.until(lambda _: shows(table.lit().panels[2], ink(icons.CROWN, GOLD)))

    table.tap(2)
    table.hold(3)
    assert table.scene.finale
    table.tap("table")
    assert not table.scene.finale and table.scene.score.games == 3
    win(table, 1)
    assert points(table) == {"Ana": 2, "Ben": 0, "Cy": 1}


def test_the_score_is_rehearsed_before_the_game_that_changes_it(table):
    win(table, 1)
    rehearsed = phrases(NAMES, ENGLISH) | evening.phrases(table.scene.score, ENGLISH)
    win(table, 1)
    assert {part for cue in table.cues for part in cue.speech} <= rehearsed


def test_a_result_that_a_challenge_undoes_leaves_no_points(table):
    win(table, 1)
    table.tap("table")
    table.hold(2)
    table.tap("table")
    assert (table.scene.phase, table.scene.score.games) == ("play", 0)


@pytest.mark.parametrize(("hours", "games"), [(1, 2), (9, 0)])
def test_the_score_outlasts_a_power_cut_but_not_the_night(tmp_path, monkeypatch, hours, games):
    with Table(tmp_path) as table:
        win(table, 1)
        win(table, 1)
    step_the_clock(monkeypatch, hours * 3600)
    for _ in range(2):
        with Table(tmp_path) as table:
            assert (table.scene.phase, table.scene.score.games) == ("lobby", games)


def test_a_player_sits_out_and_comes_back_to_their_cards_during_play(table):
    table.deal(THREE, names=NAMES)
    table.flip(1)
    table.hold("table")
    table.hold(1)
    assert said(table) == "Ana sits out"
    assert shows(table.lit().panels[1], ink(icons.AWAY, AMBER))
    table.cover_plates(2, 3)
    table.tap("table")
    table.flip(2, 3)
    table.tap(1)
    assert (table.scene.turn, table.seat(1).away) == (2, True)
    table.cover_plates(1, 2, 3)
    table.hold(1)
    assert (table.scene.turn, table.seat(1).draw, table.seat(1).next_deal) == (1, 3, True)


def test_everyone_leaning_on_their_buttons_loses_nothing(table):
    table.deal(DUEL)
    table.hold("table")
    table.hold(1)
    table.hold(2)
    table.tap("table")
    assert table.scene.phase == "paused" and "two players" in caption(table.scene, ENGLISH).detail
    table.hold(2)
    table.hold(1)
    table.tap("table")
    table.flip(1, 2)
    assert table.result()["draw"] == {"1": ["1-green", "11-green"], "2": ["2-purple", "12-purple"]}


def test_whoever_still_sits_out_at_the_end_is_told_how_to_get_into_the_next_game(table):
    table.deal(THREE | {1: "7-green"}, names=NAMES)
    table.hold("table")
    table.hold(3)
    table.tap("table")
    table.flip(1, 2)
    table.grab(1)
    assert said(table).endswith("Cy tap your button to be in the next game")
    assert (table.seat(3).place, table.seat(3).next_deal) == (2, False)
    table.tap(3)
    assert table.seat(3).next_deal


def test_sitting_out_outlasts_a_restart(tmp_path):
    with Table(tmp_path) as table:
        table.deal(THREE)
        table.hold("table")
        table.hold(3)
    with Table(tmp_path) as table:
        assert (table.seat(3).away, table.seat(3).next_deal) == (True, False)
        table.hold(3)
        assert (table.seat(3).away, table.seat(3).draw) == (False, 3)


def test_a_latecomer_is_in_the_next_deal_and_startles_nobody(table):
    table.deal({1: "7-green", 2: "7-purple 2-purple"})
    table.flip(1, 2)
    heard = len(table.cues)
    for _ in range(2):
        table.tap(5)
    assert table.seat(5).next_deal and len(table.cues) == heard
    assert any(map(any, table.lit().strips[5]))
    table.grab(1)
    table.tap(6)
    assert said(table) == "Seat 6 is in the next game"
    table.hold("table")
    assert list(table.recorded().deal.draw) == [1, 2, 5, 6]


def test_two_presses_end_a_game_with_real_cards_and_the_table_then_opens_again(table):
    table.act(Prefer(rules={"cards": "real"}))
    table.deal(dict.fromkeys((1, 2, 3), ""), cards="real", names=NAMES)
    table.until(lambda scene: scene.on_duty)
    table.tap(1)
    table.wait(300)
    table.grab(3)
    table.hold("table")
    assert (table.scene.phase, said(table)) == ("paused", "Who has won?")
    table.tap(2)
    words = caption(table.scene, ENGLISH)
    assert words.title == "Ben wins!"
    assert "Grabs won: Cy 1. Fastest hand: Cy, 0.42\xa0s." in words.detail
    assert said(table) == "Ben wins the game"
    assert table.result()["places"] == {"2": 1}
    table.wait(11_000)
    assert table.scene.open_table and table.scene.on_duty and table.scene.score.games == 1


@pytest.mark.parametrize("asking", [False, True])
def test_ending_a_game_early_keeps_the_win_of_whoever_is_out(table, asking):
    table.deal(THREE | {1: "7-green", 4: "5-green 6-green"}, names=NAMES)
    table.flip(1, 2)
    table.grab(1)
    if asking:
        table.act(Command("challenge"))
    table.hold("table")
    table.act(Command("lobby"))
    table.wait(50)
    assert (table.scene.phase, table.seat(1).place) == ("result", 1)
    assert isinstance(table.recorded().inputs[-1], Finish)


def three_way_duel(table):
    table.deal(THREE_WAY, pot="5-green 6-green 8-green")
    table.flip(1, 2, 3)
    table.grab(1)
    table.wait(8000)


def test_the_share_that_the_winner_has_tapped_to_stands_when_the_time_runs_out(table):
    three_way_duel(table)
    table.tap(1)
    table.wait(8000)
    assert table.scene.prompt
    table.until(lambda scene: scene.call)
    assert table.scene.call.taken == {2: 5, 3: 1}


def test_a_share_that_is_being_typed_outlasts_the_time_and_a_restart(tmp_path):
    with Table(tmp_path) as table:
        three_way_duel(table)
        table.act(Reply(1, share={2: 1, 3: 3}, final=False))
    with Table(tmp_path) as table:
        table.tap("table")
        table.until(lambda scene: scene.prompt)
        assert table.scene.prompt.own_split == {2: 1, 3: 3}
        table.until(lambda scene: scene.call)
        assert table.scene.call.taken == {2: 2, 3: 4}

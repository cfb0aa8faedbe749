"""People who come and go, with and without phones, over restarts and from week to week."""

from functools import partial

import pytest

from jstotem.config.schema import Buttons, Leds, Totem, Web
from jstotem.controller.actions import Break, Command, Player, Prefer, Sit, StepAway
from jstotem.drivers import calendar
from jstotem.sensing.readings import Connections
from jstotem.show.words import ENGLISH, caption
from tests.support.calendar import step_the_clock
from tests.support.records import jstotem, wins
from tests.support.table import Table

WEEK_S = 7 * 86_400
FOUR_BUTTONS = {"buttons": Buttons(backend="mock", seats=(5, 6, 12, 13)), "web": Web(port=0)}
STARTER = {"totem": Totem(sensor="pico"), "leds": Leds(enabled=False, plain=(10, 9, 11, 26))}
THREE = {1: "7-green 1-green", 2: "7-purple 2-green", 3: "9-green 3-green"}


def first_seat_wins(table, **names):
    table.deal({1: "7-green", 2: "7-purple 2-purple"}, names=dict(enumerate(names.values(), 1)))
    table.flip(1, 2)
    table.grab(1)
    table.until(lambda scene: scene.phase == "result")


def score(table):
    return {player.name: player.points for player in table.scene.score.players}


def next_deal(table):
    return {seat.seat: seat.next_name for seat in table.scene.seats if seat.next_deal}


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """A Pi, whose clock cannot be trusted until this file exists."""
    monkeypatch.setattr(calendar, "DEVICE_TREE", tmp_path)
    monkeypatch.setattr(calendar, "SYNCHRONISED", tmp_path / "synchronized")
    return calendar.SYNCHRONISED


@pytest.mark.parametrize("cards", ["virtual", "real"])
def test_a_seat_that_is_given_up_stops_no_game_and_is_not_dealt_in_again(tmp_path, cards):
    with Table(tmp_path, **FOUR_BUTTONS) as table:
        table.act(Prefer(rules={"cards": cards}))
        for seat in (1, 2):
            table.act(Sit(seat, "person"))
        table.join(5, "Eve")
        table.act(Command("deal"))
        table.until(lambda scene: scene.phase == "play")
        table.phone(5, "freed")
        table.wait(4000)
        assert (table.seat(5).left, "paused" in {s.phase for s in table.scenes}) == (True, False)
        table.call(table.game_loop.change, table.game_loop.controller.put_away)
        table.act(Command("deal"))
        table.wait(8000)
        assert ([s.seat for s in table.scene.seats if s.joined], table.scene.phase) == (
            [1, 2],
            "play",
        )


def test_whoever_takes_a_seat_that_was_given_up_plays_the_next_game_as_themselves(tmp_path):
    with Table(tmp_path) as table:
        table.join(1, "Chloe")
        table.deal(THREE)
        table.phone(1, "freed")
        table.join(1, "Finn")
        assert (table.seat(1).name, table.seat(1).left, next_deal(table)[1]) == (
            "Chloe",
            True,
            "Finn",
        )
        first_seat_wins(table)
        table.settle_records()
        assert (wins(table.games)["Finn"], wins(table.games)["Chloe"]) == (1, 0)


def test_a_phone_that_goes_home_during_a_question_holds_nothing_up(tmp_path):
    with Table(tmp_path) as table:
        table.join(3, "Eve")
        table.deal(THREE)
        table.flip(1, 2)
        table.grab(None)
        table.phone(3, "disconnected")
        assert "Eve" in caption(table.scene, ENGLISH).detail
        table.act(Command("resume"))
        table.wait(8000)
        assert (table.scene.phase, table.seat(3).away) == ("play", True)


def test_the_second_sam_stays_himself_when_the_first_leaves_or_he_is_renamed(tmp_path):
    with Table(tmp_path) as table:
        table.join(2, "Sam")
        table.join(1, "Sam")
        first_seat_wins(table)
        table.phone(2, "freed")
        table.act(Sit(2, "person"))
        first_seat_wins(table)
        jstotem("players", "rename", "Sam 2", "Sammy", "--dir", table.games)
        table.settle_records()
        first_seat_wins(table)
        assert score(table) == {"Sammy": 3, "Sam": 0, "": 0}
        jstotem("undo", "--dir", table.games)
        table.settle_records()
        assert (next_deal(table)[1], wins(table.games)) == (
            "Sam 2",
            {"Sam 2": 3, "Sam": 0, "Seat 2": 0},
        )


@pytest.mark.parametrize(
    ("before", "typed", "meaning", "expected"),
    [
        ("Cy", "Cyril", "correction", {"Cyril": 2}),
        ("Cy", "Cyril", "new", {"Cy": 1, "Cyril": 1}),
        ("Cy", "Cyril", None, {"Cy": 1, "Cyril": 1}),
        ("Cy", "CY", None, {"CY": 2}),
        ("", "Cyril", None, {"Cyril": 2}),
    ],
)
def test_a_name_typed_between_games_reaches_the_score_and_the_records(
    tmp_path, before, typed, meaning, expected
):
    with Table(tmp_path) as table:
        first_seat_wins(table, a=before, b="Ben")
        table.act(Player(1, typed, meaning=meaning))
        first_seat_wins(table)
        table.settle_records()
        assert score(table) == wins(table.games) == expected | {"Ben": 0}


def test_a_restart_keeps_a_player_who_came_back_and_the_champions_screen(tmp_path):
    with Table(tmp_path) as table:
        table.deal(THREE)
        table.act(StepAway(3))
        table.act(Break(3, away=False))
    with Table(tmp_path) as table:
        assert list(next_deal(table)) == [1, 2, 3]
        first_seat_wins(table, a="Ana", b="Ben")
        table.act(Command("end-evening"))
    with Table(tmp_path) as table:
        assert (table.scene.finale, score(table)) == (True, {"Ana": 1, "Ben": 0})
        assert next_deal(table) == {}


@pytest.mark.parametrize("sections", [{}, STARTER], ids=["full-table", "starter"])
@pytest.mark.parametrize("phone_first", [True, False])
def test_the_seats_can_be_tested_beside_a_phone_with_no_button(tmp_path, sections, phone_first):
    with Table(tmp_path, **FOUR_BUTTONS, **sections) as table:
        table.wait(1000)
        steps = [lambda: table.join(5, "Eve"), lambda: table.act(Command("test-seats"))]
        for step in steps if phone_first else reversed(steps):
            step()
        table.wait(500)
        assert table.scene.checkup.stage == "seats"


def test_after_a_restart_a_phone_is_dealt_in_only_once_it_is_back(tmp_path):
    with Table(tmp_path, **FOUR_BUTTONS) as table:
        table.join(5, "Eve")
        table.join(6, "Gus")
    with Table(tmp_path, **FOUR_BUTTONS) as table:
        assert (next_deal(table), table.seat(5).reserved) == ({}, True)
        table.phone(5, "connected")
        table.act(Sit(6, "nobody"))
        assert (next_deal(table), len(table.scene.seats)) == ({5: "Eve"}, 5)


@pytest.mark.parametrize("how", ["switched off", "asleep"])
def test_a_week_later_the_seats_are_free_and_the_score_is_new(tmp_path, monkeypatch, how):
    with Table(tmp_path, **FOUR_BUTTONS) as table:
        first_seat_wins(table, a="Ana", b="Ben")
        table.join(5, "Eve")
        table.phone(5, "disconnected")
        if how == "asleep":
            step_the_clock(monkeypatch, WEEK_S)
            table.wait(1500)
            assert (next_deal(table), score(table), len(table.scene.seats)) == ({}, {}, 4)
    step_the_clock(monkeypatch, WEEK_S)
    with Table(tmp_path, **FOUR_BUTTONS) as table:
        assert (next_deal(table), score(table), len(table.scene.seats)) == ({}, {}, 4)
        table.tap(1)
        assert next_deal(table) == {1: "Ana"}


def test_a_clock_that_is_set_late_ends_last_weeks_evening_and_not_tonights(
    tmp_path, pi, monkeypatch
):
    with Table(tmp_path, **FOUR_BUTTONS) as table:
        first_seat_wins(table, a="Ana", b="Ben")
        table.join(5, "Eve")
    with Table(tmp_path, **FOUR_BUTTONS) as table:
        assert next_deal(table) == {}
        first_seat_wins(table, a="Cleo", b="Dev")
        step_the_clock(monkeypatch, WEEK_S)
        pi.touch()
        table.wait(1500)
        assert (score(table), len(table.scene.seats)) == ({"Cleo": 1, "Dev": 0}, 4)
        assert next_deal(table) == {1: "Cleo", 2: "Dev"}


def test_last_weeks_paused_game_can_be_played_on_by_a_new_phone(tmp_path, monkeypatch):
    with Table(tmp_path, **FOUR_BUTTONS) as table:
        table.join(5, "Eve")
        table.deal({1: "7-green 1-green", 5: "7-purple 2-green"})
    step_the_clock(monkeypatch, WEEK_S)
    with Table(tmp_path, **FOUR_BUTTONS) as table:
        assert (table.scene.phase, table.seat(5).reserved) == ("paused", False)
        table.join(5, "eve")
        table.act(Command("resume"))
        table.wait(8000)
        assert (table.scene.phase, table.seat(5).left) == ("play", False)


def test_resetting_the_house_rules_leaves_real_cards_on(tmp_path):
    with Table(tmp_path) as table:
        table.act(Prefer(rules={"cards": "real", "ending": "first-out"}))
        table.act(Prefer(reset_rules=True))
        assert (table.scene.options.rules.cards, table.scene.options.rules.ending) == (
            "real",
            "last-two",
        )


def test_a_gap_in_the_wifi_leaves_nobody_out_of_the_deal_and_a_long_silence_does(tmp_path):
    with Table(tmp_path, **FOUR_BUTTONS) as table:
        table.join(5, "Eve")
        silent = Connections(silent=frozenset({5}))
        table.call(table.game_loop.change, partial(table.game_loop.controller.sense, 0, silent))
        table.wait(2000)
        assert next_deal(table) == {5: "Eve"}
        table.wait(1500)
        assert next_deal(table) == {}

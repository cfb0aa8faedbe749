"""What the table does about a seat's phone, through the wiring of `jstotem run`."""

import pytest

from jstotem.config.schema import Buttons, Leds, Web
from jstotem.controller.actions import Break, Command, StepAway
from jstotem.show.scene import Banner
from jstotem.show.words import ENGLISH, caption
from tests.support.table import Table

DRAW = {1: "7-green 1-green", 2: "7-purple 2-green", 3: "9-green 3-green"}
TWO_BUTTONS = Buttons(backend="mock", seats=(5, 6))


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        table.join(2, "Ben")
        table.deal(DRAW, names={2: "Ben"})
        yield table


def test_a_reload_goes_unnoticed_and_a_phone_that_stays_away_pauses_the_game(table):
    table.phone(2, "disconnected")
    table.wait(2500)
    table.phone(2, "connected")
    table.wait(2500)
    assert "paused" not in {scene.phase for scene in table.scenes}

    table.phone(2, "disconnected")
    table.wait(3100)
    assert (table.scene.pause_reason, table.seat(2).phone) == ("phone", "away")
    assert "Ben" in caption(table.scene, ENGLISH).detail
    table.phone(2, "connected")
    assert table.scene.phase == "count-in"


def test_no_duel_is_lost_while_a_phone_is_away(table):
    table.flip(1, 2)
    table.phone(2, "disconnected")
    table.grab(1)
    assert (table.scene.phase, table.scene.call) == ("paused", None)
    table.phone(2, "connected")
    table.until(lambda scene: scene.on_duty)
    table.grab(2)
    assert (table.scene.call.kind, table.scene.call.seat) == ("duel", 2)


def test_playing_on_first_waits_for_a_phone_and_then_lets_its_player_sit_out(table):
    table.act(Command("pause"))
    table.phone(2, "disconnected")
    table.wait(5000)
    table.tap("table")
    assert (table.scene.pause_reason, table.seat(2).away) == ("phone", False)
    table.tap("table")
    table.until(lambda scene: scene.phase == "play")
    assert (table.seat(2).away, table.seat(2).draw) == (True, 2)
    table.phone(2, "connected")
    table.act(Break(2, away=False))
    assert (table.seat(2).away, table.scene.phase) == (False, "play")


def test_a_seat_that_turns_to_its_button_is_not_waited_for(table):
    table.phone(2, "disconnected")
    table.tap(2)
    table.wait(5000)
    assert (table.scene.phase, table.seat(2).phone) == ("play", None)


def test_a_player_steps_away_and_the_others_play_on(table):
    table.act(StepAway(2))
    table.phone(2, "disconnected")
    table.until(lambda scene: scene.phase == "play")
    table.wait(5000)
    assert (table.scene.phase, table.seat(2).away) == ("play", True)


def test_a_phone_brings_in_a_seat_that_has_no_button_or_leds(tmp_path):
    with Table(tmp_path, buttons=TWO_BUTTONS, leds=Leds(plain=(26, 27))) as table:
        table.join(5, "Eve")
        table.tap(1)
        assert [seat.name for seat in table.scene.seats if seat.joined] == ["", "Eve"]
        assert len(table.lit().panels) == 2
        table.phone(5, "freed")
        assert len(table.scene.seats) == 2


def test_a_game_with_such_a_seat_outlasts_a_restart(tmp_path):
    with Table(tmp_path, buttons=TWO_BUTTONS, web=Web(port=0)) as table:
        table.deal(DRAW)
        table.flip(1)
    with Table(tmp_path, buttons=TWO_BUTTONS, web=Web(port=0)) as table:
        assert (table.scene.pause_reason, table.seat(3).joined) == ("restart", True)


def test_a_pairing_code_stays_up_until_it_is_taken_away_or_play_begins(table):
    table.act(Command("pause"))
    table.call(table.game_loop.show_code, "424242")
    table.wait(95_000)
    assert table.scene.banner == Banner("code", "424242")
    table.act(Command("resume"))
    table.act(Command("pause"))
    assert table.scene.banner is None

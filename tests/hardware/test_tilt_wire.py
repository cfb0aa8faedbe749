"""A starter's tilt wire breaks just as the winner of a duel puts the totem down."""

from msgspec.structs import replace

from jstotem.config import schema
from jstotem.sources.pico import lines
from tests.support.deals import DUEL
from tests.support.mpr121 import CONFIG, Mpr121Table
from tests.support.table import Table


def cards(table):
    return [seat.draw + seat.face_up for seat in table.scene.seats[:2]]


def duel(table, hand, break_the_wire):
    """Seat 1 wins it. Gives each seat's cards once play has gone on."""
    table.wait(1500)
    table.deal(DUEL)
    table.flip(1, 2)
    table.wait(300)
    table.grab(hand, ms=500)
    break_the_wire()
    table.wait(600)
    if table.scene.prompt.about == "grab":
        table.hold(1)
    table.wait(30_000 if table.scene.tilted else 5000)
    assert table.scene.may_flip and not (table.scene.prompt or table.scene.tilted)
    return cards(table)


def test_the_mpr121_starter_plays_on_with_the_duel_standing(tmp_path):
    with Mpr121Table(tmp_path) as table:
        assert duel(table, "hand", lambda: table.switch("tilt", False)) == [2, 4]
        assert not any(scene.tilted for scene in table.scenes)


def test_the_pico_starter_does_too_and_says_that_it_cannot_feel_a_fall(tmp_path):
    def lose_the_accelerometer():
        table.peer.totem.flag(table.now_us, lines.NO_ACCELEROMETER, True)
        table.peer.stir()

    with Table(tmp_path, totem=schema.Totem(sensor="pico")) as table:
        assert duel(table, None, lose_the_accelerometer) == [2, 4]
        assert table.faults == ["no-tilt-sensor"]


def test_with_a_switch_that_is_closed_while_it_stands_it_is_given_up_on(tmp_path):
    buttons = replace(CONFIG.buttons, backend="mock", tilt_closed="upright")
    with Mpr121Table(tmp_path, buttons=buttons) as table:
        assert duel(table, "hand", lambda: table.switch("tilt", False)) == [2, 4]
        assert table.faults == ["stuck-button"]

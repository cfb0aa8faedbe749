"""The MPR121's faults, through `jstotem run`'s wiring: say why, penalise nobody, recover."""

import errno
from random import Random

import pytest
from msgspec.structs import replace

from jstotem.config import schema
from jstotem.config.thresholds import Thresholds
from jstotem.rules.inputs import Touch
from jstotem.show import words
from jstotem.sources.mpr121 import registers as reg
from jstotem.sources.mpr121.driver import STAMP_US
from tests.support.deals import DUEL
from tests.support.mpr121 import CONFIG, Mpr121Table
from tests.support.table import Table

GRIP = (3, 4, 5, 6)


@pytest.fixture
def table(tmp_path):
    with Mpr121Table(tmp_path) as table:
        yield table


@pytest.fixture
def duel(table):
    table.deal(DUEL)
    table.flip(1, 2)
    return table


def rings(table):
    return [hand.rings for hand in table.scene.hands]


def said(table):
    return " ".join(words.explain(fault, words.ENGLISH) for fault in table.scene.faults)


def landings(table):
    game = table.game_loop.controller.game
    return [game.host_us(move.at) for move in table.recorded().inputs if isinstance(move, Touch)]


def goes_on_unharmed(table):
    table.until(lambda scene: not scene.faults and not scene.hands)
    assert table.scene.phase == "paused" and not any(scene.call for scene in table.scenes)
    table.tap("table")
    table.until(lambda scene: scene.phase == "play")
    assert (table.seat(1).face_up, table.seat(2).face_up) == (1, 1)
    table.touch("after", GRIP)
    table.wait(50)
    assert rings(table) == [GRIP]


def test_a_healthy_starter_has_no_fault_of_any_kind(table):
    table.touch("a", GRIP, pf=30)
    table.wait(50)
    assert rings(table) == [GRIP]
    assert not any(scene.faults for scene in table.scenes)


@pytest.mark.parametrize("late_ms", [0, 10, 60])
@pytest.mark.parametrize("pf", [2.5, 30])
def test_a_landing_has_the_kernels_stamp_however_late_the_edge_is_delivered(duel, late_ms, pf):
    duel.board.irq_late_us = 1000 * late_ms
    landed = duel.now_us + 1700
    duel.touch("a", GRIP, after=1.7, pf=pf)
    duel.wait(200)
    assert abs(landings(duel)[0] - landed) <= STAMP_US
    assert duel.scene.prompt


def test_a_finger_on_a_ring_that_its_neighbours_had_tripped_is_seen_without_an_interrupt(table):
    table.touch("a", (3, 5), pf=30)
    table.wait(100)
    interrupts = table.game_loop.sensor.interrupts
    table.touch("a", (3, 4, 5), pf=30)
    table.wait(25)
    assert (rings(table), table.game_loop.sensor.interrupts) == ([(3, 4, 5)], interrupts)


def test_a_flip_does_not_wait_for_the_chip(table):
    table.deal(DUEL)
    for seat in (1, 2):
        table.until(lambda scene: scene.may_flip)
        table.wait(3 * seat)
        table.switch(seat, True)
        table.wait(table.config.buttons.guard_ms + 0.01)
        assert table.seat(seat).face_up == 1


def test_with_i2c_off_the_table_starts_and_says_how_to_turn_it_on(tmp_path):
    absent = schema.Mpr121(device=str(tmp_path / "i2c-1"))
    with Table(tmp_path, totem=CONFIG.totem, mpr121=absent) as table:
        assert table.faults == ["totem-absent"]
        assert "to turn I2C on" in said(table) and "USB" not in said(table)


def test_a_missing_chip_is_named_and_found_when_it_comes(tmp_path):
    with Mpr121Table(tmp_path, lambda board: board.unplug()) as table:
        assert "no MPR121 answers at 0x5a on /dev/i2c-1" in said(table)
        table.board.plug_in()
        table.wait(700)
        assert table.faults == []


def test_a_cable_pulled_in_a_grab_is_neither_a_grab_nor_a_knock_over(duel):
    duel.touch("a", GRIP)
    duel.wait(60)
    duel.pull_cable()
    duel.wait(25_000)
    assert (duel.scene.pause_reason, duel.faults) == ("totem-absent", ["totem-absent"])
    duel.plug_cable_in()
    duel.wait(3000)
    assert duel.faults == ["totem-held"], "the hand is still on it"
    duel.touch("a", ())
    goes_on_unharmed(duel)


def test_one_bus_error_costs_nothing(duel):
    duel.board.errors = [errno.EIO, errno.EREMOTEIO]
    landed = duel.now_us
    duel.touch("a", GRIP)
    duel.wait(200)
    assert duel.scene.prompt and not any(scene.faults for scene in duel.scenes)
    assert abs(landings(duel)[0] - landed) <= STAMP_US


def test_a_jammed_bus_pauses_the_game(duel):
    duel.board.errors = [errno.ETIMEDOUT] * 5
    duel.wait(100)
    assert duel.faults == ["totem-babbling"] and "/dev/i2c-1: Connection timed out" in said(duel)
    goes_on_unharmed(duel)


def test_ones_from_a_loose_wire_are_no_touch(duel):
    duel.board.chip.read = lambda length: b"\xff" * length
    duel.wait(100)
    assert "impossible readings" in said(duel)
    duel.wait(1000)
    del duel.board.chip.read
    goes_on_unharmed(duel)


def test_a_chip_that_lost_its_power_is_set_up_again(duel):
    duel.board.chip.reset()
    duel.wait(100)
    assert duel.scene.pause_reason == "totem-rebooted" and "lost its power" in said(duel)
    goes_on_unharmed(duel)


BREAKDOWNS = {
    "is stopped": lambda chip: chip.write(bytes([reg.ELECTRODE_CONFIG, 0])),
    "runs fewer electrodes": lambda chip: chip.write(bytes([reg.ELECTRODE_CONFIG, 3])),
    "freezes": lambda chip: setattr(chip, "frozen", True),
    "latches with every electrode on": lambda chip: setattr(chip, "latched", 0x0FFF),
    "latches with the rings on": lambda chip: setattr(chip, "latched", 0x03FF),
    "trips its over-current flag": lambda chip: chip.trip(),
}


@pytest.mark.parametrize("breakdown", BREAKDOWNS)
@pytest.mark.parametrize("after_ms", [10, 390])
def test_a_chip_that_breaks_down_is_noticed_in_a_second_and_set_up_again(duel, breakdown, after_ms):
    duel.wait(after_ms)
    BREAKDOWNS[breakdown](duel.board.chip)
    duel.until(lambda scene: scene.faults, 1000)
    goes_on_unharmed(duel)


def test_a_chip_that_freezes_under_a_hand_leaves_no_hand_behind(table):
    table.touch("a", GRIP)
    table.wait(300)
    table.board.chip.frozen = True
    table.touch("a", ())
    table.until(lambda scene: scene.faults, 1000)
    table.until(lambda scene: not scene.faults and not scene.hands, 4000)


@pytest.mark.parametrize("speed", [0.65, 1.35])
def test_no_grab_is_lost_to_the_checks_whatever_the_chips_clock(tmp_path, speed):
    with Mpr121Table(tmp_path, chip={"speed": speed}) as table:
        for _ in range(25):
            table.touch("a", GRIP)
            table.wait(30)
            assert rings(table) == [GRIP]
            table.wait(791)
            table.touch("a", ())
            table.wait(788)
        assert not any(scene.faults for scene in table.scenes)


def test_noise_pauses_the_game_and_it_goes_on_by_itself_with_no_call(duel):
    rng = Random(1)
    for step in range(100):
        for ring in GRIP:
            duel.touch(ring, [ring], after=4 * step, pf=rng.uniform(-4, 25))
    for ring in GRIP:
        duel.touch(ring, (), after=400)
    duel.wait(200)
    assert duel.faults == ["totem-noisy"] and "charger" in said(duel)
    duel.until(lambda scene: scene.phase == "play")
    assert not any(scene.call or scene.prompt for scene in duel.scenes) and not rings(duel)


def test_wires_that_shift_are_no_grab_and_do_not_hide_the_next(duel):
    duel.touch("wires", (2, 3), pf=2.5)
    duel.wait(2000)
    assert not any(scene.hands or scene.prompt for scene in duel.scenes)
    landed = duel.now_us
    duel.touch("a", (1, 2, 3, 4))
    duel.wait(200)
    assert abs(landings(duel)[0] - landed) <= STAMP_US and rings(duel) == [(1, 2, 3, 4)]


def test_a_grab_with_no_interrupt_is_not_judged_and_does_not_end_the_interrupts(duel):
    duel.board.irq_late_us = None
    duel.grab("a")
    assert "check the wire from IRQ to GPIO4" in said(duel)
    duel.board.irq_late_us = 0
    goes_on_unharmed(duel)


def test_a_grab_that_was_read_too_late_to_order_is_not_judged(duel):
    duel.touch("a", (1, 2), after=5)
    duel.touch("b", (6, 7, 8), after=75)
    duel.call(lambda: setattr(duel.loop, "now", duel.loop.now + 0.1))
    duel.grab("a", (1, 2))
    duel.touch("b", ())
    assert "ms late" in said(duel)
    goes_on_unharmed(duel)


def test_a_start_under_a_hand_is_put_right_when_it_lets_go(tmp_path):
    with Mpr121Table(tmp_path, lambda board: board.touch(1, "a", GRIP)) as table:
        table.deal(DUEL)
        table.flip(1, 2)
        table.touch("a", ())
        table.wait(200)
        assert table.faults == ["totem-held"] and "hand" in said(table)
        goes_on_unharmed(table)


def test_a_long_hold_is_neither_swallowed_nor_called_stuck(table):
    table.touch("a", (4, 5), pf=4)
    table.wait(70_000)
    assert rings(table) == [(4, 5)]
    table.touch("a", ())
    table.wait(200)
    assert not table.scene.hands and not any(scene.faults for scene in table.scenes)


def test_a_drop_of_water_is_left_out_and_then_becomes_the_baseline(tmp_path):
    with Mpr121Table(tmp_path, thresholds=Thresholds(stuck_s=1, adopt_s=3)) as table:
        table.touch("drop", [7], pf=3)
        table.wait(1100)
        assert (table.faults, rings(table)) == (["stuck-pad"], [])
        table.wait(2200)
        assert table.faults == []
        table.touch("a", [7], pf=7)
        table.wait(50)
        assert rings(table) == [(7,)]


def test_a_shorted_ring_is_reported_and_the_others_play_on(table):
    table.board.chip.set_pf(0, 1e6)
    table.wait(100)
    assert (table.faults, rings(table)) == (["stuck-pad"], [])


def test_the_thresholds_are_settings_ring_by_ring(tmp_path):
    thresholds = Thresholds(touch_pf=(0.5, *[1] * 8, 5), release_pf=0.3)
    with Mpr121Table(tmp_path, thresholds=thresholds) as table:
        table.touch("a", (0, 4), pf=0.7)
        table.touch("b", [9], pf=4)
        table.touch("c", [2], pf=7)
        table.wait(50)
        assert rings(table) == [(0, 2)]


def test_with_no_tilt_switch_it_says_that_it_cannot_feel_a_fall(tmp_path):
    buttons = replace(CONFIG.buttons, backend="mock", tilt=None)
    with Mpr121Table(tmp_path, buttons=buttons) as table:
        assert table.faults == ["no-tilt-sensor"]

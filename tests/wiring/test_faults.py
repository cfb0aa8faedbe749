"""Each fault is reported, and stops nothing that it need not."""

import errno
import os
import sys
import threading
from random import Random
from types import SimpleNamespace

import pytest

from jstotem.config import schema
from jstotem.drivers.supply import Supply
from jstotem.errors import UserError
from jstotem.show.words import ENGLISH, explain
from jstotem.sources.pico import lines
from tests.support.deals import DUEL
from tests.support.table import Table

WON = [{"call": "duel", "seat": 1, "by": "first"}]


@pytest.fixture
def duel(tmp_path):
    with Table(tmp_path) as table:
        table.deal(DUEL)
        table.flip(1, 2)
        yield table


def play_a_duel(table):
    table.deal(DUEL)
    table.flip(1, 2)
    table.grab(1)
    assert table.scene.call.seat == 1


def test_a_totem_absent_at_boot_is_waited_for(tmp_path):
    with Table(tmp_path, plugged=False) as table:
        for switch in (1, 2, "table"):
            table.tap(switch)
        assert (table.faults, table.scene.refused.why) == (["totem-absent"], "totem")
        table.peer.plug_in()
        table.until(lambda scene: not scene.faults)
        play_a_duel(table)


def unplug(table):
    table.peer.unplug()
    table.wait(1000)
    return table.peer.plug_in  # a new pty, as a hub comes back under a new number


def damage(make):
    def fault(table):
        table.peer.wire = lambda data: table.peer.cable.send(make(data))
        table.wait(1500)
        return lambda: setattr(table.peer, "wire", table.peer.cable.send)

    return fault


def reboot(table):
    table.peer.reboot(boot=2)
    table.wait(300)
    return lambda: None


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        (unplug, "totem-absent"),
        (reboot, "totem-rebooted"),
        (damage(lambda _: b""), "totem-silent"),
        (damage(lambda data: Random(data).randbytes(200)), "totem-babbling"),
        (damage(lambda _: lines.frame("H", "00", version=1)), "totem-version"),
    ],
)
def test_a_fault_in_mid_grab_pauses_says_why_and_costs_nobody(duel, fault, why):
    playing = duel.lit()
    duel.touch(2, [4, 5])
    duel.tilt(True, after=10)
    duel.wait(40)
    fix = fault(duel)
    assert (duel.scene.phase, duel.scene.pause_reason) == ("paused", why)
    assert duel.lit() != playing
    duel.touch(2, [])
    duel.tilt(False)
    fix()
    duel.until(lambda scene: not scene.faults)
    duel.wait(200)
    duel.tap("table")
    duel.until(lambda scene: scene.phase == "play")
    duel.grab(1)
    assert duel.result()["calls"] == WON


def test_other_firmware_prints_the_command_that_updates_it(duel, caplog):
    damage(lambda _: lines.frame("Q", "00", version=1))(duel)
    assert "jstotem flash hub" in explain(duel.scene.faults[0], ENGLISH)
    assert "jstotem flash hub" in caplog.text


def test_a_pause_cannot_end_while_the_totem_is_away(duel):
    unplug(duel)
    duel.tap("table")
    assert (duel.scene.phase, duel.scene.refused.why) == ("paused", "totem")


def test_a_delayed_touch_still_comes_before_a_later_flip(duel):
    duel.wait(1000)
    held = []
    duel.peer.wire = held.append
    duel.touch(2, [4, 5], after=5)
    duel.switch(1, True, after=7)
    duel.wait(200)
    duel.peer.cable.send(b"".join(held))
    duel.peer.wire = duel.peer.cable.send
    duel.wait(100)
    assert duel.result()["calls"] == [{"call": "duel", "seat": 2, "by": "first"}]
    assert duel.seat(1).draw == 4


def test_a_button_held_at_boot_does_nothing_and_is_reported(tmp_path):
    with Table(tmp_path, held=(3, "table")) as table:
        table.wait(3000)
        assert [(f.kind, f.switches) for f in table.scene.faults] == [
            ("stuck-button", ("table", 3))
        ]
        table.switch(3, False)
        table.switch("table", False)
        table.wait(100)
        assert (table.faults, table.seat(3).joined, table.scene.menu) == ([], False, None)


def test_a_button_that_sticks_is_reported_and_the_game_goes_on(duel):
    duel.switch(5, True)
    duel.wait(21_000)
    duel.grab(1)
    assert (duel.faults, duel.result()["calls"]) == (["stuck-button"], WON)


def test_the_table_flips_for_a_seat_whose_button_is_stuck(tmp_path):
    with Table(tmp_path, held=(2,)) as table:
        table.deal(DUEL)
        table.flip(1)
        table.until(lambda scene: scene.seats[1].top)
        table.grab(2)
        assert table.scene.call.kind == "duel"


def test_the_seats_stand_in_for_a_stuck_table_button(duel):
    duel.switch("table", True)
    duel.wait(2000)
    duel.tap(1)
    assert duel.scene.phase == "paused"
    duel.wait(20_000)
    duel.tap(1)
    assert duel.scene.phase == "count-in"


def test_a_tilt_switch_with_a_broken_wire_is_given_up_on(tmp_path):
    buttons = schema.Buttons(backend="mock", tilt=25, tilt_closed="upright")
    with Table(tmp_path, buttons=buttons) as table:
        assert table.scene.tilted
        play_a_duel(table)
        assert "tilt switch" in explain(table.scene.faults[0], ENGLISH)


def test_pressing_harder_when_the_table_stops_forfeits_nothing(duel):
    unplug(duel)
    duel.hold(1)
    assert (duel.scene.phase, duel.seat(1).left) == ("paused", False)


@pytest.mark.parametrize(
    ("flag", "fault"), [(lines.STUCK_PAD, "stuck-pad"), (lines.NO_ACCELEROMETER, "no-tilt-sensor")]
)
def test_a_faulty_sensor_is_reported_and_the_game_goes_on(duel, flag, fault):
    duel.peer.totem.flag(duel.now_us, flag, True)
    duel.grab(1)
    assert (duel.faults, duel.result()["calls"]) == ([fault], WON)


def test_a_dead_gpio_thread_pauses_and_asks_for_a_restart(duel, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", SimpleNamespace(_notify_thread=threading.Thread()))
    duel.wait(1500)
    assert duel.scene.pause_reason == "buttons-dead"
    with pytest.raises(UserError, match="GPIO thread") as stopped:
        duel.wait(6000)
    assert stopped.value.exit_status == 1


def test_no_sound_card(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    with Table(tmp_path, sound=schema.Sound(voice=False)) as table:
        assert table.real.speaker.ready.wait(60)
        play_a_duel(table)
        assert table.faults == ["no-sound"]


def test_a_failed_led_write(duel):
    duel.spi.error = OSError(errno.EIO, "Input/output error")
    duel.grab(1)
    duel.real.chain.flush()
    duel.wait(20)
    assert (duel.faults, duel.result()["calls"]) == (["leds"], WON)


def test_low_supply_voltage(tmp_path):
    sensor = tmp_path / "hwmon" / "hwmon1"
    sensor.mkdir(parents=True)
    (sensor / "name").write_text("rpi_volt\n")
    (sensor / "in0_lcrit_alarm").write_text("1\n")
    with Table(tmp_path, supply=Supply(sensor.parent)) as table:
        play_a_duel(table)
        assert table.faults == ["low-voltage"]
        (sensor / "in0_lcrit_alarm").write_text("0\n")
        table.until(lambda scene: not scene.faults)


def set_hub(table, **fields):
    table.peer.totem.set_hub(table.now_us, **fields)
    table.peer.stir()
    table.wait(100)


def test_a_dip_that_the_hub_measures_is_shown_for_a_while(duel):
    set_hub(duel, supply_mv=4750)
    assert duel.faults == []
    set_hub(duel, supply_mv=4600)
    set_hub(duel, supply_mv=5000)
    duel.grab(1)
    duel.wait(5000)
    assert (duel.faults, duel.result()["calls"]) == (["low-voltage"], WON)
    duel.wait(5000)
    assert duel.faults == []


@pytest.mark.parametrize("flags", [0, lines.LOCKED | lines.CALIBRATED])
def test_with_the_plates_switched_out_the_table_plays_on_and_asks_who(tmp_path, flags):
    with Table(tmp_path) as table:
        table.deal(DUEL)
        set_hub(table, flags=flags | lines.PLATES_OUT, plates=0)
        table.flip(1, 2)
        assert table.faults == [] and not any(seat.plate_empty for seat in table.scene.seats)
        table.grab(None)
        assert table.result()["asking"] == "who"
        table.hold(2)
        table.until(lambda scene: scene.call)
        assert table.scene.call.seat == 2


def test_plates_that_are_switched_back_in_name_hands_again(duel):
    set_hub(duel, flags=lines.LOCKED | lines.CALIBRATED | lines.PLATES_OUT, plates=0)
    set_hub(duel, flags=lines.LOCKED | lines.CALIBRATED, plates=0xFF)
    duel.grab(1)
    assert duel.result()["calls"] == WON


def test_a_page_that_cannot_listen(tmp_path):
    with Table(tmp_path, web=schema.Web(port=0)) as first:
        taken = int(first.real.url.rstrip("/").rpartition(":")[2])
        (tmp_path / "second").mkdir()
        with Table(tmp_path / "second", web=schema.Web(port=taken)) as table:
            play_a_duel(table)
            assert table.faults == ["web"]


def on_recorder_writes(monkeypatch, instead):
    write = os.write

    def patched(descriptor, data):
        mine = threading.current_thread().name == "recorder"
        return instead(write, descriptor, data) if mine else write(descriptor, data)

    monkeypatch.setattr(os, "write", patched)


def test_a_full_disk_warns_and_loses_nothing_once_there_is_room(duel, monkeypatch):
    room = [7]

    def fill_up(write, descriptor, data):
        if not room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(descriptor, data[: room.pop()])

    with monkeypatch.context() as patch:
        on_recorder_writes(patch, fill_up)
        duel.grab(1)
        assert duel.scene.call.seat == 1 and "No space" in duel.scene.faults[0].detail
    duel.flip(2)
    assert (duel.faults, duel.result()["calls"]) == ([], WON)


def test_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "games").write_text("a file in the way, which stops root too")
    with Table(tmp_path) as table:
        play_a_duel(table)
        assert table.faults == ["disk"]


def test_a_call_waits_for_its_line_but_not_for_ever(duel, monkeypatch):
    unstuck = threading.Event()
    on_recorder_writes(monkeypatch, lambda write, *args: unstuck.wait() and write(*args))
    duel.loop.before_jump.clear()
    try:
        duel.touch(1, [1, 2])
        duel.wait(500)
        assert duel.scene.call is None
        duel.wait(200)
        assert (duel.scene.call.seat, duel.faults) == (1, ["disk"])
    finally:
        unstuck.set()
    assert duel.result()["calls"] == WON
    duel.until(lambda scene: not scene.faults)

"""The doctor at a one-Pico starter."""

import pytest

from jstotem.sources.pico import lines
from tests.support.prompt import stop_at_the_prompt


@pytest.fixture(autouse=True)
def starter(bench):
    bench.as_starter()


def test_a_sound_one_shows_its_rings_and_no_plates(bench):
    bench.plan(1, bench.totem.touch, None, [3])
    assert bench.run()
    assert "note" not in bench.printed and "plate" not in bench.printed
    assert (bench.row("6 ")[1], bench.row("6 ")[-1], bench.row("8 ")[1]) == ("6.0", "TOUCH", "0.0")


def test_one_with_ten_rings_is_told_its_line_of_config(bench):
    bench.as_starter("ten-rings")
    assert bench.run()
    bench.configure("totem", layout="twenty-rings")
    assert not bench.run() and 'set layout = "ten-rings"' in bench.said


def test_noise_is_shown_and_too_much_is_a_fault(bench):
    bench.totem.noise = 51
    assert bench.run() and "noise 20% of 70%" in bench.said and "up to 20%" in bench.said
    bench.plan(1, bench.totem.flag, lines.NOISY, True)
    assert not bench.run()
    assert bench.faults == ["noise"] and "Unplug the charger" in bench.said


def test_a_ring_is_named_with_its_pin(bench):
    bench.totem.states.update({8: 3, 18: 4})
    assert not bench.run()
    assert "ring 8: never falling Look for a missing 680k, or a short to 3.3 V, at Pico pin 11" in (
        bench.said
    )
    assert "ring 18: never rising Look for a bridge to ground at Pico pin 24" in bench.said


def test_a_tilt_switch_that_never_closes(bench):
    bench.plan(0, bench.totem.flag, lines.NO_ACCELEROMETER, True)
    assert not bench.run()
    assert bench.faults == ["tilt"] and "pins 34 and 33" in bench.said


def test_a_pico_with_older_firmware_or_none(bench):
    bench.totem.deaf = True
    assert not bench.run()
    assert bench.faults == ["totem"] and "jstotem flash totem" in bench.said


def test_each_kind_of_pico_under_the_others_config(bench):
    bench.configure("totem", sensor="hub")
    assert not bench.run() and 'totem.sensor = "pico"' in bench.said
    bench.configure("totem", sensor="pico")
    bench.peer.reboot()
    assert not bench.run() and "this Pico is a hub" in bench.said


def test_it_has_no_plates_to_calibrate(bench):
    assert not bench.run("calibrate") and "--tune" in bench.said


def test_a_pico_at_its_prompt_is_started_and_not_blamed(bench):
    bench.as_starter()
    stop_at_the_prompt(bench.peer, bench.loop, hub=False)
    bench.run()
    assert bench.row("ok    totem")[2] == "heard," and "flash" not in bench.said

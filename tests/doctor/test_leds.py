"""A maker who answers from what LEDs of a given make really show."""

import math
import re

import pytest
from msgspec.structs import replace

from jstotem.show.lights.icons import number
from jstotem.show.pixels import WHITE, ink
from tests.support.pixels import PulledUp, decode, shows

CORNERS = {0: "1", 7: "2", 63: "3", 56: "4"}


def answer(bench, reply):
    """Gives `reply(question)` to each question as it is printed."""
    answered = []

    def look():
        last = bench.printed.rsplit("\n\n", 1)[-1]
        if "?" in last and "\n> " not in last and bench.printed not in answered:
            answered.append(bench.printed)
            bench.type(reply(" ".join(last.split())))
        bench.at(0.1, look)

    look()


def maker(bench, built):
    def reply(question):
        lit = decode(bench.spi.frames[-1], built, 8)
        panel = lit.panels[1]
        if "should be red" in question:
            return "r" if all(r and not g for r, g, _ in lit.everything()) else "g"
        if "ring should be blue" in question:
            assert [led for led in lit.everything() if any(led)] == lit.ring
        if "upright" in question:
            return (
                "y" if all(shows(lit.panels[s], ink(number(s), WHITE)) for s in lit.panels) else "t"
            )
        if not re.search("corner|edge|red LED", question):
            return "y"
        [white] = [at for at, led in enumerate(panel) if all(led)]
        [red] = [at for at, (r, g, _) in enumerate(panel) if r and not g]
        blue = [divmod(at, 8) for at, (r, _, b) in enumerate(panel) if b and not r]
        if "corner" in question:
            return CORNERS[white]
        if "edge" in question:
            (y, x), (y2, _) = blue[:2]
            return ("b" if y else "t") if y == y2 else ("r" if x else "l")
        return "w" if math.dist(divmod(red, 8), divmod(white, 8)) == 1 else "f"

    answer(bench, reply)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("serpentine", [False, True])
@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("order", ["grb", "rgb"])
def test_the_walk_works_out_any_layout(bench, rotation, serpentine, mirror, order):
    bench.configure("leds", rotation=90, serpentine=True, mirror=True)
    built = replace(
        bench.config.leds, rotation=rotation, serpentine=serpentine, mirror=mirror, order=order
    )
    maker(bench, built)
    assert bench.run("leds", attended=True) == (built == bench.config.leds)
    wanted = {f"rotation = {rotation}", f"serpentine = {serpentine}".lower(), f'order = "{order}"'}
    wanted.add(f"mirror = {mirror}".lower())
    wanted -= {"rotation = 90", "mirror = true", "serpentine = true", 'order = "grb"'}
    assert set(re.findall(r"in the config, set (.*)", bench.printed)) == wanted
    assert "all are lit" in bench.said
    assert not any(map(any, decode(bench.spi.frames[-1], built, 8).everything()))


@pytest.mark.parametrize(
    ("keys", "well", "words"),
    [
        ("n", False, "Pi pin 19"),
        ("rd", False, "Set leds.ring"),
        ("ryo", False, "rise clockwise"),
        ("ryd", False, "first dark seat's green wire"),
        ("ryn", True, "seats were not tried"),
        ("ryy1twr", False, "strip is backwards"),
    ],
)
def test_what_the_maker_sees_gets_its_fix(bench, keys, well, words):
    keys = iter(keys)
    answer(bench, lambda _: next(keys))
    assert bench.run("leds", attended=True) == well
    assert words in bench.said


@pytest.mark.parametrize("layout", [{}, {"panel": False, "strip": 1, "ring": 0}])
def test_with_no_terminal_the_seats_light_in_order_within_the_limit(bench, layout):
    bench.configure("leds", **layout)
    assert bench.run("leds")
    shown = [decode(frame, bench.config.leds, 8) for frame in bench.spi.frames]
    lit = [[seat for seat, strip in each.strips.items() if any(strip[0])] for each in shown]
    assert [seats[0] for seats in lit if len(seats) == 1][:8] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert max(each.milliamps() for each in shown) <= 1500
    assert ("leds.rotation = 90" in bench.said) == (not layout)


def test_a_write_that_fails_midway(bench):
    bench.at(5, setattr, bench.spi, "error", OSError("Input/output error"))
    assert not bench.run("leds")
    assert "Input/output error" in bench.said


def test_a_supply_that_sags_under_the_leds(bench):
    bench.as_pi_3()
    alarm = "sys/class/hwmon/hwmon1/in0_lcrit_alarm"
    bench.at(1, bench.write, alarm, "1")
    bench.at(3, bench.write, alarm, "0")
    assert not bench.run("leds")
    assert bench.faults == ["supply"]


def test_the_leds_are_left_to_a_running_service(bench):
    bench.write("bin/systemctl", "#!/bin/sh\necho active")
    assert not bench.run("leds")
    assert bench.spi.frames == []


def test_plain_leds_are_lit_in_turn_and_a_swapped_pair_is_named(bench):
    bench.configure("buttons", seats=(5, 6, 12))
    bench.configure("leds", enabled=False, plain=(10, 9, 11))
    built = {1: 10, 2: 11, 3: 9}

    def reply(question):
        lit = [seat for seat, gpio in built.items() if bench.pins.pin(gpio).state]
        return "y" if lit == [int(re.search(r"seat (\d)", question)[1])] else "o"

    answer(bench, reply)
    assert not bench.run("leds", attended=True)
    assert bench.faults == ["LEDs", "LEDs"]
    assert "Only seat 2 belongs on pin 21 (GPIO9)" in bench.said


def test_on_the_hub_board_the_walk_writes_each_seat_by_itself(bench):
    bench.write("dev/spidev0.1", "")
    for gpio in (4, 26, 27):
        bench.pins.pin(gpio, PulledUp)
    assert bench.run("leds")
    assert {len(frame.strip(b"\0")) // 24 for frame in bench.spi.frames} == {16, 64 + 8}

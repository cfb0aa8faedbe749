"""`doctor --trial`, with two people who do as they are told."""

from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner

from jstotem.cli import main
from jstotem.doctor.bench_trial import STRIPS
from jstotem.sources.pico.lines import NOISY
from tests.doctor.volunteers import Volunteers

WIRED = [pin for pins in STRIPS.values() for pin in pins]
NEVER_FALLS = 3


@pytest.fixture(autouse=True)
def _bare_picos(bench):
    bench.totem.states = {pin: NEVER_FALLS for pin in range(20) if pin not in WIRED}


def volunteers(bench, *, palms=(1, 2), sensed=lambda touch, seat: seat):
    """`sensed` gives the seat that the totem finds in each touch, counted from 0."""
    count = iter(range(1000))

    def press(fingers):
        found = {}
        for seat, pins in fingers.items():
            found.setdefault(sensed(next(count), seat), []).extend(pins)
        for seat in (1, 2, None):
            bench.plan(0, bench.totem.pads, seat, found.get(seat, []))

    Volunteers(bench, lambda: bench.plan(0, bench.totem.cover_plates, palms), press)


def verdict(bench):
    order = bench.run("trial", attended=True)
    [line] = [row for row in bench.printed.splitlines() if "erdict" in row]
    assert order == (line == "Verdict: order the boards.")
    return line


def test_people_who_are_told_apart_may_order(bench):
    volunteers(bench)
    assert verdict(bench) == "Verdict: order the boards."
    assert "of 20 touches, 20 went to the right person" in bench.said and not bench.faults


@pytest.mark.parametrize(
    ("mistakes", "order"),
    [({3: None}, True), ({3: None, 12: None}, False), ({4: 2}, False), ({4: 2, 5: 1}, False)],
    ids=["one unnamed", "two unnamed", "one wrong", "one round swapped"],
)
def test_one_touch_may_go_to_nobody_and_none_to_the_wrong_person(bench, mistakes, order):
    volunteers(bench, sensed=mistakes.get)
    assert verdict(bench) == f"Verdict: {'' if order else 'do not '}order the boards."


def test_a_plate_that_feels_nobody(bench):
    volunteers(bench, palms=[1])
    assert "do not order" in verdict(bench) and "no palm was felt on plate 2" in bench.said


def test_a_pad_that_feels_nobody(bench):
    volunteers(bench, sensed=lambda _, seat: seat if seat == 1 else "nothing")
    assert "do not order" in verdict(bench) and "no finger was felt on pad B" in bench.said


def test_people_at_each_others_plates_do_not_condemn_the_idea(bench):
    volunteers(bench, sensed=lambda _, seat: 3 - seat)
    assert "No verdict" in verdict(bench) and "swapped every time" in bench.said


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda bench: bench.totem.states.update({14: NEVER_FALLS}), "pin GP14: no resistor"),
        (lambda bench: setattr(bench.totem, "calibration", (1, 0)), "totem pin 29 to hub pin 14"),
        (lambda bench: bench.peer.unplug(), "trial-wiring.svg"),
        (lambda bench: bench.at(9, bench.peer.unplug), "FAULT port"),
        (lambda bench: bench.plan(9, bench.totem.flag, NOISY, True), "FAULT noise"),
        (lambda bench: bench.plan(4, bench.totem.pads, None, [0]), "pad A felt a touch"),
    ],
)
def test_nor_does_a_mistake_in_the_wiring(bench, mistake, words):
    volunteers(bench)
    mistake(bench)
    assert "No verdict" in verdict(bench) and words in bench.said


def test_nobody_is_asked_to_touch_a_plate_while_a_charger_is_in(bench, monkeypatch):
    volunteers(bench)
    monkeypatch.setattr(psutil, "sensors_battery", lambda: SimpleNamespace(power_plugged=True))
    assert "No verdict" in verdict(bench)
    assert "must run on a battery" in bench.said and "palm" not in bench.said


def test_it_goes_with_no_other_job():
    result = CliRunner().invoke(main, ["doctor", "--trial", "--calibrate"])
    assert result.exit_code == 2 and "--trial" in result.output

"""The bench trial against both boards' own firmware, under MicroPython."""

import pytest

from jstotem.doctor.bench_trial import STRIPS
from tests.doctor.volunteers import Volunteers
from tests.firmware.frames import PAD_PF, frame, hand
from tests.rigs.doctor.test_real_firmware import table  # noqa: F401

WIRED = [pin for pins in STRIPS.values() for pin in pins]
# An open pin has no resistor, so it never falls. A short strip is smaller than a ring.
BARE_PF = tuple(8 if pin in WIRED else 1e4 for pin in range(len(PAD_PF)))


@pytest.mark.parametrize("code_arrives", [True, False])
def test_the_verdict_follows_whether_a_code_comes_through_the_body(table, code_arrives):  # noqa: F811
    bench, picos = table
    picos.hub_may_allocate, picos.accelerometer = True, {"address": None}
    picos.plate_ns |= dict.fromkeys(range(3, 9), 400)  # nothing is on those pins

    def cover():
        picos.plate_ns |= {1: 11_000, 2: 9000}

    def press(fingers):
        hands = (hand(seat if code_arrives else None, pins, 3) for seat, pins in fingers.items())
        picos.times = frame(sum(hands, ()), BARE_PF)

    press({})
    Volunteers(bench, cover, press)
    assert bench.run("trial", attended=True) == code_arrives
    assert f"of 20 touches, {20 * code_arrives} went to the right person" in bench.said

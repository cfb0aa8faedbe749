"""The totem alone on USB, under real MicroPython, with the heap locked."""

import pytest

from jstotem.config.schema import Totem
from jstotem.config.thresholds import Thresholds
from jstotem.sources.pico import limits
from tests.firmware import frames
from tests.firmware.frames import hand, held
from tests.firmware.replay import numbers
from tests.rigs.firmware.bench import StarterBench, flags, only


@pytest.fixture
def bench(tmp_path):
    with StarterBench(tmp_path) as bench:
        bench.ask("USB", frames=150)
        yield bench


def test_it_is_silent_on_usb_until_it_is_called_there(tmp_path):
    with StarterBench(tmp_path) as bench:
        bench.ask("PING 0001", frames=200)
        assert bench.text == ""
        assert only("H", bench.ask("USB", frames=120))[-1][3] == "00"
        assert only("A", bench.ask("PING 0002", frames=12)) == [["0002"]]


@pytest.mark.parametrize("stall", [3, 4, 8])
def test_it_hears_commands_though_it_only_catches_up_now_and_then(bench, stall):
    bench.ask("PING 0001", frames=0)
    assert only("A", bench.wait(12, stall=stall)) == [["0001"]]
    bench.ask("DIAG", frames=0)
    assert only("D", bench.wait(20, stall=stall))


def test_a_touch_goes_out_in_the_frame_that_felt_it(bench):
    bench.fingers = hand(None, [4, 6, 18])
    [state] = only("S", bench.wait(1))
    assert held(numbers(state[4], 5)) == {None: [4, 6, 18]}
    assert int(state[2], 16) == int(bench.count * 1062.5)


def test_the_tilt_switch_is_believed_once_it_stops_rattling(bench):
    for closed in (False, True) * 4:
        bench.switch_closed = closed
        assert flags(bench.wait(60)) == []
    bench.switch_closed = False
    assert flags(bench.wait(120)) == [1]
    bench.switch_closed = True
    assert flags(bench.wait(120)) == [0]


def test_a_switch_that_stays_open_is_taken_for_a_broken_wire_until_it_closes(bench):
    bench.switch_closed = False
    assert flags(bench.wait(2500, stall=8)) == [1, 4]
    bench.switch_closed = True
    assert flags(bench.wait(120)) == [0]


def test_with_no_switch_it_is_not_tilted_and_an_accelerometer_will_do(tmp_path):
    with StarterBench(tmp_path) as bench:
        bench.switch_closed = False
        assert only("H", bench.ask("USB", frames=300))[-1][3] == "04"
        bench.accelerometer = {"address": 0x18, "gravity": (1000, 0, 0)}
        assert flags(bench.wait(2200)) == [0, 1]


def test_it_goes_on_while_nobody_reads(bench):
    bench.ask("FAST")
    bench.wait(1500, reading=False)
    # Time stands still within a frame here, so the two looks at USB take up to six.
    assert int(only("H", bench.wait(100))[-1][2], 16) > (bench.count - 11) * 1062.5


def test_thresholds_are_taken_whole_or_not_at_all(bench):
    bench.fingers = hand(None, [4], pf=0.8)
    for damaged in ("SET 0 " + "000C" * 19, "SET 0 " + "000C" * 19 + "000G", "SET 7 " + "0" * 80):
        lines = bench.ask(damaged, frames=24)
        assert only("U", lines) == only("S", lines) == []
    lines = bench.ask("SET 0 " + "000C" * 20, frames=24)
    assert only("U", lines) == [["0"]]
    assert held(numbers(only("S", lines)[0][4], 5)) == {None: [4]}


def test_told_that_it_has_no_plates_it_reads_each_ring_in_its_own_turn(bench, monkeypatch):
    def in_turns(fingers, pad_pf, whole=frames.frame):
        # The low rings add 3 pF, which is no touch.
        times = whole(fingers, tuple(pf + 3 for pf in pad_pf))
        return bytes(0 if (n // 32 + n) % 2 else time for n, time in enumerate(times))

    words = "".join(f"{n:04X}" for n in limits.groups(Thresholds(), Totem("pico"))[2])
    bench.ask(f"SET 2 {words}", frames=0)
    assert any(only("U", bench.wait(1)) for _ in range(24))
    monkeypatch.setattr(frames, "frame", in_turns)
    assert only("S", bench.wait(100)) == []
    bench.fingers = hand(None, [4, 6, 18])
    [state] = only("S", bench.wait(1))
    assert held(numbers(state[4], 5)) == {None: [4, 6, 18]}

"""Both boards under real MicroPython. The heap is locked, so a loop that allocates crashes."""

import json
import math
from itertools import pairwise

import pytest

from tests.firmware.frames import frame, hand, held
from tests.firmware.replay import numbers, replay
from tests.rigs.firmware.bench import Bench, flags, framed, only
from tests.rigs.firmware.picos import EMPTY_NS, HELD_NS
from tests.support.sensing import firmware

HUB = firmware.load("hub", "pins")


@pytest.fixture
def bench(tmp_path):
    with Bench(tmp_path) as bench:
        bench.wait(80)
        yield bench


def hands(state):
    return held(numbers(state[4], 5))


def test_each_change_has_its_own_line_stamped_at_its_frame_however_late_it_is_read(bench):
    bench.fingers = hand(3, [4, 6])
    [first] = only("S", bench.wait(1, stall=12))
    bench.fingers += hand(8, [19])
    [second] = only("S", bench.wait(1))
    assert (first[1], int(first[2], 16), hands(first)) == ("0001", int(81 * 1062.5), {3: [4, 6]})
    assert (second[1], int(second[2], 16)) == ("0002", int(93 * 1062.5))
    assert hands(second) == {3: [4, 6], 8: [19]}


def test_with_no_sync_a_touch_is_unidentified_and_the_hub_says_why(bench):
    bench.cover(1)
    bench.wait(20)
    bench.sync, bench.fingers = False, hand(None, [0, 1])
    lines = bench.wait(30)
    assert [hands(state) for state in only("S", lines)] == [{None: [0, 1]}]
    assert [change[3:5] for change in only("P", lines)] == [["02", "00"]]


@pytest.mark.parametrize(("command", "us", "flag"), [("FAST", 4250, "02"), ("SLOW", 97750, "00")])
def test_heartbeats(bench, command, us, flag):
    bench.ask("FAST")
    bench.ask(command)
    lines = bench.wait(300)
    beats = only("H", lines)
    assert {int(b[2], 16) - int(a[2], 16) for a, b in pairwise(beats)} == {us}
    assert {beat[3] for beat in beats} == {flag}
    assert len(only("Q", lines)) in (3, 4)


def test_the_last_64_changes_are_sent_again_unchanged(bench):
    sent = []
    for i in range(70):
        bench.fingers = hand(1, [i % 20])
        sent += only("S", bench.wait(1))
    assert only("S", bench.ask("RESEND 0007", frames=110)) == sent[6:]
    assert only("S", bench.ask("RESEND 0006", frames=90)) == []
    assert only("S", bench.ask("RESEND 0047", frames=90)) == []


def test_plate_changes_carry_the_totems_stamp_and_are_sent_again(bench):
    bench.ask("FAST")
    bench.cover(2, 7)
    lines = bench.wait(24)
    bench.cover(7)
    lines += bench.wait(8)
    changes = only("P", lines)
    assert [change[4] for change in changes][1:] == ["42", "40"]
    assert {change[2] for change in changes} <= {beat[2] for beat in only("H", lines)}
    assert only("P", bench.ask(f"REPLATE {changes[0][1]}")) == changes


def test_plates_that_are_switched_out_have_no_hands_until_they_are_back(bench):
    bench.cover(2)
    bench.wait(24)
    bench.millivolts[HUB.PLATES_OUT] = 3300
    assert [change[3:5] for change in only("P", bench.wait(40))] == [["07", "00"]]
    bench.millivolts[HUB.PLATES_OUT] = 0
    assert only("P", bench.wait(24))[-1][3:5] == ["03", "02"]


def test_the_hub_board_gives_the_lowest_supply_since_its_last_beat(tmp_path):
    with Bench(tmp_path, millivolts={HUB.REFERENCE: 2500, HUB.SUPPLY: 2520}) as bench:
        lines = bench.wait(120)
        bench.millivolts[HUB.SUPPLY] = 2300
        lines += bench.wait(1)
        bench.millivolts[HUB.SUPPLY] = 2520
        lines += bench.wait(180)
    measured = [int(beat[5], 16) for beat in only("Q", lines)]
    assert measured == pytest.approx([5040, 4600, 5040], abs=5)


def test_a_hand_wired_hub_claims_no_supply(bench):
    assert {beat[5] for beat in only("Q", bench.wait(200))} == {"0000"}


def test_noise_and_unknown_commands_are_ignored(bench):
    bench.type("AT\r\n\n" + "\xff" * 500 + "\nC1 PING 0001*0000\n" + framed("C4 PING 0002"))
    bench.type(framed("C3 PING 03") + framed("C3 PING 00G4") + framed("C3 DANCE"))
    bench.type(framed("C3 PING 00AB").replace("\n", "\r\n"))
    assert only("A", bench.wait(60)) == [["00AB"]]


def test_a_damaged_line_is_passed_on_for_the_pi_to_count(bench):
    bench.tether = lambda data: data.replace(b"S3", b"S7")
    bench.fingers = hand(1, [0])
    assert only("S", bench.wait(1)) == [] and bench.text.startswith("S7 ")


def test_the_hub_goes_on_while_nobody_reads_and_then_has_the_newest_lines(bench):
    bench.ask("FAST")
    bench.wait(1500, reading=False)
    lines = bench.wait(30)
    assert int(only("H", lines)[-1][2], 16) > (bench.count - 5) * 1062.5
    assert len(bench.text) < 8192 + 4096 + 1000
    assert only("A", bench.ask("PING 0001")) == [["0001"]]


def test_a_stall_that_the_ring_covers_loses_nothing(bench):
    bench.fingers = hand(1, [0])
    [before] = only("S", bench.wait(1))
    bench.wait(3, stall=22)
    bench.fingers = ()
    [after] = only("S", bench.wait(1))
    assert (after[0], after[1]) == (before[0], "0002")


@pytest.mark.parametrize("stall", [32, 40, 41, 64])
def test_a_longer_stall_takes_a_new_boot_id(bench, stall):
    bench.fingers = hand(1, [0])
    [before] = only("S", bench.wait(1))
    bench.wait(1, stall=stall)
    bench.wait(4)
    bench.fingers = hand(1, [0]) + hand(2, [9])
    [after] = only("S", bench.wait(1))
    assert after[0] != before[0] and hands(after) == {1: [0], 2: [9]}
    assert int(only("T", bench.ask("DIAG", frames=100))[0][4], 16) > 0


def test_tilt_has_hysteresis_and_ignores_knocks(bench):
    def lean(*gravity):
        bench.accelerometer = {"gravity": gravity}
        return flags(bench.wait(50))

    assert lean(819, 0, 574) == []  # 55 degrees
    assert lean(1900, 0, 500) == []
    assert lean(100, 100, 0) == []
    assert lean(0, -906, 423) == [1]  # 65
    assert lean(766, 0, 643) == []  # 50
    assert lean(643, 0, 766) == [0]  # 40


def test_an_accelerometer_that_is_lost_is_reported_and_found_again(bench):
    bench.accelerometer = {"address": None}
    assert flags(bench.wait(20)) == [4]
    bench.accelerometer = {"address": 0x18, "power_cut": True, "gravity": (1000, 0, 0)}
    assert flags(bench.wait(2200)) == [0, 1]
    bench.accelerometer = {"power_cut": True, "gravity": (0, 0, 1000)}
    assert flags(bench.wait(1100)) == [0]


def test_a_miswired_pad_sets_its_flag(bench):
    bench.times = bytes(16) + frame()[16:]
    assert flags(bench.wait(8)) == [8]


def test_diagnostics_come_ten_times_a_second_for_three_seconds(bench):
    bench.cover(5)
    bench.fingers = hand(5, [10], pf=4)
    bench.wait(20)
    lines = bench.ask("DIAG", frames=3100)
    assert [int(pad[0], 16) for pad in only("D", lines)] == list(range(20)) * 30
    assert (len(only("T", lines)), len(only("L", lines))) == (30, 30)
    _, state, baseline, touch, shares = only("D", lines)[10]
    assert state == "1"
    assert int(baseline, 16) == pytest.approx(680 * 17.5 * 0.93, rel=0.05)
    assert int(touch, 16) == pytest.approx(680 * 4 * 0.93, rel=0.15)
    share = 680 * 21.5 * math.log(21.5 / 17.5)
    assert numbers(shares, 4) == pytest.approx([0, 0, 0, 0, share, 0, 0, 0], abs=200)
    assert only("T", lines)[0][:3] == ["0000", "0000", "03E8"]
    times, empties = only("L", lines)[0]
    assert numbers(times, 4) == [EMPTY_NS] * 4 + [HELD_NS] + [EMPTY_NS] * 3
    assert numbers(empties, 4) == [EMPTY_NS] * 8


def test_a_capture_waits_for_a_touch_and_replays_to_the_same_hands(bench):
    assert only("B", bench.ask("CAPTURE", frames=300)) == []
    bench.fingers = hand(2, [6, 7, 8])
    lines = bench.wait(3400)
    masks, recorded = replay(bench.text)
    assert [held(m) for m in masks] == [{}] * 32 + [{2: [6, 7, 8]}] * 160
    assert masks[-1] == recorded
    assert int(only("B", lines)[0][0], 16) == int(only("S", lines)[0][2], 16) - 32 * 1062.5


def test_a_capture_can_be_taken_at_once(bench):
    bench.ask("CAPTURE NOW", frames=3400)
    assert [held(m) for m in replay(bench.text)[0]] == [{}] * 192


def test_calibration_is_needed_is_stored_and_outlives_a_restart(tmp_path):
    with Bench(tmp_path, calibrated=False) as bench:
        bench.cover(1)
        assert [change[3:5] for change in only("P", bench.wait(30))] == [["01", "00"]]
        bench.cover()
        bench.hub_may_allocate = True
        assert only("K", bench.ask("CALIBRATE", frames=500)) == [["0", "00", "0D48" * 8]]
    with Bench(tmp_path, calibrated=False) as bench:
        bench.cover(1)
        assert only("P", bench.wait(30))[-1][3:5] == ["03", "01"]


@pytest.mark.parametrize(
    ("fault", "answer"),
    [
        (lambda bench, _: setattr(bench, "sync", False), ["1", "00"]),
        (lambda bench, _: bench.cover(3), ["2", "04"]),
        (lambda bench, _: bench.plate_ns.update({8: 99_000}), ["3", "80"]),
        (lambda bench, folder: (folder / "plates.json.new").mkdir(), ["5", "00"]),
        (lambda bench, _: bench.millivolts.update({HUB.PLATES_OUT: 3300}), ["6", "00"]),
    ],
)
def test_a_failed_calibration_says_why_and_keeps_the_old_one(bench, tmp_path, fault, answer):
    bench.hub_may_allocate = True
    bench.ask("CALIBRATE", frames=100)
    fault(bench, tmp_path)
    assert [result[:2] for result in only("K", bench.wait(840))] == [answer]
    assert json.loads((tmp_path / "plates.json").read_text()) == [EMPTY_NS] * 8


def test_a_shorted_plate_cannot_be_calibrated(bench):
    bench.hub_may_allocate, bench.plate_ns[2] = True, 0
    assert only("K", bench.ask("CALIBRATE", frames=500))[0][:2] == ["4", "02"]


@pytest.mark.parametrize("text", ["", "[1, 2", "7", "[0, 0, 0, 0, 0, 0, 0, 0]", '"12345678"'])
def test_a_damaged_calibration_counts_as_none(tmp_path, text):
    (tmp_path / "plates.json").write_text(text)
    with Bench(tmp_path, calibrated=False) as bench:
        assert only("P", bench.wait(2))[0][3] == "01"


def test_ctrl_c_stops_the_watchdog_the_scan_and_the_dma(tmp_path):
    with Bench(tmp_path) as bench:
        bench.wait(2)
    for left in bench.left:
        assert left["setup"]["watchdog_ms"] == 2000
        assert left["setup"]["writes"][-1] == [0x4005B000, 1 << 30]
        assert (left["setup"]["running"], left["channels"]) == (False, 0)

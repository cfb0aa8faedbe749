"""The doctor against both boards' own firmware, under MicroPython, over a pty."""

import json
from contextlib import closing

import pytest

from jstotem.doctor.new_file import new_file
from tests.doctor.bench import Bench
from tests.firmware.frames import frame, hand, held
from tests.firmware.replay import replay
from tests.rigs.firmware.picos import EMPTY_NS, FRAME_US, Pair
from tests.support.programs import need


@pytest.fixture
def table(tmp_path, monkeypatch):
    micropython = need("micropython")
    with closing(Bench(tmp_path, monkeypatch)) as bench:
        (bench.root / "bin/micropython").symlink_to(micropython)  # the bench has its own PATH
        cable = bench.peer.cable
        bench.peer.stop()
        bench.loop.remove_reader(cable.master)
        errors = []
        bench.loop.set_exception_handler(lambda _, context: errors.append(context))
        with closing(Pair(tmp_path, (cable.master, cable.master))) as picos:

            def step():
                picos.frame()
                bench.at(FRAME_US / 1e6, step)

            bench.at(0, step)
            yield bench, picos
        assert not errors


def test_the_snapshot_shows_hands_plates_and_tilt(table):
    bench, picos = table
    bench.at(0.6, picos.cover, 2, 7)
    bench.at(0.8, setattr, picos, "fingers", hand(2, [4], pf=8) + hand(7, [17], pf=4))
    bench.at(1, setattr, picos, "accelerometer", {"gravity": (-900, 0, 250)})
    assert bench.run()
    assert "note" not in bench.printed and "0 bad, 0 gaps recovered, 0 drops" in bench.said
    assert " ".join(bench.row("tilt")) == "tilt TILTED, x -0.90 y +0.00 z +0.25 g"
    assert " ".join(bench.row("plate ")) == "plate empty HAND empty empty empty empty HAND empty"
    assert bench.row(" time")[1:3] == ["x1.00", "x3.44"]
    # A share is Ct ln(Ct / Cp), where Cp is the bare pad and Ct has the finger too.
    for seat, pf, share, (_, _, touch, by, *shares) in (
        (2, 8, 10, bench.row(" 4 ")[:12]),
        (7, 4, 4.4, bench.row("16 ")[-12:]),
    ):
        assert by == str(seat) and float(touch) == pytest.approx(pf, rel=0.25)
        assert int(shares.pop(seat - 1)) == pytest.approx(share, abs=1) and set(shares) == {"."}


def test_wiring_faults_are_named(table):
    bench, picos = table
    times = bytearray(frame())
    times[16 * 3 : 16 * 4], times[16 * 10 : 16 * 11] = b"\xff" * 16, bytes(16)
    picos.times = bytes(times)
    picos.plate_ns[4] = 0
    picos.accelerometer = {"address": None}
    assert not bench.run()
    assert sorted(bench.faults) == ["plates", "rings", "rings", "tilt"]
    for words in ("ring 3: never falling", "ring 10: never rising", "plate 4: never rising"):
        assert words in bench.said


@pytest.mark.parametrize("covered", [False, True])
def test_calibration(table, tmp_path, covered):
    bench, picos = table
    picos.hub_may_allocate = True
    picos.plate_ns[3] = 20_000 if covered else 5100
    assert bench.run("calibrate") != covered
    assert ("plate 3: too slow" if covered else "3.4 3.4 5.1 3.4") in bench.said
    assert json.loads((tmp_path / "plates.json").read_text())[2] == (EMPTY_NS if covered else 5100)


def test_a_capture_replays_to_the_same_hand(table, tmp_path):
    bench, picos = table
    bench.at(2.3, setattr, picos, "fingers", hand(5, [6, 7, 8]))
    with new_file(tmp_path / "grab.txt") as file:
        assert bench.run("capture", file)
    masks, recorded = replay((tmp_path / "grab.txt").read_text())
    assert held(masks[0]) == {} and held(masks[-1]) == held(recorded) == {5: [6, 7, 8]}

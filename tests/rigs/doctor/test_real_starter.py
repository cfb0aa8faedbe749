"""Tuning against the starter's own firmware, under MicroPython, over a pty."""

from contextlib import closing

import pytest

from jstotem.doctor.new_file import new_file
from jstotem.storage import thresholds
from tests.doctor.bench import Bench
from tests.doctor.builder import Builder
from tests.firmware.frames import hand
from tests.rigs.firmware.picos import PluggedStarter
from tests.support.programs import need


@pytest.fixture
def table(tmp_path, monkeypatch):
    micropython = need("micropython")
    with closing(Bench(tmp_path, monkeypatch)) as bench:
        (bench.root / "bin/micropython").symlink_to(micropython)  # the bench has its own PATH
        bench.configure("totem", sensor="pico")
        bench.peer.stop()
        bench.peer.unplug()
        starter = PluggedStarter(bench.loop, bench.peer.cable, tmp_path)
        starter.plug_in()
        yield bench, starter.pico
        starter.unplug()


def test_a_finger_that_is_too_faint_is_felt_after_tuning(table):
    bench, pico = table

    def touch(pads):
        pico.fingers = hand(None, pads, pf=0.95)

    def feels_ring_8():
        bench.at(1.5, touch, [8])
        assert bench.run() and "note" not in bench.printed.split("The table")[-1]
        touch([])
        return "TOUCH" in bench.row("8 ")

    assert not feels_ring_8()
    Builder(bench, touch)
    assert bench.run("tune")
    assert feels_ring_8()


def test_its_capture_can_be_tuned_on(table, tmp_path):
    bench, pico = table
    bench.at(2.3, setattr, pico, "fingers", hand(None, [6, 8, 10], pf=2))
    with new_file(tmp_path / "grab.txt") as file:
        assert bench.run("capture", file), bench.said
    assert bench.run("tune_on", tmp_path / "grab.txt")
    fingers = [bench.row(f"{ring} ")[2] for ring in range(20)]
    assert [float(pf) for pf in fingers[6:11:2]] == pytest.approx([2] * 3, rel=0.15)
    assert set(fingers[:6] + fingers[11:]) == {"-"}
    assert thresholds.tuned(bench.config).thresholds.touch_pf == pytest.approx([0.62] * 20, abs=0.1)

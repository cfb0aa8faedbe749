"""The doctor at an MPR121 starter."""

import pytest
from msgspec.structs import replace

from jstotem.sources.mpr121 import bus
from jstotem.storage import thresholds
from tests.doctor.builder import Builder
from tests.support.mpr121 import CONFIG, WiredBoard


@pytest.fixture
def board(bench, monkeypatch):
    bench.peer.stop()
    bench.config = replace(
        bench.config, totem=CONFIG.totem, buttons=CONFIG.buttons, leds=CONFIG.leds
    )
    bench.pins.pin(CONFIG.buttons.tilt).switch(bench.now_us, True)
    board = WiredBoard(bench.loop, bench.contacts, bench.config, noise=0.5)
    monkeypatch.setattr(bus, "open_bus", lambda device: board)
    return board


def test_a_sound_starter_has_no_fault_and_its_irq_is_tried_by_a_touch(bench, board):
    board.touch(bench.now_us + 1_000_000, "finger", [3])
    assert bench.run(), bench.printed
    assert "answers at 0x5a" in bench.said and "touches interrupt the Pi" in bench.said
    assert "TOUCH" in bench.row("3 ") and "TOUCH" not in bench.row("4 ")


def test_a_missing_board_and_one_at_another_address(bench, board):
    board.chip.address = 0x5B
    assert not bench.run()
    assert "set address = 0x5b" in bench.said
    board.unplug()
    assert not bench.run()
    assert "no MPR121 answers at 0x5a" in bench.said and "SDA to 3" in bench.said


def test_a_loose_irq_wire_a_slow_bus_and_a_shorted_ring(bench, board):
    board.irq_late_us = None
    board.touch(bench.now_us + 1_000_000, "finger", [3])
    bench.at(1.5, board.chip.set_pf, 7, 1e6)
    bench.write("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", "")
    (bench.root / "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency").write_bytes(
        (100_000).to_bytes(4, "big")
    )
    assert not bench.run()
    assert bench.faults == ["I2C", "IRQ", "ring 7"]
    assert "Pi pin 7 (GPIO4)" in bench.said


def test_a_ring_with_no_wire_stands_out(bench, board):
    board.chip.set_pf(5, 9)
    assert bench.run()
    assert "has 9 pF, where most have" in bench.said


def test_tuning_finds_fingers_too_light_for_the_defaults(bench, board):
    def touch(pads):
        board.touch(bench.now_us, "finger", [pad // 2 for pad in pads], pf=0.9)

    Builder(bench, touch)
    assert bench.run("tune"), bench.printed
    kept = thresholds.tuned(bench.config).thresholds.per_pad(10)
    assert all(0.1 < release < touch < 0.45 for touch, release in kept)

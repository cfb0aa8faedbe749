"""The simulated chip against the data sheet and another's driver, and our driver against it."""

from contextlib import closing

import pytest
from adafruit_mpr121 import MPR121
from smbus2 import smbus2

from jstotem.config.thresholds import Thresholds
from jstotem.sources.mpr121 import registers as reg
from jstotem.sources.mpr121.bus import open_bus
from jstotem.sources.mpr121.driver import LAG_US, STAMP_US, Driver, Garbled, Stopped
from jstotem.sources.mpr121.rings import Rings
from tests.support.mpr121_chip import SimulatedBus, SimulatedChip

RESTING_PF = [15, 35, 20, 22, 24, 26, 28, 30, 32, 18]
TOUCH, RELEASE = [1.0] * 10, [0.65] * 10


class BlinkaI2C:
    """What Adafruit's driver uses of busio.I2C."""

    def __init__(self, chip):
        self.chip = chip

    def try_lock(self):
        return True

    def unlock(self):
        pass

    def writeto(self, address, buffer, start=0, end=None):
        assert address == self.chip.address
        self.chip.write(bytes(buffer[start:end]))

    def writeto_then_readfrom(self, address, out, into, *, out_start, out_end, in_start, in_end):
        self.writeto(address, out, out_start, out_end)
        into[in_start:in_end] = self.chip.read(in_end - in_start)


class Bench:
    def __init__(self, pf=RESTING_PF, **chip):
        self.now, self.interrupts = 0, []
        self.chip = SimulatedChip(0, pf, **chip)
        self.chip.on_interrupt = lambda at, low: low and self.interrupts.append(at)
        self.driver = Driver(SimulatedBus(self.chip), 0x5A)

    def start(self):
        for wait_us in self.driver.start(TOUCH, RELEASE):
            self.wait(wait_us / 1000)
        return self

    def wait(self, ms):
        self.now += round(ms * 1000)
        self.chip.advance(self.now)

    def add(self, ring, pf):
        self.chip.set_pf(ring, RESTING_PF[ring] + pf)


def test_adafruits_driver_drives_it():
    bench = Bench([12] * 12)
    board = MPR121(BlinkaI2C(bench.chip))
    bench.wait(3000)
    # The data sheet's equation, at that driver's 16 µA for 0.5 µs.
    assert board.filtered_data(3) == round(16 * 0.5 / 12 / 3.3 * 1024)
    assert 0 <= board.filtered_data(3) - board.baseline_data(3) < 4
    assert board.touched() == 0
    for electrode in (3, 11):
        bench.chip.set_pf(electrode, 16)
    bench.wait(8)
    assert [pin for pin, touched in enumerate(board.touched_pins) if touched] == [3, 11]
    bench.chip.set_pf(3, 12)
    bench.wait(8)
    assert (board[3].value, board[11].value) == (False, True)
    board[5].threshold = 100
    assert (board[5].threshold, board[5].release_threshold) == (100, 6)
    bench.wait(3000)
    bench.chip.set_pf(5, 16)
    bench.wait(8)
    assert not board[5].value


def test_with_that_drivers_settings_a_slow_hand_is_swallowed_and_with_ours_it_is_not():
    theirs, ours = Bench(), Bench().start()
    board = MPR121(BlinkaI2C(theirs.chip))
    for bench in (theirs, ours):
        bench.wait(3000)
        for step in range(1, 101):
            bench.add(0, step * 0.04)
            bench.wait(10)
    assert not board[0].value
    assert ours.driver.read().touched == {0}


def test_settings_are_taken_only_while_it_is_stopped():
    chip = Bench().start().chip
    chip.write(bytes([reg.DEBOUNCE, 0x11]))
    chip.write(bytes([reg.DEBOUNCE]))
    assert chip.read(1) == b"\0"
    chip.write(bytes([reg.ELECTRODE_CONFIG, 0]))
    chip.write(bytes([reg.DEBOUNCE, 0x11]))
    chip.write(bytes([reg.DEBOUNCE]))
    assert chip.read(1) == b"\x11"


def test_there_is_no_second_interrupt_until_the_status_is_read():
    bench = Bench().start()
    for ring in (1, 2):
        bench.add(ring, 10)
        bench.wait(20)
    assert (len(bench.interrupts), bench.chip.interrupting) == (1, True)
    assert bench.driver.read().touched == {1, 2}
    bench.add(2, 0)
    bench.wait(20)
    assert len(bench.interrupts) == 2


def test_the_driver_measures_picofarads_whatever_the_ring():
    bench = Bench().start()
    assert bench.driver.resting_pf == pytest.approx(RESTING_PF, abs=0.1)
    added = [0.5, 38, 2.5, 0, 19, 1, 0, 0, 7, 0]
    for ring, pf in enumerate(added):
        bench.add(ring, pf)
    bench.wait(8)
    assert bench.driver.read().added_pf == pytest.approx(added, abs=0.25)


@pytest.mark.parametrize("pf", [1.15, 2.5, 38])
@pytest.mark.parametrize("speed", [0.65, 1, 1.35])
def test_an_interrupt_dates_a_touch_within_the_stated_uncertainty(pf, speed):
    for phase in range(63):
        bench = Bench(speed=speed).start()
        bench.wait(100 + phase / 10)
        landed = bench.now
        bench.add(4, pf)
        bench.wait(20)
        assert abs(bench.interrupts[0] - LAG_US - landed) <= STAMP_US


def test_a_hold_of_an_hour_is_still_a_touch_and_leaves_nothing_behind():
    bench = Bench().start()
    bench.add(4, 2.5)
    bench.wait(3_600_000)
    assert bench.driver.read().added_pf[4] == pytest.approx(2.5, abs=0.15)
    bench.add(4, 0)
    bench.wait(8)
    assert bench.driver.read().added_pf[4] == pytest.approx(0, abs=0.15)


def test_drift_is_followed():
    bench = Bench(noise=1).start()
    for step in range(1, 61):
        bench.add(4, step * 0.03)
        bench.wait(1000)
    assert bench.interrupts == []


def test_what_firm_fingers_add_to_the_ring_between_them_is_no_finger():
    bench, rings = Bench().start(), Rings(Thresholds())
    for ring, pf in {2: 2.4, 3: 30, 4: 4.8, 5: 30, 6: 2.4, 8: 2.5}.items():
        bench.add(ring, pf)
    bench.wait(8)
    frame = bench.driver.read()
    rings.feel(bench.now, frame)
    assert (sorted(frame.touched), rings.touched) == ([2, 3, 4, 5, 6, 8], (3, 5, 8))


def test_a_shorted_ring_is_named_and_never_touched():
    bench = Bench([*RESTING_PF[:9], 1e6]).start()
    bench.add(2, 1e6)
    bench.wait(8)
    frame = bench.driver.read()
    assert (frame.shorted, frame.touched) == ({2, 9}, set())


def test_a_chip_that_lost_its_power_is_noticed():
    bench = Bench().start()
    bench.chip.reset()
    with pytest.raises(Stopped, match="power"):
        bench.driver.read()


def test_another_kind_of_chip_is_refused():
    bench = Bench()
    bench.chip.read = bytes
    with pytest.raises(Garbled, match="0x5a does not answer as an MPR121"):
        bench.start()


def test_the_driver_works_through_smbus2s_own_calls(tmp_path, monkeypatch):
    bench, selected = Bench(), []

    def ioctl(_, request, argument):
        if request == smbus2.I2C_SLAVE:
            selected.append(argument)
        elif request == smbus2.I2C_SMBUS:
            block = argument.data.contents.block
            if argument.read_write == smbus2.I2C_SMBUS_READ:
                bench.chip.write(bytes([argument.command]))
                block[1 : 1 + block[0]] = bench.chip.read(block[0])
            else:
                bench.chip.write(bytes([argument.command, *block[1 : 1 + block[0]]]))

    monkeypatch.setattr(smbus2, "ioctl", ioctl)
    monkeypatch.setattr("fcntl.ioctl", ioctl)
    (tmp_path / "i2c-1").touch()
    with closing(open_bus(str(tmp_path / "i2c-1"))) as bus:
        bench.driver = Driver(bus, 0x5A)
        bench.start().add(6, 5)
        bench.wait(8)
        assert (bench.driver.read().touched, selected) == ({6}, [0x5A])

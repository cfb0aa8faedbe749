"""An MPR121 at the level of its registers, written from the data sheet and never checked on one.

Every sample interval it pushes a charge into each electrode and converts the voltage. Every few
samples their mean becomes the filtered data, is compared with the baseline, and may change the
touch status. That pulls IRQ low until the status is read.

Left out: the proximity channel, GPIO, auto-reconfiguration, and the current source's droop within
0.7 V of the rails. It has no clock: `advance` moves it on.
"""

import errno
import os
from collections.abc import Callable, Sequence
from random import Random

from jstotem.sources.mpr121 import registers as reg

_SAMPLES_PER_UPDATE = (4, 6, 10, 18)  # by SFI
_BARE_PIN_PF = 10.0


class _Electrode:
    def __init__(self, pf: float) -> None:
        self.pf = pf
        self.total = 0.0  # of the samples since the last update
        self.data = self.baseline = 0
        self.touched = False
        self.bounces = 0
        self.slope = 0  # the registers of the baseline filter in use
        self.delayed: list[int] = []
        self.outliers = 0


class SimulatedChip:
    """`pf` is each electrode's capacitance to ground, and `noise` a sample's, in counts rms.

    `on_interrupt(at_us, low)` is the IRQ pin. `speed` is the chip's oscillator against true time.
    """

    def __init__(
        self,
        now_us: int,
        pf: Sequence[float] = (),
        *,
        address: int = reg.ADDRESSES[0],
        noise: float = 0.0,
        speed: float = 1.0,
        rng: Random | None = None,
    ) -> None:
        self.address = address
        self.on_interrupt: Callable[[int, bool], None] = lambda at_us, low: None
        self.interrupting = self._over_current = False
        self._now = now_us
        self._noise, self._speed, self._rng = noise, speed, rng or Random(0)
        self._electrodes = [_Electrode(each) for each in pf]
        self._electrodes += [_Electrode(_BARE_PIN_PF) for _ in range(len(pf), reg.ELECTRODES)]
        self.reset()

    def reset(self) -> None:
        """As when its power comes on."""
        self._registers = bytearray(reg.SOFT_RESET + 1)
        for register, value in reg.AFTER_RESET.items():
            self._registers[register] = value
        self._electrodes = [_Electrode(each.pf) for each in self._electrodes]
        self._running: list[_Electrode] = []
        self._pointer = self._out_of_range = self._samples = 0
        self._sample_at = 0.0
        self._first_update = self._steady = False
        self.frozen = False  # it has stopped measuring, and its registers do not show it
        self.latched: int | None = None  # the touch status is stuck at this
        self._interrupt(False)

    def trip(self) -> None:
        """The over-current flag stops the chip. Only a write clears it, not even a reset."""
        self._over_current = True
        self.write(bytes([reg.ELECTRODE_CONFIG, 0]))

    def set_pf(self, electrode: int, pf: float) -> None:
        """From now on."""
        self._electrodes[electrode].pf = pf
        self._steady = False

    @property
    def next_update_us(self) -> int | None:
        """When the registers can next change by themselves."""
        if not self._running or self._steady or self.frozen:
            return None
        left = self._samples_per_update - 1 - self._samples
        return int(self._sample_at + left * self._interval_us) + 1

    def advance(self, until_us: int) -> None:
        interval, count = self._interval_us, self._samples_per_update
        while self._running and not self.frozen and self._sample_at <= until_us:
            due = int((until_us - self._sample_at) // interval) + 1
            if self._steady and self._samples == 0 and due > count:
                self._sample_at += (due - 1) // count * count * interval  # all would be alike
                continue
            taken = min(due, count - self._samples)
            self._sample(taken)
            self._sample_at += taken * interval
            if self._samples == count:
                self._now = round(self._sample_at - interval)
                self._update()
        self._now = max(self._now, until_us)

    def write(self, data: bytes) -> None:
        """One I2C write: a register's address, then the values from there on."""
        if data:
            self._pointer = data[0]
        for value in data[1:]:
            register, self._pointer = self._pointer, self._pointer + 1
            self._store(register, value)

    def read(self, length: int) -> bytes:
        """One I2C read, from where the last transfer left off."""
        first, self._pointer = self._pointer, self._pointer + length
        if first < reg.OUT_OF_RANGE:
            self._interrupt(False)
        status = (
            int.from_bytes(self._registers[:2], "little") if self.latched is None else self.latched
        )
        status |= reg.OVER_CURRENT * self._over_current
        registers = status.to_bytes(2, "little") + self._registers[2:]
        return registers[first : self._pointer].ljust(length, b"\0")

    @property
    def _interval_us(self) -> float:
        return (1000 << (self._registers[reg.CONFIG_2] & 7)) / self._speed

    @property
    def _samples_per_update(self) -> int:
        return _SAMPLES_PER_UPDATE[self._registers[reg.CONFIG_2] >> 3 & 3]

    def _store(self, register: int, value: int) -> None:
        if register == reg.SOFT_RESET:
            if value == reg.RESET_KEY:
                self.reset()
        elif register == reg.TOUCH_STATUS + 1:
            self._over_current &= not value & reg.OVER_CURRENT >> 8
        elif register == reg.ELECTRODE_CONFIG:
            value *= not self._over_current
            self._registers[register] = value
            self._enable(value & 0x0F)
        elif register in reg.GPIO or (
            not self._running and reg.BASELINES <= register < reg.SOFT_RESET
        ):
            self._registers[register] = value
            if register < reg.BASELINES + reg.ELECTRODES:
                self._electrodes[register - reg.BASELINES].baseline = value << 2

    def _enable(self, count: int) -> None:
        was_stopped, self._running = not self._running, self._electrodes[:count]
        self._steady = False
        if not (was_stopped and self._running):
            return
        self._sample_at, self._samples = self._now + self._interval_us, 0
        self._first_update = True
        for electrode in self._electrodes:
            electrode.total, electrode.touched = 0.0, False
        if self._registers[reg.AUTO_CONFIG] & 1:
            self._out_of_range = 0
            for number in range(len(self._running)):
                self._auto_configure(number)
        self._publish()

    def _auto_configure(self, number: int) -> None:
        """The shortest time, and then the current, that bring the electrode to the target."""
        upper, lower, target = self._registers[reg.LIMITS : reg.LIMITS + 3]
        charge = 4 * target / reg.FULL_SCALE * reg.VOLTS * self._electrodes[number].pf
        code = next((code for code in range(1, 7) if 63 * reg.charge_us(code) >= charge), 7)
        self._registers[reg.CHARGE_CURRENTS + number] = max(
            1, int(min(63, charge / reg.charge_us(code)))
        )
        place, shift = reg.CHARGE_TIMES + number // 2, number % 2 * 4
        self._registers[place] = self._registers[place] & ~(7 << shift) | code << shift
        if not lower <= self._counts(number) / 4 <= upper:
            self._out_of_range |= 1 << number | reg.AUTO_CONFIG_FAILED

    def _counts(self, number: int) -> float:
        registers = self._registers
        current = registers[reg.CHARGE_CURRENTS + number] & 63 or registers[reg.CONFIG_1] & 63
        code = registers[reg.CHARGE_TIMES + number // 2] >> number % 2 * 4 & 7
        charge = current * reg.charge_us(code or registers[reg.CONFIG_2] >> 5)
        volts = charge / self._electrodes[number].pf
        return min(reg.FULL_SCALE - 1, volts / reg.VOLTS * reg.FULL_SCALE)

    def _sample(self, times: int) -> None:
        self._samples += times
        for number, electrode in enumerate(self._running):
            electrode.total += times * self._counts(number)
            if self._noise:
                electrode.total += self._rng.gauss(0, self._noise * times**0.5)

    def _update(self) -> None:
        lock = self._registers[reg.ELECTRODE_CONFIG] >> 6
        status = self._registers[:2]
        self._steady = not self._noise
        for number, electrode in enumerate(self._running):
            mean, electrode.total = electrode.total / self._samples, 0.0
            electrode.data = max(0, min(reg.FULL_SCALE - 1, round(mean)))
            if self._first_update and lock >= 2:
                electrode.baseline = electrode.data & (0x3FF if lock == 3 else 0x3E0)
            self._compare(number, electrode)
            tracking = lock != 1 and self._track(electrode)
            if tracking or electrode.bounces or electrode.data != round(self._counts(number)):
                self._steady = False
        self._samples, self._first_update = 0, False
        self._publish()
        if self._registers[:2] != status:
            self._interrupt(True)

    def _compare(self, number: int, electrode: _Electrode) -> None:
        place, debounce = reg.THRESHOLDS + 2 * number, self._registers[reg.DEBOUNCE]
        drop = electrode.baseline - electrode.data
        if electrode.touched:
            crossed, allowed = drop < self._registers[place + 1], debounce >> 4 & 7
        else:
            crossed, allowed = drop > self._registers[place], debounce & 7
        electrode.bounces = electrode.bounces + 1 if crossed else 0
        if electrode.bounces > allowed:
            electrode.touched, electrode.bounces = not electrode.touched, 0

    def _track(self, electrode: _Electrode) -> bool:
        """Small changes pass; a large one that lasts moves it a step. False if it cannot move."""
        if electrode.touched:
            slope, passes = reg.TOUCHED, 0
            step, count_limit, delay = self._registers[slope : slope + 3]
        else:
            slope = reg.RISING if electrode.data > electrode.baseline else reg.FALLING
            passes, step, count_limit, delay = self._registers[slope : slope + 4]
        if slope != electrode.slope:
            electrode.slope, electrode.delayed, electrode.outliers = slope, [], 0
        if electrode.data == electrode.baseline or not (passes or step):
            return False
        electrode.delayed.append(electrode.data)
        if len(electrode.delayed) > delay:
            change = round(sum(electrode.delayed) / len(electrode.delayed)) - electrode.baseline
            electrode.delayed, electrode.outliers = [], electrode.outliers + 1
            if abs(change) <= 2 * passes or electrode.outliers > count_limit:
                most = 2 * passes if abs(change) <= 2 * passes else step
                electrode.baseline += max(-most, min(most, change))
                electrode.outliers = 0
        return True

    def _publish(self) -> None:
        status = sum(each.touched << number for number, each in enumerate(self._electrodes))
        words = [status, self._out_of_range, *(each.data for each in self._electrodes)]
        self._registers[: 2 * len(words)] = b"".join(word.to_bytes(2, "little") for word in words)
        for number, electrode in enumerate(self._electrodes):
            self._registers[reg.BASELINES + number] = electrode.baseline >> 2

    def _interrupt(self, low: bool) -> None:
        if low != self.interrupting:
            self.interrupting = low
            self.on_interrupt(self._now, low)


class SimulatedBus:
    """What the driver uses of smbus2's SMBus, with one chip on it. `chip = None` unplugs it."""

    def __init__(self, chip: SimulatedChip | None) -> None:
        self.chip = chip

    def read_i2c_block_data(self, address: int, register: int, length: int) -> list[int]:
        chip = self._addressed(address)
        chip.write(bytes([register]))
        return list(chip.read(length))

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        self._addressed(address).write(bytes([register, *data]))

    def close(self) -> None:
        pass

    def _addressed(self, address: int) -> SimulatedChip:
        if self.chip is None or address != self.chip.address:
            raise OSError(errno.EREMOTEIO, os.strerror(errno.EREMOTEIO))
        return self.chip

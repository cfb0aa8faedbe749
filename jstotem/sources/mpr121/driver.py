"""Sets an MPR121 up, and reads how much capacitance each ring has gained.

The chip follows slow drift with a baseline of its own, and interrupts when a ring crosses its
threshold. It cannot tell a light finger from what a firm one adds to the next ring, so the
driver reads the measurements too, and `rings.py` has the last word.
"""

import struct
from collections.abc import Iterator, Sequence
from typing import Protocol

from msgspec import Struct

from jstotem.config.thresholds import Thresholds
from jstotem.rules.totem import RINGS
from jstotem.sources.mpr121 import registers as reg

UPDATE_US = 4000  # four samples 1 ms apart, the quickest that the chip can do
# Its clock may run at 0.65 to 1.35 of that pace (data sheet, table 6).
QUICKEST_US, SLOWEST_US = 2950, 6200
LAG_US = 4000  # how long after it lands a finger usually shows
STAMP_US = 7500  # and how far that can be out for one ring, at the slowest pace

_RESET_US = 2000
_SEARCH_US = 60_000  # for auto-configuration, whose time the data sheet does not give
_COUNTS_PER_PF = 25  # for a usual ring
_FROZEN = (0, 0, 0)  # under a finger, so that no hold is too long
_LIMITS = (201, 131, 181)  # the data sheet's, for 3.3 V
_SHORTED_COUNTS = 8  # far more capacitance than a body has
_SPARE = RINGS  # the electrode after the last ring, which `probe` uses
_RUN_ON = RINGS + 1  # with the baselines that it has
_RUN = 0b1100_0000 | _RUN_ON  # the first reading becomes the baseline
_TIMING = 0b001_00_000
_FRAME = struct.Struct(f"<H2x{RINGS + 1}H")


class Bus(Protocol):
    """smbus2's SMBus. A transfer that fails raises OSError."""

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> list[int]: ...
    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...
    def close(self) -> None: ...


class Garbled(Exception):
    """The chip answered with what no working MPR121 says."""


class Stopped(Exception):
    """The chip answers but does not measure. The message says why."""


class Frame(Struct, frozen=True):
    """One of the chip's updates."""

    touched: frozenset[int]  # the rings past its thresholds; a change of these interrupts
    added_pf: tuple[float, ...]  # over each ring's baseline
    shorted: frozenset[int]  # these add nothing, and are never touched


class Driver:
    """Ring 0, the lowest, is on electrode 0. Any call may raise OSError or Garbled."""

    def __init__(self, bus: Bus, address: int) -> None:
        self.resting_pf: tuple[float, ...] = ()  # each ring's, at the start
        self._bus, self._address = bus, address
        self._scales: list[float] = []  # a ring's capacitance is this over its reading

    def start(
        self,
        touch_pf: Sequence[float],
        release_pf: Sequence[float],
        drift_pf_s: float = Thresholds().drift_pf_s,
    ) -> Iterator[int]:
        """Takes each ring's thresholds. Wait the microseconds that it yields, to its end."""
        self._write(reg.TOUCH_STATUS + 1, reg.OVER_CURRENT >> 8)  # a 1 clears that flag
        self._write(reg.SOFT_RESET, reg.RESET_KEY)
        yield _RESET_US
        if self._read(reg.CONFIG_1, 2) != bytes(reg.AFTER_RESET.values()):
            raise Garbled(f"the device at {self._address:#x} does not answer as an MPR121")
        # A baseline follows by at most 2 counts in every so many updates, either way.
        updates = 2e6 / UPDATE_US / _COUNTS_PER_PF / max(drift_pf_s, 0.01)
        drifting = (1, 1, 1, min(255, round(updates)))
        self._write(reg.RISING, *drifting, *drifting, *_FROZEN)
        self._write(reg.THRESHOLDS, *[255] * 2 * (RINGS + 1))
        self._write(reg.CONFIG_2, _TIMING)
        self._write(reg.AUTO_CONFIG, 0b00_00_11_01, 0, *_LIMITS)
        self._write(reg.ELECTRODE_CONFIG, _RUN)
        yield _SEARCH_US
        self._scales = self._read_scales()
        counts = [max(1, each) for each in self._read_data()[1][:RINGS]]
        self.resting_pf = tuple(s / each for s, each in zip(self._scales, counts, strict=True))

        def drop(ring: int, pf: float) -> int:
            return max(1, min(255, round(counts[ring] * pf / (self.resting_pf[ring] + pf))))

        self._write(reg.ELECTRODE_CONFIG, 0)  # it takes settings only while it is stopped
        self._write(reg.AUTO_CONFIG, 0)
        self._write(
            reg.THRESHOLDS,
            *(drop(ring, pf[ring]) for ring in range(RINGS) for pf in (touch_pf, release_pf)),
        )
        self._write(reg.ELECTRODE_CONFIG, _RUN)
        yield 2 * SLOWEST_US

    def check(self) -> None:
        """Raises Stopped if the chip has lost its settings."""
        timing, electrodes = self._read(reg.CONFIG_2, 2)
        if timing != _TIMING or electrodes not in (_RUN, _RUN_ON):
            raise Stopped("the MPR121 lost its settings")

    def probe(self) -> Iterator[int]:
        """For readings that stand still: raises Stopped unless the chip can be seen to measure.

        It changes the spare electrode's current, which blinds the chip for up to one update.
        """
        (current,), before = self._read(reg.CHARGE_CURRENTS + _SPARE, 1), self._read_data()[1]
        self._write(reg.ELECTRODE_CONFIG, 0)
        self._write(reg.CHARGE_CURRENTS + _SPARE, current ^ 1 if current > 1 else 2)
        self._write(reg.ELECTRODE_CONFIG, _RUN_ON)
        yield SLOWEST_US + 500
        if self._read_data()[1][_SPARE] == before[_SPARE]:
            raise Stopped("the MPR121 stopped measuring")

    def read(self) -> Frame:
        """The last update. It frees the IRQ line, and may raise Stopped."""
        status, counts = self._read_data()
        if not any(counts):
            raise Stopped("the MPR121 lost its power for a moment")
        baselines = self._read(reg.BASELINES, RINGS)
        shorted = frozenset(ring for ring in range(RINGS) if counts[ring] < _SHORTED_COUNTS)
        return Frame(
            frozenset(ring for ring in range(RINGS) if status >> ring & 1) - shorted,
            tuple(
                # The two bits of the baseline that cannot be read are 1.5 on average.
                0.0
                if ring in shorted
                else scale / counts[ring] - scale / (4 * baselines[ring] + 1.5)
                for ring, scale in enumerate(self._scales)
            ),
            shorted,
        )

    def _read_data(self) -> tuple[int, list[int]]:
        status, *counts = _FRAME.unpack(self._read(reg.TOUCH_STATUS, _FRAME.size))
        # I2C has no checksum, but a loose wire reads as ones where the chip has none.
        if (status & ~reg.OVER_CURRENT) >> RINGS + 1 or max(counts) >= reg.FULL_SCALE:
            raise Garbled("the MPR121 gave impossible readings")
        if status & reg.OVER_CURRENT:
            raise Garbled("the MPR121 has stopped for a short at its REXT pin")
        return status, counts

    def _read_scales(self) -> list[float]:
        currents, times = self._read(reg.CHARGE_CURRENTS, RINGS), self._read(reg.CHARGE_TIMES, 5)
        charges = [
            (currents[ring] & 63) * reg.charge_us(times[ring // 2] >> ring % 2 * 4 & 7)
            for ring in range(RINGS)
        ]
        if not all(charges):
            raise Garbled("the MPR121 did not take its settings")
        return [charge * reg.FULL_SCALE / reg.VOLTS for charge in charges]

    def _read(self, register: int, length: int) -> bytes:
        return bytes(self._bus.read_i2c_block_data(self._address, register, length))

    def _write(self, register: int, *values: int) -> None:
        self._bus.write_i2c_block_data(self._address, register, values)

"""What `jstotem doctor` can find out about an MPR121 starter."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from statistics import median

from jstotem.doctor import header
from jstotem.doctor.findings import Finding
from jstotem.doctor.levels import Levels
from jstotem.doctor.totems.base import TotemDoctor
from jstotem.sources.mpr121 import bus, registers
from jstotem.sources.mpr121.source import Mpr121Source

BUS_HZ = 400_000
_OPEN_SHARE = 0.5  # of the usual ring's capacitance; a pin with no ring on it has less
_WIRES = "3.3V goes to Pi pin 1, SDA to 3, SCL to 5 and GND to 9."


class Mpr121Doctor(TotemDoctor):
    """Checks the I2C bus, the MPR121, its interrupt line and its rings."""

    _source: Mpr121Source

    def open(self, pins: object, wake: Callable[[], None]) -> Mpr121Source:
        # Drawing the live view makes readings late, and here their order decides nothing.
        self._source = Mpr121Source(self.config, pins, wake, blind_us=math.inf)
        return self._source

    def devices(self) -> list[Path]:
        return [Path(self.config.mpr121.device)]

    def contact(self) -> Iterator[Finding]:
        source, config = self._source, self.config.mpr121
        if source.frame is None:
            yield self._why_not()
            return
        yield Finding("ok", "MPR121", f"answers at {config.address:#x} on {config.device}")
        if (hertz := self._bus_hertz()) and hertz < BUS_HZ:
            text = f"the bus runs at {hertz // 1000} kHz, too slow to read every update"
            yield Finding("fault", "I2C", text, "Run `sudo make install` again, and reboot.")
        if source.failed_reads:
            fix = "Reseat the wires, keep them under 1 m, and keep SDA away from SCL."
            yield Finding("fault", "I2C", f"reads that failed: {source.failed_reads}", fix)
        if source.missed_interrupts:
            fix = f"The board's IRQ goes to Pi pin {header.PI[config.irq]} (GPIO{config.irq})."
            yield Finding("fault", "IRQ", "a touch came with no interrupt", fix)
        elif source.interrupts:
            yield Finding("ok", "IRQ", "touches interrupt the Pi")
        else:
            yield Finding("skip", "IRQ", "touch a ring in the live view to try it")

    def levels(self) -> Levels | None:
        frame = self._source.frame
        if frame is None:
            return None
        return tuple(
            None if ring in frame.shorted else pf for ring, pf in enumerate(frame.added_pf)
        )

    def noise_percent(self) -> float | None:
        return self._source.noise_percent if self._source.frame else None

    def hints(self) -> Iterator[Finding]:
        frame, resting = self._source.frame, self._source.resting_pf
        if frame is None:
            return
        yield from self.noise()
        for ring, pf in enumerate(resting):
            if ring in frame.shorted:
                fix = "Look for copper or solder that joins it to the next ring or to ground."
                yield Finding("fault", f"ring {ring}", "is shorted", fix)
            elif pf < _OPEN_SHARE * median(resting):
                text = f"has {pf:.0f} pF, where most have {median(resting):.0f}"
                fix = f"If it feels no finger, check its wire to the board's pin {ring}."
                yield Finding("note", f"ring {ring}", text, fix)

    def _why_not(self) -> Finding:
        lost = self._source.lost
        if lost is None or lost.why == "totem-held":
            return Finding("fault", "MPR121", "is learning its baselines", "Let go of the totem.")
        if not self._source.has_bus:
            text, _, fix = lost.detail.partition("; ")
            return Finding("fault", "I2C", text, fix and f"{fix[0].upper()}{fix[1:]}.")
        if lost.why == "totem-absent" and (address := self._other_address()):
            fix = f"Under [mpr121] in the config, set address = {address:#x}"
            return Finding("fault", "MPR121", f"a device answers at {address:#x} instead", fix)
        return Finding("fault", "MPR121", lost.detail, _WIRES)

    def _other_address(self) -> int | None:
        config = self.config.mpr121
        with suppress(OSError), closing(bus.open_bus(config.device)) as i2c:
            for address in sorted(set(registers.ADDRESSES) - {config.address}):
                with suppress(OSError):
                    i2c.read_i2c_block_data(address, registers.TOUCH_STATUS, 1)
                    return address
        return None

    def _bus_hertz(self) -> int | None:
        adapter = self.machine.root / "sys/bus/i2c/devices" / Path(self.config.mpr121.device).name
        with suppress(OSError):
            return int.from_bytes((adapter / "of_node/clock-frequency").read_bytes(), "big")
        return None

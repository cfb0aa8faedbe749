"""Keeps the latest of each kind of line that the Picos send, and polls them for diagnostics."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from jstotem.config.schema import Config
from jstotem.doctor.history import History
from jstotem.doctor.levels import Levels
from jstotem.doctor.machine import Machine
from jstotem.doctor.totems.base import TotemDoctor
from jstotem.doctor.totems.pico.tap import Tap
from jstotem.drivers.clock import now_us
from jstotem.sensing.readings import Lost, Reading, Touches
from jstotem.sources.pico import lines, port, service_lines
from jstotem.sources.pico.lines import HubLine, Line, OtherLine, OtherVersion, TotemLine
from jstotem.sources.pico.source import REOPEN_US, PicoSource

T = TypeVar("T")
ASK_EVERY_US = 250_000
CURRENT_US = 1_200_000  # longer than the gap while the source opens a quiet port again


class Latest(Generic[T]):
    """A value that expires, so that nothing old is shown as live."""

    def __init__(self) -> None:
        self._value: T | None = None
        self._at = 0

    def set(self, value: T) -> None:
        self._value, self._at = value, now_us()

    def get(self) -> T | None:
        """Gives the value, or None if it has not been set lately."""
        return self._value if now_us() - self._at < CURRENT_US else None


class Listener(TotemDoctor):
    """The base of the hub's doctor and the starter's. It holds all that has been heard."""

    sensor: PicoSource  # once it is open

    def __init__(self, config: Config, machine: Machine) -> None:
        super().__init__(config, machine)
        self.diagnose = True
        self.overhear: Callable[[bytes, Line], None] | None = None
        self.hub: Latest[HubLine] = Latest()
        self.totem: Latest[TotemLine] = Latest()
        self.other_versions: dict[str, Latest[int]] = {"hub": Latest(), "totem": Latest()}
        self.own_words: Latest[bool] = Latest()  # a command of ours came back
        self.echo: Latest[service_lines.Echo] = Latest()
        self.vitals: Latest[service_lines.Vitals] = Latest()
        self.plate_times: Latest[service_lines.PlateTimes] = Latest()
        self.calibration: Latest[service_lines.Calibration] = Latest()
        self._readings: list[Latest[service_lines.Pad]] = [
            Latest() for _ in range(service_lines.PADS)
        ]
        self.plates: History[int] = History()
        self.good_lines = self.bad_lines = self.recovered = self.drops = self.restarts = 0
        self.best_trip_us: int | None = None
        self.up_since = 0
        self._boot: int | None = None
        self._recovered = self._ask_at = self._asked = 0
        self._pings: dict[int, int] = {}
        self.tap = Tap(port.SerialPort(config.totem.port), self._hear)

    def open(self, pins: Any, wake: Callable[[], None]) -> PicoSource:
        self.sensor = PicoSource(self.config, self.tap, wake)
        return self.sensor

    def devices(self) -> list[Path]:
        return [Path(name) for name in port.named(self.config.totem.port)]

    def gp(self, pad: int) -> int:
        """Gives a pad's GPIO, which is also the firmware's number for it."""
        return pad * 2 // self.abreast

    def reading(self, pad: int) -> service_lines.Pad | None:
        """Gives a pad's latest diagnostics, or None if there are none."""
        return self._readings[self.gp(pad)].get() if self.pads else None

    def noise_percent(self) -> float | None:
        vitals = self.vitals.get()
        return vitals.noise / 2.56 if vitals else None

    def levels(self) -> Levels | None:
        readings = [self.reading(pad) for pad in range(self.config.totem.pads)]
        found = tuple(
            reading.touch / lines.NS_PER_PF if reading.state <= service_lines.STUCK else None
            for reading in readings
            if reading
        )
        return found if len(found) == len(readings) else None

    async def settle(self) -> None:
        """Waits for a Pico to answer, allowing for the source to try each one on USB."""
        others = max(0, len(self.devices()) - 1)
        await self.until(lambda: self.hub.get() or self.totem.get(), others * (REOPEN_US / 1e6 + 1))
        await super().settle()
        silent = not (self.hub.get() or self.totem.get() or self.tap.trouble)
        # One that was at its prompt is still starting.
        if silent and await self.until(lambda: self.hub.get() or self.totem.get(), 3):
            await super().settle()

    def send(self, *command: str) -> None:
        """Sends a service command (docs/protocol.md)."""
        self.tap.write(lines.command(*command))

    def tick(self) -> None:
        recovered = self.sensor.link.recovered  # from 0 again whenever the link comes up
        self.recovered += max(0, recovered - self._recovered)
        self._recovered = recovered
        # Nothing is asked of a port until it has shown itself to be ours.
        if (self.hub.get() or self.totem.get()) and now_us() >= self._ask_at:
            self._ask_at = now_us() + ASK_EVERY_US
            self._asked = (self._asked + 1) % 0x100
            self._pings[self._asked] = now_us()
            self.send("PING", f"{self._asked:04X}")
            if self.diagnose and self._asked % 4 == 1:
                self.send("DIAG")

    def sense(self, reading: Reading) -> None:
        if isinstance(reading, Touches) and self.pads is None:
            self.up_since = now_us()
        elif isinstance(reading, Lost) and reading.why != "totem-noisy":
            self.drops += self.pads is not None and (self.tap.fresh or bool(self.tap.trouble))
        super().sense(reading)

    def _hear(self, raw: bytes, line: Line) -> None:
        if isinstance(line, lines.Noise):
            self.bad_lines += 1
            return
        self.good_lines += 1
        if isinstance(line, TotemLine):
            self.restarts += self._boot not in (None, line.boot)
            self._boot = line.boot
            self.totem.set(line)
        elif isinstance(line, HubLine):
            self.hub.set(line)
            self.plates.see(service_lines.seats_in(line.plates))
        elif isinstance(line, OtherVersion):
            self.other_versions[line.board].set(line.version)
        else:
            self._take_answer(line)
        if self.overhear:
            self.overhear(raw, line)

    def _take_answer(self, line: OtherLine) -> None:
        match answer := service_lines.read(line):
            case service_lines.Pad():
                self._readings[answer.pad].set(answer)
            case service_lines.Vitals():
                self.vitals.set(answer)
            case service_lines.PlateTimes():
                self.plate_times.set(answer)
            case service_lines.Calibration():
                self.calibration.set(answer)
            case service_lines.Echo() if answer.number in self._pings:
                self.echo.set(answer)
                trip_us = now_us() - self._pings.pop(answer.number)
                if self.best_trip_us is None or trip_us < self.best_trip_us:
                    self.best_trip_us = trip_us
            case None if line.kind == "C":
                self.own_words.set(True)

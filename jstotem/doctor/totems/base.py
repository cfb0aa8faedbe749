"""`TotemDoctor`, which each kind of sensor subclasses to work with `jstotem doctor`.

Its four abstract methods are enough for the checks, the live view, captures and tuning. A sensor
that knows more, such as its link's health or its plates, overrides others too.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

from rich.text import Text

from jstotem.config.schema import Config
from jstotem.doctor import levels, rows
from jstotem.doctor.findings import Finding
from jstotem.doctor.history import History
from jstotem.doctor.levels import Levels, Sample
from jstotem.doctor.machine import Machine
from jstotem.doctor.terminal import Terminal
from jstotem.drivers.clock import now_us
from jstotem.rules.cards import Seat
from jstotem.sensing.readings import Lost, Reading, Touches
from jstotem.sensing.source import Sensor

STEP_S = 0.02
SETTLE_S = 2.0
SAMPLE_S = 0.1
RINGS = 10


class TotemDoctor(ABC):
    """Checks one kind of totem, and shows its readings.

    Pads count from the base up. Where a ring has two, its first half comes first.
    """

    def __init__(self, config: Config, machine: Machine) -> None:
        self.config, self.machine = config, machine
        self.sides = 2 if config.totem.copper == "half-rings" else 1  # pads to a ring of copper
        self.abreast = config.totem.pads // RINGS  # pads to one of the rules' rings
        self.too_noisy = False  # at some time since the doctor began
        self._loudest = 0.0
        self.pads: Touches | None = None  # None while the totem is not heard
        self.touches: History[int] = History()
        self.was_upright = False
        self.error: Exception | None = None  # from a callback, where the loop would only log it

    @abstractmethod
    def open(self, pins: object, wake: Callable[[], None]) -> Sensor:
        """Opens the same source that a game uses. The caller reads it and closes it."""

    @abstractmethod
    def devices(self) -> list[Path]:
        """Lists the device files that this user must be allowed to open."""

    @abstractmethod
    def contact(self) -> Iterable[Finding]:
        """Checks that the totem is heard, and if not, finds where the link is broken."""

    @abstractmethod
    def levels(self) -> Levels | None:
        """Gives each pad's level in pF, or None while the totem is not heard.

        It is called about ten times a second.
        """

    def plate_levels(self) -> dict[Seat, float]:
        """Gives how much slower than empty each plate is: 0.22 means 122%."""
        return {}

    def noise_percent(self) -> float | None:
        """Gives the worst pad's noise as `thresholds.noise_percent` counts it.

        It gives None if the noise is not known.
        """
        return None

    def noise(self) -> Iterable[Finding]:
        """Checks the worst noise so far. A hand brings noise, so a grab shows more."""
        if (now := self.noise_percent()) is None:
            return
        self._loudest, limit = max(self._loudest, now), self.config.thresholds.noise_percent
        text = f"up to {self._loudest:.0f}%, and grabs are judged up to {limit}%"
        if self.too_noisy:
            fix = "Unplug the charger, or run the laptop or the Pi from a battery."
            yield Finding("fault", "noise", f"too much to judge a grab in: over {limit}%", fix)
        else:
            yield Finding("ok", "noise", text + "; hold the totem in the live view to try it")

    def noise_cell(self) -> rows.Cell:
        """Gives the present noise as a cell of the live view."""
        now, limit = self.noise_percent(), self.config.thresholds.noise_percent
        if now is None:
            return "noise -", rows.QUIET
        return f"noise {now:.0f}% of {limit}%", rows.BAD if now > limit else ""

    def hints(self) -> Iterable[Finding]:
        """Gives what the readings suggest about the wiring."""
        return ()

    def tick(self) -> None:  # noqa: B027
        """Does any periodic work. It is called every STEP_S while the source is open."""

    def sense(self, reading: Reading) -> None:
        """Takes one reading from the source."""
        if isinstance(reading, Touches):
            self.pads = reading
            self.was_upright |= not reading.tilted
            touched = reading.unnamed.union(*reading.named.values())
            self.touches.see(self.abreast * ring + side for ring, side in touched)
        elif reading == Lost("totem-noisy"):  # it is still heard
            self.pads, self.too_noisy = Touches(), True
            self.touches.see(())
        elif isinstance(reading, Lost):
            self.pads = None

    def pad_name(self, pad: int) -> str:
        """Gives a pad's name as the drawings have it, such as "3" or "3A"."""
        return f"{pad // 2}{'AB'[pad % 2]}" if self.sides == 2 else str(pad)

    def rows_above(self) -> list[Text]:
        """Gives the live view's rows above the buttons."""
        heard = ("heard", rows.TRIED) if self.pads else ("not heard", rows.BAD)
        return [rows.row("totem", heard, self.noise_cell())]

    def rows_below(self) -> list[Text]:
        """Gives the live view's rows below the buttons."""
        on = self.touches.on if self.pads else ()
        marks = dict.fromkeys(self.touches.times, ("ok", rows.TRIED))
        return self.graph(marks | dict.fromkeys(on, ("TOUCH", rows.ON)))

    def graph(self, marks: dict[int, rows.Cell]) -> list[Text]:
        """Draws a bar for each pad, laid out as the totem stands."""
        pads = self.config.totem.pads
        now, thresholds = self.levels() or (None,) * pads, self.config.thresholds.per_pad(pads)
        bars = [
            rows.bar(self.pad_name(pad), now[pad], touch, marks.get(pad, ("", "")), self.abreast)
            for pad, (touch, _) in enumerate(thresholds)
        ]
        rings = [Text().join(bars[at : at + self.abreast]) for at in range(0, pads, self.abreast)]
        return [rows.BAR_HEAD, *reversed(rings)]

    async def settle(self) -> None:
        """Listens for long enough that the checks have readings to go by."""
        await self.until(lambda: False, SETTLE_S)

    async def until(self, condition: Callable[[], object], limit_s: float) -> bool:
        """Waits up to `limit_s` for a condition, and gives whether it came true."""
        deadline = now_us() + limit_s * 1e6
        while not condition() and now_us() < deadline:
            await asyncio.sleep(STEP_S)
            self.raise_error()
        return bool(condition())

    def raise_error(self) -> None:
        """Raises any error that a callback has stored."""
        if self.error:
            raise self.error

    async def calibrate(self, terminal: Terminal) -> bool:
        """Calibrates the plates, and gives whether that worked."""
        terminal.say("This totem has no plates to calibrate. For its rings: jstotem doctor --tune")
        return False

    async def capture(self, terminal: Terminal, file: BinaryIO) -> bool:
        """Saves the readings at rest and in a grab, and gives whether that worked."""
        if not terminal.tell(self.contact()):
            return False
        terminal.say("Let go of the totem.")
        await self.until(lambda: False, 2)
        rest = await self._sample(2)
        terminal.say("Now grab it, within 30 s, and hold on.")
        await self.until(lambda: self.touches.on, 30)
        held = await self._sample(2)
        if not (rest and held):
            return terminal.tell([Finding("fault", "capture", "the totem was lost meanwhile")])
        levels.save(file, levels.as_text(Sample(rest, held)))
        return terminal.tell([Finding("ok", "capture", f"saved {file.name}")])

    def read_capture(self, text: str) -> Sample:
        """Parses what `capture` saved. Raises ValueError, which says what is wrong."""
        return levels.from_text(text, self.config.totem.pads)

    async def _sample(self, seconds: float) -> list[Levels]:
        taken = []
        for _ in range(round(seconds / SAMPLE_S)):
            await self.until(lambda: False, SAMPLE_S)
            taken.append(self.levels())
        return [each for each in taken if each]

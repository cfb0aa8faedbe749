"""One run of the doctor. Each job's method gives whether it found no fault."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, BinaryIO

from rich.text import Text

from jstotem import __version__
from jstotem.config.schema import Config
from jstotem.doctor import (
    bench_trial,
    buttons,
    checks,
    led_walk,
    live,
    margins,
    plain_led_walk,
    sound_test,
    tune,
)
from jstotem.doctor.findings import Finding, healthy, troubles
from jstotem.doctor.fit import Trial
from jstotem.doctor.machine import Machine
from jstotem.doctor.probe import Probe
from jstotem.doctor.terminal import QUIT, Terminal
from jstotem.doctor.totems import doctor_for
from jstotem.drivers import led_bus
from jstotem.drivers.buttons import open_factory
from jstotem.drivers.supply import Supply
from jstotem.errors import UserError
from jstotem.parsing.text import decode, read_bytes
from jstotem.storage import thresholds

MAX_CAPTURE_BYTES = 2_000_000  # a Pico's is 140 kB


class Visit:
    """Runs the jobs of `jstotem doctor`, with a method for each."""

    def __init__(
        self,
        config: Config,
        terminal: Terminal,
        pi: Machine,
        pins: Any = None,
        *,
        laptop: bool = False,
    ) -> None:
        """`pins`, if given, replaces the GPIO back end. A `laptop` has only a totem to check."""
        self._config = thresholds.tuned(config)
        self._terminal, self._pi, self._pins, self._laptop = terminal, pi, pins, laptop
        self._supply = Supply(pi.hwmon)

    async def examine(self) -> bool:
        """Does the usual job: runs the checks, and then shows the live view."""
        terminal, totem = self._terminal, doctor_for(self._config, self._pi)
        other = "This computer" if self._laptop else "This machine (not a Raspberry Pi)"
        terminal.say(f"{self._pi.model or other}, with jstotem {__version__}", "bold")
        # Before the totem is opened: these block, and its link would count that as a drop.
        set_up = list(self._set_up(totem.devices()))
        with closing(Probe(totem, self._pins)) as probe:
            if not self._laptop:
                set_up.insert(0, self._gpio(probe))
            terminal.tell(set_up)
            terminal.say("The table", "bold")
            await totem.settle()
            table = self._table(probe)
            terminal.tell(table)
            terminal.say()
            if not terminal.attended:
                for row in self._readings(probe):
                    row.rstrip()
                    terminal.console.print(row, soft_wrap=True)
                return healthy(set_up + table)
            # A long list scrolls, so the first faults may be out of sight.
            faults = [finding.topic for finding in set_up + table if finding.level == "fault"]
            terminal.say(f"Faults: {', '.join(dict.fromkeys(faults))}." if faults else "No fault.")
            terminal.say("Press Enter for the live view, or q to quit.", "bold")
            if await terminal.key() != QUIT:
                await live.watch(
                    terminal, lambda: self._readings(probe), lambda: self._while_live(probe)
                )
                table = self._table(probe)
                if troubles(table):
                    terminal.say("The table, as you left it", "bold")
                    terminal.tell(troubles(table))
                else:
                    terminal.say("The table showed no fault as you left it.")
            return healthy(set_up + table)

    async def calibrate(self) -> bool:
        """`--calibrate`: stores the empty plates' times."""
        async with self._totem_alone() as probe:
            return await probe.totem.calibrate(self._terminal)

    async def capture(self, file: BinaryIO) -> bool:
        """`--capture`: saves the readings of one touch."""
        async with self._totem_alone() as probe:
            return await probe.totem.capture(self._terminal, file)

    async def tune(self) -> bool:
        """`--tune`: fits the thresholds to the builder's touches."""
        terminal = self._terminal
        if not terminal.tell(checks.room_for_tuning(self._pi, self._config)):
            return False
        async with self._totem_alone() as probe:
            totem = probe.totem
            if not terminal.tell([*totem.contact(), *troubles(checks.service(self._pi))]):
                return False
            if fit := await tune.lead(terminal, totem):
                return margins.conclude(terminal, totem, fit)
            lost = Finding("fault", "thresholds", "the totem's readings stopped; nothing was kept")
            return terminal.tell([*troubles(totem.contact()), lost])

    async def tune_on(self, capture: Path) -> bool:
        """`--tune FILE`: fits the thresholds to a capture."""
        totem = doctor_for(self._config, self._pi)
        text = decode(read_bytes(capture, MAX_CAPTURE_BYTES), capture)
        try:
            sample = totem.read_capture(text)
        except ValueError as error:
            sensor = self._config.totem.sensor
            raise UserError(
                f'{capture} is no whole capture of a "{sensor}" totem: {error}'
            ) from None
        trial = Trial(sample.rest, totem.sides)
        trial.add_grab(sample.held)
        return margins.conclude(self._terminal, totem, trial.fit(self._config.thresholds, {}))

    async def trial(self) -> bool:
        """`--trial`: leads the bench trial, which takes only the port from the config."""
        self._config = bench_trial.config(self._config.totem.port)
        if not self._terminal.tell(checks.service(self._pi)):
            return False
        async with self._totem_alone() as probe:
            return await bench_trial.lead(self._terminal, probe.totem)

    async def leds(self) -> bool:
        """`--leds`: lights patterns, and asks what shows."""
        config = self._config
        if not config.leds.plain:
            return await self._chain()
        if not self._terminal.tell(checks.service(self._pi)):
            return False
        with closing(self._pins or open_factory(config.buttons.backend)) as pins:
            well = await plain_led_walk.walk(self._terminal, config, pins)
        return (not config.leds.enabled or await self._chain()) and well

    async def _chain(self) -> bool:
        found = [*checks.service(self._pi), *checks.lights(self._pi, self._config)]
        well = self._terminal.tell(found)
        # A wrong core clock is worth seeing; the other faults leave nothing to see.
        blocking = (finding for finding in found if finding.topic != "core clock")
        if not (self._config.leds.enabled and healthy(blocking)):
            return False
        with closing(self._pins or open_factory(self._config.buttons.backend)) as pins:
            bus = led_bus.opener(self._config, pins)
            return await led_walk.walk(self._terminal, self._config, self._supply, bus) and well

    async def sound(self) -> bool:
        """`--sound`: plays a tone and some words."""
        found = [*checks.service(self._pi), *checks.sound(self._pi, self._config)]
        well = self._terminal.tell(found)
        blocking = (finding for finding in found if finding.topic != "voice")
        if self._config.sound.output == "none" or not healthy(blocking):
            return False
        return await sound_test.play(self._terminal, self._config.sound) and well

    @asynccontextmanager
    async def _totem_alone(self) -> AsyncIterator[Probe]:
        with closing(Probe(doctor_for(self._config, self._pi), self._pins)) as probe:
            await probe.totem.settle()
            yield probe

    def _set_up(self, totem_devices: list[Path]) -> Iterator[Finding]:
        pi, config = self._pi, self._config
        yield from checks.service(pi)
        if self._laptop:
            yield from checks.groups(pi, totem_devices)
        else:
            yield from checks.groups(pi, [*totem_devices, *checks.own_devices(pi, config)])
            yield from checks.lights(pi, config)
            yield from checks.sound(pi, config)
            yield from checks.supply(pi)
        yield from checks.disk(pi, config)
        yield from checks.tuning(config)

    def _gpio(self, probe: Probe) -> Finding:
        config = self._config.buttons
        if probe.gpio_fault:
            return probe.gpio_fault
        if config.backend == "mock":
            fix = 'For real buttons, set buttons.backend = "lgpio".'
            return Finding("note", "GPIO", "the mock back end reads no real pin", fix)
        return Finding("ok", "GPIO", f"{config.backend} watches {len(config.pins)} pins")

    def _table(self, probe: Probe) -> list[Finding]:
        return [*probe.totem.contact(), *probe.totem.hints(), *buttons.hints(probe)]

    def _readings(self, probe: Probe) -> list[Text]:
        totem = probe.totem
        totem.raise_error()
        seats = [] if self._laptop else buttons.rows(probe)
        return [*totem.rows_above(), *seats, *totem.rows_below()]

    def _while_live(self, probe: Probe) -> list[Finding]:
        return [*[checks.LOW_SUPPLY] * self._supply.low, *self._table(probe)]

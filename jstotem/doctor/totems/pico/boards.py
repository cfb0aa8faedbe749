"""The doctors of the full table and of the one-Pico starter."""

from collections.abc import Iterator
from typing import BinaryIO

from rich.text import Text

from jstotem.doctor.findings import Finding
from jstotem.doctor.levels import Sample
from jstotem.doctor.terminal import Terminal
from jstotem.doctor.totems.pico import capture, hints, link_checks, view
from jstotem.doctor.totems.pico.calibrate import calibrate
from jstotem.doctor.totems.pico.listener import Listener
from jstotem.rules.cards import Seat


class _PicoDoctor(Listener):
    def rows_above(self) -> list[Text]:
        return [*view.link(self), view.tilt(self)]

    async def capture(self, terminal: Terminal, file: BinaryIO) -> bool:
        self.diagnose = False  # which leaves the wire to the raw frames
        return terminal.tell(self.contact()) and await capture.take(terminal, self, file)

    def read_capture(self, text: str) -> Sample:
        return capture.read(text, [self.gp(pad) for pad in range(self.config.totem.pads)])


class StarterDoctor(_PicoDoctor):
    """Checks a totem whose Pico is plugged straight into USB."""

    def contact(self) -> Iterator[Finding]:
        return link_checks.to_the_starter(self)

    def hints(self) -> Iterator[Finding]:
        yield from link_checks.quality(self)
        yield from hints.of_the_totem(self)


class HubDoctor(_PicoDoctor):
    """Checks the full table: the hub on USB, the totem behind it, and the plates."""

    def contact(self) -> Iterator[Finding]:
        yield from link_checks.to_the_hub(self)
        yield from link_checks.to_the_totem(self)

    def hints(self) -> Iterator[Finding]:
        yield from link_checks.plates(self)
        yield from link_checks.supply(self)
        yield from link_checks.quality(self)
        yield from hints.of_the_totem(self)
        yield from hints.of_the_plates(self)

    def plate_levels(self) -> dict[Seat, float]:
        timed, hub = self.plate_times.get(), self.hub.get()
        if not (self.config.totem.plates and timed and hub and hub.times_plates):
            return {}
        margin = self.config.thresholds.plate_margin_ns
        return {
            seat: (time - margin) / empty - 1
            for seat, time, empty in zip(
                self.config.seats, timed.times, timed.empties, strict=False
            )
            if empty
        }

    def rows_below(self) -> list[Text]:
        pads = view.pads(self) if self.abreast == 2 else super().rows_below()
        return [*view.plates(self), *pads]

    async def calibrate(self, terminal: Terminal) -> bool:
        return terminal.tell(link_checks.to_the_hub(self)) and await calibrate(terminal, self)

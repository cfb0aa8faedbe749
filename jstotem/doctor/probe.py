"""Listens to the buttons and the totem through the game's own Sources."""

import asyncio
from typing import Any

from jstotem.config.schema import Switch
from jstotem.doctor.findings import Finding, from_error
from jstotem.doctor.history import History
from jstotem.doctor.totems.base import STEP_S, TotemDoctor
from jstotem.drivers import buttons
from jstotem.drivers.clock import now_us
from jstotem.errors import UserError
from jstotem.sensing.readings import Calibrated, Edge
from jstotem.sources.buttons import ButtonSource
from jstotem.wiring.sources import Sources


class Probe:
    """Keeps the buttons and the totem being read, as a game would, until it is closed."""

    def __init__(self, totem: TotemDoctor, pins: Any = None) -> None:
        """Opens the totem and the buttons. `pins`, if given, replaces the GPIO back end."""
        self.config, self.totem = totem.config, totem
        self.switches: History[Switch] = History()
        self.gpio_fault: Finding | None = None
        started = now_us()
        try:
            pins = pins or buttons.open_factory(self.config.buttons.backend)
            self.buttons = ButtonSource(self.config.buttons, pins, self._wake)
        except UserError as error:
            self.gpio_fault = from_error("GPIO", error)
            pins = buttons.open_factory("mock")
            self.buttons = ButtonSource(self.config.buttons, pins, self._wake)
        self._sources = Sources(started, totem.open(pins, self._wake), self.buttons)
        self.switches.see(s for s, closed in self.buttons.switches.levels().items() if closed)
        self._timer: asyncio.Handle | None = asyncio.get_running_loop().call_soon(self._tick)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._sources.close()

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(STEP_S, self._tick)
        self._wake()
        self.totem.tick()

    def _wake(self) -> None:
        if self._timer is None:
            return
        try:
            # As in a game, so that the totem is tried at its full rate.
            for _, sensed in self._sources.release(in_play=True):
                if isinstance(sensed, Edge):
                    others = self.switches.on - {sensed.switch}
                    self.switches.see(others | {sensed.switch} if sensed.closed else others)
                elif not isinstance(sensed, Calibrated):
                    self.totem.sense(sensed)
        except Exception as error:
            self.totem.error = error

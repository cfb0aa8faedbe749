"""The MPR121 starter totem beyond the driver: fingers on a simulated chip, and its cable."""

import heapq
import os
from itertools import count
from unittest.mock import patch

from msgspec.structs import replace

from jstotem.config.load import load
from tests.support.mpr121_chip import SimulatedBus, SimulatedChip
from tests.support.programs import ROOT
from tests.support.table import Table

CONFIG = load(ROOT / "hardware/starters/mpr121.toml")
RESTING_PF = (15, 17, 19, 21, 24, 26, 28, 30, 33, 35)
GHOST = 0.08


class Board(SimulatedBus):
    """It is the I2C bus too. `clock` gives the time, and `on_interrupt(at_us, low)` is the IRQ."""

    def __init__(self, clock, on_interrupt, resting_pf=RESTING_PF, ghost=GHOST, **chip):
        self._resting_pf, self._ghost = resting_pf, ghost
        self._clock, self._on_interrupt, self._options = clock, on_interrupt, chip
        self._fingers, self._plans, self._order = {}, [], count()
        self.errors = []  # the next transfers fail with these numbers
        self.plug_in()

    def plug_in(self):
        self.chip = SimulatedChip(self._clock(), self._resting_pf, **self._options)
        self.chip.on_interrupt = self._on_interrupt
        self._apply()

    def unplug(self):
        self.chip = None
        self._on_interrupt(self._clock(), False)

    def touch(self, at_us, hand, rings, pf=12):
        """From then on that hand has a finger of `pf` on each of those rings."""
        heapq.heappush(self._plans, (at_us, next(self._order), hand, dict.fromkeys(rings, pf)))

    @property
    def next_us(self):
        times = [at for at, *_ in self._plans[:1]] + [self.chip and self.chip.next_update_us]
        return min(filter(None, times), default=None)

    def catch_up(self):
        now = self._clock()
        while self._plans and self._plans[0][0] <= now:
            at, _, hand, fingers = heapq.heappop(self._plans)
            self._fingers[hand] = fingers
            if self.chip:
                self.chip.advance(at)
                self._apply()
        if self.chip:
            self.chip.advance(now)

    def _apply(self):
        own = [sum(hand.get(ring, 0) for hand in self._fingers.values()) for ring in range(-1, 11)]
        for ring, resting in enumerate(self._resting_pf):
            self.chip.set_pf(
                ring, resting + own[ring + 1] + self._ghost * (own[ring] + own[ring + 2])
            )

    def _addressed(self, address):
        self.catch_up()
        if self.errors:
            number = self.errors.pop(0)
            raise OSError(number, os.strerror(number))
        return super()._addressed(address)


class WiredBoard(Board):
    """On an event loop and its mock pins. IRQ edges come `irq_late_us` late, or never if None."""

    def __init__(self, loop, contacts, config, **chip):
        self._loop, self._pin = loop, contacts.factory.pin(config.mpr121.irq)
        self._timer, self.irq_late_us = None, 0
        super().__init__(lambda: round(loop.time() * 1e6), self._pull, **chip)

    def touch(self, *arguments, **keywords):
        super().touch(*arguments, **keywords)
        self.catch_up()

    def catch_up(self):
        super().catch_up()
        if self._timer:
            self._timer.cancel()
        if (at := self.next_us) is not None:
            self._timer = self._loop.call_at((at + 1) / 1e6, self.catch_up)

    def _pull(self, at_us, low):
        if self.irq_late_us is not None:
            self._loop.call_at((at_us + self.irq_late_us) / 1e6, self._pin.switch, at_us, low)


class Mpr121Table(Table):
    """The starter as its ready config file has it. `prepare(board)` runs before it starts.

    `chip` has keywords for the Board.
    """

    def __init__(self, folder, prepare=lambda board: None, chip=None, **sections):
        self.board = None

        def open_bus(device):
            self.board = WiredBoard(self.loop, self.contacts, self.config, **chip or {})
            prepare(self.board)
            return self.board

        given = {name: getattr(CONFIG, name) for name in ("totem", "mpr121", "leds", "rules")}
        given["buttons"] = replace(CONFIG.buttons, backend="mock")
        given |= sections
        held = ["tilt"] if given["buttons"].tilt_closed == "upright" else []
        with patch("jstotem.sources.mpr121.bus.open_bus", open_bus):
            super().__init__(folder, plugged=False, held=held, **given)
        self.peer.stop()

    def touch(self, hand, rings, after=0, pf=12):
        self.board.touch(self.now_us + round(after * 1000), hand, rings, pf)

    def tilt(self, tilted, after=0):
        self.switch("tilt", tilted == (self.config.buttons.tilt_closed == "tilted"), after)

    def pull_cable(self):
        self.board.unplug()
        self.switch("tilt", False)  # an open wire

    def plug_cable_in(self):
        self.board.plug_in()
        self.tilt(False)

"""The virtual table's hardware, and the hands of its bots.

Everything here reaches the referee as a real hand would: through a pin or a serial line.
"""

import asyncio
from collections.abc import Callable
from random import Random

from jstotem.config.schema import Config, Switch
from jstotem.controller.answering import options
from jstotem.controller.session import Session
from jstotem.rules.inputs import Answer, Flip, Input, Tilt, Touch
from jstotem.sensing.gestures import HOLD_US
from jstotem.sources.pico.simulated import VirtualTotem
from jstotem.virtual.bots import MS, Bots, Skill
from jstotem.virtual.pins import Contacts

PRESS_US = 90 * MS


class World:
    """The simulated buttons and totem, which the bots work. It is the `Port` of a `PicoSource`."""

    def __init__(self, config: Config, rng: Random) -> None:
        self._loop, self._rng = asyncio.get_running_loop(), rng
        self.contacts = Contacts(config.buttons)
        self._totem = VirtualTotem(self._now())
        self._on_readable: Callable[[], None] | None = None
        self._line_timer: asyncio.TimerHandle | None = None
        self._session: Session | None = None
        self._bots: Bots | None = None

    def open(self, on_readable: Callable[[], None]) -> None:
        self._on_readable = on_readable
        self._await_line()

    def read(self) -> bytes:
        self._make_bot_moves()
        said = self._totem.run(self._now())
        self._await_line()
        return said

    def write(self, data: bytes) -> None:
        self._totem.receive(data)
        self._await_line()

    def close(self) -> None:
        self._on_readable = self._bots = None
        self._await_line()

    def watch(self, session: Session | None, skill: Skill) -> None:
        """Lets the bots see the table. They get the public view of the game and nothing else."""
        session = session if session and session.running else None
        if session is not self._session:
            for seat in self._session.bots if self._session else ():
                self._totem.touch(self._now(), seat, ())
            if self._bots:
                self._totem.tilt(self._now(), False)
            self._session = session
            self._bots = Bots({}, self._rng) if session and session.bots else None
        if session and self._bots:
            self._bots.skills = dict.fromkeys(session.bots, skill)
            self._bots.look(session.view, session.game_us(self._now()))

    def _now(self) -> int:
        return round(self._loop.time() * 1e6)

    def _await_line(self) -> None:
        if self._line_timer:
            self._line_timer.cancel()
        if self._on_readable:
            self._line_timer = self._loop.call_at(
                (self._totem.next_us + 1) / 1e6, self._on_readable
            )

    def _make_bot_moves(self) -> None:
        """Makes the moves that are due. In play it is called every few milliseconds, by `read`."""
        session, bots = self._session, self._bots
        while session and bots and (at := session.host_us(bots.next_at)) and at <= self._now():
            self._perform(bots.take(), at, session)

    def _perform(self, move: Input, at: int, session: Session) -> None:
        match move:
            case Touch():
                self._totem.touch(at, move.seat, move.rings)
            case Tilt():
                self._totem.tilt(at, move.tilted)
            case Flip():
                self._push(move.seat, 0, PRESS_US)
            case Answer() if question := session.view.question:
                taps = options(question).index(move.choice or move.share or {})
                for tap in range(taps):
                    self._push(move.seat, 4 * PRESS_US * tap, PRESS_US)
                self._push(move.seat, 4 * PRESS_US * taps, HOLD_US + PRESS_US)

    def _push(self, switch: Switch, after_us: int, for_us: int) -> None:
        def throw(closed: bool) -> None:
            # A hold that ran on into a pause would make the bot leave the game.
            if not closed or self._bots:
                self.contacts.switch(switch, self._now(), closed)

        self._loop.call_later(after_us / 1e6, throw, True)
        self._loop.call_later((after_us + for_us) / 1e6, throw, False)

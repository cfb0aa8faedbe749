"""Turns one browser's presses and grips into stamped readings."""

from collections.abc import Callable

from jstotem.config.schema import Config, Switch
from jstotem.drivers.clock import now_us as read_clock
from jstotem.errors import UserError
from jstotem.rules.cards import Seat
from jstotem.sensing.readings import Edge, Grasp, Sensed
from jstotem.sources.browsers.connection import LONGEST_LEAD_US, WAIT_US, Connection
from jstotem.web.moves import Grip, Knock, Move, Press, Send, Tick

SHOWN_BAD_US = 3_000_000  # after it has caught up, so that the sign can be read
KNOCKED_RING = 8
TIPS_US, SLIPS_US, FALLEN_US = 20_000, 30_000, 1_500_000  # after the knock


class BrowserInputs:
    """Receives one browser's moves from the server, and holds them for the timeline.

    A `local` browser is on the table's own machine, so it can be busy but never cut off. A tick
    that only moves `heard_until` on calls `ticked` in place of `wake`.
    """

    def __init__(
        self,
        config: Config,
        send: Send,
        wake: Callable[[], None],
        ticked: Callable[[], None],
        *,
        local: bool,
        grabs: bool,
    ) -> None:
        self.local, self.closed = local, False
        self.connection = Connection(send)
        self.seats: frozenset[Seat] = frozenset()  # that are played on it
        self.pressed: set[Switch] = set()
        self.cards_sent_us = 0  # when the latest card was sent to it
        self._config, self._wake, self._ticked, self._grabs = config, wake, ticked, grabs
        self._found: list[tuple[int, Sensed]] = []
        self._last_us = self._bad_until = 0
        self._behind = False
        self._gripping: set[Seat] = set()
        self._ignored: set[Seat] = set()  # hands that count for nothing until they let go

    @property
    def awaited(self) -> bool:
        """Whether the timeline waits for this browser: it plays, is in step and is keeping up."""
        return bool(self.seats) and self.connection.clock.in_step and not self._behind

    @property
    def silent(self) -> bool:
        """Whether the browser has fallen so far behind that it counts as cut off."""
        return self._behind and not self.local

    @property
    def deadlines(self) -> list[int]:
        """The times at which `take` will have something to do even if nothing arrives."""
        overdue = [self.connection.overdue_at] if self.awaited else []
        return [*overdue, self._bad_until] if self._bad_until else overdue

    def has_bad_connection(self, now_us: int) -> bool:
        return self._behind or now_us < self._bad_until

    def receive(self, message: Move | Tick) -> None:
        """Takes one message. Raises UserError for a grab at a table whose totem is real."""
        now = read_clock()
        if isinstance(message, Tick):
            self._tick(message, now)
        else:
            self._move(message, now)
            self._wake()

    def close(self) -> None:
        """Lets go of every button and hand that the browser still holds."""
        self._let_go()
        self.closed, self.seats = True, frozenset()
        self._wake()

    def take(self, now_us: int) -> list[tuple[int, Sensed]]:
        """Returns the readings since the last call, and stops waiting for an overdue browser."""
        if self.awaited and now_us >= self.connection.overdue_at:
            self._behind = True
            if self.silent:
                self._let_go()
        if now_us >= self._bad_until:
            self._bad_until = 0
        found, self._found = self._found, []
        return found

    def _tick(self, tick: Tick, now: int) -> None:
        standing = self._standing
        self.connection.tick(tick, now)
        self.seats = frozenset(tick.seats)
        if tick.slowest * 1000 > LONGEST_LEAD_US:  # a card would have turned late
            self._bad_until = now + SHOWN_BAD_US
        if self._behind and (now < self.connection.overdue_at or not self.connection.clock.in_step):
            self._behind, self._bad_until = False, now + SHOWN_BAD_US
        if standing != self._standing:
            self._wake()
        else:
            self._ticked()

    @property
    def _standing(self) -> object:
        return self.seats, self.connection.clock.in_step, self._behind, bool(self._bad_until)

    def _move(self, move: Move, now: int) -> None:
        if not (self._grabs or isinstance(move, Press)):
            raise UserError("This table has a real totem: grab that.")
        stamp = self.connection.believed(move.at, now)
        at = now if stamp is None else stamp
        # It was made at cards that have since changed, so it could be a mistake by now.
        outdated = self.silent and min(at, self.connection.echoed) < self.cards_sent_us
        match move:
            case Press():
                self._press(at, move.seat or "table", move.down)
            case Grip(seat, rings) if rings and (outdated or seat in self._ignored):
                self._ignored.add(seat)
            case Grip(seat, rings):
                self._ignored.discard(seat)
                self._grasp(at, seat, rings, self._uncertainty_us(believed=stamp is not None))
            case Knock(seat) if not outdated:
                self._knock(at, seat)

    def _uncertainty_us(self, *, believed: bool) -> int:
        if self.local:
            return 0
        if self._behind or not believed:
            return WAIT_US
        return min(WAIT_US, self.connection.clock.uncertainty_us)

    def _press(self, at: int, switch: Switch, down: bool) -> None:
        if down != (switch in self.pressed) and not self.silent:
            self.pressed ^= {switch}
            self._add(at, Edge(switch, down, remote=not self.local))

    def _grasp(self, at: int, seat: Seat, rings: tuple[int, ...], uncertainty_us: int = 0) -> None:
        if rings or seat in self._gripping:
            (self._gripping.add if rings else self._gripping.discard)(seat)
            self._add(at, Grasp(seat, rings, uncertainty_us))

    def _knock(self, at: int, seat: Seat) -> None:
        tilted = self._config.buttons.tilt_closed == "tilted"
        self._grasp(at, seat, (KNOCKED_RING,))
        self._add(at + TIPS_US, Edge("tilt", tilted))
        self._grasp(at + SLIPS_US, seat, ())
        self._found.append((at + FALLEN_US, Edge("tilt", not tilted)))

    def _let_go(self) -> None:
        """Lets go as of when the browser was last heard, so silence makes no hold and no grab."""
        at = self.connection.heard_until
        for switch in self.pressed:
            self._add(at, Edge(switch, closed=False, cancelled=True))
        self.pressed.clear()
        self._ignored |= self._gripping
        for seat in sorted(self._gripping):
            self._grasp(at, seat, ())

    def _add(self, at: int, sensed: Sensed) -> None:
        self._last_us = max(self._last_us, at)  # its inputs keep their order, whatever their stamps
        self._found.append((self._last_us, sensed))

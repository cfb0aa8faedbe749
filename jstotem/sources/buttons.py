"""The buttons and the tilt switch as a source."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

from jstotem.config import schema
from jstotem.config.schema import Switch
from jstotem.drivers.buttons import Switches
from jstotem.drivers.clock import now_us as read_clock
from jstotem.rules.settings import us
from jstotem.sensing.debounce import Debouncer
from jstotem.sensing.overdue import OverdueEdges
from jstotem.sensing.readings import Edge


class ButtonSource:
    """A `Source` of debounced edges from the GPIO pins.

    Pins have no heartbeat, so they count as heard up to `guard_ms` ago, or up to an edge that is
    overdue. `expect_press` is given each press's stamp at its first edge, before it is debounced.
    """

    def __init__(
        self,
        config: schema.Buttons,
        pins: Any,
        wake: Callable[[], None],
        expect_press: Callable[[int], None] = lambda _: None,
    ) -> None:
        self.guard_us = us(config.guard_ms)
        self._loop, self._wake, self._expect_press = asyncio.get_running_loop(), wake, expect_press
        self._edges: deque[tuple[Switch, int, bool]] = deque()
        self.switches = Switches(config, pins, self._on_edge)
        levels = self.switches.levels()
        self._overdue = OverdueEdges(levels, read_clock())
        self._debouncers = {
            switch: Debouncer(closed, us(config.debounce_ms)) for switch, closed in levels.items()
        }
        self._bouncing: set[Switch] = set()
        self._found = [
            (read_clock(), Edge(switch, debouncer.closed, at_boot=True))
            for switch, debouncer in self._debouncers.items()
            if debouncer.closed or switch == "tilt"
        ]

    def _on_edge(self, switch: Switch, at_us: int, closed: bool) -> None:
        self._edges.append((switch, at_us, closed))
        self._loop.call_soon_threadsafe(self._wake)

    def listen(self, now_us: int, *, in_play: bool) -> list[tuple[int, Edge]]:
        while self._edges:
            switch, at, closed = self._edges.popleft()
            self._overdue.deliver(switch, closed)
            self._bouncing.add(switch)
            debouncer = self._debouncers[switch]
            self._add(switch, debouncer.edge(min(at, read_clock()), closed))
            if not debouncer.closed and debouncer.undecided_from is not None:
                self._expect_press(debouncer.undecided_from)
        levels = self.switches.levels()
        self._overdue.look(levels, now_us)
        for switch in self._settling:
            debouncer = self._debouncers[switch]
            if debouncer.look_at is not None and debouncer.look_at <= now_us:
                self._add(switch, debouncer.look(now_us, levels[switch]))
            if debouncer.look_at is None:
                self._bouncing.remove(switch)
        found, self._found = self._found, []
        return found

    def heard_until(self, now_us: int, *, in_play: bool) -> int:
        return min(now_us - self.guard_us, self._undecided_from(now_us) - 1)

    def heard_by(self, at_us: int, *, in_play: bool) -> int | None:
        return at_us + self.guard_us if at_us < self._undecided_from(at_us + 1) else None

    @property
    def deadline(self) -> int | None:
        looks = [edge.given_up_at for edge in self._overdue.awaited.values()]
        for switch in self._settling:
            if (at := self._debouncers[switch].look_at) is not None:
                looks.append(at)
        return min(looks) if looks else None

    def close(self) -> None:
        self.switches.close()

    @property
    def _settling(self) -> set[Switch]:
        """The switches that are bouncing, except any with an overdue edge.

        Judged by its level alone, a tap whose edges come late would look like a spike.
        """
        return self._bouncing.difference(self._overdue.awaited)

    def _undecided_from(self, at_latest_us: int) -> int:
        for switch in self._bouncing:
            if (at := self._debouncers[switch].undecided_from) is not None:
                at_latest_us = min(at_latest_us, at)
        for edge in self._overdue.awaited.values():
            at_latest_us = min(at_latest_us, edge.earliest_us)
        return at_latest_us

    def _add(self, switch: Switch, changes: list[tuple[int, bool]]) -> None:
        self._found += [(at, Edge(switch, closed)) for at, closed in changes]

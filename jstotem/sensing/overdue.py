"""Edges that a pin's level gives away before their thread has delivered them.

On a busy machine that thread can be kept waiting for longer than `buttons.guard_ms`.
"""

from collections.abc import Mapping
from typing import NamedTuple

from jstotem.config.schema import Switch

LONGEST_WAIT_US = 50_000  # so that an edge which the back end has lost stops nothing


class Awaited(NamedTuple):
    earliest_us: int  # that its stamp can be
    given_up_at: int


class OverdueEdges:
    def __init__(self, closed: Mapping[Switch, bool], now_us: int) -> None:
        self.awaited: dict[Switch, Awaited] = {}
        self._delivered = dict(closed)
        self._looked_at = now_us

    def deliver(self, switch: Switch, closed: bool) -> None:
        self._delivered[switch] = closed
        self.awaited.pop(switch, None)

    def look(self, closed: Mapping[Switch, bool], now_us: int) -> None:
        """The pins' levels, read no sooner than `now_us`."""
        if self.awaited or closed != self._delivered:
            for switch, level in closed.items():
                if switch in self.awaited:
                    if now_us >= self.awaited[switch].given_up_at:
                        self.deliver(switch, level)
                elif level != self._delivered[switch]:
                    self.awaited[switch] = Awaited(self._looked_at, now_us + LONGEST_WAIT_US)
        self._looked_at = now_us

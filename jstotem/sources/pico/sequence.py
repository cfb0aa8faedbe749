"""Puts one board's lines back in order, and knows which one is missing."""

from typing import Generic, TypeVar

from jstotem.sources.pico.lines import SEQ_WRAP, StateLine

L = TypeVar("L", bound=StateLine)
MAX_HELD = 256
ASK_AGAIN_US = 25_000


class Sequence(Generic[L]):
    def __init__(self, first: L) -> None:
        self.boot = first.boot
        self.gap_since: int | None = None
        self.recovered = 0
        self.seq = first.seq  # the last change passed on
        self._missing = 0  # how far the board is known to be ahead of that
        self._held: dict[int, L] = {}
        self._ask_at = 0

    def accept(self, line: L, now_us: int) -> list[L]:
        """The lines that can now be passed on."""
        ahead = (line.seq - self.seq) % SEQ_WRAP
        if ahead == 0:
            return [] if line.change else [line]
        if ahead >= SEQ_WRAP // 2:
            return []  # sent again, but we have it
        self._missing = max(self._missing, ahead)
        if line.change and (ahead == 1 or len(self._held) < MAX_HELD):
            self._held[line.seq] = line
        ready = []
        while (following := self._held.pop((self.seq + 1) % SEQ_WRAP, None)) is not None:
            ready.append(following)
            self.seq = following.seq
            self._missing -= 1
        if self._missing and self.gap_since is None:
            self.gap_since = self._ask_at = now_us
        elif not self._missing and self.gap_since is not None:
            self.gap_since = None
            self.recovered += 1
        return ready

    def ask_for(self, now_us: int) -> int | None:
        """The number to ask for again, if it is time to ask."""
        if self.gap_since is None or now_us < self._ask_at:
            return None
        self._ask_at = now_us + ASK_AGAIN_US
        return (self.seq + 1) % SEQ_WRAP

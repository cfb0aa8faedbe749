"""Tracks what a set of contacts (buttons, plates or pads) has done since the doctor started."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)
TOGETHER_TIMES = 3


class History(Generic[T]):
    """Which contacts are on, how often each has come on, and which come on together."""

    def __init__(self) -> None:
        self.on: frozenset[T] = frozenset()
        self.times: Counter[T] = Counter()
        self._from_start: frozenset[T] | None = None
        self._spell: set[T] = set()  # all that have been on since none was
        self._pairs: Counter[frozenset[T]] = Counter()
        self._company: dict[T, frozenset[T]] = {}  # those that were on in every spell of this one

    def see(self, now_on: Iterable[T]) -> None:
        """Takes the contacts that are on now."""
        on = frozenset(now_on)
        if self._from_start is None:
            self._from_start = on
        else:
            self._from_start &= on
            self.times.update(on - self.on)
        self.on = on
        self._spell |= on - self._from_start
        if self._spell and on == self._from_start:
            spell, self._spell = frozenset(self._spell), set()
            if len(spell) == 2:
                self._pairs[spell] += 1
            for each in spell:
                self._company[each] = self._company.get(each, spell) & spell

    @property
    def always_on(self) -> frozenset[T]:
        """The contacts that have been on since the first look."""
        return self._from_start or frozenset()

    @property
    def twins(self) -> list[frozenset[T]]:
        """Pairs that keep coming on by themselves, and never one without the other."""
        return [
            pair
            for pair, times in self._pairs.items()
            if times >= TOGETHER_TIMES and all(self._company[each] == pair for each in pair)
        ]

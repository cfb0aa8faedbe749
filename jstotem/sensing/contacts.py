"""Follows each touched pad: when it landed, under whose code, and which plates were empty."""

from collections.abc import Collection

from msgspec import Struct

from jstotem.rules.cards import Seat
from jstotem.sensing.readings import Spot, Touches

_PLATE_NEWS_US = 15_000  # a plate is checked every 8.5 ms, so it may be known empty only by then
_RENAMING_US = 100_000
_FLICKER_US = 13_000  # two of the slowest sensor's updates


class Contact(Struct, eq=False):
    """One spot under one code, from when it was touched."""

    spot: Spot
    code: Seat | None
    landed: int
    coded: int  # when it took this code, which may be later
    empty: frozenset[Seat]  # the plates that were, just then
    seat: Seat | None  # whose it is taken to be, which need not be its code's
    hand: int | None = None  # with no seat: the number of its hand, once it is part of one
    stray_pf: float | None = None  # it is in no hand, and was last this strong


class Contacts:
    def __init__(self, naming_us: int) -> None:
        self._naming_us = naming_us
        self._on: dict[tuple[Seat | None, Spot], Contact] = {}
        self._gone: dict[tuple[Seat | None, Spot], tuple[int, Contact]] = {}  # and since when

    def note(self, now: int, touches: Touches, empty: Collection[Seat] | None) -> list[Contact]:
        """All that are on now. A code that is not believed stays so until its hand lets go."""
        before, self._on = self._on, {}
        doubted = {contact.code for contact in before.values() if contact.seat is None}
        for code, spots in (*touches.named.items(), (None, touches.unnamed)):
            # Beside named hands, it matters that the others were kept waiting for a name.
            landed = now - self._naming_us if code is None and empty is not None else now
            seat = None if empty is None or code in doubted else code
            for spot in spots:
                contact = before.get((code, spot))
                if contact is None:
                    contact = Contact(spot, code, landed, landed, frozenset(), seat)
                    since, last = self._gone.get((code, spot), (None, contact))
                    if since is not None and now - since <= _FLICKER_US and touches.strengths:
                        contact.landed, contact.empty = last.landed, last.empty
                    for old in before.values():
                        young = old.spot == spot and now - old.landed <= _RENAMING_US
                        if young and _renamed(old, code, touches, empty or ()):
                            contact.landed = old.landed
                            contact.empty = old.empty.union({old.code} if old.code else ())
                if empty and now - contact.coded <= _PLATE_NEWS_US:
                    contact.empty |= set(empty)
                self._on[code, spot] = contact
        self._gone |= {key: (now, old) for key, old in before.items() if key not in self._on}
        return list(self._on.values())


def _renamed(old: Contact, code: Seat | None, touches: Touches, empty: Collection[Seat]) -> bool:
    """Whether a new code on its spot is the same finger: named at last, or off or on its plate."""
    if old.code is None:
        return old.spot not in touches.unnamed
    return old.code in empty if code is None else code in old.empty

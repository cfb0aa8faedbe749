"""From what is touched to hands on rings, each with what is known of its owner."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from jstotem.rules.cards import Seat
from jstotem.rules.inputs import Touch
from jstotem.rules.settings import Settings
from jstotem.rules.totem import MAX_FINGERS
from jstotem.sensing.cuts import Finger
from jstotem.sensing.readings import Spot, Touches
from jstotem.sensing.source import Abilities
from jstotem.sensing.unnamed import SETTLING_US, UnnamedHands

FULL_GRIP_FINGERS = 4
GRIP_RINGS = range(3, 7)  # what a full grip can be, from a child's to a large palm's
_PLATE_NEWS_US = 15_000  # a plate is checked every 8.5 ms, so it may be known empty only by then
_DEFAULTS = Settings()

Key: TypeAlias = tuple[Seat | None, int]  # a seat and 0, or None and a number


class HandChange(Struct, frozen=True):
    """A `Touch` with its time on the table's clock. No rings is letting go."""

    seat: Seat | None
    rings: tuple[int, ...]
    fingers: int | None = None  # only where the player's full grip is known
    hand: int = 0
    unsure: bool = False
    off_plate: tuple[Seat, ...] = ()
    age_us: int | None = None  # how long ago it landed, if that is news
    counted: bool = True

    def touch(self, at: int, not_before: int = 0, lifted: tuple[Seat, ...] = ()) -> Touch:
        landed = None if self.age_us is None else max(not_before, at - self.age_us)
        return Touch(
            at,
            self.seat,
            self.rings,
            self.fingers,
            self.hand,
            self.unsure,
            self.off_plate,
            landed,
            lifted,
            counted=self.counted,
        )


class _Contact(Struct, eq=False):
    """One spot under one code, from when it was touched."""

    spot: Spot
    code: Seat | None
    landed: int
    empty: frozenset[Seat]  # the plates that were, just then
    nameless: bool  # its code is not believed, and will not be until it is let go


class Hands:
    def __init__(self, abilities: Abilities) -> None:
        self.on: dict[Key, HandChange] = {}
        self.grips: dict[Seat, int] = {}  # the rings that each seat's full grip covers
        self._naming_us = abilities.naming_us
        self._unnamed = UnnamedHands(abilities.uncertainty_us)
        self._contacts: dict[tuple[Seat | None, Spot], _Contact] = {}
        self._landed: dict[Key, int] = {}

    def feel(
        self,
        now: int,
        touches: Touches,
        empty: Collection[Seat] | None,
        settings: Settings = _DEFAULTS,
        order: Sequence[Seat] = (),
    ) -> list[HandChange]:
        """What has changed. Call it when the touches do, and when the plates do.

        `empty` is the playing seats that are off their plates, or None if that is not known.
        Hands that let go at once do so in `order`, so that no seat is always the last.
        """
        self._note(now, touches, empty)
        before, self.on = self.on, {}
        told, self._landed = self._landed, {}

        def add(key: Key, contacts: list[_Contact], landed: int, unsure: bool = False) -> None:
            seat, number = key
            off = {s for contact in contacts if contact.landed == landed for s in contact.empty}
            off |= {contact.code for contact in contacts if contact.code and contact.empty}
            if told.get(key) == landed:
                off |= set(before[key].off_plate)
            rings, off_plate = _rings(contacts), tuple(sorted(off - {seat}))
            fingers = self._fingers(rings, off_plate if seat is None else (seat,))
            self.on[key] = HandChange(seat, rings, fingers, number, unsure, off_plate)
            self._landed[key] = landed

        loose = list(self._contacts.values())
        for seat in touches.named:
            if own := self._own(seat, loose):
                first = min(contact.landed for contact in own)
                add((seat, 0), own, min(first, told.get((seat, 0), now)))
                loose = [contact for contact in loose if contact not in own]
        for number, hand in self._unnamed.feel(now, _by_ring(loose), settings).items():
            contacts = [contact for contact in loose if contact.spot.ring in hand.rings]
            add((None, number), contacts, hand.landed, hand.unsure)

        changes = []
        for key, change in self.on.items():
            if self._landed[key] != told.get(key, now):
                changes.append(replace(change, age_us=now - self._landed[key]))
            elif change != before.get(key):
                changes.append(change)
        gone = [key for key in before if key not in self.on]
        gone.sort(key=lambda key: order.index(key[0]) if key[0] in order else len(order))
        # Landings first: the totem must not look let go of in the instant that it changes hands.
        return changes + [HandChange(seat, (), hand=number) for seat, number in gone]

    def _note(self, now: int, touches: Touches, empty: Collection[Seat] | None) -> None:
        before, self._contacts = self._contacts, {}
        doubted = {contact.code for contact in before.values() if contact.nameless}
        for code, spots in (*touches.named.items(), (None, touches.unnamed)):
            # Beside named hands, it matters that the others were kept waiting for a name.
            landed = now - self._naming_us if code is None and empty is not None else now
            nameless = code is None or empty is None or code in doubted
            for spot in spots:
                contact = before.get((code, spot))
                if contact is None:
                    contact = _Contact(spot, code, landed, frozenset(), nameless)
                    for old in before.values():
                        young = old.spot == spot and now - old.landed <= SETTLING_US
                        if young and _renamed(old, code, touches, empty or ()):
                            contact.landed = old.landed
                            contact.empty = old.empty.union({old.code} if old.code else ())
                if empty and now - contact.landed <= _PLATE_NEWS_US:
                    contact.empty |= set(empty)
                self._contacts[code, spot] = contact

    def _own(self, seat: Seat, contacts: list[_Contact]) -> list[_Contact]:
        """Those of the contacts that make up this seat's hand."""
        widest = max(MAX_FINGERS, self.grips.get(seat, 0))
        own = [contact for contact in contacts if contact.code == seat and not contact.nameless]
        if _span(own) > widest:
            # Two hands under one code: someone who is off their plate is touching this player.
            for contact in own:
                contact.nameless = bool(contact.empty - {seat})
            own = [contact for contact in own if not contact.nameless]
        # A player who leaves the plate in mid-grab lands the last fingers without a code.
        rest = [contact for contact in contacts if contact.code is None and contact.empty == {seat}]
        return own + rest if own and _span(own + rest) <= widest else own

    def _fingers(self, rings: tuple[int, ...], seats: Sequence[Seat]) -> int | None:
        """The fewest that it has as any of these seats' hand: hiding a large one must not pay."""
        if self.grips.keys().isdisjoint(seats):
            return None
        grip = max(self.grips.get(seat, FULL_GRIP_FINGERS) for seat in seats)
        return max(1, min(MAX_FINGERS, int(len(rings) * FULL_GRIP_FINGERS / grip + 0.5)))


def _renamed(old: _Contact, code: Seat | None, touches: Touches, empty: Collection[Seat]) -> bool:
    """Whether a new code on its spot is the same finger: named at last, or off or on its plate."""
    if old.code is None:
        return old.spot not in touches.unnamed
    return old.code in empty if code is None else code in old.empty


def _rings(contacts: Iterable[_Contact]) -> tuple[int, ...]:
    return tuple(sorted({contact.spot.ring for contact in contacts}))


def _span(contacts: Iterable[_Contact]) -> int:
    rings = _rings(contacts)
    return rings[-1] - rings[0] + 1 if rings else 0


def _by_ring(contacts: Iterable[_Contact]) -> dict[int, Finger]:
    fingers: dict[int, Finger] = {}
    for contact in sorted(contacts, key=lambda contact: contact.landed):
        ring, side = contact.spot
        first = fingers.setdefault(ring, Finger(ring, contact.landed, side))
        if first.landed == contact.landed and first.side != side:
            fingers[ring] = Finger(ring, contact.landed)
    return fingers

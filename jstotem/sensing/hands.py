"""From touched pads to the hands that the rules see, each with what is known of its owner.

Until a grab is due to be judged, the pads under one code are a hand, and so are those with none.
Just before that moment the hands are weighed: cut apart, timed and counted, from the profile.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from jstotem.rules.cards import Seat
from jstotem.rules.inputs import Touch
from jstotem.rules.settings import Settings, us
from jstotem.rules.totem import MAX_HAND
from jstotem.sensing.contacts import Contact, Contacts
from jstotem.sensing.ranking import Ranked, rank
from jstotem.sensing.readings import Touches
from jstotem.sensing.source import Abilities
from jstotem.sensing.surface import Surface
from jstotem.sensing.weighing import CLOSED_US, Weighing

_AHEAD_US = 4000  # hands are weighed this long before they are judged, so the call does not wait
_SETTLED_US = 200_000
_DEFAULTS = Settings()

Key: TypeAlias = tuple[Seat | None, int]  # a seat and 0, or None and a number


class HandChange(Struct, frozen=True):
    """A `Touch` with its time on the table's clock. No rings is letting go."""

    seat: Seat | None
    rings: tuple[int, ...]
    fingers: int | None = None  # if it is not the number of rings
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


class _Hand(Struct):
    landed: int
    contacts: list[Contact] = []
    ranked: Ranked | None = None  # as it was last weighed
    judged: bool = False  # its own moment has passed


class Hands:
    def __init__(self, abilities: Abilities) -> None:
        self.on: dict[Key, HandChange] = {}
        self.due: int | None = None  # when to call `feel` again even if nothing changes
        self._blur_us = abilities.uncertainty_us // 3
        self._contacts, self._surface = Contacts(abilities.naming_us), Surface(abilities)
        self._hands: dict[Key, _Hand] = {}
        self._not_before = 0

    def feel(
        self,
        now: int,
        touches: Touches,
        empty: Collection[Seat] | None,
        settings: Settings = _DEFAULTS,
        order: Sequence[Seat] = (),
    ) -> list[HandChange]:
        """What has changed. Call it when the touches do, when the plates do, and when it is `due`.

        `empty` is the playing seats that are off their plates, or None if that is not known.
        Hands that let go at once do so in `order`, so that no seat is always the last.
        """
        self._surface.see(now, touches)
        contacts = self._contacts.note(now, touches, empty)
        before, told = self.on, {key: hand.landed for key, hand in self._hands.items()}
        self._gather(now, contacts)
        if (due := self._due(settings)) is not None and now >= due:
            self._weigh(now, contacts, settings)
            self._gather(now, contacts)  # what was cut off
            self._not_before = now + 2 * _AHEAD_US  # nothing may undo this before it is judged
        self.due = self._due(settings)

        self.on, changes = {}, []
        for key, hand in self._hands.items():
            known = before[key].off_plate if told.get(key) == hand.landed else ()
            self.on[key] = change = self._described(key, hand, known)
            if hand.landed != told.get(key, now):
                changes.append(replace(change, age_us=now - hand.landed))
            elif change != before.get(key):
                changes.append(change)
        gone = [key for key in before if key not in self.on]
        gone.sort(key=lambda key: order.index(key[0]) if key[0] in order else len(order))
        # Landings first: the totem must not look let go of in the instant that it changes hands.
        return changes + [HandChange(seat, (), hand=number) for seat, number in gone]

    def _described(self, key: Key, hand: _Hand, off_plate: Iterable[Seat]) -> HandChange:
        (seat, number), contacts = key, hand.contacts
        off = {s for contact in contacts if contact.landed <= hand.landed for s in contact.empty}
        off.update(off_plate, (c.code for c in contacts if c.code and c.empty))
        rings = tuple(sorted({contact.spot.ring for contact in contacts}))
        change = HandChange(seat, rings, None, number, False, tuple(sorted(off - {seat})))
        if self._surface.drawn(contacts):
            return replace(change, unsure=hand.ranked.unsure) if hand.ranked else change
        fingers, counted, unsure = hand.ranked or (1, False, False)
        return replace(change, fingers=fingers, counted=counted, unsure=unsure)

    def _gather(self, now: int, contacts: list[Contact]) -> None:
        """Puts each contact in a hand, unless it is too faint to be one."""
        groups: dict[Key, list[Contact]] = defaultdict(list)
        fresh = []
        for contact in contacts:
            if contact.stray_pf is not None and now - contact.landed > CLOSED_US:
                if self._surface.pf(contact) < contact.stray_pf + self._surface.touch_pf:
                    continue
                contact.landed = now
            contact.stray_pf = None
            if contact.seat is not None:
                groups[contact.seat, 0].append(contact)
            elif contact.hand is not None:
                groups[None, contact.hand].append(contact)
            else:
                fresh.append(contact)

        # What touches a hand that has been weighed is more of that hand. The rest is one new hand.
        unnamed = {key: self._hands[key] for key in groups if key[0] is None}
        new = next((key for key, hand in unnamed.items() if not hand.ranked), None)
        loose = []
        for contact in fresh:
            beside = (
                key
                for key, hand in unnamed.items()
                if hand.ranked and _belongs(contact, groups[key], now - hand.landed)
            )
            if key := next(beside, new):
                contact.hand = key[1]
                groups[key].append(contact)
            else:
                loose.append(contact)
        if self._surface.strong(loose) and (key := self._spare(groups)):
            for contact in loose:
                contact.hand = key[1]
            groups[key] = loose
        else:
            for contact in loose:
                contact.stray_pf = self._surface.pf(contact)

        before, self._hands = self._hands, {}
        for key, own in groups.items():
            first = min(contact.landed for contact in own)
            self._hands[key] = hand = before.get(key) or _Hand(first)
            hand.contacts = own
            if not hand.ranked:
                # Without a name, the first to land may have been another hand, which has gone.
                hand.landed = first if key[0] is None else min(first, hand.landed)

    def _spare(self, taken: Collection[Key]) -> Key | None:
        """Not a number just given up, or the rules would take this for the old hand."""
        keys = ((None, number) for number in range(MAX_HAND + 1))
        return next((k for k in keys if not (k in taken or k in self._hands or k in self.on)), None)

    def _due(self, settings: Settings) -> int | None:
        waiting = [
            hand.landed
            for (seat, _), hand in self._hands.items()
            if not hand.judged
            and (seat is None or not self._surface.drawn(hand.contacts) or hand.contacts[0].empty)
        ]
        if not waiting:
            return None
        return max(min(waiting) + max(us(settings.hold_ms) - _AHEAD_US, 0), self._not_before)

    def _weigh(self, now: int, contacts: list[Contact], settings: Settings) -> None:
        surface, weighing = self._surface, Weighing(self._surface, now)
        weighing.check_names(
            [c for c in contacts if c.stray_pf is None or now - c.landed < _SETTLED_US]
        )
        self._gather(now, contacts)
        hands = {key: hand for key, hand in self._hands.items() if not hand.judged}
        lump = next((key for key in hands if key[0] is None and not hands[key].ranked), None)
        loose = hands.pop(lump).contacts if lump else []
        self._hands = {key: hand for key, hand in self._hands.items() if key != lump}
        taken = surface.rows(contact for hand in self._hands.values() for contact in hand.contacts)
        known = [weighing.count(hand.contacts, hand.landed) for hand in hands.values()]
        ways = [(chance, known + found) for chance, found in weighing.cut(loose, taken)]

        found = ways[0][1][len(known) :]
        for contact in loose:
            contact.hand, contact.stray_pf = None, None if found else surface.pf(contact)
        for likely in found:
            if key := (lump if lump not in hands else self._spare(hands)):
                own = [contact for contact in loose if surface.row(contact) in likely.rows]
                self._hands[key] = hands[key] = _Hand(likely.landed, own)
                for contact in own:
                    contact.hand = key[1]
        if not hands:
            return
        ranks = rank([way for way in ways if way[1]], us(settings.tie_ms), self._blur_us)
        for hand, ranked in zip(hands.values(), ranks, strict=False):
            hand.ranked = ranked
            # A later hand is weighed again in its own time, in case this one is excused.
            hand.judged = hand.landed + us(settings.hold_ms) <= now + 3 * _AHEAD_US


def _belongs(contact: Contact, hand: list[Contact], age_us: int) -> bool:
    """What lands beside a hand that has just closed is a rival; later, it is that hand sliding."""
    rings, slack = [each.spot.ring for each in hand], not CLOSED_US < age_us < _SETTLED_US
    return min(rings) - slack <= contact.spot.ring <= max(rings) + slack

"""Reads the profile of a grab that is about to be judged: whose pads, which hands, what fingers."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from jstotem.rules.cards import Seat
from jstotem.rules.totem import MAX_FINGERS
from jstotem.sensing import profile
from jstotem.sensing.contacts import Contact
from jstotem.sensing.profile import Row, Run
from jstotem.sensing.ranking import Likely
from jstotem.sensing.surface import Surface

CLOSED_US = 55_000  # by then every finger of a hand has landed
_WIDEST_RINGS = 6
_MIXED_ROWS = 3  # fewer are only where two hands share a pad


class Weighing:
    def __init__(self, surface: Surface, now: int) -> None:
        self._surface, self._now, self._rows = surface, now, surface.profile(now)

    def check_names(self, contacts: Sequence[Contact]) -> None:
        """Gives a hand its pads that have no code, and takes the name from two hands under one."""
        surface = self._surface
        if not any(c.seat for c in contacts) or all(c.seat and not c.empty for c in contacts):
            return
        self._doubt_mixed_codes(contacts)
        for seat in {contact.seat for contact in contacts if contact.seat}:
            # A player who leaves the plate in mid-grab lands the last fingers without a code.
            own = [c for c in contacts if c.seat == seat or (c.code is None and c.empty == {seat})]
            rings = [contact.spot.ring for contact in own]
            for contact in own if max(rings) - min(rings) < _WIDEST_RINGS else ():
                contact.seat, contact.stray_pf = seat, None
        led: list[Seat] = []
        for run in profile.cuts(self._rows, surface.rows(contacts))[0][1]:
            within = [contact for contact in contacts if surface.row(contact) in run]
            if leader := self._leader(within):
                led.append(leader)
                for contact in within:
                    if contact.code is None and contact.empty <= {leader}:
                        contact.seat, contact.stray_pf = leader, None
        for seat in {seat for seat in led if led.count(seat) > 1}:
            # Someone who is off their plate is touching this player.
            own = [contact for contact in contacts if contact.seat == seat]
            if any(contact.empty - {seat} for contact in own):
                for contact in own:
                    contact.seat = contact.hand = None

    def count(self, contacts: Sequence[Contact], landed: int) -> Likely:
        run = self._surface.rows(contacts)
        if self._surface.drawn(contacts):
            rings = {contact.spot.ring for contact in contacts}
            return Likely(run, landed, {min(MAX_FINGERS, len(rings)): 1})
        return Likely(run, landed, profile.fingers(self._rows, run))

    def cut(
        self, loose: Sequence[Contact], taken: Collection[int]
    ) -> list[tuple[float, list[Likely]]]:
        """The likely ways to cut these contacts into hands, best first, with their chances.

        `taken` is the rows of other hands. Each way has its earliest hand first.
        """
        if not loose:
            return [(1.0, [])]
        surface, touched = self._surface, self._surface.rows(loose)
        others = set(taken) - set(touched)
        apart = [Row(0) if row in others else each for row, each in enumerate(self._rows)]

        @cache
        def hand_on(run: Run) -> Likely | None:
            own = sorted((c for c in loose if surface.row(c) in run), key=lambda c: -c.landed)
            onsets = {surface.row(contact): contact.landed for contact in own}
            landed = profile.landing(self._rows, onsets, touched, self._now)
            # What has only just touched at either end is a rival's first finger.
            in_time = [row for row, at in onsets.items() if at - landed < CLOSED_US]
            own = [c for c in own if min(in_time) <= surface.row(c) <= max(in_time)]
            return self.count(own, landed) if surface.strong(own) else None

        ways = []
        for chance, runs in profile.cuts(apart, touched):
            hands = sorted(filter(None, map(hand_on, runs)), key=lambda hand: hand.landed)
            ways.append((chance * 0.1 ** (len(runs) - len(hands)), hands))
        total = sum(chance for chance, _ in ways)
        return sorted(((chance / total, hands) for chance, hands in ways), key=lambda way: -way[0])

    def _doubt_mixed_codes(self, contacts: Sequence[Contact]) -> None:
        """Takes the name from a hand that lies against several rows which have no code.

        If everyone is on their plate, two hands have met skin to skin. The stronger code then
        shows on both, and no longer says where one of them ends.
        """
        surface = self._surface
        codeless = surface.rows(
            c for c in contacts if not (c.code or c.empty) and surface.pf(c) > 2 * surface.touch_pf
        )
        for seat in {contact.seat for contact in contacts if contact.seat}:
            own = [contact for contact in contacts if contact.seat == seat]
            rows = surface.rows(own)
            beside = any(rows[0] - 1 <= row <= rows[-1] + 1 for row in codeless)
            if beside and len(codeless) >= _MIXED_ROWS:
                for contact in own:
                    contact.seat = contact.hand = None

    def _leader(self, contacts: Sequence[Contact]) -> Seat | None:
        """The seat that has nearly all of their codes, and enough for a hand."""
        shares = Counter[Seat]()
        for contact in contacts:
            if contact.seat:
                shares[contact.seat] += round(10 * self._surface.pf(contact))
        for seat, share in shares.most_common(1):
            own = (contact for contact in contacts if contact.seat == seat)
            if share > 0.7 * shares.total() and self._surface.strong(own):
                return seat
        return None

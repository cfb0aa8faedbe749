"""Turns touches and tilts into ranked grabs and falls (5.2, 5.3, 6.2).

It knows nothing of cards. The caller says which hands are excused and who flipped last.
"""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from jstotem.rules.cards import Seat
from jstotem.rules.inputs import Tilt, Touch
from jstotem.rules.settings import Settings, us

RINGS = 10
MAX_FINGERS = 5
TUG_US = 300_000  # two hands that hold on for this long are in a tug of war
MAX_HAND = 9  # the highest number of an unidentified hand

By: TypeAlias = Literal["first", "fingers", "base", "claim"]


class Hand(Struct, frozen=True, gc=False):
    """One hand on the totem."""

    seat: Seat | None  # None if it is unidentified
    landed: int  # when
    rings: tuple[int, ...]  # that it covers, from 0 at the base
    fingers: int  # 1 to 5
    number: int = 0  # of an unidentified hand
    unsure: bool = False  # a doubt about it could change the winner
    off_plate: tuple[Seat, ...] = ()  # seats that it may belong to, whatever its code (5.8)
    lifted: tuple[Seat, ...] = ()  # those of them who left a working plate, latest last (5.9)
    uncertainty_us: int = 0  # of `landed`, on top of the sensor's
    counted: bool = True  # `fingers` is very likely right, so the number may be told

    def made(self, touch: Touch) -> bool:
        """Whether a touch comes from this hand."""
        return touch.seat == self.seat and (self.seat is not None or touch.hand == self.number)


class Grab(Struct, frozen=True, gc=False):
    """The hands on the totem once one of them had stayed long enough (5.2)."""

    landed: int  # when the first of them did
    hands: tuple[Hand, ...]  # those that grabbed at the same time, best first
    late: tuple[Hand, ...]  # on the totem too by then, but they do not count
    judged: int = 0  # when
    too_close: bool = False  # the sensing cannot tell which hand is the best (5.7)

    @property
    def by(self) -> By:
        """What put the best hand ahead of the next."""
        if len(self.hands) > 1:
            best, runner_up = self.hands[:2]
            if best.fingers != runner_up.fingers:
                return "fingers"
            if min(best.rings) != min(runner_up.rings):
                return "base"
        return "first"


class Fall(Struct, frozen=True, gc=False):
    """The totem lay tilted and untouched for long enough to be knocked over (6.2)."""

    started: int  # when
    blame: Seat | None  # who let go just before, if that is known


class Totem(Struct, frozen=True, gc=False):
    """The hands that are on the totem now, its tilt, and who last let go of it."""

    hands: tuple[Hand, ...] = ()  # in order of landing
    tilted: bool = False
    falling_since: int | None = None  # None once the fall is judged
    let_go_by: Seat | None = None
    let_go_at: int = 0
    held_since: int = 0  # when it was last taken from standing or lying free
    tug_ended: int | None = None  # since then, when the last but one hand let go

    @property
    def at_rest(self) -> bool:
        """Whether it is upright and untouched."""
        return not self.hands and not self.tilted


def touched(totem: Totem, touch: Touch) -> Totem:
    """Gives the totem after a hand has landed, changed its grip or let go."""
    known = None
    for hand in totem.hands:
        if hand.made(touch):
            known = hand
    if touch.rings:
        fingers = touch.fingers or min(MAX_FINGERS, len(set(touch.rings)))
        landed = known.landed if known else touch.at
        if touch.landed is not None:
            landed = touch.landed
        hand = Hand(
            touch.seat,
            landed,
            touch.rings,
            fingers,
            touch.hand,
            touch.unsure,
            touch.off_plate,
            touch.lifted,
            touch.uncertainty_us,
            touch.counted,
        )
        if known:
            hands = tuple([hand if other is known else other for other in totem.hands])
        else:
            hands = (*totem.hands, hand)
        if touch.landed is not None:
            hands = tuple(sorted(hands, key=lambda hand: hand.landed))
        if not totem.hands:
            totem = replace(totem, held_since=touch.at, tug_ended=None)
        return replace(totem, hands=hands, falling_since=None)
    if known is None:
        return totem
    hands = tuple([hand for hand in totem.hands if hand is not known])
    falling_since = touch.at if totem.tilted and not hands else None
    tugged = bool(hands) and touch.at - max(known.landed, hands[0].landed) >= TUG_US
    tug_ended = touch.at if tugged else totem.tug_ended
    return Totem(
        hands, totem.tilted, falling_since, _to_blame(known), touch.at, totem.held_since, tug_ended
    )


def _to_blame(hand: Hand) -> Seat | None:
    """Gives the seat that the hand belongs to, if only one is possible (5.8)."""
    seats = {hand.seat, *hand.off_plate} - {None}
    return seats.pop() if len(seats) == 1 else None


def tilted(totem: Totem, tilt: Tilt) -> Totem:
    """Gives the totem after it has tipped or stood up."""
    if tilt.tilted == totem.tilted:
        return totem
    falling_since = tilt.at if tilt.tilted and not totem.hands else None
    return replace(totem, tilted=tilt.tilted, falling_since=falling_since)


def grab_due(totem: Totem, settings: Settings, excused: Callable[[Hand], bool]) -> int | None:
    """Gives when the first hand that counts will have stayed long enough to be a grab (5.2)."""
    for hand in totem.hands:
        if not excused(hand):
            return hand.landed + us(settings.hold_ms)
    return None


def grab(
    totem: Totem, settings: Settings, excused: Callable[[Hand], bool], order: Sequence[Seat]
) -> Grab:
    """Ranks the hands. Of those that land together, more fingers win, then the lower hand (5.3).

    `order` runs clockwise from the flipper, the flipper last.
    """
    hands = [hand for hand in totem.hands if not excused(hand)]
    landed = hands[0].landed
    same_time = [hand for hand in hands if hand.landed - landed <= us(settings.tie_ms)]
    late = hands[len(same_time) :]

    def rank(hand: Hand) -> tuple[int, int, int, int]:
        place = len(order) + hand.number if hand.seat is None else order.index(hand.seat)
        return -hand.fingers, min(hand.rings), hand.landed, place

    unsure = any(hand.unsure for hand in same_time)
    return Grab(landed, tuple(sorted(same_time, key=rank)), tuple(late), too_close=unsure)


def knock_over_due(totem: Totem, settings: Settings) -> int | None:
    """Gives when a totem that is falling will count as knocked over, or None."""
    return None if totem.falling_since is None else totem.falling_since + us(settings.fall_ms)


def knock_over(totem: Totem, settings: Settings) -> tuple[Totem, Fall]:
    """Gives the totem and its Fall, blamed on the last hand if that let go lately (6.2)."""
    assert totem.falling_since is not None
    recent = totem.falling_since - totem.let_go_at <= us(settings.blame_ms)
    fall = Fall(totem.falling_since, totem.let_go_by if recent else None)
    return replace(totem, falling_since=None), fall

"""Follows the hands of a grab through its touches, including hands that came after the call."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from jstotem.rules import totem
from jstotem.rules.events import Event, OnDuty, Revealed
from jstotem.rules.inputs import Touch
from jstotem.rules.replay import Recording
from jstotem.rules.totem import Fall, Grab, Hand, Totem

LATE_US = 1_000_000  # a hand that lands later than this after the first was not racing it

_AT = attrgetter("at")


class Landing(Struct):
    """One hand, from its landing until it lets go."""

    grips: list[tuple[int, Hand]]  # each, and from when
    joined: bool  # another hand was on the totem as it landed

    def at(self, time: int) -> Hand:
        """Gives the hand's grip at that time, or its first grip if it had not yet landed."""
        return next((hand for at, hand in self.grips[::-1] if at <= time), self.grips[0][1])


def landings(touches: Sequence[Touch]) -> list[Landing]:
    """Groups touches by hand, in order of landing."""
    felt, found = Totem(), []
    holding: dict[tuple[int | None, int], Landing] = {}
    for touch in touches:
        before, felt = felt, totem.touched(felt, touch)
        hand = next((hand for hand in felt.hands if hand.made(touch)), None)
        key = (touch.seat, touch.hand)
        if hand is None:
            holding.pop(key, None)
        elif key in holding:
            holding[key].grips.append((touch.at, hand))
        else:
            holding[key] = Landing([(hand.landed, hand)], joined=bool(before.hands))
            found.append(holding[key])
    return found


def with_latecomers(grab: Grab, touches: Sequence[Touch]) -> Grab:
    """Gives the grab with the hands that landed after it was judged added to `late`."""
    seats = {hand.seat for hand in grab.hands + grab.late}
    late = list(grab.late)
    for landing in landings(touches):
        hand = landing.at(landing.grips[0][0] + grab.judged - grab.landed)
        # A hand with no name on a free totem may be the winner's again.
        another = landing.joined if hand.seat is None else hand.seat not in seats
        if hand.landed >= grab.judged and another and hand not in grab.hands:
            seats.add(hand.seat)
            late.append(hand)
    return replace(grab, late=tuple(late))


class Replayed:
    """The touches of a whole recorded game, for showing its grabs as the table did."""

    def __init__(self, recording: Recording, events: Sequence[Event]) -> None:
        self._touches = [move for move in recording.inputs if isinstance(move, Touch)]
        self._reveals = [event.at for event in events if isinstance(event, Revealed | OnDuty)]

    def touches(self, cause: Grab | Fall) -> Sequence[Touch]:
        """Gives the touches from a grab's first landing until the race was over."""
        if not isinstance(cause, Grab):
            return ()
        following = bisect_right(self._reveals, cause.judged)
        end = max(cause.landed + LATE_US, cause.judged)
        end = min([end, *self._reveals[following : following + 1]])
        start = bisect_left(self._touches, cause.landed, key=_AT)
        return self._touches[start : bisect_right(self._touches, end, key=_AT)]

    def complete(self, cause: Grab | Fall) -> Grab | Fall:
        """Adds the latecomers to a grab. A fall is returned as it is."""
        return with_latecomers(cause, self.touches(cause)) if isinstance(cause, Grab) else cause

"""Explains why the best hand of a grab is ahead (5.2, 5.3), for the words, lights and sounds."""

from typing import Literal, TypeAlias

from msgspec import Struct

from jstotem.rules.events import WINS, Call
from jstotem.rules.totem import Grab, Hand

Why: TypeAlias = Literal[
    "alone",
    "first",  # the next hand was late
    "fingers",
    "base",
    "sooner",  # level on fingers and height, and ahead only by landing sooner
    "dead-heat",  # the order of the seats decided
]

CLOSE_US = 120_000  # players who land further apart than this can tell who was first
Place: TypeAlias = Literal["lower", "upper", "lowest", "highest", "middle", "nth"]


class Verdict(Struct, frozen=True):
    """A grab's hands in order of rank, and what put the best one first."""

    why: Why
    hands: tuple[Hand, ...]  # best first, and the late ones last

    @property
    def best(self) -> Hand:
        return self.hands[0]

    @property
    def rival(self) -> Hand | None:
        """The second-best hand, or None if the best was alone."""
        return self.hands[1] if len(self.hands) > 1 else None

    @property
    def counted(self) -> bool:
        """Whether the fingers of the best two hands may be given as numbers."""
        return all(hand.counted for hand in self.hands[:2])

    @property
    def margin(self) -> int:
        """The microseconds between the landings of the best two hands."""
        return abs(self.rival.landed - self.best.landed) if self.rival else 0

    @property
    def close(self) -> bool:
        """Whether the players need to be told who won."""
        return self.rival is not None and (self.why != "first" or self.margin <= CLOSE_US)

    @property
    def connection_us(self) -> int:
        """How far wrong the margin may be because the hands came over a network."""
        return sum(hand.uncertainty_us for hand in self.hands[:2])

    def within(self, uncertainty_us: int) -> bool:
        """Whether a sensor this uncertain could have the two landings in the wrong order."""
        return self.rival is not None and self.margin <= uncertainty_us + self.connection_us

    def height(self, hand: Hand) -> int:
        """Counts the hands that are nearer the base than this one."""
        return sum(min(other.rings) < min(hand.rings) for other in self.hands)

    def place(self, hand: Hand) -> Place | None:
        """Names the hand's position on the totem, or gives None if that does not identify it."""
        count, height = len(self.hands), self.height(hand)
        if count == 1 or sum(self.height(other) == height for other in self.hands) > 1:
            return None
        if count == 2:
            return "upper" if height else "lower"
        if 0 < height < count - 1:
            return "middle" if count == 3 else "nth"
        return "highest" if height else "lowest"


def of_grab(grab: Grab) -> Verdict:
    """Gives the verdict on a grab, whatever call came of it."""
    hands = grab.hands + grab.late
    if len(grab.hands) == 1:
        return Verdict("first" if grab.late else "alone", hands)
    if grab.by == "fingers" or grab.by == "base":
        return Verdict(grab.by, hands)
    return Verdict("sooner" if hands[1].landed > hands[0].landed else "dead-heat", hands)


def hand_of(call: Call) -> Hand | None:
    """Gives the hand of the seat that a call names, or None if it is not known which that was."""
    grab = call.cause
    if call.kind == "void" or not isinstance(grab, Grab):
        return None
    if call.seat is None:
        return grab.hands[0]
    felt = next((hand for hand in grab.hands if hand.seat == call.seat), None)
    if felt or (grab.hands[0].seat is None and not grab.too_close):
        return felt or grab.hands[0]
    return next((hand for hand in grab.late if hand.seat == call.seat), None)


def of_call(call: Call) -> Verdict | None:
    """Gives a call's verdict, or None unless the call is a win for the best-ranked hand."""
    grab = call.cause
    if call.kind in WINS and isinstance(grab, Grab) and hand_of(call) is grab.hands[0]:
        return of_grab(grab)
    return None

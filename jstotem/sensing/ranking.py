"""Turns what is likely about the hands of a grab into the fingers that the rules rank them by.

The winner is the hand most likely to win, over every way to cut and count. The others' fingers are
then set so that the rules agree, and so that fingers decide only where the difference is clear.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from jstotem.sensing.profile import Run

_COUNTED = 0.93  # the chance from which a number of fingers may be told
_LEVEL_ODDS = 3  # taking a grip for fewer fingers is this much worse than missing a difference
_SURE = 0.6  # a winner with a smaller chance is too close to call


class Likely(NamedTuple):
    """A hand, as far as it is known."""

    rows: Run
    landed: int
    fingers: dict[int, float]  # each number's chance

    @property
    def likeliest(self) -> int:
        return max(self.fingers, key=self.fingers.__getitem__)


class Ranked(NamedTuple):
    fingers: int
    counted: bool
    unsure: bool


def rank(ways: Sequence[tuple[float, Sequence[Likely]]], tie_us: int, blur_us: int) -> list[Ranked]:
    """For each hand of the first way to cut the grab, which is the likeliest.

    `blur_us` is how far out the time between two landings usually is.
    """
    hands = ways[0][1]
    wins, right = [0.0] * len(hands), [0.0] * len(hands)
    for chance, others in ways:
        for other, winning in zip(others, _wins(others, tie_us, blur_us), strict=True):
            if (place := _same(other, hands)) is not None:
                wins[place] += chance * winning
                right[place] += chance * other.fingers.get(hands[place].likeliest, 0)

    first = min(hand.landed for hand in hands)
    tied = [place for place, hand in enumerate(hands) if hand.landed - first <= tie_us]
    best = max(tied, key=wins.__getitem__)
    most = hands[best].likeliest
    ranks = [Ranked(hand.likeliest, False, False) for hand in hands]  # a late one is still closing
    for place in tied:
        hand, count = hands[place], most
        if place != best and (hand.rows < hands[best].rows or _more(hands[best], hand) >= _SURE):
            count = max(1, min(hand.likeliest, most - 1))
        counted = count == hand.likeliest and right[place] >= _COUNTED
        ranks[place] = Ranked(count, counted, wins[best] < _SURE)
    return ranks


def _wins(hands: Sequence[Likely], tie_us: int, blur_us: int) -> list[float]:
    """Each hand's chance under rule 5.3."""
    first = min(hand.landed for hand in hands)
    in_time = [
        1 if hand.landed == first else math.erfc((hand.landed - first - tie_us) / (blur_us + 1)) / 2
        for hand in hands
    ]

    def beats(one: int, other: int) -> float:
        if (hands[one].rows, one) < (hands[other].rows, other):
            return 1 - _more(hands[other], hands[one])
        return _more(hands[one], hands[other])

    places = range(len(hands))
    wins = [
        in_time[place] * math.prod(1 - in_time[o] * beats(o, place) for o in places if o != place)
        for place in places
    ]
    return [chance / (sum(wins) or 1) for chance in wins]


def _more(one: Likely, other: Likely) -> float:
    """How far to believe that one has more fingers than the other."""
    chance = sum(p * q for n, p in one.fingers.items() for m, q in other.fingers.items() if n > m)
    return chance / (chance + _LEVEL_ODDS * max(0, 1 - chance))


def _same(hand: Likely, hands: Sequence[Likely]) -> int | None:
    """Its place among those of another cut, where it may have a few rows more or less."""
    if hand in hands:
        return hands.index(hand)
    rows = set(hand.rows)
    shares = [len(rows.intersection(o.rows)) / len(rows.union(o.rows)) for o in hands]
    return shares.index(max(shares)) if max(shares) > 0.55 else None

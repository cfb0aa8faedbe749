"""The events that the rules report. `Game.happened` has those of one step, in order."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

from jstotem.rules.cards import Card, Seat
from jstotem.rules.totem import By, Fall, Grab

CallKind: TypeAlias = Literal[
    "duel", "color-duel", "fast-grab", "grab", "mistake", "knock-over", "void"
]
WINS = ("duel", "color-duel", "fast-grab", "grab")  # `grab` is a win with real cards
Refusal: TypeAlias = Literal[
    "over",  # the game is, or with real cards the seat is not in it
    "question",  # one is open
    "out-of-turn",
    "not-at-rest",  # the totem is touched or tilted
    "arrow",  # a FAST GRAB or an ALL FLIP is waiting
    "too-soon",  # after a reveal or a call, or before a regrab
]

# What a choice offers beside the duel. `three-colors` is a FAST GRAB with no card (4.3).
Arrow: TypeAlias = Literal["fast-grab", "all-flip", "color-match", "three-colors"]

Mistake: TypeAlias = Literal[
    "too-late",  # the last reveal ended their duel, and the grace was over
    "old-match",  # called off with the round (3.4)
    "colors-count",  # their symbol matched, but under a COLOR MATCH
    "look-alike",  # their symbol only resembled another
    "all-flip",  # they grabbed at that arrow
    "not-theirs",  # the duel was between others
    "no-card",  # they showed none
    "no-color",  # nobody else showed theirs, under a COLOR MATCH
    "no-symbol",  # nobody else showed theirs
    "off-plate",  # the house rule keeps one hand on the plate (5.9)
    "kept-quiet",  # they were off their plate, and nobody owned up (5.9)
]
Void: TypeAlias = Literal[
    "unanswered",  # nobody owned up
    "excused",  # the seat that owned up was within its grace (5.4)
    "chose-arrow",  # the winner chose an arrow that wins no cards (4.6)
    "too-close",  # the sensing cannot tell who won (5.7)
    "disputed",  # the players could not agree who it was (5.6)
]
REGRABS = ("too-close", "disputed")  # a grab that is void for these is played again
Ending: TypeAlias = Literal[
    "first-out",  # someone is out, under that house rule
    "last-two",  # someone is out, and at most two remain
    "leavers",  # fewer than two remain
    "color-matches",  # no other cards are left
    "stalls",  # two in a row
    "finished",  # by the players
]


class Question(Struct, frozen=True):
    """The table waits for an Answer: who it was, duel or arrow, or how a stake is shared."""

    kind: Literal["who", "choice", "share"]
    cause: Grab | Fall  # what it is about
    seat: Seat | None = None  # who must answer a choice or a share
    by: By = "claim"  # how that seat won the totem
    challenge: bool = False  # the players asked for this `who`
    losers: tuple[Seat, ...] = ()  # of a share, clockwise from the winner
    stake: int = 0  # how many cards there are to share
    arrow: Arrow | None = None  # of a choice


class Event(Struct, frozen=True, gc=False):
    """The base of every event."""

    at: int  # when it happened, which for a deadline can be before the step's input


class Revealed(Event, frozen=True):
    """Cards were turned face up."""

    flipper: Seat  # who flipped, or who owns the ALL FLIP
    cards: dict[Seat, Card]  # empty with real cards
    all_flip: bool = False  # the table turned them


class Shown(Event, frozen=True):
    """A reveal was held back until every screen had it (2.4)."""

    made: int  # the time of its Revealed
    until: int  # the time from which it counts


class ArrowActs(Event, frozen=True):
    """An arrow card that was just revealed takes effect (4)."""

    seat: Seat  # whose it is
    arrow: Card  # fast-grab, all-flip or color-match


class FlipRefused(Event, frozen=True):
    """No card was turned, at no cost (2.2)."""

    seat: Seat  # who tried
    why: Refusal  # the first that applies


class OnDuty(Event, frozen=True):
    """A countdown, not a reveal, put the totem on duty."""


class Asked(Event, frozen=True):
    """A question opened. It runs out after `answer_ms` (7.3)."""

    question: Question  # as in View.question


class Call(Event, frozen=True):
    """The decision about a grab or a fall. It replaces an earlier call with the same number."""

    number: int  # its place among the calls that stand, from 0
    kind: CallKind  # a win (see WINS), a mistake, a knock-over or void
    seat: Seat | None  # the winner or the culprit; None if void, or if real cards left it unclaimed
    by: By | None  # of a win; `claim` also marks any other call that came from an answer
    cause: Grab | Fall  # what the totem felt
    revealed_at: int | None  # where a reaction time starts, if there is such a point
    losers: tuple[Seat, ...]  # of a duel
    taken: dict[Seat, int]  # how many cards each seat had to take
    reason: Mistake | Void | None = None  # of a mistake or a void call
    to_pot: int = 0  # cards that the winner of a fast grab put on the Pot


class TakenBack(Event, frozen=True):
    """The last grab or fall is undone, with all that came of it (6.3, 7.4)."""

    why: Literal["fumble", "challenge"]  # the totem fell just after, or a seat owned up
    calls: int  # how many calls still stand


class Upheld(Event, frozen=True):
    """A challenge was withdrawn or came to nothing, so the call stands (7.4)."""


class LastCardPenalty(Event, frozen=True):
    """A seat's last card was an arrow that made it pick up everything (8.2, 8.4)."""

    seat: Seat  # whose card it was
    arrow: Card  # fast-grab or color-match
    taken: int  # how many cards the seat picked up


class WentOut(Event, frozen=True):
    """A seat got rid of its cards (8.1)."""

    seat: Seat  # who
    place: int  # 1 for the first to do so
    by_all_flip: bool = False  # its last card was an ALL FLIP (8.3)


class Left(Event, frozen=True):
    """A seat took its cards out of the game (7.6)."""

    seat: Seat  # who


class SatOut(Event, frozen=True):
    """A seat began a break (7.7)."""

    seat: Seat  # who


class CameBack(Event, frozen=True):
    """A seat's break ended (7.7)."""

    seat: Seat  # who


class Stalled(Event, frozen=True):
    """Nobody could draw, so the face-up piles became draw piles (8.6)."""


class GameOver(Event, frozen=True):
    """The game ended, though a fumble or a challenge can still take that back."""

    places: dict[Seat, int]  # from 1; seats can tie, and those who left have none
    why: Ending = "last-two"  # which rule ended it (8.5 to 8.7)


def standing_calls(events: Iterable[Event]) -> list[Call]:
    """Gives the calls among a game's events that were not taken back or replaced."""
    calls: list[Call] = []
    for event in events:
        if isinstance(event, Call):
            calls[event.number :] = [event]
        elif isinstance(event, TakenBack):
            del calls[event.calls :]
    return calls

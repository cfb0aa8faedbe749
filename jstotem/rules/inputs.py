"""The inputs to the rules: all that the players can do. A game is its deal plus its inputs.

Each has `at`, its time in microseconds since the deal, which never goes back.

They have `gc=False` because a long game holds many, and none is in a reference cycle.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from jstotem.rules.cards import Seat

Choice: TypeAlias = Literal["duel", "arrow"]


class Flip(Struct, frozen=True, gc=False):
    """The seat tries to turn its next card."""

    at: int
    seat: Seat


class Touch(Struct, frozen=True, gc=False):
    """A hand covers these rings from now on. With no rings, it has let go."""

    at: int
    seat: Seat | None  # None is an unidentified hand
    rings: tuple[int, ...]  # 0 at the base to 9
    fingers: int | None = None  # 1 to 5, if not the number of rings
    hand: int = 0  # tells unidentified hands apart; each keeps its number until it lets go
    unsure: bool = False  # the sensing has a doubt about this hand that could change the winner
    off_plate: tuple[Seat, ...] = ()  # seats whose plates were empty as it landed; it may be theirs
    landed: int | None = None  # when it landed, if that only became clear afterwards
    lifted: tuple[Seat, ...] = ()  # those of `off_plate` who do play with a plate, latest last
    uncertainty_us: int = 0  # how far out its stamp may be, for having come over a network
    counted: bool = True  # `fingers` is very likely right, so the number may be told


class Show(Struct, frozen=True, gc=False):
    """The last reveal reaches the players' screens only at `until`."""

    at: int
    until: int


class Tilt(Struct, frozen=True, gc=False):
    """The totem tipped, or stood up again."""

    at: int
    tilted: bool


class Answer(Struct, frozen=True, gc=False):
    """A seat answers the open question. With neither a choice nor a share, it owns up.

    With real cards no question is needed: it claims the last call for that seat (9.3).
    """

    at: int
    seat: Seat
    choice: Choice | None = None
    share: dict[Seat, int] | None = None  # how many cards of the stake each loser gets


class Propose(Struct, frozen=True, gc=False):
    """A choice or a share that is not yet confirmed. It stands if the time runs out."""

    at: int
    seat: Seat
    choice: Choice | None = None
    share: dict[Seat, int] | None = None


class AnswerBy(Struct, frozen=True, gc=False):
    """The open question now runs out at `until`, since it was asked aloud or someone spoke up."""

    at: int
    until: int


class Disagree(Struct, frozen=True, gc=False):
    """The players cannot agree who it was, which closes that question (5.6)."""

    at: int


class Challenge(Struct, frozen=True, gc=False):
    """The players dispute the last call, so the table asks who it was (7.4)."""

    at: int


class Withdraw(Struct, frozen=True, gc=False):
    """The open challenge was not meant, and does not count as made."""

    at: int


class Pause(Struct, frozen=True, gc=False):
    """Play stopped here: the hands and the tilt are forgotten, and waits start afresh (7.5)."""

    at: int


class Leave(Struct, frozen=True, gc=False):
    """The seat takes its cards out of the game, and gets no place (7.6)."""

    at: int
    seat: Seat


class SitOut(Struct, frozen=True, gc=False):
    """The seat takes a break, and its cards wait for it (7.7)."""

    at: int
    seat: Seat


class ComeBack(Struct, frozen=True, gc=False):
    """The seat's break is over (7.7)."""

    at: int
    seat: Seat


class Finish(Struct, frozen=True, gc=False):
    """The players end the game with a result."""

    at: int
    seat: Seat | None = None  # with real cards, the winner whom they name


class MarkMistake(Struct, frozen=True, gc=False):
    """With real cards, the players mark the last grab as a mistake, or remove that mark."""

    at: int


class Wait(Struct, frozen=True, gc=False):
    """Only time passes. Give one at a game's `deadline` to see what falls due."""

    at: int


class End(Struct, frozen=True, gc=False):
    """The players put the game away, finished or not. To the rules it only moves the clock."""

    at: int


Input: TypeAlias = (
    Flip
    | Touch
    | Show
    | Tilt
    | Answer
    | Challenge
    | Pause
    | Leave
    | MarkMistake
    | Wait
    | End
    | Propose
    | SitOut
    | ComeBack
    | Finish
    | Withdraw
    | AnswerBy
    | Disagree
)

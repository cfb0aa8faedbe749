"""The type of each event, as it is encoded in JSON. A release may add, but removes nothing."""

from typing import Literal

from msgspec import Struct

from jstotem.rules.cards import Card, Seat
from jstotem.rules.events import CallKind
from jstotem.show.scene import FaultKind, PauseReason, Phase


class Person(Struct, frozen=True):
    """The fields that begin each entry about a seat. The name is None if nobody has typed one."""

    seat: Seat
    name: str | None


class Player(Person, frozen=True):
    """A player, and the cards in front of them."""

    bot: bool
    status: Literal["playing", "sitting-out", "out", "left"]
    card: Card | None
    draw: int
    face_up: int


class Turned(Person, frozen=True):
    """A card that a player has just turned up."""

    card: Card


class Taker(Person, frozen=True):
    """A player who has to take cards, and how many."""

    cards: int


class Placed(Person, frozen=True):
    """A player's place and points in one game."""

    place: int | None
    points: int


class Ranked(Person, frozen=True):
    """A player's standing in the evening's score."""

    rank: int
    points: int
    wins: int


class Hand(Struct, frozen=True):
    """One hand in a grab."""

    seat: Seat | None
    landed_ms: float
    reaction_ms: float | None
    fingers: int | None
    late: bool


class Event(Struct, frozen=True, tag_field="type"):
    """The base of every event. Its JSON has a `type` key."""

    @classmethod
    def type(cls) -> str:
        """Gives the value of the event's `type` key."""
        return str(cls.__struct_config__.tag)


class Players(Event, frozen=True, tag="players"):
    """The players, their cards, the Pot or the turn have changed."""

    players: tuple[Player, ...]
    pot: int
    turn: Seat | None


class Deal(Event, frozen=True, tag="deal"):
    """A game or a lesson was dealt."""

    players: tuple[Player, ...]
    real_cards: bool
    lesson: bool


class Play(Event, frozen=True, tag="play"):
    """Play has begun or resumed."""


class Cards(Event, frozen=True, tag="cards"):
    """Cards were turned up."""

    cards: tuple[Turned, ...]


class Question(Event, frozen=True, tag="question"):
    """The table asks a question."""

    kind: Literal["who", "choice", "share"]
    about: Literal["grab", "fall"]
    seat: Seat | None
    challenge: bool


class Call(Event, frozen=True, tag="call"):
    """The table has judged a grab or a fall."""

    number: int
    kind: CallKind
    seat: Seat | None
    name: str | None
    reason: str | None
    margin_ms: float | None
    order_sure: bool | None
    hands: tuple[Hand, ...]
    taken: tuple[Taker, ...]
    to_pot: int


class CallUpdate(Call, frozen=True, tag="call-update"):
    """The last call has gained a detail, such as a late hand or its winner's name."""


class TakenBack(Event, frozen=True, tag="taken-back"):
    """A call no longer stands."""

    number: int
    reason: Literal["fumble", "correction"]


class Pause(Event, frozen=True, tag="pause"):
    """The game is paused."""

    reason: PauseReason | None


class Result(Event, frozen=True, tag="result"):
    """The game is over."""

    places: tuple[Placed, ...]


class Lobby(Event, frozen=True, tag="lobby"):
    """The table is back in the lobby."""


class Score(Event, frozen=True, tag="score"):
    """The evening's score has changed."""

    games: int
    over: bool
    players: tuple[Ranked, ...]


class Fault(Event, frozen=True, tag="fault"):
    """A fault has begun."""

    kind: FaultKind


class FaultCleared(Fault, frozen=True, tag="fault-cleared"):
    """A fault is over."""


class State(Event, frozen=True, tag="state"):
    """The whole table at one moment."""

    phase: Phase
    real_cards: bool
    lesson: bool
    players: tuple[Player, ...]
    pot: int
    turn: Seat | None
    question: Question | None
    call: Call | None
    pause: Pause | None
    result: Result | None
    score: Score
    faults: tuple[FaultKind, ...]

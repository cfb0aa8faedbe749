"""Each event, as it is encoded in JSON. A release may add to these, but removes nothing."""

from typing import Literal

from msgspec import Struct

from jstotem.rules.cards import Card, Seat
from jstotem.rules.events import CallKind
from jstotem.show.scene import FaultKind, PauseReason, Phase


class Person(Struct, frozen=True):
    """What each entry about a seat begins with. The name is None if nobody has typed one."""

    seat: Seat
    name: str | None


class Player(Person, frozen=True):
    bot: bool
    status: Literal["playing", "sitting-out", "out", "left"]
    card: Card | None
    draw: int
    face_up: int


class Turned(Person, frozen=True):
    card: Card


class Taker(Person, frozen=True):
    cards: int


class Placed(Person, frozen=True):
    place: int | None
    points: int


class Ranked(Person, frozen=True):
    rank: int
    points: int
    wins: int


class Hand(Struct, frozen=True):
    seat: Seat | None
    landed_ms: float
    reaction_ms: float | None
    fingers: int | None
    late: bool


class Event(Struct, frozen=True, tag_field="type"):
    """What every event has: its `type`."""

    @classmethod
    def type(cls) -> str:
        return str(cls.__struct_config__.tag)


class Players(Event, frozen=True, tag="players"):
    players: tuple[Player, ...]
    pot: int
    turn: Seat | None


class Deal(Event, frozen=True, tag="deal"):
    players: tuple[Player, ...]
    real_cards: bool
    lesson: bool


class Play(Event, frozen=True, tag="play"):
    pass


class Cards(Event, frozen=True, tag="cards"):
    cards: tuple[Turned, ...]


class Question(Event, frozen=True, tag="question"):
    kind: Literal["who", "choice", "share"]
    about: Literal["grab", "fall"]
    seat: Seat | None
    challenge: bool


class Call(Event, frozen=True, tag="call"):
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
    pass


class TakenBack(Event, frozen=True, tag="taken-back"):
    number: int
    reason: Literal["fumble", "correction"]


class Pause(Event, frozen=True, tag="pause"):
    reason: PauseReason | None


class Result(Event, frozen=True, tag="result"):
    places: tuple[Placed, ...]


class Lobby(Event, frozen=True, tag="lobby"):
    pass


class Score(Event, frozen=True, tag="score"):
    games: int
    over: bool
    players: tuple[Ranked, ...]


class Fault(Event, frozen=True, tag="fault"):
    kind: FaultKind


class FaultCleared(Fault, frozen=True, tag="fault-cleared"):
    pass


class State(Event, frozen=True, tag="state"):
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

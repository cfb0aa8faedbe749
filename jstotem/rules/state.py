"""The state of a game.

`engine.step` copies a Game and its Table, and the rules then write to the copy. So that a shallow
copy is enough, every field is replaced whole and never changed in place.
"""

from bisect import bisect_left, bisect_right
from typing import Literal, TypeAlias

from msgspec import Struct

from jstotem.rules.cards import Card, Pile, Seat
from jstotem.rules.events import Call, Event, Question
from jstotem.rules.formats import FORMAT
from jstotem.rules.inputs import Answer
from jstotem.rules.settings import Settings
from jstotem.rules.totem import Fall, Grab, Totem

Waiting: TypeAlias = Literal["fast-grab", "all-flip"]


class Table(Struct):
    """The cards and the state of play: everything that a fumble or a challenge can take back."""

    seats: tuple[Seat, ...]  # as dealt, ascending
    draw: dict[Seat, Pile]  # top first
    face_up: dict[Seat, Pile]  # bottom first
    pot: Pile
    turn: Seat  # where the turn stands, even if that seat has nothing to flip
    flipper: Seat
    out: tuple[Seat, ...] = ()
    left: tuple[Seat, ...] = ()
    away: frozenset[Seat] = frozenset()  # 7.7: sitting out
    over: bool = False
    on_duty: bool = False
    question: Question | None = None
    revealed_at: int | None = None
    last_call: Call | None = None
    fresh: frozenset[Seat] = frozenset()  # 3.4: top cards revealed in this round
    waiting: Waiting | None = None
    all_flip_owner: Seat = 0
    last_fast_grabs: frozenset[Seat] = frozenset()  # 8.2: whose last card is a FAST GRAB
    color_match_owner: Seat | None = None
    colors_live: bool = False  # 4.4: a COLOR MATCH acted in this round
    symbols_too: bool = False  # 4.6: under this COLOR MATCH a symbol match may still grab
    before_reveal: "Table | None" = None  # 5.4: as it stood, if the totem was on duty
    regrab: bool = False  # 5.7: a countdown will offer the same cards again
    settles_until: int | None = None  # 9.2: until then a hand alone may be fetching the Pot
    called: bool = False  # 9.2: a grab or fall was judged since the totem last went on duty
    stalled: bool = False  # 8.6: the last round ended in a stall

    @property
    def calls(self) -> int:
        """The number of calls that stand."""
        return self.last_call.number + 1 if self.last_call else 0

    def in_game(self, seat: Seat | None) -> bool:
        """Whether the seat is playing now: it holds cards, and is not sitting out."""
        return self.holds_cards(seat) and seat not in self.away

    def holds_cards(self, seat: Seat | None) -> bool:
        """Whether the seat was dealt in, and has neither gone out nor left."""
        return seat in self.draw and seat not in self.out and seat not in self.left

    def can_draw(self, seat: Seat) -> bool:
        return bool(self.draw[seat]) and seat not in self.away

    @property
    def anyone_can_draw(self) -> bool:
        return any(map(self.can_draw, self.seats) if self.away else self.draw.values())

    def starting_with(self, seat: Seat) -> tuple[Seat, ...]:
        """Gives every seat clockwise, with this one first."""
        place = bisect_left(self.seats, seat)
        return self.seats[place:] + self.seats[:place]

    def clockwise_from(self, seat: Seat) -> tuple[Seat, ...]:
        """Gives every seat clockwise, with this one last."""
        place = bisect_right(self.seats, seat)
        return self.seats[place:] + self.seats[:place]

    @property
    def color_match(self) -> bool:
        return self.color_match_owner is not None

    def top_cards(self) -> dict[Seat, Card]:
        """Gives the top face-up card of each seat that shows one."""
        return {seat: pile[-1] for seat, pile in self.face_up.items() if pile}

    def lift_face_up(self, seat: Seat) -> Pile:
        """Removes and gives a seat's face-up pile, which ends its COLOR MATCH (4.4)."""
        pile = self.face_up[seat]
        self.face_up = {**self.face_up, seat: ()}
        if self.color_match_owner == seat:
            self.color_match_owner = None
        return pile

    def lift_pot(self) -> Pile:
        """Removes and gives the Pot."""
        pot, self.pot = self.pot, ()
        return pot

    def take(self, seat: Seat, cards: Pile) -> int:
        """Puts cards under a seat's draw pile, and gives how many they are."""
        self.draw = {**self.draw, seat: self.draw[seat] + cards}
        return len(cards)

    def take_everything(self, seat: Seat) -> int:
        """Has a seat `take` every face-up pile, its own first, then the Pot (6.1)."""
        cards = sum(map(self.face_up.__getitem__, self.starting_with(seat)), ())
        self.face_up, self.color_match_owner = dict.fromkeys(self.seats, ()), None
        return self.take(seat, cards + self.lift_pot())


class Judged(Struct, frozen=True):
    """The last grab or fall, for as long as it can be taken back (6.3, 7.4)."""

    cause: Grab | Fall
    before: Table
    challenged: bool = False


class Game(Struct):
    """One moment of a game. Its public fields are `now`, `deadline` and `happened`."""

    settings: Settings
    table: Table
    totem: Totem = Totem()
    now: int = 0  # the time of the last input
    quiet_since: int = 0  # where countdowns and the stall time start (4.1)
    asked_at: int = 0
    proposed: Answer | None = None  # 7.3: it stands if the open question runs out
    judged: Judged | None = None
    deadline: int | None = None  # when something will happen if no input comes
    happened: tuple[Event, ...] = ()  # in the step that made this state
    format: int = FORMAT  # of its recording, whose rulings apply

    @property
    def real_cards(self) -> bool:
        return self.settings.cards == "real"

    def tell(self, event: Event) -> None:
        """Adds an event to `happened`."""
        self.happened += (event,)

    def go_on_duty(self) -> None:
        """Starts judging grabs again. The last call can no longer be taken back."""
        self.table.on_duty = True
        self.judged = None

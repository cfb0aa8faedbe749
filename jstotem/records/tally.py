"""What one game adds to its players' records. It is stored, and outlives the recording."""

from typing import Literal, TypeAlias

from msgspec import Raw, Struct

from jstotem.rules import endings
from jstotem.rules.cards import Seat
from jstotem.rules.events import Call, Event, standing_calls
from jstotem.rules.reactions import Reactions
from jstotem.rules.replay import Recording, states

Status: TypeAlias = Literal["finished", "abandoned", "unfinished"]


class SeatTally(Struct, omit_defaults=True):
    """What one seat did in one game."""

    seat: Seat
    name: str = ""
    bot: bool = False
    player: str = ""
    place: int | None = None
    duels_won: int = 0
    beat: dict[Seat, int] = {}  # duels won against each other seat
    fast_grabs: int = 0
    grabs: int = 0  # with real cards
    mistakes: int = 0
    knock_overs: int = 0
    reactions_ms: list[int] = []


class Tally(Struct, omit_defaults=True):
    """What each seat did in one game, and how far the game got."""

    seats: list[SeatTally]
    seconds: int
    calls: int
    over: bool = False
    ended: bool = False
    real_cards: bool = False

    @property
    def status(self) -> Status:
        return "finished" if self.over else "abandoned" if self.ended else "unfinished"


class Summary(Struct, frozen=True, gc=False):
    """All that the records need of a recording, so that the file can be deleted."""

    id: str
    inputs: int  # of two copies of a game, the one with more is the later
    date: str
    tally: Raw  # a `Tally`, as JSON
    number: int | None = None  # if the table gave it one


def tally(recording: Recording) -> Tally:
    """Replays a recording, and counts each seat's wins, mistakes and reaction times."""
    events: list[Event] = []
    reactions = Reactions()
    for game in states(recording):
        if game.happened:
            events += game.happened
            reactions.note(game)

    table = game.table
    places = endings.final_places(game)
    seats = {
        seat: SeatTally(
            seat,
            recording.names.get(seat, ""),
            seat in recording.bots,
            recording.players.get(seat, ""),
            places.get(seat),
        )
        for seat in table.seats
    }
    calls = standing_calls(events)
    for call in calls:
        _count(call, seats)
        for seat, reaction_us in reactions.of(call).items():
            seats[seat].reactions_ms.append(round(reaction_us / 1000))
    seconds = events[-1].at // 1_000_000 if events else 0
    return Tally(
        list(seats.values()), seconds, len(calls), table.over, recording.ended, game.real_cards
    )


def _count(call: Call, seats: dict[Seat, SeatTally]) -> None:
    if call.seat is None:
        return
    named = seats[call.seat]
    match call.kind:
        case "duel" | "color-duel":
            named.duels_won += 1
            for loser in call.losers:
                named.beat[loser] = named.beat.get(loser, 0) + 1
        case "fast-grab":
            named.fast_grabs += 1
        case "grab":
            named.grabs += 1
        case "mistake":
            named.mistakes += 1
        case "knock-over":
            named.knock_overs += 1

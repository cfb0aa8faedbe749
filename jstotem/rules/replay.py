"""`Recording`, a game's deal and inputs, and the functions that play it again."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from jstotem.rules import endings, engine
from jstotem.rules.cards import Seat
from jstotem.rules.deal import Deal
from jstotem.rules.events import WINS, Call, Event, standing_calls
from jstotem.rules.formats import FORMAT_1_UNCERTAINTY_US
from jstotem.rules.inputs import End, Input
from jstotem.rules.state import Game
from jstotem.rules.totem import Grab


class Recording(Struct):
    """A whole game, or a game so far: its deal and its inputs (docs/recordings.md)."""

    deal: Deal
    inputs: list[Input] = []  # in order of time
    names: dict[Seat, str] = {}  # of the players
    bots: tuple[Seat, ...] = ()  # the seats that bots played
    uncertainty_us: int = FORMAT_1_UNCERTAINTY_US  # of the totem, between two landings
    # For the records. The rules look at none of these.
    players: dict[Seat, str] = {}  # the ids of the people
    id: str = ""  # of the game
    date: str = ""  # of the deal, in ISO 8601
    virtual: bool = False  # dealt by `jstotem play`

    @property
    def ended(self) -> bool:
        """Whether the players have put the game away, finished or not."""
        return bool(self.inputs) and isinstance(self.inputs[-1], End)


def states(recording: Recording) -> Iterator[Game]:
    """Yields the game as dealt, and then after each input."""
    game = engine.start(recording.deal)
    yield game
    for move in recording.inputs:
        game = engine.step(game, move)
        yield game


def replay(recording: Recording) -> tuple[Game, list[Event]]:
    """Plays a recording through, and gives its last state and all its events."""
    events: list[Event] = []
    for game in states(recording):
        events += game.happened
    return game, events


def result(game: Game, events: list[Event]) -> dict[str, Any]:
    """Gives the calls and the final table, as `jstotem replay --json` prints them."""
    table = game.table
    # Format 1 placed everyone first when a game with real cards ran out of players.
    places = endings.final_places(game) if game.format >= 2 else endings.places(table)
    away = {"away": sorted(table.away)} if table.away else {}
    return {
        "calls": [_call(call, game.format) for call in standing_calls(events)],
        "draw": {str(seat): list(pile) for seat, pile in table.draw.items()},
        "face_up": {str(seat): list(pile) for seat, pile in table.face_up.items()},
        "pot": list(table.pot),
        "turn": engine.whose_turn(game),
        "asking": table.question.kind if table.question else None,
        "out": list(table.out),
        "left": list(table.left),
        **away,
        "over": table.over,
        "places": {str(s): p for s, p in places.items()} if table.over else None,
    }


def _call(call: Call, format: int) -> dict[str, Any]:
    entry: dict[str, Any] = {"call": call.kind}
    if call.seat is not None:
        entry["seat"] = call.seat
    if call.kind in WINS:
        entry["by"] = call.by
        if format >= 2 and isinstance(call.cause, Grab):
            grab = call.cause
            if grab.hands[0].seat is None and not grab.too_close:
                entry["ahead_by"] = grab.by
    elif call.reason == "too-close":
        entry["too_close"] = True
    return entry

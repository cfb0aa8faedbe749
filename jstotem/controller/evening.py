"""Tells the guest list what the game on the table brings to the evening's score."""

from operator import attrgetter

from jstotem.controller.room import Room
from jstotem.rules import endings, verdict
from jstotem.rules.events import WINS
from jstotem.show.score import Entrant, Feat, Played


def played(room: Room) -> Played | None:
    """Sums up the current game for the score, if it has a result."""
    game = room.game
    if game is None or not (places := endings.final_places(game.state)):
        return None
    wins = [(call, call.seat) for call in game.calls if call.kind in WINS and call.seat is not None]
    players = tuple(
        Entrant(
            f"bot {seat}" if seat in game.bots else game.player(seat),
            game.names.get(seat, ""),
            seat,
            places.get(seat),
            grabs=sum(winner == seat for _, winner in wins),
            bot=seat in game.bots,
        )
        for seat in game.table.seats
    )
    times = [Feat(us, seat) for call, _ in wins for seat, us in game.reactions.of(call).items()]
    margins = [
        Feat(won.margin, winner, won.rival.seat if won.rival.seat in game.table.seats else None)
        for call, winner in wins
        if (won := verdict.of_call(call)) and won.rival
    ]
    fastest, closest = (min(f, key=attrgetter("us"), default=None) for f in (times, margins))
    return Played(players, fastest, closest)


def settle(room: Room) -> None:
    """Adds a result to the score at once, and takes it out if a challenge reopens the game."""
    game = room.game
    if game and (result := played(room) if game.table.over else None) != game.scored:
        game.scored = result
        room.guests.note_result(game.id, result)

"""Sitting out and coming back (7.7). Neither can end a game."""

from msgspec.structs import replace

from jstotem.rules import endings
from jstotem.rules.cards import Seat
from jstotem.rules.events import CameBack, SatOut
from jstotem.rules.state import Game, Table


def may_sit_out(game: Game, seat: Seat) -> bool:
    table = game.table
    return game.format >= 2 and table.in_game(seat) and endings.may_leave(table, seat)


def sit_out(game: Game, seat: Seat) -> None:
    """Starts a seat's break, and ends the round. Its face-up pile goes under its draw pile."""
    table = game.table
    if not may_sit_out(game, seat):
        return
    table.take(seat, table.lift_face_up(seat))
    table.away |= {seat}
    game.judged = None
    game.quiet_since = game.now
    game.tell(SatOut(game.now, seat))
    endings.call_off_round(game)


def may_come_back(table: Table, seat: Seat) -> bool:
    return seat in table.away and endings.may_leave(table, seat)


def come_back(game: Game, seat: Seat) -> None:
    """Ends a seat's break. The round goes on, and the last call can still be taken back."""
    if not may_come_back(game.table, seat):
        return
    game.table.away -= {seat}
    game.table.stalled = False
    if judged := game.judged:
        before = replace(judged.before, away=judged.before.away - {seat})
        game.judged = replace(judged, before=before)
    game.tell(CameBack(game.now, seat))

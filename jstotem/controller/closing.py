"""Endings that the players ask for: of a game, with a result, and of the evening."""

from msgspec.structs import replace

from jstotem.controller import evening, flow, real_cards
from jstotem.controller.room import Room
from jstotem.show.scene import Signal


def finish(room: Room) -> bool:
    """With real cards, the table first asks who has won."""
    if room.game and room.game.state.real_cards:
        return real_cards.ask_who_won(room)
    return flow.finish(room, None)


def may_end_evening(room: Room) -> bool:
    return room.phase in ("lobby", "result") and not room.lesson and evening.score(room).games > 0


def end_evening(room: Room) -> bool:
    """The score stays, to be shown again, until the next deal."""
    if not may_end_evening(room):
        return False
    flow.put_away(room)
    evening.keep(room, replace(room.score, closed=True))
    room.finale, room.open_table = True, None
    room.signal(Signal("finale"))
    return True


def go_home(room: Room) -> None:
    """Shutting down between games ends the evening, since a Pi cannot tell how long it was off."""
    if room.game is None and room.score.games:
        evening.keep(room, replace(room.score, closed=True))

"""Endings that the players ask for: of a game, with a result, and of the evening."""

from jstotem.controller import flow, real_cards
from jstotem.controller.room import Room
from jstotem.show.scene import Signal


def finish(room: Room) -> bool:
    """With real cards, the table first asks who has won."""
    if room.game and room.game.state.real_cards:
        return real_cards.ask_who_won(room)
    return flow.finish(room, None)


def may_end_evening(room: Room) -> bool:
    return room.phase in ("lobby", "result") and not room.lesson and room.guests.score.games > 0


def end_evening(room: Room) -> bool:
    """The score stays, to be shown again, until the next deal."""
    if not may_end_evening(room):
        return False
    flow.put_away(room)
    room.guests.close_evening(finale=True)
    room.open_table = None
    room.signal(Signal("finale"))
    return True


def go_home(room: Room) -> None:
    """Shutting down between games ends the evening, since a Pi cannot tell how long it was off."""
    if room.game is None and room.guests.score.games:
        room.guests.close_evening(finale=False)

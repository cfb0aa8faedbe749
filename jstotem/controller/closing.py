"""Ends a game early with a result, or ends the evening, when the players ask for it."""

from jstotem.controller import flow, real_cards
from jstotem.controller.room import Room
from jstotem.show.scene import Signal


def finish(room: Room) -> bool:
    """Ends the paused game with a result. With real cards, the table first asks who has won."""
    if room.game and room.game.state.real_cards:
        return real_cards.ask_who_won(room)
    return flow.finish(room, None)


def may_end_evening(room: Room) -> bool:
    return room.phase in ("lobby", "result") and not room.lesson and room.guests.score.games > 0


def end_evening(room: Room) -> bool:
    """Announces the evening's champion. The score can be shown again until the next deal."""
    if not may_end_evening(room):
        return False
    flow.put_away(room)
    room.guests.close_evening(finale=True)
    room.open_table = None
    room.signal(Signal("finale"))
    return True


def go_home(room: Room) -> None:
    """Ends the evening at a shutdown between games, since a Pi cannot tell how long it was off."""
    if room.game is None and room.guests.score.games:
        room.guests.close_evening(finale=False)

"""Between games, the table deals by itself once every player with a phone has said "ready"."""

from jstotem.controller import lobby, phones
from jstotem.controller.room import Room
from jstotem.rules.cards import Seat


def _asked(room: Room) -> set[Seat]:
    """Whoever plays with a button or keys is at the table, and has no need to say so."""
    if room.phase not in ("lobby", "result"):
        return set()
    return {seat for seat in room.guests.people if phones.presence(room, seat) == "here"}


def say(room: Room, seat: Seat, *, ready: bool) -> bool:
    (room.ready.add if ready else room.ready.discard)(seat)
    return seat in _asked(room)


def settle(room: Room) -> None:
    if not room.ready:
        return
    asked = _asked(room)
    room.ready &= asked
    busy = room.menu.value or room.checkup.value or room.shutting_down
    if asked and room.ready == asked and not (busy or lobby.why_no_deal(room)):
        room.ready.clear()
        lobby.start_game(room)

"""Between games, the table deals by itself once every player with a phone has said "ready"."""

from jstotem.controller import lobby, phones
from jstotem.controller.room import Room
from jstotem.rules.cards import Seat


def _asked(room: Room) -> set[Seat]:
    """Returns the seats that must say so. A player with a button or keys is plainly there."""
    if room.phase not in ("lobby", "result"):
        return set()
    return {seat for seat in room.guests.people if phones.presence(room, seat) == "here"}


def say(room: Room, seat: Seat, *, ready: bool) -> bool:
    """Notes whether a seat is ready. Returns False if that seat is not being asked."""
    (room.ready.add if ready else room.ready.discard)(seat)
    return seat in _asked(room)


def settle(room: Room) -> None:
    """Deals once every seat that is asked is ready."""
    if not room.ready:
        return
    asked = _asked(room)
    room.ready &= asked
    busy = room.menu.value or room.checkup.value or room.shutting_down
    if asked and room.ready == asked and not (busy or lobby.why_no_deal(room)):
        room.ready.clear()
        lobby.start_game(room)

"""Sets the names and head starts of the people at the seats."""

from collections.abc import Iterator
from contextlib import contextmanager

from jstotem.controller.actions import Player
from jstotem.controller.room import Room
from jstotem.show.scene import Signal


def describe(room: Room, player: Player) -> bool:
    """Sets a player's name or head start. It is refused while that seat is in a game."""
    seat = player.seat
    if seat not in room.seats or seat in room.in_play:
        return False
    if player.name is not None:
        with changing_places(room):
            room.guests.introduce(seat, player.name, player.meaning)
    if player.handicap is not None:
        room.guests.set_head_start(seat, player.handicap)
    room.signal(Signal("set"))
    return True


@contextmanager
def changing_places(room: Room) -> Iterator[None]:
    """Wraps a change of seats, and takes anyone who loses their seat in it out of the game.

    Otherwise someone else would play on under their name.
    """
    guests = room.guests
    before = {seat: guests.place(seat).player for seat in room.in_play}
    yield
    for seat, player in before.items():
        if player and guests.roster.player(player) != guests.player(seat):
            room.leaving.add(seat)

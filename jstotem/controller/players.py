"""Who the people at the seats are: their names and head starts."""

from collections.abc import Iterator
from contextlib import contextmanager

from jstotem.controller.actions import Player
from jstotem.controller.room import Room
from jstotem.show.scene import Signal


def describe(room: Room, player: Player) -> bool:
    """For the next deal, so not while that seat is being played."""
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
    """Whoever loses their seat meanwhile leaves the game, so that nobody plays on as them."""
    guests = room.guests
    before = {seat: guests.place(seat).player for seat in room.in_play}
    yield
    for seat, player in before.items():
        if player and guests.roster.player(player) != guests.player(seat):
            room.leaving.add(seat)

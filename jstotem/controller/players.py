"""Who the people at the seats are: their names and head starts."""

from jstotem.config.preferences import Preferences
from jstotem.controller.actions import Player
from jstotem.controller.outbox import KeepPreferences
from jstotem.controller.room import Room
from jstotem.parsing.names import clean_name
from jstotem.records import seating
from jstotem.records.roster import Roster
from jstotem.rules.cards import Seat
from jstotem.show.scene import Signal


def describe(room: Room, player: Player) -> bool:
    """For the next deal, so not while that seat is in a game that is on."""
    seat, kept, roster = player.seat, room.preferences, room.roster
    in_play = room.dealt and room.phase != "result" and seat in room.dealt.table.seats
    if in_play or seat not in room.seats:
        return False
    before = sitter = room.sitters[seat]
    if player.name is not None and (name := clean_name(player.name)) != before.name:
        kept = seating.named(kept, roster, seat, name)
        sitter = seating.sitters(kept, roster, [seat], room.joined)[seat]
        kept = seating.handed_over(kept, roster, before, sitter, None)
    if player.handicap is not None:
        kept = seating.with_handicap(kept, roster, sitter.id, player.handicap)
    _keep(room, kept)
    room.signal(Signal("set"))
    return True


def know(room: Room, roster: Roster) -> None:
    room.roster = roster


def note_dealt_in(room: Room, seats: list[Seat]) -> None:
    """From now on they keep their own head start, even if it is none, at any seat."""
    kept, sitters = room.preferences, room.sitters
    for sitter in map(sitters.__getitem__, seats):
        if sitter.name and sitter.id not in kept.handicaps and not sitter.handicap:
            kept = seating.with_handicap(kept, room.roster, sitter.id, 0)
    _keep(room, kept)


def _keep(room: Room, preferences: Preferences) -> None:
    if preferences is not room.preferences:
        room.preferences = preferences
        room.outbox.orders.append(KeepPreferences(preferences))

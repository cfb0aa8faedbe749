"""Turns what the totem and the phones report into inputs for the rules."""

from msgspec.structs import replace

from jstotem.controller import (
    phones,
)
from jstotem.controller.room import Room
from jstotem.rules.inputs import Pause, Tilt
from jstotem.sensing.readings import (
    Connections,
    Lost,
    Reading,
)


def feel(room: Room, reading: Reading | None = None) -> None:
    """Takes a reading, if there is one, and tells the rules of each hand that has changed."""
    session = room.session
    table = session.table if session else None
    order = table.clockwise_from(table.flipper) if table else ()
    rules = session.state.settings if session else room.options.rules
    changes = room.senses.feel(room.now, reading, room.playing, rules, order)
    if session is None or not session.running:
        return
    at = session.game_us(room.now)
    if not isinstance(reading, Lost):
        for hand in changes:
            lifted = tuple(room.senses.lifted(hand.off_plate))
            touch = hand.touch(at, min(at, session.table.revealed_at or 0), lifted)
            if uncertainty_us := room.senses.connection_uncertainty_us(hand.seat):
                touch = replace(touch, uncertainty_us=uncertainty_us)
            session.play(touch)
        tell_tilt(room)
    elif room.phase == "result":
        session.play(Pause(at))  # no letting go that nobody saw


def note_connections(room: Room, connections: Connections) -> None:
    """Notes which phones have fallen silent, and which are heard again."""
    before, room.senses.connections = room.senses.connections, connections
    for seat in connections.silent - before.silent:
        phones.lag(room, seat)
    for seat in connections.heard - before.heard:
        phones.note(room, seat, "connected")


def tell_tilt(room: Room) -> None:
    """Tells the rules if the totem has fallen or been stood up."""
    session, tilted = room.session, room.senses.tilted
    if session and session.running and tilted != session.state.totem.tilted:
        session.play(Tilt(session.game_us(room.now), tilted))

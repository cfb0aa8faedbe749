"""Seats that are played from a phone, and what happens while that phone is away.

No call is made without a player's phone: the first hand on the totem pauses the game, as does an
open question. Otherwise a reload or a gap in the Wi-Fi has a moment in which to pass unnoticed.
"""

from typing import Literal, TypeAlias

from jstotem.controller import breaks, flow, lobby, players
from jstotem.controller.actions import Player
from jstotem.controller.room import Room
from jstotem.rules.cards import Seat

# `expected`: it had the seat before a restart.
Change: TypeAlias = Literal["connected", "disconnected", "expected", "freed"]
GRACE_US = 3_000_000


def presence(room: Room, seat: Seat) -> Literal["here", "away"] | None:
    if seat not in room.phones:
        return None
    return "here" if room.phones[seat] is None else "away"


def note(room: Room, seat: Seat, change: Change, name: str | None) -> None:
    in_game = room.game is not None and room.phase != "result" and seat in room.playing
    if change == "connected":
        _connect(room, seat, name)
    elif in_game or (change == "disconnected" and seat in room.phones):
        # Even for a freed seat, whose player may be about to join from another phone.
        room.phones[seat] = room.phones.get(seat) or room.now
    elif change == "freed" and seat in room.phones:
        if seat not in room.bots:
            lobby.seat_for_next_deal(room, seat, "nobody")
        del room.phones[seat]


def _connect(room: Room, seat: Seat, name: str | None) -> None:
    known = name is None and seat in room.phones
    room.phones[seat] = None
    if name is not None:
        players.describe(room, Player(seat, name))
    if known or seat in breaks.away(room):
        return
    if room.phase == "lobby":
        lobby.join(room, seat)
    elif seat not in room.joined - room.bots:
        breaks.put_down(room, seat)


def pressed(room: Room, seat: Seat) -> None:
    """With its phone away, this seat has turned to a button or a key."""
    if presence(room, seat) == "away":
        del room.phones[seat]


def missing(room: Room) -> dict[Seat, int]:
    """The players whose phones the game needs, and since when each has been away."""
    game = room.game
    if game is None or room.phase == "result" or (game.state.real_cards and not room.takes_bots):
        return {}
    return {
        seat: since
        for seat, since in room.phones.items()
        if since is not None and seat not in game.bots and seat in room.playing
    }


def deadline(room: Room) -> int | None:
    away_since = missing(room).values()
    return min(away_since) + GRACE_US if away_since and room.phase != "paused" else None


def settle(room: Room) -> None:
    if (due := deadline(room)) is not None:
        if room.now >= due or room.senses.hands.on or (room.game and room.game.table.question):
            flow.pause(room, "phone")
    elif room.pause_reason == "phone" and not missing(room):
        room.pause_reason = "players" if flow.why_no_resume(room) else None


def resume(room: Room) -> bool:
    """Those for whose phones the table has said that it waits sit out."""
    for seat in missing(room) if room.pause_reason == "phone" else ():
        breaks.sit_out(room, seat)
        del room.phones[seat]
    return flow.resume(room)


def step_away(room: Room, seat: Seat) -> bool:
    """Sitting out takes a pause, which the others need not end by hand."""
    if not (breaks.could_sit_out(room, seat) and flow.pause(room)):
        return breaks.sit_out(room, seat)
    done = breaks.sit_out(room, seat)
    if not flow.why_no_resume(room):
        flow.resume(room)
    return done

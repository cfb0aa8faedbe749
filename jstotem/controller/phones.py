"""Seats that are played from a phone, and what happens while that phone is away.

No call is made without a player's phone: the first hand on the totem pauses the game, as does an
open question. Otherwise a reload or a gap in the Wi-Fi has a moment in which to pass unnoticed.
"""

from typing import Literal, TypeAlias

from jstotem.controller import breaks, flow, lobby, players
from jstotem.controller.room import Room
from jstotem.records.guest_list import FREED
from jstotem.rules.cards import Seat

Change: TypeAlias = Literal["connected", "disconnected", "freed"]
GRACE_US = 3_000_000


def presence(room: Room, seat: Seat) -> Literal["here", "away"] | None:
    """Says whether the seat's phone is connected. It is None for a seat without a phone."""
    connected = room.guests.phones.get(seat)
    return None if connected is None else "here" if connected else "away"


def take(room: Room, seat: Seat, phone: str, name: str, known: bool | None) -> None:
    """Gives the seat to a phone that has just joined."""
    guests, was_here = room.guests, seat in room.guests.people
    if seat in room.in_play:
        guests.arrive(seat)  # so that a phone which gives no name is taken for that player's
    with players.changing_places(room):
        guests.take_with_phone(seat, phone, name, known)
    if seat in breaks.away(room):
        guests.sit_out(seat)
    elif room.phase == "lobby":
        lobby.join(room, seat)
    elif not was_here and seat not in room.in_play:
        breaks.put_down(room, seat)


def note(room: Room, seat: Seat, change: Change) -> None:
    """Notes that the seat's phone has connected, disconnected or given up its seat."""
    guests = room.guests
    if change in ("connected", "disconnected"):
        guests.connect(seat, connected=change == "connected")
    elif guests.place(seat).bot:
        guests.put_phone_down(seat)
    else:
        with players.changing_places(room):
            guests.leave(seat)


def lag(room: Room, seat: Seat) -> None:
    """Notes that the seat's phone has fallen behind.

    Its player still counts for a deal for a moment, in case this is only a gap in the Wi-Fi.
    """
    guests, was_here = room.guests, presence(room, seat) == "here"
    guests.connect(seat, connected=False)
    if was_here:
        guests.lagging[guests.place(seat).phone] = room.now


def lag_ends(room: Room) -> int | None:
    """Returns the time at which the next lagging phone stops counting for a deal."""
    return min((since + GRACE_US for since in room.guests.lagging.values()), default=None)


def pressed(room: Room, seat: Seat) -> None:
    """Moves a player whose phone is away over to the button or key that they have just pressed."""
    if presence(room, seat) == "away" and seat in room.in_play:
        room.guests.put_phone_down(seat)
        if seat in room.playing:
            room.guests.arrive(seat)


def missing(room: Room) -> list[Seat]:
    """Returns the seats in the game whose phones are needed but not connected."""
    game = room.game
    if (
        game is None
        or room.phase == "result"
        or (game.state.real_cards and not room.kind.virtual_totem)
    ):
        return []
    away = (seat for seat, connected in room.guests.phones.items() if not connected)
    return [seat for seat in away if seat not in game.bots and seat in room.playing]


def deadline(room: Room) -> int | None:
    """Returns the time at which a missing phone will pause the game."""
    since = room.phone_missed_since
    return since + GRACE_US if since is not None and room.phase != "paused" else None


def settle(room: Room) -> None:
    """Pauses the game for a missing phone, and resumes it when every phone is back."""
    guests = room.guests
    if guests.lagging:
        guests.lagging = {p: at for p, at in guests.lagging.items() if room.now < at + GRACE_US}
    for seat in guests.phones:
        if guests.place(seat).phone == FREED and seat not in room.in_play:
            guests.leave(seat)
    if not missing(room):
        room.phone_missed_since = None
    elif room.phone_missed_since is None:
        room.phone_missed_since = room.now
    if (due := deadline(room)) is not None:
        if room.now >= due or room.senses.hands.on or (room.game and room.game.table.question):
            flow.pause(room, "phone")
    elif room.pause_reason == "phone" and not missing(room):
        room.pause_reason = "players" if flow.why_no_resume(room) else None


def resume(room: Room) -> bool:
    """Resumes the game. If it was paused for missing phones, their players sit out."""
    for seat in missing(room) if room.pause_reason == "phone" else ():
        while room.game and room.game.table.question:
            room.game.run_deadline()  # it gets the answer that time would give it
        if not breaks.sit_out(room, seat):
            room.leaving.add(seat)
    breaks.settle(room)
    return room.phase == "result" or flow.resume(room)

"""People who come and go while a game is on: sitting out, coming back, and latecomers."""

from typing import Literal

from jstotem.controller import flow, lobby
from jstotem.controller.room import Room
from jstotem.rules import breaks
from jstotem.rules.cards import Seat
from jstotem.rules.inputs import ComeBack, SitOut
from jstotem.show.scene import Again, Signal


def away(room: Room) -> frozenset[Seat]:
    """Returns the seats that are sitting out of the current game."""
    game = room.game
    return game.table.away if game and room.phase != "result" else frozenset()


def is_bystander(room: Room, seat: Seat) -> bool:
    """Whether the seat has no part in the game that is on, or in its result."""
    table = room.game.table if room.game else None
    return table is not None and (seat not in table.seats or seat in (*table.left, *table.away))


def could_sit_out(room: Room, seat: Seat) -> bool:
    """Whether the seat could sit out if the game were paused."""
    game = room.game
    return game is not None and seat not in game.bots and breaks.may_sit_out(game.state, seat)


def may_sit_out(room: Room, seat: Seat) -> bool:
    return room.phase == "paused" and could_sit_out(room, seat)


def sit_out(room: Room, seat: Seat) -> bool:
    """Lets a player sit out of the paused game, and of later deals until they come back."""
    if not (room.game and may_sit_out(room, seat)):
        return False
    room.game.play(SitOut(room.game.state.now, seat))
    room.guests.sit_out(seat)  # or the next deal would wait for an empty chair
    return True


def step_away(room: Room, seat: Seat) -> bool:
    """Lets a player sit out at any time, by pausing the game and then resuming it."""
    if not (could_sit_out(room, seat) and flow.pause(room)):
        return sit_out(room, seat)
    done = sit_out(room, seat)
    if not flow.why_no_resume(room):
        flow.resume(room)
    return done


def settle(room: Room) -> None:
    """Takes those who have gone for good out of the game, which goes on without them."""
    if room.leaving and room.lesson:
        flow.to_lobby(room)
    while room.leaving and not (room.game and room.game.table.question):
        flow.take_out(room, room.leaving.pop())


def may_come_back(room: Room, seat: Seat) -> bool:
    return room.game is not None and breaks.may_come_back(room.game.table, seat)


def come_back(room: Room, seat: Seat) -> bool:
    """Brings a player who was sitting out back into the game."""
    if not (room.game and may_come_back(room, seat)):
        return False
    room.game.play(ComeBack(room.game.game_us(room.now), seat))
    lobby.seat_for_next_deal(room, seat, "person")
    return True


def let_go(room: Room) -> bool:
    """Takes everyone who is sitting out off the table for good."""
    left = [flow.leave(room, seat) for seat in sorted(away(room))]
    return any(left)


def put_down(room: Room, seat: Seat, who: Literal["person", "bot", "nobody"] = "person") -> bool:
    """Says who has this seat at the next deal, and announces it."""
    if not lobby.seat_for_next_deal(room, seat, who):
        return False
    room.signal(Signal("taken-off" if who == "nobody" else "put-down", seat))
    return True


def bystander_tap(room: Room, seat: Seat) -> bool:
    """Signs a latecomer up for the next deal."""
    return seat not in away(room) and put_down(room, seat)


def bystander_hold(room: Room, seat: Seat) -> bool:
    """Brings back a player who sits out, or signs a latecomer up for the next deal.

    In a pause or on the result, a latecomer who has signed up withdraws by holding twice.
    """
    if seat in away(room):
        return come_back(room, seat)
    if not room.guests.is_here(seat) or room.phase not in ("paused", "result"):
        return put_down(room, seat)
    return not room.again(Again("unjoin", seat)) or put_down(room, seat, "nobody")


def stay_on(room: Room, seat: Seat) -> bool:
    """Signs a seat up for the next deal, from the result.

    A seat that is already signed up is not announced again. Its tap was probably meant as a flip,
    and must not drown the winner's name.
    """
    return not room.guests.is_here(seat) and put_down(room, seat)


def sit(room: Room, seat: Seat, who: Literal["person", "bot", "nobody"]) -> bool:
    """Applies the page's choice of who has a seat, once a game has been dealt."""
    game = room.game
    if game is None:
        return False
    if room.phase != "result" and seat in game.table.seats and seat not in game.table.left:
        return who == "nobody" and flow.leave(room, seat)
    return put_down(room, seat, who)

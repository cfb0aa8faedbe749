"""The course of a game once it is dealt: flips, pauses, leaving, finishing and putting it away."""

from jstotem.controller import evening
from jstotem.controller.room import ALL_SEATS, Room
from jstotem.controller.session import Session
from jstotem.rules import endings
from jstotem.rules.cards import Seat
from jstotem.rules.deal import MIN_PLAYERS
from jstotem.rules.inputs import End, Finish, Flip, Leave, MarkMistake
from jstotem.rules.replay import Recording
from jstotem.show.scene import Again, PauseReason, Refused, Signal, WhyNot


def flip(room: Room, seat: Seat) -> bool:
    """Flips the seat's card, unless the table is waiting for a hand to return to its plate."""
    session = room.running
    if session is None:
        return False
    for given_up in room.senses.watch.ask_for(room.awaited_plates, room.now):
        room.signal(Signal("plate-given-up", given_up))
    if room.awaited_plates:
        room.refuse(Refused(seat, "plate"))
    elif room.lesson:
        return room.lesson.press(seat, room.now)
    else:
        session.play(Flip(session.game_us(room.now), seat))
    return True


def mark_mistake(room: Room) -> bool:
    """With real cards, marks the last grab as a mistake, or takes that mark away."""
    session = room.running
    if session is None or not session.view.may_mark:
        return False
    session.play(MarkMistake(session.game_us(room.now)))
    return True


def pause(room: Room, reason: PauseReason = "players") -> bool:
    """Pauses the game. A lesson cannot be paused, so it ends."""
    if room.lesson:
        return to_lobby(room)
    if room.game is None or room.phase not in ("play", "count-in"):
        return False
    if room.game.running:
        room.game.stop(room.now)
    room.pause_reason, room.count_from = reason, None
    room.signal(Signal("paused"))
    return True


def go(room: Room) -> None:
    """Starts play at the end of the count-in."""
    game = room.game
    assert game is not None
    game.run(room.now)
    room.answering = None  # an open question starts afresh
    room.signal(Signal("go"))
    if game.state.now == 0 and not game.state.real_cards:
        for seat in room.senses.without_plates(room.playing):
            room.signal(Signal("plate-given-up", seat))


def why_no_resume(room: Room) -> WhyNot | None:
    """Returns the reason why a paused game cannot go on, or None if it can."""
    return "totem" if not room.senses.heard else "players" if too_many_away(room) else None


def resume(room: Room) -> bool:
    """Ends the pause and starts the count-in, or says why the game cannot go on."""
    if room.phase != "paused":
        return False
    if why := why_no_resume(room):
        room.refuse(Refused(None, why))
    else:
        room.pause_reason = None
    return True


def too_many_away(room: Room) -> bool:
    """Whether so many players are sitting out that too few are left to play."""
    game = room.game
    return game is not None and not game.table.over and len(room.playing) < MIN_PLAYERS


def may_leave(room: Room, seat: Seat) -> bool:
    game = room.game
    return game is not None and room.phase == "paused" and endings.may_leave(game.table, seat)


def leave(room: Room, seat: Seat) -> bool:
    """Takes a player out of the paused game, and out of the next deal too."""
    if left := may_leave(room, seat) and take_out(room, seat):
        room.guests.stand_up(seat)
    return left


def take_out(room: Room, seat: Seat) -> bool:
    """Takes a player out of the game, whether or not it is paused."""
    game = room.game
    if game is None or not endings.may_leave(game.table, seat):
        return False
    game.play(Leave(game.game_us(room.now), seat))
    if game.table.over and not game.running:
        _show_result(room, game)
    return True


def may_finish(room: Room) -> bool:
    game = room.game
    return game is not None and room.phase == "paused" and endings.may_finish(game.state)


def finish(room: Room, winner: Seat | None) -> bool:
    """Ends a paused game with a result. With real cards, `winner` names who has won."""
    game = room.game
    if not (game and may_finish(room) and endings.may_be_named(game.state, winner)):
        return False
    while game.table.question:
        game.run_deadline()  # it gets the answer that time would give it
    game.play(Finish(game.state.now, winner))
    _show_result(room, game)
    return True


def _show_result(room: Room, game: Session) -> None:
    room.pause_reason = None
    game.run(room.now)


def skip_lesson_step(room: Room) -> bool:
    if room.lesson:
        room.lesson.skip(room.now)
    return room.lesson is not None


def leave_result(room: Room, seat: Seat) -> bool:
    """Returns from the result to the lobby, once the seat has asked twice."""
    return not room.again(Again("lobby", seat)) or to_lobby(room)


def to_lobby(room: Room) -> bool:
    """Leaves a lesson, a result or the finale, or abandons a paused game.

    A paused game that can be finished gets its result instead.
    """
    if room.lesson:
        room.signal(Signal("lesson-over"))
    elif finish(room, None):
        return True  # whoever is out has won their place, whether or not the rest play on
    elif room.phase == "paused":
        room.signal(Signal("abandoned"))
    elif room.phase != "result" and not room.guests.kept.finale:
        return False
    put_away(room)
    return True


def put_away(room: Room) -> None:
    """Ends the game's recording, and clears the table for the lobby."""
    if room.game:
        room.game.play(End(room.game.game_us(room.now)))
        evening.settle(room)
    room.asked_again.clear()
    room.leaving.clear()
    room.guests.end_finale()
    room.game = room.lesson = room.pause_reason = room.count_from = None


def take_up(room: Room, recording: Recording, *, of_tonight: bool) -> None:
    """Brings back a game that was broken off, paused unless it has real cards.

    A game that is over, or that this table cannot seat, is put away instead.
    """
    room.game = game = Session(recording, room.outbox)
    table, guests = game.table, room.guests
    seats = ALL_SEATS if room.config.web.enabled else room.config.seats  # phones need the page
    fits = set(table.seats) <= set(seats) and (room.kind.virtual_totem or not recording.bots)
    is_stale = game.state.real_cards and not of_tonight  # its cards were cleared away long ago
    if (table.over and not table.question) or is_stale or not fits:
        put_away(room)
        if not of_tonight:
            guests.note_result(game.id, None)
        return
    for seat in room.playing:  # the list has them already, unless their evening is long over
        if seat in game.bots:
            guests.seat_bot(seat)
        elif seat not in guests.phones:
            guests.recall(seat, game.player(seat), game.names.get(seat, ""))
            (guests.arrive if seat in room.config.seats else guests.free)(seat)
    game.stop(room.now)
    if not game.state.real_cards:  # with real cards, play goes on once the totem is ready
        room.pause_reason = "restart"
        room.signal(Signal("paused"))

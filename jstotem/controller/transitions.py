"""Every way in which the table changes its mode.

The mode is never stored. `modes.mode` works it out from the `Room`, so the two cannot disagree.
It has three layers, and each one hides those before it.

1. The phase says how far the game has got. `Room.phase` derives it from `game`, `lesson` and
   `pause_reason`.

    from             to         when                                      by
    lobby, result    count-in   a deal, or every phone is ready           lobby.start_game
    lobby            play       a lesson starts                           lobby.start_lesson
    lobby            paused     a broken-off game comes back              flow.take_up
    lobby            count-in   the same, with real cards                 flow.take_up
    count-in         play       the 1-2-3 ends, with the totem at rest    flow.go
    count-in, play   paused     a request, a fault or a missing phone     flow.pause
    paused           count-in   the players go on                         flow.resume
    paused           count-in   the noise has passed, the phone is back,  faults.settle,
                                or any fault ends with real cards         phones.settle
    play             result     the game is over                          the rules
    paused           result     the players finish early                  flow.finish
    any but lobby    result     too few players are left                  flow.take_out
    result           play       a challenge or a fumble reopens the game  the rules
    paused, result   lobby      the players leave it, or a result with    flow.put_away
                                real cards has been shown long enough
    play             lobby      a lesson ends or is broken off            flow.to_lobby

2. Two phases have modes within them. In play, the rules' open question gives WHO, CHALLENGE or
   OPTIONS. Without one, the mode is LESSON, REAL_CARDS, REAL_CARDS_CALLED or PLAY. With real
   cards, `real_cards.settle` turns the lobby into OPEN_TABLE for as long as the totem is heard.

3. An overlay takes over the buttons and leaves the phase as it is. The first one listed wins.

    mode            opened by                closed by
    SHUTTING_DOWN   menu.choose              nothing
    CHECKUP         checkup.calibrate,       the table button, its time running out, or leaving
                    checkup.test_seats       the lobby or the pause
    MENU            menu.next_item           a seat's tap, most choices, its time running out, or
                                             leaving the lobby or the pause
    NAMING          real_cards.ask_who_won   the menu, its time running out, or leaving the pause
    FINALE          closing.end_evening      flow.put_away, a call at the open table, the evening
                                             growing old, or leaving the lobby

Three things set off a change. A press or a page's request calls a function directly: `meanings`
and `controller` say which. Time passes: `deadlines` lists all that can fall due. Or one change
forces another, as when a lost totem pauses the game: `settle` makes those, after every input.
"""

from collections.abc import Callable

from jstotem.controller import (
    breaks,
    checkup,
    claims,
    evening,
    faults,
    flow,
    phones,
    readiness,
    real_cards,
)
from jstotem.controller.room import Room


def _follow_lesson(room: Room) -> None:
    if room.lesson and room.lesson.finished:
        flow.to_lobby(room)
    if room.lesson:
        room.lesson.mark(room.now)


def _close_overlays(room: Room) -> None:
    phase = room.phase
    if phase not in ("lobby", "paused"):
        room.menu.clear()
    if phase in ("count-in", "play"):
        room.banner.clear()
    if phase != "paused":
        room.naming.clear()
    if phase != "lobby" and room.guests.kept.finale:
        room.guests.end_finale()


def _time_count_in(room: Room) -> None:
    if room.phase != "count-in" or not room.senses.at_rest:
        room.count_from = None
    elif room.count_from is None:
        room.count_from = room.now


def _follow_question(room: Room) -> None:
    session = room.session
    question = session.table.question if session else None
    if question is not (room.answering and room.answering.question):
        room.answering = claims.begin(room, question) if question else None
    if room.answering and session and session.state.proposed:
        room.answering.offer(session.state.proposed)


# The order matters: each step sees what those before it have changed.
_FORCED: tuple[Callable[[Room], None], ...] = (
    faults.settle,  # a fault pauses the game, and some let it go on when they end
    breaks.settle,  # players who have lost their seats leave the game
    phones.settle,  # a missing phone pauses the game, and its return lets it go on
    evening.settle,  # a result joins the evening's score, or is taken out again
    checkup.settle,  # a checkup notes the parts that work, and ends when play starts
    readiness.settle,  # the cards are dealt when every phone is ready
    _follow_lesson,  # a lesson's step passes or fails, and the last one ends it
    real_cards.settle,  # the open table opens or closes
    _close_overlays,  # whatever does not belong in this phase goes
    _time_count_in,  # the 1-2-3 starts again whenever the totem is disturbed
    _follow_question,  # answering starts and ends with the rules' question
)


def settle(room: Room) -> None:
    """Makes every change that follows from what has just happened in the room."""
    for step in _FORCED:
        step(room)

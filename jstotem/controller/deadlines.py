"""Lists everything that can fall due with the passing of time alone."""

from collections.abc import Callable
from functools import partial

from jstotem.controller import (
    build_scene,
    checkup,
    claims,
    countdown,
    flow,
    nudges,
    phones,
    real_cards,
    touches,
)
from jstotem.controller.presses import Presses
from jstotem.controller.room import Room


def next_due(room: Room, presses: Presses) -> tuple[int | None, Callable[[], object]]:
    """Returns the earliest deadline and what to do then. In a tie, the game's own goes first."""
    session, lesson = room.session, room.lesson
    due: list[tuple[int | None, Callable[[], object]]] = []
    if session:
        due.append((session.host_us(session.state.deadline), session.run_deadline))
    if room.count_from is not None and (span := countdown.span(room)):
        due.append((span[1], partial(flow.go, room)))
    if lesson:
        due.append((lesson.deadline, lambda: lesson.expire(room.now, at_rest=room.senses.at_rest)))
    for seat, button in room.buttons.items():
        if button.deadline is not None:
            due.append((button.deadline, partial(presses.expire, seat)))
    for shown in (
        room.menu,
        room.banner,
        room.refused,
        room.explained,
        room.asked_again,
        room.naming,
    ):
        due.append((shown.deadline, shown.clear))
    due.append((room.checkup.deadline, partial(checkup.go_on, room)))
    due.append((claims.wait_ends(room), partial(claims.end_wait, room)))
    due.append((real_cards.result_ends(room), partial(flow.put_away, room)))
    due.append((phones.deadline(room), _nothing))
    due.append((phones.lag_ends(room), _nothing))
    due.append((nudges.due(room), partial(nudges.nudge, room)))
    due.append((room.senses.hands.due, partial(touches.feel, room)))
    due.append((room.senses.switch_doubted_at, partial(_doubt_tilt_switch, room)))
    due.append((build_scene.changes_at(room), _nothing))
    timed = [(at, then) for at, then in due if at is not None]
    return min(timed, key=lambda each: each[0], default=(None, _nothing))


def _doubt_tilt_switch(room: Room) -> None:
    room.senses.doubt_switch()
    touches.tell_tilt(room)


def _nothing() -> None:
    """Stands for a deadline at which it is enough to settle the room and rebuild the scene."""

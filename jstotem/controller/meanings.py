"""What each gesture of a button means in each mode. docs/playing.md has the same table."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from jstotem.controller import (
    breaks,
    checkup,
    choices,
    claims,
    flow,
    lobby,
    menu,
    phones,
    real_cards,
    refusals,
)
from jstotem.controller.modes import Mode, mode
from jstotem.controller.room import Room
from jstotem.rules.cards import Seat
from jstotem.sensing.gestures import Gesture
from jstotem.show.scene import PLAIN_PAUSES, Refused

SeatMeaning: TypeAlias = Callable[[Room, Seat], bool]
TableMeaning: TypeAlias = Callable[[Room], bool]


class Meanings(Struct, frozen=True):
    """The function that each gesture calls in one mode. A gesture with None is refused."""

    seat_press: SeatMeaning | None = None  # acts as the button goes down
    seat_tap: SeatMeaning | None = None
    seat_hold: SeatMeaning | None = None
    table_tap: TableMeaning | None = None
    table_hold: TableMeaning | None = None


def _stand_in(meaning: TableMeaning) -> SeatMeaning:
    """Gives a seat's button this meaning, but only while the table button is stuck."""
    return lambda room, _: room.buttons[None].stuck and meaning(room)


def _sit_out(room: Room, seat: Seat) -> bool:
    # When a fault stops the table, pressing harder is natural and must not call off the round.
    return room.pause_reason in PLAIN_PAUSES and breaks.sit_out(room, seat)


MEANINGS = {
    Mode.LOBBY: Meanings(
        seat_tap=lobby.join,
        seat_hold=lobby.join_or_leave,
        table_tap=lobby.start_game,
        table_hold=menu.next_item,
    ),
    Mode.OPEN_TABLE: Meanings(
        seat_tap=lobby.join,
        seat_hold=lobby.join_or_leave,
        table_tap=real_cards.deal_or_mark,
        table_hold=menu.next_item,
    ),
    Mode.COUNT_IN: Meanings(table_tap=flow.pause, table_hold=flow.pause),
    Mode.PLAY: Meanings(
        seat_press=flow.flip, table_tap=claims.challenge_by_tap, table_hold=flow.pause
    ),
    Mode.REAL_CARDS: Meanings(
        seat_press=flow.flip, table_tap=flow.mark_mistake, table_hold=real_cards.ask_who_won
    ),
    Mode.REAL_CARDS_CALLED: Meanings(
        seat_tap=real_cards.claim_or_flip,
        seat_hold=claims.name,
        table_tap=flow.mark_mistake,
        table_hold=real_cards.ask_who_won,
    ),
    Mode.WHO: Meanings(seat_press=claims.press, table_tap=claims.confirm, table_hold=flow.pause),
    Mode.CHALLENGE: Meanings(
        seat_tap=claims.tell_to_hold,
        seat_hold=claims.name,
        table_tap=claims.confirm_or_withdraw,
        table_hold=flow.pause,
    ),
    Mode.OPTIONS: Meanings(
        seat_tap=choices.next_option, seat_hold=choices.confirm_option, table_hold=flow.pause
    ),
    Mode.PAUSED: Meanings(
        seat_tap=_stand_in(phones.resume),
        seat_hold=_sit_out,
        table_tap=phones.resume,
        table_hold=menu.next_item,
    ),
    Mode.RESULT: Meanings(
        seat_tap=breaks.stay_on,
        seat_hold=flow.leave_result,
        table_tap=claims.challenge_by_tap,
        table_hold=lobby.start_game,
    ),
    Mode.NAMING: Meanings(
        seat_tap=real_cards.name_winner,
        seat_hold=_sit_out,
        table_tap=phones.resume,
        table_hold=menu.next_item,
    ),
    Mode.FINALE: Meanings(
        seat_hold=_stand_in(flow.to_lobby), table_tap=flow.to_lobby, table_hold=menu.next_item
    ),
    Mode.LESSON: Meanings(
        seat_press=flow.flip, table_tap=flow.skip_lesson_step, table_hold=flow.to_lobby
    ),
    Mode.MENU: Meanings(
        seat_tap=lambda room, _: menu.close(room),
        seat_hold=menu.choose_for_seat,
        table_tap=menu.next_item,
        table_hold=menu.choose,
    ),
    Mode.CHECKUP: Meanings(
        seat_press=checkup.press, table_tap=checkup.close, table_hold=checkup.close
    ),
    Mode.SHUTTING_DOWN: Meanings(),
}
# For a seat that sits out or was not dealt in, whatever the game is doing meanwhile.
BYSTANDER = Meanings(seat_tap=breaks.bystander_tap, seat_hold=breaks.bystander_hold)
_SLIP_IS_A_TAP = (Mode.LOBBY, Mode.OPEN_TABLE, Mode.CHALLENGE, Mode.REAL_CARDS_CALLED, Mode.NAMING)
_FOR_EVERYONE = (Mode.MENU, Mode.CHECKUP, Mode.SHUTTING_DOWN)


class Moment(Struct, frozen=True):
    """The situation in which a press began.

    A press keeps the meaning that it had then. If the situation has changed, it is refused.
    """

    mode: Mode
    question: int  # the number of the one that is open, or 0


def moment(room: Room) -> Moment:
    session = room.session
    return Moment(mode(room), session.questions if session and room.answering else 0)


def _lasts(began: Moment, now: Moment) -> bool:
    """Whether a press still means the same. Joining is the same with or without the open table."""
    return began == now or {began.mode, now.mode} == {Mode.LOBBY, Mode.OPEN_TABLE}


def perform(room: Room, seat: Seat | None, gesture: Gesture, began: Moment) -> None:
    """Does what the gesture means, or says why it cannot. Seat None is the table button."""
    meanings, unchanged = MEANINGS[began.mode], _lasts(began, moment(room))
    if seat is not None and began.mode not in _FOR_EVERYONE and breaks.is_bystander(room, seat):
        meanings, unchanged = BYSTANDER, True
    acts_on_press = seat is not None and meanings.seat_press is not None
    if acts_on_press != (gesture == "press"):
        return
    if seat is None:
        meaning = {"tap": meanings.table_tap, "hold": meanings.table_hold}.get(gesture)
        # The table button may pause, or mark a mistake, whatever the game has done meanwhile.
        lasting = meaning in (flow.mark_mistake, flow.pause, real_cards.ask_who_won)
        lasting = lasting and not room.lesson
        done = meaning is not None and (unchanged or lasting) and meaning(room)
    else:
        by_gesture = {
            "press": meanings.seat_press,
            "tap": meanings.seat_tap,
            "slip": meanings.seat_tap if began.mode in _SLIP_IS_A_TAP else None,
            "hold": meanings.seat_hold,
        }
        seat_meaning = by_gesture.get(gesture)
        done = seat_meaning is not None and unchanged and seat_meaning(room, seat)
    if not done:
        why = refusals.of_press(room, seat, gesture) if unchanged else "moved-on"
        room.refuse(Refused(seat, why))

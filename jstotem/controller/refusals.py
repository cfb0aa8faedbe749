"""Finds the reason to give when a press or a page's request did nothing."""

from jstotem.controller import actions, breaks
from jstotem.controller.modes import Mode, mode
from jstotem.controller.room import Room
from jstotem.rules.cards import Seat
from jstotem.sensing.gestures import Gesture
from jstotem.show.scene import WhyNot

_BY_MODE: dict[Mode, WhyNot] = {
    Mode.LOBBY: "no-game",
    Mode.OPEN_TABLE: "no-game",
    Mode.COUNT_IN: "count-in",
    Mode.WHO: "question",
    Mode.CHALLENGE: "question",
    Mode.OPTIONS: "question",
    Mode.PAUSED: "paused",
    Mode.RESULT: "game-over",
    Mode.NAMING: "paused",
    Mode.FINALE: "no-game",
    Mode.LESSON: "lesson",
    Mode.MENU: "menu",
    Mode.CHECKUP: "menu",
    Mode.SHUTTING_DOWN: "shutting-down",
}
_OF_TABLE_BUTTON: dict[Mode, WhyNot] = {
    Mode.PLAY: "no-call",
    Mode.RESULT: "no-call",
    Mode.REAL_CARDS: "no-grab",
    Mode.REAL_CARDS_CALLED: "no-grab",
    Mode.WHO: "no-claim",
    Mode.CHALLENGE: "no-claim",
}
_OF_SEAT: dict[Mode, WhyNot] = {
    Mode.WHO: "over",
    Mode.CHALLENGE: "over",
    Mode.NAMING: "over",
    Mode.OPTIONS: "not-asked",
}
_OF_COMMAND: dict[str, WhyNot] = {
    "challenge": "no-call",
    "mistake": "no-grab",
    "confirm": "no-claim",
    "withdraw": "no-question",
}


def of_press(room: Room, seat: Seat | None, gesture: Gesture) -> WhyNot:
    """Returns the reason why a gesture did nothing. Seat None is the table button."""
    if gesture == "slip":
        return "slip"
    if seat is None:
        return _OF_TABLE_BUTTON.get(mode(room)) or _by_mode(room)
    away = seat in breaks.away(room)
    if gesture == "hold" and _asking(room) and (away or mode(room) == Mode.PAUSED):
        return "answer-first"
    return "away" if away else _OF_SEAT.get(mode(room)) or _by_mode(room)


def of_action(room: Room, action: actions.Action) -> WhyNot:
    """Returns the reason why a page's request did nothing."""
    match action:
        case actions.Sit() | actions.Break() | actions.StepAway() if _asking(room):
            return "answer-first"
        case actions.Reply() if room.running and room.answering:
            question = room.answering.question
            bad_share = question.kind == "share" and action.seat == question.seat
            return "share" if bad_share else "not-asked"
        case actions.Reply() if room.running:
            return "no-question"
        case actions.Command(name=name) if room.running and name in _OF_COMMAND:
            return _OF_COMMAND[name]
    return _by_mode(room)


def _asking(room: Room) -> bool:
    return room.game is not None and room.game.table.question is not None


def _by_mode(room: Room) -> WhyNot:
    return _BY_MODE.get(mode(room), "in-play")

"""The modes that the table can be in. `transitions` explains how one leads to another."""

from enum import Enum, auto

from jstotem.controller.room import Room
from jstotem.show.scene import Phase


class Mode(Enum):
    """What the table is doing, as far as that decides what the buttons mean."""

    LOBBY = auto()
    OPEN_TABLE = auto()  # the lobby with real cards, which referees all the same
    COUNT_IN = auto()
    PLAY = auto()
    REAL_CARDS = auto()
    REAL_CARDS_CALLED = auto()  # the last call can still be claimed
    WHO = auto()
    CHALLENGE = auto()
    OPTIONS = auto()  # a choice or a share is open
    PAUSED = auto()
    RESULT = auto()
    NAMING = auto()  # the winner of a game with real cards
    FINALE = auto()
    LESSON = auto()
    MENU = auto()
    CHECKUP = auto()
    SHUTTING_DOWN = auto()


_OUT_OF_PLAY: dict[Phase, Mode] = {
    "lobby": Mode.LOBBY,
    "count-in": Mode.COUNT_IN,
    "paused": Mode.PAUSED,
    "result": Mode.RESULT,
}


def mode(room: Room) -> Mode:
    """Works out the current mode from the room."""
    session, phase = room.session, room.phase
    if room.shutting_down:
        return Mode.SHUTTING_DOWN
    if room.checkup.value:
        return Mode.CHECKUP
    if room.menu.value:
        return Mode.MENU
    if room.naming.value:
        return Mode.NAMING
    if room.guests.kept.finale:
        return Mode.FINALE
    if room.open_table and phase == "lobby":
        return Mode.OPEN_TABLE
    if session is None or phase != "play":
        return _OUT_OF_PLAY[phase]
    if question := session.table.question:
        if question.kind != "who":
            return Mode.OPTIONS
        return Mode.CHALLENGE if question.challenge else Mode.WHO
    if room.lesson:
        return Mode.LESSON
    if session.state.real_cards:
        return Mode.REAL_CARDS_CALLED if session.view.may_claim else Mode.REAL_CARDS
    return Mode.PLAY

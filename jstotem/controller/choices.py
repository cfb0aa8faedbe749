"""The winner's answers: a choice between a duel and an arrow, or how to share out the cards."""

from jstotem.controller.room import Room
from jstotem.rules import questions
from jstotem.rules.cards import Seat
from jstotem.rules.inputs import Answer, Choice, Propose
from jstotem.show.scene import Signal


def next_option(room: Room, seat: Seat) -> bool:
    """Offers the next answer to the seat that was asked."""
    if room.answering is None or seat != room.answering.question.seat:
        return False
    room.answering.next_option()
    offer = room.answering.answer(0, seat)
    propose(room, seat, offer.choice, offer.share)
    room.signal(Signal("option", seat))
    return True


def propose(room: Room, seat: Seat, choice: Choice | None, share: dict[Seat, int] | None) -> bool:
    """Puts an answer on offer. It stands if the time to answer runs out."""
    session = room.running
    if session is None or (choice and share is not None):
        return False
    at = session.game_us(room.now)
    if not questions.may_propose(session.state, Answer(at, seat, choice, share)):
        return False
    session.play(Propose(at, seat, choice, share))
    return True


def confirm_option(room: Room, seat: Seat) -> bool:
    """Gives the answer that is on offer."""
    session, answering = room.running, room.answering
    if not (session and answering) or seat != answering.question.seat:
        return False
    session.play(answering.answer(session.game_us(room.now), seat))
    return True


def reply(room: Room, seat: Seat, choice: Choice | None, share: dict[Seat, int] | None) -> bool:
    """Gives a final answer from the page."""
    session = room.running
    if not (session and room.answering) or (choice and share is not None):
        return False
    return bool(session.play(Answer(session.game_us(room.now), seat, choice, share)))

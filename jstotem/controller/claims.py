"""Finds out whose hand was on the totem, when the sensor cannot tell or a call is challenged.

A seat names itself with its button, or names anyone from a phone. The seat that is named most often
wins after a short wait, so nobody gets a duel by having the quicker button. After a tie the table
asks again, and after a second tie the grab is played again.
"""

from jstotem.controller.answering import Answering
from jstotem.controller.room import Room
from jstotem.controller.session import Session
from jstotem.rules import matches, questions
from jstotem.rules.cards import Seat
from jstotem.rules.events import Question
from jstotem.rules.inputs import Answer, AnswerBy, Challenge, Disagree, Withdraw
from jstotem.rules.settings import us
from jstotem.rules.totem import Grab
from jstotem.show.scene import Refused, Signal

# Waits, as shares of the settings, so that a slower game has longer ones.
ASKING_WAIT = 0.8  # of `after_call_ms`: before the table asks aloud
RIVAL_WAIT = 0.6  # of `after_call_ms`: after a plain claim
OBJECTION_WAIT = 2  # of `after_call_ms`: after any other
SILENCE_WAIT = 0.3  # of `answer_ms`: once the table has asked aloud, or after a stray tap

COMMITTED_US = 250_000  # after a call, a press that comes this soon was already on its way
UNAWARE_US = 700_000  # and so may this one be, if its seat had no reason to grab


def begin(room: Room, question: Question) -> Answering:
    """Starts collecting answers to a question that has just opened, or is open after a pause."""
    session = room.session
    assert session is not None
    settings = session.state.settings
    room.answering = answering = Answering(question, allowed_us=us(settings.answer_ms))
    if question.kind == "who" and not question.challenge and session.running:
        silent_ms = ASKING_WAIT * settings.after_call_ms
        answering.ask_at = session.game_us(room.now) + us(silent_ms)
        _allow(room, silent_ms + SILENCE_WAIT * settings.answer_ms)
    return answering


def _allow(room: Room, ms: float) -> None:
    """Restarts the time to answer, with this length."""
    session, answering = room.running, room.answering
    if session and answering and session.state.format >= 3:
        now, answering.allowed_us = session.game_us(room.now), round(max(1, ms) * 1000)
        session.play(AnswerBy(now, now + answering.allowed_us))


def allow_for_speech(room: Room, takes_us: int) -> None:
    """Lengthens the time to answer by the time that it takes to say the question."""
    if (session := room.running) and room.answering:
        left = questions.runs_out(session.state) - session.game_us(room.now)
        _allow(room, (left + takes_us) / 1000)


def _asking_who(room: Room) -> tuple[Session, Answering] | None:
    session, answering = room.running, room.answering
    if session and answering and answering.question.kind == "who":
        return session, answering
    return None


def claimants(room: Room) -> tuple[Seat, ...]:
    """Returns the seats that can be named.

    A bot's hand is always known, so a bot can be named only in a challenge.
    """
    if not (asking := _asking_who(room)):
        game = room.game
        return tuple(room.playing) if game and game.running and game.view.may_claim else ()
    session, answering = asking
    seats = (seat for seat in session.table.seats if questions.may_claim(session.state, seat))
    return tuple(s for s in seats if answering.question.challenge or s not in session.bots)


def press(room: Room, seat: Seat) -> bool:
    """Takes a press as that seat's claim, unless it was meant as a flip."""
    if (asking := _asking_who(room)) and _meant_as_a_flip(*asking, seat, room.now):
        room.refuse(Refused(seat, "overtaken"))
        return True
    return name(room, seat)


def _meant_as_a_flip(session: Session, answering: Answering, seat: Seat, now: int) -> bool:
    cause, view, now = answering.question.cause, session.view, session.game_us(now)
    if seat != view.turn or view.waiting or now < view.flips_from:
        return False
    if not isinstance(cause, Grab):
        return now - cause.started <= UNAWARE_US
    entitled = seat in matches.entitled(session.state)
    return now - cause.judged <= (COMMITTED_US if entitled else UNAWARE_US)


def name(room: Room, seat: Seat, by: Seat | None = None) -> bool:
    """Notes that seat `by` says the hand was `seat`'s. With no `by`, the seat names itself."""
    seats, session, answering = claimants(room), room.running, room.answering
    by = by or seat
    if session is None or seat not in seats or by not in session.table.seats:
        return False
    if answering is None:  # with real cards
        session.play(Answer(session.game_us(room.now), seat))
        return True
    if answering.named.get(by) == seat:
        return True
    answering.named[by], answering.ask_at, answering.by_stray_tap = seat, None, False
    plain = by == seat and not (answering.question.challenge or answering.rivals)
    if session.state.format < 3 or (plain and len(seats) == 1):
        return confirm(room)
    if answering.favorite is None:
        _dispute(room, session, answering)
    else:
        wait = RIVAL_WAIT if plain else OBJECTION_WAIT
        _allow(room, wait * session.state.settings.after_call_ms)
        room.signal(Signal("claimed" if plain else "named", answering.favorite))
    return True


def _dispute(room: Room, session: Session, answering: Answering) -> None:
    if answering.rivals:  # a witness may yet tip it
        _allow(room, OBJECTION_WAIT * session.state.settings.after_call_ms)
        return
    answering.rivals, answering.named = tuple(answering.favorites), {}
    _allow(room, session.state.settings.answer_ms)
    room.signal(Signal("contested"))


def tell_to_hold(room: Room, seat: Seat) -> bool:
    """Tells a player who taps during a challenge that a claim takes a hold.

    A tap may be a flip by someone who has not noticed the challenge.
    """
    if not (asking := _asking_who(room)) or seat not in claimants(room):
        return False
    session = asking[0]
    left_ms = (questions.runs_out(session.state) - session.game_us(room.now)) / 1000
    _allow(room, max(left_ms, SILENCE_WAIT * session.state.settings.answer_ms))
    room.refuse(Refused(seat, "hold"))
    return True


def confirm(room: Room) -> bool:
    """Accepts the seat that is named most often, without waiting for anyone to object."""
    if not (asking := _asking_who(room)) or (seat := asking[1].favorite) is None:
        return False
    asking[0].play(Answer(asking[0].game_us(room.now), seat))
    return True


def challenge(room: Room) -> bool:
    """Challenges the last call, so that the table asks whose hand it was."""
    session = room.running
    if session is None or room.lesson or not session.view.may_challenge:
        return False
    session.play(Challenge(session.game_us(room.now)))
    return True


def challenge_by_tap(room: Room) -> bool:
    """Starts a challenge that soon lapses, since a tap on the table button may be only a cheer."""
    session = room.running
    if session is None or not challenge(room):
        return False
    assert session.table.question is not None
    begin(room, session.table.question).by_stray_tap = True
    _allow(room, SILENCE_WAIT * session.state.settings.answer_ms)
    return True


def withdraw(room: Room) -> bool:
    """Withdraws the open challenge."""
    if not (asking := _asking_who(room)):
        return False
    session, answering = asking
    return answering.question.challenge and bool(session.play(Withdraw(session.game_us(room.now))))


def confirm_or_withdraw(room: Room) -> bool:
    return confirm(room) or withdraw(room)


def wait_ends(room: Room) -> int | None:
    """Returns the time at which `end_wait` is due, if it is.

    That is when the table should ask aloud, or else just before the question runs out.
    """
    if not (asking := _asking_who(room)):
        return None
    session, answering = asking
    if answering.ask_at is not None:
        return session.host_us(answering.ask_at)
    if answering.named or answering.rivals or answering.by_stray_tap or _hold_ends(room):
        return session.host_us(questions.runs_out(session.state) - 1)
    return None


def _hold_ends(room: Room) -> int | None:
    """Returns when the last hold under way in a challenge will have lasted long enough to count."""
    session, answering = room.running, room.answering
    if not (session and answering and answering.question.challenge) or session.state.format < 3:
        return None
    holds = (room.buttons[seat].holds_at for seat in claimants(room))
    return max(filter(None, holds), default=None)


def end_wait(room: Room) -> None:
    """Asks aloud, waits for a hold that is under way, or acts on what the players have said."""
    asking = _asking_who(room)
    assert asking is not None
    session, answering = asking
    if answering.ask_at is not None:
        answering.ask_at = None
        room.signal(Signal("ask"))
    elif hold_ends := _hold_ends(room):
        _allow(room, (hold_ends - room.now) / 1000 + 1)
    elif answering.by_stray_tap:
        answering.by_stray_tap = False
        withdraw(room)
    elif not confirm(room):
        session.play(Disagree(session.game_us(room.now)))

"""Handles answers, questions that run out (7.3) and challenges (7.4)."""

from msgspec.structs import replace

from jstotem.rules import calls, grabs, owners, real_cards
from jstotem.rules.cards import Seat
from jstotem.rules.events import Question, Upheld
from jstotem.rules.inputs import Answer
from jstotem.rules.settings import us
from jstotem.rules.state import Game
from jstotem.rules.totem import Grab


def may_challenge(game: Game) -> bool:
    if game.judged is None or game.judged.challenged:
        return False
    return not game.table.question and not real_cards.moved_on(game)


def challenge(game: Game) -> None:
    """Asks who made the last grab or fall, if it can still be challenged."""
    if game.judged and may_challenge(game):
        game.judged = replace(game.judged, challenged=True)
        calls.ask(game, Question("who", game.judged.cause, challenge=True))


def withdraw(game: Game) -> None:
    """Closes an open challenge, so that the call stands and can be challenged again."""
    question = game.table.question
    if game.judged and question and question.challenge:
        game.judged = replace(game.judged, challenged=False)
        _close(game)
        game.tell(Upheld(game.now))


def may_claim(game: Game, seat: Seat) -> bool:
    """Whether a seat may own up. It must have been in the game at that grab or fall."""
    return game.judged is not None and game.judged.before.in_game(seat)


def answer(game: Game, given: Answer) -> None:
    """Applies an answer to the open question. One that does not fit the question is ignored."""
    question = game.table.question
    if question is None:
        if given.choice is None and given.share is None:
            real_cards.claim(game, given.seat)
        return
    if question.kind == "who":
        if given.choice is None and given.share is None and may_claim(game, given.seat):
            _close(game)
            if question.challenge:
                grabs.take_back(game, "challenge")
            grabs.judge_claim(game, given.seat, question.cause)
    elif given.seat != question.seat:
        return
    elif question.kind == "choice":
        if given.choice is not None:
            _close(game)
            grabs.choose(game, question, given.choice)
    elif given.share is not None and calls.is_fair_share(question, given.share):
        _close(game)
        calls.share_stake(game, question, given.share)


def may_propose(game: Game, given: Answer) -> bool:
    question = game.table.question
    if game.format < 2 or question is None or given.seat != question.seat:
        return False
    if question.kind == "choice":
        return given.choice is not None
    return given.share is not None and calls.is_fair_share(question, given.share)


def propose(game: Game, given: Answer) -> None:
    """Notes an answer that is not yet confirmed, and restarts the question's time (7.3)."""
    if may_propose(game, given):
        game.proposed, game.asked_at = given, game.now


def answer_by(game: Game, until: int) -> None:
    """Moves the time at which the open question runs out."""
    if game.table.question:
        game.asked_at = max(until, game.now) - us(game.settings.answer_ms)


def runs_out(game: Game) -> int:
    """Gives the time at which the open question runs out."""
    return game.asked_at + us(game.settings.answer_ms)


def disagree(game: Game) -> None:
    """Closes a disputed `who`: a challenged call stands, and a grab is played again (5.6)."""
    question = game.table.question
    if question is None or question.kind != "who":
        return
    _close(game)
    if question.challenge:
        game.tell(Upheld(game.now))
    else:
        calls.void(game, question.cause, "disputed")
        game.table.regrab = isinstance(question.cause, Grab)


def run_out(game: Game) -> None:
    """Settles a question that ran out of time, with the proposed answer or else the default."""
    question = game.table.question
    assert question is not None
    if game.proposed:
        answer(game, game.proposed)
        return
    _close(game)
    if question.challenge:
        game.tell(Upheld(game.now))
    elif question.kind == "who":
        _unanswered(game, question)
    elif question.kind == "choice":
        grabs.choose(game, question, "duel")
    else:
        calls.share_stake(game, question, calls.even_split(question.losers, question.stake))


def _unanswered(game: Game, question: Question) -> None:
    cause = question.cause
    culprit = owners.kept_quiet(game, cause) if isinstance(cause, Grab) else None
    if culprit is None:
        calls.void(game, cause, "unanswered")
    else:
        calls.penalty(game, culprit, cause, claimed=False, reason="kept-quiet")


def _close(game: Game) -> None:
    game.table.question = None
    game.quiet_since = game.now

"""The rules that differ when the players deal their own deck (section 9)."""

from collections.abc import Callable

from msgspec.structs import replace

from jstotem.rules import calls
from jstotem.rules.cards import Seat
from jstotem.rules.events import Call, FlipRefused, Revealed, Upheld
from jstotem.rules.settings import us
from jstotem.rules.state import Game, Table
from jstotem.rules.totem import Grab


def unhindered(game: Game) -> bool:
    """Whether play goes on while a question is open: with real cards, from format 2."""
    return game.real_cards and game.format >= 2


def asks_nothing(game: Game) -> bool:
    """Whether a call with no name is left for anyone to claim, with no question (9.3)."""
    return game.real_cards and game.format >= 3


def may_be_fetching(game: Game) -> bool:
    """Whether the totem may only have been moved to get at the Pot, so nobody is named (9.2)."""
    return asks_nothing(game) and game.table.settles_until is not None and len(game.totem.hands) < 2


def on_duty_at(game: Game) -> int:
    """Gives when the totem goes back on duty. That is soon, as a needless call is free (9.1)."""
    call, settings = game.table.last_call, game.settings
    shown_until = call.at + us(settings.after_call_ms) if call else 0
    return max(game.quiet_since + us(settings.fumble_ms), shown_until)


def go_on_duty(game: Game) -> None:
    """Puts the totem on duty. After a call, this starts the time for settling up (9.2)."""
    table = game.table
    table.on_duty = True
    if table.called:
        table.called, table.settles_until = False, game.now + us(game.settings.settle_ms)


def settled(game: Game) -> None:
    """Ends the time in which the players settle up."""
    game.table.settles_until = None


def moved_on(game: Game) -> bool:
    """Whether it is too late for a challenge. From format 3 a claim does that job."""
    if asks_nothing(game):
        return True
    return unhindered(game) and not game.table.called and game.table.settles_until is None


def handling_ends(game: Game) -> int | None:
    """Gives when a lone hand will count as only handling the totem, in format 2."""
    hands, until = game.totem.hands, game.table.settles_until
    if until is None or len(hands) != 1 or asks_nothing(game):
        return None
    return hands[0].landed + us(game.settings.fumble_ms)


def go_off_duty(game: Game) -> None:
    game.table.on_duty = False


def begin_judging(game: Game) -> None:
    """Drops any question about the last grab or fall, and ends the settling up."""
    if unhindered(game) and not may_be_fetching(game):
        _drop_question(game)
        game.table.called, game.table.settles_until = True, None


def aside(game: Game, deed: Callable[[Game], None]) -> None:
    """Runs `deed`, which concerns an earlier grab. With real cards the totem's duty is kept."""
    table, quiet_since = game.table, game.quiet_since
    duty = table.on_duty, table.called, table.settles_until
    deed(game)
    if unhindered(game):
        game.table.on_duty, game.table.called, game.table.settles_until = duty
        game.quiet_since = quiet_since


def _drop_question(game: Game) -> None:
    question, game.table.question = game.table.question, None
    if question and question.challenge:
        game.tell(Upheld(game.now))
    elif question:
        aside(game, lambda game: calls.void(game, question.cause, "unanswered"))


def whose_turn(game: Game) -> Seat | None:
    """Gives the seat with the turn light. After a grab none has: only players know who lost."""
    table = game.table
    call = table.last_call
    if table.over:
        return None
    if (
        call
        and (call.kind in ("grab", "void") or call.seat is None)
        and call.at > (table.revealed_at or 0)
    ):
        return None
    return next(filter(table.in_game, table.starting_with(table.turn)), None)


def flip(game: Game, seat: Seat) -> None:
    """Takes any seat's press as a flip: the turn light moves, and the reaction clock starts."""
    table = game.table
    if table.over or not table.in_game(seat):
        game.tell(FlipRefused(game.now, seat, "over"))
    elif table.question and not unhindered(game):
        game.tell(FlipRefused(game.now, seat, "question"))
    elif not game.totem.at_rest:
        game.tell(FlipRefused(game.now, seat, "not-at-rest"))
    else:
        if unhindered(game):
            _drop_question(game)
            settled(game)
            table.called = False
        table.flipper = seat
        table.turn = table.clockwise_from(seat)[0]
        table.revealed_at = game.now
        game.tell(Revealed(game.now, seat, {}))


def may_mark(table: Table) -> bool:
    """Whether the last call is a grab that can be marked as a mistake, or unmarked."""
    call = table.last_call
    return call is not None and call.kind in ("grab", "mistake") and not table.question


def mark_mistake(game: Game) -> None:
    """Turns the last grab into a mistake, or a mistake back into a grab."""
    table = game.table
    call = table.last_call
    if game.real_cards and call and may_mark(table):
        assert isinstance(call.cause, Grab)
        seat = call.cause.hands[0].seat if call.seat is None else call.seat
        _amend(game, replace(call, kind="mistake" if call.kind == "grab" else "grab", seat=seat))


def may_claim(game: Game) -> bool:
    """Whether a seat can claim the last call. It can until the next flip or call (9.3)."""
    table, call = game.table, game.table.last_call
    if call is None or table.over or not asks_nothing(game):
        return False
    return game.judged is not None and call.at > (table.revealed_at or 0)


def claim(game: Game, seat: Seat) -> None:
    """Puts the last call under this seat's name, if it can still be claimed."""
    call = game.table.last_call
    if call and may_claim(game) and game.table.in_game(seat) and seat != call.seat:
        kind = "grab" if call.kind == "void" else call.kind
        _amend(game, replace(call, kind=kind, seat=seat, by="claim", reason=None))


def _amend(game: Game, call: Call) -> None:
    game.table.last_call = call
    if call.seat is not None:
        game.table.turn = call.seat
    game.tell(replace(call, at=game.now))

"""Section 9: what is different when the players deal their own deck."""

from collections.abc import Callable

from msgspec.structs import replace

from jstotem.rules import calls
from jstotem.rules.cards import Seat
from jstotem.rules.events import Call, FlipRefused, Revealed, Upheld
from jstotem.rules.settings import us
from jstotem.rules.state import Game, Table
from jstotem.rules.totem import Grab


def unhindered(game: Game) -> bool:
    """Whether the players' own game runs on, whatever the table is waiting for."""
    return game.real_cards and game.format >= 2


def asks_nothing(game: Game) -> bool:
    """Whether a call with no name is left for anyone to claim (9.3), and not asked about."""
    return game.real_cards and game.format >= 3


def may_be_fetching(game: Game) -> bool:
    """Whether the totem may only have been moved to get at the Pot, so nobody is named (9.2)."""
    return asks_nothing(game) and game.table.settles_until is not None and len(game.totem.hands) < 2


def on_duty_at(game: Game) -> int:
    """A needless call costs nothing, so the totem is soon listening again (9.1)."""
    call, settings = game.table.last_call, game.settings
    shown_until = call.at + us(settings.after_call_ms) if call else 0
    return max(game.quiet_since + us(settings.fumble_ms), shown_until)


def go_on_duty(game: Game) -> None:
    """After a call, the players have a while to settle up (9.2)."""
    table = game.table
    table.on_duty = True
    if table.called:
        table.called, table.settles_until = False, game.now + us(game.settings.settle_ms)


def settled(game: Game) -> None:
    game.table.settles_until = None


def moved_on(game: Game) -> bool:
    """Whether it is too late for a challenge. From format 3 a claim does that job."""
    if asks_nothing(game):
        return True
    return unhindered(game) and not game.table.called and game.table.settles_until is None


def handling_ends(game: Game) -> int | None:
    """When the one hand on the totem will count as handling it, which only format 2 has."""
    hands, until = game.totem.hands, game.table.settles_until
    if until is None or len(hands) != 1 or asks_nothing(game):
        return None
    return hands[0].landed + us(game.settings.fumble_ms)


def go_off_duty(game: Game) -> None:
    game.table.on_duty = False


def begin_judging(game: Game) -> None:
    """A new grab or fall overtakes a question about the last, and ends the settling up."""
    if unhindered(game) and not may_be_fetching(game):
        _drop_question(game)
        game.table.called, game.table.settles_until = True, None


def aside(game: Game, deed: Callable[[Game], None]) -> None:
    """Settle something about an earlier grab, and leave the totem's duty as it is."""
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
    """Only the players know who lost a duel, so after a grab nobody has the turn light."""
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
    """Any seat's press passes the turn light on and starts the reaction clock."""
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
    call = table.last_call
    return call is not None and call.kind in ("grab", "mistake") and not table.question


def mark_mistake(game: Game) -> None:
    table = game.table
    call = table.last_call
    if game.real_cards and call and may_mark(table):
        assert isinstance(call.cause, Grab)
        seat = call.cause.hands[0].seat if call.seat is None else call.seat
        _amend(game, replace(call, kind="mistake" if call.kind == "grab" else "grab", seat=seat))


def may_claim(game: Game) -> bool:
    """Until the next flip or call (9.3)."""
    table, call = game.table, game.table.last_call
    if call is None or table.over or not asks_nothing(game):
        return False
    return game.judged is not None and call.at > (table.revealed_at or 0)


def claim(game: Game, seat: Seat) -> None:
    call = game.table.last_call
    if call and may_claim(game) and game.table.in_game(seat) and seat != call.seat:
        kind = "grab" if call.kind == "void" else call.kind
        _amend(game, replace(call, kind=kind, seat=seat, by="claim", reason=None))


def _amend(game: Game, call: Call) -> None:
    game.table.last_call = call
    if call.seat is not None:
        game.table.turn = call.seat
    game.tell(replace(call, at=game.now))

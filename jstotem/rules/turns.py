"""Flips and reveals (section 2), and arrows that are a seat's last card (8.3, 8.4)."""

from collections.abc import Iterable

from msgspec.structs import replace

from jstotem.rules import arrows, endings
from jstotem.rules.cards import ALL_FLIP, ARROWS, COLOR_MATCH, Card, Seat
from jstotem.rules.events import Call, FlipRefused, LastCardPenalty, Refusal, Revealed, Shown
from jstotem.rules.settings import us
from jstotem.rules.state import Game, Table
from jstotem.rules.totem import Grab

_ARROWS = frozenset(ARROWS)


def whose_turn(table: Table) -> Seat | None:
    """Gives the next seat that has a card to flip, or None."""
    if table.over:
        return None
    if table.can_draw(table.turn):
        return table.turn
    return next(filter(table.can_draw, table.starting_with(table.turn)), None)


def flips_allowed_from(game: Game) -> int:
    """Gives the time at which the wait after the last reveal or call is over."""
    table, settings = game.table, game.settings
    after_reveal = 0 if table.revealed_at is None else table.revealed_at + us(settings.flip_gap_ms)
    return max(after_reveal, _gap_ends(game, table.last_call) if table.last_call else 0)


def _gap_ends(game: Game, call: Call) -> int:
    """Gives when the wait after a call ends. A question shortens it, to a fifth at most (2.2)."""
    gap, cause = us(game.settings.after_call_ms), call.cause
    asked = call.by == "claim" or call.reason == "unanswered"
    if game.format < 3 or not asked:
        return call.at + gap
    began = cause.judged if isinstance(cause, Grab) else cause.started
    return max(began + gap, call.at + gap // 5)


def refusal(game: Game, seat: Seat) -> Refusal | None:
    """Gives the reason why a seat may not flip now, or None if it may (2.2)."""
    table = game.table
    if table.over:
        return "over"
    if table.question:
        return "question"
    if seat != whose_turn(table):
        return "out-of-turn"
    if not game.totem.at_rest:
        return "not-at-rest"
    if table.waiting:
        return "arrow"
    if table.regrab or game.now < flips_allowed_from(game):
        return "too-soon"
    return None


def flip(game: Game, seat: Seat) -> None:
    """Turns a seat's next card, or reports why it may not."""
    if why := refusal(game, seat):
        game.tell(FlipRefused(game.now, seat, why))
    else:
        _reveal(game, seat, [seat], all_flip=False)


def show(game: Game, until: int) -> None:
    """Moves the last reveal's time to when the players' screens will show it (2.4)."""
    table = game.table
    if table.revealed_at is not None and until > table.revealed_at:
        game.tell(Shown(game.now, table.revealed_at, until))
        table.revealed_at = until
        game.quiet_since = max(game.quiet_since, until)


def all_flip(game: Game) -> None:
    """Turns a card for every seat that has one, at the end of an ALL FLIP's countdown (4.1)."""
    table = game.table
    owner = table.all_flip_owner
    seats = list(filter(table.can_draw, table.clockwise_from(owner)))
    _reveal(game, owner, seats, all_flip=True)


def _reveal(game: Game, flipper: Seat, seats: Iterable[Seat], *, all_flip: bool) -> None:
    table = game.table
    table.before_reveal = replace(table, before_reveal=None) if table.on_duty else None

    cards, draw, face_up = {}, table.draw.copy(), table.face_up.copy()
    for seat in seats:
        cards[seat], draw[seat] = draw[seat][0], draw[seat][1:]
        face_up[seat] += (cards[seat],)
    table.draw, table.face_up = draw, face_up
    table.fresh = table.fresh.union(cards)
    table.flipper = flipper
    table.turn = table.clockwise_from(flipper)[0]
    table.waiting = None
    table.symbols_too = False
    table.revealed_at = game.quiet_since = game.now
    game.go_on_duty()
    game.tell(Revealed(game.now, flipper, cards, all_flip))
    if table.color_match_owner is not None:
        arrows.end_color_match_on_reveal(game, cards)
    if _ARROWS.isdisjoint(cards.values()):
        return

    last_cards = {seat: card for seat, card in cards.items() if not table.draw[seat]}
    _last_all_flips(game, last_cards)
    if table.on_duty:
        _last_color_match(game, last_cards)
    if table.on_duty:
        arrows.act(game, cards, all_flip=all_flip)


def _last_all_flips(game: Game, last_cards: dict[Seat, Card]) -> None:
    """A last ALL FLIP puts its owner out, and their face-up pile on the Pot (8.3)."""
    if owners := [seat for seat, card in last_cards.items() if card == ALL_FLIP]:
        for seat in owners:
            game.table.pot += game.table.lift_face_up(seat)
        endings.go_out(game, owners, by_all_flip=True)
        endings.end_game_if_due(game)


def _last_color_match(game: Game, last_cards: dict[Seat, Card]) -> None:
    """A last COLOR MATCH makes its owner pick up everything (8.4)."""
    table = game.table
    owner = next((seat for seat, card in last_cards.items() if card == COLOR_MATCH), None)
    if owner is not None:
        taken = table.take_everything(owner)
        table.turn = owner if taken > 1 else table.clockwise_from(owner)[0]
        game.tell(LastCardPenalty(game.now, owner, COLOR_MATCH, taken))
        endings.end_round(game, owner)

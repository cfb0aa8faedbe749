"""Works out who may grab: live matches (3.1, 3.4, 4.3, 4.4) and entitlement (5.4)."""

from collections.abc import Hashable, Mapping
from typing import Protocol

from jstotem.rules.cards import COLOR_OF, FAST_GRAB, SYMBOL_OF, Card, Seat
from jstotem.rules.settings import us
from jstotem.rules.state import Game, Table, Waiting
from jstotem.rules.totem import Hand

Match = frozenset[Seat]


class Showing(Protocol):
    """What anyone can see of the cards: a Table, or a View of one."""

    @property
    def seats(self) -> tuple[Seat, ...]: ...
    @property
    def fresh(self) -> frozenset[Seat]: ...
    @property
    def waiting(self) -> Waiting | None: ...
    @property
    def color_match(self) -> bool: ...
    @property
    def colors_live(self) -> bool: ...
    def top_cards(self) -> dict[Seat, Card]: ...


def symbol_matches(table: Showing) -> list[Match]:
    """Finds the groups of seats that show one symbol, with a card from this round."""
    return [match for match in alike(table.top_cards(), SYMBOL_OF) if match & table.fresh]


def color_matches(table: Showing) -> list[Match]:
    """Finds the groups of seats that show one color, and whose match is still live."""
    same_color = alike(table.top_cards(), COLOR_OF)
    return [match for match in same_color if table.colors_live or match & table.fresh]


def alike(top: Mapping[Seat, Card], trait_of: Mapping[Card, Hashable]) -> list[Match]:
    """Groups the seats whose top cards share a trait. A seat that is alone is left out."""
    showing: dict[Hashable, list[Seat]] = {}
    for seat, card in top.items():
        if trait := trait_of.get(card):
            showing.setdefault(trait, []).append(seat)
    return [frozenset(seats) for seats in showing.values() if len(seats) > 1]


def duels(table: Showing) -> list[Match]:
    """Finds the live duels: by color under a COLOR MATCH, and otherwise by symbol."""
    return color_matches(table) if table.color_match else symbol_matches(table)


def match_of(seat: Seat, matches: list[Match]) -> Match | None:
    """Gives the match that a seat is in, or None."""
    return next((match for match in matches if seat in match), None)


def fast_grab_on(table: Showing) -> bool:
    """Whether everyone may grab: at a FAST GRAB, or when three seats show one color."""
    if table.waiting == FAST_GRAB:
        return True
    return len(table.seats) == 3 and any(len(match) == 3 for match in color_matches(table))


def entitled(game: Game) -> frozenset[Seat]:
    """Gives the seats that may grab now. With real cards, that is all of them."""
    return frozenset(game.table.seats) if game.real_cards else _entitled(game.table)


def plainly_entitled(table: Showing) -> frozenset[Seat]:
    """Gives every seat in a FAST GRAB, or else those in a live duel (5.4)."""
    return frozenset(table.seats) if fast_grab_on(table) else frozenset().union(*duels(table))


def _entitled(table: Table) -> frozenset[Seat]:
    """Adds the symbol matches under a COLOR MATCH that an ALL FLIP has just shown (4.6)."""
    seats = plainly_entitled(table)
    return seats.union(*symbol_matches(table)) if table.symbols_too else seats


def excused(game: Game, seat: Seat | None, landed: int) -> bool:
    """Whether a seat's hand is ignored (5.4).

    It is if the seat is not in the game, or if it landed within the grace after a reveal that ended
    its right to grab.
    """
    table = game.table
    if seat is None:
        return False
    if not table.in_game(seat):
        return True
    return (
        table.before_reveal is not None
        and table.revealed_at is not None
        and landed - table.revealed_at <= us(game.settings.grace_ms)
        and seat in _entitled(table.before_reveal) - _entitled(table)
    )


def hand_excused(game: Game, hand: Hand) -> bool:
    return excused(game, hand.seat, hand.landed)

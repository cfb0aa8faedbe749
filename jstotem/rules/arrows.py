"""The arrow cards: which one acts, and how long a COLOR MATCH lasts (section 4)."""

from jstotem.rules import matches
from jstotem.rules.cards import ALL_FLIP, ARROWS, COLOR_MATCH, FAST_GRAB, Card, Seat
from jstotem.rules.events import ArrowActs
from jstotem.rules.state import Game


def color_match_lasts(game: Game) -> str:
    """Gives the house rule that ends a COLOR MATCH in this game (4.4).

    Above five seats, `until-covered` becomes `until-arrow`.
    """
    lasts = game.settings.color_match
    return "until-arrow" if lasts == "until-covered" and len(game.table.seats) > 5 else lasts


def end_color_match_on_reveal(game: Game, cards: dict[Seat, Card]) -> None:
    """Ends the COLOR MATCH if these new cards end it under the house rule."""
    if color_match_lasts(game) == "until-covered":
        ends = game.table.color_match_owner in cards
    else:
        ends = any(card in ARROWS for card in cards.values())
    if ends:
        game.table.color_match_owner = None


def end_color_match_on_knock_over(game: Game) -> None:
    """Ends the COLOR MATCH, unless it lasts until it is covered."""
    if color_match_lasts(game) != "until-covered":
        game.table.color_match_owner = None


def act(game: Game, cards: dict[Seat, Card], *, all_flip: bool) -> None:
    """Puts one arrow among the new `cards` into effect.

    They run clockwise from the flipper (4.5).
    """
    table = game.table
    shown = [(seat, card) for arrow in ARROWS for seat, card in cards.items() if card == arrow]
    if not shown:
        return
    owner, arrow = shown[0]
    symbols_match = all_flip and bool(matches.symbol_matches(table))
    if arrow == FAST_GRAB:
        table.waiting = FAST_GRAB
        owners = (seat for seat, card in shown if card == FAST_GRAB)
        table.last_fast_grabs = frozenset(seat for seat in owners if not table.draw[seat])
    elif arrow == ALL_FLIP:
        if symbols_match or not table.anyone_can_draw:
            return  # 4.1: a blank
        table.waiting = ALL_FLIP
        table.all_flip_owner = owner
    elif arrow == COLOR_MATCH:
        table.color_match_owner = owner
        table.colors_live = True
        table.symbols_too = symbols_match
    game.tell(ArrowActs(game.now, owner, arrow))

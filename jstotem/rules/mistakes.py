"""Explains why a seat was not entitled to grab (5.5). It never decides a penalty."""

from jstotem.rules import matches
from jstotem.rules.cards import ALL_FLIP, COLOR_OF, FAMILY_OF, SYMBOL_OF, Seat
from jstotem.rules.events import Mistake
from jstotem.rules.state import Table


def reason(table: Table, seat: Seat) -> Mistake:
    """Gives the likeliest reason for a seat's wrong grab, from the cards that show."""
    top = table.top_cards()
    symbol, color, family = (
        matches.match_of(seat, matches.alike(top, trait))
        for trait in (SYMBOL_OF, COLOR_OF, FAMILY_OF)
    )
    if table.color_match and (color or symbol):
        return "old-match" if color else "colors-count"
    if table.before_reveal and seat in matches.plainly_entitled(table.before_reveal):
        return "too-late"
    if symbol:
        return "old-match"
    if family and not table.color_match:
        return "look-alike"
    if table.waiting == ALL_FLIP:
        return "all-flip"
    if matches.duels(table):
        return "not-theirs"
    if seat not in top:
        return "no-card"
    return "no-color" if table.color_match else "no-symbol"

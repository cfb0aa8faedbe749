"""Checks deals and inputs that come from a recording or through the Python interface.

The engine checks nothing itself, since the table makes only valid ones.
"""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from jstotem.parsing.hints import look_alike, shown
from jstotem.rules.cards import CARDS, Pile
from jstotem.rules.deal import MAX_PLAYERS, MIN_PLAYERS, Deal
from jstotem.rules.inputs import Touch
from jstotem.rules.totem import MAX_FINGERS, MAX_HAND, RINGS

SeatNumber = Annotated[int, Meta(ge=0, le=9999)]
Ring = Annotated[int, Meta(ge=0, le=RINGS - 1)]
Fingers = Annotated[int, Meta(ge=1, le=MAX_FINGERS)]
HandNumber = Annotated[int, Meta(ge=0, le=MAX_HAND)]
Uncertainty = Annotated[int, Meta(ge=0, le=1_000_000)]
Share = dict[SeatNumber, Annotated[int, Meta(ge=0)]]

CHOICE_AND_SHARE = "an answer has `choice` or `share`, never both"


def checked_deal(deal: Deal, seats_key: str = "draw") -> Deal:
    """Gives the deal with its cards' spelling tidied. Raises ValueError for a bad one."""
    pot = _pile(deal.pot, "pot")
    draw = {seat: _pile(pile, f"draw.{seat}") for seat, pile in deal.draw.items()}
    if deal.settings.cards == "real":
        if pot or any(draw.values()):
            raise ValueError("with real cards the piles and the Pot must be empty")
    elif empty := [seat for seat, pile in draw.items() if not pile]:
        raise ValueError(f"draw.{empty[0]}: every seat needs at least one card")
    if not MIN_PLAYERS <= len(draw) <= MAX_PLAYERS:
        needs = f"{MIN_PLAYERS} to {MAX_PLAYERS} seats"
        raise ValueError(f"`{seats_key}` needs {needs}, not {len(draw)}")
    if deal.first not in draw:
        raise ValueError(f"`first` is seat {deal.first}, which is not in `{seats_key}`")
    return replace(deal, draw=draw, pot=pot)


def _pile(cards: tuple[str, ...], where: str) -> Pile:
    pile = tuple(card.strip().lower() for card in cards)
    for card in pile:
        if card not in CARDS:
            raise ValueError(
                f"{where}: {shown(card)} is not a card; cards are 1-green to 18-yellow (green,"
                f" orange, purple, yellow), all-flip, fast-grab and color-match{look_alike(card)}"
            )
    return pile


def checked_touch(touch: Touch) -> Touch:
    """Gives the touch with `off_plate` sorted and without its own seat. Raises ValueError."""
    if touch.seat is not None and touch.hand:
        raise ValueError("`hand` is only for a touch by no known `seat`")
    if touch.landed is not None and touch.landed > touch.at:
        raise ValueError("`landed` is later than the touch itself")
    if not (touch.off_plate or touch.lifted):
        return touch
    off_plate = tuple(sorted(set(touch.off_plate) - {touch.seat}))
    if stray := set(touch.lifted) - set(off_plate):
        raise ValueError(f"`lifted` has seat {min(stray)}, which is not in `off_plate`")
    return replace(touch, off_plate=off_plate)

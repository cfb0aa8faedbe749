"""Builds the deck and deals it (section 1)."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec import Struct

from jstotem.rules.cards import (
    ALL_FLIP,
    COLOR_MATCH,
    COLORS,
    FAST_GRAB,
    LOOK_ALIKES,
    SYMBOL_OF,
    Card,
    Pile,
    Seat,
)
from jstotem.rules.formats import FORMAT
from jstotem.rules.settings import Settings

MIN_PLAYERS = 2
MAX_PLAYERS = 80


class Deal(Struct, frozen=True):
    """How a game begins. With real cards the piles and the Pot are empty."""

    settings: Settings
    draw: dict[Seat, Pile]  # each seat's pile, top first
    first: Seat  # who flips first
    pot: Pile = ()  # bottom first
    format: int = FORMAT  # of its recording, whose rulings apply


def deck(players: int, *, look_alikes: bool = True) -> list[Card]:
    """Gives the unshuffled cards for that many players."""
    if look_alikes:
        cards = list(SYMBOL_OF)
    else:
        # One symbol of each family is only 20 cards, too few for a game: take each twice.
        cards = [f"{family[0]}-{color}" for family in LOOK_ALIKES for color in COLORS] * 2
    cards += [ALL_FLIP, FAST_GRAB] * 3
    if players > 3:
        cards += [COLOR_MATCH] * 2
    return cards


def deal(
    seats: Sequence[Seat],
    settings: Settings,
    rng: Random,
    *,
    look_alikes: bool = True,
    handicaps: Mapping[Seat, int] | None = None,
) -> Deal:
    """Shuffles and deals equal shares, with the surplus as the Pot, and draws who starts.

    A handicap is the percentage of a seat's share that is left undealt. Those cards stay out of the
    game, since in the Pot they would all land on the first loser.
    """
    if not MIN_PLAYERS <= len(set(seats)) == len(seats) <= MAX_PLAYERS:
        given = len(seats) if len(set(seats)) == len(seats) else "one seat twice"
        needs = f"{MIN_PLAYERS} to {MAX_PLAYERS} different seats"
        raise ValueError(f"a game needs {needs}, not {given}")
    seats = sorted(seats)
    first = rng.choice(seats)
    if settings.cards == "real":
        return Deal(settings, dict.fromkeys(seats, ()), first)
    cards = deck(len(seats), look_alikes=look_alikes)
    rng.shuffle(cards)
    share = len(cards) // len(seats)
    draw = {}
    for place, seat in enumerate(seats):
        spared = min(share - 1, round(share * (handicaps or {}).get(seat, 0) / 100))
        draw[seat] = tuple(cards[place * share : (place + 1) * share - spared])
    return Deal(settings, draw, first, pot=tuple(cards[share * len(seats) :]))

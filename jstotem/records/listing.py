"""Prepares games for a list, and a player's reaction times for a chart by evening."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from msgspec import Struct

from jstotem.records.book import Book, Game, Wanted
from jstotem.records.standings import median_ms
from jstotem.records.tally import Status
from jstotem.show.words import Words

UNDATED_RUN = 10  # games without a date are taken this many at a time


class Seated(Struct, frozen=True):
    """One player of a listed game."""

    seat: int
    id: str
    name: str
    bot: bool
    place: int | None


class Listed(Struct, frozen=True):
    """A game as a list of games shows it."""

    game: str
    title: str
    id: str
    date: str
    evening: str
    players: tuple[Seated, ...]
    status: Status
    on: bool  # it may still be played on
    pruned: bool
    real_cards: bool
    seconds: int
    calls: int


class Form(Struct, frozen=True):
    """A player's reaction times on one evening, or over a run of games without a date."""

    evening: str
    first: str
    last: str
    count: int
    median_ms: int
    best_ms: int


def listed(book: Book, game: Game, words: Words) -> Listed:
    """Describes a game for a list, with unnamed seats named in that language."""
    tally = game.tally
    people = [(seat, book.people[seat.player]) for seat in tally.seats]
    return Listed(
        game.name,
        game.title,
        game.id,
        game.date,
        game.evening,
        tuple(Seated(seat.seat, p.id, p.shown(words), p.bot, seat.place) for seat, p in people),
        tally.status,
        game.on,
        game.file is None,
        tally.real_cards,
        tally.seconds,
        tally.calls,
    )


def form(book: Book, player: str) -> tuple[list[Form], list[Form]]:
    """Gives a player's reaction times by evening: first with dealt cards, then with real cards."""
    points: tuple[list[Form], list[Form]] = [], []
    for games in _evenings(map(book.game, reversed(book.find([Wanted([player])])))):
        for real_cards in (False, True):
            times = sorted(
                time
                for game in games
                if game.tally.real_cards == real_cards
                for seat in game.tally.seats
                if seat.player == player
                for time in seat.reactions_ms
            )
            if times:
                span = games[0].evening, games[0].title, games[-1].title
                points[real_cards].append(Form(*span, len(times), median_ms(times), times[0]))
    return points


def _evenings(games: Iterable[Game]) -> Iterator[list[Game]]:
    for evening, group in groupby(games, lambda game: game.evening):
        while run := list(islice(group, None if evening else UNDATED_RUN)):
            yield run

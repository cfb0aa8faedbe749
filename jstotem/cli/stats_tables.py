"""Prints players' records as tables in the terminal.

They are laid out here, since rich's own tables take a second for 200 players.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence

import click
from msgspec.structs import replace
from rich.cells import cell_len

from jstotem.records.book import Book, Person, say
from jstotem.records.listing import Seated, listed
from jstotem.records.standings import BINS, Career, Reaction, Rival, Standings
from jstotem.show.words import ENGLISH, Words

MOST_PAIRS = 28  # every pair of a full table
_COUNTS = ("games", "wins", "duels_won", "duels_lost", "fast_grabs", "mistakes", "knock_overs")
_REAL_COUNTS = ("games", "wins", "grabs", "mistakes", "knock_overs")
_BARS = " ▁▂▃▄▅▆▇█"
_ASCII_BARS = " .:-=+*#@"


def print_standings(standings: Standings, words: Words) -> None:
    """Prints the tables of `jstotem stats`."""
    players = standings.players
    if not players:
        click.echo(words.record("no_games"))
    _table(words, "players", _COUNTS, [(_name(words, p), *_refereed(p)) for p in players])
    _reactions(words, "reactions", ((p, p.reaction) for p in players), standings.bin_ms)
    real = [(_name(words, p), *(getattr(p.real_cards, c) for c in _REAL_COUNTS)) for p in players]
    _table(words, "real_cards", _REAL_COUNTS, [row for row in real if row[1]])
    _reactions(
        words, "real_reactions", ((p, p.real_cards.reaction) for p in players), standings.bin_ms
    )
    pairs = list(_pairs(players))
    most = pairs if len(pairs) <= MOST_PAIRS else sorted(pairs, key=_met, reverse=True)[:MOST_PAIRS]
    rows = [
        (
            _name(words, p),
            _name(words, r),
            f"{r.duels_won}-{r.duels_lost}",
            f"{r.games_ahead}-{r.games_behind}",
        )
        for p, r in most
    ]
    _table(words, "head_to_head", ("against", "duels", "finished_ahead"), rows)
    if len(pairs) > len(most):
        click.echo(words.record("more_pairs", shown=len(most), total=len(pairs)))


def players_with_last_games(book: Book) -> list[tuple[str, int, str]]:
    """Gives each player's name, number of games and last game, sorted by name."""
    people = [replace(person, name=person.shown(ENGLISH)) for person in book.people.values()]
    people.sort(key=lambda person: (person.bot, person.name.casefold()))
    last: dict[str, str] = {}
    for game in map(book.game, book.find()):
        last = {seat.player: game.title for seat in game.tally.seats} | last
        if len(last) == len(people):
            break
    return [(_name(ENGLISH, p), p.games, last[p.id]) for p in people]


def print_players(rows: list[tuple[str, int, str]]) -> None:
    """Prints the rows that `players_with_last_games` gives."""
    _table(ENGLISH, "players", ("games", "last_game"), rows)
    if not rows:
        click.echo(say("no_games"))


def game_line(book: Book, name: str) -> str:
    """Describes a game in one line, as `jstotem games list` does."""
    game = listed(book, book.game(name), ENGLISH)
    winners = ", ".join(_name(ENGLISH, seated) for seated in game.players if seated.place == 1)
    parts = (
        f"{game.title:>6}",
        game.date[:16].replace("T", " "),
        ", ".join(_name(ENGLISH, seated) for seated in game.players),
        say("won_by", names=winners) if winners else say(f"status_{game.status}"),
        say("real_cards") if game.real_cards else "",
        say("pruned") if game.pruned else "",
    )
    return "  ".join(filter(None, parts))


def _refereed(player: Career) -> Iterator[int]:
    for count in _COUNTS:
        with_real_cards = count in ("mistakes", "knock_overs")
        yield getattr(player, count) - (getattr(player.real_cards, count) if with_real_cards else 0)


def _reactions(
    words: Words, title: str, times: Iterable[tuple[Career, Reaction]], bin_ms: int
) -> None:
    bars = _BARS if "utf" in (sys.stdout.encoding or "").lower() else _ASCII_BARS
    rows = [
        (
            _name(words, p),
            words.record("ms", ms=of.median_ms),
            words.record("ms", ms=of.best_ms),
            of.count,
            _plot(of, bars),
        )
        for p, of in times
        if of.count
    ]
    _table(words, title, ("median", "best", "timed", "plot_scale"), rows, ms=bin_ms * BINS)


def _pairs(players: Sequence[Career]) -> Iterator[tuple[Career, Rival]]:
    listed = set()
    for player in players:
        listed.add(player.id)
        yield from ((player, rival) for rival in player.head_to_head if rival.id not in listed)


def _met(pair: tuple[Career, Rival]) -> int:
    rival = pair[1]
    return rival.duels_won + rival.duels_lost + rival.games_ahead + rival.games_behind


def _table(
    words: Words,
    title: str,
    columns: Sequence[str],
    rows: Sequence[Sequence[object]],
    **blanks: object,
) -> None:
    """Prints a table whose first column is the player. A heading of two words takes two lines."""
    if not rows:
        return
    keys = ("player", *columns)
    on_left = [key in ("player", "against", "plot_scale") for key in keys]
    headings = [
        ("", words.record(key, **blanks)) if left else words.record(key).rpartition(" ")[::2]
        for key, left in zip(keys, on_left, strict=True)
    ]
    head = [line for line in zip(*headings, strict=True) if any(line)]
    cells = [*head, *(tuple(map(str, row)) for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, width: int, left: bool) -> str:
        gap = " " * (width - cell_len(cell))
        return cell + gap if left else gap + cell

    lines = ["  ".join(map(padded, row, widths, on_left)).rstrip() for row in cells]
    lines.insert(len(head), "-" * (sum(widths) + 2 * len(widths) - 2))
    click.echo("\n".join([click.style(words.record(title), bold=True), *lines, ""]))


def _name(words: Words, player: Career | Rival | Person | Seated) -> str:
    return f"{player.name} ({words.record('bot')})" if player.bot else player.name


def _plot(reaction: Reaction, bars: str) -> str:
    most, top = max(reaction.histogram), len(bars) - 1
    return "".join(bars[-(-count * top // most)] for count in reaction.histogram)

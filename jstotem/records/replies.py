"""Answers the records page's requests. Most replies are JSON, already encoded."""

from collections.abc import Callable, Container
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.json import encode
from msgspec.structs import asdict, replace

from jstotem.errors import UserError
from jstotem.records import changes, export, listing, search
from jstotem.records.book import Book, NotFound, Wanted, message
from jstotem.records.edits import Edit
from jstotem.records.standings import Standings, ranked
from jstotem.show.review import review
from jstotem.show.words import ENGLISH, Words

GAMES_AT_ONCE = 12
MOST_GAMES = 600
MOST_CHANGES = 100


class StillOn(UserError):
    """The game can still be played on, so what was asked for would give its cards away."""


class Download(NamedTuple):
    """A file for the browser to save: its bytes, its media type and its name."""

    body: bytes
    kind: str
    name: str


def standings(book: Book, words: Words, rivals_of: Container[str] | None = None) -> Standings:
    """Ranks all players. Only those in `rivals_of`, if it is given, get their head-to-head."""
    people = book.people
    whose = people if rivals_of is None else rivals_of
    careers, bin_ms = ranked(book.sums(), lambda player: people[player].shown(words), whose)
    return Standings(book.count(), careers, bin_ms, book.warnings)


def everything(book: Book) -> bytes:
    """Gives the whole standings, with the values that `jstotem stats --json` prints."""
    every = standings(book, ENGLISH)
    # Nothing else runs during an `encode`, and one of all the players would hold up a flip.
    before, after = encode(replace(every, players=[])).split(b'"players":[]', 1)
    players = b",".join(encode(each) for each in every.players)
    return b"".join((before, b'"players":[', players, b"]", after))


def spreadsheet(book: Book) -> Download:
    """Gives the players' records as a CSV file."""
    # Without the byte order mark Excel does not take the file for UTF-8.
    body = export.as_csv(standings(book, ENGLISH, ())).encode("utf-8-sig")
    return Download(body, "text/csv; charset=utf-8", "jstotem-records.csv")


def players(book: Book, query: str, words: Words) -> bytes:
    """Gives the standings of the players whose names match a search."""
    found, wanted = standings(book, words, ()), set(search.people(book, query, words))
    found.players = [each for each in found.players if each.id in wanted]
    return encode(found)


def player(book: Book, key: str, words: Words) -> bytes:
    """Gives the records of the player with that id, and their reaction times by evening."""
    key = book.roster.player(key)
    if key not in book.people:
        raise NotFound(message("player_gone"))
    every, (form, real_form) = standings(book, words, {key}), listing.form(book, key)
    career = next(each for each in every.players if each.id == key)
    return encode({"player": career, "bin_ms": every.bin_ms, "form": form, "real_form": real_form})


def games(book: Book, query: str, key: str, skip: int, count: int, words: Words) -> bytes:
    """Gives one page of games: those of the player with the id `key`, or else a search's."""
    theirs = [Wanted([book.roster.player(key)])]
    found = book.find(theirs) if key else search.games(book, query, words)
    end = skip + min(count, MOST_GAMES)
    page = [listing.listed(book, book.game(each), words) for each in found[skip:end]]
    return encode({"games": page, "more": len(found) > end, "total": len(found)})


def game(book: Book, name: str, color_blind: bool, words: Words) -> bytes:
    """Gives a finished game call by call. It shows only face-up cards, so it gives nothing away."""
    found = book.game(name)
    if found.on and not found.tally.over:
        raise StillOn(message("still_on"))
    listed = listing.listed(book, found, words)
    if found.file is None:
        return encode({"listed": listed, "players": listed.players, "steps": []})
    recording = book.recording(found)[0]
    recording.names = {each.seat: each.name for each in listed.players}
    gone_through = asdict(review(recording, color_blind, words))
    return encode(gone_through | {"listed": listed, "players": listed.players})


def recording(book: Book, name: str) -> Download:
    """Gives a game's file. It holds the draw piles, so it is refused while play can go on."""
    found = book.game(name)
    if found.on:
        raise StillOn(message("not_put_away" if found.tally.over else "still_on"))
    kind = "application/jsonl; charset=utf-8"
    return Download(book.recording(found)[1], kind, f"jstotem-{found.name}.jsonl")


def changed(book: Book, words: Words) -> bytes:
    """Lists the latest changes that can be undone, newest first."""
    standing = list(book.roster.standing.items())[::-1][:MOST_CHANGES]
    return encode(
        {"changes": [{"number": n, "text": words.written(changes.told(c))} for n, c in standing]}
    )


def change(book: Book, make: Callable[..., Edit], args: tuple[Any, ...], words: Words) -> bytes:
    """Adds the edit that `make(book, *args)` gives, and replies as `changed` does."""
    with suppress(changes.AlreadyUndone):  # which is what a second tap on Undo wanted
        book.add(make(book, *args))
    return changed(book, words)

"""Loads and saves the guest list, which is stored in the database."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from jstotem.records.guest_list import GuestList
from jstotem.storage import old_formats
from jstotem.storage.database import Database, Tables
from jstotem.storage.state import state_of
from jstotem.storage.stored_book import StoredBook


def load(database: Database) -> GuestList:
    """Reads the guest list. If none is stored yet, imports it from an earlier release's files."""
    for kept in database.run(_read, quick=True):
        return kept
    state = state_of(database.directory)
    old = old_formats.guest_list(state) if state else GuestList()
    if state and old != GuestList():
        with suppress(OSError):
            save(database, old)
            (state / old_formats.EVENING).unlink(missing_ok=True)
    return old


def save(database: Database, guests: GuestList) -> None:
    """Stores the whole list, and the renames that were made at the table. Raises OSError."""
    database.run(partial(_write, database, guests), lasting=True, quick=True)


def _read(tables: Tables) -> list[GuestList]:
    return tables.kept("table", GuestList, "guests")


def _write(database: Database, guests: GuestList, tables: Tables) -> None:
    book = StoredBook(tables, database.directory)
    for edit in guests.edits:
        if edit.id not in book.roster.edits:
            book.add(replace(edit, order=book.roster.next_order))
    tables.keep("table", "guests", replace(guests, edits=()))


def joined(ours: GuestList, theirs: GuestList) -> GuestList:
    """Adds the players and games of a backup's list to ours. Nobody seated here is moved."""
    results = {result.game: result for result in (*theirs.results, *ours.results)}
    seats = {seat: place for seat, place in theirs.seats.items() if not place.phone}
    return replace(
        ours if ours.results else theirs,
        seats=ours.seats or seats,
        players=ours.players | theirs.players,
        results=tuple(sorted(results.values(), key=lambda result: result.at)),
    )

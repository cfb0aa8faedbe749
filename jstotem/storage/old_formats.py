"""Reads what earlier releases stored. Nothing writes these formats any more.

Release 0.1.0 kept its pruned games in `records.sqlite3`. Release 0.2.0 kept everything in logs,
most of them in two copies called twins. Each line of a log is a CRC-32 in hex, a space and one JSON
value, and the first line gives the version.
"""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.json import decode, encode
from msgspec.structs import replace

from jstotem.config.schema import SeatNumber
from jstotem.errors import UserError
from jstotem.parsing import text
from jstotem.parsing.names import clean_name
from jstotem.preferences import Handicap
from jstotem.records.edits import Edit, Merge, Rename
from jstotem.records.evening import Result
from jstotem.records.guest_list import GuestList, Place, Player
from jstotem.records.roster import implied_id, seat_of
from jstotem.records.tally import Summary, Tally
from jstotem.show.score import Score
from jstotem.storage import files
from jstotem.storage.numbering import Numbering, number_in
from jstotem.storage.schema import Kept

INDEX = "records.sqlite3"
TWINS = {
    kind: [f"records-{kind}-{n}.log" for n in (1, 2)] for kind in ("pruned", "edits", "numbers")
}
# In the order in which they are put away: the logs say whether the index was carried over.
FILES = (INDEX, "records-index.log", *(name for pair in TWINS.values() for name in pair))
PASSES, EVENING = "passes.log", "evening.log"
NO_LONGER_PREFERENCES = ("names", "handicaps", "players", "seating", "grips")
PUT_AWAY = "before-upgrade"
MAX_LINE = 1024 * 1024
_PAGE = 4096


class _Pruned(Struct, tag="Pruned"):
    number: int | None
    summary: Summary


class _CarriedOver(Struct, tag="CarriedOver"):
    """A log entry which says that `records.sqlite3` had already been imported."""


class _Seats(Struct):
    seats: dict[SeatNumber, str] = {}


def found(directory: Path) -> list[Path]:
    """Lists the old files that are in a folder of games."""
    return [directory / name for name in FILES if os.path.lexists(directory / name)]


def put_away(directory: Path) -> None:
    """Moves the old files to a subfolder, once their contents are in the database."""
    for path in found(directory):
        files.make_directory(directory / PUT_AWAY)
        path.replace(directory / PUT_AWAY / path.name)


def read_log(path: Path, kind: Any) -> tuple[list[Any], bool]:
    """Gives a log's good entries, and whether the whole log is undamaged."""
    entries, bad, has_format = [], 0, False
    if path.is_file():
        with path.open("rb") as file:
            for line in iter(lambda: file.readline(MAX_LINE), b""):
                text = line[9:].rstrip(b"\r\n")  # a copy may have gained other line ends
                bad += 1
                with suppress(msgspec.DecodeError):
                    if line[:9] == b"%08x " % zlib.crc32(text):
                        has_format |= (is_format := text == b'{"jstotem":1}')
                        entries += [] if is_format else [decode(text, type=kind)]
                        bad -= 1
    return entries, has_format and not bad


def rows(directory: Path, tell: Callable[[str], None]) -> Iterator[Kept]:
    """Yields the old files' contents as database rows. `tell` is called with any damage."""

    def twins(name: str, kind: Any) -> list[Any]:
        paths = [directory / each for each in TWINS[name]]
        (first, sound), (second, also_sound) = (read_log(path, kind) for path in paths)
        if any(map(os.path.lexists, paths)) and not (sound or also_sound):
            tell(f"{paths[0].name}: damaged, and so is its twin; some records may be lost")
        return first + second

    entries = twins("pruned", _Pruned | _CarriedOver)
    pruned = [replace(e.summary, number=e.number) for e in entries if isinstance(e, _Pruned)]
    if (directory / INDEX).is_file() and _CarriedOver() not in entries:
        pruned[:0] = _from_index(directory / INDEX, tell)
    for summary in sorted(pruned, key=lambda summary: summary.inputs):
        yield Kept("pruned", summary.id, encode(summary))
    for edit in twins("edits", Edit):
        yield Kept("edit", edit.id, encode(_without_english(edit)))
    for numbering in sorted(twins("numbers", Numbering), key=lambda each: each.last):
        yield Kept("table", "numbering", encode(numbering))


def guest_list(state: Path) -> GuestList:
    """Builds a guest list from the old `preferences.json`, `passes.log` and `evening.log`."""
    given: dict[str, Any] = {}
    with suppress(
        UserError, ValueError, RecursionError, msgspec.DecodeError, LookupError, TypeError
    ):
        path = state / "preferences.json"
        given = dict(decode(text.decode(text.read_bytes(path, MAX_LINE), path))["preferences"])
    ids = _good(given.get("players"), SeatNumber, str)
    head_starts = _good(given.get("handicaps"), str, Handicap)
    # A name that is not on a seat is known again from the games, whose spelling then wins.
    players = {key: Player("", percent, True) for key, percent in head_starts.items() if percent}
    seats = {seat: Place(player) for player in players if (seat := seat_of(player))}
    for seat, name in _good(given.get("names"), SeatNumber, str).items():
        player = ids.get(seat) or implied_id(name := clean_name(name))
        if name and Place(player) not in seats.values():
            seats[seat] = Place(player)
            players[player] = Player(clean_name(name), head_starts.get(player, 0), True)
    for seat, who in _good(given.get("seating"), SeatNumber, Literal["person", "bot"]).items():
        seats[seat] = replace(seats.get(seat, Place()), presence="here", bot=who == "bot")
    for passes, at in _last_of(state / PASSES, _Seats):
        for seat, digest in passes.seats.items():
            phone = hashlib.sha256(digest.encode()).hexdigest()
            seats[seat] = Place(seats.get(seat, Place()).player, "here", phone=phone, at=at)
    results = tuple(Result("", at, score) for score, at in _last_of(state / EVENING, Score))
    return GuestList(seats, players, results, any(result.score.closed for result in results))


def _good(given: object, key_type: Any, value_type: Any) -> dict[Any, Any]:
    good: dict[Any, Any] = {}
    for key, value in given.items() if isinstance(given, dict) else ():
        with suppress(msgspec.ValidationError):
            good |= msgspec.convert({key: value}, dict[key_type, value_type], str_keys=True)
    return good


def _last_of(path: Path, kind: Any) -> Iterator[tuple[Any, float]]:
    """Yields the entry of a log that holds only one, with the time at which it was written."""
    with suppress(OSError):
        yield from ((entry, path.stat().st_mtime) for entry in read_log(path, kind)[0][:1])


def _without_english(edit: Edit) -> Edit:
    """Empties the names such as "Seat 1" that old edits stored for unnamed seats."""
    if isinstance(edit, Merge) and edit.new == f"Seat {seat_of(edit.into)}":
        edit = replace(edit, new="")
    if isinstance(edit, Rename | Merge) and edit.old == f"Seat {seat_of(edit.player)}":
        edit = replace(edit, old="")
    return edit


def _from_index(path: Path, tell: Callable[[str], None]) -> list[Summary]:
    data = path.read_bytes()
    # A file that was cut short opens only if it is as long as its header says.
    pages = min(int.from_bytes(data[28:32]), len(data) // _PAGE * 2 + 16)
    pruned, numbers, sound, last_row = [], [], False, len(data) // 10
    with closing(sqlite3.connect(":memory:")) as db:
        db.text_factory = bytes
        with suppress(sqlite3.Error, UnicodeError):
            db.deserialize(data.ljust(max(pages, 1) * _PAGE, b"\0"))
            whole = db.execute("PRAGMA integrity_check(1)").fetchone() == (b"ok",)
            sound = whole and len(data) >= pages * _PAGE
        with suppress(sqlite3.Error, UnicodeError):
            last_row = min(last_row, db.execute("SELECT max(id) FROM games").fetchone()[0] or 0)
        for row in range(1, last_row + 1):  # one by one, to get past any damage
            query = "SELECT file, digest, tally, kept FROM games WHERE id = ?"
            try:
                for file, digest, tally, kept in db.execute(query, (row,)):
                    if kept == 1:
                        seats = decode(tally, type=Tally).seats
                        if any(each.beat.keys() - {s.seat for s in seats} for each in seats):
                            raise ValueError("a duel with nobody")
                        pruned.append(Summary(digest.hex(), 0, "", Raw(tally)))
                    elif file and (number := number_in(file.decode(errors="replace"))):
                        numbers.append(number)
            except (sqlite3.Error, msgspec.DecodeError, ValueError, TypeError, AttributeError):
                sound = False
    if not sound:
        tell(f"{INDEX}: damaged; {len(pruned)} pruned games could still be read from it")
    # It kept no numbers. They are certain if the games pruned are just as many as are missing.
    certain = sound and min(numbers, default=None) == len(pruned) + 1
    return [replace(each, number=n if certain else None) for n, each in enumerate(pruned, 1)]

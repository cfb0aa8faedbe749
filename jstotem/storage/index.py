"""Keeps the database's list of files in step with the folder, reading only what is new."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from jstotem.errors import UserError
from jstotem.records.book import Indexing
from jstotem.storage import folder, games
from jstotem.storage.database import Tables
from jstotem.storage.files import Stamp
from jstotem.storage.schema import File
from jstotem.storage.stored_book import StoredBook

MANY = 100  # recordings, from which more processes repay their start
SLICE_S = 0.5  # between saves, so that a first indexing that is cut short keeps its work
_IN_USE = 0x6A73  # no flipped bit makes it out of the 0 of a new file
_Unread = tuple[bytes, Stamp, int | None]  # a file's name, stamp and number


class Index:
    """Finds the recordings that are new or changed, replays them and stores their summaries."""

    def __init__(self, directory: Path, cores: int) -> None:
        self._directory, self._cores = directory, cores
        self.unreadable: list[str] = []  # not stored: next time they may be readable, unchanged
        self._reading: Iterator[File | str] = iter(())
        self._done = self._total = 0
        self._seen: set[bytes] = set()

    def look_again(self) -> None:
        """Makes the next update check every file, not only new ones and games in play."""
        self._seen = set()

    def update(self, run: Callable[[Callable[[Tables], Any]], Any], *, in_steps: bool) -> None:
        """Brings the database up to date, with `run` to run each transaction.

        With `in_steps` it raises Indexing after each slice of work but the last.
        """
        self._read_on(run, in_steps)
        unread = run(self._scan)
        self._reading = _read_all(self._directory, unread, self._cores)
        self._done, self._total = 0, len(unread)
        self._read_on(run, in_steps)

    def _scan(self, tables: Tables) -> list[_Unread]:
        """Forgets the files that have gone, and lists those that must be read."""
        names, book = folder.names(self._directory), StoredBook(tables, self._directory)
        if fresh := is_new(tables):
            book.recount(tables.column("SELECT key FROM Kept WHERE kind = 'pruned'"))
            tables.column(f"PRAGMA user_version = {_IN_USE}")
        numbering = (
            book.numbering if names == self._seen else games.numbering(tables, self._directory)
        )
        query = "SELECT name, size, mtime_ns FROM File"
        if (
            fresh
            or self.unreadable
            or tables.column("SELECT count(*) FROM File") != [len(self._seen)]
        ):
            wanted, known = names, list(tables.select(query))
        else:
            dealt = {b"%06d.jsonl" % number for number in numbering.dealt.values()}
            wanted = (names ^ self._seen) | (dealt & names)
            one = f"{query} WHERE name = ?"
            known = [row for name in wanted for row in tables.select(one, name)]
        found, self.unreadable = folder.stamps(self._directory, wanted)
        gone = [name for name, *_ in known if name not in found]
        for name, *stamp in known:
            if found.get(name) == tuple(stamp):
                del found[name]
        book.note_files([], gone)
        self._seen = names
        return [(name, found[name], numbering.of(os.fsdecode(name))) for name in sorted(found)]

    def _read_on(self, run: Callable[[Callable[[Tables], Any]], Any], in_steps: bool) -> None:
        while self._done < self._total:
            rows, until = [], time.monotonic() + SLICE_S
            for row in self._reading:
                self._done += 1
                if isinstance(row, File):
                    rows.append(row)
                elif row:
                    self.unreadable.append(row)
                if self._done < self._total and time.monotonic() >= until:
                    break
            run(partial(self._store, rows))
            if in_steps and self._done < self._total:
                raise Indexing(self._done, self._total)

    def _store(self, rows: list[File], tables: Tables) -> None:
        StoredBook(tables, self._directory).note_files(rows, [])


def is_new(tables: Tables) -> bool:
    """Whether the database's games have yet to be counted, as after a repair."""
    return tables.column("PRAGMA user_version") != [_IN_USE]


def _read_all(directory: Path, unread: list[_Unread], cores: int) -> Iterator[File | str]:
    read = partial(_read, directory)
    with ExitStack() as stack:
        rows: Iterator[File | str] = map(read, unread)
        if cores > 1 and len(unread) >= MANY:
            from multiprocessing import Pool

            with suppress(OSError):  # Ctrl-C is for this process, which then ends the others
                pool = Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN))
                rows = stack.enter_context(pool).imap(read, unread, chunksize=16)
        yield from rows


def _read(directory: Path, unread: _Unread) -> File | str:
    """Gives a file's row, or else why it cannot be read. The reason is empty if it has gone."""
    name, stamp, number = unread
    try:
        data = folder.read(directory, name)
    except UserError as error:
        there = os.path.exists(folder.path_of(directory, name))
        return str(error).encode(errors="replace").decode() if there else ""
    try:
        summary = folder.summarize(name, data)
        return File(name, *stamp, number, summary.id, None, msgspec.json.encode(summary))
    except UserError as error:
        problem = str(error)
    except Exception as error:  # one recording that trips the rules must not hide the others
        problem = f"{folder.shown(name)}: cannot be refereed: {error!r}"
    return File(name, *stamp, number, None, problem, None)

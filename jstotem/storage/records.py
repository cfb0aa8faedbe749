"""The way in to a folder's records, for the page, the commands and the table."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from jstotem.errors import UserError
from jstotem.records.roster import Roster
from jstotem.storage import files, folder
from jstotem.storage.database import Database, Tables
from jstotem.storage.index import Index, is_new
from jstotem.storage.locks import locked
from jstotem.storage.numbering import path_of
from jstotem.storage.schema import File
from jstotem.storage.stored_book import StoredBook

T = TypeVar("T")
# Not a file that someone has given the number of another, pruned game.
_PRUNABLE = """number AND game NOT NULL AND NOT EXISTS (
    SELECT 1 FROM Counted WHERE name = printf('%06d', File.number) AND id <> File.game)"""


class Records:
    """Runs queries and changes on the records of a folder of recordings.

    Every method blocks. Any number of threads and processes may share a folder. With `in_steps`, a
    method that has many new recordings to read raises Indexing every so often, and continues from
    there when it is called again.
    """

    def __init__(self, directory: Path, *, in_steps: bool = False, cores: int = 1) -> None:
        self.directory, self.in_steps = directory, in_steps
        self.database = Database(directory)
        self._index = Index(directory, cores)
        self._turn = threading.Lock()

    def ask(self, job: Callable[..., T], *args: Any) -> T:
        """Reads any new recordings, and then gives the result of `job(book, *args)`."""
        return self._run(job, args, lasting=False)

    def change(self, job: Callable[..., T], *args: Any) -> T:
        """Works like `ask`, but stores the job's changes: all of them, or else none."""
        with self.writing():
            return self._run(job, args, lasting=True)

    def _run(self, job: Callable[..., T], args: tuple[Any, ...], *, lasting: bool) -> T:
        run = partial(self.database.run, lasting=lasting)

        def with_book(tables: Tables) -> list[T]:
            if is_new(tables):  # a repair has emptied it meanwhile
                return []
            noticed = [*sorted(self._index.unreadable), *self.database.damage]
            return [job(StoredBook(tables, self.directory, noticed), *args)]

        with self._turn:
            while True:
                self._index.update(run, in_steps=self.in_steps)
                for result in run(with_book):
                    return result

    def roster(self) -> Roster:
        """Reads who is who, without looking for new recordings."""

        def read(tables: Tables) -> Roster:
            book = StoredBook(tables, self.directory)
            played = {each.id: each.name for each in book.people.values() if not each.bot}
            return Roster(book.roster.edits.values(), played)

        return self.database.run(read, quick=True)

    def version(self) -> str:
        """Gives a token that changes whenever the records may have. It reads no game."""
        on = self.database.run(lambda tables: StoredBook(tables, self.directory).numbering.dealt)
        paths = [self.directory, *(path_of(self.directory, number) for number in on.values())]
        return str(hash((*map(files.stamp, paths), *self.database.stamps())))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Turns an OSError in the block into a UserError about writing to the folder."""
        try:
            yield
        except OSError as error:
            denied = isinstance(error, PermissionError) or not os.access(self.directory, os.W_OK)
            advice = "; try it with sudo" if denied else ""
            why = f"{self.directory}: cannot be written: {error.strerror}{advice}"
            raise UserError(why) from None

    def prune(self, limit_bytes: int) -> int:
        """Deletes the oldest recordings until the rest fit, and gives how many it deleted.

        It keeps the newest, any game that can still go on, and any file that the table did not
        number or cannot read. No file is deleted before its summary is in both files of the
        database.
        """
        self._index.look_again()
        if not self.ask(_oldest, limit_bytes):
            return 0
        oldest = self.change(_keep_summaries, limit_bytes)
        with self.writing(), locked(self.directory):
            for name, stamp in oldest.items():
                if files.stamp(path := folder.path_of(self.directory, name)) == stamp:
                    path.unlink(missing_ok=True)
        return len(oldest)


def _oldest(book: StoredBook, limit_bytes: int) -> list[bytes]:
    query = f"SELECT name, size, number, game FROM File WHERE {_PRUNABLE} ORDER BY number"
    rows = list(book.tables.select(query))
    excess, oldest = sum(row[1] for row in rows) - limit_bytes, []
    for name, size, number, game in rows[:-1]:
        dealt_last = number in book.numbering.dealt.values() and game not in book.roster.deleted
        if excess > 0 and not (dealt_last and book.game(game).on):
            oldest.append(name)
            excess -= size
    return oldest


def _keep_summaries(book: StoredBook, limit_bytes: int) -> dict[bytes, files.Stamp]:
    stamps = {}
    for name in _oldest(book, limit_bytes):
        (row,) = book.tables.rows(File, "name = ?", name)
        book.keep_pruned(row.summarized())
        stamps[name] = files.Stamp(row.size, row.mtime_ns)
    return stamps

"""The SQLite database beside the recordings, and its second copy.

The table `Kept` holds the data that exists nowhere else. Each transaction writes it to both files
or to neither, so either file can be rebuilt from the other. The other tables are worked out from
`Kept` and the recordings, and are only in the first file. SQLite does not notice a flipped bit
inside a value, so every row ends in a checksum.
"""

import errno
import os
import shutil
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from jstotem.storage import files, old_formats
from jstotem.storage.locks import locked
from jstotem.storage.schema import FORMAT, SCHEMA, TABLES, Kept

T = TypeVar("T")
R = TypeVar("R", bound=Struct)
FILES = ("records.db", "records-copy.db")
_BROKEN = (sqlite3.Error, UnicodeError, MemoryError)  # all that a damaged file makes sqlite3 raise
_NO_SIGN_OF_DAMAGE = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_BUSY", "SQLITE_IOERR_WRITE")


class Newer(OSError):
    """A newer jstotem wrote the database, so it must be left as it is."""


def _checksum(values: Sequence[object]) -> int:
    return zlib.crc32(msgspec.msgpack.encode(values))


class Tables:
    """The database during one transaction. Each table is named after the Struct of its rows."""

    def __init__(self, connection: sqlite3.Connection, copies: Sequence[str] = ("main",)) -> None:
        self.connection, self._copies = connection, copies

    def select(self, query: str, *args: object) -> Iterator[Any]:
        """Runs a query and yields its raw rows, without verifying their checksums."""
        return files.giving_way(self.connection.execute(query, args))

    def column(self, query: str, *args: object) -> list[Any]:
        """Runs a statement, and gives the first value of each row."""
        return [row[0] for row in self.select(query, *args)]

    def rows(self, kind: type[R], where: str = "1", *args: object, of: str = "main") -> Iterator[R]:
        """Yields a table's rows that match `where`. Raises DatabaseError for a damaged one."""
        query = f"SELECT * FROM {of}.{kind.__name__} WHERE {where}"
        for *values, checksum in self.select(query, *args):
            if checksum != _checksum(values):
                raise sqlite3.DatabaseError(f"a row of {kind.__name__} is damaged")
            yield kind(*values)

    def put(self, row: Struct) -> None:
        """Inserts a row, or replaces the one with the same key."""
        values = astuple(row)
        for copy in self._copies if isinstance(row, Kept) else ("main",):
            query = f"REPLACE INTO {copy}.{type(row).__name__} VALUES ({'?,' * len(values)} ?)"
            self.connection.execute(query, (*values, _checksum(values)))

    def keep(self, kind: str, key: str, value: object) -> None:
        """Stores a value as JSON in `Kept`, and so in both files."""
        self.put(Kept(kind, key, msgspec.json.encode(value)))

    def kept(self, kind: str, as_type: Any, key: str | None = None) -> list[Any]:
        """Reads from `Kept` all the values of a kind, or only the one with that key.

        Raises DatabaseError if the two files disagree.
        """
        where = (
            ("kind = ? ORDER BY key", kind) if key is None else ("kind = ? AND key = ?", kind, key)
        )
        first, *others = (list(self.rows(Kept, *where, of=copy)) for copy in self._copies)
        if any(other != first for other in others):
            raise sqlite3.DatabaseError("the two files differ")
        values = []
        for row in first:
            with suppress(msgspec.DecodeError):  # a newer jstotem's
                values.append(msgspec.json.decode(row.value, type=as_type))
        return values

    def refuse_if_newer(self, path: Path) -> None:
        """Raises `Newer` if the database has a later format than this program knows."""
        if max(self.kept("table", int, "format"), default=0) > FORMAT:
            raise Newer(errno.EROFS, "a newer jstotem wrote it, so it is left as it is", str(path))


class Database:
    """The two database files of a folder of games, which it creates and repairs as needed.

    Any number of threads and processes may use one folder. They take turns.
    """

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.paths = [directory / name for name in FILES]
        self.damage: list[str] = []  # all that was noticed since this object was made
        self._turn = threading.Lock()
        self._checked = False
        self._stand_in: tuple[object, Tables] | None = None

    def stamps(self) -> list[files.Stamp | None]:
        """Gives each file's size and time of change, or None for a missing file."""
        return [files.stamp(path) for path in self.paths]

    def run(self, job: Callable[[Tables], T], *, lasting: bool = False, quick: bool = False) -> T:
        """Runs `job` as one transaction, and runs it again if damage had to be repaired.

        A `lasting` job must reach the disk, and raises OSError if the files cannot be written. Any
        other job then runs on a copy in memory. The first job that is not `quick` has both files
        checked from end to end.
        """
        if lasting:
            files.make_directory(self.directory)
        with self._turn, locked(self.directory):
            if not lasting and self._stand_in and self._stand_in[0] == self._state():
                return _transaction(self._stand_in[1], job)
            if not lasting and self._state() == "no games":  # such a folder is left alone
                self._stand_in = "no games", _new()
                return _transaction(self._stand_in[1], job)
            try:
                return self._repairing(job, check=not (quick or self._checked))
            except (OSError, *_BROKEN) as error:
                if lasting and isinstance(error, OSError):
                    raise
                if lasting:
                    raise OSError(errno.EIO, str(error), str(self.paths[0])) from None
                if isinstance(error, Newer):
                    self._tell(f"{FILES[0]}: {error.strerror}")
            self._stand_in = self._state(), self._in_memory()
            return _transaction(self._stand_in[1], job)

    def _state(self) -> object:
        """Describes the folder. The copy in memory is valid while this stays the same."""
        if any(stamps := self.stamps()):
            return stamps
        names = files.names_in(self.directory)
        games = (
            name for name in names if name.lower().endswith(".jsonl") or name in old_formats.FILES
        )
        return "games" if any(games) else "no games"

    def _repairing(self, job: Callable[[Tables], T], *, check: bool) -> T:
        if not check and all(self.stamps()):
            try:
                return self._on_disk(job)
            except _BROKEN as error:
                if self._checked and getattr(error, "sqlite_errorname", "") in _NO_SIGN_OF_DAMAGE:
                    raise
        self._repair()
        self._checked = True
        return self._on_disk(job)

    def _on_disk(self, job: Callable[[Tables], T]) -> T:
        with closing(_connect(self.paths[0])) as connection:
            connection.execute("ATTACH ? AS copy", (_address(self.paths[1]),))
            tables = Tables(connection, ("main", "copy"))
            tables.refuse_if_newer(self.paths[0])
            return _transaction(tables, job)

    def _repair(self) -> None:
        """Rebuilds a damaged or missing file, and imports the files of earlier releases."""
        marks = [_fingerprint(path) for path in self.paths]
        if None not in marks and marks[0] == marks[1] and not old_formats.found(self.directory):
            return
        with closing((whole := self._salvaged(marks)).connection):
            whole.refuse_if_newer(self.paths[0])
            for path, mark in zip(self.paths, marks, strict=True):
                if marks == [None, None] and path.is_file():  # someone may yet read more from it
                    shutil.copy(path, files.unused_name(path, "damaged"))
                if mark != _sum_of_kept(whole):
                    Path(f"{path}-journal").unlink(missing_ok=True)
                    files.replace_whole(path, whole.connection.serialize())
        old_formats.put_away(self.directory)

    def _salvaged(self, marks: list[int | None]) -> Tables:
        """Builds a database in memory from every good row that any of the files has."""
        whole = _new()
        whole.connection.execute("BEGIN")
        for row in old_formats.rows(self.directory, self._tell):
            whole.put(row)
        # A later row replaces an earlier one, so the file to trust most comes last.
        for path in self.paths if marks[0] is None else self.paths[::-1]:
            for row in _readable(path):
                whole.put(row)
        whole.connection.commit()
        if marks == [None, None] and any(self.stamps()):
            self._tell(f"{FILES[0]}: damaged, and so is its copy; some records may be lost")
        elif None in marks and any(self.stamps()):
            self._tell(f"{FILES[marks.index(None)]}: damaged or missing; nothing is lost")
        return whole

    def _in_memory(self) -> Tables:
        marks = [_fingerprint(path) for path in self.paths]
        if marks[0] is None or marks[1] not in (None, marks[0]):
            try:
                return self._salvaged(marks)
            except OSError as error:
                self._tell(f"{error.filename}: cannot be read: {error.strerror}")
                return _new()
        copy = _new()
        with closing(_connect(self.paths[0])) as source:
            source.backup(copy.connection)
        return copy

    def _tell(self, damage: str) -> None:
        if damage not in self.damage:
            self.damage.append(damage)


def image(rows: Iterable[Kept]) -> bytes:
    """Gives the bytes of a new database file that holds these rows."""
    with closing((tables := _new()).connection):
        for row in rows:
            tables.put(row)
        return tables.connection.serialize()


def _transaction(tables: Tables, job: Callable[[Tables], T]) -> T:
    with tables.connection:
        tables.connection.execute("BEGIN")
        return job(tables)


def _address(path: Path) -> str:
    """Gives a URI that opens a file without creating it, even on a Windows share."""
    return f"file://{path.absolute().as_uri().removeprefix('file:').replace('///', '/', 1)}?mode=rw"


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(_address(path), uri=True, isolation_level=None)


def _new() -> Tables:
    tables = Tables(sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False))
    tables.connection.executescript(";".join(SCHEMA))
    tables.keep("table", "format", FORMAT)
    return tables


def _sum_of_kept(tables: Tables) -> int:
    return int(tables.column("SELECT sum(checksum) FROM Kept")[0] or 0)


def _fingerprint(path: Path) -> int | None:
    """Sums the checksums of a file's `Kept` rows. Gives None if the file is damaged."""
    with suppress(OSError, *_BROKEN), closing(_connect(path)) as connection:
        tables = Tables(connection)
        schema = tables.column("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY rowid")
        with path.open("rb") as file:
            writable = (
                file.read(20)[18:] == b"\1\1"
            )  # SQLite only reads a file of any other version
        if writable and schema == SCHEMA and tables.column("PRAGMA integrity_check(1)") == ["ok"]:
            for kind in TABLES:
                for _ in tables.rows(kind):
                    pass
            return _sum_of_kept(tables)
    return None


def _readable(path: Path) -> Iterator[Kept]:
    """Yields the good `Kept` rows that can be reached in a file, however damaged it is."""
    with suppress(*_BROKEN), closing(_connect(path)) as connection:
        connection.text_factory = os.fsdecode
        for *values, checksum in connection.execute("SELECT * FROM Kept"):
            with suppress(UnicodeError):
                if checksum == _checksum(values):
                    yield Kept(*values)

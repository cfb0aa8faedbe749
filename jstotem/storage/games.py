"""Creates the file for each new game, and finds the game to resume after a restart.

The files are numbered, since a Pi may have no clock to date them by.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from jstotem.errors import UserError
from jstotem.parsing.text import decode, read_bytes
from jstotem.rules import recording
from jstotem.rules.replay import Recording
from jstotem.storage import files
from jstotem.storage.database import Database, Newer, Tables
from jstotem.storage.numbering import Dealer, Numbering, path_of

log = logging.getLogger(__name__)


class LastGame(Struct, frozen=True):
    """An interrupted game, and what the recorder needs in order to append to its file."""

    path: Path
    recording: Recording | None  # None if it is damaged; `path` is then where it was set aside
    whole: int = 0  # how many of its bytes are whole lines
    missing: bytes = b""  # what must follow those before another line can


def numbering(tables: Tables, directory: Path) -> Numbering:
    """Reads the stored numbering, and updates it with any files that have been added."""
    (stored,) = tables.kept("table", Numbering, "numbering") or [Numbering()]
    current: Numbering = stored.seeing(files.names_in(directory))
    if current != stored:
        tables.keep("table", "numbering", current)
    return current


def new_files(database: Database) -> Iterator[Path]:
    """Creates and yields an empty file with the next free number, each time it is asked."""
    files.make_directory(directory := database.directory)
    given = database.run(partial(numbering, directory=directory), quick=True)
    for number in count(given.last + 1):
        if number not in given.strangers:
            with suppress(FileExistsError):  # `simulate` may share the folder
                path_of(directory, number).touch(exist_ok=False)
                yield path_of(directory, number)


def deal(database: Database, dealer: Dealer) -> Path:
    """Creates a new game's file, and notes it as this kind of table's game. Raises OSError."""
    path = next(new_files(database))
    number = int(path.stem)

    def note(tables: Tables) -> None:
        given = numbering(tables, database.directory)
        dealt = given.dealt | {dealer: number}
        tables.keep("table", "numbering", replace(given, last=max(given.last, number), dealt=dealt))

    try:
        database.run(note, lasting=True, quick=True)
    except Newer:
        database.run(note)  # the game is recorded all the same
    except OSError:
        path.unlink()
        raise
    return path


def broken_off(database: Database, dealer: Dealer) -> LastGame | None:
    """Finds the last game that this kind of table dealt, unless the players put it away."""
    given = database.run(partial(numbering, directory=database.directory), quick=True)
    path = path_of(database.directory, given.dealt.get(dealer, 0))
    if not os.path.exists(path):
        return None
    try:
        data = read_bytes(path, recording.MAX_FILE_BYTES)
        if not data.strip(b"\0"):
            return None  # cut off before the deal was written: there is nothing in it to keep
        loaded = recording.parse(data, str(path))
    except UserError as error:
        log.warning("%s; it is set aside", error)
        try:
            return LastGame(files.set_aside(path), None)
        except OSError:
            return LastGame(path, None)
    game = loaded.recording
    if game.ended or (game.virtual or bool(game.bots)) != (dealer == "virtual"):
        return None
    text = decode(data, path).encode()
    is_utf_8 = data.endswith(text)
    data = (data if is_utf_8 else text).rstrip(b"\0")
    if loaded.torn_line:
        log.warning("%s, line %d: cut short, and dropped", path, loaded.torn_line)
        data = data[: max(data.rfind(b"\n"), data.rfind(b"\r")) + 1]
    newline = b"" if data.endswith(b"\n") else b"\n"
    if is_utf_8:
        return LastGame(path, game, len(data), newline)
    return LastGame(path, game, 0, data + newline)  # written afresh, so that lines can be added

"""The folder of recordings. They are numbered, since a Pi may have no clock to date them by."""

import logging
import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from jstotem.errors import UserError
from jstotem.parsing.text import read_bytes
from jstotem.rules.replay import Recording
from jstotem.storage import files, numbering, recording

log = logging.getLogger(__name__)


class LastGame(Struct, frozen=True):
    path: Path
    recording: Recording | None  # None if it is damaged; `path` is then where it was set aside
    whole: int = 0  # how many of its bytes are whole lines
    missing: bytes = b""  # what must follow those before another line can


def last_number(directory: Path) -> int:
    return numbering.current(directory).last


def path_of(directory: Path, number: int) -> Path:
    return directory / f"{number:06}.jsonl"


def create_next(directory: Path, after: Path | None = None) -> Path:
    """`after` is the one that the caller made last, which saves listing the folder again."""
    if after:
        given = numbering.Numbering(int(after.stem))
    else:
        files.make_directory(directory)
        given = numbering.current(directory)
    if given.strangers:  # before the new game closes the gap that shows them up
        with suppress(OSError, UserError):
            numbering.note_current(directory)
    number = given.last
    while True:
        number += 1
        if number not in given.strangers:
            with suppress(FileExistsError):  # `simulate` may share the folder
                path_of(directory, number).touch(exist_ok=False)
                return path_of(directory, number)


def broken_off(directory: Path, *, virtual: bool = False) -> LastGame | None:
    """The last game, unless the players put it away or the other kind of table dealt it."""
    path = path_of(directory, last_number(directory))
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
    if game.ended or (game.virtual or bool(game.bots)) != virtual:
        return None
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        # Someone saved it as UTF-16, to which lines cannot be added.
        return LastGame(path, loaded.recording, 0, recording.dump(loaded.recording))
    data = data.rstrip(b"\0")
    if loaded.torn_line:
        log.warning("%s, line %d: cut short, and dropped", path, loaded.torn_line)
        data = data[: max(data.rfind(b"\n"), data.rfind(b"\r")) + 1]
    return LastGame(path, loaded.recording, len(data), b"" if data.endswith(b"\n") else b"\n")

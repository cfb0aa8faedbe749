"""Lists and reads the recordings in a folder, and works out which game each one holds."""

import hashlib
import io
import os
import stat
from collections.abc import Iterable
from pathlib import Path

import msgspec

from jstotem.errors import UserError
from jstotem.parsing.text import read_bytes
from jstotem.records.tally import Summary, tally
from jstotem.rules import recording
from jstotem.rules.replay import Recording
from jstotem.storage.files import Stamp, giving_way

SUFFIX = ".jsonl"


def names(directory: Path) -> set[bytes]:
    """Lists the recordings' file names. They are bytes, since a name need not be valid text."""
    try:
        with os.scandir(os.fsencode(directory)) as entries:
            every = [entry.name for entry in giving_way(entries)]
    except FileNotFoundError:
        return set()
    except OSError as error:
        raise UserError(f"{directory}: cannot be listed: {error.strerror}") from None
    return {name for name in every if name.lower().endswith(b".jsonl") and name[:1] != b"."}


def stamps(directory: Path, wanted: Iterable[bytes]) -> tuple[dict[bytes, Stamp], list[str]]:
    """Gives the `Stamp` of each wanted name that is a file, and a message for each failure."""
    found, problems, start = {}, [], os.fsencode(f"{directory}{os.sep}")
    for name in giving_way(wanted):
        try:
            if stat.S_ISREG((status := os.stat(start + name)).st_mode):
                found[name] = Stamp(status.st_size, status.st_mtime_ns)
        except OSError as error:
            if os.path.lexists(start + name):  # unless it was pruned just now
                problems.append(f"{shown(name)}: cannot be read: {error.strerror}")
    return found, problems


def shown(file: bytes) -> str:
    """Turns a file name into text that is safe to print."""
    name = file.decode(errors="replace")
    return name if name.isprintable() else "".join(c if c.isprintable() else "?" for c in name)


def path_of(directory: Path, file: bytes) -> Path:
    return directory / os.fsdecode(file)


def read(directory: Path, file: bytes) -> bytes:
    """Reads a recording's bytes. Raises UserError if it is unreadable or too large."""
    return read_bytes(path_of(directory, file), recording.MAX_FILE_BYTES)


def parse(file: bytes, data: bytes) -> Recording:
    """Parses a recording. A torn last line is dropped silently: the game may be in progress."""
    return recording.parse(data, shown(file)).recording


def summarize(file: bytes, data: bytes) -> Summary:
    """Replays a recording, and gives what the records need of it."""
    game = parse(file, data)
    text = msgspec.Raw(msgspec.json.encode(tally(game)))
    return Summary(game.id or digest(data), len(game.inputs), game.date, text)


def identify(file: bytes, data: bytes) -> tuple[str, int]:
    """Gives a recording's game id and number of inputs, without replaying it."""
    try:
        game = parse(file, data)
    except UserError:
        return digest(data), 0
    return game.id or digest(data), len(game.inputs)


def plain(data: bytes) -> bytes:
    """Undoes an editor's changes to a recording's encoding, line ends and blank lines."""
    tidy_ends = data[:1] + data[-2:] == b"{}\n" and b"\r" not in data
    if tidy_ends and data.count(b"\n") == data.count(b"}\n{") + 1:
        return data
    lines = io.BytesIO()
    try:
        lines.writelines(
            line + b"\n" for line in map(bytes.strip, recording.lines_of(data)) if line
        )
    except UserError:  # it is not text, and so has no lines
        return data
    return lines.getvalue()


def digest(data: bytes) -> str:
    """Makes an id for a game whose recording has none. Release 0.1.0 used the same hash."""
    return hashlib.blake2b(plain(data), digest_size=12).hexdigest()


def load_recording(path: Path) -> recording.Loaded:
    """Reads and parses a recording's file. Raises UserError, which names any bad line."""
    return recording.parse(read_bytes(path, recording.MAX_FILE_BYTES), str(path))

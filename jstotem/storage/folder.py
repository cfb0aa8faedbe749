"""The recordings in a folder, and which game each of them is."""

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
    """Of the recordings, in bytes because a name need not be valid text."""
    try:
        with os.scandir(os.fsencode(directory)) as entries:
            every = [entry.name for entry in giving_way(entries)]
    except FileNotFoundError:
        return set()
    except OSError as error:
        raise UserError(f"{directory}: cannot be listed: {error.strerror}") from None
    return {name for name in every if name.lower().endswith(b".jsonl") and name[:1] != b"."}


def stamps(directory: Path, wanted: Iterable[bytes]) -> tuple[dict[bytes, Stamp], list[str]]:
    """Of those that are files, and what cannot be reached."""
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
    name = file.decode(errors="replace")
    return name if name.isprintable() else "".join(c if c.isprintable() else "?" for c in name)


def path_of(directory: Path, file: bytes) -> Path:
    return directory / os.fsdecode(file)


def read(directory: Path, file: bytes) -> bytes:
    return read_bytes(path_of(directory, file), recording.MAX_FILE_BYTES)


def parse(file: bytes, data: bytes) -> Recording:
    """A torn last line is no news here: it is how a game that is being written can look."""
    return recording.parse(data, shown(file)).recording


def summarize(file: bytes, data: bytes) -> Summary:
    game = parse(file, data)
    text = msgspec.Raw(msgspec.json.encode(tally(game)))
    return Summary(game.id or digest(data), len(game.inputs), game.date, text)


def identify(file: bytes, data: bytes) -> tuple[str, int]:
    """A summary's id and count of inputs, without refereeing the game."""
    try:
        game = parse(file, data)
    except UserError:
        return digest(data), 0
    return game.id or digest(data), len(game.inputs)


def plain(data: bytes) -> bytes:
    """As the table writes a recording, whatever an editor has done to its lines' ends."""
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
    """The id of a game whose recording has none. The index of 0.1.0 knew games by the same hash."""
    return hashlib.blake2b(plain(data), digest_size=12).hexdigest()


def load_recording(path: Path) -> recording.Loaded:
    """Reads a recording's file. Its format is in `jstotem.rules.recording`."""
    return recording.parse(read_bytes(path, recording.MAX_FILE_BYTES), str(path))

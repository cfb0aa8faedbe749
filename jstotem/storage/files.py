"""File operations that survive a power cut, and leave files that the service can use."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

T = TypeVar("T")
GIVE_WAY_S = 0.0005


class Stamp(NamedTuple):
    """A file's size and time of change.

    The size reveals a growing game even if the clock is off.
    """

    size: int
    mtime_ns: int


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """Yields the items of a long listing or query, with short sleeps for other threads.

    Each step of such work drops the GIL and takes it straight back, so without the sleeps the
    referee's thread would neither get it nor wait long enough to demand it.
    """
    due = time.perf_counter() + GIVE_WAY_S
    for item in items:
        yield item
        if time.perf_counter() > due:
            time.sleep(GIVE_WAY_S / 20)
            due = time.perf_counter() + GIVE_WAY_S


def stamp(path: Path) -> Stamp | None:
    """Gives a file's `Stamp`, or None if the file is missing or out of reach."""
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_size, status.st_mtime_ns)


def names_in(directory: Path) -> list[str]:
    """Lists the names in a folder. The list is empty if the folder cannot be read."""
    with suppress(OSError), os.scandir(directory) as entries:
        return [entry.name for entry in giving_way(entries)]
    return []


def sync(path: Path) -> None:
    """Waits until a file's contents are on the disk."""
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def sync_directory(path: Path) -> None:
    """Puts a folder's new file names on the disk. Windows has no need of this."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Writes a file so that a power cut leaves either the old contents or the new."""
    make_directory(path.parent)
    with replacing(path, private=private) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Opens a draft file, which replaces `path` if the block ends without an error.

    A `private` file can be read only by its owner, and by the folder's group if that group alone
    shares the right to write there.
    """
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600)) as file:
            shared = path.parent.stat().st_mode & 0o022 == 0o020
            _share(file.fileno(), path.parent, (0o660 if shared else 0o600) if private else 0o664)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    sync_directory(path.parent)


def make_directory(path: Path) -> None:
    """Creates a folder if it is missing, with the rights that `share_directory` gives."""
    if not path.is_dir():
        path.mkdir(parents=True, exist_ok=True)
        share_directory(path)


def share_directory(path: Path) -> None:
    """Lets whoever may write in the parent folder write in this one too."""
    with suppress(OSError):
        if path.parent.stat().st_uid != path.stat().st_uid or path.parent.stat().st_mode & 0o020:
            _share(path, path.parent, 0o775)


def _share(target: int | Path, folder: Path, most: int) -> None:
    """Gives a file its folder's owners and mode, so the service can write what sudo leaves."""
    if sys.platform == "win32":
        return
    like = folder.stat()
    with suppress(OSError):
        os.chown(target, like.st_uid if os.geteuid() == 0 else -1, like.st_gid)
    with suppress(OSError):
        os.chmod(target, like.st_mode & most)


def set_aside(path: Path) -> Path:
    """Renames a damaged file to a name that is not in use, and gives the new path."""
    return path.rename(unused_name(path, "damaged"))


def unused_name(path: Path, suffix: str) -> Path:
    """Gives `path` with that suffix, numbered if need be so that no file has the name."""
    names = (path.with_suffix(f".{suffix}{number or ''}") for number in count())
    return next(name for name in names if not os.path.lexists(name))

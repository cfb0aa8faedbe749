"""Getting files onto the disk, and out of harm's way."""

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
    """Tells that a file has changed. The size alone catches a growing game, whatever the clock."""

    size: int
    mtime_ns: int


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """For a long listing or query. Each step drops Python's lock and takes it straight back, so
    the referee's thread would neither get it nor come to demand it.
    """
    due = time.perf_counter() + GIVE_WAY_S
    for item in items:
        yield item
        if time.perf_counter() > due:
            time.sleep(GIVE_WAY_S / 20)
            due = time.perf_counter() + GIVE_WAY_S


def stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_size, status.st_mtime_ns)


def names_in(directory: Path) -> list[str]:
    with suppress(OSError), os.scandir(directory) as entries:
        return [entry.name for entry in giving_way(entries)]
    return []


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def sync_directory(path: Path) -> None:
    """Makes a new name last. Windows cannot, and needs no such step."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """After a power cut the file is the old one or the new one."""
    make_directory(path.parent)
    with replacing(path, private=private) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A `private` file can be read only by those who may write in its folder, and not by all."""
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
    if not path.is_dir():
        path.mkdir(parents=True, exist_ok=True)
        share_directory(path)


def share_directory(path: Path) -> None:
    """Whoever may write in the folder above may write in this one."""
    with suppress(OSError):
        if path.parent.stat().st_uid != path.stat().st_uid or path.parent.stat().st_mode & 0o020:
            _share(path, path.parent, 0o775)


def _share(target: int | Path, folder: Path, most: int) -> None:
    """What root or a member of its group leaves in the service's folder, the service can write."""
    if sys.platform == "win32":
        return
    like = folder.stat()
    with suppress(OSError):
        os.chown(target, like.st_uid if os.geteuid() == 0 else -1, like.st_gid)
    with suppress(OSError):
        os.chmod(target, like.st_mode & most)


def set_aside(path: Path) -> Path:
    """Renames a damaged file, never onto another."""
    return path.rename(unused_name(path, "damaged"))


def unused_name(path: Path, suffix: str) -> Path:
    names = (path.with_suffix(f".{suffix}{number or ''}") for number in count())
    return next(name for name in names if not os.path.lexists(name))

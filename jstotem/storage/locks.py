"""Locks a folder against other threads and processes."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

LOCK_POLL_S = 0.01


@contextmanager
def locked(directory: Path, *, wait: bool = True) -> Iterator[None]:
    """Holds a folder's lock. Without `wait`, raises BlockingIOError if another holds it.

    The lock is on the folder itself, so it needs no right to write and no room on the disk, and it
    ends with its process. If the folder is missing or cannot be locked, the block runs unlocked.
    """
    with ExitStack() as stack:
        try:
            _lock(directory, wait, stack)
        except BlockingIOError:
            raise
        except OSError:
            pass
        yield


def _lock(directory: Path, wait: bool, stack: ExitStack) -> None:
    if sys.platform == "win32":  # which locks only files
        import msvcrt

        file = stack.enter_context((directory / ".lock").open("ab"))
        while True:  # LK_LOCK looks only once a second, and gives up after ten
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                break
            except PermissionError as error:
                if not wait:
                    raise BlockingIOError(*error.args) from None
                time.sleep(LOCK_POLL_S)
        stack.callback(msvcrt.locking, file.fileno(), msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
        stack.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))

"""Creates the file for a capture, without ever overwriting one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from jstotem.errors import UserError


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    """Creates a file that must not exist yet, and removes it again if it stays empty."""
    try:
        file = path.open("xb", buffering=0)
    except FileExistsError:
        fix = f"choose another name, or to tune on it use --tune {path}"
        raise UserError(f"{path} exists, and is left as it is; {fix}") from None
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None
    try:
        with file:
            yield file
    finally:
        with suppress(OSError):  # after closing it: Windows deletes no open file
            if not path.stat().st_size:
                path.unlink()

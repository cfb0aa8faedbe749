"""Reads and writes passes.json, the codes that let devices in. The file is private."""

import logging
from contextlib import suppress
from pathlib import Path

import msgspec

from jstotem.config.schema import Config
from jstotem.records.passes import Passes
from jstotem.storage import files, old_formats
from jstotem.storage.paths import state_directory

NAME = "passes.json"
log = logging.getLogger(__name__)


def read(state: Path) -> Passes:
    """Reads the passes. Raises OSError for an unreadable file, and ValueError for a damaged one."""
    if (state / NAME).exists():
        return msgspec.json.decode((state / NAME).read_bytes(), type=Passes)
    return next(iter(old_formats.read_log(state / old_formats.PASSES, Passes)[0]), Passes())


def write(state: Path, passes: Passes) -> None:
    """Saves the passes, and deletes the file in which release 0.2.0 kept them."""
    files.replace_whole(state / NAME, msgspec.json.encode(passes), private=True)
    (state / old_formats.PASSES).unlink(missing_ok=True)


class PassesFile:
    """A table's passes.json. If the file cannot be read, it loads as empty, with a warning."""

    def __init__(self, config: Config) -> None:
        self._state = state_directory(config)

    def load(self) -> Passes:
        try:
            passes = read(self._state)
        except (OSError, ValueError, msgspec.DecodeError):
            log.warning("%s cannot be read, so every device must join or pair again", NAME)
            return Passes()
        if (self._state / old_formats.PASSES).exists():  # which every user could read
            with suppress(OSError):
                self.save(passes)
        return passes

    def save(self, passes: Passes) -> None:
        write(self._state, passes)

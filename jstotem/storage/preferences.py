"""preferences.json: names, handicaps, house rules, volume and the like.

Format 2 keeps a handicap under a player's id. The lower-case name that format 1 kept it under is
that id, so format 1 reads as it is.
"""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from jstotem.config.preferences import Preferences, options
from jstotem.config.schema import Config
from jstotem.errors import UserError
from jstotem.parsing.names import clean_name
from jstotem.parsing.text import as_utf8, read_bytes, shown
from jstotem.show.scene import Fault
from jstotem.storage import files
from jstotem.storage.paths import state_directory

VERSION = 2
MAX_BYTES = 256 * 1024
_UNREADABLE = (UserError, ValueError, RecursionError, msgspec.DecodeError)


class _File(msgspec.Struct):
    jstotem: int
    preferences: Any = None


def _path(config: Config) -> Path:
    return state_directory(config) / "preferences.json"


def _read(path: Path) -> _File:
    return msgspec.json.decode(as_utf8(read_bytes(path, MAX_BYTES)), type=_File)


def load(config: Config) -> tuple[Preferences, Fault | None]:
    """All of the preferences that can be used, and what to say about the rest."""
    path = _path(config)
    if files.stamp(path) is None:
        return Preferences(), None
    try:
        file = _read(path)
        newer = file.jstotem > VERSION
        if not newer and not isinstance(file.preferences, dict):
            raise ValueError("no preferences")
    except _UNREADABLE:
        with suppress(OSError):
            path = files.set_aside(path)
        return Preferences(), Fault("damaged-file", str(path))
    kept, refused = _usable(config, file.preferences if isinstance(file.preferences, dict) else {})
    if newer:
        return kept, Fault("newer-file", str(path))
    if not refused:
        return kept, None
    with suppress(OSError):
        shutil.copy(path, files.unused_name(path, "damaged"))
        save(config, kept)
    return kept, Fault("bad-setting", f"{path}: {', '.join(refused[:5])}")


def save(config: Config, preferences: Preferences) -> None:
    """A file from a newer jstotem is left alone; `load` has said so."""
    with suppress(*_UNREADABLE):
        if _read(_path(config)).jstotem > VERSION:
            return
    data = msgspec.json.format(msgspec.json.encode(_File(VERSION, preferences)))
    files.replace_whole(_path(config), data + b"\n")


def _usable(config: Config, given: dict[str, Any]) -> tuple[Preferences, list[str]]:
    """Without each value that is wrong, and the keys of those."""
    good: dict[str, Any] = {}
    refused = []
    for key, value in given.items():
        if _converted(config, {key: value}) is not None:
            good[key] = value
        elif isinstance(value, dict) and _converted(config, {key: {}}) is not None:
            good[key] = _usable_entries(config, key, value)
            refused += [f"{key}.{shown(inner)[1:-1]}" for inner in value if inner not in good[key]]
        else:
            refused.append(shown(key)[1:-1])
    kept = _converted(config, good) or Preferences()
    names = {seat: clean for seat, name in kept.names.items() if (clean := clean_name(name))}
    return replace(kept, names=names), refused


def _usable_entries(config: Config, key: str, given: dict[str, Any]) -> dict[str, Any]:
    good: dict[str, Any] = {}
    for _ in range(2):  # one house rule can need another that comes after it
        for inner, value in given.items():
            trial = (good if key == "rules" else {}) | {inner: value}
            if _converted(config, {key: trial}) is not None:
                good[inner] = value
    return good


def _converted(config: Config, given: dict[str, Any]) -> Preferences | None:
    if not given.keys() <= set(Preferences.__struct_fields__):
        return None
    try:
        kept = msgspec.convert(given, Preferences, str_keys=True)
        options(config, kept)
    except (UserError, msgspec.ValidationError, OverflowError):
        return None
    return kept

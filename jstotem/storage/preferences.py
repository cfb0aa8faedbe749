"""Reads and writes preferences.json: the house rules, volume and so on that players set."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from jstotem.config.schema import Config
from jstotem.errors import UserError
from jstotem.parsing.hints import shown
from jstotem.parsing.text import decode, read_bytes
from jstotem.preferences import Preferences, options
from jstotem.show.scene import Fault
from jstotem.storage import files, old_formats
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
    return msgspec.json.decode(decode(read_bytes(path, MAX_BYTES), path), type=_File)


def load(config: Config) -> tuple[Preferences, Fault | None]:
    """Reads every preference that can be used, and gives a fault if any had to be left out."""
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
    """Writes the preferences, unless a newer jstotem wrote the file. `load` reports that case."""
    with suppress(*_UNREADABLE):
        if _read(_path(config)).jstotem > VERSION:
            return
    data = msgspec.json.format(msgspec.json.encode(_File(VERSION, preferences)))
    files.replace_whole(_path(config), data + b"\n")


def _usable(config: Config, given: dict[str, Any]) -> tuple[Preferences, list[str]]:
    """Gives the preferences without their bad values, and the keys of those values."""
    given = {k: v for k, v in given.items() if k not in old_formats.NO_LONGER_PREFERENCES}
    rules = given.pop("rules") if isinstance(given.get("rules"), dict) else {}
    good = {key: value for key, value in given.items() if _converted(config, {key: value})}
    good["rules"] = {}
    for key in [*rules] * 2:  # one house rule can need another that comes after it
        if _converted(config, {"rules": good["rules"] | {key: rules[key]}}):
            good["rules"][key] = rules[key]
    refused = [key for key in given if key not in good or key == "rules"]
    refused += [f"rules.{key}" for key in rules if key not in good["rules"]]
    return _converted(config, good) or Preferences(), [shown(key)[1:-1] for key in refused]


def _converted(config: Config, given: dict[str, Any]) -> Preferences | None:
    with suppress(UserError, msgspec.ValidationError, OverflowError):
        options(config, kept := msgspec.convert(given, Preferences))
        return kept if given.keys() <= set(Preferences.__struct_fields__) else None
    return None

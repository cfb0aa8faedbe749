"""Finds the files in a maker's folder that replace the table's sounds."""

import re
from pathlib import Path

from msgspec import Struct

from jstotem.parsing.hints import nearest, shown
from jstotem.show.sounds import NAMES

TYPES = {".wav": "audio/wav", ".ogg": "audio/ogg", ".mp3": "audio/mpeg"}
MAX_FILES = 100
MAX_MB = 5
MAX_SECONDS = 15  # a longer sound is cut off; game/own-sounds.js does the same
# As people and their file managers number copies: `win 2`, `win-2`, `win2` or `win (2)`.
_NUMBER = re.compile(r"[ _.+-]*\(?\d+\)?$")


class OwnSounds(Struct):
    """The files for each sound's name, and what is wrong with the other files."""

    files: dict[str, list[Path]] = {}
    problems: list[str] = []


def find(folder: str) -> OwnSounds:
    """Sorts a folder's files by the sound that each replaces. An empty `folder` gives none.

    It opens no file, so one that it finds may still prove to be damaged.
    """
    found = OwnSounds()
    try:
        paths = sorted(Path(folder).iterdir()) if folder else []
    except OSError as error:
        return OwnSounds(problems=[f"{shown(folder)} cannot be read: {error.strerror}"])
    for path in paths:
        name = _sound_named(path)
        if path.name.startswith(".") or not (name or path.suffix.lower() in TYPES):
            continue  # notes, and what an operating system leaves about
        if name is None:
            problem: str | None = f"is named after no sound; {nearest(path.stem, NAMES)}"
        elif sum(map(len, found.files.values())) >= MAX_FILES:
            found.problems.append(f"only its first {MAX_FILES} files are used")
            break
        elif not (problem := _unfit(path)):
            found.files.setdefault(name, []).append(path)
        if problem:
            found.problems.append(f"{shown(path.name)} {problem}")
    return found


def _sound_named(path: Path) -> str | None:
    stem = path.stem.strip().lower()
    spellings = (re.sub("[ _]", "-", each) for each in (stem, _NUMBER.sub("", stem)))
    return next((name for name in spellings if name in NAMES), None)


def _unfit(path: Path) -> str | None:
    try:
        size = path.stat().st_size
    except OSError as error:
        return f"cannot be read: {error.strerror}"
    if path.suffix.lower() not in TYPES or not path.is_file():
        return "is not a WAV, OGG or MP3 file"
    return f"is larger than {MAX_MB} MB" if size > MAX_MB * 1_000_000 else None

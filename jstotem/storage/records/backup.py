"""A table's games, records and settings in one zip file, and back again.

Restoring only ever adds to what is there, so it can be done twice, or again after a failure.
"""

import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import copy as shallow_copy
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from jstotem.config import load
from jstotem.errors import UserError
from jstotem.parsing.text import as_utf8
from jstotem.storage import files, numbering, recording
from jstotem.storage.checked import Twins
from jstotem.storage.numbering import Numbering
from jstotem.storage.records import folder
from jstotem.storage.records.archive import Records
from jstotem.storage.records.pruned import Pruned
from jstotem.storage.state import only_table, state_of

T = TypeVar("T")
Track: TypeAlias = Callable[[list[Any]], Iterable[Any]]  # to show progress through a list
MANIFEST = "jstotem-backup.json"
VERSION = 1
CONFIG, RESTORED_CONFIG = "config.toml", "restored-config.toml"
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class _Manifest(Struct):
    jstotem: int


class Restored(Struct):
    games: int  # that were not here before
    renamed: list[str] = []  # recordings whose name another game has here
    replaced: list[Path] = []  # where the settings that were here now are
    config: Path | None = None  # the backup's, if the installed one differs


def back_up(
    records: Records, file: Path, *, with_live_game: bool = True, track: Track = iter
) -> list[str]:
    """Gives what had to be left out."""
    records.book()
    on = [g for g in records.every_game() if g.newest and g.tally.status == "unfinished"]
    secret = set() if with_live_game else {game.summary.id for game in on}
    draft = file.with_name(f"{file.name}.new")
    try:
        with draft.open("wb") as output:
            with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr(MANIFEST, msgspec.json.encode(_Manifest(VERSION)))
                problems = _add_recordings(archive, records, secret, track)
                records.book()  # in case one was pruned before its turn came
                _add_the_rest(archive, records)
            output.flush()
            os.fsync(output.fileno())
        draft.replace(file)
    except OSError as error:
        raise UserError(f"{file}: cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    return problems


def _add_recordings(
    archive: zipfile.ZipFile, records: Records, secret: set[str], track: Track
) -> list[str]:
    found, problems = folder.scan(records.directory)
    for file in track(sorted(found)):
        row = records.index.rows.get(file)
        if not (row and row.summary and row.summary.id in secret):
            try:
                archive.writestr(
                    f"games/{folder.shown(file)}", folder.read(records.directory, file)
                )
            except UserError as error:
                problems.append(str(error))
    return problems


def _add_the_rest(archive: zipfile.ZipFile, records: Records) -> None:
    kept: list[tuple[Twins[Any], list[Any]]] = [
        (records.pruned, records.pruned_games()),
        (records.edits, records.edits.entries),
        (records.numbers, [records.numbering]),
    ]
    for twins, entries in kept:
        for log in twins.logs:
            if log.newer:
                raise UserError(f"{log.path}: a newer jstotem wrote it; make the backup with that")
            with archive.open(f"games/{log.path.name}", "w") as member:
                member.writelines(log.lines(entries))
    if state := state_of(records.directory):
        settings = {path.name: path for path in sorted(state.glob("*.json"))}
        for name, path in (settings | {CONFIG: load.INSTALLED}).items():
            if os.path.isfile(path) and os.access(path, os.R_OK) and name != MANIFEST:
                archive.writestr(name, path.read_bytes())


def restore(file: Path, records: Records, track: Track = iter) -> Restored:
    state = state_of(records.directory)
    with ExitStack() as stack:
        backup = stack.enter_context(_opened(file))
        if state:
            advice = "stop it first, with Ctrl-C or `sudo systemctl stop jstotem`"
            stack.enter_context(only_table(state, advice))
        with records.writing():
            files.make_directory(records.directory)
        if backup.size > shutil.disk_usage(records.directory).free:
            raise UserError(f"{records.directory}: no room for {backup.size // 2**20 + 1} MB more")
        records.book()
        before = len(list(records.every_game()))
        restored = Restored(0)
        with records.writing():
            _restore_games(backup, records, restored, track)
            if state:
                _restore_settings(backup, state, restored)
        records.book()
        restored.games = len(list(records.every_game())) - before
        return restored


class _Backup:
    """Checked from end to end before anything is restored from it."""

    def __init__(self, archive: zipfile.ZipFile, file: Path) -> None:
        self._archive, self._file = archive, file
        members = {PurePosixPath(m.filename): m for m in archive.infolist() if not m.is_dir()}
        # Unpacked and packed again, it may have gained a folder around it.
        top = next((path.parent for path in members if path.name == MANIFEST), None)
        if top is None:
            raise UserError(f"{file}: a zip file, but no backup of a table: it has no {MANIFEST}")
        safe = {p: m for p, m in members.items() if p.name[0] != "." and not {*p.name} & {*"\\:"}}
        self.games = {p.name: m for p, m in safe.items() if p.parent == top / "games"}
        self.settings = {p.name: m for p, m in safe.items() if p.parent == top}
        self.size = sum(member.file_size for member in members.values())
        manifest = as_utf8(self.read(self.settings.pop(MANIFEST)))
        if msgspec.json.decode(manifest, type=_Manifest).jstotem > VERSION:
            raise UserError(f"{file}: a newer jstotem made this backup; restore it with that")
        for member in (*self.games.values(), *self.settings.values()):
            if not member.filename.endswith(".log"):
                self.read(member)

    def read(self, member: zipfile.ZipInfo) -> bytes:
        if member.file_size > recording.MAX_FILE_BYTES:
            raise UserError(f"{self._file}: {member.filename!r} is too large to be a table's")
        return self._archive.read(member)

    def entries(self, twins: Twins[T]) -> list[T]:
        for log in twins.logs:
            copy = shallow_copy(log)  # which keeps what it finds to itself
            with (
                suppress(KeyError, *_BROKEN),
                self._archive.open(self.games[log.path.name]) as data,
            ):
                entries = list(copy.entries(data))
                if copy.sound and not copy.newer:
                    return entries
        raise UserError(f"{self._file}: damaged: {twins.logs[0].path.name} cannot be read from it")


@contextmanager
def _opened(file: Path) -> Iterator[_Backup]:
    if not file.is_file():
        why = "is a folder" if file.is_dir() else "does not exist"
        raise UserError(f"{file} {why}; give the zip file that `jstotem backup` or the page made")
    with ExitStack() as stack:
        try:
            backup = _Backup(stack.enter_context(zipfile.ZipFile(file)), file)
        except PermissionError as error:
            raise UserError(f"{file}: cannot be read: {error.strerror}") from None
        except (*_BROKEN, msgspec.DecodeError) as error:
            raise UserError(f"{file}: damaged, or no backup of a table: {error}") from None
        yield backup


def _restore_games(backup: _Backup, records: Records, restored: Restored, track: Track) -> None:
    gone, edits = backup.entries(records.pruned), backup.entries(records.edits)
    given = [records.numbering, *backup.entries(records.numbers)]
    here = {game.summary.id: game for game in records.every_game()}
    owners = {game.number: game.summary.id for game in here.values() if game.number}

    strangers = tuple(sorted({number for each in given for number in each.strangers}))
    records.numbers.replace([Numbering(max(each.last for each in given), strangers)])
    records.edits.load()
    known = set(records.edits.entries)
    records.edits.add([edit for edit in edits if edit not in known])
    have = {game.summary.id for game in records.pruned_games()}
    records.pruned.add(
        [
            Pruned(game.number if owners.get(game.number or 0, key) == key else None, game.summary)
            for game in gone
            if isinstance(game, Pruned) and (key := game.summary.id) not in have
        ]
    )

    for name in track(sorted(n for n in backup.games if n.lower().endswith(folder.SUFFIX))):
        data, path = backup.read(backup.games[name]), records.directory / name
        key, inputs = folder.identify(os.fsencode(name), data)
        if (game := here.get(key)) and game.file and game.summary.inputs >= inputs:
            continue
        if owners.get(numbering.number_in(name) or 0, key) != key and not path.exists():
            path = path.with_name(f"restored-{name}")
        if place := _place_for(path, data):
            files.replace_whole(place, data)
            if place.name != name:
                restored.renamed.append(place.name)


def _place_for(path: Path, data: bytes) -> Path | None:
    """None if it is there already. Of a game that was copied as it went on, the longer is kept."""
    wanted = folder.plain(data)
    while os.path.lexists(path):
        with suppress(UserError):
            there = folder.plain(folder.read(path.parent, os.fsencode(path.name)))
            if there.startswith(wanted):
                return None
            if wanted.startswith(there):
                break
        path = path.with_name(f"restored-{path.name}")
    return path


def _restore_settings(backup: _Backup, state: Path, restored: Restored) -> None:
    for name, member in backup.settings.items():
        data, path = backup.read(member), state / name
        if name == CONFIG and not _holds(load.INSTALLED, data):
            restored.config = state / RESTORED_CONFIG
            files.replace_whole(restored.config, data)
        elif name.endswith(".json") and not _holds(path, data):
            if path.exists():
                restored.replaced.append(path.rename(files.unused_name(path, "before-restore")))
            files.replace_whole(path, data)


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.read_bytes() == data
    return False

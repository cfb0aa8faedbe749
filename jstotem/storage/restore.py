"""Restoring a backup. It only adds to what is there, so it can be done again after a failure."""

import io
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from jstotem.errors import UserError
from jstotem.parsing.text import decode
from jstotem.records.edits import Edit
from jstotem.records.tally import Summary
from jstotem.rules import recording
from jstotem.storage import database, files, folder, guest_list, old_formats, passes
from jstotem.storage.backup import MANIFEST, SETTINGS, VERSION, Manifest, Track, installed
from jstotem.storage.database import Database, Tables
from jstotem.storage.numbering import Numbering, number_in, path_of
from jstotem.storage.records import Records
from jstotem.storage.state import only_table, state_of
from jstotem.storage.stored_book import StoredBook

MAX_RECORDS_BYTES = 128 * 2**20  # all but the recordings; about 70,000 pruned games
MAX_LISTING_BYTES = 16 * 2**20  # about 200,000 files
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class Restored(Struct):
    games: int = 0  # that were not here before
    renamed: list[str] = []  # recordings whose name another game has here
    replaced: list[Path] = []  # where the settings that were here now are
    to_install: dict[Path, Path] = {}  # the backup's settings, and the installed ones that differ


class _Limited(io.BufferedReader):
    """zipfile reads a zip's list of files in one go, however long it is."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_LISTING_BYTES:
            raise ValueError("it lists too many files")
        return super().read(size)


class _Backup:
    """Checked from end to end. All but its recordings is unpacked to `state`, a spare folder."""

    def __init__(self, archive: zipfile.ZipFile, file: Path, state: Path) -> None:
        self._archive, self.state = archive, state
        # Unpacked and packed again, it may have gained a folder around it, or backslashes.
        every = {PurePosixPath(m.filename.replace("\\", "/")): m for m in archive.infolist()}
        top = next((path.parent for path in every if path.name == MANIFEST), None)
        if top is None:
            raise UserError(f"{file}: a zip file, but no backup of a table: it has no {MANIFEST}")
        self.recordings: dict[str, zipfile.ZipInfo] = {}
        rest = {}
        for path, member in every.items():
            if path.parent == top / "games" and _is_recording(path.name):
                self.recordings[path.name] = member
            elif path.parent == top / "games" and path.name in (
                *database.FILES,
                *old_formats.FILES,
            ):
                rest[state / "games" / path.name] = member
            elif path.parent == top and _is_setting(path.name):
                rest[state / path.name] = member
        sizes = [member.file_size for member in self.recordings.values()]
        self.size = sum(sizes) + (records := sum(member.file_size for member in rest.values()))
        if records > MAX_RECORDS_BYTES or max(sizes, default=0) > recording.MAX_FILE_BYTES:
            raise UserError(f"{file}: what is in it is too large to be a table's")
        (state / "games").mkdir()
        for target, member in rest.items():
            self._copy(member, target)
        with (state / MANIFEST).open("rb") as manifest:
            text = decode(manifest.read(4096), file / MANIFEST)
            if msgspec.json.decode(text, type=Manifest).jstotem > VERSION:
                raise UserError(f"{file}: a newer jstotem made this backup; restore it with that")
        for member in self.recordings.values():
            self._copy(member, Path(os.devnull))
        kept = Database(state / "games")
        has_records = bool(files.names_in(kept.directory))
        self.pruned, self.edits, self.numbering = kept.run(_contents, lasting=True)
        if not has_records or any("may be lost" in damage for damage in kept.damage):
            raise ValueError("its records cannot be read")
        self.guests = guest_list.load(kept)

    def read(self, name: str) -> bytes:
        with self._archive.open(self.recordings[name]) as source:
            return b"".join(iter(lambda: source.read(2**20), b""))

    def _copy(self, member: zipfile.ZipInfo, target: Path) -> None:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it was packed in an unusual way; pack it as a plain zip file")
        with self._archive.open(member) as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy)


def _is_recording(name: str) -> bool:
    return name.lower().endswith(folder.SUFFIX) and name[0] != "." and ":" not in name


def _is_setting(name: str) -> bool:
    known = (MANIFEST, passes.NAME, *SETTINGS, *installed())
    return ":" not in name and any(fnmatchcase(name, each) for each in known)


def _contents(tables: Tables) -> tuple[list[Summary], list[Edit], Numbering]:
    (numbering,) = tables.kept("table", Numbering, "numbering") or [Numbering()]
    return tables.kept("pruned", Summary), tables.kept("edit", Edit), numbering.seeing(())


@contextmanager
def _opened(file: Path) -> Iterator[_Backup]:
    if not file.is_file():
        why = "is a folder" if file.is_dir() else "does not exist"
        raise UserError(f"{file} {why}; give the zip file that `jstotem backup` or the page made")
    with ExitStack() as stack:
        try:
            archive = zipfile.ZipFile(stack.enter_context(_Limited(io.FileIO(file))))
            backup = _Backup(
                archive, file, Path(stack.enter_context(tempfile.TemporaryDirectory()))
            )
        except PermissionError as error:
            raise UserError(f"{file}: cannot be read: {error.strerror}") from None
        except (*_BROKEN, msgspec.DecodeError) as error:
            raise UserError(f"{file}: damaged, or no backup of a table: {error}") from None
        yield backup


def restore(file: Path, records: Records, track: Track = iter) -> Restored:
    state, restored = state_of(records.directory), Restored()
    with ExitStack() as stack:
        backup = stack.enter_context(_opened(file))
        if state:
            advice = "stop it first, with Ctrl-C or `sudo systemctl stop jstotem`"
            stack.enter_context(only_table(state, advice))
        stack.enter_context(records.writing())
        files.make_directory(records.directory)
        if backup.size > shutil.disk_usage(records.directory).free:
            raise UserError(f"{records.directory}: no room for {backup.size // 2**20 + 1} MB more")
        before = records.ask(_lengths)
        owners = records.change(_add_records, backup)
        for name in track(sorted(backup.recordings)):
            data, path = backup.read(name), records.directory / name
            key, inputs = folder.identify(os.fsencode(name), data)
            if owners.get(number_in(name), key) != key and not path.exists():
                path = path.with_name(f"restored-{name}")
            if before.get(key, -1) < inputs and (place := _place_for(path, data)):
                files.replace_whole(place, data)
                restored.renamed += [place.name] if place.name != name else []
        restored.games = len(records.ask(_lengths)) - len(before)
        ours = guest_list.load(records.database)
        guest_list.save(records.database, guest_list.joined(ours, backup.guests))
        if state:
            _restore_settings(backup.state, state, restored)
    return restored


def _lengths(book: StoredBook) -> dict[str, int]:
    """Of every game, deleted or not: how many inputs its longest file has, or -1 if it has none."""
    pruned = book.tables.column("SELECT key FROM Kept WHERE kind = 'pruned'")
    inputs = "json_extract(CAST(summary AS TEXT), '$.inputs')"
    query = f"SELECT game, max({inputs}) FROM File WHERE game NOT NULL GROUP BY game"
    return dict.fromkeys(pruned, -1) | dict(book.tables.select(query))


def _add_records(book: StoredBook, backup: _Backup) -> dict[int | None, str]:
    """Gives the game that has each number here."""
    owners = dict(book.tables.select("SELECT number, id FROM Counted WHERE number"))
    ours, theirs = book.numbering, backup.numbering
    # A game that was on there goes on here, if it keeps its number and none is on here.
    dealt = {
        kind: n for kind, n in theirs.dealt.items() if path_of(Path(), n).name in backup.recordings
    }
    dealt = {kind: n for kind, n in dealt.items() if n not in owners} | {
        kind: n for kind, n in ours.dealt.items() if n in owners and book.game(owners[n]).on
    }
    strangers = {*ours.strangers, *(n for n in theirs.strangers if n not in owners)}
    both = Numbering(max(ours.last, theirs.last), tuple(sorted(strangers)), {"real": 0, **dealt})
    book.tables.keep("table", "numbering", both)
    book.add(*(edit for edit in backup.edits if edit.id not in book.roster.edits))
    for game in backup.pruned:
        is_free = owners.get(game.number, game.id) == game.id
        book.keep_pruned(game if is_free else replace(game, number=None))
    book.recount(game.id for game in backup.pruned)
    return owners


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


def _restore_settings(unpacked: Path, state: Path, restored: Restored) -> None:
    for source in (path for name in SETTINGS for path in sorted(unpacked.glob(name))):
        if not _holds(path := state / source.name, source):
            if path.exists():
                restored.replaced.append(path.rename(files.unused_name(path, "before-restore")))
            files.replace_whole(path, source.read_bytes())
    for name, path in installed().items():
        if (unpacked / name).exists() and not _holds(path, unpacked / name):
            restored.to_install[copy := state / f"restored-{name}"] = path
            files.replace_whole(copy, (unpacked / name).read_bytes(), private=True)
    with suppress(ValueError, msgspec.DecodeError):
        if code := passes.read(unpacked).join_code:
            passes.write(state, replace(passes.read(state), join_code=code))


def _holds(path: Path, source: Path) -> bool:
    with suppress(OSError):
        return path.read_bytes() == source.read_bytes()
    return False

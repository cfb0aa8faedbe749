"""Opens a backup's zip file, and checks all of it before anything is restored."""

import io
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

import msgspec

from jstotem.errors import UserError
from jstotem.parsing.text import decode
from jstotem.records.edits import Edit
from jstotem.records.tally import Summary
from jstotem.rules import recording
from jstotem.storage import database, files, folder, guest_list, old_formats, passes
from jstotem.storage.backup import MANIFEST, SETTINGS, VERSION, Manifest, installed
from jstotem.storage.database import Database, Tables
from jstotem.storage.numbering import Numbering

MAX_RECORDS_BYTES = 128 * 2**20  # all but the recordings; about 70,000 pruned games
MAX_LISTING_BYTES = 16 * 2**20  # about 200,000 files
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class _Limited(io.BufferedReader):
    """A file that refuses a huge read, since zipfile reads a zip's whole listing at once."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_LISTING_BYTES:
            raise ValueError("it lists too many files")
        return super().read(size)


class Backup:
    """A backup that has been checked from end to end.

    Its recordings stay in the zip. Everything else is unpacked to `state`, a temporary folder.
    """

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
        """Gives the bytes of the recording with that file name."""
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
def open_backup(file: Path) -> Iterator[Backup]:
    """Opens a backup. Raises UserError if the file is missing, damaged or not a backup."""
    if not file.is_file():
        why = "is a folder" if file.is_dir() else "does not exist"
        raise UserError(f"{file} {why}; give the zip file that `jstotem backup` or the page made")
    with ExitStack() as stack:
        try:
            archive = zipfile.ZipFile(stack.enter_context(_Limited(io.FileIO(file))))
            backup = Backup(archive, file, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        except PermissionError as error:
            raise UserError(f"{file}: cannot be read: {error.strerror}") from None
        except (*_BROKEN, msgspec.DecodeError) as error:
            raise UserError(f"{file}: damaged, or no backup of a table: {error}") from None
        yield backup

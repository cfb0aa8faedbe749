"""Restores a backup. It only adds to what is there, so it can be run again after a failure."""

import os
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from jstotem.errors import UserError
from jstotem.storage import files, folder, guest_list, passes
from jstotem.storage.backup import SETTINGS, Track, installed
from jstotem.storage.backup_reader import Backup, open_backup
from jstotem.storage.numbering import Numbering, number_in, path_of
from jstotem.storage.records import Records
from jstotem.storage.state import only_table, state_of
from jstotem.storage.stored_book import StoredBook


class Restored(Struct):
    """What a restore did, for the command to report."""

    games: int = 0  # that were not here before
    renamed: list[str] = []  # recordings whose name another game has here
    replaced: list[Path] = []  # where the settings that were here now are
    to_install: dict[Path, Path] = {}  # the backup's settings, and the installed ones that differ


def restore(file: Path, records: Records, track: Track = iter) -> Restored:
    """Adds a backup's games and records to a folder, and takes over the backup's settings.

    Raises UserError if the backup is bad, the disk is full or a table is using the folder.
    """
    state, restored = state_of(records.directory), Restored()
    with ExitStack() as stack:
        backup = stack.enter_context(open_backup(file))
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
    """Gives the number of inputs in each game's longest file, or -1 if it has no file."""
    pruned = book.tables.column("SELECT key FROM Kept WHERE kind = 'pruned'")
    inputs = "json_extract(CAST(summary AS TEXT), '$.inputs')"
    query = f"SELECT game, max({inputs}) FROM File WHERE game NOT NULL GROUP BY game"
    return dict.fromkeys(pruned, -1) | dict(book.tables.select(query))


def _add_records(book: StoredBook, backup: Backup) -> dict[int | None, str]:
    """Adds the backup's edits and pruned games. Gives our game's id for each number."""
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
    """Chooses a path for a recording, or gives None if the folder already has it.

    Of two copies of a game that were made as it went on, the longer is kept.
    """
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

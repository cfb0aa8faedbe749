"""Writes a backup: a table's games, records and settings in one zip file."""

import os
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from jstotem.config import load, mqtt, wifi
from jstotem.errors import UserError
from jstotem.records.book import Wanted
from jstotem.records.passes import Passes
from jstotem.storage import database, files, folder, guest_list, passes
from jstotem.storage.records import Records
from jstotem.storage.schema import File, Kept
from jstotem.storage.state import state_of
from jstotem.storage.stored_book import StoredBook

Track: TypeAlias = Callable[[list[Any]], Iterable[Any]]  # to show progress through a list
MANIFEST = "jstotem-backup.json"
VERSION = 2
SETTINGS = ("preferences.json", "thresholds-*.toml")  # in the state directory


class Manifest(Struct):
    """The file that marks a zip as a backup, and gives the version of its format."""

    jstotem: int


def installed() -> dict[str, Path]:
    """Gives the paths of the settings files under /etc, by their names in a backup."""
    return {"config.toml": load.INSTALLED, "wifi.toml": Path(wifi.FILE)}


def back_up(
    records: Records, file: Path, *, for_a_page: bool = False, track: Track = iter
) -> list[str]:
    """Writes a backup to `file`, and gives a message for each thing that had to be left out.

    The file holds the join code, so it is private. With `for_a_page` it is meant for download, and
    leaves out the MQTT password and any game that is still being played.
    """
    guest_list.load(records.database)  # which may still be in an earlier release's files
    recordings, problems = folder.stamps(records.directory, folder.names(records.directory))
    # Asked after the scan, so that a game that is dealt meanwhile is in neither.
    secret = records.ask(_files_of_games_on) if for_a_page else set()
    try:
        with (
            files.replacing(file, private=True) as output,
            zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive,
        ):
            archive.writestr(MANIFEST, msgspec.json.encode(Manifest(VERSION)))
            for name in track(sorted(recordings.keys() - secret)):
                try:
                    data = folder.read(records.directory, name)
                    archive.writestr(f"games/{folder.shown(name)}", data)
                except UserError as error:
                    problems.append(str(error))
            # Last, in case a game was pruned before its turn came.
            kept = records.ask(lambda book: database.image(book.tables.rows(Kept)))
            archive.writestr(f"games/{database.FILES[1]}", kept)
            if state := state_of(records.directory):
                problems += _add_settings(archive, state, for_a_page)
    except OSError as error:
        raise UserError(f"{file}: cannot be written: {error.strerror}") from None
    return problems


def _files_of_games_on(book: StoredBook) -> set[bytes]:
    dealt = book.numbering.dealt.values()
    rows = [row for number in dealt for row in book.tables.rows(File, "number = ?", number)]
    over = [book.game(key) for number in dealt for key in book.find([Wanted(number=number)])]
    secret = {row.game for row in rows} - {game.id for game in over if not game.on}
    return {row.name for game in secret for row in book.tables.rows(File, "game IS ?", game)}


def _add_settings(archive: zipfile.ZipFile, state: Path, for_a_page: bool) -> list[str]:
    settings = {path.name: path for name in SETTINGS for path in sorted(state.glob(name))}
    problems = []
    for name, path in (settings | installed() | {passes.NAME: state / passes.NAME}).items():
        try:
            if name != passes.NAME and os.path.isfile(path):
                data, blanked = path.read_bytes(), for_a_page and path == load.INSTALLED
                archive.writestr(name, mqtt.without_password(data, path) if blanked else data)
            elif name == passes.NAME:
                # Only the code on the printed card: a restore must not let a revoked device in.
                with suppress(ValueError, msgspec.DecodeError):
                    archive.writestr(
                        name, msgspec.json.encode(Passes(passes.read(state).join_code))
                    )
        except UserError as error:
            problems.append(str(error))
        except PermissionError as error:
            problems.append(f"{path}: {error.strerror}; try it with sudo")
    return problems

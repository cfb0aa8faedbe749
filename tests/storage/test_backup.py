import os
import shutil
import stat
import subprocess
import sys
import zipfile

import pytest

from jstotem.config import load, schema, wifi
from jstotem.records.passes import Passes
from jstotem.storage import passes, thresholds
from jstotem.storage.state import only_table
from tests.support.deals import DUEL
from tests.support.evening import one_duel, save
from tests.support.records import (
    duels,
    jstotem,
    listed,
    names,
    next_file,
    recordings,
    released,
    standings,
    values,
    wins,
)
from tests.support.table import Table


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    monkeypatch.setattr(load, "INSTALLED", tmp_path / "config.toml")
    monkeypatch.setattr(wifi, "FILE", str(tmp_path / "wifi.toml"))


@pytest.fixture
def old(tmp_path):
    games = released(tmp_path / "old")
    jstotem("players", "rename", "Marc 2", "Marc", "--dir", games)
    jstotem("games", "delete", 2, "--yes", "--dir", games)
    return games


@pytest.fixture
def backup(old, tmp_path):
    jstotem("backup", tmp_path / "table.zip", "--dir", old)
    return tmp_path / "table.zip"


@pytest.fixture
def new(tmp_path):
    return tmp_path / "state/jstotem/games"  # where the commands look without --dir


def test_a_table_moves_to_a_new_card_whole_and_only_once(old, backup, new):
    for added in (9, 0):
        assert f"added to {new}: {added}" in jstotem("restore", backup).stdout
        assert standings(new) == standings(old)
        assert (names(new), recordings(new)) == (names(old), recordings(old))
    assert sorted(path.name for path in new.parent.glob("pref*")) == ["preferences.json"]
    preferences = [(games.parent / "preferences.json").read_bytes() for games in (old, new)]
    assert preferences[0] == preferences[1]
    jstotem("undo")
    assert (values(new).games, next_file(new).name) == (9, "000010.jsonl")


def test_games_and_settings_that_are_there_already_are_not_lost(old, backup, new):
    save(new, [one_duel("Test", reaction=200 + n) for n in range(4)])
    (new.parent / "preferences.json").write_text("{}")
    for _ in range(2):
        jstotem("restore", backup)
        assert wins(new) == wins(old) | {"Test": 4, "Ben": 0}
    assert "restored-000004" in recordings(new)
    assert len(set(names(new))) == 12
    assert (new.parent / "preferences.before-restore").read_text() == "{}"


def test_a_game_that_went_on_after_the_backup_counts_once(old, backup):
    with (old / "000009.jsonl").open("a") as file:
        file.write('{"t": 60000, "type": "end"}\n')
    before = values(old)
    jstotem("restore", backup, "--dir", old)
    assert (values(old), listed(old)[-1].tally.ended) == (before, True)


def test_the_config_comes_along_without_replacing_the_installed_one(old, new, tmp_path):
    load.INSTALLED.write_text("[totem]\n")
    jstotem("backup", tmp_path / "table.zip", "--dir", old)
    load.INSTALLED.write_text("")
    assert "restored-config.toml" in jstotem("restore", tmp_path / "table.zip").stdout
    assert (new.parent / "restored-config.toml").read_text() == "[totem]\n"


def test_a_backup_that_was_unpacked_and_packed_again_restores(old, backup, new, tmp_path):
    shutil.unpack_archive(backup, tmp_path / "out/table")
    again = shutil.make_archive(tmp_path / "again", "zip", tmp_path / "out")
    with zipfile.ZipFile(again, "a") as archive:
        for odd in ("__MACOSX/table/games/._000004.jsonl", "table/games/../../outside.jsonl"):
            archive.writestr(odd, one_duel())
    jstotem("restore", again)
    assert standings(new) == standings(old)
    assert list(tmp_path.rglob("outside*")) == []


def move(old, new, file):
    jstotem("backup", file, "--dir", old / "games")
    return jstotem("restore", file, "--dir", new / "games")


def test_all_that_was_set_or_tuned_moves_and_no_revoked_device_is_let_in(old, new, tmp_path):
    configs = [schema.Config(storage=schema.Storage(directory=str(g.parent))) for g in (old, new)]
    thresholds.keep(configs[0], {"stuck_s": 21})
    passes.write(old.parent, Passes(join_code="printed", paired=("lost",), watch_code="shared"))
    (tmp_path / "wifi.toml").write_text('name = "Jungle"')
    jstotem("backup", tmp_path / "table.zip", "--dir", old)
    (tmp_path / "wifi.toml").unlink()
    assert "restored-wifi.toml" in jstotem("restore", tmp_path / "table.zip").stdout
    assert thresholds.tuned(configs[1]).thresholds.stuck_s == 21
    assert passes.read(new.parent) == Passes(join_code="printed")
    for secret in (tmp_path / "table.zip", *new.parent.glob("passes*"), *new.parent.glob("*wifi*")):
        assert stat.S_IMODE(secret.stat().st_mode) == 0o600


@pytest.mark.parametrize("paused_at", ["old", "new"])
def test_a_paused_game_is_still_there_after_a_restore(tmp_path, paused_at):
    old, new = tmp_path / "old", tmp_path / "new"
    save(old / "games", duels(3))
    new.mkdir()
    with Table(tmp_path / paused_at) as table:
        table.deal(DUEL)
        table.flip(1)
    move(old, new, tmp_path / "table.zip")
    with Table(new) as table:
        assert (table.scene.pause_reason, table.seat(1).face_up) == ("restart", 1)


def test_players_of_one_name_from_two_tables_are_joined_until_that_is_undone(tmp_path):
    for table, name in (("old", "SAM"), ("new", "Sam")):
        ids = b'"jstotem": 2, "players": {"1": "%s"}' % table.encode()
        save(tmp_path / table / "games", [one_duel(name).replace(b'"jstotem": 1', ids)])
    move(tmp_path / "old", tmp_path / "new", tmp_path / "table.zip")
    games = tmp_path / "new/games"
    assert (wins(games), values(games).players[0].id) == ({"Sam": 2, "Ben": 0}, "new")
    jstotem("undo", "--dir", games)
    jstotem("restore", tmp_path / "table.zip", "--dir", games)
    assert wins(games) == {"Sam": 1, "SAM": 1, "Ben": 0}


def test_a_backup_that_windows_packed_again_with_backslashes_restores(old, backup, new, tmp_path):
    with zipfile.ZipFile(backup) as first, zipfile.ZipFile(tmp_path / "again.zip", "w") as again:
        for name in first.namelist():
            again.writestr(f"table/{name}".replace("/", "\\"), first.read(name))
    jstotem("restore", tmp_path / "again.zip")
    assert standings(new) == standings(old)


@pytest.mark.parametrize(
    ("name", "megabytes"),
    [("records-pruned-1.log", 400), ("records-pruned-1.log", 100), ("000001.jsonl", 400)],
)
def test_a_backup_with_a_huge_file_is_refused_in_little_memory(tmp_path, name, megabytes):
    file = tmp_path / "table.zip"
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("jstotem-backup.json", '{"jstotem": 1}')
        with archive.open(f"games/{name}", "w") as member:
            member.writelines([bytes(2**20)] * megabytes)
    capped = 'ulimit -v 200000; exec "$@"'
    command = [sys.executable, "-m", "jstotem", "restore", file, "--dir", tmp_path / "new/games"]
    done = subprocess.run(["sh", "-c", capped, "sh", *command], capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr[-200:]


def test_a_zip_that_lists_too_many_files_is_refused_before_the_list_is_read(backup, monkeypatch):
    monkeypatch.setattr("jstotem.storage.backup_reader.MAX_LISTING_BYTES", 200)
    assert "too many files" in jstotem("restore", backup, status=2).stderr


def zipped(path, **members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: path.unlink(), "does not exist"),
        (lambda path: path.write_bytes(b""), "damaged, or no backup"),
        (lambda path: os.truncate(path, 9000), "damaged, or no backup"),
        (lambda path: path.write_bytes(flipped(path.read_bytes())), "damaged, or no backup"),
        (lambda path: zipped(path, photo="x"), "no backup of a table"),
        (lambda path: zipped(path, **{"jstotem-backup.json": '{"jstotem": 9}'}), "a newer jstotem"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_is_written(backup, new, harm, message):
    harm(backup)
    assert message in jstotem("restore", backup, status=2).stderr
    assert not new.exists()


def flipped(data):
    return data[:9000] + bytes([data[9000] ^ 4]) + data[9001:]


def test_a_backup_replaces_no_file_unasked(old, backup):
    assert "--force" in jstotem("backup", backup, "--dir", old, status=2).stderr
    jstotem("backup", backup, "--force", "--dir", old)
    assert "cannot be written" in jstotem("backup", backup / "x", "--dir", old, status=2).stderr


def test_nothing_is_restored_under_a_running_table(backup, new):
    with only_table(new.parent, ""):
        assert "stop it first" in jstotem("restore", backup, status=2).stderr


def test_what_another_user_writes_the_service_can_still_write(backup, new):
    new.parent.mkdir(parents=True)
    new.parent.chmod(0o775)
    if os.geteuid() == 0:
        os.chown(new.parent, 12345, 23456)
    before = os.umask(0o077)
    try:
        jstotem("restore", backup)
        jstotem("players", "rename", "Sam", "Samuel")
    finally:
        os.umask(before)
    service = new.parent.stat()
    for path in new.parent.rglob("*"):
        made = path.stat()
        assert (made.st_uid, made.st_gid) == (service.st_uid, service.st_gid), path
        assert stat.S_IMODE(made.st_mode) == (0o775 if path.is_dir() else 0o664), path

"""No one file, and no crash, can lose a record."""

import errno
import os
import shutil
import sqlite3
from itertools import count
from random import Random

import pytest

from jstotem.config.schema import Config, Storage
from jstotem.errors import UserError
from jstotem.records import changes, replies
from jstotem.records.passes import Passes
from jstotem.storage import database, passes
from jstotem.storage import games as numbered
from jstotem.storage.database import Database
from jstotem.storage.records import Records
from tests.support.records import (
    edit,
    names,
    next_file,
    recordings,
    released,
    standings,
    values,
    wins,
)

RELEASES = ("1a15e83", "8e56711")


def flip(path, bit):
    data, before = bytearray(path.read_bytes()), path.stat()
    data[bit // 8] ^= 1 << bit % 8
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # as a failing card does it


def flip_a_bit(path, rng):
    """In a byte that holds something: most of a small database is empty."""
    used = [at for at, byte in enumerate(path.read_bytes()) if byte]
    flip(path, rng.choice(used) * 8 + rng.randrange(8))


def link_to_itself(path, _):
    path.unlink()
    path.symlink_to(path.name)


LOSSES = [
    lambda path, _: path.unlink(),
    lambda path, _: path.write_bytes(b""),
    lambda path, _: os.truncate(path, max(0, path.stat().st_size - 4096)),
    lambda path, rng: os.truncate(path, rng.randrange(path.stat().st_size)),
    link_to_itself,
]


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """A table from the first release that has since pruned, renamed, merged, moved and deleted."""
    games = released(tmp_path_factory.mktemp("used") / "state")
    edit(games, changes.rename, "marc 2", "Marc", False)
    edit(games, changes.rename, "=1+1", "Sam", True)
    edit(games, changes.delete, "5")
    edit(games, changes.undo, 3)
    edit(games, changes.delete, "2")
    edit(games, changes.move, "3", 1, "Eve")
    Records(games).prune(5000)
    (games / "000009.jsonl").unlink()
    return games


def all_about(games):
    return values(games), names(games), Records(games).roster().standing, next_file(games).name


@pytest.mark.parametrize("file", database.FILES)
def test_harm_to_either_file_of_the_database_changes_nothing_and_is_repaired(used, tmp_path, file):
    expected = all_about(shutil.copytree(used, tmp_path / "whole"))
    for number, harm in enumerate([*LOSSES, *[flip_a_bit] * 20]):
        games = shutil.copytree(used, tmp_path / str(number))
        harm(games / file, Random(f"{file} {number}"))
        told = [text.split(":")[0] for text in standings(games).warnings]
        assert told == [file] or (harm is flip_a_bit and not told)  # that bit was in a free space
        (other,) = set(database.FILES) - {file}
        (games / other).unlink()  # the first has been repaired, so it can stand in for the second
        assert all_about(games) == expected


def test_no_other_file_matters_to_the_records(used, tmp_path):
    state = shutil.copytree(used.parent, tmp_path / "state")
    others = [path for path in state.rglob("*.*") if path.suffix not in (".jsonl", ".db")]
    assert [path.name for path in sorted(others)] == ["records.sqlite3", "preferences.json"]
    for path in others:
        flip_a_bit(path, Random(1))
    assert values(state / "games") == values(used)


@pytest.mark.parametrize("at", [18, 19, 47, 60, 63])
def test_a_flipped_bit_in_the_header_does_not_lock_the_records(used, tmp_path, at):
    games = shutil.copytree(used, tmp_path / "games")
    flip(games / "records.db", at * 8 + 1)
    edit(games, changes.delete, "1")
    assert values(games).games == values(used).games - 1


def test_damage_to_both_files_costs_only_what_neither_has_and_says_so(games):
    Records(games).prune(0)
    for file, other in zip(database.FILES, (b"[200]", b"[202]"), strict=True):
        data = (games / file).read_bytes()
        (games / file).write_bytes(data.replace(b"[201]", b"[999]").replace(other, b"[999]"))
    assert "some records may be lost" in standings(games).warnings[0]
    assert (wins(games)["Ana"], len(list(games.glob("*.damaged")))) == (4, 2)


def test_files_that_cannot_be_read_just_now_are_not_written_over(games, monkeypatch):
    edit(games, changes.delete, "1")

    def failing(*_):
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as card, pytest.raises(UserError, match="Input/output"):
        card.setattr(database, "_connect", lambda _: sqlite3.connect(games / "no" / "such"))
        card.setattr(shutil, "copy", failing)
        edit(games, changes.delete, "2")
    assert names(games) == ["000002", "000003", "000004", "000005"]


@pytest.mark.parametrize("value", [b"[201]", b"Ana"])
def test_damage_while_the_table_runs_reaches_no_answer(games, value):
    records = Records(games)
    records.prune(0)
    before = records.ask(replies.player, "ana", replies.ENGLISH)
    path = games / "records.db"
    path.write_bytes(path.read_bytes().replace(value, value.replace(b"1", b"9").lower()))
    assert records.ask(replies.player, "ana", replies.ENGLISH) == before


def test_what_a_newer_version_wrote_is_left_as_it_is_and_games_are_still_recorded(games):
    Records(games).prune(3 * (games / "000001.jsonl").stat().st_size)
    Database(games).run(lambda tables: tables.keep("table", "format", 99), lasting=True)
    before = [(games / file).read_bytes() for file in database.FILES]
    assert "a newer jstotem" in standings(games).warnings[0]
    assert wins(games)["Ana"] == 5
    with pytest.raises(UserError, match="a newer jstotem"):
        Records(games).prune(0)
    assert numbered.deal(Database(games), "real").name == "000006.jsonl"
    assert [(games / file).read_bytes() for file in database.FILES] == before


def test_an_edit_that_only_one_file_has_room_for_is_refused_whole(games):
    def too_much(book):
        book.add(changes.delete(book, "2"))
        book.tables.column("PRAGMA copy.max_page_count = 1")
        book.tables.keep("table", "ballast", "x" * 10_000)

    with pytest.raises(UserError, match="full"):
        Records(games).change(too_much)
    assert (wins(games)["Ana"], standings(games).warnings) == (5, [])


@pytest.mark.parametrize("harm", [*LOSSES, flip_a_bit, flip_a_bit])
def test_harm_to_any_one_log_before_the_upgrade_changes_nothing(tmp_path, harm):
    expected = all_about(released(tmp_path / "whole", "8e56711"))
    for log in ("index", "pruned-1", "edits-2", "numbers-1"):
        games = released(tmp_path / log, "8e56711")
        harm(games / f"records-{log}.log", Random(str(tmp_path.name)))
        assert all_about(games) == expected


def test_the_old_index_cut_short_still_gives_its_pruned_games(tmp_path):
    games = released(tmp_path / "cut")
    os.truncate(games / "records.sqlite3", (games / "records.sqlite3").stat().st_size - 4096)
    assert "3 pruned games could still be read" in standings(games).warnings[0]
    assert values(games) == values(released(tmp_path / "whole"))


def test_an_old_index_that_was_emptied_is_reported(tmp_path):
    games = released(tmp_path / "state")
    (games / "records.sqlite3").write_bytes(b"")
    assert standings(games).warnings[0].startswith("records.sqlite3: damaged; 0 pruned")


@pytest.mark.parametrize("release", RELEASES)
def test_a_read_only_folder_of_a_release_has_its_pruned_games(tmp_path, read_only, release):
    expected = values(released(tmp_path / "writable", release))
    games = released(tmp_path / "state", release)
    before = sorted(games.iterdir())
    read_only()
    assert (values(games), sorted(games.iterdir())) == (expected, before)


def test_the_join_code_leaves_the_file_that_every_user_could_read(tmp_path):
    (tmp_path / "passes.log").write_bytes(
        b'4750c4c6 {"jstotem":1}\n3df2770f {"join_code":"abc","seats":{},"paired":["d"]}\n'
    )
    tmp_path.chmod(0o755)
    file = passes.PassesFile(Config(storage=Storage(directory=str(tmp_path))))
    assert file.load() == file.load() == Passes(join_code="abc", paired=("d",))
    assert [(p.name, p.stat().st_mode & 0o777) for p in tmp_path.iterdir()] == [
        ("passes.json", 0o600)
    ]


def killed_at(step, job):
    """Runs it in a process that dies before that step onto the disk. False if it got to its end."""
    if (child := os.fork()) == 0:
        steps = count()

        def die_if_due(*_):
            if next(steps) == step:
                os._exit(9)

        def dying(call):
            return lambda *args, **options: die_if_due() or call(*args, **options)

        def connect(path, real=database._connect):
            connection = real(path)
            connection.execute("PRAGMA cache_size = 1")  # so that a half-done change is on the disk
            connection.set_trace_callback(lambda sql: sql[:3] in ("COM", "DEL") and die_if_due())
            return connection

        try:
            for name in ("fsync", "replace", "unlink", "chmod", "mkdir"):
                setattr(os, name, dying(getattr(os, name)))
            database._connect = connect
            job()
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, 9)
    return status == 9


@pytest.mark.long
@pytest.mark.parametrize("release", RELEASES)
def test_a_migration_and_a_pruning_killed_at_any_point_lose_and_repeat_nothing(tmp_path, release):
    expected = all_about(released(tmp_path / "whole", release))
    for step in count():
        games = released(tmp_path / str(step), release)
        died = killed_at(step, lambda games=games: Records(games).prune(0))
        assert values(games) == expected[0]
        Records(games).prune(0)
        shutil.rmtree(games / "before-upgrade")
        assert recordings(games) == ["000009", "best-ever"]
        assert all_about(games) == expected
        if not died:
            break
    assert step > 20

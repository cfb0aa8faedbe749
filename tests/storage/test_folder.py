"""Which games a folder holds, what they are called, and which are pruned."""

import codecs
import os
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from jstotem.errors import UserError
from jstotem.records import replies
from jstotem.records.book import Indexing
from jstotem.rules import recording
from jstotem.show.words import ENGLISH
from jstotem.storage import folder, index
from jstotem.storage.database import Database
from jstotem.storage.numbering import Numbering
from jstotem.storage.records import Records
from tests.support.evening import EVENING, one_duel, save
from tests.support.records import (
    duels,
    listed,
    names,
    next_file,
    recordings,
    standings,
    values,
    wins,
)


@pytest.fixture
def reads(monkeypatch):
    """The recordings that have been read."""
    files, read = [], folder.read
    monkeypatch.setattr(folder, "read", lambda *args: files.append(args[1]) or read(*args))
    return files


def with_id(data, game="abc"):
    return data.replace(b'"jstotem": 1', b'"jstotem": 2, "id": "%s"' % game.encode())


def test_a_missing_or_empty_folder_has_no_records_and_is_left_alone(tmp_path):
    for directory in (tmp_path, tmp_path / "missing"):
        assert (wins(directory), Records(directory).prune(0)) == ({}, 0)
    assert list(tmp_path.iterdir()) == []


def test_only_new_and_changed_files_are_read(games, reads):
    assert wins(games)["Ana"] == 5
    reads.clear()
    save(games, [one_duel("Ben", "Ana")], first=6)
    save(games, [one_duel("Cleo")], first=2)
    assert wins(games) == {"Ana": 4, "Ben": 1, "Cleo": 1}
    assert reads == [b"000002.jsonl", b"000006.jsonl"]


def test_indexing_tells_how_far_it_is_and_keeps_its_work(games, reads, monkeypatch):
    monkeypatch.setattr(index, "SLICE_S", 0)
    with pytest.raises(Indexing) as progress:
        standings(games, in_steps=True)
    assert progress.value.args == (1, 5)
    assert (wins(games)["Ana"], len(reads)) == (5, 5)


def test_several_cores_give_the_same_records(tmp_path):
    one, two = (save(tmp_path / name, [*duels(index.MANY), b"nonsense\n"]) for name in "12")
    assert standings(two, cores=2) == standings(one)


def test_a_huge_file_of_short_lines_is_refused_in_little_memory(games):
    (games / "huge.jsonl").write_bytes(b"{}\n" * 2_000_000)
    tracemalloc.start()
    try:
        (warning,) = standings(games).warnings
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert warning.startswith("huge.jsonl, line 1")
    assert peak < recording.MAX_FILE_BYTES + 15_000_000  # a read reserves room up to the limit


def test_a_growing_game_is_counted_once_whatever_the_clock_says(tmp_path):
    whole, path, records = one_duel(), tmp_path / "000001.jsonl", Records(tmp_path)
    for size, status, won in ((whole.rindex(b'"type"'), "unfinished", 0), (None, "finished", 1)):
        path.write_bytes(whole[:size])
        os.utime(path, ns=(0, 0))
        found = records.ask(replies.standings, ENGLISH)
        assert (found.games, found.players[0].wins, found.warnings) == (1, won, [])
        assert listed(tmp_path)[0].tally.status == status


@pytest.mark.parametrize(
    "resaved",
    [
        lambda data: data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b" \n\n").strip(),
        lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    ],
)
@pytest.mark.parametrize("pruned", [False, True])
def test_a_copy_counts_once_however_it_was_saved(games, resaved, pruned):
    before = values(games)
    if pruned:
        Records(games).prune(0)
    (games / "jstotem-000002.jsonl").write_bytes(resaved(duels(2)[1]))
    assert (values(games), names(games)[1]) == (before, "000002")
    assert listed(games)[1].file is not None
    (games / "jstotem-000002.jsonl").unlink()
    assert values(games) == before


def test_a_copy_taken_during_the_game_is_that_game(tmp_path):
    whole = with_id(one_duel())
    (save(tmp_path, [whole, with_id(one_duel(), "other")]) / "early.jsonl").write_bytes(whole[:-40])
    assert (names(tmp_path), wins(tmp_path)["Ana"]) == (["000001", "000002"], 2)
    Records(tmp_path).prune(0)
    assert (names(tmp_path), wins(tmp_path)["Ana"]) == (["000001", "000002"], 2)


def test_a_game_whose_file_is_deleted_or_set_aside_leaves_the_records(games):
    assert wins(games)["Ana"] == 5
    (games / "000001.jsonl").unlink()
    (games / "000002.jsonl").rename(games / "000002.damaged")
    assert wins(games)["Ana"] == 3


def test_a_broken_file_is_warned_of_until_it_is_fixed(games):
    save(games, [one_duel().replace(b"flip", b"flop")], first=3)
    for _ in range(2):
        found = standings(games)
        (warning,) = found.warnings
        assert warning.startswith("000003.jsonl, line 2: ")
        assert found.games == 4
    save(games, [one_duel() + b"\n"], first=3)
    assert standings(games).warnings == []


def test_a_bad_link_or_an_odd_file_stops_nothing(games):
    (games / "loop.jsonl").symlink_to("loop.jsonl")
    (games / "nowhere.jsonl").symlink_to("gone")
    (games / "again.jsonl").symlink_to("000001.jsonl")
    (games / "folder.jsonl").mkdir()
    os.mkfifo(games / "pipe.jsonl")
    (games / os.fsdecode(b"\xff\x1b.jsonl")).write_bytes(one_duel("Cleo"))
    found = standings(games)
    assert found.games == 6
    assert [text.split(":")[0] for text in found.warnings] == ["loop.jsonl", "nowhere.jsonl"]
    assert names(games)[0] == "\ufffd?"


def test_a_recording_is_found_only_in_the_folder(games):
    save(games.parent, [one_duel()])
    records = Records(games)
    assert records.ask(replies.recording, "000002").body == duels(2)[1]
    with pytest.raises(UserError, match="no game"):
        records.ask(replies.recording, "../000001")


@pytest.mark.parametrize("name", ["20261225", "261225", "000777", "000007", "7"])
def test_a_game_renamed_to_a_number_steers_nothing_and_is_never_pruned(games, name):
    wins(games)
    (games / "000002.jsonl").rename(games / f"{name}.jsonl")
    for number, data in zip((6, 8 if name == "000007" else 7), duels(7)[5:], strict=True):
        path = next_file(games)
        path.write_bytes(data)
        assert path.stem == f"{number:06}"
        Records(games).prune(0)
    assert (name in recordings(games), wins(games)["Ana"]) == (True, 7)


def test_a_folder_with_no_stored_number_tells_a_date_from_a_game(tmp_path):
    save(tmp_path, duels(2), first=5000)
    save(tmp_path, duels(4)[2:], first=20261225)
    save(tmp_path, [one_duel()], first=5040)
    assert next_file(tmp_path).name == "005041.jsonl"


def test_a_number_is_never_used_again(games):
    wins(games)
    for path in games.glob("*.jsonl"):
        path.unlink()
    assert next_file(games).name == "000006.jsonl"


def test_numbers_go_on_past_six_digits(tmp_path):
    given = Numbering(999_998)
    Database(tmp_path).run(lambda tables: tables.keep("table", "numbering", given), lasting=True)
    for data in duels(3):
        next_file(tmp_path).write_bytes(data)
    (tmp_path / "best.jsonl").write_bytes(one_duel())
    assert names(tmp_path) == ["best", "999999", "1000000", "1000001"]


def test_pruning_deletes_the_oldest_until_the_rest_fit(games):
    size = len(one_duel())
    assert Records(games).prune(5 * size) == 0
    assert Records(games).prune(3 * size - 1) == 3
    assert recordings(games) == ["000004", "000005"]


def test_every_record_and_number_outlives_pruning(tmp_path):
    before = standings(save(tmp_path / "whole", EVENING))
    pruned = save(tmp_path / "pruned", EVENING)
    Records(pruned).prune(0)
    assert recordings(pruned) == ["000004"]
    assert standings(pruned) == before
    assert names(pruned) == names(tmp_path / "whole")


def test_pruning_spares_what_the_table_did_not_number_or_cannot_read(games):
    (games / "best.jsonl").write_bytes(one_duel())
    save(games, [b"nonsense\n"], first=2)
    Records(games).prune(0)
    assert recordings(games) == ["000002", "000005", "best"]


def test_a_file_with_a_pruned_games_number_is_another_game_and_is_kept(games):
    Records(games).prune(0)
    save(games, [one_duel("Ben", "Ana")])
    Records(games).prune(0)
    assert (wins(games), recordings(games)) == ({"Ana": 5, "Ben": 1}, ["000001", "000005"])
    assert len(set(names(games))) == 6


def test_readers_and_pruners_at_once_always_see_every_game_once(tmp_path):
    save(tmp_path, duels(60))
    size = len(one_duel())

    def prune_and_count(limit):
        Records(tmp_path).prune(limit * size)  # each its own object, as in another process
        found = standings(tmp_path)
        return found.players[0].wins, *found.warnings

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(prune_and_count, range(60, 0, -3))) == {(60,)}
    assert len(recordings(tmp_path)) == 3


def test_a_read_only_folder_is_indexed_once_in_memory(games, read_only, reads):
    read_only()
    records = Records(games)
    assert [records.ask(replies.standings, ENGLISH).games for _ in range(2)] == [5, 5]
    assert (len(reads), len(list(games.iterdir()))) == (5, 5)


def test_nothing_is_deleted_from_a_folder_that_cannot_be_written(games, read_only):
    wins(games)
    read_only()
    with pytest.raises(UserError, match="cannot be written"):
        Records(games).prune(0)
    assert len(recordings(games)) == 5


def test_a_folder_that_cannot_be_written_shows_games_that_are_new_to_its_database(
    games, read_only, reads
):
    Records(games).prune(0)
    save(games, [one_duel("Cleo")], first=6)
    reads.clear()
    read_only()
    assert (wins(games), reads) == ({"Ana": 5, "Cleo": 1, "Ben": 0}, [b"000006.jsonl"])


def test_a_running_table_sees_what_is_added_renamed_and_removed(games):
    records = Records(games)
    for change, count in (
        (lambda: None, 5),
        (lambda: save(games, [one_duel("Cleo")], first=6), 6),
        (lambda: (games / "000002.jsonl").rename(games / "best.jsonl"), 6),
        (lambda: (games / "000003.jsonl").unlink(), 5),
        (lambda: (games / "records.db").unlink(), 5),
    ):
        change()
        assert records.ask(replies.standings, ENGLISH).games == count

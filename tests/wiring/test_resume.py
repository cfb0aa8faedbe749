import json
import os
import threading

import pytest
from msgspec.structs import replace

from jstotem.config import schema
from jstotem.controller.actions import Player
from jstotem.rules.replay import Recording
from jstotem.storage.folder import load_recording
from tests.support.deals import DUEL, dump_any_format
from tests.support.table import Table


@pytest.fixture
def game(tmp_path):
    """A game broken off with a duel on the table."""
    with Table(tmp_path) as table:
        table.deal(DUEL, names={1: "Ana"})
        table.flip(1, 2)
    return tmp_path / "games" / "000001.jsonl"


def go_on_and_win(table):
    assert (table.scene.phase, table.scene.pause_reason) == ("paused", "restart")
    table.tap("table")
    table.until(lambda scene: scene.phase == "play")
    table.grab(1)
    assert table.result()["calls"] == [{"call": "duel", "seat": 1, "by": "first"}]


def test_the_table_comes_back_paused_at_the_same_game(tmp_path, game):
    with Table(tmp_path) as table:
        assert table.seat(1).name == "Ana"
        go_on_and_win(table)
    assert list(game.parent.glob("*.jsonl")) == [game]


def test_a_game_from_before_an_upgrade_goes_on_in_format_1(tmp_path, game):
    played = load_recording(game).recording
    game.write_bytes(dump_any_format(Recording(replace(played.deal, format=1), played.inputs)))
    with Table(tmp_path) as table:
        table.tap("table")
        table.until(lambda scene: scene.phase == "play")
        table.grab(None, (0, 1, 2, 7, 8))
        assert [hand.rings for hand in table.scene.prompt.grab.hands] == [(0, 1, 2, 7, 8)]
        table.hold(2)
        table.until(lambda scene: scene.call)
        assert table.result()["calls"] == [{"call": "duel", "seat": 2, "by": "claim"}]
    keys = {key for line in game.read_text().splitlines()[1:] for key in json.loads(line)}
    assert keys == {"t", "type", "seat", "rings"}


def test_or_starts_afresh(tmp_path, game):
    with Table(tmp_path) as table:
        table.hold("table")
        table.hold("table")
        assert table.scene.phase == "lobby"
    assert load_recording(game).recording.ended
    with Table(tmp_path) as table:
        assert table.scene.phase == "lobby"


@pytest.mark.parametrize("tail", [b'{"t": 9000, "type": "tou', b'{"t": 9' + bytes(500), bytes(99)])
def test_a_torn_last_line_is_dropped(tmp_path, game, tail, caplog):
    game.write_bytes(game.read_bytes() + tail)
    with Table(tmp_path) as table:
        go_on_and_win(table)
    assert ("line 4: cut short" in caplog.text) == bool(tail.strip(b"\0"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_game_that_an_editor_saved_goes_on(tmp_path, game, encoding):
    game.write_bytes(game.read_text("utf-8").rstrip().encode(encoding))
    with Table(tmp_path) as table:
        go_on_and_win(table)


def test_a_damaged_file_is_set_aside_and_never_overwritten(tmp_path, game):
    damaged = game.read_bytes().replace(b'"flip"', b'"fl\xff\0"', 1)
    game.write_bytes(damaged)
    game.with_suffix(".damaged").write_text("an earlier one")
    with Table(tmp_path) as table:
        assert (table.scene.phase, table.faults) == ("lobby", ["damaged-file"])
        table.deal(DUEL)
        assert table.faults == []
    assert game.with_suffix(".damaged").read_text() == "an earlier one"
    assert game.with_suffix(".damaged1").read_bytes() == damaged
    assert [path.name for path in game.parent.glob("*.jsonl")] == ["000002.jsonl"]


def test_an_open_question_is_asked_again(tmp_path):
    with Table(tmp_path) as table:
        table.deal(DUEL)
        table.flip(1, 2)
        table.grab(None, ms=3000)
    with Table(tmp_path) as table:
        table.tap("table")
        table.until(lambda scene: scene.prompt)
        assert table.scene.prompt.seconds_left == 5


def test_a_game_for_seats_that_the_table_no_longer_has_is_put_away(tmp_path):
    with Table(tmp_path) as table:
        table.deal({1: "1-green", 8: "2-green"})
    with Table(tmp_path, buttons=schema.Buttons(backend="mock", seats=(5, 6))) as table:
        assert table.scene.phase == "lobby" and table.recorded().ended


def test_names_are_kept_and_damaged_preferences_are_set_aside(tmp_path):
    with Table(tmp_path) as table:
        table.act(Player(2, name="Zoë"))
    with Table(tmp_path) as table:
        assert table.seat(2).name == "Zoë"
    (tmp_path / "preferences.json").write_text("[" * 100_000)
    with Table(tmp_path) as table:
        assert (table.seat(2).name, table.faults) == ("Zoë", ["damaged-file"])
    assert (tmp_path / "preferences.damaged").stat().st_size == 100_000


def test_every_line_is_synced_soon_and_never_by_the_loop_or_the_writer(tmp_path, monkeypatch):
    synced, threads, fsync = threading.Condition(), set(), os.fsync
    sizes = []

    def watched(descriptor):
        size = os.fstat(descriptor).st_size
        fsync(descriptor)
        with synced:
            threads.add(threading.current_thread().name)
            sizes.append(size)
            synced.notify_all()

    monkeypatch.setattr(os, "fsync", watched)
    with Table(tmp_path) as table:
        table.deal(DUEL)
        with synced:
            threads.discard("recorder")  # at the deal it notes which game is on
        table.flip(1, 2)
        table.recorded()
        size = (table.games / "000001.jsonl").stat().st_size
        with synced:
            assert synced.wait_for(lambda: size in sizes, 30)
        assert threads - {"chores_0"} == {"syncer"}  # that one stores the guest list

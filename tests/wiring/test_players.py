"""Who is who at a running table, and what it stores about them."""

import errno
import os
from datetime import datetime

import pytest

from jstotem.controller.actions import Command, Player, Sit
from jstotem.drivers import calendar
from jstotem.errors import UserError
from jstotem.rules import recording
from jstotem.storage import files
from tests.support.deals import DUEL, scripted
from tests.support.evening import save
from tests.support.records import jstotem, listed, recordings, values
from tests.support.table import Table


def seats(table, *numbers):
    return [(table.seat(n).name, table.seat(n).handicap) for n in numbers]


def play(table, meaning=None, **names):
    """Deals to these people at seats 1 up, and puts the game away."""
    for seat, name in enumerate(names.values(), 1):
        table.act(Sit(seat, "person"))
        if name is not None:
            table.act(Player(seat, name, meaning=meaning))
    table.act(Command("deal"))
    assert table.scene.phase != "lobby"
    table.call(table.game_loop.change, table.game_loop.controller.put_away)
    table.game_loop.saving.recorder.flush()


def played(table):
    return {player.name: player.games for player in values(table.games).players}


def test_typing_or_correcting_a_name_keeps_the_seats_head_start(tmp_path):
    with Table(tmp_path) as table:
        table.act(Player(1, handicap=50))
        for name in ("M", "Mai", "Mia"):
            table.act(Player(1, name))
            assert seats(table, 1) == [(name, 50)]


def test_people_who_swap_seats_take_their_own_head_starts_and_records(tmp_path):
    with Table(tmp_path) as table:
        table.act(Player(1, "Mia", 50))
        play(table, a=None, b="Dad")
        play(table, "known", a="Dad", b="Mia")
        assert seats(table, 1, 2) == [("Dad", 0), ("Mia", 50)]
        assert played(table) == {"Dad": 2, "Mia": 2}


def test_two_people_share_a_name_and_not_their_records(tmp_path):
    with Table(tmp_path) as table:
        play(table, a="Sam", b="sam")
        table.act(Player(2, handicap=25))
        assert seats(table, 1, 2) == [("Sam", 0), ("sam 2", 25)]
        assert played(table) == {"Sam": 1, "sam 2": 1}


def test_a_rename_in_a_terminal_reaches_the_table_and_frees_the_old_name(tmp_path):
    with Table(tmp_path) as table:
        table.act(Sit(1, "person"))
        table.act(Player(1, "Zeo", 50))
        play(table, a=None, b="Ben")
        jstotem("players", "rename", "Zeo", "Zoe", "--dir", table.games)
        table.settle_records()
        assert seats(table, 1) == [("Zoe", 50)]
        play(table, a=None, b="Zeo")
        assert played(table) == {"Zoe": 2, "Ben": 1, "Zeo": 1}
    jstotem("players", "rename", "Zoe", "Zoë", "--dir", table.games)
    with Table(tmp_path) as table:
        assert seats(table, 1, 2) == [("Zoë", 50), ("Zeo", 0)]
        jstotem("undo", "--dir", table.games)
        table.settle_records()
        assert seats(table, 1) == [("Zoe", 50)]


def test_naming_the_games_of_a_seat_names_its_player_and_not_the_next(tmp_path):
    with Table(tmp_path) as table:
        play(table, a=None, b="Ben")
        jstotem("players", "rename", "Seat 1", "Ana", "--dir", table.games)
        table.settle_records()
        play(table, a=None, b=None)
        table.act(Sit(1, "nobody"))
        play(table, a=None, b=None)
        assert played(table) == {"Ana": 2, "Ben": 3, "Seat 1": 1}


def test_a_latecomer_is_named_during_a_game_and_a_player_in_it_is_not(tmp_path):
    with Table(tmp_path) as table:
        table.deal(DUEL)
        for seat in (1, 5):
            table.act(Player(seat, "Late"))
        assert [table.seat(seat).name for seat in (1, 5)] == ["", "Late"]


def test_a_pi_with_no_clock_dates_its_games_once_a_page_tells_the_time(tmp_path, monkeypatch):
    monkeypatch.setattr(calendar, "DEVICE_TREE", tmp_path)
    monkeypatch.setattr(calendar, "SYNCHRONISED", tmp_path / "synchronized")
    with Table(tmp_path) as table:
        play(table, a="Ana", b="Ben")
        assert table.recorded().date == ""
        table.wait(5000)
        now = datetime.fromisoformat("2031-05-06T21:00:05+02:00")
        table.call(table.game_loop.saving.upkeep.tell_time, now)
        play(table, a=None, b=None)
        table.settle_records()
        assert [game.date[:18] + game.date[19:] for game in listed(table.games)] == [
            "2031-05-06T21:00:0+02:00"
        ] * 2
        calendar.SYNCHRONISED.touch()
        play(table, a=None, b=None)
        assert table.recorded().date[:3] == str(datetime.now().year)[:3]


def test_all_that_a_full_disk_refused_is_saved_once_there_is_room(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def write(descriptor, data, real=os.write):
        return full() if data[:1] == b"{" else real(descriptor, data)

    with Table(tmp_path) as table:
        with monkeypatch.context() as disk:
            disk.setattr(files, "replace_whole", full)
            disk.setattr(os, "write", write)
            play(table, a="Ana", b="Ben")
            play(table, a="Cleo", b=None)
            table.settle_records()
            assert table.faults == ["disk"]
        table.settle_records()
        assert (table.faults, played(table)) == ([], {"Ana": 1, "Ben": 2, "Cleo": 1})
        assert recordings(table.games) == ["000001", "000002"]
    with Table(tmp_path) as table:
        assert table.seat(1).name == "Cleo"


def test_a_second_table_on_one_folder_is_refused(tmp_path):
    with Table(tmp_path), pytest.raises(UserError, match="already running") as refusal:
        Table(tmp_path, plugged=False)
    assert refusal.value.exit_status == 2


def test_the_real_table_leaves_a_game_of_the_virtual_one_alone(tmp_path):
    game = scripted(DUEL)
    game.virtual = True
    save(tmp_path / "games", [recording.dump(game)])
    with Table(tmp_path) as table:
        assert table.scene.phase == "lobby"
    assert (table.games / "000001.jsonl").read_bytes() == recording.dump(game)

"""The table knows which game is on, and gives nobody its recording, which holds the draw piles."""

import threading
import zipfile

import pytest

from jstotem.controller.actions import Command
from jstotem.records import replies
from jstotem.storage import files, recorder
from jstotem.storage.records import Records
from tests.support.deals import DUEL
from tests.support.records import jstotem, recordings
from tests.support.table import Table


def is_given_out(table, game="1"):
    """As a download, or in the page's backup."""
    table.game_loop.saving.recorder.flush()
    table.game_loop.saving.upkeep.back_up(table.games.with_name("table.zip"))
    with zipfile.ZipFile(table.games.with_name("table.zip")) as backup:
        in_backup = f"games/{game:0>6}.jsonl" in backup.namelist()
    try:
        Records(table.games).ask(replies.recording, game)
    except replies.StillOn:
        assert not in_backup
        return False
    assert in_backup
    return True


def test_it_stays_secret_and_comes_back_after_simulate_shared_the_folder(tmp_path):
    with Table(tmp_path) as table:
        table.deal(DUEL)
        jstotem("simulate", "--games", 2, "--seed", 1, "--record", table.games)
        table.flip(1)
        assert (is_given_out(table, "1"), is_given_out(table, "2")) == (False, True)
    Records(table.games).prune(0)
    assert recordings(table.games) == ["000001", "000003"]
    with Table(tmp_path) as table:
        assert (table.scene.phase, table.scene.pause_reason) == ("paused", "restart")


@pytest.mark.parametrize("challenged", [False, True])
def test_it_stays_secret_at_the_result_until_it_is_put_away(tmp_path, challenged):
    with Table(tmp_path) as table:
        table.deal({1: "7-green", 2: "7-purple 2-green 3-green"})
        table.flip(1, 2)
        table.grab(1)
        table.wait(3000)
        assert table.scene.phase == "result"
        if challenged:
            table.act(Command("challenge"))
        assert not is_given_out(table)
        table.call(table.game_loop.change, table.game_loop.controller.put_away)
        assert is_given_out(table)


def test_a_call_is_synced_as_soon_as_it_is_written(tmp_path, monkeypatch):
    has_the_grab = threading.Event()
    monkeypatch.setattr(recorder, "SYNC_GAP_S", 3600)
    monkeypatch.setattr(
        files, "sync", lambda path: b"touch" in path.read_bytes() and has_the_grab.set()
    )
    with Table(tmp_path) as table:
        table.deal(DUEL)
        table.flip(1, 2)
        table.grab(1)
        assert has_the_grab.wait(30)

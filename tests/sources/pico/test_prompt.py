"""A Pico that an editor has left at MicroPython's prompt, through the real wiring."""

import pytest

from jstotem.config import schema
from tests.support.deals import DUEL
from tests.support.prompt import stop_at_the_prompt
from tests.support.table import Table


@pytest.mark.parametrize("sensor", ["pico", "hub"])
@pytest.mark.parametrize("left", ["empty", "raw", "half-typed", "unclosed"])
def test_it_is_started_again_once(tmp_path, sensor, left):
    with Table(tmp_path, plugged=False, totem=schema.Totem(sensor=sensor)) as table:
        restarts = stop_at_the_prompt(table.peer, table.loop, hub=sensor == "hub", left=left)
        table.peer.plug_in()
        table.wait(5000)
        assert table.faults == []
        table.wait(20_000)
        assert len(restarts) == 1


def test_in_a_game_play_goes_on_and_nobody_is_penalised(tmp_path):
    with Table(tmp_path, totem=schema.Totem(sensor="pico")) as table:
        table.deal(DUEL)
        table.flip(1)
        stop_at_the_prompt(table.peer, table.loop, hub=False)
        table.wait(8000)
        assert (table.scene.phase, table.faults) == ("paused", [])
        table.tap("table")
        table.flip(2)
        assert [(table.seat(n).draw, table.seat(n).face_up) for n in (1, 2)] == [(2, 1), (2, 1)]

"""With the players' own cards: switch on and play."""

import pytest

from jstotem.config import schema
from jstotem.rules.settings import Settings
from jstotem.show.words import ENGLISH, caption
from tests.support.table import Table


def starter(folder):
    return Table(
        folder,
        rules=Settings(cards="real"),
        totem=schema.Totem(sensor="pico"),
        buttons=schema.Buttons(backend="mock", seats=(5, 6, 12, 13)),
        leds=schema.Leds(enabled=False, plain=(10, 9, 11, 26)),
    )


@pytest.fixture
def table(tmp_path):
    with starter(tmp_path) as table:
        table.until(lambda scene: scene.on_duty, 1500)
        yield table


def heard(table):
    cues, table.cues = table.cues, []
    return [(cue.sound, " ".join(cue.speech)) for cue in cues if cue.sound != "on-duty"]


def race(table, gap_ms):
    table.until(lambda scene: scene.on_duty, 2000)
    heard(table)
    for after, rings in ((0, (0, 1, 2, 3)), (gap_ms, (0, 1, 2, 3, 6, 7, 8, 9)), (900, ())):
        table.touch(None, rings, after=after)
    table.wait(950)


def join_and_deal(table):
    for switch in (1, 2, 3, "table"):
        table.tap(switch)
    table.until(lambda scene: scene.phase == "play" and scene.on_duty, 1000)


def test_it_referees_with_no_press_and_speaks_only_of_close_grabs(table):
    race(table, 400)
    assert heard(table) == [("win", "")]
    race(table, 10)
    assert heard(table) == [("win", "Lower hand!")]
    race(table, 110)
    assert heard(table) == [("win", ""), (None, "Lower hand!")]
    assert caption(table.scene, ENGLISH).title == "Lower hand!"
    assert not any(scene.prompt for scene in table.scenes)
    assert not list(table.games.glob("*.jsonl"))


def test_a_lone_grab_just_after_a_duel_is_heard_and_can_be_marked(table):
    race(table, 400)
    table.until(lambda scene: scene.on_duty, 1000)
    heard(table)
    table.grab(None)
    table.tap("table")
    assert heard(table) == [("win", ""), ("mistake", "")]


def test_a_claim_is_kept_through_the_fetching_of_the_pot_and_a_mark_on_that(table):
    join_and_deal(table)
    race(table, 400)
    table.tap(2)
    assert heard(table)[-1] == ("done", "")
    table.wait(2000)
    table.grab(None)
    table.tap("table")
    calls = [(call["call"], call.get("seat")) for call in table.result()["calls"]]
    assert calls == [("grab", 2), ("mistake", None)]


def test_a_press_that_passes_the_turn_light_on_is_no_claim(table):
    join_and_deal(table)
    table.tap(1)
    race(table, 400)
    table.until(lambda scene: scene.on_duty)
    table.tap(2)
    assert (table.scene.turn, table.result()["calls"][0].get("seat")) == (3, None)


def test_a_game_goes_on_by_itself_after_a_power_cut_and_a_pulled_cable(tmp_path):
    with starter(tmp_path) as table:
        table.until(lambda scene: scene.on_duty)
        join_and_deal(table)
    with starter(tmp_path) as table:
        table.until(lambda scene: scene.phase == "play" and scene.on_duty, 1500)
        table.peer.unplug()
        table.until(lambda scene: scene.phase == "paused")
        table.peer.plug_in()
        table.until(lambda scene: scene.phase == "play" and scene.on_duty)

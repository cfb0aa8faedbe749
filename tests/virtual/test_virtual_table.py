"""`jstotem play`'s wiring, without a browser."""

import asyncio
from random import Random
from statistics import median

import pytest

from jstotem.controller.actions import Command
from jstotem.rules.events import standing_calls
from jstotem.rules.replay import replay
from jstotem.rules.view import view
from jstotem.storage.folder import load_recording
from jstotem.storage.paths import games_directory
from jstotem.virtual.bots import SKILLS, Bots
from jstotem.web.moves import Grip, Knock, Press
from jstotem.wiring.browser_table import virtual_config, virtual_table
from tests.support import virtual
from tests.support.clocks import JumpingLoop
from tests.support.deals import DUEL
from tests.support.play import Play


def play(script, players, bots, seed=1):
    """Gives the recording of the game that the script played, and its last live state."""
    config = virtual_config(0)

    async def at_the_table():
        async with virtual_table(config, players, bots, seed) as table:
            before_jump = asyncio.get_running_loop().before_jump
            before_jump.append(table.game_loop.saving.recorder.flush)
            await asyncio.sleep(0.2)
            table.game_loop.act(Command("deal"))
            await script(table)
            before_jump.clear()
            return table.game_loop.controller.game.state

    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        live = runner.run(at_the_table())
    return load_recording(max(games_directory(config).glob("*.jsonl"))).recording, live


@pytest.mark.long
def test_bots_finish_a_live_game_through_pins_and_serial_lines_and_its_replay_agrees():
    async def watch(table):
        for second in range(3600):
            await asyncio.sleep(1)
            assert not table.game_loop.stopped.done()
            if second % 50 == 20:  # in the middle of whatever they are doing
                table.game_loop.act(Command("pause"))
                await asyncio.sleep(2)
                table.game_loop.act(Command("resume"))
            if table.game_loop.scene.phase == "result":
                return

    recorded, live = play(watch, 5, 5)
    replayed, events = replay(recorded)
    assert live.table.over and live.table.left == () and replayed.table == live.table
    assert {"duel", "fast-grab"} <= {call.kind for call in standing_calls(events)}
    assert recorded.ended


def test_a_person_flips_grips_and_knocks_over():
    async def person(table):
        for moves in ([Grip(1, (1, 2))], [Knock(2)]):
            await asyncio.sleep(3)
            seat = table.game_loop.scene.turn
            for move in (Press(seat, True), Press(seat, False), *moves, Grip(1, ())):
                virtual.move(table, move)
                await asyncio.sleep(0.4)

    calls = standing_calls(replay(play(person, 2, 0)[0])[1])
    assert [(call.kind, call.seat) for call in calls] == [("mistake", 1), ("knock-over", 2)]


def test_the_same_seed_deals_the_same_cards(tmp_path_factory, monkeypatch):
    async def nothing(_):
        pass

    def deal(seed):
        # A folder each, or the second table would take up the first one's game.
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        return play(nothing, 4, 3, seed)[0].deal

    first, again, other = map(deal, (5, 5, 6))
    assert first == again != other


def test_a_bot_whose_flip_was_lost_tries_again():
    bots = Bots({1: SKILLS["normal"]}, Random(1))
    bots.look(view(Play(DUEL).game), 0)
    first, second = bots.take(), bots.take()
    assert first.seat == second.seat == 1 and second.at > first.at


def test_the_three_levels_of_bot_differ_in_speed():
    seen = view(Play(DUEL).flip(1, 2).game)

    def reaction_ms(level, seed):
        bots = Bots({2: SKILLS[level]}, Random(seed))
        bots.look(seen, seen.revealed_at)
        return ((bots.next_at or 10**9) - seen.revealed_at) / 1000

    easy, normal, hard = (median(reaction_ms(level, n) for n in range(99)) for level in SKILLS)
    assert easy > 1.3 * normal > 1.3**2 * hard > 500

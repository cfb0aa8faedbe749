"""The virtual table through an evening: restarts, empty chairs and the bots' remainder."""

import asyncio
import re
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from functools import partial

import aiohttp
import pytest

from jstotem.controller.actions import Break, Command, Sit
from jstotem.rules.replay import replay
from jstotem.show.words import ENGLISH, caption
from jstotem.storage.folder import load_recording
from jstotem.storage.paths import games_directory
from jstotem.web.moves import Grip, Press
from jstotem.wiring import sleep
from jstotem.wiring.browser_table import virtual_config, virtual_table
from tests.support import virtual
from tests.support.clocks import JumpingLoop
from tests.support.deals import begin, scripted
from tests.support.virtual import served
from tests.support.visitor import Visitor

CONFIG = virtual_config(0)
BOTS = {
    seat: " ".join(f"{number}-{color}" for number in range(seat, 14))
    for seat, color in ((3, "green"), (4, "orange"), (5, "yellow"))
}


def run(script, players=None, bots=0):
    async def at_the_table():
        async with virtual_table(CONFIG, players, bots, 1) as table:
            before_jump = asyncio.get_running_loop().before_jump
            before_jump.append(table.game_loop.saving.recorder.flush)
            await asyncio.sleep(0.2)
            await script(table, table.game_loop)
            before_jump.clear()
            return table.game_loop.scene

    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        return runner.run(at_the_table())


async def look(*_):
    pass


def seating(scene):
    return {s.seat: "bot" if s.bot else "person" for s in scene.seats if s.next_deal}


def last_game():
    return load_recording(max(games_directory(CONFIG).glob("*.jsonl"))).recording


async def seat_one_goes_out(table, game_loop, bots):
    draw = {1: "17-green", 2: "17-purple 2-purple"} | BOTS
    game_loop.change(partial(begin, game_loop.controller, scripted(draw, bots=bots)))
    await asyncio.sleep(2.5)
    while not game_loop.scene.seats[1].top:
        if (turn := game_loop.scene.turn) not in bots:
            virtual.move(table, Press(turn, True))
            await asyncio.sleep(0.05)
            virtual.move(table, Press(turn, False))
        await asyncio.sleep(0.05)
    for rings in ((1, 2, 3), ()):
        virtual.move(table, Grip(1, rings))
        await asyncio.sleep(0.2)


def test_a_person_who_goes_out_has_won_and_the_bots_finish_at_once():
    cues = []

    async def script(table, game_loop):
        await seat_one_goes_out(table, game_loop, bots=(2, 3, 4, 5))
        assert (
            "Seat 1 has no cards left, and is the winner"
            in caption(game_loop.scene, ENGLISH).detail
        )
        await asyncio.sleep(2)
        game_loop.attach(lambda scene, picture, heard: cues.extend(heard))
        await asyncio.sleep(1)

    scene = run(script)
    assert (caption(scene, ENGLISH).title, scene.may_challenge) == ("Seat 1 wins!", False)
    assert cues[-1].speech[:2] == ("Seat 1", "wins the game") and len(cues) < 4
    game, _ = replay(last_game())
    assert game.table.over and game.now > 20_000_000 and last_game().ended
    assert run(look).score.players[0].points == 4


def test_the_bots_do_not_finish_a_game_in_which_someone_sits_out():
    async def script(table, game_loop):
        await seat_one_goes_out(table, game_loop, bots=(3, 4, 5))
        for action in (Command("pause"), Break(2, away=True), Command("resume")):
            game_loop.act(action)
        await asyncio.sleep(10)

    assert run(script).phase == "play"


def test_a_bots_refused_press_is_not_explained_to_the_people():
    async def script(table, game_loop):
        game_loop.act(Command("deal"))
        for down in (True, False):  # during the 1-2-3
            virtual.move(table, Press(2, down))
            await asyncio.sleep(0.1)

    scene = run(script)
    assert scene.refused.seat == 2 and scene.explained is None


def test_the_seating_is_remembered_unless_another_is_asked_for():
    async def rearrange(_, game_loop):
        for action in (Sit(2, "person"), Sit(3, "nobody"), Sit(7, "bot")):
            game_loop.act(action)

    run(rearrange)
    assert seating(run(look, 3, 3)) == dict.fromkeys((1, 2, 3), "bot")
    assert seating(run(look)) == {1: "person", 2: "person", 4: "bot", 7: "bot"}


def test_a_game_comes_back_with_its_bots_and_its_latecomer():
    async def start(_, game_loop):
        game_loop.act(Command("deal"))
        await asyncio.sleep(12)
        game_loop.act(Sit(6, "person"))

    async def go_on(table, game_loop):
        assert game_loop.scene.pause_reason == "restart"
        assert [s.draw for s in game_loop.scene.seats] == [s.draw for s in before.seats]
        game_loop.act(Break(1, away=True))
        game_loop.act(Command("resume"))
        await asyncio.sleep(12)

    before = run(start)
    after = run(go_on)
    assert [s.draw for s in after.seats[1:]] != [s.draw for s in before.seats[1:]]
    assert seating(after) == {2: "bot", 3: "bot", 4: "bot", 6: "person"}


@pytest.mark.parametrize(("bots", "reason"), [(3, "slept"), (4, None)])
def test_a_sleep_pauses_a_game_that_has_people_in_it(monkeypatch, bots, reason):
    async def nap(_, game_loop):
        game_loop.act(Command("deal"))
        await asyncio.sleep(4)
        monkeypatch.setattr(sleep, "time", lambda: time.time() + 600)
        await asyncio.sleep(0.3)

    assert run(nap, 4, bots).pause_reason == reason


@asynccontextmanager
async def page(url):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}ws") as socket:
        yield Visitor(socket)


def test_the_game_pauses_when_the_last_page_closes():
    async def visit(url):
        async with page(url) as first:
            async with page(url) as second:
                await second.scene_where(lambda scene: scene["may_deal"])
                await second.send("command", name="deal")
                await second.scene_where(lambda scene: scene["phase"] != "lobby")
            await first.scene_where(lambda scene: scene["phase"] == "play")

    with served(speed=4) as table:
        asyncio.run(asyncio.wait_for(visit(table.url), 60))
        while table.scene.phase != "paused":
            time.sleep(0.01)
        assert "The last page was closed." in caption(table.scene, ENGLISH).detail


@pytest.mark.long
def test_a_game_outlasts_a_closed_terminal_a_kill_and_ctrl_c():
    command = [sys.executable, "-u", "-m", "jstotem", "play", "--no-browser", "--port", "0"]

    async def stop_in_play(process, how):
        async with page(re.search(r"http\S+", process.stdout.readline())[0]) as visitor:
            found = await visitor.scene_where(lambda s: s["may_deal"] or s["may_resume"])
            name = "deal" if found["phase"] == "lobby" else "resume"
            await visitor.send("command", name=name)
            await visitor.scene_where(lambda scene: scene["phase"] == "play")
            process.send_signal(how)
            return found["pause_reason"], process.communicate(timeout=60)[0]

    seen = []
    for how in (signal.SIGHUP, signal.SIGKILL, signal.SIGINT):
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                seen.append(asyncio.run(asyncio.wait_for(stop_in_play(process, how), 120)))
            finally:
                process.kill()
    assert [reason for reason, _ in seen] == [None, "restart", "restart"]
    assert "The game is saved." in seen[-1][1]
    assert len(list(games_directory(CONFIG).glob("*.jsonl"))) == 1 and not last_game().ended

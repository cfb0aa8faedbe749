"""`jstotem play --totem`'s wiring, without a browser."""

import asyncio
from functools import partial

import pytest
from click.testing import CliRunner

from jstotem.cli import main
from jstotem.config.laptop import on_a_laptop
from jstotem.config.schema import Config, Web
from jstotem.controller.actions import Sit
from jstotem.errors import UserError
from jstotem.storage import thresholds
from jstotem.web.moves import Grip, Press
from jstotem.wiring.browser_table import laptop_table
from tests.support.clocks import JumpingLoop
from tests.support.deals import begin, scripted
from tests.support.peer import Peer


def test_keys_flip_and_claim_and_only_the_real_totem_grabs(tmp_path):
    config = on_a_laptop(Config(web=Web(port=0)), str(tmp_path / "pico"))
    thresholds.keep(config, {"touch_pf": 2})

    async def play():
        loop = asyncio.get_running_loop()
        peer = Peer(loop, tmp_path / "pico", hub=False)
        peer.plug_in()
        async with laptop_table(config, 2, seed=1) as table:
            game_loop = table.game_loop
            keys = game_loop.browsers.open(lambda _: None, local=True)  # as the page does
            loop.before_jump.append(game_loop.saving.recorder.flush)

            async def press(seat, seconds):
                keys.receive(Press(seat, down=True))
                await asyncio.sleep(seconds)
                keys.receive(Press(seat, down=False))
                await asyncio.sleep(0.6)

            await asyncio.sleep(1)
            assert peer.totem.limits["0"] == "002C" * 20
            with pytest.raises(UserError, match="real totem"):
                keys.receive(Grip(1, (2, 3)))
            game_loop.act(Sit(3, "bot"))
            assert not game_loop.scene.seats[2].joined
            deal = scripted({1: "1-green 2-green", 2: "1-purple 3-green"})
            game_loop.change(partial(begin, game_loop.controller, deal))
            for seat in (1, 2):
                while not game_loop.scene.may_flip:
                    await asyncio.sleep(0.1)
                await press(seat, 0.05)
            assert [seat.top for seat in game_loop.scene.seats[:2]] == ["1-green", "1-purple"]
            now = round(loop.time() * 1e6)
            peer.totem.touch(now, None, (2, 3, 4))
            peer.totem.touch(now + 400_000, None, ())
            peer.stir()
            await asyncio.sleep(1.5)
            await press(2, 1.2)
            await asyncio.sleep(1)
            loop.before_jump.clear()
            peer.unplug()
            return game_loop.scene.call

    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        call = runner.run(play())
    assert (call.kind, call.seat) == ("duel", 2)


def test_bots_are_refused():
    ran = CliRunner().invoke(main, ["play", "--totem", "--bots", "1"])
    assert ran.exit_code == 2 and "cannot grab a real totem" in ran.stderr

"""`jstotem run`: the referee with its real devices."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random, SystemRandom
from typing import Any

from msgspec import Struct

from jstotem.config.schema import Config
from jstotem.controller.table_kind import TableKind
from jstotem.drivers import buttons, led_bus, systemd
from jstotem.drivers.audio import Speaker
from jstotem.drivers.leds import Chain, open_spidev
from jstotem.drivers.plain_leds import PlainLeds
from jstotem.drivers.supply import Supply
from jstotem.drivers.voice import Voice
from jstotem.errors import PassingError
from jstotem.sources import open_sensor
from jstotem.storage import thresholds
from jstotem.storage.paths import state_directory
from jstotem.storage.state import only_table
from jstotem.wiring import broker, last_game, listening, outputs, pi_limits
from jstotem.wiring.game_loop import GameLoop
from jstotem.wiring.page import make_page

CHECK_S = 1.0
DEAD_BUTTONS_S = 5.0  # long enough for the players to see why the table restarts
log = logging.getLogger(__name__)


class RealTable(Struct):
    """A running table and its outputs. An output that the config turns off is None."""

    game_loop: GameLoop
    chain: Chain | None = None
    plain_leds: PlainLeds | None = None
    speaker: Speaker | None = None
    url: str | None = None


@asynccontextmanager
async def real_table(
    config: Config,
    *,
    pins: Any = None,
    open_spi: led_bus.SpiOpener = open_spidev,
    supply: Supply | None = None,
    rng: Random | None = None,
) -> AsyncIterator[RealTable]:
    """Opens the devices and runs the referee. The keywords let a test supply fake hardware."""
    config = thresholds.tuned(config)
    async with AsyncExitStack() as stack:
        advice = "stop it, or give this one a `storage.directory` of its own"
        stack.enter_context(only_table(state_directory(config), advice))
        pins = pins or buttons.open_factory(config.buttons.backend)
        game_loop = GameLoop(
            config, pins, partial(open_sensor, config, pins), rng or SystemRandom(), TableKind.REAL
        )
        stack.callback(game_loop.close)
        table = RealTable(game_loop)
        last_game.carry_on(game_loop)
        voice = Voice()
        stack.callback(voice.close)
        if config.leds.enabled:
            device = led_bus.opener(config, pins, open_spi)
            table.chain = Chain(config.leds, len(config.seats), game_loop.reporter("leds"), device)
            stack.callback(table.chain.close)
            outputs.light(game_loop, table.chain)
        if config.leds.plain:
            table.plain_leds = PlainLeds(config.leds.plain, pins)
            stack.callback(table.plain_leds.close)
            outputs.light_plain(game_loop, table.plain_leds)
        if config.sound.output != "none":
            table.speaker = Speaker(config.sound, voice, game_loop.reporter("no-sound"))
            stack.callback(table.speaker.close)
            outputs.sound(game_loop, table.speaker)
        if config.web.enabled:
            page = make_page(stack, game_loop, voice)
            table.url = await listening.keep_trying(stack, page, game_loop)
        broker.publish_events(stack, game_loop)
        game_loop.wake()
        asyncio.get_running_loop().call_soon(outputs.rehearse, game_loop, voice)  # once ready
        health = asyncio.create_task(_watch_health(game_loop, supply or Supply()))
        stack.callback(health.cancel)
        stack.callback(asyncio.create_task(pi_limits.watch(game_loop)).cancel)
        stack.callback(game_loop.stop)  # first, so that nothing is sent to a closed output
        yield table


async def _watch_health(game_loop: GameLoop, supply: Supply) -> None:
    """Watches the supply and the buttons' thread, and feeds systemd's watchdog.

    It runs on the loop, so a frozen loop stops feeding the watchdog.
    """
    low = False
    while game_loop.buttons.switches.alive:
        systemd.notify("WATCHDOG=1")
        if supply.low != low:
            low = not low
            game_loop.report("low-voltage", "" if low else None)
        await asyncio.sleep(CHECK_S)
    # lgpio starts its thread on import, so only a new process gets the buttons back.
    game_loop.report("buttons-dead", "")
    await asyncio.sleep(DEAD_BUTTONS_S)
    game_loop.stop(PassingError("the GPIO thread has died; start again to go on with the game"))

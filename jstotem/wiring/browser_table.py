"""`jstotem play`: the two tables that are played on a page, with a virtual totem or a real one."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random

from msgspec import Struct

from jstotem.config import schema
from jstotem.config.schema import Config
from jstotem.controller.modes import Mode
from jstotem.controller.table_kind import TableKind
from jstotem.drivers.voice import Voice
from jstotem.preferences import Seating
from jstotem.show.cues import Cue
from jstotem.show.picture import Picture
from jstotem.show.scene import Scene
from jstotem.sources import open_sensor
from jstotem.sources.pico.source import PicoSource
from jstotem.storage import thresholds
from jstotem.storage.paths import state_directory
from jstotem.storage.state import only_table
from jstotem.virtual.bots import SKILLS
from jstotem.virtual.pins import Contacts
from jstotem.virtual.remainder import Remainder
from jstotem.virtual.world import World
from jstotem.web.server import Page
from jstotem.wiring import broker, last_game, listening, outputs
from jstotem.wiring.game_loop import GameLoop
from jstotem.wiring.page import make_page
from jstotem.wiring.sleep import watch_for_sleep


class BrowserTable(Struct):
    """A running table whose page is at `url`."""

    game_loop: GameLoop
    url: str
    page: Page


def virtual_config(port: int) -> Config:
    """Returns the config of a table whose buttons and totem are simulated."""
    return Config(
        buttons=schema.Buttons(backend="mock"),
        totem=schema.Totem(path_delay_ms=0),
        web=schema.Web(port=port),
    )


@asynccontextmanager
async def virtual_table(
    config: Config, players: int | None, bots: int, seed: int | None
) -> AsyncIterator[BrowserTable]:
    """Runs the referee with simulated devices and bots. Raises OSError if the page cannot listen.

    `players` counts the bots too. If it is None, the seats are taken as they were last time.
    """
    async with AsyncExitStack() as stack:
        stack.enter_context(_lock_state(config))
        # The bots draw from a stream of their own, so a seed gives the same deals whatever they do.
        bots_rng = Random(None if seed is None else f"bots {seed}")
        world = World(config, bots_rng)
        totem = partial(PicoSource, config, world)
        game_loop = GameLoop(config, world.contacts.factory, totem, Random(seed), TableKind.VIRTUAL)
        stack.callback(game_loop.close)
        controller = game_loop.controller
        asked = None if players is None else _seating(players, bots)
        _take_seats(game_loop, asked, controller.guests.seating or _seating(4, bots=3))
        remainder = Remainder(controller, world, game_loop.change, bots_rng)
        stack.callback(remainder.close)

        def let_bots_look(scene: Scene, _: Picture, __: Sequence[Cue]) -> None:
            skill = SKILLS[scene.options.bot_level]
            world.watch(controller.game, skill)
            remainder.watch(skill)

        game_loop.attach(let_bots_look)
        yield await _open(stack, game_loop)


@asynccontextmanager
async def laptop_table(
    config: Config, players: int | None, seed: int | None
) -> AsyncIterator[BrowserTable]:
    """Runs the referee with a real totem on USB. Raises OSError if the page cannot listen.

    If `players` is None, the seats are taken as they were last time.
    """
    config = thresholds.tuned(config)
    pins = Contacts(config.buttons).factory
    async with AsyncExitStack() as stack:
        stack.enter_context(_lock_state(config))
        totem = partial(open_sensor, config, pins)
        game_loop = GameLoop(config, pins, totem, Random(seed), TableKind.LAPTOP)
        stack.callback(game_loop.close)
        last = game_loop.controller.guests.seating
        usual = last if set(last.values()) == {"person"} else _seating(2)
        _take_seats(game_loop, None if players is None else _seating(players), usual)
        yield await _open(stack, game_loop)


def _lock_state(config: Config) -> AbstractContextManager[None]:
    advice = "stop it, or set XDG_STATE_HOME to another folder for this one"
    return only_table(state_directory(config), advice)


def _seating(players: int, bots: int = 0) -> Seating:
    return {seat: "bot" if seat > players - bots else "person" for seat in range(1, players + 1)}


def _take_seats(game_loop: GameLoop, asked: Seating | None, usual: Seating) -> None:
    """Seats the players. If a broken-off game comes back, `asked` applies to the next deal."""
    game_loop.controller.seat(usual if asked is None else asked)
    last_game.carry_on(game_loop)
    if asked:
        game_loop.controller.seat(asked)


async def _open(stack: AsyncExitStack, game_loop: GameLoop) -> BrowserTable:
    """Starts the page, the voice and the game loop."""
    controller = game_loop.controller

    def put_result_away() -> None:
        if controller.mode is Mode.RESULT:
            controller.put_away()

    stack.callback(put_result_away)
    voice = Voice()
    stack.callback(voice.close)
    page = make_page(stack, game_loop, voice)
    url = await listening.with_loopback(page, game_loop.config.web)
    broker.publish_events(stack, game_loop)
    outputs.rehearse(game_loop, voice)
    game_loop.wake()
    pause = partial(game_loop.change, partial(controller.pause, "slept"))
    stack.callback(asyncio.create_task(watch_for_sleep(pause)).cancel)
    stack.callback(game_loop.stop)
    return BrowserTable(game_loop, url, page)

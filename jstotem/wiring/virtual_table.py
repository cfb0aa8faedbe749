"""`jstotem play`: the same referee, with simulated devices beyond its drivers."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random

from msgspec import Struct

from jstotem.config import schema
from jstotem.config.schema import Config
from jstotem.controller.table_kind import TableKind
from jstotem.show.cues import Cue
from jstotem.show.picture import Picture
from jstotem.show.scene import Scene
from jstotem.sources.pico.source import PicoSource
from jstotem.virtual.bots import SKILLS
from jstotem.virtual.remainder import Remainder
from jstotem.virtual.world import World
from jstotem.web.server import Page
from jstotem.wiring.browser_table import lock_state, open_page, seating_of, take_seats
from jstotem.wiring.game_loop import GameLoop

USUAL_SEATING = seating_of(4, bots=3)


class VirtualTable(Struct):
    game_loop: GameLoop
    world: World
    url: str
    page: Page


def virtual_config(port: int) -> Config:
    return Config(
        buttons=schema.Buttons(backend="mock"),
        totem=schema.Totem(path_delay_ms=0),
        web=schema.Web(port=port),
    )


@asynccontextmanager
async def virtual_table(
    config: Config, players: int | None, bots: int, seed: int | None
) -> AsyncIterator[VirtualTable]:
    """`players` counts the bots too; None seats them as last time.

    Raises OSError if the page cannot listen.
    """
    async with AsyncExitStack() as stack:
        stack.enter_context(lock_state(config))
        # The bots draw from a stream of their own, so a seed gives the same deals whatever they do.
        bots_rng = Random(None if seed is None else f"bots {seed}")
        world = World(config, bots_rng)
        totem = partial(PicoSource, config, world)
        game_loop = GameLoop(config, world.contacts.factory, totem, Random(seed), TableKind.VIRTUAL)
        stack.callback(game_loop.close)
        controller = game_loop.controller
        asked = None if players is None else seating_of(players, bots)
        take_seats(game_loop, asked, controller.guests.seating or USUAL_SEATING)
        remainder = Remainder(controller, world, game_loop.change, bots_rng)
        stack.callback(remainder.close)

        def let_bots_look(scene: Scene, _: Picture, __: Sequence[Cue]) -> None:
            skill = SKILLS[scene.options.bot_level]
            world.watch(controller.game, skill)
            remainder.watch(skill)

        game_loop.attach(let_bots_look)
        yield VirtualTable(game_loop, world, *await open_page(stack, game_loop))

"""`jstotem play --totem`: cards on the page, flips by key, and a real totem on USB."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random

from msgspec import Struct

from jstotem.config.schema import Config
from jstotem.controller.table_kind import TableKind
from jstotem.sources import open_sensor
from jstotem.storage import thresholds
from jstotem.virtual.pins import Contacts
from jstotem.web.server import Page
from jstotem.wiring.browser_table import lock_state, open_page, seating_of, take_seats
from jstotem.wiring.game_loop import GameLoop


class LaptopTable(Struct):
    game_loop: GameLoop
    url: str
    page: Page


@asynccontextmanager
async def laptop_table(
    config: Config, players: int | None, seed: int | None
) -> AsyncIterator[LaptopTable]:
    """With None for `players` they sit as last time. Raises OSError if the page cannot listen."""
    config = thresholds.tuned(config)
    contacts = Contacts(config.buttons)

    async with AsyncExitStack() as stack:
        stack.enter_context(lock_state(config))
        totem = partial(open_sensor, config, contacts.factory)
        game_loop = GameLoop(config, contacts.factory, totem, Random(seed), TableKind.LAPTOP)
        stack.callback(game_loop.close)
        controller = game_loop.controller
        last = controller.guests.seating
        usual = last if set(last.values()) == {"person"} else seating_of(2)
        take_seats(game_loop, None if players is None else seating_of(players), usual)
        yield LaptopTable(game_loop, *await open_page(stack, game_loop))

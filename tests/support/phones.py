"""Tables that phones can join, each in a thread: with no totem, and beside a simulated one."""

import asyncio
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from urllib.parse import urlsplit

from jstotem.config import schema
from jstotem.virtual.pins import Contacts
from jstotem.wiring.real_table import real_table
from tests.support.peer import Peer
from tests.support.virtual import running, served

# A browser takes any name under .localhost to be this machine; the table takes it for a stranger.
NAME = "table.localhost"
WEB = schema.Web(port=0, names=(NAME,))


def _on_the_network(table):
    table.table.game_loop.addresses = lambda: [f"{NAME}:{urlsplit(table.url).port}"]
    return table


@contextmanager
def with_no_totem(**sections):
    with served(players=0, bots=0, web=WEB, **sections) as table:
        yield _on_the_network(table)


@contextmanager
def beside_a_totem(folder):
    """`jstotem run` with a one-Pico totem, two buttons and no LEDs. `touch` puts a hand on it."""
    config = schema.Config(
        buttons=schema.Buttons(backend="mock", seats=(5, 6)),
        totem=schema.Totem(sensor="pico", port=str(folder / "pico")),
        leds=schema.Leds(enabled=False),
        sound=schema.Sound(output="none", voice=False),
        web=WEB,
        storage=schema.Storage(directory=str(folder)),
    )
    peer = None

    @asynccontextmanager
    async def open_table():
        nonlocal peer
        peer = Peer(asyncio.get_running_loop(), folder / "pico", hub=False)
        peer.plug_in()
        try:
            async with real_table(config, pins=Contacts(config.buttons).factory) as table:
                yield table
        finally:
            peer.unplug()

    def touch(rings, ms):
        now = round(asyncio.get_running_loop().time() * 1e6)
        peer.totem.touch(now, None, rings)
        peer.totem.touch(now + ms * 1000, None, ())
        peer.stir()

    with running(open_table) as table:
        table.touch = partial(table.call, touch)
        yield _on_the_network(table)

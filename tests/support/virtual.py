"""`jstotem play`'s own wiring in a thread, for a browser to visit."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from msgspec.structs import replace

from jstotem.wiring.browser_table import virtual_config, virtual_table
from tests.support.clocks import FastLoop
from tests.support.deals import begin, scripted


def move(table, move):
    """Makes it as a page on the table's own machine does. Call it on the table's loop."""
    game_loop = table.game_loop
    if not hasattr(game_loop, "scripted_page"):
        game_loop.scripted_page = game_loop.browsers.open(lambda message: None, True)
    game_loop.scripted_page.receive(move)


class Served:
    def __init__(self, loop, table):
        self._loop, self.table, self.url = loop, table, table.url

    @property
    def scene(self):
        return self.table.game_loop.scene

    def call(self, function, *args):
        """Run it on the table's own thread."""

        async def on_loop():
            return function(*args)

        return asyncio.run_coroutine_threadsafe(on_loop(), self._loop).result(30)

    def set_speed(self, speed):
        """Mind that a press of 50 ms lasts a second at speed 20, and is then a hold."""
        self.call(setattr, self._loop, "speed", speed)

    def act(self, action):
        self.call(self.table.game_loop.act, action)

    def move(self, *moves):
        """Moves given together happen in one instant."""

        def make():
            now = self._loop.time()
            with patch.object(self._loop, "time", lambda: now):
                for each in moves:
                    move(self.table, each)

        self.call(make)

    def move_now(self, each):
        """For a caller that is on the table's thread already."""
        move(self.table, each)

    def deal(self, draw, **options):
        """Start a game from a scripted deal; see `deals.scripted`."""
        game_loop = self.table.game_loop
        self.call(game_loop.change, partial(begin, game_loop.controller, scripted(draw, **options)))


@contextmanager
def served(*, players=4, bots=3, seed=1, speed=1, **sections):
    """`sections` replace those of the config, such as `rules=Settings(...)`."""
    config = replace(virtual_config(0), **sections)
    with running(partial(virtual_table, config, players, bots, seed), speed) as table:
        yield table


@contextmanager
def running(open_table, speed=1):
    loop, started, ended = FastLoop(speed), Future(), Future()

    async def serve():
        async with open_table() as table:
            started.set_result(table)
            await table.game_loop.stopped

    def run():
        try:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                ended.set_result(runner.run(serve()))
        except BaseException as error:
            (ended if started.done() else started).set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    table = started.result(60)
    try:
        yield Served(loop, table)
    finally:
        if not ended.done():
            loop.call_soon_threadsafe(table.game_loop.stop)
        ended.result(60)

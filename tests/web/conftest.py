"""A Page on a loopback port, with lists in place of the table behind it."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp
import pytest
from yarl import URL

from jstotem.config.schema import Config, Web
from jstotem.controller.table_kind import TableKind
from jstotem.preferences import Preferences, options
from jstotem.records.guest_list import GuestList
from jstotem.records.guests import Guests
from jstotem.records.passes import Passes
from jstotem.records.roster import Roster
from jstotem.show.picture import paint
from jstotem.show.scene import Scene, SeatScene
from jstotem.web.server import Page
from tests.support.visitor import PATIENCE, Visitor

CONFIG = Config(web=Web(port=0, names=("table.example",)))
KEY = "0123456789abcdef0123"  # of the read-only address
# Under a name that is not loopback, as a device on the network is.
AFAR = {"Host": "table.example", "Origin": "http://table.example"}


class Hands:
    def __init__(self, moves):
        self.receive = moves.append
        self.close = lambda: moves.append("let go")


class Site:
    def __init__(self, http, kind, config=CONFIG):
        self.http, self.actions, self.moves, self.codes = http, [], [], []
        self.news, self.reachable_at = [], ["table.example"]
        self.guests, self.archive = Guests(GuestList(), Roster(), 0), None
        self.act, self.show_code = self.actions.append, self.codes.append
        self.page = Page(config, kind, self, Passes(watch_code=KEY))

    def open_receiver(self, send, local):
        return Hands(self.moves)

    def addresses(self):
        return self.reachable_at

    def keep_passes(self, passes):
        pass

    def speech(self, fragment):
        return None if fragment == "unready" else f"WAV {fragment}".encode()

    def deserted(self):
        pass

    def take_seat(self, seat, phone, name, known):
        self.guests.take_with_phone(seat, phone, name, known)
        self.news.append((seat, "connected", name))

    def change_phone(self, seat, phone):
        self.guests.change_phone(seat, phone)

    def note_phone(self, seat, change):
        if change == "freed":
            self.guests.leave(seat)
        self.news.append((seat, change))

    def publish(self, *cues, phase="lobby", **fields):
        seats = tuple(SeatScene(seat, joined=seat < 3) for seat in CONFIG.seats)
        scene = Scene(phase, seats, options(CONFIG, Preferences()), **fields)
        self.page.publish(scene, paint(scene, CONFIG.leds, 0), cues)
        self.page.events.show(scene)

    async def get(self, path, **headers):
        async with self.http.get(URL(self.url + path, encoded=True), headers=headers) as response:
            response.body = await response.read()
            return response

    async def visit(self, **headers):
        visitor = Visitor(await self.http.ws_connect(f"{self.url}ws", headers=headers))
        visitor.hello = await visitor.next("hello")
        await visitor.next("frame")
        return visitor

    async def watch(self):
        return await self.visit(**AFAR, Authorization=f"Bearer {KEY}")

    async def stranger(self):
        visitor = Visitor(await self.http.ws_connect(f"{self.url}ws", headers=AFAR))
        await visitor.next("locked")
        return visitor

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.001)


@asynccontextmanager
async def _site(kind):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:
        site = Site(http, kind)
        site.url = await site.page.start()
        site.publish()
        try:
            yield site
        finally:
            await site.page.stop()


@pytest.fixture
def on_site():
    """Runs the coroutine function that it is given against a fresh Site."""

    def run(story, kind=TableKind.VIRTUAL):
        async def tell():
            async with _site(kind) as site:
                await story(site)

        asyncio.run(tell())

    return run

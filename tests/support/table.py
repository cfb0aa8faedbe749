"""`jstotem run`'s own wiring on a clock that jumps, with only the devices faked:
bouncing mock pins, a totem on a real pty, and an SPI device."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial
from random import Random
from secrets import token_hex

from msgspec.structs import replace

from jstotem.config import schema
from jstotem.rules.replay import replay, result
from jstotem.storage.folder import load_recording
from jstotem.virtual.pins import Contacts
from jstotem.wiring.real_table import real_table
from tests.support.clocks import JumpingLoop
from tests.support.deals import begin, scripted
from tests.support.peer import Peer
from tests.support.pixels import FakeSpi, decode

BOUNCE_US = (0, 300, 700, 1900, 2400)  # an odd number of edges ends at the new level


class Table:
    """`sections` replace those of the config. Times are in milliseconds.

    With `plugged=False` nothing is on the cable until `peer.plug_in()`; or, for a peer of your
    own, call `peer.stop()` and `peer.cable.plug_in()`, and use `peer.cable`.
    """

    def __init__(self, folder, *, plugged=True, held=(), seed=1, supply=None, **sections):
        config = schema.Config(
            buttons=schema.Buttons(backend="mock"),
            sound=schema.Sound(output="none", voice=False),
            web=schema.Web(enabled=False),
            storage=schema.Storage(directory=str(folder)),
        )
        config = replace(config, **sections)
        totem = replace(config.totem, port=str(folder / "hub"), path_delay_ms=0)
        self.config = replace(config, totem=totem)
        self.games = folder / "games"
        self.loop = JumpingLoop()
        self.peer = Peer(
            self.loop,
            folder / "hub",
            ticks=(1 << 30) - 9_000_000,
            drift=80e-6,
            hub=totem.sensor == "hub",
        )
        self.contacts, self.spi = Contacts(self.config.buttons), FakeSpi()
        self.cues, self.scenes = [], []
        if plugged:
            self.peer.plug_in()
        for switch in held:
            self.contacts.switch(switch, self.now_us, True)
        self._stack = AsyncExitStack()
        table = real_table(
            self.config,
            pins=self.contacts.factory,
            open_spi=self.spi.open,
            supply=supply,
            rng=Random(seed),
        )
        self.real = self.loop.run_until_complete(self._stack.enter_async_context(table))
        self.game_loop = self.real.game_loop
        self.call(self.game_loop.attach, self._watch)
        self.loop.before_jump.append(self.game_loop.saving.recorder.flush)
        self.wait(200)

    def _watch(self, scene, _, cues):
        self.scenes.append(scene)
        self.cues += cues

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.loop.before_jump.clear()
        self.loop.run_until_complete(self._stack.aclose())
        self.peer.unplug()
        self.loop.close()

    @property
    def now_us(self):
        return round(self.loop.now * 1e6)

    @property
    def scene(self):
        return self.game_loop.scene

    @property
    def faults(self):
        return [fault.kind for fault in self.scene.faults]

    def seat(self, seat):
        return self.scene.seats[seat - 1]

    def lit(self):
        """The LEDs, decoded from the last bytes on the SPI bus."""
        self.real.chain.flush()
        return decode(self.spi.frames[-1], self.config.leds, len(self.config.seats))

    def recorded(self):
        """The last game, as it is on disk."""
        self.game_loop.saving.recorder.flush()
        return load_recording(max(self.games.glob("[0-9]*.jsonl"))).recording

    def result(self):
        return result(*replay(self.recorded()))

    def call(self, function, *args):
        async def on_loop():
            return function(*args)

        return self.loop.run_until_complete(on_loop())

    def act(self, action):
        self.call(self.game_loop.act, action)

    def wait(self, ms):
        self.loop.run_until_complete(asyncio.wait([self.game_loop.stopped], timeout=ms / 1000))
        if self.game_loop.stopped.done():
            self.game_loop.stopped.result()

    def until(self, condition, limit_ms=30_000):
        for _ in range(limit_ms // 20):
            if condition(self.scene):
                return
            self.wait(20)
        raise AssertionError(f"still not so after {limit_ms} ms: {self.scene}")

    def switch(self, switch, closed, after=0):
        for edge, bounce_us in enumerate(BOUNCE_US):
            at = self.now_us + round(after * 1000) + bounce_us
            self.loop.call_at(at / 1e6, self.contacts.switch, switch, at, closed == (edge % 2 == 0))

    def tap(self, switch, ms=80):
        self.switch(switch, True)
        self.switch(switch, False, after=ms)
        self.wait(ms + 40)

    def hold(self, switch):
        self.tap(switch, 1100)

    def open_menu_at(self, item):
        self.hold("table")
        for _ in range(16):
            if self.scene.menu != item:
                self.tap("table")
        assert self.scene.menu == item

    def choose(self, item):
        self.open_menu_at(item)
        self.hold("table")

    def touch(self, seat, rings, after=0):
        self.peer.totem.touch(self.now_us + round(after * 1000), seat, rings)
        self.peer.stir()

    def tilt(self, tilted, after=0):
        self.peer.totem.tilt(self.now_us + round(after * 1000), tilted)
        self.peer.stir()

    def cover_plates(self, *seats):
        self.peer.totem.cover_plates(self.now_us, seats)
        self.peer.stir()
        self.wait(30)

    def grab(self, seat, rings=(3, 4, 5, 6), ms=600):
        self.touch(seat, rings)
        self.touch(seat, (), after=ms)
        self.wait(ms + 40)

    def join(self, seat, name="", known=None):
        """A new phone takes the seat."""
        take = partial(self.game_loop.controller.take_seat, seat, token_hex(), name, known)
        self.call(self.game_loop.change, take)

    def phone(self, seat, change):
        self.call(
            self.game_loop.change, partial(self.game_loop.controller.note_phone, seat, change)
        )

    def settle_records(self):
        """Lets the table save, and hear of corrections. Its threads take no simulated time."""
        saving = self.game_loop.saving
        for _ in range(2):
            self.wait(1000)
            for chores in (saving.upkeep._chores, saving._chores):
                chores.submit(bool).result()
        self.wait(10)

    def flip(self, *seats):
        for seat in seats:
            self.until(lambda scene: scene.may_flip)
            self.tap(seat)

    def deal(self, draw, **options):
        """Start a game from a scripted deal (see `deals.scripted`), and wait out the 1-2-3."""
        start = partial(begin, self.game_loop.controller, scripted(draw, **options))
        self.call(self.game_loop.change, start)
        self.until(lambda scene: scene.phase == "play")

"""In the guest: fingers on the kernel's GPIO lines, the hub on USB, and eyes on the page."""

import asyncio
import json
import os
import time
import tty
from contextlib import suppress
from pathlib import Path

import aiohttp
from programs import report, shell

from jstotem.config.schema import Buttons

try:
    from jstotem.sources.pico.simulated import VirtualTotem
except ImportError:  # 0.1.0 is installed, so the totem has that release's firmware too
    from jstotem.virtual.totem import VirtualTotem

PAGE = "http://127.0.0.1:8080"
GADGET = Path("/sys/kernel/config/usb_gadget/hub")


def now_us():
    return time.monotonic_ns() // 1000


class Hub:
    """The simulated totem, behind the device end of a real USB serial link."""

    def __init__(self):
        self.totem = VirtualTotem(now_us())
        (GADGET / "UDC").write_text("dummy_udc.0")
        self._port = os.open("/dev/ttyGS0", os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        tty.setraw(self._port)
        self._task = asyncio.create_task(self._serve())

    async def _serve(self):
        while True:
            with suppress(BlockingIOError):
                self.totem.receive(os.read(self._port, 4096))
            if said := self.totem.run(now_us()):
                with suppress(BlockingIOError):  # like the hub, it drops what is not taken
                    os.write(self._port, said)
            await asyncio.sleep(max(0, self.totem.next_us - now_us()) / 1e6)

    def unplug(self):
        self._task.cancel()
        (GADGET / "UDC").write_text("\n")
        os.close(self._port)


class Table:
    def __init__(self):
        self.scene = self.hub = self._page = None
        self._said = set()
        self._watcher = asyncio.create_task(self._watch())

    async def _watch(self):
        async with aiohttp.ClientSession() as session:
            while True:
                with suppress(aiohttp.ClientError):
                    async with session.ws_connect(f"{PAGE}/ws") as self._page:
                        async for message in self._page:
                            if message.type is aiohttp.WSMsgType.BINARY:
                                self._see(json.loads(message.data))
                self.scene = None
                await asyncio.sleep(0.2)

    def _see(self, message):
        if view := message.get("view"):
            self.scene = view["scene"]
            print(f"{time.monotonic():.2f}", self.scene["phase"], *faults(self.scene), flush=True)
        for cue in message.get("cues", ()):
            self._said.update(cue["speech"])

    async def speech(self):
        """The start of the WAV file for anything said so far, once espeak-ng has rendered one."""
        async with aiohttp.ClientSession() as session:
            for _ in range(60):
                for key in list(self._said):
                    async with session.get(f"{PAGE}/speech/{key}") as reply:
                        if sound := await reply.read():
                            return sound[:12].decode("latin-1")
                await asyncio.sleep(1)
        return ""

    async def ask(self, **action):
        """As the page does."""
        await self._page.send_json(action)

    async def until(self, condition=lambda _: True, **fields):
        for _ in range(300):
            scene = self.scene
            if scene and fields.items() <= scene.items() and condition(scene):
                return scene
            await asyncio.sleep(0.04)
        raise TimeoutError(f"waited for {fields or condition}, but the scene is {self.scene}")

    def connect(self):
        self.hub = Hub()

    async def plug_in(self):
        await self.until(lambda scene: "totem-absent" in faults(scene))
        self.connect()
        return await self.until(lambda scene: not faults(scene))

    async def tap(self, switch, seconds=0.1):
        """Each end of the press bounces."""
        pull = Path(f"/run/header/sim_gpio{Buttons().pins[switch]}/pull")
        for level, other, wait in (("down", "up", seconds), ("up", "down", 0.1)):
            for bounce in (level, other, level):
                pull.write_text(f"pull-{bounce}")
                await asyncio.sleep(0.001)
            await asyncio.sleep(wait)

    async def hold(self, switch):
        await self.tap(switch, 1.2)

    async def find_in_menu(self, item):
        await self.hold("table")
        for _ in range(16):
            if (await self.until(lambda scene: scene["menu"]))["menu"] == item:
                break
            await self.tap("table")
        return self.scene["menu"]

    async def go_on(self):
        await self.until(phase="paused", faults=[])
        await asyncio.sleep(1)
        await self.tap("table")
        return await self.until(phase="play")

    async def shut_down(self):
        await self.hold("table")
        await self.until(phase="paused")
        report("menu", await self.find_in_menu("shut-down"))
        await self.hold("table")
        await asyncio.sleep(60)
        raise TimeoutError("the guest is still on")

    async def flip(self):
        scene = await self.until(phase="play", may_flip=True)
        await self.tap(scene["turn"])
        return await self.until(lambda now: now["seats"] != scene["seats"])

    async def duel(self, winner, loser, flips=2):
        """The loser's hand lands 60 ms after the winner's."""
        for _ in range(flips):
            await self.flip()
        start = now_us() + 200_000
        for seat, rings, after in ((winner, (5, 6, 7), 0), (loser, (1, 2, 3), 60_000)):
            self.hub.totem.touch(start + after, seat, rings)
            self.hub.totem.touch(start + 500_000, seat, ())
        return await self.until(lambda scene: scene["call"] and not scene["hands"])


async def sound_card():
    # More than one look, since the stream starts again after an underrun.
    status = "cat /proc/asound/card0/pcm0p/sub0/status"
    return await shell(f"for look in 1 2 3 4; do {status}; sleep 0.05; done")


def faults(scene):
    return [fault["kind"] for fault in scene["faults"]]

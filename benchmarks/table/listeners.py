"""How soon an event reaches a listener, and what twenty listeners cost the game."""

import asyncio
import gc
import json
import selectors
import socket
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from urllib.parse import urlsplit

from benchmarks.table import load
from benchmarks.table.devices import gpio_thread, now_us
from benchmarks.table.rig import Rig, Row, measure, spread
from jstotem.config.schema import Switch
from jstotem.show.cues import Cue
from jstotem.show.picture import Picture
from jstotem.show.scene import Scene

LISTENERS = 20
FLIP_EVERY_US = 50_000
_TURNED = b'"name":null,"card":'  # once for each card: two flips can share an event


def events(scale: float, loaded: bool) -> Iterator[Row]:
    count = max(16, int(600 * scale))

    async def job(listeners: int, rig: Rig) -> tuple[list[int], list[int], int]:
        """Each flip's time to the LED frame, each event's from there, and the blocks gained."""
        cards = " ".join(["1-green"] * (count // 8 + 2))
        await rig.deal(dict.fromkeys(range(1, 9), cards), flip_gap_ms=0)
        child = load.start(rig.stack, "-m", __name__, rig.url, str(listeners), str(count))
        assert child.stdout is not None
        await asyncio.to_thread(child.stdout.readline)
        framed: list[int] = []

        def after_the_leds(scene: Scene, _: Picture, __: Sequence[Cue]) -> None:
            while sum(seat.face_up for seat in scene.seats) > len(framed):
                framed.append(now_us())

        rig.game_loop.attach(after_the_leds)
        rng, start = Random(1), now_us() + 500_000
        presses = [start + n * FLIP_EVERY_US + rng.randrange(10_000) for n in range(count)]
        edges: list[tuple[int, Switch, bool]] = [
            (at + later, n % 8 + 1, not later)
            for n, at in enumerate(presses)
            for later in (0, 70_000)
        ]
        before = _blocks()
        with gpio_thread(rig.contacts, edges, 0):
            await rig.until(presses[-1] + 300_000)
        rig.check_playing()
        if len(framed) < count:
            raise RuntimeError(f"only {len(framed)} of the {count} flips were taken")
        gained = _blocks() - before
        heard = json.loads(await asyncio.to_thread(child.stdout.readline))
        return (
            [at - press for at, press in zip(framed, presses, strict=True)],
            [at - frame for times in heard for at, frame in zip(times, framed, strict=True)],
            gained,
        )

    alone, _, gained_alone = measure(partial(job, 0), jitter_us=0, loaded=loaded)
    flips, delays, gained = measure(partial(job, LISTENERS), jitter_us=0, loaded=loaded)
    yield "LED frame to its event, at each of 19 listeners", spread(delays), ""
    yield "edge to LED frame, 20 listeners, one stalled", spread(flips), f"{spread(alone)} none"
    yield f"  memory blocks gained in {count} flips", f"{gained:,}", f"{gained_alone:,} none"


def _blocks() -> int:
    gc.collect()
    return sys.getallocatedblocks()


def _listen(url: str, listeners: int, flips: int) -> None:
    """In a process of its own. It prints when each listener had each card."""
    place, selector = urlsplit(url), selectors.DefaultSelector()
    sockets = [socket.socket() for _ in range(listeners)]
    heard: dict[socket.socket, list[int]] = {each: [] for each in sockets[1:]}
    for each in sockets:
        if each in heard:
            selector.register(each, selectors.EVENT_READ)
        else:  # it never reads, and has little room
            each.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        each.connect((place.hostname, place.port))
        each.sendall(f"GET /api/events HTTP/1.1\r\nHost: {place.netloc}\r\n\r\n".encode())
    print("connected", flush=True)
    while any(len(times) < flips for times in heard.values()):
        if not (ready := selector.select(30)):
            raise TimeoutError("the events have stopped")
        for key, _ in ready:
            assert isinstance(key.fileobj, socket.socket)
            turned = key.fileobj.recv(1 << 20).count(_TURNED)
            heard[key.fileobj] += [now_us()] * turned
    print(json.dumps(list(heard.values())), flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    _listen(sys.argv[1], *map(int, sys.argv[2:]))

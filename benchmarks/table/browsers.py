"""Browsers in a process of their own. They tick as the page's script does, and draw nothing."""

import asyncio
import json
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any
from urllib.parse import urlsplit

import aiohttp

from benchmarks.table import load

Press = tuple[int, int, bool]  # when, which seat, and whether the finger goes down
_PLAYING_TICK_S, _WATCHING_TICK_S, _DISPATCH_MS = 0.05, 0.5, 30  # as in timing.js


class Browsers:
    def __init__(self, stack: ExitStack, url: str, *, watchers: int = 0, phones: int = 0) -> None:
        self._child = load.start(stack, "-m", __name__, url, str(watchers), str(phones))

    async def connected(self) -> None:
        assert self._child.stdout is not None
        if await asyncio.to_thread(self._child.stdout.readline) != b"connected\n":
            raise RuntimeError("the browsers could not connect")

    def press(self, presses: Sequence[Press]) -> None:
        assert self._child.stdin is not None
        self._child.stdin.write(json.dumps(sorted(presses)).encode() + b"\n")
        self._child.stdin.flush()


def _now_ms() -> float:
    return time.monotonic() * 1000


class _Browser:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse, seats: list[int]) -> None:
        self.socket, self._seats = socket, seats
        self._echo: tuple[int, float] | None = None
        self._slowest = 0.0

    async def expect(self, kind: str) -> Any:
        while (message := json.loads(await self.socket.receive_bytes()))["type"] != kind:
            pass
        return message

    async def listen(self) -> None:
        while True:
            answer = await self.expect("time")
            self._echo = answer["now"], _now_ms()
            if answer["offset"] is not None:
                took = _now_ms() + answer["offset"] - answer["now"] / 1000
                self._slowest = max(self._slowest, took)

    async def tick(self) -> None:
        while True:
            at, slowest, self._slowest = _now_ms(), self._slowest, 0
            times = {"at": at, "until": at - _DISPATCH_MS, "echo": self._echo, "slowest": slowest}
            await self.socket.send_json({"do": "tick", "seats": self._seats} | times)
            await asyncio.sleep(_PLAYING_TICK_S if self._seats else _WATCHING_TICK_S)


async def _browse(url: str, watchers: int, phones: int) -> None:
    async with aiohttp.ClientSession() as session, asyncio.TaskGroup() as tasks:

        async def connect(*seats: int) -> _Browser:
            socket = await session.ws_connect(f"{url}ws", origin=url.rstrip("/"))
            return _Browser(socket, list(seats))

        screens = [await connect() for _ in range(watchers)]
        seated = {seat: await connect(seat) for seat in range(1, phones + 1)}
        for seat, phone in seated.items():
            await phone.socket.send_json({"do": "ask-guests"})
            code = urlsplit((await phone.expect("guests"))["url"]).fragment
            await phone.socket.send_json({"do": "take-seat", "code": code, "seat": seat})
            await phone.expect("seated")
        for browser in (*screens, *seated.values()):
            tasks.create_task(browser.listen())
            tasks.create_task(browser.tick())
            await asyncio.sleep(_PLAYING_TICK_S / 8)  # real ones do not tick together
        print("connected", flush=True)
        for at_us, seat, down in json.loads(await asyncio.to_thread(sys.stdin.readline)):
            await asyncio.sleep((at_us / 1000 - _now_ms()) / 1000)
            press = {"do": "press", "seat": seat, "down": down, "at": at_us / 1000}
            await seated[seat].socket.send_json(press)


if __name__ == "__main__":
    asyncio.run(_browse(sys.argv[1], *map(int, sys.argv[2:])))

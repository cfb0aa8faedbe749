"""Simulated devices on the real clock: the totem, the GPIO thread and the SPI bus."""

import heapq
import select
import threading
import time
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any, Self
from unittest.mock import patch

from jstotem.config.schema import Switch
from jstotem.drivers.ws2812 import SPI_HZ
from jstotem.sources.pico.lines import FRAME_US, TICKS_WRAP
from jstotem.sources.pico.simulated import VirtualTotem
from jstotem.virtual.pins import Contacts
from tests.support.peer import Cable


def now_us() -> int:
    return time.monotonic_ns() // 1000


class Totem:
    """A totem in a process of its own. Each line is delayed by up to `jitter_us`, in order."""

    def __init__(self, path: Path, jitter_us: int = 0, *, hub: bool = True) -> None:
        self.path = path
        self._cable = Cable(path)
        self._cable.plug_in()
        self._orders, theirs = get_context("fork").Pipe()
        self._process = get_context("fork").Process(
            target=_serve, args=(self._cable, theirs, jitter_us, hub), daemon=True
        )
        self._process.start()
        self._boots = 0
        self.boot()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.join()
        self._cable.unplug()

    def boot(self, drift: float = 100e-6, wrap_in_us: int = 6_000_000) -> None:
        self._boots += 1
        self.started_us, self._drift, self._ticks = now_us(), drift, TICKS_WRAP - wrap_in_us
        self._orders.send(("boot", self.started_us, self._boots, self._ticks, drift))

    def true_us(self, ticks: int) -> float:
        """When the frame with this stamp really was."""
        return self.started_us + (ticks - self._ticks) % TICKS_WRAP / (1 + self._drift)

    def frame_after(self, at_us: int) -> int:
        frame_us = FRAME_US / (1 + self._drift)
        return self.started_us + int(((at_us - self.started_us) // frame_us + 1) * frame_us)

    def touch(self, touches: list[tuple[int, int | None, list[int]]]) -> None:
        self._orders.send(("touch", touches))

    def cover_plates(self, seats: Iterable[int]) -> None:
        self._orders.send(("plates", now_us(), list(seats)))

    def sent(self) -> list[tuple[int, int]]:
        """For each totem line so far: its ticks, and when it was written to the pty."""
        self._orders.send(("sent",))
        written: list[tuple[int, int]] = self._orders.recv()
        return written


def _serve(cable: Any, orders: Connection, jitter_us: int, hub: bool) -> None:
    rng, totem = Random(1), None
    on_the_way: deque[tuple[int, bytes]] = deque()
    sent: list[tuple[int, int]] = []
    while True:
        due = [totem.next_us] if totem else []
        due += [on_the_way[0][0]] if on_the_way else []
        wait = max(0, min(due) - now_us()) / 1e6 if due else None
        ready, _, _ = select.select([orders, cable.master], [], [], wait)
        if orders in ready:
            match orders.recv():
                case ("boot", started, boot, ticks, drift):
                    totem = VirtualTotem(started, boot=boot, ticks=ticks, drift=drift, hub=hub)
                case ("touch", touches) if totem:
                    for touch in touches:
                        totem.touch(*touch)
                case ("plates", at, seats) if totem:
                    totem.cover_plates(at, seats)
                case ("sent",):
                    orders.send(sent)
        if totem is None:
            continue
        if cable.master in ready:
            totem.receive(cable.receive())
        while (at := totem.next_us) <= now_us():
            on_the_way.append((at + rng.randint(0, jitter_us), totem.run(at)))
        while on_the_way and on_the_way[0][0] <= now_us():
            data = on_the_way.popleft()[1]
            if data[:1] in (b"S", b"H"):
                sent.append((int(data[13:21], 16), now_us()))
            cable.send(data)


@contextmanager
def gpio_thread(
    contacts: Contacts, edges: Sequence[tuple[int, Switch, bool]], jitter_us: int
) -> Iterator[None]:
    """Each pin moves on time. One thread delivers its edge late, truly stamped, as lgpio does."""
    rng = Random(2)
    due = [(at + rng.randint(0, jitter_us), at, switch, closed) for at, switch, closed in edges]
    heapq.heapify(due)

    def deliver() -> None:
        while due:
            when, at, switch, closed = heapq.heappop(due)
            if (wait := when - now_us()) > 0:
                time.sleep(wait / 1e6)
            contacts.switch(switch, at, closed)

    thread = threading.Thread(target=deliver, daemon=True)
    with ExitStack() as stack:
        for switch in {switch for _, switch, _ in edges}:
            moves = sorted((at, closed) for at, which, closed in edges if which == switch)
            level = partial(_level_now, [(0, False), *moves])
            stack.enter_context(patch.object(contacts.pin(switch), "_get_state", level))
        thread.start()
        yield
        thread.join()


def _level_now(moves: list[tuple[int, bool]]) -> bool:
    return not moves[bisect_right(moves, (now_us(), True)) - 1][1]


class Spi:
    def __init__(self) -> None:
        self.written_at: list[int] = []

    def open(self, path: str, frame_bytes: int) -> Self:
        return self

    def writebytes2(self, data: bytes) -> None:
        self.written_at.append(now_us())
        time.sleep(len(data) * 8 / SPI_HZ)  # the time on the wire

    def close(self) -> None:
        pass

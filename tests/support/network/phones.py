"""Simulated phones on simulated connections."""

import asyncio
import json
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from jstotem import web

SCRIPT = Path(web.__file__).parent / "static" / "common" / "timing.js"
BROWSERS = Path(__file__).with_name("browsers.mjs")
JITTER_MS, LATE_MS, LATE_SHARE, DRIFT = 30, 200, 0.01, 100e-6
Message = dict[str, Any]


def now_ms() -> float:
    return asyncio.get_running_loop().time() * 1000


class Direction:
    """One direction of a connection. As over TCP, a late message holds up those behind it."""

    def __init__(self, least_ms: float, rng: Random) -> None:
        self.least_ms, self._rng, self._last_ms = least_ms, rng, 0.0

    def arrival(self, sent_ms: float) -> float:
        late = LATE_MS * (self._rng.random() < LATE_SHARE)
        delay = self.least_ms + self._rng.uniform(0, JITTER_MS) + late
        self._last_ms = max(self._last_ms + 0.001, sent_ms + delay)
        return self._last_ms


class Phones:
    """One for each round trip, from seat 1. `up` is the share of it that is towards the table.

    `receive` hears of each message that a phone sends: its seat, when it left and when it arrives.
    """

    def __init__(
        self,
        round_trips_ms: Sequence[float],
        up: float,
        rng: Random,
        receive: Callable[[int, float, float, Message], None],
    ) -> None:
        trips = dict(enumerate(round_trips_ms, 1))
        self._up = {seat: Direction(ms * up, rng) for seat, ms in trips.items()}
        self._down = {seat: Direction(ms * (1 - up), rng) for seat, ms in trips.items()}
        self._receive = receive
        self._arrivals: list[tuple[float, int, Message]] = []
        self._clocks = [
            {"seat": seat, "origin": rng.uniform(0, 1e7), "drift": DRIFT * (-1) ** seat}
            for seat in trips
        ]

    def send(self, seat: int, message: Message) -> float:
        """Gives the time at which it arrives."""
        arrival = self._down[seat].arrival(now_ms())
        self.happen(arrival, seat, message)
        return arrival

    def happen(self, at_ms: float, seat: int, message: Message) -> None:
        self._arrivals.append((at_ms, seat, message))

    async def run(self) -> None:
        """The two sides take turns, each running as far as nothing from the other can reach it."""
        up, down = (min(p.least_ms for p in paths.values()) for paths in (self._up, self._down))
        command = ["node", "--experimental-vm-modules", "--no-warnings", str(BROWSERS), str(SCRIPT)]
        with subprocess.Popen(
            [*command, json.dumps(self._clocks)], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as node:
            assert node.stdin and node.stdout
            while True:
                turn = {"until": now_ms() + down, "arrivals": self._arrivals}
                self._arrivals = []
                node.stdin.write(json.dumps(turn).encode() + b"\n")
                node.stdin.flush()
                for at, seat, message in json.loads(node.stdout.readline()):
                    arrival = at if message["do"] == "shown" else self._up[seat].arrival(at)
                    self._receive(seat, at, arrival, message)
                await asyncio.sleep((up + down) / 1000)

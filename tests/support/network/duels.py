"""Pairs of grabs from eight phones, through the table's own source and timeline."""

import asyncio
from functools import partial
from random import Random

import msgspec
from msgspec import Struct

from jstotem.config.schema import Config
from jstotem.drivers.clock import now_us
from jstotem.sensing.readings import Grasp
from jstotem.sources.browsers.inputs import BrowserInputs
from jstotem.sources.browsers.source import BrowserSource
from jstotem.web.moves import Grip, Tick
from jstotem.wiring.sources import Sources
from tests.support.clocks import JumpingLoop
from tests.support.network.phones import Message, Phones, now_ms

ROUND_TRIPS_MS = range(10, 151, 20)
SEATS = range(1, len(ROUND_TRIPS_MS) + 1)
APART_MS = 10
DISPATCH_MS = 16  # a touch reaches the page's script up to a frame after it is stamped
SETTLE_S, CARD_S = 3, 1.5


class Outcome(Struct):
    """Of the same pairs as the table orders them, and as they would arrive."""

    pairs: int = 0
    wrong: int = 0
    wrong_by_arrival: int = 0
    slowest_duels: int = 0
    slowest_wins: int = 0
    slowest_wins_by_arrival: int = 0
    leads_ms: list[float] = []  # from the sending of a card to its turning
    spreads_ms: list[float] = []  # between the first screen to turn it and the last


class _Table:
    def __init__(self, up: float, own_screens: bool, rng: Random) -> None:
        self.outcome = Outcome()
        self.phones = Phones(ROUND_TRIPS_MS, up, rng, self._receive)
        self._own_screens, self._rng = own_screens, rng
        self._source = BrowserSource(Config(), self._release, grabs=True)
        self._sources = Sources(now_us(), self._source)
        self._browsers: dict[int, BrowserInputs] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._landed: list[int] = []
        self._shown: list[float] = []
        self._trip_up: dict[int, float] = {}
        for seat in SEATS:
            self._browsers[seat] = self._source.open(partial(self._answer, seat), local=False)
            self.phones.send(seat, {"type": "hello"})

    async def turn_a_card(self) -> None:
        """Everyone grabs, in pairs drawn at random, and the first of a pair reacts sooner."""
        rng, outcome = self._rng, self.outcome
        self._landed, self._shown, self._trip_up = [], [], {}
        turn_us = self._source.plan_turn(now_us())
        outcome.leads_ms.append(turn_us / 1000 - now_ms())
        seats = rng.sample(SEATS, len(SEATS))
        pairs = list(zip(seats[::2], seats[1::2], strict=True))
        naive = {}  # when it would leave the phone if cards turned as they arrived
        for pair in pairs:
            quickest = rng.uniform(250, 450)
            for seat, reaction in zip(pair, (quickest, quickest + APART_MS), strict=True):
                finger = {"reaction": reaction, "dispatch": rng.uniform(0, DISPATCH_MS)}
                naive[seat] = self._show(seat, turn_us, finger) + reaction + finger["dispatch"]
        await asyncio.sleep(CARD_S)
        outcome.spreads_ms.append(max(self._shown) - min(self._shown))
        for pair in pairs:
            winner = min(pair, key=self._landed.index)
            first_in = min(pair, key=lambda seat: naive[seat] + self._trip_up[seat])
            outcome.pairs += 1
            outcome.wrong += winner != pair[0]
            outcome.wrong_by_arrival += first_in != pair[0]
            outcome.slowest_duels += SEATS[-1] in pair
            outcome.slowest_wins += winner == SEATS[-1]
            outcome.slowest_wins_by_arrival += first_in == SEATS[-1]

    def _show(self, seat: int, turn_us: int, finger: dict[str, float]) -> float:
        """Gives when the player would have seen the card if nothing had held it back."""
        frame = {"type": "frame", "at": turn_us}
        if self._own_screens:
            return self.phones.send(seat, frame | {"finger": finger})
        self.phones.send(seat, frame)
        self.phones.happen(turn_us / 1000 + finger["reaction"], seat, {"type": "finger", **finger})
        return now_ms()

    def _answer(self, seat: int, message: Message) -> None:
        self.phones.send(seat, message)

    def _receive(self, seat: int, sent_ms: float, arrival_ms: float, message: Message) -> None:
        if message["do"] == "shown":
            self._shown.append(sent_ms)
            return
        if message.get("rings"):
            self._trip_up[seat] = arrival_ms - sent_ms
        move = msgspec.convert(message, Grip | Tick)
        asyncio.get_running_loop().call_at(arrival_ms / 1000, self._browsers[seat].receive, move)

    def _release(self) -> None:
        for _, sensed in self._sources.release(in_play=True):
            if isinstance(sensed, Grasp) and sensed.rings:
                self._landed.append(sensed.seat)
        if self._timer:
            self._timer.cancel()
        if (at := self._sources.wake_at(None, in_play=True)) is not None:
            self._timer = asyncio.get_running_loop().call_at((at + 1) / 1e6, self._release)


def duel(pairs: int, *, up: float = 0.5, own_screens: bool = True, seed: int = 1) -> Outcome:
    async def play() -> Outcome:
        table = _Table(up, own_screens, Random(seed))
        async with asyncio.TaskGroup() as tasks:
            phones = tasks.create_task(table.phones.run())
            await asyncio.sleep(SETTLE_S)
            while table.outcome.pairs < pairs:
                await table.turn_a_card()
            phones.cancel()
        return table.outcome

    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        return runner.run(play())

"""Whether a button and a touch are refereed in the order in which they happened."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any
from unittest.mock import patch

from benchmarks.table.devices import gpio_thread, now_us
from benchmarks.table.rig import Rig, Row, Sensor, measure
from benchmarks.table.touch_board import TouchBoard
from jstotem.config.schema import Switch
from jstotem.sensing.readings import Edge, Touches
from jstotem.sources.mpr121.driver import STAMP_US
from jstotem.sources.pico.source import STAMP_US as PICO_STAMP_US
from tests.support.pairs import DRAW, JITTER_US, SEATS, edges_beside, log_calls, mistakes, ring_of


def on_a_pico(sensor: Sensor, scale: float, loaded: bool) -> Iterator[Row]:
    async def job(rig: Rig) -> Row:
        await rig.deal(DRAW)
        start = now_us() + 1_000_000
        frames = [rig.totem.frame_after(start + n * 8000) for n in range(int(10_000 * scale))]
        seat = SEATS[-1] if sensor == "hub" else None
        rig.totem.touch([(at, seat, [ring_of(n)]) for n, at in enumerate(frames)])
        apart_us = 1000 if sensor == "hub" else PICO_STAMP_US
        return await _race(rig, sensor, frames, apart_us=apart_us)

    yield measure(job, jitter_us=JITTER_US, loaded=loaded, sensor=sensor)


def on_an_mpr121(scale: float, loaded: bool) -> Iterator[Row]:
    """Fingers from the lightest to the firmest, at any phase of the chip's updates."""
    board, rng = TouchBoard(JITTER_US), Random(4)

    async def job(rig: Rig) -> Row:
        with board.interrupting(rig.contacts.factory.pin(rig.game_loop.config.mpr121.irq)):
            await rig.deal(DRAW)
            start = now_us() + 1_000_000
            landings = [start + n * 20_000 for n in range(int(10_000 * scale))]
            for n, at in enumerate(landings):
                board.touch(at, [ring_of(n)], 1.25 * 30 ** rng.random())
            return await _race(rig, "mpr121", landings, apart_us=STAMP_US)

    with patch("jstotem.sources.mpr121.bus.open_bus", lambda device: board):
        yield measure(job, jitter_us=JITTER_US, loaded=loaded, sensor="mpr121")


async def _race(rig: Rig, sensor: Sensor, landings: Sequence[int], *, apart_us: int) -> Row:
    sources = rig.game_loop.sources
    edge_first, edges = edges_beside(landings, apart_us)
    refereed = log_calls(rig.game_loop.controller, "sense")
    arrived = _log_arrivals(rig)
    with gpio_thread(rig.contacts, edges, JITTER_US):
        await rig.until(landings[-1] + 300_000)
    rig.check_playing()
    wrong, unseen = mistakes(refereed, edge_first)
    return (
        f"{sensor}: wrong order in {len(landings):,} pairs {apart_us / 1000:g} ms apart",
        f"{wrong} ({sources.late_edges} late edges, {unseen} unseen touches)",
        f"{mistakes(arrived, edge_first)[0]:,} by arrival",
    )


def _log_arrivals(rig: Rig) -> list[Any]:
    """Each edge as its pin delivers it, before the debounce, among the touches as they come."""
    log: list[Any] = []
    timeline, contacts = rig.game_loop.sources.timeline, rig.contacts
    add, switch = timeline.add, contacts.switch

    def added(at_us: int, item: Any) -> bool:
        log.extend([item] * isinstance(item, Touches))
        return add(at_us, item)

    def switched(which: Switch, at_us: int, closed: bool) -> None:
        log.append(Edge(which, closed))
        switch(which, at_us, closed)

    timeline.add, contacts.switch = added, switched  # type: ignore[method-assign, assignment]
    return log

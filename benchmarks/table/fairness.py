"""Clock error and seat bias."""

import asyncio
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.table.rig import Rig, Row, fixed_delay_us, measure, spread
from jstotem.sources.pico.lines import TotemLine
from jstotem.sources.pico.source import PicoSource
from tests.support.pairs import JITTER_US
from tests.support.table import Table


def clock(scale: float, loaded: bool) -> Iterator[Row]:
    async def job(rig: Rig) -> tuple[list[float], list[float]]:
        assert isinstance(rig.game_loop.sensor, PicoSource)
        link, synced, on_arrival = rig.game_loop.sensor.link, [], []
        from_totem = link._from_totem

        def compare(line: TotemLine, arrived_us: int) -> None:
            from_totem(line, arrived_us)
            if link.heard_until and arrived_us > rig.totem.started_us + 2_000_000:
                true_us = rig.totem.true_us(line.ticks)
                synced.append(abs(link.heard_until - true_us))
                on_arrival.append(arrived_us - fixed_delay_us() - true_us)

        link._from_totem = compare  # type: ignore[method-assign, assignment]
        for drift in (100e-6, -100e-6) * max(1, round(2 * scale)):
            rig.totem.boot(drift)  # its ticks wrap 6 s later
            await asyncio.sleep(10)
        return synced, on_arrival

    synced, on_arrival = measure(job, jitter_us=JITTER_US, loaded=loaded)
    yield "clock error", spread(synced), f"{spread(on_arrival)} on arrival"
    yield "  fixed path delay, set aside", f"{fixed_delay_us() / 1000:.2f} ms", ""


def seat_bias(scale: float, loaded: bool) -> Iterator[Row]:
    """On a clock that jumps, so that each rotation gets the very same times; load cannot matter."""
    if loaded:
        return
    grabs = max(2, int(40 * scale))
    outcomes = [[_contest(seed, by) for by in range(8)] for seed in range(grabs)]
    differ = sum(len(set(rotations)) > 1 for rotations in outcomes)
    yield (
        f"seat bias: {grabs} dead heats in 8 rotations",
        f"{differ} failed to rotate ({len({each[0] for each in outcomes})} distinct results)",
        "",
    )


def _contest(seed: int, by: int) -> tuple[str, int]:
    """A FAST GRAB with hands in the same frame, on the same rings, and at times a fall."""
    rng = Random(seed)
    with tempfile.TemporaryDirectory() as folder, Table(Path(folder)) as table:
        table.deal(dict.fromkeys(range(1, 9), "fast-grab 1-green"), first=by + 1)
        table.flip(by + 1)
        for place in rng.sample(range(8), rng.randint(2, 5)):
            seat = (place + by) % 8 + 1
            table.touch(seat, rng.choice(([3, 4], [3, 4], [4, 5])), after=rng.choice((0, 0, 2)))
            table.touch(seat, [], after=200)
        table.tilt(rng.random() < 0.4, after=150)
        table.wait(600)
        call = table.scene.call
        return call.kind, (call.seat - 1 - by) % 8

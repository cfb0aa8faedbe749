"""What a game costs, and how it goes on a tenth of a core."""

import asyncio
import os
import signal
import time
from collections.abc import Awaitable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random
from typing import Any

from benchmarks.table.devices import now_us
from benchmarks.table.laps import Laps, down_and_up
from benchmarks.table.rig import Rig, Row, bare_port, measure, spread
from jstotem.sensing.readings import Edge, Touches
from jstotem.show.cues import Cue
from jstotem.show.picture import Picture
from jstotem.show.scene import Scene
from tests.support.pairs import log_calls

SHARE, PERIOD_S = 0.1, 0.1  # what systemd's CPUQuota=10% gives
PHONE_APART_US, TOUCH_APART_US = 5000, 1000


def in_play(scale: float, loaded: bool) -> Iterator[Row]:
    if loaded:
        return

    async def job(rig: Rig, *, pages: int) -> float:
        if pages:
            await rig.browsers(watchers=pages)
        laps = Laps(rig, max(1, round(3 * scale)))
        await laps.deal()
        return await _share_of_a_core(laps.play())

    for label, outputs in (("outputs off", False), ("with LEDs, sound and a page", True)):
        before = _bare_reader(max(3, 15 * scale))
        ours = measure(partial(job, pages=int(outputs)), jitter_us=0, loaded=False, outputs=outputs)
        bare = (before + _bare_reader(max(3, 15 * scale))) / 2
        yield (
            f"CPU in play, {label}",
            f"{ours:.2%} of a core ({ours / bare:.2f} times)",
            f"{bare:.2%} bare reader",
        )


async def _share_of_a_core(meanwhile: Awaitable[None]) -> float:
    began, cpu = time.monotonic(), time.process_time()
    await meanwhile
    return (time.process_time() - cpu) / (time.monotonic() - began)


def _bare_reader(seconds: float) -> float:
    """The share of a core that asyncio takes to read the heartbeats and throw them away."""

    async def read(port: int) -> float:
        asyncio.get_running_loop().add_reader(port, os.read, port, 4096)
        return await _share_of_a_core(asyncio.sleep(seconds))

    with bare_port() as (_, port):
        return asyncio.run(read(port.fileno()))


def on_a_tenth(scale: float, loaded: bool) -> Iterator[Row]:
    if loaded:
        return
    laps = max(1, round(15 * scale))
    free, held = (_with_phones(laps, throttled=throttled) for throttled in (False, True))
    labels = ("inputs out of order", "pauses", "edge to LED frame", "CPU")
    for label, ours, baseline in zip(labels, held, free, strict=True):
        yield f"a tenth of a core, 8 phones: {label}", ours, f"{baseline} unthrottled"


def _with_phones(laps: int, *, throttled: bool) -> list[str]:
    """The table runs in a child, which this process stops whenever it has had its share."""
    with ProcessPoolExecutor(1, get_context("fork")) as child:
        pid = child.submit(os.getpid).result()
        _playing.clear()
        result = child.submit(_play_with_phones, laps)
        while not (_playing.wait(0.1) or result.done()):
            pass
        cpu_clock = ~pid << 3 | 2  # clock_getcpuclockid(3), which Python lacks
        allowed, period_ends = time.clock_gettime(cpu_clock), time.monotonic()
        while throttled and _playing.is_set() and not result.done():
            period_ends += PERIOD_S
            allowed = min(allowed, time.clock_gettime(cpu_clock)) + SHARE * PERIOD_S
            while (left := period_ends - time.monotonic()) > 0:
                if (spare := allowed - time.clock_gettime(cpu_clock)) > 0:
                    time.sleep(min(left, spare))
                else:
                    os.kill(pid, signal.SIGSTOP)
                    time.sleep(left)
            if allowed + SHARE * PERIOD_S > time.clock_gettime(cpu_clock):
                os.kill(pid, signal.SIGCONT)
        os.kill(pid, signal.SIGCONT)
        return result.result()


_playing = get_context("fork").Event()


def _play_with_phones(count: int) -> list[str]:
    """Beside each flip a phone is pressed out of turn, and beside each grab a button."""

    async def job(rig: Rig) -> list[str]:
        phones, laps, rng = await rig.browsers(phones=8), Laps(rig, count), Random(3)
        await laps.deal(flip_gap_ms=500)  # the gap runs from a card's showing, which may be late
        sides = partial(rng.choice, (-1, 1))
        on_phones = [(at + sides() * PHONE_APART_US, (seat + 3) % 8 + 1) for at, seat in laps.flips]
        on_buttons = [(at + sides() * TOUCH_APART_US, 4) for at in laps.grabs]
        phones.press(down_and_up(on_phones))
        sensed, shown = log_calls(rig.game_loop.controller, "sense"), _Shown()
        rig.game_loop.attach(shown)
        _playing.set()
        share = await _share_of_a_core(laps.play(on_buttons))
        _playing.clear()
        made = sorted([*laps.flips, *on_phones, *on_buttons, *((at, 0) for at in laps.grabs)])
        wrong = sum(got != who for got, (_, who) in zip(_inputs(sensed), made, strict=True))
        delays = [at - press for at, (press, _) in zip(shown.cards, laps.flips, strict=True)]
        return [f"{wrong} of {len(made)}", str(shown.pauses), spread(delays), f"{share:.2%}"]

    return measure(job, jitter_us=0, loaded=False)


def _inputs(sensed: list[Any]) -> Iterator[object]:
    """The seat of each press, and 0 for each first landing."""
    touched = False
    for each in sensed:
        if isinstance(each, Edge) and each.closed:
            yield each.switch
        elif isinstance(each, Touches):
            if each.named and not touched:
                yield 0
            touched = bool(each.named)


class _Shown:
    """An output that notes when each card turned, and how often play stopped."""

    def __init__(self) -> None:
        self.cards: list[int] = []
        self.pauses = 0
        self._last: Scene | None = None

    def __call__(self, scene: Scene, _: Picture, __: Sequence[Cue]) -> None:
        last, self._last = self._last or scene, scene
        self.pauses += scene.phase != "play" and last.phase == "play"
        for now, was in zip(scene.seats, last.seats, strict=True):
            self.cards += [now_us()] * (was.draw - now.draw)

"""How long a flip's picture waits for an animation's frame to leave the LEDs' wire."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import accumulate
from random import Random
from unittest.mock import patch

from benchmarks.table.devices import gpio_thread, now_us
from benchmarks.table.laps import SEATS, down_and_up
from benchmarks.table.rig import Rig, Row, measure
from jstotem.config.schema import Switch
from jstotem.drivers import led_bus
from jstotem.drivers.leds import Chain
from jstotem.drivers.ws2812 import Encoder
from jstotem.show.picture import Picture

GAP_MS = 120


def behind_an_animation(scale: float, loaded: bool) -> Iterator[Row]:
    if loaded:
        return
    count = max(8, int(200 * scale))
    for label, hub_board in (("one chain", False), ("hub board", True)):
        ours, baseline = (_waits(count, hub_board, gives_way=way) for way in (True, False))
        yield f"a flip's wait for the wire, {label}", ours, f"{baseline} with no way made"


def _waits(count: int, hub_board: bool, *, gives_way: bool) -> str:
    """A strip brightens when its seat may flip. Each flip is released during that frame."""
    handed: list[int] = []
    taken_up: list[int] = []
    encode, show = Encoder.encode, Chain.show

    def timed_show(chain: Chain, picture: Picture, brightness: int, *, urgent: bool) -> None:
        handed.extend([now_us()] * urgent)
        show(chain, picture, brightness, urgent=urgent and gives_way)

    def timed_encode(encoder: Encoder, picture: Picture, brightness: int) -> bytes:
        taken_up.append(now_us())
        return encode(encoder, picture, brightness)

    async def job(rig: Rig) -> None:
        draw = {seat: f"{seat}-green {seat + 8}-green " * count for seat in SEATS}
        await rig.deal(draw, flip_gap_ms=GAP_MS)
        handed.clear()
        rng = Random(1)
        gaps = (GAP_MS * 1000 + rng.randrange(1, 20_000) for _ in range(count))
        flips = [(at, n % 8 + 1) for n, at in enumerate(accumulate(gaps, initial=now_us() + 10**6))]
        edges: list[tuple[int, Switch, bool]] = [*down_and_up(flips)]
        with gpio_thread(rig.contacts, edges, 0):
            await rig.until(flips[-1][0] + 300_000)
        rig.check_playing()
        if len(handed) != len(flips):
            raise RuntimeError(f"{len(handed)} of {len(flips)} flips were shown")

    with ExitStack() as stack:
        stack.enter_context(patch.object(Encoder, "encode", timed_encode))
        stack.enter_context(patch.object(Chain, "show", timed_show))
        if hub_board:
            stack.enter_context(patch.object(led_bus, "_is_hub_board", return_value=True))
        if not gives_way:
            stack.enter_context(patch.object(Chain, "make_way"))
        measure(job, jitter_us=0, loaded=False)
    waits = sorted((taken_up[bisect_left(taken_up, at)] - at) / 1000 for at in handed)
    return f"at most {waits[-1]:.1f} ms (median {waits[len(waits) // 2]:.1f})"

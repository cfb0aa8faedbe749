"""From a button's edge, or a deadline, to the LEDs and the speaker."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from random import Random

from benchmarks.table.devices import gpio_thread, now_us
from benchmarks.table.rig import Rig, Row, bare_echo, measure, spread
from jstotem.config.schema import Switch
from jstotem.rules.cards import COLORS
from jstotem.show.cues import Cue
from jstotem.show.picture import Picture
from jstotem.show.scene import Scene
from tests.support.pairs import JITTER_US

FLIP_EVERY_US = 50_000
CALL_EVERY_US = 200_000


def _releasable(rig: Rig, stamps: Sequence[int]) -> list[float]:
    """Once the guard has passed, and the totem has written a line from beyond that stamp."""
    sent = rig.totem.sent()
    frames = [rig.totem.true_us(ticks) for ticks, _ in sent]
    guard = rig.game_loop.buttons.guard_us
    return [max(at + guard, sent[bisect_left(frames, at)][1]) for at in stamps]


def flips(scale: float, loaded: bool) -> Iterator[Row]:
    count = int(600 * scale)
    rng = Random(1)
    # Each card matches the one before it, or nothing on the table.
    symbols: list[int] = []
    for _ in range(count + 8):
        fresh = rng.choice([n for n in range(1, 19) if n not in symbols[-8:]])
        symbols.append(symbols[-1] if symbols and rng.random() < 0.5 else fresh)
    cards = [f"{symbol}-{COLORS[n // 8 % 4]}" for n, symbol in enumerate(symbols)]
    matches = [n > 0 and symbols[n] == symbols[n - 1] for n in range(count)]

    async def job(rig: Rig) -> tuple[list[float], list[int], list[int]]:
        await rig.deal({n + 1: " ".join(cards[n::8]) for n in range(8)}, flip_gap_ms=0)
        handed: list[int] = []

        def after_the_drivers(scene: Scene, _: Picture, cues: Sequence[Cue]) -> None:
            while sum(seat.face_up for seat in scene.seats) > len(handed):
                handed.append(now_us())

        rig.game_loop.attach(after_the_drivers)
        start = now_us() + 300_000
        presses = [start + n * FLIP_EVERY_US + rng.randrange(10_000) for n in range(count)]
        edges: list[tuple[int, Switch, bool]] = [
            (at + later, n % 8 + 1, not later)
            for n, at in enumerate(presses)
            for later in (0, 70_000)
        ]
        with gpio_thread(rig.contacts, edges, rig.jitter_us):
            await rig.until(presses[-1] + 300_000)
        rig.check_playing()
        written = rig.spi.written_at
        releasable = _releasable(rig, presses)
        # Only flips change the LEDs here, so the first frame after a release is that flip's.
        on_the_bus = [written[bisect_left(written, at)] for at in releasable]
        return (
            [at - free for at, free in zip(handed, releasable, strict=True)],
            [at - press for at, press in zip(handed, presses, strict=True)],
            [at - press for at, press in zip(on_the_bus, presses, strict=True)],
        )

    for jitter_us in (0, JITTER_US):
        own, whole, on_the_bus = measure(job, jitter_us=jitter_us, loaded=loaded)
        jitter = ", with jitter" if jitter_us else ""
        if not jitter_us:
            yield (
                "own delay, a flip",
                spread(own),
                f"{spread(bare_echo(5 * scale + 1, loaded=loaded))} bare echo",
            )
        for matched, label in ((True, "a match"), (False, "no match")):
            some = [us for us, match in zip(whole, matches, strict=True) if match == matched]
            yield f"edge to LED frame{jitter}: {label}", spread(some), ""
        yield f"edge to encoded bytes on SPI{jitter}", spread(on_the_bus), ""


def calls(scale: float, loaded: bool) -> Iterator[Row]:
    count = int(200 * scale)

    async def job(rig: Rig) -> tuple[list[float], list[int]]:
        # Seat 1 flips, grabs by mistake and takes the card back, over and over.
        draw = {1: "1-green 2-green", 2: "3-green"}
        await rig.deal(draw, flip_gap_ms=0, after_call_ms=0, hold_ms=40)
        game_loop, session = rig.game_loop, rig.game_loop.controller.game
        assert session is not None
        due: list[int] = []
        handed: list[int] = []
        waits: list[int] = []
        hold_call, call_written = game_loop.saving._hold_call, game_loop.saving._call_written

        def timed_hold() -> None:
            waits.append(now_us())
            hold_call()

        def timed_written() -> None:
            waits[-1] = now_us() - waits[-1]
            call_written()

        def after_the_drivers(scene: Scene, _: Picture, cues: Sequence[Cue]) -> None:
            if scene.call and scene.call.number == len(handed):
                handed.append(now_us())
                due.append(session.host_us(scene.call.at) or 0)

        game_loop.saving._hold_call = timed_hold  # type: ignore[method-assign]
        game_loop.saving._call_written = timed_written  # type: ignore[method-assign]
        game_loop.attach(after_the_drivers)
        presses = [now_us() + 300_000 + n * CALL_EVERY_US for n in range(count)]
        rig.totem.touch([(at + 30_000, 1, [1, 2]) for at in presses])
        rig.totem.touch([(at + 150_000, 1, []) for at in presses])
        edges: list[tuple[int, Switch, bool]] = [
            (at + later, 1, not later) for at in presses for later in (0, 50_000)
        ]
        with gpio_thread(rig.contacts, edges, 0):
            await rig.until(presses[-1] + 500_000)
        rig.check_playing()
        delays = zip(handed, _releasable(rig, due), waits, strict=True)
        return [at - free - wait for at, free, wait in delays], waits

    own, waits = measure(job, jitter_us=0, loaded=loaded)
    yield "own delay, a call's deadline", spread(own), ""
    yield "  and its wait for the recording", spread(waits), ""

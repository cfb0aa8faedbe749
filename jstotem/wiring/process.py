"""Runs a table as a process: a precise event loop, signals, and word to systemd."""

import asyncio
import gc
import select
import selectors
import signal
import sys
import time
from collections.abc import Coroutine
from typing import Any, TypeVar

from jstotem.drivers import systemd
from jstotem.wiring.game_loop import GameLoop

T = TypeVar("T")


class _PreciseSelector(selectors.DefaultSelector):
    """A selector that waits to within microseconds.

    epoll rounds a wait up to a whole millisecond, but select on its descriptor does not.
    """

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout and timeout > 0.003:
            timeout -= 0.0021  # it can be rounded up twice; the loop comes back for the rest
        elif timeout:
            select.select([self], [], [], timeout)
            timeout = 0
        return super().select(timeout)


class _WindowsLoop(asyncio.SelectorEventLoop):
    """Replaces Windows' usual loop, which stops listening if a phone drops out as it connects."""

    def __init__(self) -> None:
        super().__init__()
        self._clock_resolution = 1e-6  # asyncio runs a timer early by this much

    def time(self) -> float:
        return time.perf_counter()  # before Python 3.13, `monotonic` moves in steps of 16 ms


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "linux":
        return asyncio.SelectorEventLoop(_PreciseSelector())
    return _WindowsLoop() if sys.platform == "win32" else asyncio.new_event_loop()


def run(main: Coroutine[Any, Any, T]) -> T:
    """Does the job of `asyncio.run`, on the most precise loop that this system has."""
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        return runner.run(main)


async def run_until_stopped(game_loop: GameLoop) -> None:
    """Tunes Python for low latency, and waits until a signal or an error stops the table."""
    # A busy worker thread would otherwise keep the loop waiting 5 ms each time it wakes.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # so that no collection in mid-duel walks through all that was imported
    gc.enable()
    loop = asyncio.get_running_loop()
    for stop in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(game_loop.stop))
        else:
            loop.add_signal_handler(stop, game_loop.stop)
    systemd.notify("READY=1")
    try:
        await game_loop.stopped
    finally:
        systemd.notify("STOPPING=1")

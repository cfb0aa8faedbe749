"""Running a table as a process: logging, signals and tuning."""

import asyncio
import gc
import logging
import select
import selectors
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from jstotem.drivers import system
from jstotem.wiring.game_loop import GameLoop

T = TypeVar("T")


def start_logging() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
    logging.getLogger("jstotem").setLevel(logging.INFO)


class _PreciseSelector(selectors.DefaultSelector):
    """epoll rounds a wait up to a whole millisecond; select on its descriptor does not."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout and timeout > 0.003:
            timeout -= 0.0021  # it can be rounded up twice; the loop comes back for the rest
        elif timeout:
            select.select([self], [], [], timeout)
            timeout = 0
        return super().select(timeout)


def run(main: Coroutine[Any, Any, T]) -> T:
    def precise_loop() -> asyncio.AbstractEventLoop:
        return asyncio.SelectorEventLoop(_PreciseSelector())

    with asyncio.Runner(loop_factory=precise_loop if sys.platform == "linux" else None) as runner:
        return runner.run(main)


async def run_until_stopped(game_loop: GameLoop) -> None:
    # A busy worker thread would otherwise keep the loop waiting 5 ms each time it wakes.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # so that no collection in mid-duel walks through all that was imported
    for stop in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the task instead
            asyncio.get_running_loop().add_signal_handler(stop, game_loop.stop)
    system.notify("READY=1")
    try:
        await game_loop.stopped
    finally:
        system.notify("STOPPING=1")

"""Notices that the computer has been asleep."""

import asyncio
from collections.abc import Callable
from time import time

LOOK_S = 0.25
ASLEEP_S = 5.0


async def watch_for_sleep(woke: Callable[[], None]) -> None:
    """Calls `woke` after each sleep.

    It goes by the time of day, because on Linux and macOS the loop's own clock sleeps too.
    """
    while True:
        before = time()
        await asyncio.sleep(LOOK_S)
        if time() - before > ASLEEP_S:
            woke()

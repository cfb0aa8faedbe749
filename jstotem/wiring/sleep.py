"""Notices that the computer has been asleep."""

import asyncio
from collections.abc import Callable
from time import time

LOOK_S = 0.25
ASLEEP_S = 5.0


async def watch_for_sleep(woke: Callable[[], None]) -> None:
    """By the time of day: on Linux and macOS the loop's own clock sleeps with the computer."""
    while True:
        before = time()
        await asyncio.sleep(LOOK_S)
        if time() - before > ASLEEP_S:
            woke()

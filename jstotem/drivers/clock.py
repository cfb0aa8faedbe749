"""The one clock that all inputs are stamped with."""

import asyncio


def now_us() -> int:
    """Reads the loop's clock, CLOCK_MONOTONIC, with which the kernel also stamps GPIO edges."""
    return round(asyncio.get_running_loop().time() * 1e6)

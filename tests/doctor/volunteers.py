"""Two people who read what `--trial` asks for, and do it."""

import asyncio
import re
from unittest.mock import patch

from jstotem.doctor.bench_trial import STRIPS


class Volunteers:
    """`cover` lays both palms down. `press` takes each seat's inputs, and none lets go."""

    def __init__(self, bench, cover, press):
        self._bench, self._cover, self._press = bench, cover, press
        bench.cleanups.enter_context(patch("psutil.sensors_battery", lambda: None))
        task = bench.loop.create_task(self._follow())
        bench.cleanups.callback(lambda: bench.loop.run_until_complete(asyncio.wait([task])))
        bench.cleanups.callback(task.cancel)

    async def _read(self, pattern, times=1):
        while len(found := re.findall(pattern, self._bench.said)) < times:
            await asyncio.sleep(0.1)
        return found[times - 1]

    async def _follow(self):
        await self._read("on a battery")
        self._bench.type("y")
        await self._read("Press Enter")
        self._bench.type("\n")
        await self._read("lay a palm")
        self._cover()
        for touch in range(10):
            seats = await self._read(r"Plate (\d) takes pad A, and plate (\d)", 1 + touch // 5)
            await asyncio.sleep(0.2)
            self._press(dict(zip(map(int, seats), STRIPS.values(), strict=True)))
            await self._read("Let go", 1 + touch)
            self._press({})

"""Somebody who reads what `--tune` asks for, and does it."""

import asyncio
from unittest.mock import patch

from jstotem.doctor import tune


class Builder:
    """`touch` takes the firmware's pads, and `cover` seats. A step that drags on is skipped."""

    def __init__(self, bench, touch, cover=None):
        self.screens = []
        self._bench, self._touch, self._cover = bench, touch, cover
        self._step = None
        begin = tune.Tuning.__init__
        watch = patch.object(
            tune.Tuning,
            "__init__",
            lambda lesson, terminal, totem, _: begin(lesson, terminal, totem, self._see),
        )
        bench.cleanups.enter_context(watch)
        bench.at(2.5, bench.type, "\n")

    def _see(self, screen):
        self.screens.append(screen.plain)
        if (step := int(screen.plain.split()[1])) != self._step:
            self._step = step
            self._bench.cleanups.callback(self._stop, asyncio.ensure_future(self._do(step)))

    def _stop(self, task):
        task.cancel()
        self._bench.loop.run_until_complete(asyncio.wait([task]))

    async def _do(self, step):
        config = self._bench.config
        pads = range(0, 20, 20 // config.totem.pads)
        grabs = [[pad for pad in pads if low <= pad // 2 < low + 4] for low in (0, 3, 6)]
        act, moves = {
            1: (None, []),
            2: (self._touch, [[pad] for pad in pads]),
            3: (self._touch, grabs),
            4: (self._cover, [[1, seat] for seat in config.seats[1:]]),
        }[step]
        for move in moves:
            act(move)
            await asyncio.sleep(0.8)
            act([])
            await asyncio.sleep(0.3)
        if moves and self._step == step:
            self._bench.type("\n")

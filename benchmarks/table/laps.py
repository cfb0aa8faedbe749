"""A game at the pace of people: all eight seats flip, two of them duel, and so on."""

from collections.abc import Sequence
from random import Random
from typing import Any

from benchmarks.table.devices import gpio_thread, now_us
from benchmarks.table.rig import Rig
from jstotem.config.schema import Switch
from jstotem.rules.cards import COLORS

SEATS = range(1, 9)
PRESS_US = 70_000
_FLIP_US, _REACT_US, _HOLD_US, _REST_US = 1_200_000, 600_000, 700_000, 2_200_000


class Laps:
    """Seat 8's card always matches seat 1's. Seat 1 loses, and so starts the next lap."""

    def __init__(self, rig: Rig, count: int) -> None:
        self._rig, self._count = rig, count
        self.flips: list[tuple[int, int]] = []  # when, and which seat
        self.grabs: list[int] = []  # the winners' landings

    async def deal(self, **rules: Any) -> None:
        def card(seat: int, lap: int) -> str:
            return f"{(1 if seat == 8 else seat) + lap % 2 * 8}-{COLORS[seat % 4]}"

        laps = range(self._count + 1)
        draw = {seat: " ".join(card(seat, lap) for lap in laps) for seat in SEATS}
        await self._rig.deal(draw, **rules)
        rng, at = Random(1), now_us() + 1_000_000
        for _ in range(self._count):
            for seat in SEATS:
                self.flips.append((at, seat))
                at += (_REACT_US if seat == 8 else _FLIP_US) + rng.randrange(100_000)
            self.grabs.append(self._rig.totem.frame_after(at))
            at += _REST_US

    async def play(self, more_presses: Sequence[tuple[int, int]] = ()) -> None:
        rig = self._rig
        for at in self.grabs:
            rig.totem.touch([(at, 8, [1, 2, 3]), (at + 60_000, 1, [6, 7, 8])])
            rig.totem.touch([(at + _HOLD_US, 8, []), (at + _HOLD_US, 1, [])])
        edges: list[tuple[int, Switch, bool]] = [*down_and_up([*self.flips, *more_presses])]
        with gpio_thread(rig.contacts, edges, 0):
            await rig.until(self.grabs[-1] + _REST_US)
        rig.check_playing()
        call = rig.game_loop.scene and rig.game_loop.scene.call
        if not (call and (call.number, call.kind, call.seat) == (self._count - 1, "duel", 8)):
            raise RuntimeError(f"the game did not go as it was played: {call}")


def down_and_up(presses: Sequence[tuple[int, int]]) -> list[tuple[int, int, bool]]:
    return [(at + later, seat, not later) for at, seat in presses for later in (0, PRESS_US)]

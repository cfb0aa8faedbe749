"""The photo finish in LEDs: each hand at its height on the totem, the best one green."""

from itertools import groupby

from jstotem.rules.totem import RINGS
from jstotem.rules.verdict import Verdict
from jstotem.show.pixels import AMBER, DARK, GREEN, RED, SIDE, WHITE, Color, dim

_QUESTION = ("...", "##.", "..#", "..#", ".#.", "...", ".#.", "...")


def column(won: Verdict, length: int) -> list[Color]:
    """Gives a row of LEDs that shows the totem's rings from the base up.

    To fit `length`, it leaves out free rings first, and then shortens the longest hand.
    """
    owners = {ring: rank for rank, hand in reversed([*enumerate(won.hands)]) for ring in hand.rings}
    runs = [[rank] * len([*run]) for rank, run in groupby(map(owners.get, range(RINGS)))]
    for _ in range(RINGS - length):
        max(runs, key=lambda run: (len(run) > 1 or None in run, None in run, len(run))).pop()
    colors = [DARK if rank is None else dim(RED) if rank else GREEN for run in runs for rank in run]
    return colors + [DARK] * (length - RINGS)


def panel(won: Verdict, *, asking: bool = True) -> bytes:
    """Draws the totem and its hands, with a question mark if the table is `asking` whose."""
    rows = []
    for color, mark in zip(column(won, SIDE)[::-1], _QUESTION, strict=True):
        stick = DARK + dim(WHITE) * 2 + DARK if color == DARK else color * 4
        asked = b"".join(AMBER if cell == "#" else DARK for cell in mark)
        rows.append(stick + DARK + asked if asking else DARK * 2 + stick + DARK * 2)
    return b"".join(rows)

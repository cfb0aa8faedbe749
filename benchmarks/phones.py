"""Whether a slow connection loses duels: the page's own timing script, on simulated time."""

import shutil
from collections.abc import Iterator
from statistics import median

from tests.support.network.duels import duel


def over_a_network(scale: float, loaded: bool) -> Iterator[tuple[str, str, str]]:
    if loaded:
        return  # simulated time feels no load
    if not shutil.which("node"):
        yield "phones", "not run: it needs Node 18 or newer", ""
        return
    for delay, up in (("even", 0.5), ("80% up", 0.8)):
        for screen, own in (("own screens", True), ("one screen", False)):
            got = duel(round(2000 * scale), up=up, own_screens=own)
            yield (
                f"phones, {screen}, delay {delay}: wrong order",
                f"{got.wrong} of {got.pairs}",
                str(got.wrong_by_arrival),
            )
            yield (
                "  wins of the slowest connection",
                f"{got.slowest_wins} of {got.slowest_duels}",
                str(got.slowest_wins_by_arrival),
            )
            if own:
                spreads = sorted(got.spreads_ms)
                p99 = spreads[len(spreads) * 99 // 100]
                yield (
                    "  first screen to last, ms",
                    f"median {median(spreads):.1f}, 99% {p99:.1f}",
                    "",
                )
                yield "  a card is held back, ms", f"median {median(got.leads_ms):.0f}", ""

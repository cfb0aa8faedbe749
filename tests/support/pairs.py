"""Pairs of an edge and a touch, and how many of them a table takes in the wrong order."""

from collections.abc import Sequence
from random import Random
from typing import Any

from jstotem.config.schema import Switch
from jstotem.sensing.readings import Edge, Touches, rings_of

JITTER_US = 10_000  # how late an input may be delivered
# Seats that are not in the game, so that all of it is refereed and nothing ends it.
SEATS = range(3, 9)
DRAW = {1: "1-green", 2: "2-green"}


def ring_of(pair: int) -> int:
    return 3 * pair % 10  # never next to the last


def edges_beside(
    landings: Sequence[int], apart_us: int
) -> tuple[list[bool], list[tuple[int, Switch, bool]]]:
    """A button moves just before or just after each landing. Gives which, and those edges."""
    rng = Random(1)
    edge_first = [rng.random() < 0.5 for _ in landings]
    return edge_first, [
        (at + (-apart_us if edge_first[n] else apart_us), SEATS[n % 6], n // 6 % 2 == 0)
        for n, at in enumerate(landings)
    ]


def log_calls(owner: object, method: str) -> list[Any]:
    log, call = [], getattr(owner, method)

    def logged(at_us: int, item: object) -> Any:
        log.append(item)
        return call(at_us, item)

    setattr(owner, method, logged)
    return log


def mistakes(log: list[Any], edge_first: list[bool]) -> tuple[int, int]:
    """The pairs in the wrong order, and the touches that came and went between two readings."""
    landings: dict[int, int] = {}  # each pair's place in the log
    edges: dict[Switch, list[int]] = {seat: [] for seat in SEATS}
    pair, before = 0, set[int]()
    for place, item in enumerate(log):
        if isinstance(item, Edge):
            edges[item.switch].append(place)
        elif isinstance(item, Touches):
            touched = set(rings_of(item.unnamed.union(*item.named.values())))
            for n in range(pair, pair + 3):
                if ring_of(n) in touched - before:
                    landings[n], pair = place, n + 1
            before = touched
    if not pair == sum(map(len, edges.values())) == len(edge_first):
        raise RuntimeError("an input was lost or made up")
    wrong = sum((edges[SEATS[n % 6]][n // 6] < at) != edge_first[n] for n, at in landings.items())
    return wrong, pair - len(landings)

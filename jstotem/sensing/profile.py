"""From a profile of the totem to hands: where one ends, and how many fingers each has on.

A profile is how strongly each row of pads is touched, and when. Two small neural networks read it,
one for edges and one for fingers. `python -m benchmarks.sensing.fit` fits them to simulated hands
and writes weights.json; docs/sensing.md says how well they do.
"""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise, product
from operator import mul
from pathlib import Path
from typing import NamedTuple, TypeAlias

WEIGHTS = Path(__file__).with_name("weights.json")
FINGERS = (2, 3, 4)  # that a hand can be counted as; a thumb is not one
_RISEN = 0.3  # of its present strength: more than a neighbour's ghost
_CLOSING_US = 40_000  # the scale of the times within a hand
_MEAN_US = 8000  # strengths are averaged over this, against noise
_SOONER_US = 15_000  # a row that rose this long before the rest of its hand is not believed
_FAINT_US = 25_000
_LONGEST = 0.7  # of the totem: more than a large hand and its ghosts
_UNLIKELY = 0.02


class Row(NamedTuple):
    pf: float
    age_us: int = 0  # since it rose


Run: TypeAlias = tuple[int, ...]  # one hand's rows, from the base up


def rows(history: Sequence[tuple[int, Sequence[float]]], now: int) -> list[Row]:
    """The profile, from every change of each row's pF so far."""
    latest_first, mean, until = list(reversed(history)), [0.0] * len(history[-1][1]), now + 1
    since = max(history[0][0], now - _MEAN_US)
    for at, then in latest_first:
        part = (until - max(at, since)) / (now + 1 - since)
        mean, until = [pf + part * more for pf, more in zip(mean, then, strict=True)], at
        if at <= since:
            break
    found = []
    for row, pf in enumerate(mean):
        rose = now
        for at, then in latest_first if pf else ():
            if then[row] < _RISEN * pf:
                break
            rose = at
        found.append(Row(pf, now - rose))
    return found


def landing(profile: Sequence[Row], onsets: Mapping[int, int], touched: Run, now: int) -> int:
    """When the hand landed whose rows were first touched at these times.

    A row beside another hand may have been touched by that one, or by its ghost.
    """
    reach, others = len(profile) // 10, set(touched) - onsets.keys()
    beside = {row for row in onsets if any(abs(row - other) <= reach for other in others)}
    rose = [max(onsets[row], now - profile[row].age_us) for row in beside]
    # A row that lay faint for long before it rose was touched by something else.
    firsts = {row: max(at, now - profile[row].age_us - _FAINT_US) for row, at in onsets.items()}
    inner = min((at for row, at in firsts.items() if row not in beside), default=None)
    if inner is None:
        return min(rose)
    return min([inner, *(at for at in rose if inner - at < _SOONER_US)])


def cuts(profile: Sequence[Row], touched: Run) -> list[tuple[float, tuple[Run, ...]]]:
    """The likely ways to cut these rows into hands, each with its chance, best first."""
    size = len(profile)
    chances = {
        above: _ask("edge", size, edge_inputs(profile, touched, below, above))[1]
        for below, above in pairwise(touched)
    }
    # No hand is as narrow as this, so near edges are places for the same one.
    near, edges = size // 7, []
    while chances and max(chances.values()) > _UNLIKELY:
        best = max(chances, key=chances.__getitem__)
        at = touched.index(best)
        beside = touched[max(0, at - near) : at + near + 1]
        places = [(chances.pop(row), row) for row in beside if row in chances]
        places.append((1 - sum(chance for chance, _ in places), 0))
        edges.append([place for place in places if place[0] > _UNLIKELY])
    found = []
    for choice in product(*edges):
        starts = sorted({0, size, *(row for _, row in choice)})
        runs = tuple(tuple(r for r in touched if low <= r < high) for low, high in pairwise(starts))
        too_long = sum(run[-1] - run[0] >= _LONGEST * size for run in runs)
        rare = 0.01**too_long * 0.4 ** max(0, len(runs) - 2)
        found.append((math.prod(chance for chance, _ in choice) * rare, runs))
    found = sorted(found, reverse=True)[:6]
    total = sum(chance for chance, _ in found)
    return [(chance / total, runs) for chance, runs in found]


def fingers(profile: Sequence[Row], run: Run) -> dict[int, float]:
    """The chance of each number of fingers, for the hand on these rows."""
    chances = _ask("fingers", len(profile), finger_inputs(profile, run))
    return dict(zip(FINGERS, chances, strict=True))


def edge_inputs(profile: Sequence[Row], touched: Run, below: int, above: int) -> list[float]:
    """The rows for about a hand's breadth either side of two that are touched."""
    size = len(profile)
    reach = 5 if size < 20 else 9
    window = [*range(below - reach + 1, below + 1), *range(above, above + reach)]
    seen = [profile[row] if 0 <= row < size else Row(0) for row in window]
    peak, total = max(row.pf for row in seen) + 0.1, sum(row.pf for row in seen) + 0.1
    age = sum(row.pf * row.age_us for row in seen) / total
    return [
        *(math.sqrt(row.pf / peak) for row in seen),
        *(_scaled(age - row.age_us) if row.pf > peak / 10 else 0 for row in seen),
        math.log(peak) / 2,
        _scaled(age),
        min(1, (above - below - 1) * 5 / size),
        below / size,
        min(1, (below - touched[0]) / size * 1.5),
        min(1, (touched[-1] - above) / size * 1.5),
    ]


def finger_inputs(profile: Sequence[Row], run: Run) -> list[float]:
    """A hand's rows, stretched to one length, so that a child's grip looks like an adult's."""
    size = len(profile)
    holes = [row + 1 for row in run if row + 2 in run]
    own = {row: profile[row].pf + 0.01 for row in (*run, *holes)}
    total = sum(own.values())
    middle = sum(row * pf for row, pf in own.items()) / total
    spread = math.sqrt(sum((row - middle) ** 2 * pf for row, pf in own.items()) / total + 0.1)
    age = sum(profile[row].age_us * pf for row, pf in own.items()) / total
    level, points = total / (3.5 * spread), 9 if size < 20 else 17
    strengths, times = [], []
    for point in range(points):
        row, part = divmod(middle + spread * (4 * point / (points - 1) - 2), 1)
        pair = [(int(row), 1 - part), (int(row) + 1, part)]
        strengths.append(sum(own.get(r, 0) * share for r, share in pair) / level)
        times.append(sum(_scaled(age - profile[r].age_us) * s for r, s in pair if r in own))
    beyond = [profile[row].pf if 0 <= row < size else 0 for row in (run[0] - 1, run[-1] + 1)]
    return [
        *strengths,
        *times,
        *(min(2, pf / level) for pf in (*beyond, own[run[0]], own[run[-1]])),
        run[0] == 0,
        run[-1] == size - 1,
        len(run) * 4 / size,
        math.cos(math.tau * middle),
        math.sin(math.tau * middle),
        spread * 20 / size,
        math.log(level),
        _scaled(age),
    ]


def _scaled(us: float) -> float:
    return max(-2, min(2, us / _CLOSING_US))


@cache
def _networks() -> dict[str, list[list[list[float]]]]:
    return json.loads(WEIGHTS.read_bytes())  # type: ignore[no-any-return]


def _ask(question: str, size: int, inputs: Sequence[float]) -> list[float]:
    """A layer is its neurons, and a neuron is its weights and then its bias."""
    *hidden, last = _networks()[f"{question}-{size}"]
    for layer in hidden:
        inputs = [max(0, sum(map(mul, inputs, neuron)) + neuron[-1]) for neuron in layer]
    scores = [sum(map(mul, inputs, neuron)) + neuron[-1] for neuron in last]
    odds = [math.exp(score - max(scores)) for score in scores]
    return [each / sum(odds) for each in odds]

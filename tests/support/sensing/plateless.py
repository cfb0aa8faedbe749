"""The circuit of circuit.py when nobody is on a plate, where some pads can be held low.

Nothing then drives a body, and its resistance is too small to matter. Bodies and the room only
pass on charge, so the pads see one matrix of capacitances.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from tests.support.sensing import circuit
from tests.support.sensing.circuit import Circuit, Floats
from tests.support.sensing.grabs import Grab
from tests.support.sensing.trial import FRAME_MS, THRESHOLD_NOISE, WARM_UP_FRAMES, Frame

_TIMES = np.arange(0, 55.1, 0.5)
_APPROACH_MS = 15


def capacitance(held: Circuit, pads: Sequence[int]) -> Floats:
    """Between those pads, with any others grounded."""
    index = {f"pad{pad}": place for place, pad in enumerate(pads)} | {circuit.ROOM: len(pads)}
    for place, seat in enumerate(held.bodies, len(index)):
        index |= dict.fromkeys((f"hand{seat}", f"trunk{seat}"), place)
    ground = len(pads) + 1 + len(held.bodies)
    matrix = circuit.nodal(
        ground + 1,
        ((index.get(a, ground), index.get(b, ground), pf) for a, b, pf in held.capacitors()),
    )
    own, floating = slice(len(pads)), slice(len(pads), ground)
    coupling = matrix[floating, own]
    return matrix[own, own] - coupling.T @ np.linalg.solve(matrix[floating, floating], coupling)


def waves(held: Circuit, pads: Sequence[int]) -> Floats:
    """The volts on those pads once they are released, by time and pad. The others are low."""
    modes_pf, shapes = np.linalg.eigh(capacitance(held, pads))
    at_rest = circuit.PAD_MOHMS * np.array([held.strays.leak_ua.get(pad, 0) for pad in pads])
    decays = np.exp(-_TIMES[:, None] / (circuit.PAD_MOHMS * modes_pf))
    return np.asarray(decays * ((circuit.VOLTS - at_rest) @ shapes) @ shapes.T + at_rest)


def falls(volts: Floats, thresholds: Floats) -> Floats:
    """By slot and pad, as the thresholds are."""
    by_slot = np.broadcast_to(volts, (len(thresholds), *volts.shape))
    return circuit.first_crossing(by_slot, _TIMES, thresholds)


def frames(grab: Grab, pads: Sequence[int], seed: int, until: float) -> Iterator[Frame]:
    """As trial.frames, with alternate rings taking turns. Only `pads` are wired."""
    rng = np.random.default_rng(seed)
    begins = -_APPROACH_MS - rng.uniform(0, FRAME_MS)
    turns = [[pad for pad in pads if pad // 2 % 2 == turn] for turn in (0, 1)]
    for number in range(-WARM_UP_FRAMES, math.ceil((until - begins) / FRAME_MS)):
        ends = begins + (number + 1) * FRAME_MS
        if number >= 0 or number == -WARM_UP_FRAMES:
            held = grab.circuit_at(ends - FRAME_MS / 2 if number >= 0 else -math.inf)
            volts = [waves(held, released) for released in turns]
        fall_us = np.full((16, 20), np.inf)
        for turn, released in enumerate(turns):
            thresholds = grab.threshold + rng.normal(0, THRESHOLD_NOISE, (8, len(released)))
            fall_us[turn::2, released] = falls(volts[turn], thresholds)
            fall_us[1 - turn :: 2, released] = 0
        yield Frame(ends, circuit.sampled(fall_us))

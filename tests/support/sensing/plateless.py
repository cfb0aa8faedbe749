"""The circuit of circuit.py when nobody is on a plate, where some pads can be held low.

Nothing then drives a body, and its resistance is too small to matter. Bodies and the room only
pass on charge, so the pads see one matrix of capacitances.
"""

from collections.abc import Sequence

import numpy as np

from tests.support.sensing import circuit
from tests.support.sensing.circuit import Circuit, Floats

_TIMES = np.arange(0, 55.1, 0.5)
_FINE_TIMES = np.arange(0, 55.1, 0.2)  # for noise that ripples within a slot


def capacitance(held: Circuit) -> tuple[Floats, Floats]:
    """Between the pads, and from each pad to the source of the hum."""
    count = len(held.pad_pf)
    index = {f"pad{pad}": place for place, pad in enumerate(held.pad_pf)}
    index |= {circuit.HUM: count, circuit.ROOM: count + 1}
    for place, seat in enumerate(held.bodies, len(index)):
        index |= dict.fromkeys((f"hand{seat}", f"trunk{seat}"), place)
    ground = count + 2 + len(held.bodies)
    matrix = circuit.nodal(
        ground + 1,
        ((index.get(a, ground), index.get(b, ground), pf) for a, b, pf in held.capacitors()),
    )
    own, floating = slice(count + 1), slice(count + 1, ground)
    coupling = matrix[floating, own]
    seen = matrix[own, own] - coupling.T @ np.linalg.solve(matrix[floating, floating], coupling)
    return seen[:-1, :-1], -seen[:-1, -1]


class Release:
    """Those pads, let go from a full charge while the others are held low."""

    def __init__(self, held: Circuit, pads: Sequence[int], seen: tuple[Floats, Floats]) -> None:
        places = [place for place, pad in enumerate(held.pad_pf) if pad in pads]
        modes_pf, self._shapes = np.linalg.eigh(seen[0][np.ix_(places, places)])
        rates = 1 / (circuit.PAD_MOHMS * modes_pf)
        at_rest = circuit.PAD_MOHMS * np.array([held.strays.leak_ua.get(pad, 0) for pad in pads])
        self._times = _FINE_TIMES if held.hum else _TIMES
        self._decays = np.exp(-self._times[:, None] * rates)
        start = (circuit.VOLTS - at_rest) @ self._shapes
        self._quiet = self._decays * start @ self._shapes.T + at_rest
        self._turns, volts = circuit.phasors(held.hum)
        coupled = seen[1][places] @ self._shapes / modes_pf
        self._hum = coupled * (self._turns * volts)[:, None] / (rates + self._turns[:, None])

    def falls(self, released_us: Floats, thresholds: Floats) -> Floats:
        """By slot and pad, as the thresholds are."""
        volts = np.broadcast_to(self._quiet, (len(released_us), *self._quiet.shape))
        if len(self._turns):
            at_release = np.exp(np.multiply.outer(released_us, self._turns))[:, :, None] * self._hum
            hum = (np.exp(np.multiply.outer(self._times, self._turns)) @ at_release).real
            volts = volts + (hum - hum[:, :1] * self._decays) @ self._shapes.T
        return circuit.first_crossing(volts, self._times, thresholds)

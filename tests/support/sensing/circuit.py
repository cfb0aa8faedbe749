"""Pads, plates and bodies as a linear circuit, solved exactly through the slots of a frame.

Units are volts, microseconds, picofarads and megohms. Each body is

    hub pin - 330 R - plate - skin (C || R) - palm - R/2 - trunk - R/2 - hand - fingers - pads

with its capacitance to the room on the trunk and the hand. Ground is the table's own. The room is
tied to it only by the table's capacitance, in series with any hum.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware.schematics import values
from tests.support.sensing import firmware

Floats = NDArray[np.float64]

VOLTS = 3.3
SLOT_US = 62.5
FRAME_US = 17 * SLOT_US
FLIP_US = 1.0  # after the pads are released
PAD_MOHMS = values.PAD_BLEED_OHMS / 1e6
PAD_DRIVE_MOHMS = values.PAD_SERIES_OHMS / 1e6
PLATE_DRIVE_MOHMS = values.PLATE_SERIES_OHMS / 1e6
HAND_PF = 10.0  # of the body's capacitance
LEAK_MOHMS = 1e3  # from a body or the room to ground, so that each has a voltage at rest
EARTHED_PF = 1e6  # as a table's capacitance to the room
CHECK_FROM_US = 12.2
GROUND, ROOM, HUM = "0", "room", "hum"

_SLOTS = firmware.load("totem", "slots")
DITHER_US = np.repeat(_SLOTS.DITHER, 2) / 20
RELEASE_US = 8.3 - DITHER_US
STARTS_US = SLOT_US * np.arange(16)
# By slot and plate, from the hub's own words: the levels before the flip, and after it.
_WORDS = np.array(firmware.load("hub", "codes").schedule()[1:17])
PRESETS, LEVELS = (_WORDS[:, None] >> np.arange(first, first + 8) & 1 for first in (0, 8))
# When voltages are worked out, after the flip: closely at first, while the step is arriving.
_TIMES = np.concatenate([np.arange(0, 3, 0.2), np.arange(3, 12, 0.75), np.arange(12, 54.1, 1.0)])
_FINE_TIMES = np.arange(0, 54.1, 0.2)  # for noise that ripples within a slot
_CHECK_TIMES = np.arange(0, 44, 0.1)


@dataclass(frozen=True)
class Body:
    body_pf: float
    inner_mohms: float
    palm_pf: float  # to the plate
    palm_mohms: float
    plate_pf: float  # the plate, its lead and its TVS diode, to ground
    pull_mohms: float  # the hub pin's pull-down


@dataclass(frozen=True)
class Strays:
    """What no schematic shows. The default is an ideal table, earthed."""

    table_pf: float = EARTHED_PF  # from its ground to the room
    pad_room_pf: float = 0.0
    between_pf: dict[tuple[int, int], float] = field(default_factory=dict)  # two pads' tracks
    leak_ua: dict[int, float] = field(default_factory=dict)  # out of a pad's pin, into the pad


class Tone(NamedTuple):
    """A sine wave between the room and the table's ground."""

    peak_to_peak: float
    hertz: float
    phase: float = 0.0


Hum = tuple[Tone, ...]


@dataclass(frozen=True)
class Circuit:
    """Everything at one instant. Seats count from 1."""

    pad_pf: dict[int, float]
    bodies: dict[int, Body]
    fingers: dict[tuple[int, int], float] = field(default_factory=dict)  # by seat and pad
    skin_pf: dict[tuple[int, int], float] = field(default_factory=dict)  # between two hands
    strays: Strays = field(default_factory=Strays)
    hum: Hum = ()

    def capacitors(self) -> Iterator[tuple[str, str, float]]:
        yield ROOM, HUM, self.strays.table_pf
        for pad, pf in self.pad_pf.items():
            yield f"pad{pad}", GROUND, pf
            yield f"pad{pad}", ROOM, self.strays.pad_room_pf
        for (pad, other), pf in self.strays.between_pf.items():
            yield f"pad{pad}", f"pad{other}", pf
        for seat, body in self.bodies.items():
            yield f"plate{seat}", GROUND, body.plate_pf
            yield f"plate{seat}", f"palm{seat}", body.palm_pf
            yield f"trunk{seat}", ROOM, body.body_pf - HAND_PF
            yield f"hand{seat}", ROOM, HAND_PF
        for (seat, pad), pf in self.fingers.items():
            yield f"hand{seat}", f"pad{pad}", pf
        for (seat, other), pf in self.skin_pf.items():
            yield f"hand{seat}", f"hand{other}", pf

    def resistors(self) -> Iterator[tuple[str, str, float]]:
        """All but those through which the Picos drive."""
        yield ROOM, GROUND, LEAK_MOHMS
        for pad in self.pad_pf:
            yield f"pad{pad}", GROUND, PAD_MOHMS
        for seat, body in self.bodies.items():
            yield f"plate{seat}", f"palm{seat}", body.palm_mohms
            yield f"palm{seat}", f"trunk{seat}", body.inner_mohms / 2
            yield f"trunk{seat}", f"hand{seat}", body.inner_mohms / 2
            yield f"trunk{seat}", GROUND, LEAK_MOHMS


def phasors(hum: Hum) -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
    """Each tone's volts at time t are the real part of the second times exp(t times the first)."""
    volts, hertz, phase = np.array(hum).reshape(-1, 3).T
    return 2e-6j * np.pi * hertz, volts / 2 * np.exp(1j * phase) / 1j


class _Phase:
    """The circuit with its switches in one position, in the coordinates of its natural modes."""

    def __init__(
        self, whiten: Floats, conductance: Floats, capacitance: Floats, to_hum: Floats, hum: Hum
    ) -> None:
        self.rates, vectors = np.linalg.eigh(whiten @ conductance @ whiten.T)
        self.to_volts = whiten.T @ vectors
        self.to_modes = self.to_volts.T @ capacitance
        self._turns, volts = phasors(hum)
        turns = self._turns[:, None]
        self._hum = self.to_volts.T @ to_hum * turns * volts[:, None] / (self.rates + turns)

    def settled(self, currents: Floats) -> Floats:
        return np.asarray(currents @ self.to_volts / self.rates)

    def hum(self, times: Floats) -> Floats:
        return np.asarray((np.exp(np.multiply.outer(times, self._turns)) @ self._hum).real)

    def hum_at(self, nodes: slice, starts: Floats, times: Floats) -> Floats:
        """As volts on those nodes, by start, time since then and node."""
        at_start = np.exp(np.multiply.outer(starts, self._turns))[:, :, None]
        on_nodes = at_start * (self._hum @ self.to_volts[nodes].T)
        return np.asarray((np.exp(np.multiply.outer(times, self._turns)) @ on_nodes).real)

    def steps(self, currents: Floats, starts: Floats, spans: Floats) -> tuple[Floats, Floats]:
        """For each slot, a scale and an offset that take the modes from `starts` on by `spans`."""
        decay = np.exp(-np.multiply.outer(spans, self.rates))
        settled = self.settled(currents)
        return decay, settled + self.hum(starts + spans) - decay * (settled + self.hum(starts))


def nodal(nodes: int, branches: Iterator[tuple[int, int, float]]) -> Floats:
    """The matrix of these capacitances or conductances, each between two numbered nodes."""
    one, other, amounts = zip(*branches, strict=True)
    matrix = np.zeros((nodes, nodes))
    np.add.at(matrix, (one, other), amounts)
    matrix += matrix.T
    return np.diag(matrix.sum(axis=0)) - matrix


def first_crossing(volts: Floats, times: Floats, limit: Floats) -> Floats:
    """Along axis 1; infinity where there is none."""
    under = volts < limit[:, None]
    after = under.argmax(axis=1)
    before = np.maximum(after - 1, 0)
    high = np.take_along_axis(volts, before[:, None], 1)[:, 0]
    low = np.take_along_axis(volts, after[:, None], 1)[:, 0]
    part = (high - limit) / np.maximum(high - low, 1e-12)
    crossing = times[before] + np.clip(part, 0, 1) * (times[after] - times[before])
    return np.where(under.any(axis=1), crossing, np.inf)


class Simulation:
    """Carries the voltages on from frame to frame, while fingers and contacts change."""

    def __init__(self, circuit: Circuit) -> None:
        self.now = 0.0
        self.peak_volts = 0.0  # the most on any released pad, and so on its pin
        self._seats = list(circuit.bodies)
        self._pads = slice(len(circuit.pad_pf))
        names = [f"pad{pad}" for pad in circuit.pad_pf]
        names += [f"{part}{s}" for part in ("plate", "palm", "trunk", "hand") for s in self._seats]
        self._plates = slice(self._pads.stop, self._pads.stop + len(self._seats))
        names.append(ROOM)
        self._index = {name: i for i, name in enumerate([*names, HUM, GROUND])}
        self._volts = np.zeros(len(names))
        self._build(circuit)

    def change(self, circuit: Circuit) -> None:
        if circuit != self._circuit:
            self._build(circuit)

    def _matrix(self, branches: Iterator[tuple[str, str, float]]) -> Floats:
        index = self._index
        return nodal(len(index), ((index[a], index[b], value) for a, b, value in branches))

    def _build(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._times = _FINE_TIMES if any(tone.hertz > 1000 for tone in circuit.hum) else _TIMES
        whole = self._matrix(circuit.capacitors())
        self._capacitance, self._to_hum = whole[:-2, :-2], -whole[:-2, -2]
        self._whiten = np.linalg.inv(np.linalg.cholesky(self._capacitance))
        self._conductance = self._matrix((a, b, 1 / r) for a, b, r in circuit.resistors())[:-2, :-2]
        self._leaks = np.zeros(len(self._volts))
        self._leaks[self._pads] = [circuit.strays.leak_ua.get(pad, 0) for pad in circuit.pad_pf]
        self._drives = np.zeros(len(self._volts))
        self._drives[self._plates] = 1 / PLATE_DRIVE_MOHMS
        self._free = self._phase(self._drives)
        self._drives[self._pads] = 1 / PAD_DRIVE_MOHMS
        self._charging = self._phase(self._drives)

    def _phase(self, drives: Floats) -> _Phase:
        conductance = self._conductance + np.diag(drives)
        return _Phase(self._whiten, conductance, self._capacitance, self._to_hum, self._circuit.hum)

    def scan(self, thresholds: Floats) -> Floats:
        """The 16 coded slots: each pad's fall time from its release, by slot and pad."""
        return self.falls(self.waves(), thresholds)

    def falls(self, waves: Floats, thresholds: Floats) -> Floats:
        return FLIP_US + first_crossing(waves, self._times, thresholds)

    def waves(self) -> Floats:
        """Runs the 16 coded slots. The pads' volts after each flip, by slot, time and pad."""
        flipped = np.tile(self._leaks, (16, 1))
        preset = flipped.copy()
        plates = [seat - 1 for seat in self._seats]
        flipped[:, self._plates] = LEVELS[:, plates] * VOLTS / PLATE_DRIVE_MOHMS
        preset[:, self._plates] = PRESETS[:, plates] * VOLTS / PLATE_DRIVE_MOHMS
        charged = preset.copy()
        charged[:, self._pads] = VOLTS / PAD_DRIVE_MOHMS

        free, charging = self._free, self._charging
        starts = self.now + STARTS_US
        flips = starts + RELEASE_US + FLIP_US
        charge = charging.steps(charged, starts, RELEASE_US)
        wait = free.steps(preset, starts + RELEASE_US, np.full(16, FLIP_US))
        fall = free.steps(flipped, flips, SLOT_US - RELEASE_US - FLIP_US)
        at_flip = np.empty_like(flipped)
        volts = self._volts
        for slot in range(16):
            volts = charging.to_volts @ (
                charge[0][slot] * (charging.to_modes @ volts) + charge[1][slot]
            )
            at_flip[slot] = wait[0][slot] * (free.to_modes @ volts) + wait[1][slot]
            volts = free.to_volts @ (fall[0][slot] * at_flip[slot] + fall[1][slot])
        self._volts = volts
        self.now += 16 * SLOT_US

        settled = free.settled(flipped)
        dying = (at_flip - settled - free.hum(flips))[:, None]
        modes = dying * np.exp(-np.multiply.outer(self._times, free.rates)) + settled[:, None]
        pads = modes @ free.to_volts[self._pads].T
        if self._circuit.hum:
            pads += free.hum_at(self._pads, flips, self._times)
        self.peak_volts = pads.max(initial=self.peak_volts)
        return np.asarray(pads)

    def check_plate(self, seat: int, threshold: float) -> float | None:
        """The 17th slot: that plate's fall time, or None if the seat is not in the circuit."""
        time = None
        if seat in self._seats:
            node = self._index[f"plate{seat}"]
            drives = self._drives.copy()
            drives[node] = 0
            currents = drives * VOLTS
            drives[node] = 1 / (self._circuit.bodies[seat].pull_mohms + PLATE_DRIVE_MOHMS)
            phase = self._phase(drives)
            starts = np.full(len(_CHECK_TIMES), self.now + CHECK_FROM_US)
            scale, offset = phase.steps(currents, starts, _CHECK_TIMES)
            modes = scale * (phase.to_modes @ self._all_high(CHECK_FROM_US)) + offset
            volts = modes @ phase.to_volts[node]
            time = float(first_crossing(volts[None], _CHECK_TIMES, np.array([threshold]))[0])
        # The hub drives the plate again once it falls, so the check leaves little behind.
        self._volts = self._all_high(SLOT_US)
        self.now += SLOT_US
        return time

    def _all_high(self, span: float) -> Floats:
        phase = self._charging
        scale, offset = phase.steps(self._drives * VOLTS, np.array([self.now]), np.array([span]))
        return np.asarray(phase.to_volts @ (scale[0] * (phase.to_modes @ self._volts) + offset[0]))


def sampled(fall_us: Floats) -> bytes:
    """Fall times of all 20 pads, by slot and pad, as the totem's PIO program would count them."""
    first_sample = 0.3 + DITHER_US[:, None]
    counts = np.maximum(np.ceil((fall_us - first_sample) * 2), 0)
    return bytes(np.where(counts < _SLOTS.SAMPLES, counts, _SLOTS.NEVER).astype(np.uint8).T.flat)

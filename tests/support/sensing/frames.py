"""A grab as a Pico scans it: the fall times of each frame, from the circuit."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tests.support.sensing import circuit, plateless
from tests.support.sensing.grabs import Grab

FRAME_MS = circuit.FRAME_US / 1000
THRESHOLD_NOISE = 0.01  # volts rms, new for each pad in each slot
WARM_UP_FRAMES = 72  # the firmware learns its baselines


class Frame(NamedTuple):
    ends: float  # milliseconds
    times: bytes
    plate: tuple[int, int] | None = None  # the seat that was checked, and its nanoseconds


def has_plates(grab: Grab) -> bool:
    return grab.totem.sensor == "hub" and grab.totem.plates


def scan(grab: Grab, seed: int) -> Iterator[Frame]:
    """A bare totem, then the grab. Each frame sees the circuit as it is at its middle."""
    rng = np.random.default_rng(seed)
    # Long enough for two checks of each plate before any hand leaves one.
    lead = 18 + max(10, *(-player.lifts for player in grab.players.values()))
    begins = -lead - rng.uniform(0, FRAME_MS)
    scanner = (WithPlates if has_plates(grab) else InTurns)(grab, rng)
    bare = [scanner.frame(-math.inf).times for _ in range(8)]
    for number in range(-WARM_UP_FRAMES, math.ceil((grab.ends - begins) / FRAME_MS)):
        ends = begins + (number + 1) * FRAME_MS
        yield Frame(ends, bare[number % 8]) if number < 0 else scanner.frame(ends)


def empty_ns(grab: Grab, seat: int) -> int:
    """What the hub's calibration finds for that plate."""
    body = grab.players[seat].body
    return _nanoseconds(
        body.plate_pf * body.pull_mohms * math.log(circuit.VOLTS / grab.hub_threshold)
    )


def _nanoseconds(time_us: float) -> int:
    return 0xFFFF if time_us > 44 else math.ceil(time_us * 10) * 100


class WithPlates:
    def __init__(self, grab: Grab, rng: np.random.Generator) -> None:
        self.grab, self._rng, self._checked = grab, rng, int(rng.integers(8))
        self._simulation = circuit.Simulation(grab.circuit_at(-math.inf))

    def frame(self, ends: float) -> Frame:
        grab, simulation, noise = self.grab, self._simulation, self._rng.normal
        simulation.change(grab.circuit_at(ends - FRAME_MS / 2))
        fall_us, pads = np.full((16, 20), np.inf), list(grab.pad_pf)
        fall_us[:, pads] = simulation.scan(noise(grab.threshold, THRESHOLD_NOISE, (16, len(pads))))
        self._checked = seat = self._checked % 8 + 1
        time = simulation.check_plate(seat, noise(grab.hub_threshold, THRESHOLD_NOISE))
        return Frame(
            ends, circuit.sampled(fall_us), None if time is None else (seat, _nanoseconds(time))
        )


class InTurns:
    def __init__(self, grab: Grab, rng: np.random.Generator) -> None:
        self.grab, self._rng, self._held, self._now_us = grab, rng, None, 0.0
        self._turns = [[pad for pad in grab.pad_pf if pad // 2 % 2 == turn] for turn in (0, 1)]

    def frame(self, ends: float) -> Frame:
        if (held := self.grab.circuit_at(ends - FRAME_MS / 2)) != self._held:
            self._held, seen = held, plateless.capacitance(held)
            self._releases = [plateless.Release(held, pads, seen) for pads in self._turns]
        self._now_us += circuit.FRAME_US
        released_us = self._now_us + circuit.STARTS_US + circuit.RELEASE_US
        fall_us = np.full((16, 20), np.inf)
        for turn, (pads, release) in enumerate(zip(self._turns, self._releases, strict=True)):
            thresholds = self._rng.normal(self.grab.threshold, THRESHOLD_NOISE, (8, len(pads)))
            fall_us[turn::2, pads] = release.falls(released_us[turn::2], thresholds)
            fall_us[1 - turn :: 2, pads] = 0
        return Frame(ends, circuit.sampled(fall_us))

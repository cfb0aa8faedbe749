"""What each totem reports of a grab: through the firmware's own decoder, or the MPR121's driver."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np

from jstotem.config.thresholds import Thresholds
from jstotem.sensing.readings import Lost, Touches
from jstotem.sensing.source import Abilities
from jstotem.sources.mpr121 import driver, registers, rings
from jstotem.sources.mpr121 import source as mpr121
from jstotem.sources.pico import lines, masks
from jstotem.sources.pico import source as pico
from tests.support.mpr121_chip import SimulatedBus, SimulatedChip
from tests.support.sensing import circuit, firmware, frames, plateless
from tests.support.sensing.grabs import Grab

NOISE_COUNTS = 1.0  # rms, in each of the MPR121's samples
CLOCKS = 0.65, 1.35  # the MPR121's, by its data sheet

# When, in milliseconds; what was felt; and the empty plates, if there are plates.
Report = tuple[float, Touches | Lost, list[int] | None]


def abilities(grab: Grab) -> Abilities:
    if grab.totem.sensor == "mpr121":
        return mpr121.abilities(Thresholds())
    return pico.abilities(grab.totem, Thresholds())


def reports(grab: Grab, rng: Random) -> Iterator[Report]:
    return _mpr121(grab, rng) if grab.totem.sensor == "mpr121" else _pico(grab, rng)


def _pico(grab: Grab, rng: Random) -> Iterator[Report]:
    decoder, plates = firmware.Decoder(grab.totem), firmware.load("hub", "plates").Plates()
    for seat in grab.players:
        plates.empties[seat - 1] = frames.empty_ns(grab, seat)
    felt, empty = Touches(), None
    for frame in frames.scan(grab, rng.getrandbits(32)):
        before = felt, empty
        # The hub's news of this frame's plate reaches the Pi only after the frame itself.
        if frames.has_plates(grab):
            empty = [seat for seat in grab.players if not plates.held >> seat - 1 & 1]
        decoder.feed(frame.times)
        if decoder.change:
            line = lines.parse(decoder.change)
            felt = masks.touches(line.masks, line.flags, line.strengths)
        if (felt, empty) != before:
            yield frame.ends, felt, empty
        if frame.plate:
            plates.read(frame.plate[0] - 1, frame.plate[1])


def electrode_pf(grab: Grab, now: float) -> list[float]:
    """What the MPR121 makes of each ring, while it grounds the others.

    The front end is assumed: it charges a ring for 1 us, six times over, and averages the middle
    four voltages. Whatever the hum adds during a charge is in that voltage.
    """
    held = grab.circuit_at(now)
    between, to_hum = plateless.capacitance(held)
    pf = between.diagonal()
    if not held.hum:
        return pf.tolist()
    turns, volts = circuit.phasors(held.hum)
    starts = 1000 * now + 2.0 * np.arange(6 * len(pf)).reshape(-1, 6)
    added = (np.exp(np.multiply.outer(starts, turns)) @ (volts * (np.exp(turns) - 1))).real
    charge = 2.33 * (np.array(list(grab.pad_pf.values())) + 4)  # as it was set up
    reached = np.clip((charge[:, None] + to_hum[:, None] * added) / pf[:, None], 0.01, 3.3)
    return (charge / np.sort(reached)[:, 1:-1].mean(axis=1)).tolist()


def chip_updates(grab: Grab, rng: Random, board=driver.Driver) -> Iterator[tuple[float, object]]:
    """Each of the chip's updates, at its own clock's pace: when, and what its driver reads."""
    now, speed = 0, rng.uniform(*CLOCKS)
    chip = SimulatedChip(
        now, electrode_pf(grab, -math.inf), noise=NOISE_COUNTS, speed=speed, rng=rng
    )
    board = board(SimulatedBus(chip), registers.ADDRESSES[0])
    for wait_us in board.start(*zip(*Thresholds().per_pad(10), strict=True)):
        now += wait_us
        chip.advance(now)
    first_landing = now + 40_000 + rng.randrange(7000)
    while (update := chip.next_update_us) < first_landing + grab.ends * 1000:
        for sample in (update - round(back * 1000 / speed) for back in (3, 2, 1, 0)):
            for ring, pf in enumerate(electrode_pf(grab, (sample - first_landing) / 1000)):
                chip.set_pf(ring, pf)
            chip.advance(sample + 1)
        yield (update - first_landing) / 1000, board.read()


def _mpr121(grab: Grab, rng: Random) -> Iterator[Report]:
    feeling, told = rings.Rings(Thresholds()), None
    for at, frame in chip_updates(grab, rng):
        if (felt := feeling.feel(round(at * 1000), frame)) != told:
            told = felt
            yield at - driver.LAG_US / 1000, felt, None

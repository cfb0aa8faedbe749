"""One grab from end to end: circuit, firmware, the Pi's hands, and the referee."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from jstotem.rules import totem as referee
from jstotem.rules.inputs import Touch
from jstotem.sensing.hands import Hands
from jstotem.sensing.source import Abilities
from jstotem.sensors.pico import masks, source
from tests.support.sensing import circuit, firmware, refereeing
from tests.support.sensing.grabs import Grab
from tests.support.sensing.refereeing import Outcome, Verdict

FRAME_MS = circuit.FRAME_US / 1000
THRESHOLD_NOISE = 0.01  # volts rms, new for each pad in each slot
WARM_UP_FRAMES = 72  # the firmware learns its baselines


@dataclass(frozen=True)
class Frame:
    ends: float  # milliseconds
    times: bytes
    plate: tuple[int, float | None] | None = None  # the seat that was checked, and its time


def frames(grab: Grab, seed: int, until: float = 90) -> Iterator[Frame]:
    """A bare totem, then the grab. Each frame sees the circuit as it is at its middle."""
    rng = np.random.default_rng(seed)
    # Long enough for two checks of each plate before any hand leaves one.
    lead = 18 + max(15, *(-player.lifts for player in grab.players.values()))
    begins = -lead - rng.uniform(0, FRAME_MS)
    checked = int(rng.integers(8))
    simulation = circuit.Simulation(grab.circuit_at(begins), grab.hum)
    untouched = circuit.Simulation(replace(grab.circuit_at(begins), fingers={}))
    bare = untouched.waves()
    for number in range(-WARM_UP_FRAMES, math.ceil((until - begins) / FRAME_MS)):
        ends = begins + (number + 1) * FRAME_MS
        thresholds = grab.threshold + rng.normal(0, THRESHOLD_NOISE, (16, 20))
        if number < 0:
            yield Frame(ends, circuit.sampled(untouched.falls(bare, thresholds)))
            continue
        simulation.change(grab.circuit_at(ends - FRAME_MS / 2))
        fall_us = simulation.scan(thresholds)
        checked = checked % 8 + 1
        threshold = grab.hub_threshold + rng.normal(0, THRESHOLD_NOISE)
        plate = (checked, simulation.check_plate(checked, threshold))
        yield Frame(ends, circuit.sampled(fall_us), plate)


def _nanoseconds(time_us: float) -> int:
    return 0xFFFF if time_us > 44 else math.ceil(time_us * 10) * 100


def _sensed(grab: Grab, recorded: list[Frame]) -> Iterator[Touch]:
    decoder = firmware.Decoder()
    plates = firmware.load("hub", "plates").Plates()
    for seat, player in grab.players.items():
        empty_us = player.body.plate_pf * player.body.pull_mohms
        empty_us *= math.log(circuit.VOLTS / grab.hub_threshold)
        plates.empties[seat - 1] = _nanoseconds(empty_us)
    hands = Hands(Abilities(True, True, source.UNCERTAINTY_US, masks.NAMING_US))
    for frame in recorded:
        # The hub's news of this frame's plate reaches the Pi only after the frame itself.
        empty = [seat for seat in grab.players if not plates.held >> seat - 1 & 1]
        now = refereeing.game_us(frame.ends)
        for change in hands.feel(now, masks.touches(decoder.feed(frame.times)), empty):
            yield change.touch(now)
        if frame.plate and frame.plate[1] is not None:
            plates.read(frame.plate[0] - 1, _nanoseconds(frame.plate[1]))


def judge(grab: Grab, recorded: list[Frame]) -> Outcome:
    truth = refereeing.truth(grab)
    game = refereeing.duel(grab, _sensed(grab, recorded))
    judged = refereeing.judged(game) or referee.Grab(truth.landed, (), ())
    felt = judged.hands + judged.late
    judged_at = refereeing.judged_ms(judged)
    # A finger shows a moment before it lands, and may be missed for a moment after.
    near = {seat: player.rings_at(judged_at + 5) for seat, player in grab.players.items()}
    nameless = {ring for hand in felt if hand.seat is None for ring in hand.rings}

    verdicts: list[Verdict] = []
    landing_errors, ring_errors = [], []
    for seat, player in grab.grabbers.items():
        rings = set(player.rings_at(judged_at))
        own = next((hand for hand in felt if hand.seat == seat), None)
        misplaced = any(
            rings & set(hand.rings) - set(near[hand.seat])
            for hand in felt
            if hand.seat is not None and hand.seat != seat
        )
        if misplaced:
            verdicts.append("wrong")
        elif own is None or nameless & rings - set(own.rings) or rings.isdisjoint(own.rings):
            verdicts.append("unsure")
        else:
            verdicts.append("right")
            landing_errors.append((own.landed - refereeing.game_us(player.lands)) / 1000)
            ring_errors.append(len(own.rings) - len(rings))

    call = game.table.last_call
    winner: Verdict = "unsure"
    if call and call.seat is not None:
        winner = "right" if call.kind == "duel" and call.seat == truth.hands[0].seat else "wrong"
    return Outcome(verdicts, winner, refereeing.on_the_line(grab), landing_errors, ring_errors)

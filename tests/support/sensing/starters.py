"""Totems without plates: what each is made of, and the touches that it reports for a grab."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from jstotem.config.thresholds import Thresholds
from jstotem.rules.inputs import Touch
from jstotem.rules.totem import RINGS
from jstotem.sensing.hands import Hands
from jstotem.sensing.readings import Touches, spots
from jstotem.sensing.source import Abilities
from jstotem.sensors.mpr121 import driver, registers
from jstotem.sensors.mpr121.rings import Rings
from jstotem.sensors.mpr121.simulated import SimulatedBus, SimulatedChip
from jstotem.sensors.mpr121.source import Mpr121Source
from jstotem.sensors.pico import masks, source
from tests.support.sensing import firmware, plateless, refereeing
from tests.support.sensing.grabs import Grab

_COVER_MM = 0.17  # 0.6 mm of electrical tape, as air
_TAPE_WIDTH = 12 / 15  # against the full totem's pads
_NOISE_COUNTS = 1.0  # rms, in each of the MPR121's samples
_UNTIL_MS = 95


def on_tube(grab: Grab, rng: Random) -> Grab:
    """The same hands on ten whole rings of tape. Ring r is pad 2r, as on the Pico."""
    for player in grab.players.values():
        player.fingers = [
            replace(
                finger,
                pad=finger.pad // 2 * 2,
                pf=finger.pf * _TAPE_WIDTH * finger.cover_mm / _COVER_MM,
                cover_mm=_COVER_MM,
            )
            for finger in player.fingers
        ]
    between = {(pad, pad + 2): rng.uniform(1, 3) for pad in range(0, 2 * RINGS - 2, 2)}
    grab.pad_pf = [rng.uniform(15, 35) for _ in grab.pad_pf]
    grab.strays = replace(grab.strays, between_pf=between, pad_room_pf=2 * grab.strays.pad_room_pf)
    return grab


def _pico(grab: Grab, rng: Random, *, starter: bool) -> Iterator[Touch]:
    decoder = firmware.Decoder(starter=starter, turns=True)
    pads = range(0, 2 * RINGS, 2 if starter else 1)
    hands = Hands(Abilities(False, True, source.UNCERTAINTY_US))
    for frame in plateless.frames(grab, pads, rng.getrandbits(32), _UNTIL_MS):
        now = refereeing.game_us(frame.ends)
        for change in hands.feel(now, masks.touches(decoder.feed(frame.times)), None):
            yield change.touch(now)


def pico(grab: Grab, rng: Random) -> Iterator[Touch]:
    return _pico(on_tube(grab, rng), rng, starter=True)


def half_pads(grab: Grab, rng: Random) -> Iterator[Touch]:
    """The full totem, with `plates = false`."""
    return _pico(grab, rng, starter=False)


def _electrode_pf(grab: Grab, now: float) -> list[float]:
    """What the MPR121 measures on each ring, while it grounds the others."""
    return list(plateless.capacitance(grab.circuit_at(now), range(0, 2 * RINGS, 2)).diagonal())


def mpr121(grab: Grab, rng: Random) -> Iterator[Touch]:
    grab, limits = on_tube(grab, rng), Thresholds()
    touch_pf, release_pf = zip(*limits.per_pad(RINGS), strict=True)
    now = 0
    resting = _electrode_pf(grab, -math.inf)
    chip = SimulatedChip(now, resting, noise=_NOISE_COUNTS, rng=rng)
    board = driver.Driver(SimulatedBus(chip), registers.ADDRESSES[0])
    for wait_us in board.start(touch_pf, release_pf):
        now += wait_us
        chip.advance(now)

    rings = Rings(touch_pf, release_pf, limits.ghost_percent / 100)
    hands = Hands(Mpr121Source.abilities)
    first_landing = now + 20_000 + rng.randrange(driver.UPDATE_US)
    while (update := chip.next_update_us or 0) < first_landing + _UNTIL_MS * 1000:
        for sample in range(update - driver.UPDATE_US + 1000, update + 1, 1000):
            for ring, pf in enumerate(_electrode_pf(grab, (sample - first_landing) / 1000)):
                chip.set_pf(ring, pf)
            chip.advance(sample)
        at = refereeing.game_us((update - driver.LAG_US - first_landing) / 1000)
        for change in hands.feel(at, Touches(unnamed=spots(rings.feel(board.read()))), None):
            yield change.touch(at)


TOTEMS: dict[str, Callable[[Grab, Random], Iterator[Touch]]] = {
    "pico": pico,
    "mpr121": mpr121,
    "half-pads": half_pads,
}


def judge(grab: Grab, touches: Iterator[Touch]) -> refereeing.Outcome:
    """A hand is wrong if it is cut in two or has a rival's ring. So is a hand too many."""
    truth = refereeing.truth(grab)
    judged = refereeing.judged(refereeing.duel(grab, touches))
    on_the_line = refereeing.on_the_line(grab)
    if judged is None:
        return refereeing.Outcome(["wrong"] * len(grab.grabbers), "wrong", on_the_line)
    felt, judged_at = judged.hands + judged.late, refereeing.judged_ms(judged)

    verdicts: list[refereeing.Verdict] = []
    covered = [set(player.rings_at(judged_at + 5)) for player in grab.grabbers.values()]
    for rings in covered:
        own = [hand for hand in felt if not rings.isdisjoint(hand.rings)]
        if any(hand.unsure for hand in own):
            verdicts.append("unsure")
        else:
            rivals = set().union(*covered) - rings
            whole = len(own) == 1 and rivals.isdisjoint(own[0].rings)
            verdicts.append("right" if whole else "wrong")

    best, true = set(judged.hands[0].rings), set(truth.hands[0].rings)
    # With one ring of its rival's it is still plain which hand is meant.
    same = len(best & true) > len(best & set().union(*covered) - true) <= 1
    winner: refereeing.Verdict = "right" if same and len(felt) <= len(covered) else "wrong"
    return refereeing.Outcome(verdicts, "unsure" if judged.too_close else winner, on_the_line)

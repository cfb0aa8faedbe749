"""Seeded grabs: who lands where and when, and the circuit that this makes at each instant.

Times are milliseconds, with the first hand landing at 0. Every range is an assumption.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random

from hardware.schematics import values
from tests.support.sensing.circuit import EARTHED_PF, Body, Circuit, Hum, Strays

_SLEEVE_MM = 0.27  # 0.8 mm of plastic, as air
_FAINT_PF = 0.05
_LIFTED_MOHMS = 1e6
_LONG_AGO = -30.0  # a plate that was left by then is known to be empty
_LEAK_UA = 1.0  # the most that the RP2040's datasheet allows a pin


def _spread(rng: Random, low: float, high: float) -> float:
    """Evenly over the orders of magnitude."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


@dataclass
class Finger:
    pad: int
    pf: float
    lands: float
    mm_per_ms: float
    flattens: float  # how long it takes from half its area to all of it
    cover_mm: float = _SLEEVE_MM

    def pf_at(self, now: float) -> float:
        if now < self.lands:
            air_mm = (self.lands - now) * self.mm_per_ms
            return self.pf / 2 * self.cover_mm / (self.cover_mm + air_mm)
        return self.pf * (1 + min(1.0, (now - self.lands) / self.flattens)) / 2


@dataclass
class Player:
    body: Body
    fingers: list[Finger] = field(default_factory=list)
    lifts: float = math.inf  # the other hand leaves its plate
    returns: float = math.inf
    lifted_pf: float = 1.0
    fidget: tuple[float, float] | None = None  # radians a millisecond, and phase

    @property
    def lands(self) -> float:
        return min(finger.lands for finger in self.fingers)

    def rings_at(self, now: float) -> tuple[int, ...]:
        return tuple(sorted({finger.pad // 2 for finger in self.fingers if finger.lands <= now}))

    def body_at(self, now: float) -> Body:
        if self.lifts <= now < self.returns:
            return replace(self.body, palm_pf=self.lifted_pf, palm_mohms=_LIFTED_MOHMS)
        if self.fidget:
            # Between a whole palm and a tenth of it.
            area = 0.55 + 0.45 * math.sin(self.fidget[0] * now + self.fidget[1])
            body = self.body
            return replace(body, palm_pf=body.palm_pf * area, palm_mohms=body.palm_mohms / area)
        return self.body


@dataclass
class Contact:
    seats: tuple[int, int]
    pf: float
    begins: float

    def pf_at(self, now: float) -> float:
        return self.pf * min(1.0, max(0.0, (now - self.begins) / 5))


@dataclass
class Grab:
    pad_pf: list[float]
    threshold: float
    hub_threshold: float
    ghost: float
    players: dict[int, Player] = field(default_factory=dict)
    contacts: list[Contact] = field(default_factory=list)
    hum: Hum = field(default_factory=Hum)
    strays: Strays = field(default_factory=Strays)

    @property
    def grabbers(self) -> dict[int, Player]:
        return {seat: player for seat, player in self.players.items() if player.fingers}

    def circuit_at(self, now: float) -> Circuit:
        fingers: dict[tuple[int, int], float] = {}
        for seat, player in self.players.items():
            for finger in player.fingers:
                if (pf := finger.pf_at(now)) < _FAINT_PF:
                    continue
                for pad in (finger.pad - 2, finger.pad, finger.pad + 2):
                    if 0 <= pad < 20:
                        part = pf if pad == finger.pad else pf * self.ghost
                        fingers[seat, pad] = fingers.get((seat, pad), 0) + part
        return Circuit(
            dict(enumerate(self.pad_pf)),
            {seat: player.body_at(now) for seat, player in self.players.items()},
            fingers,
            {contact.seats: contact.pf_at(now) for contact in self.contacts},
            self.strays,
        )


def _body(rng: Random, child: bool = False) -> Body:
    return Body(
        body_pf=rng.uniform(100, 150 if child else 300),
        inner_mohms=rng.uniform(1.2e-3 if child else 0.5e-3, 2e-3),
        palm_pf=_spread(rng, 3e3, 15e3 if child else 100e3),
        palm_mohms=_spread(rng, 0.02, 1),
        plate_pf=rng.uniform(30, 150),
        pull_mohms=rng.uniform(0.05, 0.08),
    )


def _strays(rng: Random) -> Strays:
    """A table on its battery."""
    return Strays(
        table_pf=_spread(rng, 10, 100),
        pad_room_pf=rng.uniform(0.1, 0.4),
        between_pf={(pad, pad + 1): rng.uniform(0, values.PAD_BETWEEN_PF) for pad in range(19)},
        leak_ua={pad: rng.uniform(-_LEAK_UA, _LEAK_UA) for pad in range(20)},
    )


def _fingers(rng: Random, rings: Sequence[int], lands: float, child: bool) -> list[Finger]:
    """One finger lands first; the rest close within 30 ms, and most wrap on to the far half."""
    near = rng.randrange(2)
    first = rng.choice(rings)
    fingers = []
    for ring in rings:
        at = lands if ring == first else lands + rng.uniform(0, 30)
        halves = [(near, at)]
        if rng.random() < 0.7:
            halves.append((1 - near, at + rng.uniform(0, 20)))
        for half, when in halves:
            pf = rng.uniform(2, 6 if child else 15)
            fingers.append(
                Finger(ring * 2 + half, pf, when, rng.uniform(0.5, 2), rng.uniform(5, 15))
            )
    return fingers


def _table(rng: Random) -> Grab:
    return Grab(
        pad_pf=[rng.uniform(10, 25) + rng.uniform(*values.PAD_TRACK_PF) for _ in range(20)],
        threshold=rng.uniform(1.0, 1.6),
        hub_threshold=rng.uniform(1.0, 1.6),
        ghost=rng.uniform(0.05, 0.11),
        strays=_strays(rng),
    )


def duel(rng: Random, *, gap: int | None = None, child: bool = False) -> Grab:
    """Two hands within 50 ms, `gap` rings apart; at -1 they share a ring."""
    grab = _table(rng)
    children = rng.sample([child, False], 2)
    sizes = [rng.randint(2, 3) if small else rng.randint(3, 4) for small in children]
    gap = rng.randint(0, 2) if gap is None else gap
    lowest = rng.randint(0, 10 - sum(sizes) - gap)
    landings = rng.sample([0, rng.uniform(0, 50)], 2)
    for seat, small, size, lands in zip(
        rng.sample(range(1, 9), 2), children, sizes, landings, strict=True
    ):
        fingers = _fingers(rng, range(lowest, lowest + size), lands, small)
        grab.players[seat] = Player(_body(rng, small), fingers)
        lowest += size + gap
    return grab


def _colliding(rng: Random, *, after: bool, child: bool = False) -> Grab:
    """Skin meets skin up to 30 ms after both have landed, or up to 30 ms before the second."""
    grab = duel(rng, gap=0, child=child)
    one, other = grab.players
    second = max(player.lands for player in grab.players.values())
    begins = second + rng.uniform(0, 30) * (1 if after else -1)
    grab.contacts.append(Contact((one, other), _spread(rng, 100, 30e3), begins))
    return grab


def _humming(rng: Random, peak_to_peak: float, hertz: float) -> Grab:
    """The table is tied to the hum's source, which is the worst case."""
    grab = duel(rng)
    grab.hum = Hum(peak_to_peak, hertz, rng.uniform(0, math.tau))
    grab.strays = replace(grab.strays, table_pf=EARTHED_PF)
    return grab


def _leaking(rng: Random) -> Grab:
    grab = duel(rng)
    leaks = {pad: rng.choice([-_LEAK_UA, _LEAK_UA]) for pad in range(20)}
    grab.strays = replace(grab.strays, leak_ua=leaks)
    return grab


def _lifted(rng: Random, earliest: float, latest: float) -> Grab:
    """One player's other hand has left its plate; half the time the hands also collide."""
    grab = _colliding(rng, after=rng.random() < 0.5) if rng.random() < 0.5 else duel(rng)
    player = rng.choice(list(grab.players.values()))
    player.lifts = player.lands - rng.uniform(latest, earliest)
    player.lifted_pf = rng.uniform(0.5, 5)
    return grab


def _fidgeting(rng: Random, players: int = 8) -> Grab:
    """All shift their hands on the plates, and some lean on a neighbour."""
    grab = duel(rng)
    others = [seat for seat in range(1, 9) if seat not in grab.players]
    seats = sorted([*grab.players, *others[: players - 2]])
    for seat in seats:
        player = grab.players.setdefault(seat, Player(_body(rng)))
        player.fidget = (math.tau * rng.uniform(1, 8) / 1000, rng.uniform(0, math.tau))
    for neighbours in pairwise(seats + seats[:1] if players > 2 else seats):
        # Through sleeves, or bare elbows brushing.
        if rng.random() < 0.3:
            grab.contacts.append(Contact(neighbours, _spread(rng, 10, 300), -1000))
    return grab


def _restless(rng: Random, players: int, *, earthed: bool = False) -> Grab:
    """They fidget, and each is off the plate 5% of the time, for 0.3 to 2 s at a go."""
    grab = _fidgeting(rng, players)
    if earthed:
        grab.strays = replace(grab.strays, table_pf=EARTHED_PF)
    for player in grab.players.values():
        away = rng.uniform(300, 2000)
        lifts = 100 - rng.uniform(0, away / 0.05)
        if lifts + away > _LONG_AGO:
            player.lifts, player.returns = max(lifts, _LONG_AGO), lifts + away
            player.lifted_pf = rng.uniform(0.5, 5)
    return grab


def _anywhere(rng: Random, sizes: Sequence[int]) -> Grab:
    """Two hands of these sizes. Every pair of heights that shares no ring is as likely."""
    grab = _table(rng)
    lower, upper = rng.choices(sizes, k=2)
    below, above = sorted(rng.sample(range(10 - lower - upper + 2), 2))
    places = range(below, below + lower), range(above + lower - 1, above + lower + upper - 1)
    landings = rng.sample([0, rng.uniform(0, 50)], 2)
    for seat, rings, lands in zip((1, 2), places, landings, strict=True):
        small = len(rings) < 3
        grab.players[seat] = Player(_body(rng, small), _fingers(rng, rings, lands, small))
    return grab


def _alone(rng: Random, *, lifted: bool) -> Grab:
    """One adult's hand. The finger that is lifted is an inner one, which leaves a hole."""
    grab, size = _table(rng), rng.randint(3, 4)
    lowest = rng.randint(0, 10 - size)
    rings = list(range(lowest, lowest + size))
    if lifted:
        del rings[rng.randint(1, size - 2)]
    grab.players[1] = Player(_body(rng), _fingers(rng, rings, 0, child=False))
    return grab


CASES: dict[str, Callable[[Random], Grab]] = {
    "clean": duel,
    "sharing a ring": lambda rng: duel(rng, gap=-1),
    "a child against an adult": lambda rng: duel(rng, child=True),
    "eight fidgeting players": _fidgeting,
    "every pin at its worst leakage": _leaking,
    "mains hum, 100 Vpp": lambda rng: _humming(rng, 100, rng.choice([50, 60])),
    "charger noise, 10 Vpp": lambda rng: _humming(rng, 10, _spread(rng, 20e3, 150e3)),
    "charger noise, 40 Vpp": lambda rng: _humming(rng, 40, _spread(rng, 20e3, 150e3)),
    "skin contact after landing": lambda rng: _colliding(rng, after=True),
    "the same, a child against an adult": lambda rng: _colliding(rng, after=True, child=True),
    "skin contact before landing": lambda rng: _colliding(rng, after=False),
    "plate hand lifted 20-60 ms before": lambda rng: _lifted(rng, 60, 20),
    "plate hand lifted 0-20 ms before": lambda rng: _lifted(rng, 20, 0),
    "six players, each off the plate 5% of the time": lambda rng: _restless(rng, 6),
    "the same, two players": lambda rng: _restless(rng, 2),
    "two players, were the table earthed": lambda rng: _restless(rng, 2, earthed=True),
}

PLATELESS_CASES: dict[str, Callable[[Random], Grab]] = {
    "a free ring between two hands": lambda rng: duel(rng, gap=1),
    "two adults at random heights": lambda rng: _anywhere(rng, (3, 4)),
    "one hand": lambda rng: _alone(rng, lifted=False),
    "one hand, a finger lifted": lambda rng: _alone(rng, lifted=True),
    "hands of 2 to 5 rings": lambda rng: _anywhere(rng, (2, 3, 4, 5)),
    "two adults sharing a ring": lambda rng: duel(rng, gap=-1),
}

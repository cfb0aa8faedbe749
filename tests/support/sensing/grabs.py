"""Seeded grabs: who lands where and when, and the circuit that this makes at each instant.

Times are milliseconds, with the first hand landing at 0. Every range is an assumption.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import combinations, pairwise
from random import Random

from hardware.schematics import values
from jstotem.config.schema import Totem
from jstotem.rules.settings import Settings
from jstotem.sensing.layouts import LAYOUTS
from tests.support.sensing import hands
from tests.support.sensing.circuit import EARTHED_PF, Body, Circuit, Hum, Strays, Tone
from tests.support.sensing.hands import Copper, Coupling, Hand

_SLEEVE_MM = 0.27  # 0.8 mm of plastic, as air
_TAPE_MM = 0.17  # 0.6 mm of electrical tape, likewise
_FAINT_PF = 0.02
_LIFTED_MOHMS = 1e6
_LONG_AGO = -30.0  # a plate that was left by then is known to be empty
_LEAK_UA = 1.0  # the most that the RP2040's datasheet allows a pin
_TOUCHING_MM = 2  # hands this near meet skin to skin

TOTEMS = {
    "full": Totem("hub"),
    "pico": Totem("pico"),
    "mpr121": Totem("mpr121"),
    "full-without-plates": Totem("hub", plates=False),
    "full-half-rings": Totem("hub", "half-rings"),
    "pico-ten-rings": Totem("pico", "ten-rings"),
}


def _spread(rng: Random, low: float, high: float) -> float:
    """Evenly over the orders of magnitude."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


@dataclass
class Player:
    body: Body
    hand: Hand | None = None
    lifts: float = math.inf  # the other hand leaves its plate
    returns: float = math.inf
    lifted_pf: float = 1.0
    fidget: tuple[float, float] | None = None  # radians a millisecond, and phase

    def body_at(self, now: float) -> Body:
        if self.lifts <= now < self.returns:
            return replace(self.body, palm_pf=self.lifted_pf, palm_mohms=_LIFTED_MOHMS)
        if self.fidget and now > -math.inf:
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
    totem: Totem
    copper: Copper
    pad_pf: dict[int, float]
    threshold: float
    hub_threshold: float
    strays: Strays
    players: dict[int, Player] = field(default_factory=dict)
    contacts: list[Contact] = field(default_factory=list)
    hum: Hum = ()
    noisy: tuple[float, float] = (-math.inf, math.inf)  # when the hum is there
    shift: tuple[float, dict[tuple[int, int], float]] = (math.inf, {})  # wires move: when, and pF
    lets_go: float = math.inf
    ends: float = 95

    @property
    def hands(self) -> dict[int, Hand]:
        return {seat: player.hand for seat, player in self.players.items() if player.hand}

    @property
    def winner(self) -> int | None:
        """As a judge would say: of those in time, more fingers and then the lower hand."""
        tied = [seat for seat, hand in self.hands.items() if hand.lands <= Settings().tie_ms]
        return min(tied, key=lambda s: (-self.hands[s].fingers, self.hands[s].low), default=None)

    @cached_property
    def _couplings(self) -> dict[int, Coupling]:
        return {seat: Coupling(hand, self.copper) for seat, hand in self.hands.items()}

    def circuit_at(self, now: float) -> Circuit:
        fingers = {
            (seat, pad): pf
            for seat, coupling in self._couplings.items()
            if -25 < now < self.lets_go
            for pad, pf in zip(self.pad_pf, coupling.pf(min(now, 200)).tolist(), strict=True)
            if pf > _FAINT_PF
        }
        strays = self.strays
        if now >= self.shift[0]:
            strays = replace(strays, between_pf=strays.between_pf | self.shift[1])
        return Circuit(
            self.pad_pf,
            {seat: player.body_at(now) for seat, player in self.players.items()},
            fingers,
            {contact.seats: contact.pf_at(now) for contact in self.contacts},
            strays,
            self.hum if self.noisy[0] <= now < self.noisy[1] and now > -math.inf else (),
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


def bare(rng: Random, totem: Totem) -> Grab:
    """One build of this totem, on its battery."""
    printed, layout = totem.sensor == "hub", LAYOUTS[totem.copper]
    copper = Copper.built(rng, layout, _SLEEVE_MM if printed else _TAPE_MM)
    pads = [pad.spot.pad for pad in layout.pads]
    # Tracks or wires run side by side, and narrow rings lie closer.
    between = (0, values.PAD_BETWEEN_PF) if printed else (1, 3)
    close = 2 * (layout.rows == 20)
    between_pf = {pair: rng.uniform(*between) + close for pair in pairwise(pads)}
    if not printed:  # each wire runs down inside the tube, under every lower ring
        between_pf = {pair: 0.25 + between_pf.get(pair, 0) for pair in combinations(pads, 2)}
    strays = Strays(
        table_pf=_spread(rng, 10, 100),
        pad_room_pf=rng.uniform(0.1, 0.4) * (1 if printed else 2),
        between_pf=between_pf,
        leak_ua={pad: rng.uniform(-_LEAK_UA, _LEAK_UA) for pad in pads},
    )
    pad_pf = {
        pad: rng.uniform(10, 25) + rng.uniform(*values.PAD_TRACK_PF)
        if printed
        else rng.uniform(15, 35)
        for pad in pads
    }
    return Grab(totem, copper, pad_pf, rng.uniform(1.0, 1.6), rng.uniform(1.0, 1.6), strays)


def _grab(rng: Random, totem: Totem, made: list[Hand], behind=(0, 30)) -> Grab:
    grab = bare(rng, totem)
    hands.place(rng, *made)
    for hand in rng.sample(made, len(made) - 1):
        hand.lands = rng.uniform(*behind)
    for seat, hand in zip(rng.sample(range(1, 9), len(made)), made, strict=True):
        grab.players[seat] = Player(_body(rng, hand.child), hand)
    for (seat, low), (other, high) in pairwise(grab.hands.items()):
        if high.low - low.high < _TOUCHING_MM:
            meet = max(low.lands, high.lands) + rng.uniform(0, 30)
            grab.contacts.append(Contact((seat, other), _spread(rng, 100, 30e3), meet))
    return grab


def whole(rng: Random, totem: Totem, *who: str) -> Grab:
    """A tie between whole grips."""
    return _grab(rng, totem, [hands.hand(rng, each) for each in rng.sample(who or [None] * 2, 2)])


def mixed(rng: Random, totem: Totem, count=2, behind=(0, 30), odd=0.0) -> Grab:
    while True:
        made = [hands.hand(rng, None, hands.pick(rng, hands.MIXED), odd=odd) for _ in range(count)]
        if count < 3 or sum(hand.span for hand in made) < 184:
            return _grab(rng, totem, made, behind)


def _colliding(rng: Random, grab: Grab, *, after: bool) -> Grab:
    """Skin meets skin up to 30 ms after both have landed, or up to 30 ms before the second."""
    low, high = grab.hands.values()
    high.low = low.high
    begins = max(low.lands, high.lands) + rng.uniform(0, 30) * (1 if after else -1)
    grab.contacts = [Contact(tuple(grab.players), _spread(rng, 100, 30e3), begins)]
    return grab


def _tone(rng: Random, peak_to_peak: float) -> Hum:
    return (Tone(peak_to_peak, _spread(rng, 20e3, 150e3), rng.uniform(0, math.tau)),)


def _broadband(rng: Random, peak_to_peak: float) -> Hum:
    """Twelve tones, whose sum has a sixth of that as its rms."""
    each = peak_to_peak / 6 * math.sqrt(8 / 12)
    return tuple(Tone(each, _spread(rng, 10e3, 500e3), rng.uniform(0, math.tau)) for _ in range(12))


def _mains(rng: Random, peak_to_peak: float) -> Hum:
    return (Tone(peak_to_peak, rng.choice([50, 60]), rng.uniform(0, math.tau)),)


def humming(grab: Grab, hum: Hum) -> Grab:
    """The table is tied to the hum's source, which is the worst case."""
    grab.hum, grab.strays = hum, replace(grab.strays, table_pf=EARTHED_PF)
    return grab


def _noisy(kind: Callable[[Random, float], Hum], volts: float) -> "Case":
    return lambda rng, totem: humming(whole(rng, totem), kind(rng, volts))


def _burst(rng: Random, grab: Grab, begins: float, lasts: float) -> Grab:
    grab.noisy, grab.ends = (begins, begins + lasts), max(grab.ends, begins + lasts + 95)
    return humming(grab, rng.choice([_tone, _broadband])(rng, _spread(rng, 3, 40)))


def _shifting(rng: Random, grab: Grab, at: float) -> Grab:
    """Two wires come together or part, and so do another two half the time."""
    pairs = {tuple(sorted(rng.sample(list(grab.pad_pf), 2))) for _ in range(rng.randint(1, 2))}
    before, after = dict(grab.strays.between_pf), {}
    for pair in pairs:
        levels = rng.sample([before.get(pair, 0), before.get(pair, 0) + rng.uniform(1.3, 2.5)], 2)
        before[pair], after[pair] = levels
    grab.strays, grab.shift = replace(grab.strays, between_pf=before), (at, after)
    return grab


def _left_alone(rng: Random, totem: Totem) -> Grab:
    """Two players sit by a totem that nobody grabs."""
    grab = bare(rng, totem)
    grab.players, grab.ends = {seat: Player(_body(rng)) for seat in (1, 2)}, 800
    return grab


def _held_in_a_burst(rng: Random, totem: Totem) -> Grab:
    grab = _burst(rng, whole(rng, totem), -20, 400)
    grab.lets_go, grab.ends = 300, 800
    return grab


def _leaking(rng: Random, grab: Grab) -> Grab:
    leaks = {pad: rng.choice([-_LEAK_UA, _LEAK_UA]) for pad in grab.pad_pf}
    grab.strays = replace(grab.strays, leak_ua=leaks)
    return grab


def _lifted(rng: Random, grab: Grab, earliest: float, latest: float) -> Grab:
    """One player's other hand has left its plate; half the time the hands also collide."""
    if rng.random() < 0.5:
        _colliding(rng, grab, after=rng.random() < 0.5)
    player = rng.choice(list(grab.players.values()))
    player.lifts = player.hand.lands - rng.uniform(latest, earliest)
    player.lifted_pf = rng.uniform(0.5, 5)
    return grab


def _fidgeting(rng: Random, grab: Grab, players: int = 8) -> Grab:
    """All shift their hands on the plates, and some lean on a neighbour."""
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


def _restless(rng: Random, grab: Grab, players: int) -> Grab:
    """They fidget, and each is off the plate 5% of the time, for 0.3 to 2 s at a go."""
    grab = _fidgeting(rng, grab, players)
    for player in grab.players.values():
        away = rng.uniform(300, 2000)
        lifts = 100 - rng.uniform(0, away / 0.05)
        if lifts + away > _LONG_AGO:
            player.lifts, player.returns = max(lifts, _LONG_AGO), lifts + away
            player.lifted_pf = rng.uniform(0.5, 5)
    return grab


Case = Callable[[Random, Totem], Grab]

HANDS: dict[str, Case] = {
    "whole grips": whole,
    "a child against an adult": lambda r, t: whole(r, t, "seven", r.choice(["woman", "man"])),
    "mixed grips": mixed,
    "unusual hands": lambda rng, totem: mixed(rng, totem, odd=1.5),
    "three hands": lambda rng, totem: mixed(rng, totem, 3),
    "one hand": lambda rng, totem: mixed(rng, totem, 1),
    "30 to 60 ms apart": lambda rng, totem: mixed(rng, totem, behind=(30, 60)),
    "60 to 90 ms apart": lambda rng, totem: mixed(rng, totem, behind=(60, 90)),
}
NOISE: dict[str, Case] = {
    **{f"one tone, {volts} Vpp": _noisy(_tone, volts) for volts in (1, 3, 10, 40)},
    **{f"broadband, {volts} Vpp": _noisy(_broadband, volts) for volts in (1, 3, 10, 40)},
    "mains hum, 100 Vpp": _noisy(_mains, 100),
    "a burst in the grab": lambda r, t: _burst(
        r, whole(r, t), r.uniform(-20, 75), _spread(r, 2, 60)
    ),
    "wires shift in the grab": lambda r, t: _shifting(r, whole(r, t), r.uniform(-20, 60)),
}
PHANTOMS: dict[str, Case] = {
    "a burst of 0.4 s, bare": lambda rng, totem: _burst(rng, _left_alone(rng, totem), 0, 400),
    "a burst of 0.4 s, held": _held_in_a_burst,
    "wires shift, bare": lambda rng, totem: _shifting(rng, _left_alone(rng, totem), 0),
}
_AT_THE_PLATES: dict[str, Callable[[Random, Grab], Grab]] = {
    "eight fidgeting players": _fidgeting,
    "every pin at its worst leakage": _leaking,
    "skin contact after landing": partial(_colliding, after=True),
    "skin contact before landing": partial(_colliding, after=False),
    "plate hand lifted 20-60 ms before": partial(_lifted, earliest=60, latest=20),
    "plate hand lifted 0-20 ms before": partial(_lifted, earliest=20, latest=0),
    "six players, each off the plate 5% of the time": partial(_restless, players=6),
    "two players, each off the plate 5% of the time": partial(_restless, players=2),
}
PLATES: dict[str, Case] = {
    name + suffix: lambda rng, totem, then=then, tie=tie: then(rng, tie(rng, totem))
    for suffix, tie in (("", whole), (", mixed grips", mixed))
    for name, then in _AT_THE_PLATES.items()
}
CASES = HANDS | NOISE | PHANTOMS | PLATES

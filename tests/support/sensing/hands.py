"""Hands that are shaped like hands, and the capacitance that they add to a totem's pads.

A hand is patches of skin: three to a wrapped finger, a thumb and a palm. Each comes down at its
own time and then flattens. Sizes are millimetres and times milliseconds. Adults' breadths are from
anthropometry tables (docs/sensing.md); every other range is an assumption.
"""

import math
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np

from jstotem.sensing.layouts import LENGTH_MM, Layout

EPSILON = 8.854e-3  # pF a millimetre
ROUND_MM = 100  # once round the totem
MIXED = {
    "whole grip": 55,
    "three-finger wrap": 15,
    "three-finger pinch": 15,
    "two-finger pinch": 15,
}
FINGERS = dict(zip(MIXED, (4, 3, 3, 2), strict=True))
PEOPLE = {"seven": 25, "older child": 15, "woman": 30, "man": 30}
_WIDTHS = (15, 15, 14, 13)  # from the index finger down, in proportion
_LENGTHS = (0.95, 1, 0.95, 0.8)
_EDGE_STRIPS = 3  # into which a finger's rounded side is cut


class Patch(NamedTuple):
    height: float  # of its middle, from the hand's lower edge
    width: float
    flat: float  # the part of its width that is pressed flat
    around: float  # where it starts, round the totem
    length: float
    lands: float  # after the hand does
    mm_per_ms: float
    flattens: float  # how long it takes from half its area to all of it
    off: float = 0.0  # the air that stays under it


@dataclass
class Hand:
    who: str
    grip: str
    span: float  # across the fingers that are on
    slant: float  # millimetres up for each one round
    turned: float  # where its knuckles are, round the totem
    patches: list[Patch] = field(default_factory=list)
    low: float = 0.0  # the height of its lower edge
    lands: float = 0.0

    @property
    def fingers(self):
        """As a judge counts them, without the thumb."""
        return FINGERS[self.grip]

    @property
    def high(self):
        return self.low + self.span

    @property
    def child(self):
        return self.who == "seven"


def pick(rng, weights):
    return rng.choices(list(weights), list(weights.values()))[0]


def _breadth(rng, who):
    if who == "older child":
        return rng.uniform(62, 78)
    return rng.gauss(*{"seven": (62, 3.5), "woman": (76.5, 4.3), "man": (85, 5)}[who])


def hand(rng: Random, who=None, grip="whole grip", *, odd=0.0):
    """`odd` widens the ranges: at 1, hands are firmer, lighter, quicker and more slanted."""
    who = who or pick(rng, PEOPLE)
    breadth, pinch = _breadth(rng, who), "pinch" in grip
    widths = [(breadth - 3.75) * part / sum(_WIDTHS) for part in _WIDTHS][: FINGERS[grip]]
    gaps = [rng.uniform(0, 5 if pinch else 2.5) for _ in widths[1:]]
    span = sum(widths) + sum(gaps)
    slant = math.tan(math.radians(rng.uniform(-5 - 3 * odd, 15 + 5 * odd)))
    made = Hand(who, grip, span, slant, rng.uniform(0, ROUND_MM))
    firmness = rng.uniform(0.55 - 0.1 * odd, 0.7 + 0.12 * odd)
    reach = breadth * (rng.uniform(0.18, 0.3) if pinch else rng.uniform(0.4, 0.62))
    reach *= rng.uniform(1 - 0.15 * odd, 1 + 0.15 * odd)
    closing = 30 * rng.uniform(1 - 0.8 * odd, 1)

    def add(height, width, around, length, lands, off=0.0, flat=None):
        flat = flat or firmness + rng.uniform(-0.05, 0.05)
        pace = rng.uniform(0.5, 2), rng.uniform(5, 15)
        made.patches.append(Patch(height, width, flat, around, length, lands, *pace, off))

    top, first = span, rng.randrange(len(widths))
    for finger, width in enumerate(widths):
        length = reach * _LENGTHS[finger] * rng.uniform(0.85, 1.15)
        lands = 0 if finger == first else rng.uniform(0, closing)
        joints = 1 if pinch else 3
        waits = [0, *(rng.uniform(0, closing * 2 / 3) for _ in range(joints - 1))]
        for joint, wait in enumerate(sorted(waits)):
            around = (joint / joints - 0.5) * length
            add(top - width / 2, width, around, length / joints, lands + wait)
        top -= width + (gaps[finger] if finger < len(gaps) else 0)

    thumb = breadth * (rng.uniform(0.18, 0.3) if pinch else rng.uniform(0.2, 0.4))
    height = span - widths[0] / 2 + rng.uniform(-0.6 - 0.2 * odd, 0.2 + 0.2 * odd) * widths[0]
    add(height, widths[0] * 16 / 15, ROUND_MM / 2 - thumb / 2, thumb, rng.uniform(0, closing))
    if not pinch:
        off = max(0.0, rng.uniform(-0.3, 1.5))
        length = breadth * rng.uniform(0.2, 0.35)
        lands = rng.uniform(0, closing)
        add(span / 2, span, -reach / 2 - length, length, lands, off, flat=0.7)
        if len(widths) < 4:  # the heel of the hand stands off below the last finger
            add(-breadth / 10, breadth / 5, -reach / 2 - length, length, lands, off + 1.5, 0.7)
    return made


def place(rng: Random, *hands):
    """Sets their heights, lowest first. Every way to fit them is as likely, touching included."""
    free = LENGTH_MM + 4 - sum(each.span for each in hands)
    marks = sorted(rng.uniform(0, max(free, 0)) for _ in hands)
    below = min(free, 0) / 2 - 2
    for each, mark in zip(hands, marks, strict=True):
        each.low, below = below + mark, below + each.span


@dataclass
class Copper:
    """One build of a layout."""

    layout: Layout
    cover_mm: float  # what lies over the copper, as air
    gains: list[float]  # by pad, for a cover that is uneven
    ghost: float  # the part of a pad's capacitance that also shows on each next ring

    @classmethod
    def built(cls, rng, layout, cover_mm):
        # The field that reaches over the gap is the same for a narrow ring, whose own is less.
        ghost = rng.uniform(0.05, 0.11) * (2.5 if layout.rows == 20 else 1)
        gains = [rng.uniform(0.85, 1.15) for _ in layout.pads]
        return cls(layout, cover_mm * rng.uniform(0.8, 1.2), gains, ghost)


class Coupling:
    """The capacitance from one hand to each pad, at any time."""

    def __init__(self, held: Hand, copper: Copper):
        self._cover, self._lands = copper.cover_mm, held.lands
        height, width, flat, around, length, lands, speed, flattens, off = np.array(held.patches).T
        # Across a patch: the flat middle, and strips of each side, which curves away as a circle.
        edge = width * (1 - flat) / 2
        steps = (np.arange(_EDGE_STRIPS) + 0.5) / _EDGE_STRIPS
        out = (width * flat / 2)[:, None] + edge[:, None] * steps
        middles = np.hstack([-out, 0 * out[:, :1], out])
        sides = np.tile((edge / _EDGE_STRIPS)[:, None], _EDGE_STRIPS)
        widths = np.hstack([sides, (width * flat)[:, None], sides])
        rise = 2 * edge[:, None] * (1 - np.sqrt(1 - steps**2))
        self._air = off[:, None] + np.hstack([rise, 0 * rise[:, :1], rise])
        self._timing = lands[:, None], speed[:, None], flattens[:, None]

        # Along it: three pieces, each lifted by the slant. The thumb's height is already its own.
        along = around[:, None] + length[:, None] * (np.arange(3) + 0.5) / 3
        lift = held.slant * (along - ROUND_MM / 2 * (around > ROUND_MM / 4)[:, None])
        z = held.low + (height[:, None] + middles)[:, :, None, None] + lift[:, None, :, None]
        reach = widths[:, :, None, None] / 2
        pads = copper.layout.pads
        at, half = (
            np.array(each) for each in zip(*((p.height, p.width / 2) for p in pads), strict=True)
        )
        area = np.maximum(0, np.minimum(z + reach, at + half) - np.maximum(z - reach, at - half))
        per_row = len(pads) // copper.layout.rows
        if per_row == 2:
            side = (held.turned + along) % ROUND_MM >= ROUND_MM / 2
            area *= side[:, None, :, None] == np.array([pad.spot.side for pad in pads])
        area = area.sum(axis=2) * (length / 3)[:, None, None]
        ghosts = np.eye(len(pads), k=per_row) + np.eye(len(pads), k=-per_row)
        spread = (np.eye(len(pads)) + copper.ghost * ghosts) * copper.gains
        self._to_pads = EPSILON * area.reshape(-1, len(pads)) @ spread

    def pf(self, now):
        """By pad; or by time and pad, if `now` is an array."""
        lands, speed, flattens = self._timing
        since = np.asarray(now)[..., None, None] - self._lands - lands
        pressed = (1 + np.clip(since / flattens, 0, 1)) / 2
        strips = pressed / (self._cover + self._air + np.maximum(-since, 0) * speed)
        return strips.reshape(*np.shape(now), -1) @ self._to_pads

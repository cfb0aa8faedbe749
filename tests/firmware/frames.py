"""Frames from plain RC pads and fingers, with no noise."""

import math
from array import array
from functools import cache

from tests.support.sensing import firmware

slots = firmware.load("totem", "slots")
codes = firmware.load("hub", "codes")

PAD_PF = tuple(10 + pad * 7 % 20 * 0.75 for pad in range(20))
RING_PF = tuple(pf + 8 for pf in PAD_PF)  # on a starter
# With ten rings, a pin with no ring has no resistor either, so it never falls.
TEN_RING_PF = tuple(1e4 if pad % 2 else pf for pad, pf in enumerate(RING_PF))


def hand(seat, pads, pf=8):
    """`seat` may be None for no code, or {seat: part} for a body whose codes are mixed."""
    mix = seat if isinstance(seat, dict) else {seat: 1} if seat else {}
    return tuple((pad, pf, tuple(mix.items())) for pad in pads)


def mask(pads):
    return sum(1 << pad for pad in pads)


def held(masks):
    """The nine masks as {seat or None: [pads]}."""
    seats = (*range(1, 9), None)
    return {
        seat: [pad for pad in range(20) if bits >> pad & 1]
        for seat, bits in zip(seats, masks, strict=True)
        if bits
    }


@cache
def frame(fingers=(), pad_pf=PAD_PF, step=1):
    """A finger casts its ghost on the pads that are `step` from it."""
    times = bytearray()
    for pad in range(20):
        near = [
            (pf if at == pad else pf * 0.08, mix)
            for at, pf, mix in fingers
            if at in (pad - step, pad, pad + step)
        ]
        total_pf = pad_pf[pad] + sum(pf for pf, _ in near)
        for slot in range(16):
            flip = sum(
                pf * part * (0 if codes.levels(slot) >> seat - 1 & 1 else -1)
                for pf, mix in near
                for seat, part in mix
            )
            fall_us = 0.68 * total_pf * math.log(3.3 * (1 + flip / total_pf) / 1.3)
            count = max(math.ceil((fall_us - 0.3 - slots.DITHER[slot // 2] / 20) * 2), 0)
            times.append(count if count < slots.SAMPLES else slots.NEVER)
    return bytes(times)


@cache
def words(times, number):
    """What the scan program pushes for that frame, up to its plate slot's marker."""
    pushed = array("I")
    for slot in range(16):
        pushed.append(0xFFFFFFFF ^ (number % 32 << 5 | slot))
        falls = times[slot::16]
        for time in sorted(set(falls) - {slots.NEVER}):
            high = mask(pad for pad in range(20) if falls[pad] > time)
            pushed.append(high << 12 | slots.SAMPLES - 1 - time)
    pushed.append(0xFFFFFFFF ^ ((number + 1) % 32 << 5 | 16))
    return pushed

"""The timing of a frame's 17 slots, and how the scan's words become fall times."""

from array import array

import micropython
from micropython import const

PIO_HZ = const(20_000_000)
SAMPLES = const(108)  # in a slot, half a microsecond apart
NEVER = const(0xFF)  # the time of a pad that did not fall
RING_WORDS = const(8192)  # 24 frames, even if every pad falls at a time of its own

WAITING = const(-1)
BROKEN = const(-2)

# Each pair of slots samples this many cycles late. The steps then interleave, and a frame
# resolves 1/16 us where a slot resolves 1/2.
DITHER = (0, 1, 3, 4, 5, 6, 8, 9)

_SLOT_CYCLES = const(1250)
_FIXED_CYCLES = const(17)  # the program outside its three loops
_PLATE_SLOT = const(16)
_PLATE_SLOT_SAMPLES = const(8)  # so the sync pulse of this slot is the long one
_MARKER = const(0x800)
_NUMBER = const(0x3E0)  # of a marker's frame; the five bits below are its slot's
_RING_MASK = const(RING_WORDS - 1)
_ALL_PADS = const(0xFFFFF)
_EVEN_PAIRS = const(0x33333)
_ODD_PAIRS = const(0xCCCCC)

# Multiplying a lone bit by a de Bruijn number leaves a different 5 bits on top for each.
_DE_BRUIJN = const(0x077CB531)
_ROW_OF_BIT = array("H", [0] * 32)
for _pad in range(20):
    _ROW_OF_BIT[(_DE_BRUIJN << _pad >> 27) & 31] = _pad * 16


def schedule() -> "array[int]":
    """The two words that the PIO program takes for each slot of 32 numbered frames.

    A plate slot carries the next frame's number, so its marker shows that a frame is complete.
    """
    words = array("I")
    for i in range(32 * 17):
        slot = i % 17
        marker = slot | (i + 1) // 17 % 32 << 5
        samples = _PLATE_SLOT_SAMPLES if slot == _PLATE_SLOT else SAMPLES
        dither = DITHER[slot // 2 % 8]
        charge = _SLOT_CYCLES - _FIXED_CYCLES - 10 * samples - dither
        words.append(marker | charge << 10 | (samples - 1) << 21 | dither << 28)
        words.append(0)  # see `take_turns`
    return words


@micropython.viper
def take_turns(words: object, on: bool) -> bool:
    """Has a schedule hold pads 2, 3, 6, 7... low in even slots and the rest in odd ones, or not.

    With no plate under its other hand, a body has little to hold it but the pads, and just follows
    them if all fall together. Fingers on the low pads hold it. They go in pairs since a finger
    is two narrow rings wide, and so must lie on both kinds.
    """
    slots = ptr32(words)  # type: ignore[arg-type]
    for frame in range(32):
        for slot in range(16):
            low = _EVEN_PAIRS if slot & 1 else _ODD_PAIRS
            slots[(frame * 17 + slot) * 2 + 1] = low if on else 0
    return on  # viper has no `-> None`


def new_ring() -> "array[int]":
    """A ring that looks as if a frame had just ended."""
    ring = array("I", range(RING_WORDS))  # sized at once, with no list beside it
    ring[RING_WORDS - 1] = 0xFFF ^ _PLATE_SLOT
    return ring


@micropython.viper
def last_frame_end(words: object, head: int) -> int:
    """The index of the newest plate-slot marker before `head`."""
    ring = ptr32(words)  # type: ignore[arg-type]
    for _ in range(RING_WORDS):
        head = (head - 1) & _RING_MASK
        if ring[head] & 0x81F == 0x81F ^ _PLATE_SLOT:
            break
    return head


@micropython.viper
def unpack(at: int, head: int, words: object, frame: object) -> int:
    """Fills frame[16 * pad + slot] from the words that follow the plate-slot marker at `at`.

    Returns the index of the next such marker; WAITING if the DMA, which is at `head`, has not
    yet written it; or BROKEN if the slots are out of order.
    """
    ring = ptr32(words)  # type: ignore[arg-type]
    number = ring[at] & _NUMBER
    head = (head - 1) & _RING_MASK
    while ring[head] & _MARKER == 0 and head != at:
        head = (head - 1) & _RING_MASK
    if ring[head] & _NUMBER == number:
        return WAITING

    times = ptr8(frame)  # type: ignore[arg-type]
    rows = ptr16(_ROW_OF_BIT)
    slot = -1
    high = 0
    while True:
        at = (at + 1) & _RING_MASK
        word = ring[at]
        if word & _MARKER:
            fallen = high
            time = NEVER
        else:
            # Only the first fall counts, should noise lift a pad again.
            fallen = high & ((word >> 12) ^ _ALL_PADS)
            time = SAMPLES - 1 - (word & 0x7F)
        high ^= fallen
        while fallen:
            rest = fallen & (fallen - 1)
            times[rows[(((fallen ^ rest) * _DE_BRUIJN) >> 27) & 31] + slot] = time
            fallen = rest
        if word & _MARKER:
            slot += 1
            if slot == _PLATE_SLOT:
                return at if word & 0x3FF == ((number - 32) & _NUMBER) | (31 - slot) else BROKEN
            if word & 0x3FF != number | (31 - slot):
                return BROKEN
            high = _ALL_PADS

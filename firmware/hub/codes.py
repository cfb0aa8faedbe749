"""The seats' codes, and the plate check's words."""

from array import array

from micropython import const

PIO_HZ = const(40_000_000)
NEVER = const(0xFFFF)
_LIMIT = const(440)  # tenths of a microsecond: what is left of the slot
# Every plate is high while the pads charge. A flip upwards would lift a touched pad to 4.2-4.8 V.
_PRESET = const(0xFF)


def levels(slot: int) -> int:
    """Bit n: whether the plate of seat n + 1 stays high in this slot, or else flips down.

    Rows of Sylvester's 8 x 8 Hadamard matrix, each followed by its inverse.
    """
    return sum(((bin(slot // 2 & seat).count("1") + slot + 1) & 1) << seat for seat in range(8))


def schedule() -> "array[int]":
    """The words for eight frames, each of which checks another plate."""
    words = array("I")
    for plate in range(8):
        words.append(_LIMIT | plate << 16 | (0xFF ^ 1 << plate) << 24)
        for slot in range(16):
            words.append(_PRESET | levels(slot) << 8)
    return words


def nanoseconds(word: int) -> int:
    """The fall time in a word from the PIO program. The plate's number is `word >> 16`."""
    left = word & 0xFFFF
    return NEVER if left > _LIMIT else (_LIMIT - left) * 100

"""The firmware's pads, to and from spots. The rules' ring n has the pads 2n and 2n + 1."""

from collections.abc import Iterable, Sequence

from jstotem.sensing.readings import Lost, Spot, Spots, Touches
from jstotem.sources.pico import lines

NAMING_US = 3188  # the three frames for which the firmware holds back a pad that has no name


def spots_of(mask: int) -> Spots:
    return frozenset(Spot(*divmod(pad, 2)) for pad in range(mask.bit_length()) if mask >> pad & 1)


def mask_of(rings: Iterable[int]) -> int:
    return sum(3 << 2 * ring for ring in set(rings))


def touches(masks: Sequence[int], flags: int = 0, strengths: bytes = b"") -> Touches | Lost:
    """`masks` is seats 1 up, then the unidentified pads."""
    if flags & lines.NOISY:
        return Lost("totem-noisy")
    return Touches(
        {seat: spots_of(mask) for seat, mask in enumerate(masks[:-1], 1) if mask},
        spots_of(masks[-1]),
        tuple(each * lines.PF_PER_STRENGTH for each in strengths) if any(strengths) else (),
        tilted=bool(flags & lines.TILTED),
        no_accelerometer=bool(flags & lines.NO_ACCELEROMETER),
        stuck_pad=bool(flags & lines.STUCK_PAD),
    )

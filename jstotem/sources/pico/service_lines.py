"""The Picos' answers to service commands (docs/protocol.md). Times are in nanoseconds."""

import re
from typing import TypeAlias

from msgspec import Struct

from jstotem.sources.pico.lines import SEATS, OtherLine

PADS = 20
FREE, TOUCHED, STUCK, NEVER_FALLS, NEVER_RISES = range(5)
DID_NOT_FALL = 0xFFFF
NOT_LEARNT = 0xF80C  # as a baseline


class Pad(Struct, frozen=True):
    pad: int
    state: int
    baseline: int
    touch: int
    shares: tuple[int, ...]


class Vitals(Struct, frozen=True):
    gravity: tuple[int, ...]  # thousandths of g
    busy_us: int
    lost_frames: int
    noise: int  # of 256


class PlateTimes(Struct, frozen=True):
    times: tuple[int, ...]
    empties: tuple[int, ...]


class Calibration(Struct, frozen=True):
    result: int
    blamed: frozenset[int]
    empties: tuple[int, ...]


class Echo(Struct, frozen=True):
    number: int


Answer: TypeAlias = Pad | Vitals | PlateTimes | Calibration | Echo
_DIGITS = {"D": (2, 1, 4, 4, 32), "T": (4,) * 6, "L": (32, 32), "K": (1, 2, 32), "A": (4,)}


def read(line: OtherLine) -> Answer | None:
    """None for any other kind of line, or one of the wrong shape."""
    fields = line.fields
    if tuple(map(len, fields)) != _DIGITS.get(line.kind):
        return None
    if not re.fullmatch("[0-9A-F]+", "".join(fields)):
        return None
    first, *rest = numbers = [int(field, 16) for field in fields]
    match line.kind:
        case "D" if first < PADS and rest[0] <= NEVER_RISES:
            return Pad(first, rest[0], rest[1], rest[2], _by_seat(fields[4]))
        case "T":
            gravity = tuple((axis ^ 0x8000) - 0x8000 for axis in numbers[:3])
            return Vitals(gravity, *numbers[3:])
        case "L":
            return PlateTimes(_by_seat(fields[0]), _by_seat(fields[1]))
        case "K":
            return Calibration(first, seats_in(rest[0]), _by_seat(fields[2]))
        case "A":
            return Echo(first)
    return None


def _by_seat(field: str) -> tuple[int, ...]:
    return tuple(int(field[at : at + 4], 16) for at in range(0, 4 * SEATS, 4))


def seats_in(mask: int) -> frozenset[int]:
    return frozenset(n + 1 for n in range(SEATS) if mask >> n & 1)

"""Pads' levels, and the capture file of a sensor that has no raw frames to give."""

import math
import os
from typing import BinaryIO, TypeAlias

from msgspec import Struct

from jstotem.errors import UserError

# Each pad's pF above its baseline, with the next rings' ghosts still in it. None if it is broken.
Levels: TypeAlias = tuple[float | None, ...]


class Sample(Struct, frozen=True):
    """The pads' levels at rest and during one grab."""

    rest: list[Levels]  # with no hand near
    held: list[Levels]


def as_text(sample: Sample) -> bytes:
    """Gives a sample as the contents of a capture file."""
    rows = [
        " ".join([kind, *("-" if pf is None else f"{pf:.2f}" for pf in levels)])
        for kind, series in (("rest", sample.rest), ("held", sample.held))
        for levels in series
    ]
    return "\n".join(
        ["# Each ring's pF, from the base up; see docs/doctor.md.", *rows, ""]
    ).encode()


def from_text(text: str, pads: int) -> Sample:
    """Reads a capture file. Raises ValueError, which names the bad line."""
    series: dict[str, list[Levels]] = {"rest": [], "held": []}
    for number, line in enumerate(text.splitlines(), 1):
        kind, *fields = line.split() or ["#"]
        if kind.startswith("#"):
            continue
        try:
            levels = tuple(None if field == "-" else float(field) for field in fields)
        except ValueError:
            levels = ()
        if kind not in series or len(levels) != pads or not all(map(_is_level, levels)):
            raise ValueError(f"line {number} is not `rest` or `held` and {pads} numbers")
        series[kind].append(levels)
    if not all(series.values()):
        raise ValueError("it needs both `rest` and `held` lines")
    return Sample(**series)


def _is_level(pf: float | None) -> bool:
    return pf is None or (math.isfinite(pf) and abs(pf) < 10_000)


def save(file: BinaryIO, data: bytes) -> None:
    """Writes all of the data to the disk, or raises UserError."""
    try:
        while data:
            data = data[file.write(data) :]
        os.fsync(file.fileno())
    except OSError as error:
        raise UserError(f"{file.name}: cannot be written: {error.strerror}") from None

"""Encodes a Picture as the SPI bytes that a chain of WS2812 LEDs takes."""

from bisect import bisect_right
from functools import cache, lru_cache
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from jstotem.config.schema import Leds
from jstotem.show.picture import Picture
from jstotem.show.pixels import SIDE

SPI_HZ = 6_400_000  # one SPI byte is then one LED bit, 1.25 µs


class Draw(NamedTuple):
    """The current that one kind of LED takes."""

    channel_ma: int  # one color, fully on
    dark_ma: float  # while it shows nothing


V5 = Draw(12, 0.6)  # the pods' WS2812B-V5, by its data sheet
OLDER = Draw(20, 1)  # the most that a bought ring or panel is likely to take

# A V5 needs a 1 to be high for 580 to 1,000 ns, and then low for as long. So it is half and half.
_ZERO, _ONE = b"\xc0", b"\xf0"
# For each bit of a duty, highest first: the pulse that stands for it.
_PULSES = [(_ZERO * (1 << bit) + _ONE * (1 << bit)) * (128 >> bit) for bit in range(7, -1, -1)]
_LEAD_IN = bytes(8)  # so that the first pulse rises from a settled low
_LATCH = bytes(240)  # 300 µs low
_LINEAR = [v / 3294.6 if v < 11 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in range(256)]
_NEVER_OFF = 96  # a channel this bright keeps its last step, however low the rest goes


class Encoder:
    """Encodes frames, dimmed to stay within `leds.limit_ma`.

    It assumes that the hub's ring has the older kind of LED, which draws more.
    """

    def __init__(self, config: Leds, seats: int, at_seats: Draw = OLDER) -> None:
        panel = _panel_order(config) if config.panel else []
        pixels = list(range(config.ring))
        for _ in range(seats):
            start = len(pixels)
            pixels += [start + pixel for pixel in panel]
            pixels += range(len(pixels), len(pixels) + config.strip)
        channels = ["rgb".index(channel) for channel in config.order]
        self._in_chain_order = itemgetter(*(3 * pixel + c for pixel in pixels for c in channels))
        at_the_seats = len(pixels) - config.ring
        self.dark_ma = ceil(at_the_seats * at_seats.dark_ma + config.ring * OLDER.dark_ma)
        spare_ma = max(0, config.limit_ma - self.dark_ma)
        self._allowance = _Allowance(spare_ma, at_seats.channel_ma, 3 * config.ring)
        self.blank = _frame(bytes(3 * len(pixels)))

    def steady_peak(self, picture: Picture, brightness: int) -> int:
        """Gives a duty for white that leaves room for any cards, so no flip dims others."""
        return _steady_peak(picture.fullest, round(255 * brightness / 100), self._allowance)

    def encode(self, picture: Picture, brightness: int) -> bytes:
        """Gives one whole frame for the SPI bus. `brightness` is in percent."""
        seats = zip(picture.panels, picture.strips, strict=True)
        at_seats = b"".join(panel + strip for panel, strip in seats)
        steady = self.steady_peak(picture, brightness)
        peak = _peak_within(at_seats + picture.ring, steady, self._allowance)
        duties = (picture.ring + at_seats).translate(_duties(peak))
        return _frame(bytes(self._in_chain_order(duties)))


class _Allowance(NamedTuple):
    spare_ma: float  # for light, over what the LEDs take when dark
    seat_channel_ma: int
    ring_bytes: int


def _peak_within(colors: bytes, peak: int, allowance: _Allowance) -> int:
    """The highest duty for white, up to `peak`, at which these colors stay within the limit.

    The ring's colors come last.
    """
    ring_at = len(colors) - allowance.ring_bytes
    seats, ring = (part.translate(None, b"\0") for part in (colors[:ring_at], colors[ring_at:]))

    def milliamps(peak: int) -> float:
        at_seats, on_ring = (sum(part.translate(_duties(peak))) for part in (seats, ring))
        return (at_seats * allowance.seat_channel_ma + on_ring * OLDER.channel_ma) / 255

    if milliamps(peak) <= allowance.spare_ma:
        return peak
    return bisect_right(range(peak), allowance.spare_ma, key=milliamps) - 1


_steady_peak = lru_cache(maxsize=8)(_peak_within)


def _frame(duties: bytes) -> bytes:
    pulses = bytearray(8 * len(duties))
    for place, table in enumerate(_PULSES):
        pulses[place::8] = duties.translate(table)
    return _LEAD_IN + pulses + _LATCH


@cache
def _duties(peak: int) -> bytes:
    """Makes the table from sRGB values to duty cycles, with white at `peak`."""
    return bytes(
        max(round(light * peak), peak > 0 and value >= _NEVER_OFF)
        for value, light in enumerate(_LINEAR)
    )


def _panel_order(config: Leds) -> list[int]:
    """For each LED of a panel, the pixel that it shows. `rotation` turns the picture clockwise."""
    rows = [list(range(row * SIDE, (row + 1) * SIDE)) for row in range(SIDE)]
    if config.mirror:
        rows = [row[::-1] for row in rows]
    for _ in range(config.rotation // 90):
        rows = [list(column) for column in zip(*reversed(rows), strict=True)]
    if config.serpentine:
        rows = [row[::-1] if number % 2 else row for number, row in enumerate(rows)]
    return [pixel for row in rows for pixel in row]

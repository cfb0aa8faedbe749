"""A Picture as the SPI bytes that a chain of WS2812 LEDs takes."""

from bisect import bisect_right
from functools import cache, lru_cache
from operator import itemgetter

from jstotem.config.schema import Leds
from jstotem.show.picture import Picture
from jstotem.show.pixels import SIDE

SPI_HZ = 6_400_000  # one SPI byte is then one LED bit, 1.25 µs
CHANNEL_MA = 20  # one color of one LED, fully on
DARK_MA = 1  # one LED that shows nothing

# For each bit of a duty, highest first: the pulse that stands for it.
_PULSES = [(b"\xc0" * (1 << bit) + b"\xf8" * (1 << bit)) * (128 >> bit) for bit in range(7, -1, -1)]
_LEAD_IN = bytes(8)  # so that the first pulse rises from a settled low
_LATCH = bytes(240)  # 300 µs low
_LINEAR = [v / 3294.6 if v < 11 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in range(256)]
_NEVER_OFF = 96  # a channel this bright keeps its last step, however low the rest goes


class Encoder:
    def __init__(self, config: Leds, seats: int) -> None:
        panel = _panel_order(config) if config.panel else []
        pixels = list(range(config.ring))
        for _ in range(seats):
            start = len(pixels)
            pixels += [start + pixel for pixel in panel]
            pixels += range(len(pixels), len(pixels) + config.strip)
        channels = ["rgb".index(channel) for channel in config.order]
        self._in_chain_order = itemgetter(*(3 * pixel + c for pixel in pixels for c in channels))
        self.dark_ma = len(pixels) * DARK_MA
        self._most_duty = max(0, config.limit_ma - self.dark_ma) * 255 // CHANNEL_MA
        self.blank = _frame(bytes(3 * len(pixels)))

    def steady_peak(self, picture: Picture, brightness: int) -> int:
        """The duty for white that leaves room for the cards to come, so that no flip dims any."""
        return _steady_peak(picture.fullest, round(255 * brightness / 100), self._most_duty)

    def encode(self, picture: Picture, brightness: int) -> bytes:
        seats = zip(picture.panels, picture.strips, strict=True)
        colors = picture.ring + b"".join(panel + strip for panel, strip in seats)
        peak = _peak_within(colors, self.steady_peak(picture, brightness), self._most_duty)
        return _frame(bytes(self._in_chain_order(colors.translate(_duties(peak)))))


def _peak_within(colors: bytes, peak: int, most_duty: int) -> int:
    """The highest duty for white, up to `peak`, at which these colors stay within the limit."""
    lit = colors.translate(None, b"\0")

    def duty(peak: int) -> int:
        return sum(lit.translate(_duties(peak)))

    if duty(peak) <= most_duty:
        return peak
    return bisect_right(range(peak), most_duty, key=duty) - 1


_steady_peak = lru_cache(maxsize=8)(_peak_within)


def _frame(duties: bytes) -> bytes:
    pulses = bytearray(8 * len(duties))
    for place, table in enumerate(_PULSES):
        pulses[place::8] = duties.translate(table)
    return _LEAD_IN + pulses + _LATCH


@cache
def _duties(peak: int) -> bytes:
    """From sRGB to duty cycles, with white at `peak`."""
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

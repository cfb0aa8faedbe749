"""A simulated SPI device, and the LEDs' view of what it was sent.

It shares no code with the driver. Pass `FakeSpi().open` to `Chain` as its `open_device`.
"""

from dataclasses import dataclass

from gpiozero.pins.mock import MockPin

BIT_NS = 1e9 / 6_400_000
DARK = (0, 0, 0)


class PulledUp(MockPin):
    """An address pin on the hub board, whose 4.7 kΩ beats the Pi's own pull-down."""

    def _set_pull(self, value):
        self.drive_high()


class FakeSpi:
    def __init__(self):
        self.frames = []
        self.error = None  # raised by every open and write while it is set
        self.opened = 0
        self.is_open = False

    def open(self, path, frame_bytes):
        if self.error:
            raise self.error
        self.opened += 1
        self.is_open = True
        return self

    def writebytes2(self, data):
        assert self.is_open
        if self.error:
            raise self.error
        self.frames.append(bytes(data))

    def close(self):
        self.is_open = False


@dataclass
class Lit:
    """Duty cycles as (red, green, blue). Panels are upright, 64 pixels from the top left."""

    ring: list
    panels: dict  # by seat, from 1
    strips: dict

    def everything(self):
        return [
            *self.ring,
            *(led for row in (*self.panels.values(), *self.strips.values()) for led in row),
        ]

    def milliamps(self, *, pods=False):
        """The pods have WS2812B-V5s. The ring, or a hand-wired chain, may have an older kind."""
        seats = self.everything()[len(self.ring) :]
        kinds = (self.ring, 1, 20), (seats, 0.6, 12) if pods else (seats, 1, 20)
        return sum(dark + sum(led) * full / 255 for leds, dark, full in kinds for led in leds)


def _bit(byte):
    """One pulse, judged by the WS2812B-V5's data sheet."""
    pulse = f"{byte:08b}".rstrip("0")
    high_ns, low_ns = len(pulse) * BIT_NS, (8 - len(pulse)) * BIT_NS
    assert "0" not in pulse and (220 <= high_ns <= 380 or 580 <= high_ns <= 1000), f"{byte:#x}"
    assert 580 <= low_ns <= 1000, f"{byte:#x}"
    return "1" if high_ns > 500 else "0"


def duties(frame):
    """The bytes that the chain shifts in."""
    pulses = frame.strip(b"\0")
    assert (len(frame) - len(frame.rstrip(b"\0"))) * 8 * BIT_NS >= 280_000, "no latch"
    assert len(pulses) % 24 == 0
    meanings = {byte: _bit(byte) for byte in set(pulses)}
    return int("".join(meanings[byte] for byte in pulses), 2).to_bytes(len(pulses) // 8, "big")


def decode(frame, layout, seats):
    """`layout` is the config's `leds` section."""
    data = duties(frame)
    named = (
        dict(zip(layout.order, data[at : at + 3], strict=True)) for at in range(0, len(data), 3)
    )
    chain = iter([(led["r"], led["g"], led["b"]) for led in named])
    lit = Lit([next(chain) for _ in range(layout.ring)], {}, {})
    for seat in range(1, seats + 1):
        lit.panels[seat] = [DARK] * 64 if layout.panel else []
        for led in range(len(lit.panels[seat])):
            y, x = divmod(led, 8)
            if layout.serpentine and y % 2:
                x = 7 - x
            x, y = {0: (x, y), 90: (y, 7 - x), 180: (7 - x, 7 - y), 270: (7 - y, x)}[
                layout.rotation
            ]
            lit.panels[seat][8 * y + (7 - x if layout.mirror else x)] = next(chain)
        lit.strips[seat] = [next(chain) for _ in range(layout.strip)]
    assert next(chain, None) is None, "the frame is longer than the chain"
    return lit


def triples(rgb):
    return [tuple(rgb[at : at + 3]) for at in range(0, len(rgb), 3)]


def shows(leds, rgb):
    """Whether decoded LEDs show these sRGB bytes (a card face, say) at some brightness."""
    wanted = [((value / 255 + 0.055) / 1.055) ** 2.4 if value else 0 for value in rgb]
    got = [duty for led in leds for duty in led]
    if len(got) != len(wanted) or not (any(got) and any(wanted)):
        return len(got) == len(wanted) and any(got) == any(wanted)
    scale = max(got) / max(wanted)
    return all(
        abs(duty - light * scale) <= 1.1 if light else duty == 0
        for duty, light in zip(got, wanted, strict=True)
    )

"""The power budget in docs/hardware.md.

The Pi's 350 mA is Raspberry Pi's typical figure. Every other draw is an estimate.
"""

from dataclasses import dataclass

from hardware.schematics.boards.hub_power import FEEDBACK_OHMS, FEEDBACK_VOLTS
from hardware.schematics.boards.pod import PANEL
from jstotem.config.schema import Config, Leds
from jstotem.drivers.ws2812 import OLDER, V5, Encoder
from jstotem.preferences import Preferences, options
from jstotem.show.picture import paint
from jstotem.show.scene import Scene, SeatScene

LIMIT_MA = 3000  # the most that the hub board can give the LEDs
PACK_V, PACK_MA, REGULATOR_MA = 9.0, 3000, 5000
CELL_V, PACK_EFFICIENCY, REGULATOR_EFFICIENCY = 3.7, 0.85, 0.9

LIT_IN_PLAY, COLORS_LIT = 0.4, 1.5  # the share of a panel that a card lights, and of an LED's three
# In play and at the peak, in mA.
OTHERS = {
    "Pi Zero 2 W": (350, 700),
    "both Picos and the logic": (80, 100),
    "relays": (85, 85),
    "amplifier, 8 Ω": (50, 400),
}

TOLERANCE = 0.01  # of a resistor
BOARD_OHMS = 0.015  # the planes and the Pi's socket
SEAT_FUSE_OHMS = 0.12
CABLE_OHMS = 3 * 0.134 * (1 / 2 + 1 / 3)  # 3 m of 26 AWG: two wires out, and three back

TABLES = {
    "8 seats": (8, Leds(limit_ma=LIMIT_MA)),
    "8 seats, default limit": (8, Leds()),
    "4 seats": (4, Leds(limit_ma=LIMIT_MA)),
    "8 seats, real cards": (8, Leds(panel=False, ring=0)),
}


def regulated_v() -> tuple[float, float]:
    """The least and the most, with every tolerance the wrong way."""
    ratio, skew = FEEDBACK_OHMS[0] / FEEDBACK_OHMS[1], (1 + TOLERANCE) / (1 - TOLERANCE)
    return FEEDBACK_VOLTS[0] * (1 + ratio / skew), FEEDBACK_VOLTS[1] * (1 + ratio * skew)


@dataclass(frozen=True)
class Budget:
    leds_play_ma: float
    leds_peak_ma: float
    play_ma: float
    peak_ma: float
    seat_peak_ma: float
    level: int  # of 255, during a game

    @property
    def pack_peak_ma(self) -> float:
        return self.peak_ma * regulated_v()[1] / REGULATOR_EFFICIENCY / PACK_V

    @property
    def pi_v(self) -> float:
        return regulated_v()[0] - self.peak_ma / 1000 * BOARD_OHMS

    @property
    def far_seat_v(self) -> float:
        return self.pi_v - self.seat_peak_ma / 1000 * (SEAT_FUSE_OHMS + CABLE_OHMS)

    def hours(self, pack_mah: int) -> float:
        drawn = self.play_ma * sum(regulated_v()) / 2 / REGULATOR_EFFICIENCY
        return pack_mah * CELL_V * PACK_EFFICIENCY / drawn


def _level(seats: int, leds: Leds) -> int:
    """What the LED driver itself allows, with everyone dealt in."""
    players = tuple(SeatScene(seat, joined=True) for seat in range(1, seats + 1))
    scene = Scene("play", players, options(Config(), Preferences()))
    return Encoder(leds, seats, V5).steady_peak(paint(scene, leds, 0), leds.brightness)


def budget(seats: int, leds: Leds) -> Budget:
    at_seat = PANEL * leds.panel + leds.strip
    level, brightness = _level(seats, leds), leds.brightness / 100
    dark = seats * at_seat * V5.dark_ma + leds.ring * OLDER.dark_ma
    one_color = seats * at_seat * V5.channel_ma + leds.ring * OLDER.channel_ma
    lit = LIT_IN_PLAY if leds.panel else 1
    play = min(dark + one_color * lit * COLORS_LIT * level / 255, leds.limit_ma)
    peak = min(dark + one_color * 3 * brightness, leds.limit_ma)
    others_play, others_peak = (sum(column) for column in zip(*OTHERS.values(), strict=True))
    # The worst case for a seat: all the light that the limit allows is at that one seat.
    seat_peak = at_seat * V5.dark_ma + min(at_seat * 3 * V5.channel_ma * brightness, peak - dark)
    return Budget(play, peak, play + others_play, peak + others_peak, seat_peak, level)


def table() -> str:
    budgets = [budget(*built) for built in TABLES.values()]
    rows = {
        "": list(TABLES),
        "---": ["---"] * len(TABLES),
        "`limit_ma`": [str(leds.limit_ma) for _, leds in TABLES.values()],
        "the LEDs' level in a game, of 255": [str(b.level) for b in budgets],
        "LEDs, in play / peak": [
            f"{b.leds_play_ma:,.0f} / {b.leds_peak_ma:,.0f} mA" for b in budgets
        ],
        "all, in play / peak": [f"{b.play_ma:,.0f} / {b.peak_ma:,.0f} mA" for b in budgets],
        "from the pack at 9 V, peak": [f"{b.pack_peak_ma:,.0f} mA" for b in budgets],
        "at the Pi, at worst": [f"{b.pi_v:.2f} V" for b in budgets],
        "at a seat, at worst": [f"{b.far_seat_v:.2f} V" for b in budgets],
        "play on 20,000 mAh": [f"{b.hours(20_000):.1f} h" for b in budgets],
    }
    others = "; ".join(f"{name} {play} / {peak}" for name, (play, peak) in OTHERS.items())
    grid = "\n".join(f"| {name} | {' | '.join(cells)} |" for name, cells in rows.items())
    return f"{grid}\n\nBesides the LEDs, in mA: {others}."

"""How the LEDs name a fault: a part of the table and a digit, or a number of blinks."""

from jstotem.show.lights import icons
from jstotem.show.pixels import AMBER, RED, Color, ink
from jstotem.show.reading import STOPS_PLAY
from jstotem.show.scene import Fault, FaultKind

CODES: dict[FaultKind, tuple[str, int]] = {
    "totem-held": ("totem", 0),
    "totem-absent": ("totem", 1),
    "totem-silent": ("totem", 2),
    "totem-babbling": ("totem", 3),
    "totem-version": ("totem", 4),  # 5 if it is the hub's
    "totem-rebooted": ("totem", 6),
    "totem-lost-line": ("totem", 7),
    "no-tilt-sensor": ("totem", 8),
    "stuck-pad": ("totem", 9),
    "buttons-dead": ("button", 1),
    "stuck-button": ("button", 2),
    "plates-unsynced": ("plate", 1),
    "plates-uncalibrated": ("plate", 2),
    "no-sound": ("sound", 1),
    "low-voltage": ("power", 1),
    "totem-noisy": ("power", 2),
    "disk": ("disk", 1),
    "damaged-file": ("disk", 2),
    "bad-setting": ("disk", 3),
    "newer-file": ("disk", 4),
    "disk-forgets": ("disk", 5),
    "leds": ("leds", 1),
    "web": ("web", 1),
    "wifi-full": ("web", 2),
}


def color(fault: Fault) -> Color:
    """Gives red for a fault that stops play, and amber for any other."""
    return RED if fault.kind in STOPS_PLAY else AMBER


def panel(fault: Fault, shade: Color | None = None) -> bytes:
    """Draws the faulty part's icon beside the fault's digit."""
    part, digit = CODES[fault.kind]
    if fault == Fault("totem-version", "hub"):
        digit += 1
    return ink(icons.trouble(part, digit), shade or color(fault))


def blinks(fault: Fault) -> int:
    """Gives the number of blinks that stands for the faulty part."""
    return list(icons.PARTS).index(CODES[fault.kind][0]) + 1

"""The lights of a calibration or a seat test."""

from jstotem.show.lights import icons
from jstotem.show.lights.beat import Beat
from jstotem.show.pixels import AMBER, GREEN, RED, WHITE, Color, dim, ink
from jstotem.show.scene import Checkup


def color(checkup: Checkup, seat: int) -> Color:
    """Gives the color of a seat's progress or outcome."""
    if checkup.stage == "seats" and seat not in checkup.passed:
        return dim(WHITE)  # a phone's, with nothing to test
    if checkup.stage == "seats":
        started = AMBER if checkup.passed[seat] else dim(WHITE)
        return started if checkup.next_part(seat) else GREEN
    if checkup.stage == "failed":
        return RED if seat in checkup.blamed or not checkup.blamed else dim(WHITE)
    return GREEN if checkup.stage == "calibrated" else AMBER


def panel(checkup: Checkup, seat: int) -> bytes:
    """Draws a seat's panel."""
    icon = icons.number(seat) if checkup.stage == "seats" else icons.MENU["calibrate"]
    return ink(icon, color(checkup, seat))


def plain(checkup: Checkup, seat: int, beat: Beat) -> bool:
    """Whether a seat's plain LED is lit: steadily once it has passed, and else in winks."""
    return color(checkup, seat) == GREEN or beat.wink()

"""Paints a Scene as LED colors. docs/lights-and-sounds.md says what each pattern means."""

from msgspec import Struct

from jstotem.config.schema import Leds
from jstotem.show.lights.beat import Beat
from jstotem.show.lights.panels import panels
from jstotem.show.lights.plain import plain_leds
from jstotem.show.lights.ring import ring
from jstotem.show.lights.strips import Strips
from jstotem.show.pixels import BLUE, CYAN, WHITE
from jstotem.show.scene import Scene
from jstotem.show.symbols import brightest_face


class Picture(Struct, frozen=True):
    """The colors of all the LEDs, in sRGB at full brightness.

    Each panel is upright as its player sees it. A part that the table lacks is empty.
    """

    panels: tuple[bytes, ...]  # in seat order
    strips: tuple[bytes, ...]
    ring: bytes
    changes_at: int | None = None  # when the same Scene would next paint differently
    fullest: bytes = b""  # as much light as this game's cards can come to, for the current limit
    plain: tuple[bool, ...] = ()  # each seat's plain LED
    shows_at: int | None = None  # no screen may show it sooner


def paint(scene: Scene, layout: Leds, now_us: int) -> Picture:
    """Gives the picture of a Scene at one moment, for the LEDs that the table has."""
    beat = Beat(now_us)
    return Picture(
        panels=tuple(panels(scene, beat)) if layout.panel else (b"",) * len(scene.seats),
        strips=tuple(Strips(scene, layout, beat).all()),
        ring=ring(scene, layout.ring, beat) if layout.ring else b"",
        plain=plain_leds(scene, beat) if layout.plain else (),
        changes_at=beat.changes_at,
        fullest=_fullest(scene, layout),
    )


def _fullest(scene: Scene, layout: Leds) -> bytes:
    if scene.phase == "lobby" or scene.real_cards or not layout.panel:
        return b""
    seat = brightest_face(scene.options.color_blind) + BLUE * layout.strip
    players = sum(each.joined for each in scene.seats)
    return seat * players + WHITE * layout.strip + CYAN * layout.ring

"""Draws the ring on the hub, which shows what concerns the whole table."""

from jstotem.rules.events import WINS, Call, Upheld
from jstotem.show.lights import icons
from jstotem.show.lights.beat import Beat
from jstotem.show.pixels import AMBER, BLUE, CYAN, DARK, GOLD, GREEN, RED, WHITE, arcs, bar, dim
from jstotem.show.reading import anti_riot, fresh_call, rival_hand, stopper
from jstotem.show.scene import Scene
from jstotem.show.symbols import palette


def ring(scene: Scene, length: int, beat: Beat) -> bytes:
    """Gives the ring's pixels. Its last LED is amber during a fault that does not stop play."""
    if scene.shutting_down:
        return dim(RED) * length
    if scene.refused and scene.refused.seat is None:
        return arcs(length, (dim(RED), DARK) * 4)
    if scene.banner:
        return dim(BLUE) * length
    if scene.menu:
        return arcs(length, tuple(WHITE if item == scene.menu else DARK for item in icons.MENU))
    if stopper(scene):
        return RED * length
    lights = _status(scene, length, beat)
    return lights[:-3] + AMBER if scene.faults and length > 1 else lights


def _status(scene: Scene, length: int, beat: Beat) -> bytes:
    if scene.finale or scene.naming:
        return (GOLD if scene.finale else dim(GOLD)) * length
    if scene.phase == "lobby" and not scene.open_table:
        ready = (
            sum(seat.joined and not (seat.bot and scene.real_cards) for seat in scene.seats) >= 2
        )
        return (AMBER if scene.tilted else GREEN if ready else dim(BLUE)) * length
    if scene.phase == "paused":
        return arcs(length, (BLUE, DARK) * 2)
    if scene.phase == "count-in":
        return bar(length, scene.count, 3, WHITE) if scene.count else AMBER * length
    if prompt := scene.prompt:
        if prompt.kind == "who" and prompt.seat is not None:
            return (WHITE if beat.blink() else dim(WHITE)) * length  # time to object
        return bar(length, prompt.seconds_left, prompt.seconds, AMBER)
    if scene.phase == "result":
        return GOLD * length
    if scene.count:
        return bar(length, scene.count, 3, WHITE)
    if call := fresh_call(scene):
        lights = _call(call, length)
        return WHITE + lights[3:] if isinstance(scene.notice, Upheld) else lights
    if scene.tilted:
        return AMBER * length
    if scene.hands:
        return CYAN * length
    if scene.real_cards:
        return (BLUE if scene.on_duty else DARK) * length
    if scene.color_match:
        return _color_match(scene, length)
    if scene.lesson:
        return bar(length, scene.lesson.number, scene.lesson.total, BLUE, dim(WHITE))
    return bar(length, scene.pot, length, GOLD)


def _call(call: Call, length: int) -> bytes:
    if call.kind == "void":
        return dim(WHITE) * length
    if call.kind not in WINS:
        return arcs(length, (RED, DARK) * 8 if call.kind == "mistake" else (RED, RED, RED, DARK))
    why, hand = anti_riot(call), rival_hand(call, call.seat)
    if why == "fingers" and hand:
        return arcs(length, (GREEN, DARK) * hand.fingers)
    if why == "more-fingers":
        return arcs(length, (GREEN, DARK) * 8)
    return arcs(length, (GREEN, dim(GREEN))) if why == "base" else GREEN * length


def _color_match(scene: Scene, length: int) -> bytes:
    """Draws the four colors, with the Pot in white on every other LED."""
    lights = bytearray(arcs(length, tuple(palette(scene.options.color_blind).values())))
    for led in range(1, min(length, 2 * scene.pot), 2):
        lights[led * 3 : led * 3 + 3] = WHITE
    return bytes(lights)

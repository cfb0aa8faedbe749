"""One plain LED at each seat. It is only on or off, so it says everything by rhythm."""

from jstotem.rules.events import WINS, Call, LastCardPenalty
from jstotem.show.lights import checkup, evening, faults, icons
from jstotem.show.lights.beat import QUICK_US, Beat
from jstotem.show.reading import fresh_call, nameless, offered_share, stopper, to_flip
from jstotem.show.scene import Prompt, Scene, SeatScene


def plain_leds(scene: Scene, beat: Beat) -> tuple[bool, ...]:
    """Gives whether each seat's LED is lit, in seat order."""
    return tuple(_lit(scene, seat, beat) for seat in scene.seats)


def _lit(scene: Scene, seat: SeatScene, beat: Beat) -> bool:
    if scene.shutting_down:
        return False
    if scene.checkup:
        return checkup.plain(scene.checkup, seat.seat, beat)
    if scene.menu:
        return beat.count_out(list(icons.MENU).index(scene.menu) + 1)
    if scene.phase != "play" and (fault := stopper(scene)):
        return beat.count_out(faults.blinks(fault))
    if (lit := evening.plain(scene, seat, beat)) is not None:
        return lit
    if nameless(scene) and scene.phase in ("lobby", "play"):
        return beat.blink(QUICK_US)
    if scene.phase == "lobby":
        if call := fresh_call(scene):
            return _call(call, seat, beat)
        return seat.joined or beat.wink()
    if not seat.joined or seat.left:
        return False
    if scene.phase == "paused" or (scene.phase == "count-in" and not scene.count):
        return beat.wink()
    if scene.prompt:
        return _question(scene.prompt, seat, beat)
    if scene.phase == "result" and seat.place is not None:
        return beat.blink(QUICK_US) if seat.place == 1 else beat.count_out(seat.place)
    if scene.count:
        return scene.count != 2
    if call := fresh_call(scene):
        return _call(call, seat, beat)
    if isinstance(scene.notice, LastCardPenalty) and not scene.may_flip:
        return scene.notice.seat != seat.seat or beat.blink(QUICK_US)
    lesson = scene.lesson
    if lesson and lesson.seat == seat.seat and lesson.stage == "grab":
        return beat.blink()
    if scene.on_duty and scene.hands:
        return any(hand.seat in (seat.seat, None) for hand in scene.hands)
    if scene.real_cards:
        return scene.on_duty and scene.turn == seat.seat
    return to_flip(scene) == seat.seat


def _question(prompt: Prompt, seat: SeatScene, beat: Beat) -> bool:
    if prompt.seat is None:
        return seat.seat in (prompt.rivals or prompt.claimants) and beat.blink()
    if prompt.seat != seat.seat:
        return bool(offered_share(prompt).get(seat.seat))
    arrow = prompt.options and prompt.options[prompt.selected] == "arrow"
    return beat.count_out(2) if arrow else beat.blink()


def _call(call: Call, seat: SeatScene, beat: Beat) -> bool:
    """Blinks the named seat: among dark LEDs if it won, and among lit ones if it is at fault."""
    if call.kind == "void" or call.seat == seat.seat:
        return beat.blink(QUICK_US)
    return call.kind not in WINS

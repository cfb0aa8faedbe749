"""The status strips. A strip too short for a gauge says the same by color and rhythm."""

from jstotem.config.schema import Leds
from jstotem.rules import verdict
from jstotem.rules.events import WINS, Call, LastCardPenalty
from jstotem.show.lights import checkup, evening, faults, hands, icons
from jstotem.show.lights.beat import QUICK_US, SLOW_US, Beat
from jstotem.show.pixels import (
    AMBER,
    BLUE,
    CYAN,
    DARK,
    GOLD,
    GREEN,
    RED,
    WHITE,
    Color,
    arcs,
    bar,
    dim,
    ends,
)
from jstotem.show.reading import (
    anti_riot,
    contest,
    fresh_call,
    menu_value,
    nameless,
    offered_share,
    playing,
    rival_hand,
    stopper,
    to_flip,
    warnings,
)
from jstotem.show.scene import Fault, Prompt, Scene, SeatScene
from jstotem.show.symbols import palette

GAUGE = 5  # the shortest strip that can count fingers
_SOON = bytes((150, 150, 150))  # your turn, but not yet


class Strips:
    """Draws the seats' strips for one picture."""

    def __init__(self, scene: Scene, layout: Leds, beat: Beat) -> None:
        self.scene = scene
        self.layout = layout
        self.length = layout.strip
        self.beat = beat
        # A full gauge is twice an even share of the cards that the players hold.
        held = [seat.draw + seat.face_up for seat in scene.seats if playing(seat)]
        self.full = 2 * sum(held) // max(1, len(held))

    def all(self) -> list[bytes]:
        """Gives the pixels of every seat's strip, in seat order."""
        scene = self.scene
        if scene.checkup:
            return [checkup.color(scene.checkup, seat.seat) * self.length for seat in scene.seats]
        if scene.menu == "plates":
            return [(GREEN if s.uses_plate else dim(WHITE)) * self.length for s in scene.seats]
        if everywhere := self._on_every_strip():
            return [everywhere] * len(self.scene.seats)
        return [self._strip(seat) for seat in self.scene.seats]

    def _on_every_strip(self) -> bytes | None:
        scene, length = self.scene, self.length
        if scene.shutting_down:
            return DARK * length
        if scene.banner:
            return dim(BLUE if scene.banner.text else RED) * length
        if scene.menu:
            value = menu_value(scene)
            if not self.layout.panel:
                item = list(icons.MENU).index(scene.menu) + 1
                return self._count_out(item, GREEN if value else dim(WHITE))
            return DARK * length if value is None else bar(length, value, 100, GREEN, dim(WHITE))
        if not self.layout.panel and scene.phase != "play" and (fault := stopper(scene)):
            return self._fault(fault)
        return None

    def _strip(self, seat: SeatScene) -> bytes:
        scene, refused = self.scene, self.scene.refused
        # With no ring, every strip answers for the table button.
        if refused and (refused.seat == seat.seat or not (refused.seat or self.layout.ring)):
            mark = AMBER if refused.why == "plate" else dim(RED)
            return ends(self._status(seat) if self.length > 2 else DARK * self.length, mark)
        if not (self.layout.panel or seat.joined) and (troubles := warnings(scene)):
            return self._fault(troubles[0]) if scene.phase != "play" else DARK * self.length
        if seat.plate_empty and playing(seat):
            if self.length >= GAUGE:
                return ends(self._status(seat), AMBER)
            if scene.phase == "lobby":
                return AMBER * self.length
            if scene.phase == "play" and not (scene.prompt or scene.count or fresh_call(scene)):
                other = WHITE if scene.turn == seat.seat else dim(AMBER)
                return (AMBER if self.beat.blink() else other) * self.length
        return self._status(seat)

    def _status(self, seat: SeatScene) -> bytes:
        scene, length = self.scene, self.length
        if lights := evening.strip(scene, seat, length, self.beat):
            return lights
        if (call := nameless(scene)) and scene.phase in ("lobby", "play"):
            return self._nameless(call)
        if scene.phase == "lobby":
            if (call := fresh_call(scene)) and (lights := self._call(call, seat)):
                return lights
            if any(hand.seat == seat.seat for hand in scene.hands):
                return WHITE * length
            return (GREEN if seat.joined else dim(BLUE)) * length
        if not seat.joined or seat.left:
            return DARK * length
        if scene.phase == "paused":
            return self._pulse(BLUE, 1_000_000) if self.length < GAUGE else self._cards(seat)
        if scene.phase == "count-in":
            return self._count() if scene.count else AMBER * length
        if scene.prompt:
            return self._question(scene.prompt, seat)
        if seat.place is not None:
            if self.layout.panel or seat.place == 1:
                return (GOLD if seat.place == 1 else dim(GOLD)) * length
            return self._count_out(seat.place, GOLD)
        return self._in_play(seat)

    def _in_play(self, seat: SeatScene) -> bytes:
        scene, length, lesson = self.scene, self.length, self.scene.lesson
        call = fresh_call(scene)
        if call and (lights := self._call(call, seat)):
            return lights
        notice = scene.notice
        if isinstance(notice, LastCardPenalty) and notice.seat == seat.seat and not scene.may_flip:
            return RED * length
        # With no ring, every strip answers for a hand that has no name.
        if any(h.seat == seat.seat or not (h.seat or self.layout.ring) for h in scene.hands):
            return CYAN * length
        if lesson and lesson.seat == seat.seat and lesson.stage in ("grab", "well-done"):
            return self._pulse(GREEN, SLOW_US) if lesson.stage == "grab" else GREEN * length
        if scene.real_cards:
            duty = dim(BLUE) if scene.on_duty else DARK
            return (WHITE if scene.on_duty and scene.turn == seat.seat else duty) * length
        if scene.count:
            return self._count()
        if scene.turn == seat.seat and not scene.waiting:
            lit = WHITE if to_flip(scene) else _SOON
            return bar(length, seat.draw, self.full, lit, dim(lit))
        return self._cards(seat)

    def _cards(self, seat: SeatScene) -> bytes:
        length = self.length
        if self.scene.real_cards:
            return dim(BLUE) * length
        if not self.scene.color_match:
            return bar(length, seat.draw, self.full, BLUE if length >= GAUGE else dim(BLUE))
        colors = tuple(palette(self.scene.options.color_blind).values())
        if length < len(colors):
            return colors[self.beat.step(SLOW_US, len(colors))] * length
        lit = len(bar(length, seat.draw, self.full, WHITE, b""))
        return arcs(length, colors)[:lit] + arcs(length, tuple(map(dim, colors)))[lit:]

    def _count(self) -> bytes:
        count = self.scene.count
        if self.length < 3:
            return (dim(WHITE), _SOON, WHITE)[count - 1] * self.length
        return bar(self.length, count, 3, WHITE)

    def _question(self, prompt: Prompt, seat: SeatScene) -> bytes:
        length = self.length
        if prompt.kind == "who":
            if prompt.seat is not None:
                return (WHITE if prompt.seat == seat.seat else DARK) * length
            won = contest(prompt)
            if won and playing(seat) and length >= GAUGE and not self.layout.panel:
                return b"".join(hands.column(won, length))
            return (
                self._time_left(prompt, AMBER)
                if playing(seat) or prompt.challenge
                else DARK * length
            )
        if prompt.seat == seat.seat:
            arrow = prompt.options and prompt.options[prompt.selected] == "arrow"
            return self._time_left(prompt, WHITE if arrow else GREEN)
        share = offered_share(prompt)
        if seat.seat in share:
            return bar(length, share[seat.seat], prompt.stake, AMBER)
        return self._cards(seat)

    def _time_left(self, prompt: Prompt, color: Color) -> bytes:
        if self.length < GAUGE:
            return self._pulse(color, SLOW_US)
        return bar(self.length, prompt.seconds_left, prompt.seconds, color)

    def _call(self, call: Call, seat: SeatScene) -> bytes | None:
        length, named = self.length, call.seat == seat.seat
        if call.kind == "void":
            return None if self.layout.ring else dim(WHITE) * length
        if call.kind not in WINS:
            if not named:
                return None
            if self.layout.panel:
                return RED * length
            return self._pulse(RED, SLOW_US if call.kind == "mistake" else QUICK_US)
        why, hand = anti_riot(call), rival_hand(call, seat.seat)
        color = GREEN if named else RED
        if why == "fingers" and hand and hand.counted and length >= GAUGE:
            return bar(length, hand.fingers, length, color)
        if why == "base" and hand and length >= GAUGE:
            half = length // 2
            low, high = color * half + DARK * (length - half), DARK * (length - half) + color * half
            return low if named else high
        if named:
            if why:
                return self._pulse(GREEN, SLOW_US if why == "base" else QUICK_US)
            return GREEN * length
        if seat.seat in call.taken:
            return (RED if length >= GAUGE else dim(RED)) * length
        return dim(RED) * length if hand else None

    def _nameless(self, call: Call) -> bytes:
        if call.kind not in WINS:
            return self._pulse(RED, SLOW_US if call.kind == "mistake" else QUICK_US)
        won = verdict.of_call(call)
        if won and won.rival and self.length >= GAUGE and not self.layout.panel:
            return b"".join(hands.column(won, self.length))
        return GREEN * self.length

    def _fault(self, fault: Fault) -> bytes:
        return self._count_out(faults.blinks(fault), faults.color(fault))

    def _pulse(self, color: Color, length_us: int) -> bytes:
        """Alternates bright and dim. It is never dark, so that it shows at once."""
        return (color if self.beat.blink(length_us) else dim(color)) * self.length

    def _count_out(self, number: int, color: Color) -> bytes:
        return (color if self.beat.count_out(number) else DARK) * self.length

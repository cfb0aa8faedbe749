"""Draws each seat's 8x8 panel: its card, or a sign."""

from jstotem.rules import verdict
from jstotem.rules.cards import FAST_GRAB, Seat
from jstotem.rules.events import WINS, Call, LastCardPenalty, Stalled
from jstotem.show.lights import checkup, evening, faults, hands, icons
from jstotem.show.lights.beat import SCROLL_US, Beat
from jstotem.show.pixels import AMBER, BLANK, BLUE, GOLD, GREEN, RED, SIDE, WHITE, dim, faded, ink
from jstotem.show.reading import (
    anti_riot,
    contest,
    fresh_call,
    menu_value,
    nameless,
    offered_arrow,
    offered_share,
    past_cause,
    playing,
    regrab,
    rival_hand,
    stopper,
    warnings,
)
from jstotem.show.scene import Banner, MenuItem, Prompt, Scene, SeatScene
from jstotem.show.symbols import card_face


def panels(scene: Scene, beat: Beat) -> list[bytes]:
    """Gives the pixels of every seat's panel, in seat order."""
    if scene.phase == "play" and scene.on_duty and not scene.real_cards:
        return [_card(scene, seat) for seat in scene.seats]
    if scene.checkup:
        return [checkup.panel(scene.checkup, seat.seat) for seat in scene.seats]
    if everywhere := _on_every_panel(scene, beat):
        return [everywhere] * len(scene.seats)
    shown = [evening.panel(scene, seat, beat) or _panel(scene, seat) for seat in scene.seats]
    if scene.phase in ("lobby", "paused"):
        # Warnings go to the seats that nobody has, or else to the last seat.
        free = [index for index, seat in enumerate(scene.seats) if not seat.joined]
        for index, fault in zip(free[::-1] or [-1], warnings(scene), strict=False):
            shown[index] = faults.panel(fault)
    return shown


def showing_cards(scene: Scene) -> list[Seat]:
    """Lists the seats whose panels show their top card, and not a sign."""
    shown = zip(scene.seats, panels(scene, Beat(0)), strict=True)
    return [seat.seat for seat, panel in shown if seat.top and panel == _card(scene, seat)]


def _on_every_panel(scene: Scene, beat: Beat) -> bytes | None:
    if scene.shutting_down:
        return ink(icons.MENU["shut-down"], dim(WHITE))
    if scene.banner:
        return _banner(scene.banner, beat)
    if scene.menu:
        return _menu(scene.menu, menu_value(scene))
    if scene.phase in ("lobby", "paused", "count-in") and (fault := stopper(scene)):
        return faults.panel(fault)
    return None


def _banner(banner: Banner, beat: Beat) -> bytes:
    if not banner.text:
        return ink(icons.MENU["address"], RED)
    frames = icons.marquee(banner.text)
    color = GOLD if banner.kind == "code" else WHITE
    return ink(frames[beat.step(SCROLL_US, len(frames))], color)


def _menu(item: MenuItem, value: int | None) -> bytes:
    icon = icons.MENU[item]
    if value is None:
        return ink(icon, RED if item in ("abandon", "leave", "shut-down") else WHITE)
    return ink(icons.underlined(icon, -(-value * SIDE // 100)), GREEN if value else WHITE)


def _panel(scene: Scene, seat: SeatScene) -> bytes:
    if (call := nameless(scene)) and scene.phase in ("lobby", "play"):
        if won := verdict.of_call(call):
            return hands.panel(won, asking=False)
        return ink(icons.CROSS if call.kind == "mistake" else icons.FALLEN, RED)
    if scene.phase == "lobby":
        call = fresh_call(scene)
        return (call and _call(call, seat)) or _lobby(scene, seat)
    if not seat.joined or seat.left or (seat.away and seat.place is None):
        return BLANK
    if scene.phase == "paused":
        cause = past_cause(scene)
        return faults.panel(cause, BLUE) if cause else ink(icons.PAUSE, BLUE)
    if scene.phase == "count-in":
        return ink(icons.number(scene.count), WHITE) if scene.count else ink(icons.TOTEM, AMBER)
    if scene.prompt:
        return _question(scene, scene.prompt, seat)
    if seat.place is not None:
        return ink(icons.CROWN, GOLD) if seat.place == 1 else ink(icons.number(seat.place), WHITE)
    if scene.on_duty:
        return ink(icons.TOTEM, WHITE if scene.turn == seat.seat else dim(BLUE))
    return _off_duty(scene, seat)


def _lobby(scene: Scene, seat: SeatScene) -> bytes:
    for hand in scene.hands:
        if hand.seat == seat.seat:
            return ink(icons.HANDS[hand.fingers] if hand.fingers else icons.TOTEM, WHITE)
    if not seat.joined:
        return ink(icons.JOIN, WHITE)
    return ink(icons.number(seat.seat), BLUE if seat.bot else GREEN)


def _question(scene: Scene, prompt: Prompt, seat: SeatScene) -> bytes:
    if prompt.kind == "who":
        if prompt.seat is not None:
            return ink(icons.CLAIM, WHITE) if seat.seat == prompt.seat else BLANK
        if playing(seat) and (won := contest(prompt)):
            return hands.panel(won)
        return ink(icons.QUESTION, AMBER) if playing(seat) or prompt.challenge else BLANK
    if prompt.kind == "share":
        share = offered_share(prompt)
        if seat.seat in share:
            return ink(icons.cards(share[seat.seat]), AMBER)
        return ink(icons.QUESTION, GREEN) if seat.seat == prompt.seat else _card(scene, seat)
    if seat.seat != prompt.seat:
        return _card(scene, seat)
    if arrow := offered_arrow(prompt):
        return card_face(FAST_GRAB if arrow == "three-colors" else arrow, scene.options.color_blind)
    return ink(icons.DUEL, GREEN)


def _off_duty(scene: Scene, seat: SeatScene) -> bytes:
    lesson, notice = scene.lesson, scene.notice
    if lesson and lesson.seat == seat.seat and lesson.stage == "again":
        return ink(icons.AGAIN, AMBER)
    if lesson and lesson.topic == "end":
        return ink(icons.CROWN, GOLD)
    if lesson and lesson.seat == seat.seat and lesson.stage == "well-done":
        return ink(icons.TICK, GREEN)
    if seat.top is None:
        if isinstance(notice, LastCardPenalty) and notice.seat == seat.seat:
            return ink(icons.cards(notice.taken), RED)
        if isinstance(notice, Stalled):
            return ink(icons.RESTALL, BLUE)
    # A card that is still on the table comes back before the next flip.
    if scene.call and (seat.top is None or fresh_call(scene)):
        return _call(scene.call, seat) or _card(scene, seat)
    return _card(scene, seat)


def _call(call: Call, seat: SeatScene) -> bytes | None:
    named = call.seat == seat.seat
    if regrab(call):
        return ink(icons.AGAIN, WHITE)
    if call.kind not in WINS:
        return ink(icons.CROSS if call.kind == "mistake" else icons.FALLEN, RED) if named else None
    why, hand = anti_riot(call), rival_hand(call, seat.seat)
    if why and hand:
        color = GREEN if named else RED
        # With three hands, the third may have lost on fingers although the second lost by base.
        winner = rival_hand(call, call.seat)
        if why != "base" or (winner and hand.fingers < winner.fingers):
            if hand.counted and why != "more-fingers":
                return ink(icons.HANDS[hand.fingers], color)
            return ink(icons.MORE if named else icons.FEWER, color)
        return ink(icons.LOW if named else icons.HIGH, color)
    if named:
        return ink(icons.TICK, GREEN)
    return ink(icons.cards(call.taken[seat.seat]), RED) if seat.seat in call.taken else None


def _card(scene: Scene, seat: SeatScene) -> bytes:
    face = card_face(seat.top, scene.options.color_blind) if seat.top else BLANK
    return faded(face) if seat.stale else face

from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from jstotem.config.schema import Leds
from jstotem.drivers.ws2812 import Encoder
from jstotem.rules.cards import CARDS
from jstotem.rules.events import LastCardPenalty, Stalled
from jstotem.show.lights import icons
from jstotem.show.picture import paint
from jstotem.show.pixels import AMBER, BLANK, BLUE, CYAN, GOLD, GREEN, RED, WHITE, ink
from jstotem.show.scene import Banner, Fault, HandScene, LessonScene, Refused, SeatScene
from jstotem.show.symbols import card_face
from tests.show.scenes import (
    ALONE,
    BY_BASE,
    BY_FINGERS,
    BY_MORE,
    CHEAP,
    CHOICE,
    FAULTS,
    FULL,
    KNOCK_OVER,
    MENU,
    MISTAKE,
    OPTIONS,
    SHARE,
    VOID,
    WHO,
    any_scene,
    duel,
    hand,
    table,
)
from tests.support.pixels import decode, shows, triples

LAYOUTS = [FULL, CHEAP, Leds(strip=2, ring=1), Leds(strip=16, ring=60), Leds(panel=False, strip=5)]
SCENES = [any_scene(seed) for seed in range(400)]


def look(scene, layout=FULL, now=0):
    return replace(paint(scene, layout, now), changes_at=None)


def film(scene, layout, seconds=6):
    """Every picture of that time, with when it starts."""
    frames, now = [], 0
    while now is not None and now < seconds * 1_000_000:
        frames.append((now, look(scene, layout, now)))
        now = paint(scene, layout, now).changes_at
    return tuple(frames)


def count(rgb, color):
    return triples(rgb).count(tuple(color))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_scene_fills_the_layout_exactly(layout):
    for scene in SCENES:
        picture, seats = paint(scene, layout, 123_456_789), len(scene.seats)
        assert [len(panel) for panel in picture.panels] == [192 * layout.panel] * seats
        assert [len(strip) for strip in picture.strips] == [3 * layout.strip] * seats
        assert len(picture.ring) == 3 * layout.ring


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_picture_changes_just_when_it_says(layout):
    for scene in SCENES:
        frames = film(scene, layout, 3)
        for (_, before), (at, after) in pairwise(frames):
            assert look(scene, layout, at - 1) == before != after
        if len(frames) == 1:
            assert all(look(scene, layout, ms * 1000) == frames[0][1] for ms in (300, 700, 1100))


@pytest.mark.parametrize("layout", [FULL, CHEAP])
def test_no_led_flashes_faster_than_3_hz(layout):
    moving = 0
    for scene in SCENES:
        changed = {}
        for (_, before), (at, after) in pairwise(film(scene, layout, 3)):
            old, new = (triples(b"".join((*p.panels, *p.strips, p.ring))) for p in (before, after))
            for led in (led for led, color in enumerate(new) if color != old[led]):
                assert at - changed.get(led, -1e6) >= 1e6 / 6
                changed[led] = at
        moving += bool(changed)
    assert moving >= 10


@pytest.mark.parametrize("layout", [FULL, CHEAP])
def test_an_idle_lobby_is_still(layout):
    assert paint(table("lobby", {2: {"plate_empty": True}}), layout, 5).changes_at is None


def test_on_duty_a_panel_shows_its_top_card_and_nothing_else():
    for scene in SCENES:
        scene = replace(scene, phase="play", on_duty=True, real_cards=False)
        blind = scene.options.color_blind
        faces = tuple(card_face(seat.top, blind) if seat.top else BLANK for seat in scene.seats)
        assert look(scene).panels == faces


@pytest.mark.parametrize("layout", LAYOUTS)
def test_strips_and_ring_do_not_depend_on_the_cards(layout):
    for scene in SCENES:
        same = tuple(replace(seat, top=seat.top and "7-green") for seat in scene.seats)
        picture, matching = look(scene, layout), look(replace(scene, seats=same), layout)
        assert (picture.strips, picture.ring) == (matching.strips, matching.ring)


def test_strips_show_the_turn_and_the_cards_left():
    seats = {1: {"draw": 35}, 2: {"draw": 1}, 3: {"draw": 24}}
    strips = look(table(seats=seats, turn=3, may_flip=True)).strips
    assert [count(strip, BLUE) for strip in strips] == [7, 1, 0, 0]
    assert [count(strip, WHITE) for strip in strips] == [0, 0, 5, 0]


@pytest.mark.parametrize("real_cards", [False, True])
def test_a_hand_on_the_totem_is_lit_before_any_call(real_cards):
    def lit(seat, layout):
        scene = table(on_duty=True, real_cards=real_cards, hands=(HandScene(seat, (3,), 1),))
        picture = look(scene, layout)
        return [count(row, CYAN) for row in (picture.ring, *picture.strips[:3])]

    assert lit(2, FULL) == [16, 0, 8, 0]
    assert lit(None, FULL) == [16, 0, 0, 0]
    assert lit(None, CHEAP) == [0, 1, 1, 1]


@pytest.mark.parametrize("players", [2, 4, 8])
def test_a_card_keeps_its_brightness_whatever_else_is_flipped(players):
    layout, rng, seen = Leds(limit_ma=1500, brightness=100), Random(1), set()
    for _ in range(40):
        tops = ["1-yellow", *(rng.choice([None, *sorted(CARDS)]) for _ in range(players - 1))]
        seats = [SeatScene(s, joined=True, top=top, draw=9) for s, top in enumerate(tops, 1)]
        seats += map(SeatScene, range(players + 1, 9))
        hands = (HandScene(2, (3,), 1),) * rng.randint(0, 1)
        scene = replace(table(on_duty=True, turn=1, hands=hands), seats=tuple(seats))
        lit = decode(Encoder(layout, 8).encode(look(scene, layout), 100), layout, 8)
        assert lit.milliamps() <= 1500 and shows(lit.panels[1], card_face("1-yellow", False))
        seen.add(tuple(lit.panels[1]))
    assert len(seen) == 1


def test_the_ring_is_not_ready_to_deal_real_cards_to_bots():
    bots = {2: {"bot": True}, 3: {"bot": True}}
    rings = [look(table("lobby", bots, real_cards=real)).ring for real in (False, True)]
    assert [count(ring, GREEN) for ring in rings] == [16, 0]


def test_the_ring_counts_the_pot_also_under_a_color_match():
    assert count(look(table(pot=5)).ring, GOLD) == 5
    ring = look(table(pot=5, color_match=True)).ring
    assert count(ring, WHITE) == 5
    assert len(set(triples(ring))) == 5


def test_an_all_flip_counts_on_the_ring_and_the_strips():
    pictures = [look(table(waiting="all-flip", on_duty=True, count=n)) for n in (1, 2, 3)]
    assert [count(picture.ring, WHITE) for picture in pictures] == [6, 11, 16]
    assert [count(picture.strips[0], WHITE) for picture in pictures] == [3, 6, 8]


def test_a_call_by_fingers_shows_each_hands_fingers():
    picture = look(table(call=BY_FINGERS))
    assert count(picture.panels[0][:24], GREEN) == count(picture.strips[0], GREEN) == 4
    assert count(picture.panels[1][:24], RED) == count(picture.strips[1], RED) == 3


def test_a_call_by_base_shows_the_winners_hand_lower():
    panels = [triples(panel) for panel in look(table(call=BY_BASE)).panels]
    assert panels[0].index(tuple(GREEN)) // 8 > panels[1].index(tuple(RED)) // 8


def test_a_third_hand_is_shown_why_it_lost_itself():
    call = duel(hand(1, 0, 1, 2), hand(2, 0, 4, 5), hand(3, 0, 0))
    assert look(table(call=call)).panels[1:3] == (ink(icons.HIGH, RED), ink(icons.HANDS[1], RED))


def test_a_card_that_is_still_in_play_comes_back_before_the_next_flip():
    scene = table(seats={2: {"top": "3-green"}}, call=replace(BY_FINGERS, kind="fast-grab"))
    assert look(scene).panels[1] == ink(icons.HANDS[3], RED)
    assert look(replace(scene, may_flip=True)).panels[1] == card_face("3-green", False)


def test_a_question_shows_the_option_on_offer():
    arrow = table(prompt=replace(CHOICE, selected=1), waiting="all-flip")
    assert look(arrow).panels[0] == card_face("all-flip", False)
    panels = look(table(prompt=replace(SHARE, selected=1))).panels
    assert panels[1:3] == (ink(icons.cards(0), AMBER), ink(icons.cards(5), AMBER))


def _states(real):
    def play(**fields):
        return table(real_cards=real, **fields)

    return {
        "joined": table("lobby"),
        "free": table("lobby", {1: {"joined": False}}),
        "on duty": play(on_duty=True),
        "turn": play(on_duty=True, turn=1, may_flip=True),
        "first": play(call=ALONE),
        "fingers": play(call=BY_FINGERS),
        "base": play(call=BY_BASE),
        "mistake": play(call=MISTAKE),
        "knock-over": play(call=KNOCK_OVER),
        "void": play(call=VOID),
        "who": play(prompt=WHO),
        "plate": play(on_duty=True, turn=1, seats={1: {"plate_empty": True}}),
        "refused": play(on_duty=True, refused=Refused(1, "too-soon")),
        "paused": table("paused"),
        "fault": table("paused", faults=(Fault("totem-silent"),)),
        "off duty": play(),
    }


def test_one_led_a_seat_tells_apart_all_that_happens_in_a_game_with_real_cards():
    states = _states(real=True)
    del states["joined"], states["free"]
    seen = {
        name: tuple((at, picture.strips[0]) for at, picture in film(scene, CHEAP))
        for name, scene in states.items()
    }
    assert len(set(seen.values())) == len(seen)
    assert look(table("lobby"), CHEAP).strips[2] != look(table("lobby"), CHEAP).strips[3]


def test_the_full_build_tells_every_state_apart():
    states = _states(real=False)
    del states["off duty"]
    scenes = [
        *states.values(),
        *(table("count-in", count=n) for n in range(4)),
        *(table("lobby", menu=item) for item in MENU),
        table("lobby", menu="children", options=replace(OPTIONS, children=True)),
        table("lobby", menu="volume", options=replace(OPTIONS, volume=20)),
        table(call=BY_MORE),
        table("lobby", shutting_down=True),
        table("lobby", refused=Refused(None, "players")),
        table("lobby", banner=Banner("address", "")),
        table("paused", pause_reason="totem-rebooted"),
        *(table("result", {1: {"place": place}}) for place in (1, 2, 3)),
        *(table(prompt=replace(prompt, selected=n)) for prompt in (CHOICE, SHARE) for n in (0, 1)),
        *(table(lesson=LessonScene("duel", s, 1, 1, 4)) for s in ("flip", "grab", "again")),
        table(lesson=LessonScene("duel", "well-done", 1, 1, 4)),
        table(prompt=replace(WHO, challenge=True, seat=2)),
        table(notice=Stalled(0)),
        table(notice=LastCardPenalty(0, 1, "fast-grab", 6)),
        table(tilted=True),
        table(real_cards=True),
        table(real_cards=True, on_duty=True),
    ]
    assert len({look(scene) for scene in scenes}) == len(scenes)


@pytest.mark.parametrize("phase", ["lobby", "paused"])
@pytest.mark.parametrize("full_table", [False, True])
def test_each_fault_has_its_own_sign(phase, full_table):
    faults = [(), (Fault("totem-version", "hub"),), *((Fault(kind),) for kind in FAULTS)]
    scenes = [table(phase, {4: {"joined": full_table}}, faults=each) for each in faults]
    assert len({look(scene).panels for scene in scenes}) == len(FAULTS) + 2


@pytest.mark.parametrize(("kind", "blinks"), [("totem-absent", 1), ("no-sound", 4), ("disk", 6)])
def test_with_no_panels_a_fault_is_counted_out(kind, blinks):
    frames = film(table("lobby", faults=(Fault(kind),)), CHEAP, 20)
    starts = [at for at, picture in frames if any(picture.strips[3])]
    gaps = [later - earlier for earlier, later in pairwise(starts)]
    assert gaps.index(max(gaps)) + 1 == blinks


def test_a_code_scrolls_by_digit_after_digit():
    frames = film(table("lobby", banner=Banner("code", "417")), FULL, 3.3)
    rightmost = [triples(picture.panels[0])[7::8] for _, picture in frames]
    rows = ["".join(".#"[any(column[y])] for column in rightmost).strip(".") for y in range(1, 6)]
    assert rows == ["#.#..#..###", "#.#.##....#", "###..#...#", "#..#...#", "#.###..#"]

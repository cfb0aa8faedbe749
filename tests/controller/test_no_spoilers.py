"""Apart from the card faces, nothing shown or heard before a touch depends on a match."""

import re
from itertools import count
from random import Random
from unittest.mock import patch

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from jstotem.config.schema import Config, Leds
from jstotem.events.changes import Changes
from jstotem.preferences import Preferences
from jstotem.rules.cards import COLORS
from jstotem.sensing.readings import Edge, Touches
from jstotem.sensing.source import Abilities
from jstotem.show.cues import cues_for
from jstotem.show.picture import paint
from jstotem.show.words import ENGLISH, caption
from tests.support.controller import bare_controller
from tests.support.deals import begin, scripted


@patch("secrets.token_hex")
def watch(draw, presses, token_hex):
    """All that leaves the controller, and when, with the faces blanked out."""
    token_hex.side_effect = map(str, count())  # a result shows the players' ids, which are random
    config = Config(leds=Leds(plain=tuple(range(8))))
    table = bare_controller(config, Abilities(True, True, 1600), Preferences(), Random(0), 0)
    table.sense(0, Touches())
    changes = Changes(table.take_scene()[0])
    begin(table, scripted(draw))
    seen = []

    def look():
        scene, happenings = table.take_scene()
        picture = paint(scene, config.leds, table.now)
        bare = [None if s.top else p for s, p in zip(scene.seats, picture.panels, strict=True)]
        faceless = replace(scene, seats=tuple(replace(s, top=bool(s.top)) for s in scene.seats))
        heard, said = cues_for(happenings, scene, ENGLISH), caption(scene, ENGLISH)
        events = re.sub(
            rb'"\d+-[a-z]+"', b"", msgspec.json.encode([changes.to(scene), changes.state])
        )
        seen.append((faceless, replace(picture, panels=bare), heard, said, events, table.deadline))
        return scene

    now = 0
    for wait_ms, seat in presses:
        now += wait_ms * 1000
        while table.deadline is not None and table.deadline <= now:
            table.advance(table.deadline)
            look()
        seat = seat or look().turn or 1
        table.sense(now, Edge(seat, True))
        table.sense(now, Edge(seat, False))
        look()
    return seen


@given(
    st.integers(2, 8),
    st.randoms(use_true_random=True),
    st.lists(
        st.tuples(st.sampled_from([300, 1100, 2500]), st.sampled_from([0, 0, 0, 1, 2])),
        min_size=10,
        max_size=40,
    ),
)
@settings(max_examples=100)
def test_a_table_full_of_matches_looks_like_one_with_few(players, rng, presses):
    # One ALL FLIP at most: a second, turned up by the first, is the rules' own exception.
    arrows = {(rng.randint(1, players), rng.randint(0, 5)): "all-flip"}
    for arrow in ("color-match", "fast-grab"):
        arrows[rng.randint(1, players), rng.randint(0, 9)] = arrow

    def piles(face):
        return {
            seat: " ".join(arrows.get((seat, n)) or face(seat) for n in range(6))
            for seat in range(1, players + 1)
        }

    matching = piles(lambda _: "7-green")
    unlike = piles(lambda seat: f"{seat}-{COLORS[seat % 4]}")
    assert watch(matching, presses) == watch(unlike, presses)


def test_the_scene_holds_no_card_of_a_draw_pile():
    seen = watch({1: "7-green 13-orange", 2: "7-purple 14-orange"}, [(3000, 1), (1100, 2)])
    assert seen[-1][0].seats[1].face_up == 1
    assert b"-orange" not in msgspec.json.encode(seen)


def test_the_result_does_not_show_a_match_that_nobody_saw():
    def game(card):
        return watch({1: "7-green", 2: f"{card} color-match"}, [(2500, 0)] * 6)

    assert game("7-green")[-1][0].phase == "result"
    assert game("7-green") == game("2-purple")

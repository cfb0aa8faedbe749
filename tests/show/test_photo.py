import pytest

from jstotem.rules.events import standing_calls
from jstotem.rules.inputs import Touch
from jstotem.rules.replay import replay
from jstotem.show.photo import Snapshot, photo_finish
from jstotem.show.words import ENGLISH
from tests.support.evening import ABANDONED, THREE_PLAYERS, flip, game, line, recording, touch

UNCERTAINTY_MS = 1.6


def photo_of(data, number=0):
    played = recording(data)
    call = standing_calls(replay(played)[1])[number]
    touches = [move for move in played.inputs if isinstance(move, Touch)]
    return photo_finish(call, touches, played.names, played.uncertainty_us, ENGLISH)


def duel(*lines, third="3-orange", **header):
    """Ana and Ben match from t = 3000."""
    return photo_of(
        game(
            flip(1000, 3),
            flip(2000, 1),
            flip(3000, 2),
            *lines,
            line(30_000, "wait"),
            first=3,
            names={1: "Ana", 2: "Ben"},
            draw={1: ["7-green", "1-green"], 2: ["7-purple", "2-green"], 3: [third, "4-green"]},
            **header,
        )
    )


def test_it_shows_each_landing_and_the_fingers_closing():
    photo = photo_of(THREE_PLAYERS)
    ana, ben = photo.hands
    assert (photo.why, photo.judged_ms) == ("Ana, 4 fingers to 3", 80)
    assert (ana.name, ana.outcome, ana.margin, ana.reaction_ms) == ("Ana", "won", "first", 400)
    assert (ben.name, ben.outcome, ben.margin, ben.reaction_ms) == (
        "Ben",
        "beaten",
        "+20\xa0ms",
        420,
    )
    assert ana.grips == (
        Snapshot(0, (4,), 1),
        Snapshot(12, (3, 4, 5), 3),
        Snapshot(30, (3, 4, 5, 6), 4),
    )
    assert ben.grips == (Snapshot(20, (0, 1), 2), Snapshot(45, (0, 1, 2), 3))


def test_a_lone_hand_and_a_fall_have_no_photo():
    assert photo_of(THREE_PLAYERS, 1) is None
    assert photo_of(ABANDONED) is None


@pytest.mark.parametrize(
    ("behind", "rings", "why", "outcomes"),
    [
        (25, (1, 2), "A tie: Ben was nearest the base", ["beaten", "won"]),
        (25, (4, 5, 6), "Ben, 3 fingers to 2", ["beaten", "won"]),
        (7.5, (4, 5), "A tie: Ana landed 7.5\xa0ms sooner", ["won", "beaten"]),
        (55, (0, 1, 2, 3), "Ana was first by 55\xa0ms", ["won", "late"]),
    ],
)
def test_it_says_why(behind, rings, why, outcomes):
    photo = duel(touch(3400, 1, 4, 5), touch(3400 + behind, 2, *rings))
    assert (photo.why, [hand.outcome for hand in photo.hands]) == (why, outcomes)


@pytest.mark.parametrize(
    ("behind", "close"), [(0, True), (UNCERTAINTY_MS, True), (UNCERTAINTY_MS + 0.001, False)]
)
def test_a_margin_within_the_uncertainty_is_shown_as_such(behind, close):
    photo = duel(touch(3400, 1, 4, 5), touch(round(3400 + behind, 3), 2, 4, 5))
    assert ("too close" in photo.why) == close
    for hand in photo.hands:
        assert hand.too_close == close
        assert (hand.margin == f"within {UNCERTAINTY_MS:g}\u00a0ms") == close


def test_the_hand_that_had_no_right_is_the_one_marked():
    photo = duel(touch(3400, 1, 3, 4, 5), touch(3410, 3, 7))
    assert photo.why == "Seat 3 had no right to grab"
    assert [hand.outcome for hand in photo.hands] == ["beaten", "mistake"]


def test_an_unidentified_hand_wins_for_whoever_answers():
    photo = duel(touch(3400, None, 3, 4, 5), touch(3410, 1, 7), line(5000, "answer", seat=2))
    assert photo.why == "Ben, 3 fingers to 1"
    assert [(h.name, h.outcome) for h in photo.hands] == [
        ("Ben", "won"),
        ("Ana", "beaten"),
    ]


def test_nobody_wins_a_void_call():
    photo = duel(touch(3400, None, 3, 4, 5), touch(3410, 1, 7))
    assert [hand.outcome for hand in photo.hands] == ["beaten", "beaten"]


def test_the_film_stops_where_the_grab_was_judged_though_a_question_delays_the_call():
    photo = duel(
        touch(3400, 1, 4, 5),
        touch(3410, 2, 7),
        touch(3500, 1, 3, 4, 5),
        touch(3520, 2, 5, 6, 7, 8, 9),
        third="7-orange",
        rules={"hold_ms": 120},
    )
    assert photo.at > 10_000_000
    assert photo.judged_ms == 120
    assert [hand.grips[-1].rings for hand in photo.hands] == [(3, 4, 5), (7,)]


def test_an_earlier_brush_is_not_in_the_film():
    photo = duel(touch(3200, 2, 9), touch(3210, 2), touch(3400, 1, 4, 5), touch(3410, 2, 7))
    assert photo.hands[1].grips == (Snapshot(10, (7,), 1),)


def test_without_touches_each_hand_lands_with_its_judged_grip():
    call = standing_calls(replay(recording(THREE_PLAYERS))[1])[0]
    grips = [hand.grips for hand in photo_finish(call, (), {}, 0, ENGLISH).hands]
    assert grips == [(Snapshot(0, (3, 4, 5, 6), 4),), (Snapshot(20, (0, 1, 2), 3),)]

"""Hands that land while a plate is empty (5.8), and landings that are told afterwards."""

import pytest

from jstotem.errors import UserError
from jstotem.rules import recording
from jstotem.rules.formats import Format1Inputs
from jstotem.rules.inputs import Challenge, Tilt, Touch
from tests.support.play import Play

# Seats 1 and 2 are in a duel once both have flipped.
CARDS = {
    1: "7-green 1-green 9-green",
    2: "7-purple 2-orange 10-green",
    3: "3-green 4-green",
    4: "5-green 6-green",
}
LOW, HIGH = (0, 1, 2), (6, 7, 8, 9)


def duel(**rules):
    return Play(CARDS, **rules).flip(1, 2)


def land(play, seat, rings, *off_plate, after=400, **more):
    return play.do(Touch, seat, rings, off_plate=off_plate, after=after, **more)


def outcome(play):
    question = play.wait(100).game.table.question
    return question.kind if question else play.calls[-1]


@pytest.mark.parametrize(
    ("seat", "off_plate", "expected"),
    [
        (1, (4,), "duel 1 first"),
        (1, (2, 4), "duel 1 first"),
        (None, (2,), "duel 2 first"),
        (None, (4,), "mistake 4"),
        (3, (4,), "who"),
        (3, (2,), "who"),
        (None, (2, 4), "who"),
        (None, (3, 4), "who"),
    ],
)
def test_a_lone_hand(seat, off_plate, expected):
    assert outcome(land(duel(), seat, LOW, *off_plate)) == expected


def test_the_code_of_the_only_player_on_a_plate_counts_only_beside_a_hand_without_it():
    def two_players():
        return land(Play({1: CARDS[1], 2: CARDS[2]}).flip(1, 2), 1, HIGH, 2)

    assert outcome(two_players()) == "who"
    assert outcome(land(two_players(), None, LOW, 2, after=10)) == "duel 1 fingers"


def test_the_anti_riot_rule_is_judged_by_name_with_a_duellist_off_the_plate():
    play = land(land(duel(), 1, LOW, 2), None, HIGH, 2, after=10)
    assert outcome(play) == "duel 2 fingers"


def test_a_wrong_hand_is_no_safer_for_being_off_its_plate():
    play = land(land(duel(), 1, HIGH, 4), None, LOW, 4, after=10)
    assert outcome(play) == "mistake 4"


@pytest.mark.parametrize(("seat", "expected"), [(2, "who"), (4, "mistake 4")])
def test_grabbing_with_both_hands_wins_nothing_and_hides_nothing(seat, expected):
    play = land(land(duel(), None, LOW, seat), None, HIGH, seat, hand=1, after=10)
    assert outcome(play) == expected


def test_an_unsure_edge_does_not_void_a_mistake():
    assert outcome(land(duel(), None, (0, 1, 2, 3, 4, 5), 4, unsure=True)) == "mistake 4"
    assert outcome(land(duel(), None, (0, 1, 2, 3, 4, 5), 2, unsure=True)) == "void"


def test_a_bystander_is_not_blamed_for_a_duellists_swamped_code():
    play = land(land(duel(), 1, LOW, 4), None, (3, 4, 5, 6), 4, after=10)
    assert outcome(play) == "who"


def test_a_borrowed_code_does_not_lend_a_childs_grip():
    play = land(land(duel(), 1, LOW, 2), 3, (6, 7, 8), 2, fingers=4, after=10)
    assert outcome(play) == "duel 1 base"


def test_grace_is_given_to_a_hand_named_by_its_empty_plate():
    play = duel().flip(3, 4, 1)
    assert land(play, None, LOW, 2, after=100).wait(500).calls == []


def test_a_challenge_puts_a_presumed_name_right():
    play = land(duel(), 1, LOW, 4).touch(1, after=300).do(Challenge).answer(4)
    assert play.calls == ["mistake 4"]


@pytest.mark.parametrize(("seat", "blamed"), [(None, ["knock-over 4"]), (3, [])])
def test_a_knock_over_goes_to_the_lifter_and_never_to_whoever_lent_a_code(seat, blamed):
    play = land(duel(), seat, LOW, 4).touch(seat, after=30).do(Tilt, True).wait(300)
    assert play.calls == blamed


def test_a_hand_that_is_told_late_is_judged_by_when_it_landed():
    play = duel().unnamed(0, *LOW, after=400)
    landed = play.game.now + 20_000
    land(play, None, HIGH, hand=1, landed=landed, after=60).wait(100)
    assert [hand.rings for hand in play.game.table.question.cause.hands] == [HIGH, LOW]


def test_a_landing_long_past_does_not_turn_the_clock_back():
    play = land(duel(), 1, LOW, landed=0)
    told = play.game.now
    assert play.wait(1).game.table.last_call.at == told


def test_format_1_takes_a_doubtful_hand_as_unidentified_until_it_lets_go():
    older = Format1Inputs()
    moves = [Touch(0, 1, LOW, off_plate=(4,)), Touch(1, 1, ()), Touch(2, 1, LOW)]
    moves += [Touch(3, 1, HIGH, off_plate=(4,), landed=1), Touch(4, 1, ())]
    assert [older.convert(move) for move in moves] == [
        Touch(0, None, LOW),
        Touch(1, None, ()),
        Touch(2, 1, LOW),
        Touch(3, 1, HIGH),
        Touch(4, 1, ()),
    ]


DEAL = b'{"jstotem": 2, "draw": {"1": ["1-green"], "2": ["2-green"]}}\n'


def test_both_are_recorded():
    touch = Touch(9000, None, LOW, hand=2, off_plate=(1, 2), landed=7500)
    line = recording.input_line(touch)
    assert b'"off_plate": [1, 2], "landed": 7.5' in line
    assert recording.parse(DEAL + line, "game").recording.inputs == [touch]


def test_a_landing_in_the_future_is_refused():
    line = b'{"t": 5, "type": "touch", "seat": 1, "rings": [1], "landed": 6}\n'
    with pytest.raises(UserError, match="line 2: `landed` is later than the touch"):
        recording.parse(DEAL + line, "game")

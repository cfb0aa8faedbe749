"""Format 2's numbered hands (5.3) and grabs that are too close to call (5.7)."""

import pytest

from jstotem.errors import UserError
from jstotem.rules import replay
from jstotem.rules.events import FlipRefused
from jstotem.rules.formats import Format1Inputs
from jstotem.rules.inputs import Challenge, Pause, Tilt, Touch
from jstotem.rules.recording import dump, parse
from tests.support.deals import DUEL, dump_any_format, scripted
from tests.support.play import Play


def duel(**options):
    return Play(DUEL, **options).flip(1, 2).wait(400)


def too_close(play):
    return play.unnamed(0, 1, 2, 3, 4, 5, 6, unsure=True).unnamed(0, after=300)


@pytest.mark.parametrize(
    ("second", "after", "best", "ahead_by"),
    [
        ((0, 1, 2, 3), 10, 1, "fingers"),
        ((0, 1, 2), 10, 1, "base"),
        ((0, 1, 2, 3), 50, 2, "first"),
        ((5, 6, 7), 0, 1, "first"),
    ],
)
def test_the_anti_riot_rule_is_judged_between_unnamed_hands(second, after, best, ahead_by):
    play = duel().unnamed(2, 5, 6, 7).unnamed(1, *second, after=after).wait(100)
    assert play.game.table.question.cause.hands[0].number == best
    assert play.answer(1)["calls"] == [
        {"call": "duel", "seat": 1, "by": "claim", "ahead_by": ahead_by}
    ]


def test_a_totem_that_one_of_two_hands_still_holds_is_not_falling():
    play = duel().unnamed(0, 1).unnamed(1, 7).do(Tilt, True).unnamed(1, after=10).wait(900)
    assert play.answer(2).calls == ["duel 2 claim"]


def test_too_close_to_call_is_void_at_once_and_grabbed_again():
    play = too_close(duel())
    assert (play["calls"], play["asking"]) == ([{"call": "void", "too_close": True}], None)
    assert isinstance(play.flip(1).events[-1], FlipRefused)  # nobody covers the match
    assert not play.game.table.on_duty and play.wait(400).game.table.on_duty
    assert play.grab(2).calls == ["void", "duel 2 first"]
    assert play.game.table.last_call.cause.landed - play.game.table.last_call.revealed_at == 400_000


def test_play_goes_on_if_nobody_grabs_again():
    play = too_close(duel()).wait(2000).flip(1)
    assert play["face_up"]["1"] == ["7-green", "1-green"]


def test_a_regrab_comes_before_a_waiting_all_flip():
    play = too_close(Play({**DUEL, 3: "all-flip 3-green"}).flip(1, 2, 3)).wait(2000)
    assert play.game.table.on_duty and play.game.table.waiting == "all-flip"
    assert play.wait(2000).game.table.waiting is None


def test_players_who_saw_who_won_can_challenge_instead():
    play = too_close(duel()).do(Challenge).answer(1)
    assert play["calls"] == [{"call": "duel", "seat": 1, "by": "claim"}]
    assert not play.wait(5000).game.table.on_duty


@pytest.mark.parametrize("format, call", [(2, "duel 1 fingers"), (3, "void")])
def test_doubt_beside_a_named_hand(format, call):
    play = duel(format=format).touch(1, 0, 1, 2, 3, 4)
    assert play.unnamed(0, 6, 7, unsure=True).wait(100).calls == [call]
    play = duel(format=format).touch(1, 0, 1, 2, 3, 4)
    assert play.do(Touch, 2, (6, 7), unsure=True).wait(100).calls == [call]


def test_doubt_that_cannot_change_the_call_does_not_void_it():
    assert duel().unnamed(0, 1).unnamed(1, 5, unsure=True, after=60).wait(99)["asking"] == "who"
    assert duel().unnamed(0, 1, unsure=True).unnamed(0, 1, after=9).wait(99)["asking"] == "who"


def test_format_1_knows_one_unnamed_hand_whatever_it_is_given():
    play = duel(format=1).unnamed(1, 0, 1, unsure=True).unnamed(2, 5, unsure=True).wait(100)
    assert len(play.game.totem.hands) == 1
    assert play.answer(1)["calls"] == [{"call": "duel", "seat": 1, "by": "claim"}]


def test_a_format_1_game_goes_on_in_format_1():
    recording, older = scripted(DUEL, format=1), Format1Inputs()
    moves = [
        Touch(1, None, (0, 1), hand=1),
        Touch(2, None, (7,), hand=2, unsure=True),
        Touch(3, None, (), hand=1),
        Pause(4),
        Touch(5, None, (3,)),
    ]
    recording.inputs = [older.convert(move) for move in moves]
    touches = [move for move in recording.inputs if isinstance(move, Touch)]
    assert [touch.rings for touch in touches] == [(0, 1), (0, 1, 7), (7,), (3,)]
    written = dump_any_format(recording)
    assert written.startswith(b'{"jstotem": 1,') and b"hand" not in written
    assert parse(written, "game").recording == recording


def read(format, keys):
    deal = f'{{"jstotem": {format}, "draw": {{"1": ["7-green"], "2": ["7-purple"]}}}}\n'
    return parse(f'{deal}{{"t": 0, "type": "touch", "rings": [1], {keys}}}\n'.encode(), "game")


def test_the_new_keys_are_read_in_format_2_and_passed_over_in_format_1():
    recording = read(2, '"seat": null, "hand": 9, "unsure": true').recording
    assert recording.inputs == [Touch(0, None, (1,), hand=9, unsure=True)]
    assert parse(dump(recording), "game").recording == recording
    assert replay.replay(recording)[0].format == 2
    assert read(1, '"seat": null, "hand": "left"').recording.inputs == [Touch(0, None, (1,))]


@pytest.mark.parametrize(
    "keys", ['"seat": null, "hand": 10', '"seat": null, "hand": "1"', '"seat": 1, "hand": 1']
)
def test_a_bad_hand_is_named(keys):
    with pytest.raises(UserError, match=r"line 2: .*`hand`"):
        read(2, keys)

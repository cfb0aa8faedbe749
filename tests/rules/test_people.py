"""Rulings for people who fidget, keep quiet or get on with their own game."""

import pytest

from jstotem.rules.inputs import Challenge, Disagree, Flip, MarkMistake, Tilt, Touch, Withdraw
from jstotem.rules.view import view
from tests.support.play import Play

THREE = {1: "7-green 1-green", 2: "7-purple 2-orange", 3: "9-yellow 3-yellow"}


def off_plate_grab(play, *lifted, seat=None, no_plate=()):
    off_plate = tuple(sorted((*lifted, *no_plate)))
    play.do(Touch, seat, (3, 4, 5), off_plate=off_plate, lifted=lifted, after=400)
    return play.touch(seat, after=700)


def real(**options):
    return Play(THREE, cards="real", **options).wait(2000)


@pytest.mark.parametrize("lifted", [(2, 3), (3, 2)])
def test_a_wrong_grab_that_nobody_owns_costs_whoever_left_their_plate_last(lifted):
    play = off_plate_grab(Play(THREE).flip(1), *lifted)
    assert play["asking"] == "who"
    assert play.wait(10_000).calls == [f"mistake {lifted[-1]}"]
    assert play.game.table.last_call.reason == "kept-quiet"


def test_silence_costs_nobody_when_the_hand_may_be_a_duellists():
    assert off_plate_grab(Play(THREE).flip(1, 2), 2, 3).wait(10_000).calls == ["void"]


def test_silence_does_not_cost_a_fidgeter_when_the_hand_had_anothers_code():
    assert off_plate_grab(Play(THREE).flip(1), 3, seat=2).wait(10_000).calls == ["void"]


def test_silence_costs_the_lifter_when_the_room_gave_everyone_the_only_code():
    two = {seat: THREE[seat] for seat in (1, 3)}
    assert off_plate_grab(Play(two).flip(1), 3, seat=1).wait(10_000).calls == ["mistake 3"]


def test_silence_does_not_cost_a_seat_that_plays_without_a_plate():
    assert off_plate_grab(Play(THREE).flip(1), no_plate=(2, 3)).wait(10_000).calls == ["void"]


@pytest.mark.parametrize(("rule", "call"), [("free", "duel 2 first"), ("stays", "mistake 2")])
def test_the_house_rule_penalises_a_duellist_who_is_off_their_plate(rule, call):
    assert off_plate_grab(Play(THREE, plate_hand=rule).flip(1, 2), 2).calls == [call]


def test_the_house_rule_applies_to_a_claim_but_not_to_a_seat_without_a_plate():
    claimed = off_plate_grab(Play(THREE, plate_hand="stays").flip(1, 2), 2, 3).answer(2)
    assert claimed.calls == ["mistake 2"]
    assert claimed.game.table.last_call.reason == "off-plate"
    spared = off_plate_grab(Play(THREE, plate_hand="stays").flip(1, 2), no_plate=(2,))
    assert spared.calls == ["duel 2 first"]


def test_a_withdrawn_challenge_can_be_made_again():
    play = Play(THREE).flip(1, 2).grab(1).do(Challenge).do(Withdraw)
    assert play["asking"] is None
    assert play.do(Challenge).answer(2).calls == ["duel 2 claim"]


@pytest.mark.parametrize("lifter", [2, None])
def test_in_format_2_fetching_the_pot_is_no_grab_and_the_next_duel_is_heard(lifter):
    play = real(format=2).grab(1).wait(3000)
    play.touch(lifter, 3, 4, 5).touch(lifter, after=1500).wait(2100)
    assert (play.calls, play["asking"]) == (["grab 1 first"], None)
    play.touch(3, 1, 2, 3).touch(2, 6, 7, 8, after=120).wait(100)
    assert play.calls == ["grab 1 first", "grab 3 first"]


def test_a_hand_alone_grabs_again_after_a_flip_or_once_they_have_settled_up():
    assert len(real().grab(1).wait(2000).do(Flip, 2).grab(3).calls) == 2
    assert len(real().grab(1).wait(10_000).grab(3).calls) == 2


def test_in_format_2_a_challenge_lasts_while_the_players_settle_up():
    play = real(format=2).grab(1).wait(9000)
    assert view(play.game).may_challenge
    play.do(Challenge).answer(2)
    assert play.calls == ["grab 2 claim"] and play.game.table.on_duty
    assert not view(real(format=2).grab(1).wait(10_001).game).may_challenge


def test_in_format_2_with_real_cards_an_open_question_does_not_deafen_the_table():
    play = real(format=2).grab(None).wait(2100)
    assert play["asking"] == "who" and play.game.table.on_duty
    play.touch(1, 1, 2, 3).touch(2, 6, 7, after=10).wait(100)
    assert play.calls == ["void", "grab 1 fingers"]


def test_in_format_2_a_flip_closes_the_question_and_an_answer_keeps_the_totem_on_duty():
    flipped = real(format=2).grab(None).wait(2100).do(Flip, 1)
    assert (flipped.calls, flipped["asking"], flipped.game.table.on_duty) == (["void"], None, True)
    answered = real(format=2).grab(None).wait(2100).answer(2)
    assert answered.calls == ["grab 2 claim"] and answered.game.table.on_duty


def test_format_1_keeps_its_rulings():
    assert len(real(format=1).grab(1).wait(3000).grab(2).calls) == 2
    assert not real(format=1).grab(None).wait(2100).game.table.on_duty


@pytest.mark.parametrize("lifter", [2, None])
def test_fetching_the_pot_is_heard_but_names_nobody_even_if_the_totem_is_laid_down(lifter):
    play = real().grab(1).wait(3000).touch(lifter, 3, 4, 5)
    assert play.wait(100).calls == ["grab 1 first", "grab first"]
    play.do(Tilt, True, after=100).touch(lifter, after=100).do(Tilt, False, after=1500)
    assert (play.calls, play["asking"]) == (["grab 1 first", "knock-over"], None)
    play.touch(3, 1, 2, 3, after=600).touch(2, 6, 7, 8, after=20).wait(100)
    assert play.calls[2:] == ["grab 3 base"]


def test_a_mark_is_on_the_last_grab_with_or_without_a_name():
    assert real().grab(1).wait(3000).grab(2).do(MarkMistake).calls == ["grab 1 first", "mistake 2"]
    play = real().grab(1).wait(3000).grab(None).do(MarkMistake)
    assert play.calls == ["grab 1 first", "mistake"]
    assert play.answer(3).calls == ["grab 1 first", "mistake 3"]


def test_with_real_cards_a_call_can_be_claimed_until_the_next_flip_or_call():
    assert real().grab(None).wait(30_000).answer(2).grab(None).calls == [
        "grab 2 claim",
        "grab first",
    ]
    assert real().grab(None).do(Flip, 1, after=2000).answer(2).calls == ["grab first"]
    assert real().knock_over().answer(3).calls == ["knock-over 3"]


def test_with_real_cards_someone_who_has_not_joined_still_wins_the_totem():
    play = real().touch(8, 0, 1, 2, 3).touch(1, 6, 7, after=10).wait(100)
    assert play.calls == ["grab fingers"]


def tug(ms, **options):
    play = Play(THREE, **options).flip(1, 2).touch(1, 1, 2, 3, after=400)
    return play.touch(2, 6, 7, 8, after=60).wait(ms)


@pytest.mark.parametrize("ms", [300, 600, 4000, 30_000])
def test_a_totem_that_falls_out_of_a_tug_is_knocked_over_however_long_the_tug(ms):
    play = tug(ms).touch(1).touch(2, after=30).do(Tilt, True, after=150).wait(300)
    assert play.calls == ["knock-over 2"]


def test_a_winner_who_lays_the_totem_down_after_a_tug_keeps_the_duel():
    play = tug(2000).touch(2).do(Tilt, True, after=200).touch(1, after=200).wait(300)
    assert play.calls == ["duel 1 first"]
    later = tug(2000).touch(2).touch(1).wait(900).touch(1, 2).do(Tilt, True).touch(1, after=50)
    assert later.wait(300).calls == ["duel 1 first"]


def test_format_2_does_not_mention_a_fall_out_of_a_long_tug():
    assert tug(600, format=2).touch(1).touch(2).do(Tilt, True).wait(300).calls == ["duel 1 first"]


@pytest.mark.parametrize(("format", "flips_ms"), [(2, 3580), (3, 2380)])
def test_time_spent_on_who_counts_towards_the_gap_before_the_next_flip(format, flips_ms):
    play = Play(THREE, format=format).flip(1, 2).touch(None, 3, 4)
    landed = play.game.now
    play.touch(None, after=700).wait(880).answer(1)
    assert view(play.game).flips_from - landed == flips_ms * 1000


def test_a_grab_that_the_players_cannot_agree_on_is_played_again():
    play = Play(THREE).flip(1, 2).grab(None).do(Disagree).wait(2000).grab(2)
    assert play.calls == ["void", "duel 2 first"]
    assert Play(THREE).flip(1, 2).grab(1).do(Challenge).do(Disagree).calls == ["duel 1 first"]

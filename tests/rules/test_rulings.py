"""The corners of the rules that the worked examples leave out."""

from collections import Counter
from random import Random

import pytest

from jstotem.rules import engine
from jstotem.rules.cards import LOOK_ALIKES, SYMBOL_OF
from jstotem.rules.deal import deal, deck
from jstotem.rules.inputs import Challenge, Flip, Leave, MarkMistake, Pause, Tilt, Wait
from jstotem.rules.settings import Settings
from tests.support.deals import DUEL
from tests.support.play import Play

SPARE = " 17-green 18-yellow"


def spared(*piles):
    return {seat: pile + SPARE for seat, pile in enumerate(piles, 1)}


@pytest.mark.parametrize(
    ("players", "share", "pot"), [(2, 39, 0), (3, 26, 0), (4, 20, 0), (7, 11, 3), (80, 1, 0)]
)
def test_the_deal_is_equal_and_the_surplus_is_the_pot(players, share, pot):
    dealt = deal(range(1, players + 1), Settings(), Random(1))
    assert {len(pile) for pile in dealt.draw.values()} == {share}
    assert len(dealt.pot) == pot
    cards = Counter(sum(dealt.draw.values(), dealt.pot))
    assert (cards["all-flip"], cards["fast-grab"]) == (3, 3)
    assert cards["color-match"] == (2 if players > 3 else 0)
    assert all(cards[card] == 1 for card in SYMBOL_OF)


def test_a_handicap_deals_fewer_cards_and_leaves_the_pot_alone():
    dealt = deal([1, 2, 3, 4], Settings(), Random(1), handicaps={2: 25})
    assert [len(pile) for pile in dealt.draw.values()] == [20, 15, 20, 20]
    assert dealt.pot == ()


def test_the_childrens_deck_has_no_look_alikes():
    symbols = {SYMBOL_OF.get(card) for card in deck(4, look_alikes=False)}
    assert [len(symbols & set(family)) for family in LOOK_ALIKES] == [1] * 5


@pytest.mark.parametrize(("later", "call"), [(40, "duel 2 fingers"), (40.001, "duel 1 first")])
def test_the_same_time_is_exact_to_the_microsecond(later, call):
    play = Play(DUEL).flip(1, 2).touch(1, 5, after=400).touch(2, 1, 2, after=later).wait(100)
    assert play.calls == [call]


@pytest.mark.parametrize(("held", "calls"), [(80, ["duel 1 first"]), (79.999, [])])
def test_a_grab_is_judged_before_a_letting_go_at_the_same_instant(held, calls):
    assert Play(DUEL).flip(1, 2).touch(1, 5, after=400).touch(1, after=held).calls == calls


def test_six_rings_are_no_more_than_five_fingers():
    play = Play(DUEL).flip(1, 2).touch(1, 4, 5, 6, 7, 8, 9).touch(2, 0, 1, 2, 3, 4).wait(100)
    assert play.calls == ["duel 2 base"]


def test_a_dead_heat_goes_against_the_flipper():
    assert Play(DUEL).flip(1, 2).touch(2, 3).touch(1, 3).wait(100).calls == ["duel 1 first"]


def test_a_wrong_hand_in_the_grab_is_a_mistake_even_if_it_ranks_last():
    play = Play(spared("7-green", "7-orange", "3-purple")).flip(1, 2, 3)
    assert play.touch(1, 0, 1, 2).touch(3, 9, after=30).wait(100).calls == ["mistake 3"]


@pytest.mark.parametrize(("after", "calls"), [(300, []), (300.001, ["mistake 2"])])
def test_grace_after_a_match_is_covered(after, calls):
    assert Play(DUEL).flip(1, 2, 1).grab(2, after=after).calls == calls


def test_a_claim_that_would_have_been_excused_is_void():
    assert Play(DUEL).flip(1, 2, 1).grab(None, after=100).answer(2).calls == ["void"]


def test_an_unanswered_share_is_even_with_the_odd_card_to_the_first_loser():
    play = Play(spared("7-green", "7-orange", "7-purple"), pot="9-green 9-orange").flip(1, 2, 3)
    play.grab(2).answer(2, share={1: 1, 2: 2}).answer(2, share={1: 1}).answer(1, share={3: 3})
    assert (play["asking"], play.calls) == ("share", [])
    play.wait(10_000)
    assert play.draw(3).endswith("7-purple 7-orange 9-green")
    assert play.draw(1).endswith("7-green 9-orange")
    assert play["turn"] == 3


def test_the_countdown_starts_over_after_a_brush():
    play = Play(spared("all-flip", "2-green")).flip(1).touch(2, 1, after=1900).touch(2, after=50)
    assert play.wait(1999)["face_up"]["2"] == []
    assert play.wait(1)["face_up"]["2"] == ["2-green"]


def test_choosing_the_arrow_over_an_all_flip_is_void_and_the_countdown_runs():
    play = Play(spared("7-green 1-green", "7-orange 5-orange", "all-flip 9-purple")).flip(1, 2, 3)
    play.grab(1).answer(1, choice="arrow").wait(2000)
    assert play.calls == ["void"]
    assert play["face_up"]["3"] == ["all-flip", "9-purple"]


def test_an_all_flip_turned_up_with_a_symbol_match_is_a_blank_and_so_is_the_color_match():
    piles = spared("all-flip all-flip", "7-green", "7-orange", "color-match")
    play = Play(piles).flip(1).wait(2000)
    assert (play.game.table.waiting, play.game.table.color_match_owner) == (None, None)
    assert play.grab(3).calls == ["duel 3 first"]


@pytest.mark.parametrize(
    ("seat", "choice", "call"),
    [(2, "duel", "duel 2 first"), (2, "arrow", "color-duel 2 first"), (3, "arrow", "void")],
)
def test_a_color_match_turned_up_with_a_symbol_match(seat, choice, call):
    piles = spared("all-flip color-match", "7-green", "7-orange", "1-green")
    play = Play(piles).flip(1).wait(2000).grab(seat).answer(seat, choice=choice)
    assert play.calls == [call]
    assert (play.game.table.color_match_owner is None) == (choice == "duel")


@pytest.mark.parametrize(
    ("lasts", "after_round", "after_void_fall"),
    [("until-arrow", 1, None), ("until-grab", None, None), ("until-covered", 1, 1)],
)
def test_how_long_a_color_match_lasts(lasts, after_round, after_void_fall):
    def start():
        piles = spared("color-match", "2-green", "5-green", "9-orange")
        return Play(piles, color_match=lasts).flip(1, 2, 3)

    assert start().grab(2).game.table.color_match_owner == after_round
    assert start().knock_over().wait(10_000).game.table.color_match_owner == after_void_fall


@pytest.mark.parametrize(("seats", "owner"), [(5, None), (6, 1)])
def test_until_covered_is_only_for_up_to_five(seats, owner):
    piles = spared("color-match", *(f"{n}-orange" for n in range(2, seats + 1)))
    play = Play(piles, color_match="until-covered").flip(*piles, 1)
    assert play.game.table.color_match_owner == owner


def test_a_fast_grab_goes_back_on_duty_after_a_void_call():
    play = Play(spared("fast-grab", "2-green")).flip(1).grab(None).wait(10_000)
    assert play.grab(2, after=0).calls == ["void"]
    assert play.grab(2, after=2000).calls == ["void", "fast-grab 2 first"]


def test_a_fumble_takes_back_even_the_end_of_the_game():
    play = Play({1: "7-green", 2: "7-purple 2-purple"}).flip(1, 2).touch(1, 8, after=400).wait(90)
    assert play["over"]
    play.do(Tilt, True).touch(1).wait(200)
    assert (play.calls, play["over"], play["out"]) == (["knock-over 1"], False, [])


def test_a_challenge_takes_back_the_end_of_the_game_but_only_once():
    play = Play({1: "7-green", 2: "7-purple 2-purple"}).flip(1, 2).grab(1).do(Challenge).answer(2)
    assert (play.calls, play["over"]) == (["duel 2 claim"], False)
    assert play.do(Challenge)["asking"] is None


def test_a_challenge_is_too_late_once_the_totem_is_on_duty():
    assert Play(DUEL).flip(1, 2).grab(1).flip(2).do(Challenge)["asking"] is None


def test_a_pause_starts_a_question_over_and_nobody_leaves_during_one():
    play = Play(DUEL).flip(1, 2).grab(None).do(Pause, after=9000).do(Leave, 1).wait(9999)
    assert (play["asking"], play["left"]) == ("who", [])
    assert play.wait(1).calls == ["void"]


def test_last_all_flips_go_out_starting_after_the_flipper():
    piles = {1: "all-flip", 2: "all-flip all-flip", 3: "all-flip", 4: "1-green 2-green"}
    play = Play(piles, first=2).flip(2).wait(2000)
    assert (play["out"], play["over"], play["places"]["4"]) == ([3, 1, 2], True, 4)


def test_equal_counts_share_a_place():
    piles = spared("1-green", "2-green", "3-orange 4-green") | {4: "all-flip"}
    play = Play(piles, first=4, ending="first-out").flip(4)
    assert play["places"] == {"4": 1, "1": 2, "2": 2, "3": 4}


def test_the_game_ends_when_only_color_matches_are_left_in_it():
    assert Play({1: "color-match", 2: "color-match", 3: "1-green"}).do(Leave, 3)["over"]


def test_time_may_not_run_backwards():
    with pytest.raises(ValueError, match="backwards"):
        engine.step(Play(DUEL).wait(5).game, Wait(0))


class TestRealCards:
    def play(self):
        return Play({1: "", 2: "", 4: ""}, cards="real")

    def test_the_totem_goes_on_duty_once_it_has_been_at_rest_for_a_moment(self):
        play = self.play().grab(1, after=499)
        assert play.calls == []
        assert play.grab(4, after=500).calls == ["grab 4 first"]

    def test_anti_riot_and_the_margin(self):
        play = self.play().wait(2000).touch(1, 5).touch(2, 1, after=10).touch(4, 7, after=45)
        assert play.wait(50).calls == ["grab 2 base"]
        assert [hand.seat for hand in play.game.table.last_call.cause.late] == [4]

    def test_a_grab_can_be_marked_a_mistake_and_unmarked(self):
        play = self.play().grab(2, after=2000).wait(5000).do(MarkMistake)
        assert (play.calls, play["turn"]) == (["mistake 2"], 2)
        assert play.do(MarkMistake).calls == ["grab 2 first"]

    def test_fumble_who_and_challenge(self):
        play = self.play().touch(1, 8, after=2000).wait(100).do(Tilt, True).touch(1).wait(200)
        play.do(Tilt, False).grab(None, after=10_000).answer(4).do(Challenge).answer(2)
        assert play.calls == ["knock-over 1", "grab 2 claim"]

    def test_a_press_passes_the_turn_light_and_starts_the_reaction_clock(self):
        play = self.play().do(Flip, 2, after=3000)
        assert play["turn"] == 4
        call = play.grab(1, after=432).game.table.last_call
        assert (call.cause.landed - call.revealed_at, play["turn"]) == (432_000, None)
        assert play.grab(2, after=10_000).game.table.last_call.revealed_at is None

    def test_a_mark_does_nothing_with_virtual_cards(self):
        assert Play(DUEL).flip(1, 2).grab(1).do(MarkMistake).calls == ["duel 1 first"]

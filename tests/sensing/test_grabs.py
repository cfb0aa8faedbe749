"""A few of the benchmark's grabs, from the circuit to the call."""

import os
from random import Random

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from jstotem.rules.inputs import Pause
from tests.support.sensing import grabs, refereeing
from tests.support.sensing.circuit import Tone


def outcomes(totem, case, count):
    for seed in range(count):
        rng = Random(f"test {seed}")
        yield refereeing.judge(grabs.CASES[case](rng, grabs.TOTEMS[totem]), rng)


@pytest.mark.parametrize("totem", ["full-half-rings", "pico-ten-rings"])
def test_an_older_totem_counts_less_well_but_still_finds_the_lower_grip(totem):
    winners = [each.winner for each in outcomes(totem, "whole grips", 4)]
    assert winners.count("right") >= 3


@pytest.mark.parametrize("totem", ["full", "full-without-plates", "pico", "mpr121"])
def test_a_child_and_an_adult_are_level(totem):
    winners = [each.winner for each in outcomes(totem, "a child against an adult", 5)]
    assert winners.count("right") >= 4, "the benchmark has about one in twenty that is not"


@pytest.mark.parametrize("totem", ["full", "pico"])
def test_in_loud_noise_there_is_no_call(totem):
    assert {each.winner for each in outcomes(totem, "one tone, 40 Vpp", 2)} == {"unsure"}


@pytest.mark.parametrize("hertz", [24_026, 136_325])
def test_a_tone_in_step_with_the_pads_turns_is_noise_too(hertz):
    rng = Random(hertz)
    grab = grabs.whole(rng, grabs.TOTEMS["pico"])
    grab = grabs.humming(grab, (Tone(3, hertz, 1.0),))
    assert any(isinstance(move, Pause) for move in refereeing.sensed(grab, rng))


@pytest.mark.parametrize("totem", ["pico", "mpr121"])
@pytest.mark.parametrize("case", grabs.PHANTOMS)
def test_no_phantom_hand_is_left(totem, case):
    assert not any(each.phantom for each in outcomes(totem, case, 1))


def test_a_lifted_plate_hand_is_not_taken_for_a_rival():
    for outcome in outcomes("full", "plate hand lifted 20-60 ms before", 3):
        assert outcome.winner != "wrong"


def test_crossed_plate_leads_are_scored_as_wrong():
    grab = grabs.whole(Random(2), grabs.TOTEMS["full"])
    inputs = list(refereeing.sensed(grab, Random(1)))
    assert refereeing.score(grab, inputs).winner == "right"
    one, other = grab.players.values()
    one.hand, other.hand = other.hand, one.hand
    assert refereeing.score(grab, inputs).winner == "wrong"

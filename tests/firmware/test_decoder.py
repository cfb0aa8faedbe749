"""The totem's decoder, under CPython."""

from random import Random

import pytest

from jstotem.config import schema
from jstotem.sources.pico import lines, masks
from tests.firmware.frames import PAD_PF, TEN_RING_PF, frame, hand, held
from tests.support.sensing import firmware

pads = firmware.load("totem", "pads")
SECOND = 941
STUCK_S, STILL_HAND_S, ADOPT_S = 48, 49, 50  # in firmware/totem/limits.py


class Totem(firmware.Decoder):
    def __init__(self, sensor="hub", layout="half-rings", **options):
        super().__init__(schema.Totem(sensor, layout, **options))

    def feel(self, fingers=(), frames=8, pad_pf=PAD_PF):
        for _ in range(frames):
            masks = self.feed(frame(fingers, pad_pf, self.pads.step))
        return held(masks)


@pytest.fixture
def totem():
    totem = Totem()
    assert totem.feel(frames=70) == {}
    return totem


def changed(pad, pf):
    return tuple(pf if at == pad else own for at, own in enumerate(PAD_PF))


@pytest.mark.parametrize("seat", range(1, 9))
@pytest.mark.parametrize("pf", [2, 15])
@pytest.mark.parametrize("layout", ["twenty-rings", "half-rings"])
def test_a_finger_is_named_in_its_first_frame_on_any_pad_and_not_its_ghost(layout, seat, pf):
    totem = Totem(layout=layout)
    totem.feel(frames=70)
    for pad in range(20):
        assert totem.feel(hand(seat, [pad], pf), frames=1) == {seat: [pad]}
        totem.feel(hand(seat, [pad], pf), frames=4)  # what comes and goes any faster is noise
        assert totem.feel(frames=1) == {}
        totem.feel(frames=4)


def test_a_childs_finger_beside_an_adults(totem):
    assert totem.feel(hand(1, [4], 15) + hand(2, [6], 2)) == {1: [4], 2: [6]}


def test_a_hand_with_no_code_is_unidentified_and_stays_so_when_it_picks_one_up(totem):
    assert totem.feel(hand(None, [2, 4]), frames=4) == {None: [2, 4]}
    assert totem.feel(hand(3, [2, 4])) == {None: [2, 4]}


def test_a_hand_keeps_its_name_when_its_code_goes(totem):
    totem.feel(hand(3, [2, 4]))
    assert totem.feel(hand(None, [2, 4]), frames=50) == {3: [2, 4]}


def test_a_second_seat_comes_on_to_a_pad_and_either_may_leave_it(totem):
    one, two = hand(1, [2, 4]), hand(2, [4, 6])
    totem.feel(one)
    assert totem.feel(one + two) == {1: [2, 4], 2: [4, 6]}
    assert totem.feel(one) == {1: [2, 4]}
    totem.feel(one + two)
    assert totem.feel(two) == {2: [4, 6]}


def test_fingers_that_close_after_hands_meet_go_to_the_right_hand_even_if_its_code_is_swamped(
    totem,
):
    totem.feel(hand(1, [4]) + hand(2, [10]))
    child, adult = {1: 0.3, 2: 0.7}, {1: 0.05, 2: 0.95}
    totem.feel(hand(child, [4]) + hand(adult, [10]))
    felt = totem.feel(hand(child, [2, 4, 6]) + hand(adult, [8, 10, 12]))
    assert felt == {1: [2, 4, 6], 2: [8, 10, 12]}


def test_once_hands_meet_a_pad_is_not_named_if_it_lies_nearer_the_other_hand(totem):
    totem.feel(hand(1, [4]) + hand(2, [10]))
    one, two = {1: 0.6, 2: 0.4}, {1: 0.3, 2: 0.7}
    totem.feel(hand(one, [4]) + hand(two, [10]))
    assert totem.feel(hand(one, [4]) + hand(two, [5, 10])) == {1: [4], 2: [10], None: [5]}


def test_hands_that_meet_do_not_share_the_pad_with_the_most_of_the_others_code(totem):
    totem.feel(hand(1, [2, 4, 6]) + hand(2, [12]))
    met = hand(1, [2]) + hand({1: 0.7, 2: 0.3}, [4, 6], 12) + hand({1: 0.2, 2: 0.8}, [12])
    assert totem.feel(met, frames=20) == {1: [2, 4, 6], 2: [12]}


def test_a_hand_on_top_of_a_hand_holds_nothing(totem):
    totem.feel(hand(1, [4, 6]))
    assert totem.feel(hand({1: 0.4, 2: 0.6}, [4, 6]), frames=50) == {1: [4, 6]}


def test_a_hand_that_lands_with_mixed_codes_is_not_guessed_at(totem):
    assert totem.feel(hand({1: 0.3, 2: 0.7}, [4, 6])) == {None: [4, 6]}


def test_a_brush_does_not_stay_on_because_another_hand_took_its_pad(totem):
    totem.feel(hand(1, [4]))
    totem.feel(hand(1, [4]) + hand(2, [4]))
    assert 1 not in totem.feel(hand(2, [4]), frames=16)


def test_a_pad_that_overruns_its_slot_is_touched_but_unidentified(totem):
    assert totem.feel(hand(1, [17], 65)) == {None: [17]}


def test_baselines_follow_slow_drift_but_not_a_long_hold(totem):
    for step in range(1, 16):
        drifted = tuple(pf + step * 0.1 for pf in PAD_PF)
        assert totem.feel(frames=SECOND * 2 // 3, pad_pf=drifted) == {}
    before = list(totem.pads.baselines)
    assert totem.feel(hand(4, [8], 2), 16 * SECOND, drifted) == {4: [8]}
    assert list(totem.pads.baselines) == before


def test_a_hand_at_boot_is_forgotten_soon_after_it_lets_go():
    totem = Totem()
    assert totem.feel(hand(1, [4]), frames=100) == {}
    assert totem.feel(frames=70) == {}
    assert totem.feel(hand(1, [4], 2)) == {1: [4]}


def test_a_wet_pad_is_left_out_after_15_s_and_comes_back_after_60(totem):
    wet = changed(5, PAD_PF[5] + 4)
    assert totem.feel(frames=14 * SECOND, pad_pf=wet) == {None: [5]}
    assert totem.feel(frames=2 * SECOND, pad_pf=wet) == {}
    assert (totem.pads.left_out, totem.pads.states[5]) == (1 << 5, pads.STUCK)
    assert totem.feel(hand(2, [12]), pad_pf=wet) == {2: [12]}
    totem.feel(frames=45 * SECOND, pad_pf=wet)
    assert totem.pads.left_out == 0
    assert totem.feel(hand(2, [5]), pad_pf=wet) == {2: [5]}


def test_a_hand_with_no_code_on_several_rings_is_no_stuck_pad(totem):
    totem.pads.limits[STUCK_S] = totem.pads.limits[ADOPT_S] = 1
    assert totem.feel(hand(None, [4, 6, 7]), 3 * SECOND) == {None: [4, 6, 7]}
    assert totem.feel(hand(None, [4])) == {None: [4]}
    assert totem.pads.left_out == 0


def test_one_finger_that_trembles_is_no_stuck_pad(totem):
    totem.pads.limits[STUCK_S] = 2
    for pf in (6, 7, 6):
        assert totem.feel(hand(None, [4], pf), SECOND) == {None: [4]}


def test_a_spill_over_two_rings_is_left_out_in_the_end(totem):
    totem.pads.limits[STILL_HAND_S] = 3
    assert totem.feel(hand(None, [4, 6]), 2 * SECOND) == {None: [4, 6]}
    assert totem.feel(hand(None, [4, 6]), 2 * SECOND) == {}
    assert totem.feel(hand(None, [4, 6], 12)) == {}
    assert totem.pads.states[4] == totem.pads.states[6] == pads.STUCK


def test_the_starter_reports_a_ring_in_its_first_frame_and_ignores_its_open_pins():
    totem = Totem("pico", "ten-rings")
    assert totem.feel(frames=70, pad_pf=TEN_RING_PF) == {}
    assert totem.pads.left_out == 0
    assert totem.feel(hand(None, [0, 18]), 1, TEN_RING_PF) == {None: [0, 18]}
    totem.feel(hand(None, [0, 18]), 4, TEN_RING_PF)
    assert totem.feel(frames=1, pad_pf=TEN_RING_PF) == {}


@pytest.mark.parametrize(("pf", "state"), [(0.01, pads.NEVER_RISES), (1e4, pads.NEVER_FALLS)])
def test_a_miswired_pad_is_left_out_until_it_is_fixed(pf, state):
    totem = Totem()
    assert totem.feel(frames=70, pad_pf=changed(7, pf)) == {}
    assert (totem.pads.left_out, totem.pads.states[7]) == (1 << 7, state)
    assert totem.feel(frames=70) == {}
    assert totem.feel(hand(1, [7])) == {1: [7]}


def reading(totem):
    line = lines.parse(totem.change)
    return masks.touches(line.masks, line.flags, line.strengths)


def test_a_change_carries_each_pads_strength_and_so_does_a_finger_that_presses_harder(totem):
    totem.feel(hand(1, [4], 5) + hand(1, [10], 15), frames=1)
    gain = reading(totem).strengths[10] / 15
    assert 0.85 < gain < 1 and reading(totem).strengths[4] == pytest.approx(5 * gain, abs=0.25)
    totem.feel(hand(1, [4], 6) + hand(1, [10], 15), frames=4)
    assert reading(totem).strengths[4] == pytest.approx(6 * gain, abs=0.25)


def test_a_hand_that_trembles_stops_making_lines_once_it_has_closed(totem):
    totem.feel(hand(1, [4], 10), frames=120)
    for step in range(200):
        totem.feel(hand(1, [4], 9 + step // 4 % 3), frames=1)
        assert totem.change == b""


@pytest.mark.parametrize("sensor", ["hub", "pico"])
def test_noise_hides_every_touch_until_it_has_passed_and_teaches_no_baseline(sensor):
    totem, rng = Totem(sensor, "twenty-rings"), Random(1)
    totem.feel(frames=70)
    before, told = list(totem.pads.baselines), []
    for _ in range(400):  # as with a real tone, the pads fall early
        totem.feed(bytes(max(0, time - rng.randrange(12)) for time in frame(hand(1, [4, 5]))))
        told += [reading(totem)] if totem.change else []
    assert told[-1].why == "totem-noisy" and len(told) < 16
    assert list(totem.pads.baselines) == pytest.approx(before, abs=16)
    assert totem.feel(hand(1, [4]), frames=250) == {}
    assert totem.feel(frames=100) == {} and not totem.pads.spoilt
    assert [*totem.feel(hand(1, [4])).values()] == [[4]]


def test_a_short_burst_does_not_let_go_of_a_hand():
    totem, rng, fingers = Totem("pico", "twenty-rings"), Random(1), hand(None, range(4, 12))
    totem.feel(frames=70)
    before = totem.feel(fingers)
    for _ in range(4):
        assert held(totem.feed(bytes(rng.randrange(time) for time in frame(fingers)))) == before
    assert totem.feel(fingers) == before

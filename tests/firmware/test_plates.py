"""The hub's plate check, from fall times."""

import pytest

from tests.support.sensing import firmware

EMPTY_NS = 6000


@pytest.fixture
def held():
    plates = firmware.load("hub", "plates").Plates()
    for plate in range(8):
        plates.empties[plate] = EMPTY_NS

    def read(percents, others=100):
        """Three rounds. Gives the plates with a hand, and each set that was seen on the way."""
        seen = []
        for plate in list(range(8)) * 3:
            plates.read(plate, EMPTY_NS * percents.get(plate, others) // 100)
            seen.append({n for n in range(8) if plates.held >> n & 1})
        return seen

    return read


def test_a_lone_hand_need_only_slow_its_plate_a_little(held):
    assert held({2: 106})[-1] == {2}
    assert held({})[-1] == set()


def test_warmth_that_slows_every_plate_is_no_hand(held):
    assert not any(held({}, others=110))
    assert held({5: 117}, others=110)[-1] == {5}


def test_a_hovering_hand_never_counts_beside_another(held):
    held({2: 106})
    seen = held({2: 106, 1: 300})
    assert seen[-1] == {1} and {1, 2} not in seen


def test_the_hand_that_is_left_stays_on(held):
    assert held({0: 300, 7: 300})[-1] == {0, 7}
    assert held({0: 106})[-1] == {0}

"""From chances to the fingers that the rules rank by. Hands are given lowest first."""

import pytest

from jstotem.sensing.ranking import Likely, rank
from jstotem.sensing.source import Caution

LOW, HIGH = tuple(range(8)), tuple(range(10, 18))


def ranked(lower, upper, upper_ms=10):
    hands = [Likely(LOW, 0, lower), Likely(HIGH, upper_ms * 1000, upper)]
    return [tuple(each) for each in rank([(1, hands)], 40_000, Caution())]


def test_clear_counts_are_told_as_they_are():
    assert ranked({3: 0.99, 4: 0.01}, {4: 1}) == [(3, True, False), (4, True, False)]
    assert ranked({4: 1}, {2: 1}) == [(4, True, False), (2, True, False)]


def test_a_difference_that_is_not_clear_is_level_and_its_number_is_not_told():
    assert ranked({4: 1}, {3: 0.6, 4: 0.4}) == [(4, True, False), (4, False, False)]
    assert ranked({3: 0.52, 4: 0.48}, {4: 0.99, 3: 0.01}) == [(3, False, False)] * 2


def test_a_doubt_is_too_close_only_if_it_changes_the_winner():
    doubtful = {3: 0.75, 4: 0.25}
    assert [unsure for *_, unsure in ranked(doubtful, {4: 1})] == [True, True]
    assert [unsure for *_, unsure in ranked({4: 1}, doubtful)] == [False, False]


@pytest.mark.parametrize(("upper_ms", "unsure"), [(30, False), (39.9, True), (50, False)])
def test_so_is_a_landing_at_the_end_of_the_tie(upper_ms, unsure):
    assert ranked({2: 1}, {4: 1}, upper_ms)[0][2] is unsure
    assert ranked({4: 1}, {2: 1}, upper_ms)[0][2] is False


def test_a_hand_that_may_be_two_is_too_close_and_a_row_more_or_less_is_not():
    whole = [Likely(tuple(range(10)), 0, {4: 1})]
    two = [Likely(tuple(range(5)), 0, {2: 1}), Likely(tuple(range(5, 10)), 0, {2: 1})]
    assert rank([(0.35, whole), (0.33, two), (0.32, two[::-1])], 40_000, Caution())[0].unsure
    shorter = [Likely(tuple(range(9)), 0, {4: 1})]
    assert rank([(0.35, whole), (0.33, shorter), (0.32, shorter)], 40_000, Caution()) == [
        (4, True, False)
    ]

"""The benchmark of duels over a network, on a tenth of its pairs. Its time is simulated."""

from statistics import median

import pytest

from tests.support.network.duels import duel
from tests.support.programs import need


@pytest.mark.parametrize("own_screens", [True, False])
def test_the_quicker_hand_wins_whatever_its_connection(own_screens):
    need("node")
    outcome = duel(200, own_screens=own_screens)
    assert outcome.wrong <= 1 and outcome.wrong_by_arrival > 50
    assert 0.35 < outcome.slowest_wins / outcome.slowest_duels < 0.65
    assert median(outcome.spreads_ms) < 4

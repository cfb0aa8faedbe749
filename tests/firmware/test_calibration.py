"""Calibrating the plates while a hand rests on one."""

import pytest

from tests.support.sensing import firmware

EMPTY_NS = 3400


class Hub:
    """The plates' part of the hub's loop."""

    def __init__(self, times):
        self.calibration = firmware.load("hub", "calibration")
        self.plates = firmware.load("hub", "plates").Plates()
        taken = self.calibration.Calibration()
        for plate in list(range(8)) * 32:
            taken.read(plate, times.get(plate, EMPTY_NS))
        assert taken.finish() == (0, 0)
        for plate, time in enumerate(taken.times()):
            self.plates.empties[plate] = time
        self.recheck = self.calibration.Recheck()
        self.recheck.start()

    def held(self, times, seconds=1):
        for _ in range(round(seconds * 10)):
            for plate in range(8):
                self.plates.read(plate, times.get(plate, EMPTY_NS))
            self.recheck.beat(self.plates.times, self.plates.empties)
        return {plate for plate in range(8) if self.plates.held >> plate & 1}


@pytest.fixture(autouse=True)
def _own_flash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("hands", [{2: 3700}, {2: 9000}, {2: 5200, 5: 14_000}])
def test_the_plate_works_once_the_hand_has_been_lifted_and_after_a_restart(hands):
    hub = Hub(hands)
    assert hub.held(hands, 60) == hub.held({}) == set()
    assert hub.held(hands) == set(hands)
    assert hub.calibration.load() == [EMPTY_NS] * 8


@pytest.mark.parametrize(
    ("after_s", "time", "seconds"),
    [(0, 700, 5), (0, 0, 5), (0, 2000, 0.3), (0, 3300, 5), (601, 2900, 5)],
    ids=["lead pulled out", "switched out", "a glitch", "a step of noise", "plate taken off later"],
)
def test_nothing_else_is_taken_for_an_empty_plate(after_s, time, seconds):
    hub = Hub({})
    hub.held({}, after_s)
    hub.held({2: time}, seconds)
    assert hub.held({}) == set()
    assert hub.calibration.load() == [EMPTY_NS] * 8

"""Calibrating under a hand, on the hub's own firmware."""

from tests.rigs.firmware.bench import Bench, only


def test_a_plate_that_was_calibrated_under_a_still_hand_works_once_it_is_lifted(tmp_path):
    with Bench(tmp_path, calibrated=False) as bench:
        bench.hub_may_allocate = True
        bench.cover(3)
        assert only("K", bench.ask("CALIBRATE", frames=500))[0][0] == "0"
        bench.cover()
        bench.wait(700)
        bench.cover(3)
        assert only("P", bench.wait(30))[-1][4] == "04"
    with Bench(tmp_path, calibrated=False) as restarted:
        restarted.cover(3)
        assert only("P", restarted.wait(30))[-1][4] == "04"

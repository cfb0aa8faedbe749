"""The circuit model against ngspice, and a few of the benchmark's grabs."""

import math
from dataclasses import replace
from random import Random

import pytest

from tests.support.programs import need

np = pytest.importorskip("numpy")

from tests.support.sensing import circuit, firmware, grabs, plateless, spice, starters, trial  # noqa: E402

PIN_BEARS = circuit.VOLTS + 0.3  # the RP2040's highest input voltage


@pytest.mark.parametrize("case", grabs.CASES)
def test_the_model_agrees_with_ngspice(case, tmp_path):
    grab = grabs.CASES[case](Random(case))
    held, hum, seat = grab.circuit_at(80), replace(grab.hum, phase=0), min(grab.grabbers)
    simulation = circuit.Simulation(held, hum)
    waves, thresholds = simulation.waves(), np.full((16, len(held.pad_pf)), grab.threshold)
    # A ripple that only grazes the threshold decides between two crossings, so allow a millivolt.
    pads = np.array([simulation.falls(waves, thresholds + volts) for volts in (-1e-3, 0, 1e-3)])
    plate = simulation.check_plate(seat, grab.threshold)
    wanted = spice.fall_times(need("ngspice"), tmp_path, held, hum, grab.threshold, seat)
    assert abs(np.minimum(pads, 54) - np.minimum(wanted[0], 54)).min(axis=0).max() <= 0.1
    assert plate == pytest.approx(wanted[1], rel=0.02)
    # ngspice also sees the moments between the slots.
    assert wanted[2] == pytest.approx(max(simulation.peak_volts, circuit.VOLTS), abs=0.1)


def peaks(case, count):
    """The most volts on any pad, as the hands close and once they have."""
    for seed in range(count):
        grab = grabs.CASES[case](Random(seed))
        simulation = circuit.Simulation(grab.circuit_at(-20), grab.hum)
        for now in range(-20, 100, 10):
            simulation.change(grab.circuit_at(now))
            simulation.waves()
        yield simulation.peak_volts


# A noisy charger drives the pads itself, and docs/safety.md rules it out.
@pytest.mark.parametrize("case", [case for case in grabs.CASES if "charger" not in case])
def test_no_flip_lifts_a_pad_beyond_what_its_pin_bears(case):
    assert max(peaks(case, 20)) <= PIN_BEARS


def test_plates_that_flip_upwards_would(monkeypatch):
    monkeypatch.setattr(circuit, "PRESETS", 1 - circuit.LEVELS)
    assert min(peaks("clean", 5)) > PIN_BEARS


@pytest.mark.parametrize("table_pf", [10, 30, 100])
def test_a_lone_palm_is_seen_on_a_floating_table(table_pf):
    for seed in range(100):
        grab = grabs.duel(Random(seed))
        seat, player = next(iter(grab.players.items()))
        plates = firmware.load("hub", "plates").Plates()
        lifted = replace(player.body, palm_pf=0.01, palm_mohms=1e6)
        for body in (lifted, player.body):
            alone = circuit.Circuit({}, {seat: body}, strays=circuit.Strays(table_pf))
            simulation = circuit.Simulation(alone)
            for _ in range(3):
                time = math.ceil(simulation.check_plate(seat, grab.hub_threshold) * 10) * 100
                plates.empties[0] = plates.empties[0] or time
                plates.read(0, time)
            assert plates.held == (body is player.body), seed


@pytest.mark.parametrize("seed", range(5))
def test_without_plates_one_matrix_does_for_the_whole_circuit(seed):
    grab = grabs.duel(Random(seed))
    for player in grab.players.values():
        player.lifts, player.lifted_pf = -math.inf, 1e-3
    held, thresholds = grab.circuit_at(80), np.full((16, 20), grab.threshold)
    whole = circuit.Simulation(held).scan(thresholds)
    quick = plateless.falls(plateless.waves(held, range(20)), thresholds)
    assert np.minimum(quick, 54) == pytest.approx(np.minimum(whole, 54), abs=0.1)


@pytest.mark.parametrize("totem", starters.TOTEMS)
def test_a_floating_totem_without_plates_finds_two_hands(totem):
    for seed in range(5):
        rng = Random(seed)
        grab = grabs.duel(rng, gap=1)
        grab.strays = replace(grab.strays, table_pf=10)
        assert starters.judge(grab, starters.TOTEMS[totem](grab, rng)).hands == ["right"] * 2


def outcomes(case, count):
    for seed in range(count):
        grab = grabs.CASES[case](Random(seed))
        yield trial.judge(grab, list(trial.frames(grab, seed)))


def test_clean_grabs_are_named():
    assert {verdict for outcome in outcomes("clean", 8) for verdict in outcome.hands} == {"right"}


def test_a_lifted_plate_hand_is_not_taken_for_a_rival():
    for outcome in outcomes("plate hand lifted 20-60 ms before", 8):
        assert "wrong" not in (*outcome.hands, outcome.winner)


def test_crossed_plate_leads_are_scored_as_wrong():
    grab = grabs.duel(Random(2))
    recorded = list(trial.frames(grab, 1))
    assert trial.judge(grab, recorded).winner == "right"
    one, other = grab.players.values()
    one.fingers, other.fingers = other.fingers, one.fingers
    outcome = trial.judge(grab, recorded)
    assert (outcome.hands, outcome.winner) == (["wrong", "wrong"], "wrong")

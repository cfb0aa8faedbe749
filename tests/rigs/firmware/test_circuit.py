"""The circuit model against ngspice, and a few of the benchmark's grabs."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.support.programs import need
from tests.support.sensing import circuit, firmware, grabs, plateless, spice

FULL = grabs.TOTEMS["full"]
WITH_PLATES = {
    name: grabs.CASES[name]
    for name in ("whole grips", "three hands", "mains hum, 100 Vpp", *grabs.PLATES)
    if "mixed" not in name
}
PIN_BEARS = circuit.VOLTS + 0.3  # the RP2040's highest input voltage


@pytest.mark.parametrize("case", [*WITH_PLATES, "one tone, 10 Vpp", "broadband, 10 Vpp"])
def test_the_model_agrees_with_ngspice(case, tmp_path):
    grab = grabs.CASES[case](Random(case), FULL)
    grab.hum = tuple(tone._replace(phase=0) for tone in grab.hum)
    held, seat = grab.circuit_at(80), min(grab.hands)
    simulation = circuit.Simulation(held)
    waves, thresholds = simulation.waves(), np.full((16, len(held.pad_pf)), grab.threshold)
    # A ripple that only grazes the threshold decides between two crossings, so allow a millivolt.
    pads = np.array([simulation.falls(waves, thresholds + volts) for volts in (-1e-3, 0, 1e-3)])
    plate = simulation.check_plate(seat, grab.threshold)
    wanted = spice.fall_times(need("ngspice"), tmp_path, held, grab.threshold, seat)
    assert abs(np.minimum(pads, 54) - np.minimum(wanted[0], 54)).min(axis=0).max() <= 0.1
    assert plate == pytest.approx(wanted[1], rel=0.02)
    # ngspice also sees the moments between the slots.
    assert wanted[2] == pytest.approx(max(simulation.peak_volts, circuit.VOLTS), abs=0.1)


def peaks(case, count):
    """The most volts on any pad, as the hands close and once they have."""
    for seed in range(count):
        grab = grabs.CASES[case](Random(seed), FULL)
        simulation = circuit.Simulation(grab.circuit_at(-20))
        for now in range(-20, 100, 10):
            simulation.change(grab.circuit_at(now))
            simulation.waves()
        yield simulation.peak_volts


# A noisy charger drives the pads itself, and docs/safety.md rules it out.
@pytest.mark.parametrize("case", WITH_PLATES)
def test_no_flip_lifts_a_pad_beyond_what_its_pin_bears(case):
    assert max(peaks(case, 10)) <= PIN_BEARS


def test_plates_that_flip_upwards_would(monkeypatch):
    monkeypatch.setattr(circuit, "PRESETS", 1 - circuit.LEVELS)
    assert min(peaks("whole grips", 5)) > PIN_BEARS


@pytest.mark.parametrize("table_pf", [10, 30, 100])
def test_a_lone_palm_is_seen_on_a_floating_table(table_pf):
    for seed in range(100):
        grab = grabs.whole(Random(seed), FULL)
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


@pytest.mark.parametrize("case", ["whole grips", "mixed grips", "one tone, 1 Vpp"])
def test_without_plates_one_matrix_does_for_the_whole_circuit(case):
    grab = grabs.CASES[case](Random(case), FULL)
    for player in grab.players.values():
        player.lifts, player.lifted_pf = -math.inf, 1e-3
        player.body = replace(player.body, inner_mohms=1e-5)
    held, thresholds = grab.circuit_at(80), np.full((16, 20), grab.threshold)
    whole = circuit.Simulation(held).scan(thresholds)
    release = plateless.Release(held, range(20), plateless.capacitance(held))
    quick = release.falls(circuit.STARTS_US + circuit.RELEASE_US, thresholds)
    assert np.minimum(quick, 54) == pytest.approx(np.minimum(whole, 54), abs=0.1)

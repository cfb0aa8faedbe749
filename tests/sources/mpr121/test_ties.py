"""Ties between hands that are shaped like hands, through the MPR121 starter's real wiring.

Each line of the data is one simulated tie: both hands, lower first, with their heights in mm; who a
judge would say has won; and what each ring gains in pF, every 4 ms from 8 ms before a landing.
They come from another model of hands than the benchmark's, and nothing was fitted to them.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from jstotem import rules
from tests.support.deals import DUEL
from tests.support.mpr121 import Mpr121Table

TIES = list(map(json.loads, Path(__file__).with_name("ties.jsonl").read_bytes().splitlines()))
RING_MM = 18


def judged(folder, tie):
    with Mpr121Table(folder) as table:
        table.wait(1000)
        table.deal(DUEL)
        table.flip(1, 2)
        table.wait(400)
        for step, row in enumerate(tie["pf"]):
            for ring, pf in enumerate(row):
                table.touch(ring, [ring], after=4 * step, pf=pf)
        table.wait(500)
        recording = table.recorded()
    game = rules.start(recording.deal)
    for move in recording.inputs:
        game = rules.step(game, move)
        for event in game.happened:
            if isinstance(event, rules.events.Asked):
                return event.question.cause
            if isinstance(event, rules.events.Call):
                return event.cause
    return None


def verdict(grab, tie):
    if grab is None:
        return "wrong"
    if grab.too_close:
        return "unsure"
    rings = grab.hands[0].rings
    middle = (sum(rings) / len(rings) + 0.5) * RING_MM
    lower, upper = (abs(sum(hand["mm"]) / 2 - middle) for hand in tie["hands"])
    return "right" if ("lower" if lower < upper else "upper") == tie["winner"] else "wrong"


@pytest.mark.parametrize(
    ("case", "right", "wrong"),
    [
        ("identical grips", 0.9, 0.05),
        ("child against adult, grips", 0.9, 0.05),
        ("mixed", 0.75, 0.15),
    ],
)
def test_a_tie_goes_to_more_fingers_and_then_the_lower_hand(tmp_path_factory, case, right, wrong):
    ties = [tie for tie in TIES if tie["case"] == case]
    got = Counter(verdict(judged(tmp_path_factory.mktemp("tie"), tie), tie) for tie in ties)
    print(f"\n{case}: {got['right']} right, {got['unsure']} unsure, {got['wrong']} wrong")
    assert got["right"] >= right * len(ties) and got["wrong"] <= wrong * len(ties)

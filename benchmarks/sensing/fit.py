"""python -m benchmarks.sensing.fit: fits the networks of jstotem/sensing/profile.py.

They learn from the geometric hands, over wider ranges than the benchmark's, and through a rough
front end with a random gain, ghost and unevenness. They never see the circuit that scores them.
"""

import json
import math
from collections import ChainMap
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier

from jstotem.sensing import profile
from jstotem.sensing.layouts import LAYOUTS
from jstotem.sensing.profile import Row, Run
from tests.support.sensing import hands
from tests.support.sensing.circuit import Floats

GRABS = {10: 90_000, 20: 200_000}
_SLOT_PF, _OVERRUN_PF = 79, 93  # the most that a slot can time, and what a slower pad reads as
_LAYERS = {"edge": (32, 16), "fingers": (72, 32)}


def _hands(rng: Random) -> list[hands.Hand]:
    while True:
        grips = [hands.pick(rng, hands.MIXED) for _ in range(hands.pick(rng, {1: 20, 2: 76, 3: 9}))]
        made = [hands.hand(rng, grip=grip, odd=rng.random() ** 3) for grip in grips]
        if sum(hand.span for hand in made) < 190:
            break
    hands.place(rng, *made)
    for hand in rng.sample(made, len(made) - 1):
        hand.lands = rng.uniform(0, 35) if rng.random() < 0.65 else rng.uniform(35, 80)
    return made


def _front_end(rng: Random, pf: Floats) -> Floats:
    """From pF by time and row to readings."""
    size = pf.shape[1]
    mode = rng.choice(["plates", "turns", *["one by one"] * 3 * (size < 20)])
    least = 14 if mode == "plates" else 22
    read, own = pf, np.array([rng.uniform(least, least + 20) for _ in range(size)])
    turn = np.arange(size) * 10 // size % 2 if mode == "turns" else np.zeros(size)
    moving = np.eye(size) if mode == "one by one" else turn[:, None] == turn
    if mode != "plates":
        # A body that floats follows the rows that fall, each at its own pace.
        held = pf.sum(axis=1, keepdims=True) + math.exp(rng.uniform(math.log(8), math.log(200)))
        slow = own + 0.6 * pf
        fallen = (1 - np.exp(-slow[:, :, None] / slow[:, None, :])) / (1 - math.exp(-1))
        read = pf * np.maximum(0.1, 1 - (fallen * moving * pf[:, None, :]).sum(axis=2) / held)
    # Next rows that fall together pull on each other.
    pull = (np.eye(size, k=1) + np.eye(size, k=-1)) * moving * rng.uniform(0, 0.004 * size)
    read = read + read @ pull - read * pull.sum(axis=0)
    uneven = rng.random() ** 2 * 0.08
    read = read * [1 + rng.gauss(0, uneven) for _ in range(size)]
    if mode == "one by one":
        return np.asarray(read * rng.uniform(0.9, 1.1))
    # A Pico times a fall to its threshold, which a pin's leakage hastens or slows.
    threshold, leakiest = rng.uniform(1.0, 1.6), 0.68 * min(1, rng.uniform(0, 4))
    rests = np.array([rng.uniform(-leakiest, leakiest) for _ in range(size)])
    gains = np.log((3.3 - rests) / (threshold - rests))
    base, timed = np.minimum(gains * own, _SLOT_PF - 3), gains * np.maximum(read, 0)
    return np.asarray(np.where(base + timed < _SLOT_PF, timed, _OVERRUN_PF - base))


def grab(rng: Random, size: int) -> tuple[list[Row], list[tuple[hands.Hand, Run]]]:
    """A profile as it is weighed, and each hand with the rows that are mostly its own."""
    layout = LAYOUTS["twenty-rings" if size == 20 else "ten-rings"]
    if size == 10 and rng.random() < 0.2:
        layout = LAYOUTS["half-rings"]
    copper = hands.Copper.built(rng, layout, rng.uniform(0.15, 0.3))
    copper.ghost *= min(1, rng.uniform(0.2, 2))
    made, period = _hands(rng), rng.uniform(2, 4.3) if size == 20 else rng.uniform(2, 6.2)
    now = rng.uniform(66, 84) if rng.random() < 0.8 else rng.uniform(45, 150)
    times = np.arange(now, -8, -period)[::-1]
    each = [hands.Coupling(h, copper).pf(times).reshape(len(times), size, -1).sum(2) for h in made]
    read = _front_end(rng, np.sum(each, axis=0))
    history = [(round(1000 * at), row) for at, row in zip(times, read.tolist(), strict=True)]
    ghosts = np.convolve(read[-1], [0.12, 0, 0.12], "same")
    touched = np.flatnonzero(read[-1] - ghosts > rng.uniform(0.65, 1.3))
    owners = np.argmax([pf[-1] for pf in each], axis=0)
    runs = [tuple(int(row) for row in touched if owners[row] == n) for n in range(len(made))]
    return profile.rows(history, history[-1][0]), [
        (hand, run) for hand, run in zip(made, runs, strict=True) if run
    ]


def _examples(size: int) -> Iterator[tuple[str, list[float], int]]:
    rng = Random(f"fit {size}")
    for _ in range(GRABS[size]):
        rows, made = grab(rng, size)
        touched = tuple(sorted(row for _, run in made for row in run))
        starts = {run[0] for _, run in made}
        for below, above in pairwise(touched):
            if size < 20 or rng.random() < 0.25:
                yield "edge", profile.edge_inputs(rows, touched, below, above), above in starts
        for hand, run in made:
            # Where two hands meet, a row may go to the wrong one, or to both.
            for end, step in ((run[0], -1), (run[-1], 1)):
                if end + step in touched and len(run) > 1 and rng.random() < 0.3:
                    run = tuple(sorted({*run} ^ {rng.choice([end, end + step])}))
            yield "fingers", profile.finger_inputs(rows, run), hand.fingers


def _fit(inputs: Floats, answers: list[int], layers: tuple[int, ...]) -> list[Any]:
    middle, spread = inputs.mean(axis=0), inputs.std(axis=0)
    network = MLPClassifier(layers, alpha=0.003, batch_size=512, random_state=0, max_iter=1)
    scaled = (inputs - middle) / spread
    for rate in np.geomspace(5e-3, 5e-5, 40):
        network.partial_fit(scaled, answers, classes=sorted(set(answers)))
        network._optimizer.learning_rate_init = rate
    weights, biases = list(network.coefs_), list(network.intercepts_)
    biases[0] = biases[0] - middle / spread @ weights[0]
    weights[0] = weights[0] / spread[:, None]
    neurons = [np.vstack(pair).T.astype(float) for pair in zip(weights, biases, strict=True)]
    if len(neurons[-1]) == 1:  # a yes or no has only the score of yes
        neurons[-1] = np.vstack([0 * neurons[-1], neurons[-1]])
    print(f"{len(answers)} examples, {network.score(scaled, answers):.1%} right", flush=True)
    return [layer.round(3).tolist() for layer in neurons]


def _networks(size: int) -> dict[str, list[Any]]:
    examples = [(kind, np.array(x, np.float32), y) for kind, x, y in _examples(size)]
    networks = {}
    for question, layers in _LAYERS.items():
        inputs, answers = zip(*((x, y) for k, x, y in examples if k == question), strict=True)
        networks[f"{question}-{size}"] = _fit(np.array(inputs), list(answers), layers)
    return networks


def main() -> None:
    with ProcessPoolExecutor() as pool:
        networks = dict(ChainMap(*pool.map(_networks, GRABS)))
    profile.WEIGHTS.write_text(json.dumps(networks, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

"""Short recordings whose totals can be worked out on paper, for the tests of the records."""

import json
from pathlib import Path

from jstotem.rules.recording import parse

SCENARIOS = Path(__file__).parents[1] / "scenarios"


def flip(t, seat):
    return {"t": t, "type": "flip", "seat": seat}


def touch(t, seat, *rings):
    return {"t": t, "type": "touch", "seat": seat, "rings": rings}


def line(t, kind, **fields):
    return {"t": t, "type": kind, **fields}


def game(*lines, **header):
    return "".join(json.dumps(each) + "\n" for each in ({"jstotem": 1, **header}, *lines)).encode()


def recording(data):
    return parse(data, "test").recording


def one_duel(winner="Ana", loser="Ben", reaction=400, end=True):
    """Seat 1 wins the only duel, and with it the game. Seat 2's hand lands 20 ms behind."""
    landed = 2000 + reaction
    return game(
        flip(1000, 1),
        flip(2000, 2),
        touch(landed, 1, 3, 4, 5, 6),
        touch(landed + 20, 2, 0, 1, 2),
        line(9000, "end" if end else "wait"),
        names={1: winner, 2: loser},
        draw={1: ["7-green"], 2: ["7-purple", "2-orange"]},
    )


# Calls: Ana beats Ben (400 ms; Ben 420 ms); Cleo's mistake; Ben's fast grab (650 ms), which
# leaves him with no cards. Places: Ben; Ana with no draw pile and 1 card face up; Cleo.
THREE_PLAYERS = game(
    flip(1000, 1),
    flip(2000, 2),
    touch(2400, 1, 4),
    touch(2412, 1, 3, 4, 5),
    touch(2420, 2, 0, 1),
    touch(2430, 1, 3, 4, 5, 6),
    touch(2445, 2, 0, 1, 2),
    touch(3000, 1),
    touch(3000, 2),
    flip(5000, 2),
    touch(5500, 3, 5, 6),
    touch(6000, 3),
    flip(8000, 3),
    flip(9000, 1),
    flip(10000, 2),
    flip(11000, 3),
    flip(12000, 2),
    flip(13000, 3),
    touch(13650, 2, 2, 3, 4),
    line(20000, "end"),
    names={1: "Ana", 2: "Ben", 3: "Cleo"},
    bots=[3],
    draw={
        1: ["7-green", "1-orange"],
        2: ["7-purple", "2-yellow"],
        3: ["3-orange", "4-yellow", "fast-grab", "5-green"],
    },
)

# Put away after one call: Ben lets go of the totem and it falls.
ABANDONED = game(
    flip(1000, 1),
    touch(1500, 2, 9),
    line(1510, "tilt", tilted=True),
    touch(1520, 2),
    line(4000, "end"),
    names={1: "ANA", 2: "ben"},
    draw={1: ["1-green", "3-green"], 2: ["2-green", "4-green"]},
)

# Ana grabs 500 ms after a press, and again with no press; Ben's grab is marked as a mistake.
REAL_CARDS = game(
    flip(3000, 1),
    touch(3500, 1, 3, 4),
    touch(4000, 1),
    touch(7000, 1, 3, 4),
    touch(7500, 1),
    flip(10000, 2),
    touch(10300, 2, 3, 4),
    touch(11000, 2),
    line(11500, "mistake"),
    line(12000, "end"),
    rules={"cards": "real"},
    names={1: "Ana", 2: "Ben"},
    seats=[1, 2],
)

EVENING = [THREE_PLAYERS, ABANDONED, one_duel("ana", "BEN", 300), REAL_CARDS]


def save(directory, games, first=1):
    directory.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(games, first):
        (directory / f"{number:06}.jsonl").write_bytes(data)
    return directory

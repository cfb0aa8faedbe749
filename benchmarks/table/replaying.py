"""The speed of reading a recording and refereeing it again."""

import time
from collections.abc import Iterator
from contextlib import nullcontext
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmarks.table import load
from benchmarks.table.rig import Row
from jstotem.rules import engine, matches, recording
from jstotem.rules.deal import deal
from jstotem.rules.inputs import Flip, Input, Tilt, Touch, Wait
from jstotem.rules.replay import Recording, replay
from jstotem.rules.settings import Settings
from jstotem.virtual.bots import SKILLS, grab


def endless_game(length: int) -> Recording:
    """Four players and the usual deck. Whoever is about to win knocks the totem over."""
    rng = Random(1)
    played = Recording(deal((1, 2, 3, 4), Settings(), rng))
    game = engine.start(played.deal)
    while len(played.inputs) < length:
        table, at = game.table, game.now + 1_600_000
        leader = min(table.seats, key=lambda seat: len(table.draw[seat]))
        moves: list[Input]
        if table.over:
            raise RuntimeError("the endless game has ended")
        if table.question:
            moves = [Wait(at + 10_000_000)]
        elif table.on_duty and len(table.draw[leader]) < 6 and rng.random() < 0.9:
            moves = [Touch(at, leader, (9,)), Tilt(at, True), Touch(at, leader, ())]
            moves.append(Tilt(at + 500_000, False))
        elif table.on_duty and (entitled := matches.entitled(game)):
            slowest = max(entitled, key=lambda seat: len(table.draw[seat]))
            moves = grab(slowest, at, replace(SKILLS["normal"], fumbles=0), rng)
        else:
            moves = [Flip(at, engine.whose_turn(game) or 1)]
        for move in moves:
            game = engine.step(game, move)
        played.inputs += moves
    return played


def replaying(scale: float, loaded: bool) -> Iterator[Row]:
    longest = int(200_000 * scale)
    game = endless_game(longest)
    with load.busy_machine() if loaded else nullcontext():
        for length in (longest // 10, longest):
            data = recording.dump(replace(game, inputs=game.inputs[:length]))
            seconds = []
            for _ in range(3):
                began = time.perf_counter()
                replay(recording.parse(data, "game").recording)
                seconds.append(time.perf_counter() - began)
            yield f"replay of {length:,} inputs", f"{length / median(seconds):,.0f} a second", ""

"""A whole game on each totem with hands shaped like hands, through `jstotem run`'s own wiring.

The Picos' firmware runs under real MicroPython, on the circuit's frames. In every duel the judge's
winner is seat 2, and a second hand lands within the tie.
"""

import math
from contextlib import contextmanager
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from jstotem.rules.events import standing_calls
from jstotem.rules.replay import replay
from tests.rigs.firmware.picos import FRAME_US, Pair, PluggedStarter
from tests.support.mpr121 import Mpr121Table
from tests.support.sensing import frames, grabs, refereeing, totems
from tests.support.table import Table

GAMES = 3
MOST_DUELS = 6  # in one game, which takes two if seat 2 wins both
# Every pair matches, so a game reaches its end whoever wins a duel.
DEAL = {1: "7-green 7-orange", 2: "7-purple 7-yellow"}
CLOSED_MS, HELD_MS = 120, 600


def duel(rng, build):
    """New hands on that build."""
    grab = grabs.mixed(rng, build.totem)
    loser, winner = sorted(grab.players, key=lambda seat: seat == grab.winner)
    players = {1: grab.players[loser], 2: grab.players[winner]}
    contacts = [replace(contact, seats=(1, 2)) for contact in grab.contacts]
    return replace(build, players=players, contacts=contacts)


class Scan:
    """Stands in for a Pico's scan. Only the frames in which hands close are worked out afresh."""

    def __init__(self, grab):
        kind = frames.WithPlates if frames.has_plates(grab) else frames.InTurns
        self._scanner = kind(grab, np.random.default_rng(1))
        self._bare = self._times = [self._scanner.frame(-math.inf) for _ in range(2)][1].times
        self._ms = math.inf

    def land(self, grab):
        self._scanner.grab, self._ms = grab, -15

    def __call__(self):
        self._ms += frames.FRAME_MS
        if self._ms < CLOSED_MS:
            self._times = self._scanner.frame(self._ms).times
        return self._times if self._ms < HELD_MS else self._bare


@contextmanager
def on_picos(folder, first):
    with Table(folder, plugged=False, totem=first.totem) as table:
        table.peer.stop()
        cable, scan = table.peer.cable, Scan(first)
        if first.totem.sensor == "pico":
            starter = PluggedStarter(table.loop, cable, folder)
            starter.plug_in()
            starter.pico.scan, close = scan, starter.unplug
        else:
            cable.plug_in()
            picos, began = Pair(folder, (cable.master, cable.master)), table.loop.now
            picos.cover(1, 2)
            picos.scan, close = scan, picos.close

            def run():
                picos.frame(4)
                table.loop.call_at(began + (picos.count + 4) * FRAME_US / 1e6, run)

            table.loop.call_at(began + 4 * FRAME_US / 1e6, run)
        table.until(lambda scene: not scene.faults)
        table.wait(500)
        yield table, scan.land
    close()


@contextmanager
def on_an_mpr121(folder, first):
    resting = totems.electrode_pf(first, -math.inf)
    with Mpr121Table(
        folder, chip={"speed": 0.7, "resting_pf": resting, "ghost": 0, "noise": 1}
    ) as table:

        def land(grab):
            for ms in range(-15, CLOSED_MS):
                for ring, pf in enumerate(np.subtract(totems.electrode_pf(grab, ms), resting)):
                    table.touch(ring, [ring], after=15 + ms, pf=pf)
            for ring in range(10):
                table.touch(ring, (), after=HELD_MS)

        yield table, land


def play_a_game(table, land, new_hands):
    """Gives each duel's hands and its call."""
    played = []
    table.deal(DEAL)
    while table.scene.phase != "result":
        assert len(played) < MOST_DUELS
        if not table.scene.on_duty or not all(table.seat(seat).top for seat in DEAL):
            first = table.scene.turn
            table.flip(first, 3 - first)
            table.wait(300)
        played.append(new_hands())
        land(played[-1])
        table.wait(HELD_MS + 100)
        if table.scene.prompt:
            table.tap(2)
        table.until(lambda scene: not scene.prompt)
        table.until(lambda scene: scene.may_flip or scene.on_duty or scene.phase == "result")
    return list(zip(played, standing_calls(replay(table.recorded())[1]), strict=True))


@pytest.mark.parametrize("name", ["full", "pico", "mpr121"])
def test_games_to_their_ends(tmp_path, name):
    rng = Random(name)
    build = grabs.bare(rng, grabs.TOTEMS[name])
    rig, duels = on_an_mpr121 if name == "mpr121" else on_picos, []
    with rig(tmp_path, duel(rng, build)) as (table, land):
        table.scenes.clear()
        for _ in range(GAMES):
            duels += play_a_game(table, land, lambda: duel(rng, build))
        winners = [
            refereeing.whose(grab, call.cause.hands[0])
            for grab, call in duels
            if not call.cause.too_close
        ]
        assert len(winners) >= 2 * GAMES and winners.count(2) >= len(winners) - 1
        assert {call.cause.by for _, call in duels} >= {"fingers", "base"}
        assert not any(scene.faults for scene in table.scenes)

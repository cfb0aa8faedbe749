"""Seeded runs with many faults, and a long evening. `make soak` runs them at full length."""

import os
import subprocess
import sys
import time
from collections import Counter
from random import Random

import pytest

from jstotem.rules.events import Call
from jstotem.rules.inputs import Pause
from jstotem.rules.replay import replay
from jstotem.sources.pico.lines import TICKS_WRAP
from jstotem.storage.folder import load_recording
from tests.support.careful import take_a_turn
from tests.support.programs import ROOT
from tests.support.table import Table

pytestmark = pytest.mark.long

FULL = os.environ.get("SOAK") == "full"
KILLS, LINK_FAULTS, EVENING_MINUTES = (200, 1000, 720) if FULL else (8, 100, 24)


def calls_on_disk(folder):
    """Also checks that no game has lost a card, or penalised anyone."""
    calls = []
    for path in sorted(folder.glob("games/*.jsonl")):
        if not path.stat().st_size:
            continue  # killed before its deal was written
        recorded = load_recording(path).recording
        game, events = replay(recorded)
        table, deal = game.table, recorded.deal
        cards = sum([*table.draw.values(), *table.face_up.values()], table.pot)
        assert Counter(cards) == Counter(sum(deal.draw.values(), deal.pot))
        calls += [event for event in events if isinstance(event, Call)]
    assert {call.kind for call in calls} <= {"duel", "color-duel", "fast-grab"}
    return calls


def test_a_killed_process_loses_no_call_that_was_shown(tmp_path):
    rng, shown, came_back = Random(1), [], Counter()
    for life in range(KILLS):
        command = [sys.executable, "-m", "tests.support.victim", tmp_path, str(life)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as victim:
            try:
                came_back[victim.stdout.readline().strip()] += 1
                if life % 2:
                    shown.append(victim.stdout.readline())  # the worst moment: as a call shows
                else:
                    time.sleep(rng.uniform(0, 0.6))
            finally:
                victim.kill()
            shown += victim.stdout.readlines()
        kept = {f"{call.at} {call.kind} {call.seat}\n" for call in calls_on_disk(tmp_path)}
        assert set(shown) <= kept
    assert set(came_back) == {"lobby", "paused"} and came_back["paused"] >= KILLS // 2
    print(f"\n{KILLS} kills, {len(shown)} calls shown, none lost; came back: {dict(came_back)}")


class Saboteur:
    def __init__(self, table, rng):
        self.peer, self.loop, self.rng = table.peer, table.loop, rng
        self.done = Counter()
        self.busy = False

    def strike(self):
        fault = self.rng.choice([self.cut, self.corrupt, self.delay] * 3 + [self.unplug])
        self.done[fault.__name__] += 1
        self.loop.call_later(self.rng.choice((0.005, 0.05, 0.2, 0.3, 0.7)), self.relent, fault())

    def relent(self, fix):
        self.peer.wire, self.busy = self.peer.cable.send, False
        if fix:
            fix()

    def cut(self):
        self.peer.wire = lambda _: None

    def corrupt(self):
        def wire(data):
            data = bytearray(data)
            for _ in range(self.rng.choice((0, 1, 1, 5))):
                data[self.rng.randrange(len(data))] = self.rng.randrange(256)
            self.peer.cable.send(data)

        self.peer.wire = wire

    def delay(self):
        held = []
        self.peer.wire = held.append
        return lambda: self.peer.cable.send(b"".join(held))

    def unplug(self):
        self.peer.unplug()

        def plug_in():  # the totem lives off the hub's power
            self.peer.plug_in()
            self.peer.reboot(boot=self.rng.randrange(0x10000))

        return plug_in


def test_no_fault_of_the_link_costs_a_card_or_a_penalty(tmp_path):
    rng = Random(1)
    with Table(tmp_path) as table:
        saboteur = Saboteur(table, rng)
        while saboteur.done.total() < LINK_FAULTS:
            scene = table.scene
            # Mostly while hands may be on their way, where a fault could do the most harm.
            if (
                scene.phase == "play"
                and not saboteur.busy
                and rng.random() < 0.1 + scene.on_duty / 3
            ):
                saboteur.busy = True
                table.loop.call_later(rng.uniform(0, 0.35), saboteur.strike)
            take_a_turn(table, rng)
        shown = {(scene.call.at, scene.call.seat) for scene in table.scenes if scene.call}
    calls = calls_on_disk(tmp_path)
    games = [load_recording(path).recording for path in tmp_path.glob("games/*.jsonl")]
    pauses = sum(isinstance(move, Pause) for game in games for move in game.inputs)
    assert shown and shown <= {(call.at, call.seat) for call in calls}
    assert 0 < pauses < LINK_FAULTS, "some faults pause the game, and the short ones do not"
    print(f"\n{dict(saboteur.done)}: {pauses} pauses, {len(calls)} calls, no penalty")


def test_memory_is_flat_through_an_evening(tmp_path):
    command = [sys.executable, "-m", "tests.support.long_evening", tmp_path, str(EVENING_MINUTES)]
    printed = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    times, blocks, resident_kb = zip(*(map(int, line.split()) for line in printed), strict=True)
    calls, wraps = calls_on_disk(tmp_path), times[-1] // TICKS_WRAP
    print(f"\n{wraps} tick wraps, {len(calls)} calls; blocks {blocks}; resident kB {resident_kb}")
    assert wraps and calls
    # One block leaked per heartbeat would be 170,000 in half of even the short evening.
    assert max(blocks[6:]) - max(blocks[:6]) < 5000
    # A buffer that grows is only one block, and what a C library leaks is none.
    assert max(resident_kb[6:]) - max(resident_kb[:6]) < 3000

"""The ordering benchmark's pairs, on a clock that jumps, where no other load can delay them."""

import os
from random import Random

from jstotem.config import schema
from jstotem.sources.mpr121.driver import STAMP_US
from jstotem.sources.pico.source import STAMP_US as PICO_STAMP_US
from tests.support import pairs
from tests.support.mpr121 import Mpr121Table
from tests.support.pairs import JITTER_US
from tests.support.table import Table

PAIRS = int(os.environ.get("PAIRS", 200))


def race(table, apart_us, touch):
    """The pairs in the wrong order, and the touches not seen."""
    table.deal(pairs.DRAW)
    rng, log = Random(1), pairs.log_calls(table.game_loop.controller, "sense")
    landings = [table.now_us + 20_000 * n + rng.randrange(4000) for n in range(1, PAIRS + 1)]
    edge_first, edges = pairs.edges_beside(landings, apart_us)
    for at, switch, closed in edges:
        late = at + rng.randint(0, JITTER_US)
        table.loop.call_at(late / 1e6, table.contacts.switch, switch, at, closed)
    for n, at in enumerate(landings):
        touch(at, [pairs.ring_of(n)], rng)
    table.wait(20 * PAIRS + 300)
    assert table.scene.phase == "play"
    return pairs.mistakes(log, edge_first)


def on_an_mpr121(folder, apart_us):
    buttons, leds = schema.Buttons(backend="mock", tilt=25, tilt_closed="upright"), schema.Leds()
    with Mpr121Table(folder, buttons=buttons, leds=leds) as table:

        def touch(at, rings, rng):
            table.board.touch(at, "hand", rings, 1.25 * 30 ** rng.random())
            late_us = rng.randint(0, JITTER_US)
            table.loop.call_at(at / 1e6, setattr, table.board, "irq_late_us", late_us)

        return race(table, apart_us, touch)


def test_an_mpr121_keeps_the_order_beyond_its_uncertainty(tmp_path):
    assert on_an_mpr121(tmp_path, STAMP_US) == (0, 0)


def test_and_cannot_within_it(tmp_path):
    wrong, _ = on_an_mpr121(tmp_path, 1000)
    print(f"{wrong} of {PAIRS} pairs 1 ms apart")
    assert wrong


def test_a_pico_keeps_the_order_beyond_its_uncertainty(tmp_path):
    with Table(tmp_path, totem=schema.Totem(sensor="pico")) as table:
        peer, lateness, last = table.peer, Random(2), 0

        def delay(said):
            nonlocal last
            last = max(last + 1, table.now_us + lateness.randint(0, JITTER_US))
            table.loop.call_at(last / 1e6, peer.cable.send, said)

        def touch(at, rings, _):
            peer.totem.touch(at, None, rings)
            peer.stir()

        peer.wire = delay
        assert race(table, PICO_STAMP_US, touch) == (0, 0)

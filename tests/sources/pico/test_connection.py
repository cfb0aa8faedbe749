from random import Random

import pytest

from jstotem.sensing.readings import Lost, Plates, Touches, rings_of
from jstotem.sources.pico import lines
from jstotem.sources.pico.connection import Link
from jstotem.sources.pico.masks import spots_of
from jstotem.sources.pico.simulated import VirtualTotem


class Wire:
    def __init__(self, **totem):
        self.now, self.link, self.readings = 0, Link(), []
        self.totem = VirtualTotem(0, **totem)
        self.link.opened(0)
        self.run(500)
        self.readings.clear()

    def run(self, ms, damage=lambda line: line, in_play=True):
        for _ in range(ms):
            self.now += 1000
            said = self.totem.run(self.now).splitlines(keepends=True)
            self.link.collect(b"".join(map(damage, said)), self.now)
            self.link.digest()
            self.totem.receive(self.link.poll(self.now, in_play=in_play))
            self.readings += self.link.take()

    def of(self, kind):
        return [(at, reading) for at, reading in self.readings if isinstance(reading, kind)]


def lose_first(kind):
    lost = []

    def damage(line):
        if line.startswith(kind) and not lost:
            lost.append(line)
            return b""
        return line

    return damage


def test_a_lost_change_is_recovered_in_order_with_its_own_stamp():
    wire = Wire()
    wire.totem.touch(510_000, 1, [3])
    wire.totem.touch(512_000, 2, [5])
    wire.run(50, lose_first(b"S"))
    (first_at, first), (_, second) = wire.of(Touches)
    assert {seat: rings_of(on) for seat, on in first.named.items()} == {1: (3,)}
    assert {seat: rings_of(on) for seat, on in second.named.items()} == {1: (3,), 2: (5,)}
    assert 510_000 <= first_at <= 511_200
    assert (wire.link.recovered, wire.of(Lost)) == (1, [])


def test_a_change_that_never_comes_back_stops_time_before_it():
    wire = Wire()
    wire.totem.touch(510_000, 1, [3])
    wire.run(240, lambda line: b"" if line.startswith(b"S") else line)
    assert wire.link.heard_until < 510_000 and not wire.readings
    wire.run(40, lambda line: b"" if line.startswith(b"S") else line)
    [(at, lost)] = wire.of(Lost)
    assert lost.why == "totem-lost-line" and at < 510_000


def test_a_lost_plate_change_is_recovered_and_no_plate_is_trusted_meanwhile():
    wire = Wire()
    wire.totem.cover_plates(510_000, [1, 2])
    wire.run(200, lose_first(b"P"))
    assert [plates.hands for _, plates in wire.of(Plates)] == [set(), {1, 2}]


def test_a_silent_hub_is_noticed():
    wire = Wire()
    wire.run(600, lambda line: b"" if line.startswith(b"Q") else line)
    assert [reading for _, reading in wire.readings] == [Plates()]


def test_the_sequence_number_wraps():
    link = Link()
    for number, seq in enumerate((0xFFFE, 0xFFFF, 1, 0)):
        line = lines.TotemLine(True, 1, seq, (seq + 2) % 0x10000 * 1000, 0, (seq,) * 9)
        link.collect(lines.encode(line), number * 1000)
        link.digest()
    touched = [touches.named.get(1, frozenset()) for _, touches in link.take()]
    assert touched == [spots_of(mask) for mask in (0xFFFE, 0xFFFF, 0, 1)]


def test_stale_lines_at_connection_do_not_bend_the_clock():
    link, totem = Link(), VirtualTotem(0)
    stale = totem.run(200_000)
    totem.run(600_000_000)
    link.collect(stale, 600_000_000)
    link.digest()
    for now in range(600_001_000, 600_400_000, 1000):
        link.collect(totem.run(now), now)
        link.digest()
    assert 600_290_000 < link.heard_until < 600_400_000


def test_the_heartbeat_slows_in_the_lobby_and_quickens_for_play():
    wire = Wire()
    wire.run(10_000, in_play=False)

    def lines_in_a_second(in_play):
        before = wire.link.good_lines
        wire.run(1000, in_play=in_play)
        return wire.link.good_lines - before

    assert lines_in_a_second(False) <= 21
    assert lines_in_a_second(True) >= 220
    assert not wire.of(Lost)


@pytest.mark.parametrize("drift", [-100e-6, 100e-6])
def test_stamps_hold_through_drift_jitter_and_tick_wrap(drift):
    rng, link = Random(5), Link()
    totem = VirtualTotem(0, ticks=2**30 - 20_000_000, drift=drift)
    arrived, errors = 0, []
    while (sent := totem.next_us) < 60_000_000:
        arrived = max(arrived, sent + rng.randint(0, 10_000))
        said = totem.run(sent)
        link.collect(said, arrived)
        link.digest()
        totem.receive(link.poll(arrived, in_play=True))
        if sent > 2_000_000 and said.startswith(b"H"):
            errors.append(abs(link.heard_until - sent))
    assert sorted(errors)[len(errors) * 99 // 100] <= 400

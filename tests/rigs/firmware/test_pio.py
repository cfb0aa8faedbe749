"""The PIO programs that ship, in rp2040js, and their words through the firmware's decoder."""

import math
from array import array
from itertools import pairwise

import pytest

from jstotem.config.schema import Totem
from tests.firmware.frames import PAD_PF, codes, held, slots
from tests.rigs.firmware import node
from tests.rigs.firmware.bench import Bench
from tests.rigs.firmware.picos import FRAME_US
from tests.support.sensing import firmware

pioasm = pytest.importorskip("adafruit_pioasm")
EVERYONE = list(range(1, 9))


@pytest.fixture(scope="module")
def boards(tmp_path_factory):
    """What each board's own main.py asks of its state machine, pins and DMA."""
    with Bench(tmp_path_factory.mktemp("flash")) as bench:
        setups = {"totem": bench.totem.setup, "hub": bench.hub.setup}
    for setup in setups.values():
        header = [".side_set 1 opt"] if "sideset_base" in setup["pio"] else []
        setup["code"] = list(pioasm.assemble("\n".join(header + setup["pio"]["lines"])))
        assert len(setup["code"]) <= 32
    return setups


def run(boards, *script):
    return node.run("pio.js", boards | {"pins": firmware.wiring_pins(), "script": script})


def frames(count, **scene):
    return {"us": count * FRAME_US} | scene


def fingers(seat, pads, pf=8):
    return [{"seat": seat, "pad": pad, "pf": pf} for pad in pads]


def decode(results, plates=True):
    """The hands at the end of each step."""
    decoder, ring, frame = firmware.Decoder(Totem(plates=plates)), slots.new_ring(), bytearray(320)
    at, head, ends = slots.RING_WORDS - 1, 0, []
    for result in results:
        for word in result["words"]:
            ring[head] = word
            head = (head + 1) % slots.RING_WORDS
            if word & 0x800 and (end := slots.unpack(at, head, ring, frame)) != slots.WAITING:
                assert end != slots.BROKEN
                at, masks = end, decoder.feed(frame)
        ends.append(held(masks))
    return ends, decoder


def test_every_seat_is_named_on_the_right_rings(boards):
    script, wanted = [frames(70, held=EVERYONE)], [{}]
    for seat in EVERYONE:
        rival, own, other = seat % 8 + 1, range(seat - 1, seat + 4), range(seat + 6, seat + 12)
        script += [frames(1, fingers=fingers(seat, own, 2 + seat) + fingers(rival, other, 15))]
        # What comes and goes within four frames is noise.
        script += [frames(4), frames(1, fingers=[]), frames(4)]
        wanted += [{seat: list(own), rival: list(other)}] * 2 + [{}, {}]
    assert decode(run(boards, *script))[0] == wanted


def test_the_fall_times_are_those_of_the_pads(boards):
    _, decoder = decode(run(boards, frames(2)))
    fall_us = [0.68 * pf * math.log(3.3 / 1.3) for pf in PAD_PF]
    # Sampling starts a quarter of a microsecond late, on average.
    assert [level / 32 + 0.27 for level in decoder.pads.levels] == pytest.approx(fall_us, abs=0.08)


def test_rings_that_take_turns_are_low_in_every_other_slot_and_read_the_same(boards):
    schedule = array("I", boards["totem"]["schedule"])
    slots.take_turns(schedule, True)
    turning = boards | {"totem": boards["totem"] | {"schedule": list(schedule)}}
    script = frames(70), frames(6, fingers=fingers(None, [0, 3, 4, 19]))
    results = run(turning, *script)
    times = decode(results[:1])[1].pads.frame
    assert [time == 0 for time in times] == [(n // 32 + n) % 2 == 1 for n in range(320)]
    ends, decoder = decode(results, plates=False)
    assert ends == [{}, {None: [0, 3, 4, 19]}]
    assert decoder.pads.levels == decode(run(boards, *script))[1].pads.levels


def test_the_timing_is_exact_whatever_the_pads_do(boards):
    [result] = run(boards, frames(3, held=EVERYONE, fingers=fingers(1, range(9), 30)))
    rises = [ns for ns, high in result["sync"] if high]
    falls = [ns for ns, high in result["sync"] if not high]
    assert {b - a for a, b in pairwise(rises)} == {62_500}
    widths = [fall - rise for rise, fall in zip(rises, falls, strict=False)]
    assert all(7800 <= width <= 8300 for width in widths[:16]) and widths[16] == 58_300
    for slot in range(16):
        released = falls[17 + slot]
        flips = [p for p in result["plates"] if released < p[0] < rises[18 + slot]]
        if codes.levels(slot) == 0xFF:
            assert flips == []
            continue
        [(flipped, levels)] = flips
        assert levels == codes.levels(slot)
        assert [high for ns, high in result["plates"] if ns < released][-1] == 0xFF
        assert flipped - released == pytest.approx(1000, abs=50)


@pytest.mark.parametrize("sync", ["cut", "high"])
def test_with_no_sync_touches_are_unidentified_and_the_hub_locks_again(boards, sync):
    results = run(
        boards,
        frames(70.3, held=EVERYONE),
        frames(1.7, sync=sync),
        frames(5, fingers=fingers(3, [4, 5])),
        frames(1.4, fingers=[]),
        frames(1.6, sync="joined"),
        frames(1, fingers=fingers(3, [4, 5])),
    )
    assert decode(results)[0] == [{}, {}, {None: [4, 5]}, {}, {}, {3: [4, 5]}]
    assert results[2]["checks"] == [] and len(results[5]["checks"]) == 1


@pytest.mark.parametrize("late_us", [3, 400, 1003, 1030])
def test_the_hub_may_start_at_any_point_of_a_frame(boards, late_us):
    results = run(
        boards,
        {"us": FRAME_US + late_us, "hubOn": False, "held": [6]},
        {"us": 69 * FRAME_US - late_us},
        frames(1, fingers=fingers(6, [19])),
    )
    assert decode(results)[0][-1] == {6: [19]}


def test_the_plate_check_finds_the_hands(boards):
    empty, covered = run(boards, frames(8), frames(16, held=[2, 8]))
    assert [word >> 16 for word in empty["checks"]] == list(range(8))
    plates = firmware.load("hub", "plates").Plates()
    for word in empty["checks"]:
        plates.empties[word >> 16] = codes.nanoseconds(word)
        assert codes.nanoseconds(word) == pytest.approx(60 * 60 * math.log(3.3 / 1.3), abs=100)
    for word in covered["checks"]:
        plates.read(word >> 16, codes.nanoseconds(word))
    assert plates.held == 0b1000_0010

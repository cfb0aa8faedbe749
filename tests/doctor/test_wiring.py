"""The snapshot, and the hints that come with it."""

import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware.schematics.devices import PICO
from jstotem.doctor import header
from jstotem.sources.pico import lines


def test_every_input_is_shown(bench):
    totem = bench.totem
    bench.configure("totem", layout="half-rings")
    bench.switch(0.5, 2, True)
    bench.switch(0.6, 2, False)
    bench.switch(1, "table", True)
    bench.plan(1, totem.cover_plates, [3, 8])
    bench.plan(1.1, totem.pads, 3, [8, 9])
    bench.plan(1.1, totem.pads, 8, [9])
    bench.plan(1.1, totem.pads, None, [19])
    bench.plan(1.2, totem.tilt, True)
    assert bench.run()
    assert " ".join(bench.row("button")) == "button up up 1 up up up up up up DOWN"
    assert " ".join(bench.row("plate ")) == "plate empty empty HAND empty empty empty empty HAND"
    assert bench.row(" time")[2:4] == ["x1.00", "x1.50"]
    assert " ".join(bench.row("tilt")) == "tilt TILTED, x -0.99 y +0.03 z +0.05 g"
    assert " ".join(bench.row("4A")) == (
        "4A 12 6.0 3 . . 5 . . . . . |4B 12 12.0 3+8 . . 5 . . . . 5"
    )
    assert bench.row("9A")[-12:-8] == ["|9B", "12", "6.0", "?"]
    assert bench.printed.isascii()


def test_a_button_that_is_down_from_the_start(bench):
    bench.contacts.switch(3, bench.now_us, True)
    assert not bench.run()
    assert "button 3: down from the start" in bench.said and "Pi pin 32" in bench.said


def test_a_button_that_came_up_is_no_fault(bench):
    bench.contacts.switch(3, bench.now_us, True)
    bench.switch(1, 3, False)
    assert bench.run()


@pytest.mark.parametrize("once_alone", [False, True])
def test_joined_contacts(bench, once_alone):
    for n in range(4):
        at, both = 0.6 + n * 0.3, 1 if once_alone and n == 3 else 2
        for seat in (1, 2)[:both]:
            bench.switch(at, seat, True)
            bench.switch(at + 0.1, seat, False)
        bench.plan(at, bench.totem.cover_plates, (4, 5)[:both])
        bench.plan(at, bench.totem.pads, 4, (5, 7)[:both])
        bench.plan(at + 0.1, bench.totem.pads, 4, ())
        bench.plan(at + 0.1, bench.totem.cover_plates, ())
    assert bench.run()
    for hint in ("Pi pins 29, 31 are joined", "5 and 7 always", "plates 4, 5 always"):
        assert (hint in bench.said) != once_alone


@pytest.mark.parametrize(
    ("state", "words"), [(2, "stuck"), (3, "missing 680k"), (4, "bridge to ground")]
)
def test_a_faulty_pad_is_named_with_its_pin(bench, state, words):
    bench.totem.states[7] = state
    assert not bench.run()
    assert bench.faults == ["rings"]
    assert "ring 7:" in bench.said and words in bench.said and "totem pin 10" in bench.said


@pytest.mark.parametrize(("time", "words"), [(0, "ground at hub pin 4"), (2500, "lead come off")])
def test_a_faulty_plate(bench, time, words):
    bench.totem.times[3] = time
    assert not bench.run()
    assert bench.faults == ["plates"] and "plate 3:" in bench.said and words in bench.said


@pytest.mark.parametrize(
    ("change", "note"),
    [
        (lambda t, at: t.cover_plates(at, [2]), "plate 2: a hand from the start"),
        (lambda t, at: t.cover_plates(at, [7]), "plate 7: a hand, but the config has only 4 seats"),
        (lambda t, at: t.touch(at, None, [1]), "Put your other hand on a plate"),
        (lambda t, at: t.touch(at, 2, [1]), "plate 2: empty, yet that seat's code is on a pad"),
        (lambda t, at: t.tilt(at, True), "the LIS3DH is on edge"),
        (lambda t, _: setattr(t, "lost_frames", 3), "too busy to read, since it started: 3"),
    ],
)
def test_what_a_hand_could_cause_is_only_a_note(bench, change, note):
    bench.configure("buttons", seats=(5, 6, 12, 13))
    change(bench.totem, bench.now_us - 1)
    assert bench.run()
    assert note in bench.said


@pytest.mark.parametrize("switch", [None, 25])
def test_no_accelerometer_is_a_fault_without_a_tilt_switch(bench, switch):
    bench.configure("buttons", tilt=switch)
    bench.plan(0, bench.totem.flag, lines.NO_ACCELEROMETER, True)
    assert bench.run() == bool(switch)
    assert "the LIS3DH does not answer" in bench.said


@pytest.mark.parametrize("closed_means", ["tilted", "upright"])
def test_a_tilt_switch_the_other_way_round(bench, closed_means):
    bench.configure("buttons", tilt=25, tilt_closed=closed_means)
    bench.run()
    assert ('set buttons.tilt_closed = "tilted"' in bench.said) == (closed_means == "upright")
    assert bench.row("button")[-1] == ("TILTED" if closed_means == "upright" else "upright")


def test_pin_numbers_agree_with_gpiozero_and_the_schematics():
    board = PiBoardInfo.from_revision(0x902120)
    assert list(header.PI) == [next(board.find_pin(f"GPIO{n}"))[1].number for n in range(28)]
    assert [PICO.pins[str(header.pico(gp))].name for gp in range(23)] == [
        f"GP{n}" for n in range(23)
    ]

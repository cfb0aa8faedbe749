import os

import pytest
import serial
from hypothesis import given
from hypothesis import strategies as st

from jstotem.sources.pico import lines, service_lines
from tests.doctor.bench import words


def from_hub(line):
    return line[:1] in b"PQLK"


def test_no_port(bench):
    bench.peer.unplug()
    assert not bench.run()
    assert bench.faults == ["port"] and "not PWR IN" in bench.said


def test_a_pico_without_micropython(bench):
    bench.peer.unplug()
    bench.write("sys/bus/usb/devices/1-1/idVendor", "2e8a\n")
    bench.write("sys/bus/usb/devices/1-1/idProduct", "0003\n")
    assert not bench.run()
    assert "waits for MicroPython" in bench.said


def test_a_port_that_the_service_holds(bench):
    with serial.Serial(bench.config.totem.port, exclusive=True):
        assert not bench.run()
    assert bench.faults == ["port"] and "sudo systemctl stop jstotem" in bench.printed


def test_a_port_name_stays_text(bench):
    bench.configure("totem", port=str(bench.root / "[red]\x1b[2J"))
    bench.run()
    assert "\x1b" not in bench.printed and "[red]?[2J" in bench.said.replace(" ", "")


@pytest.mark.parametrize("says", [b"", b">>> hello\r\n"])
def test_a_port_that_is_no_hub_is_sent_nothing(bench, says):
    bench.peer.wire = lambda _: bench.peer.cable.send(says)
    assert not bench.run()
    assert bench.faults == ["hub"] and "jstotem flash hub" in bench.printed
    assert bench.totem.commands == []


@pytest.mark.parametrize(
    ("flags", "fix"),
    [(0, "Join the breakaway"), (3, "contact 4, on the way from totem pin 26 to hub pin 12")],
)
def test_sync_tells_a_dead_totem_from_a_cut_wire(bench, flags, fix):
    bench.totem.hub_flags(flags)
    bench.peer.only(from_hub)
    assert not bench.run()
    assert bench.faults == ["totem"] and fix in bench.said
    assert bench.row("link")[1:3] == ["hub", "only,"]


def test_a_short_between_the_two_data_wires(bench):
    bench.peer.only(from_hub)
    bench.totem.receive = bench.peer.cable.send
    assert not bench.run()
    assert "Hub pins 11 and 12 are joined" in bench.said


def test_a_totem_that_gets_no_commands(bench):
    bench.totem.deaf = True
    assert not bench.run()
    assert bench.faults == ["totem"] and "contact 5, on the way from hub pin 11" in bench.said


@pytest.mark.parametrize(
    ("flags", "topic", "fix"),
    [(2, "sync", "totem pin 29 to hub pin 14"), (1, "plates", "jstotem doctor --calibrate")],
)
def test_plates_that_cannot_work(bench, flags, topic, fix):
    bench.totem.hub_flags(flags)
    assert not bench.run()
    assert bench.faults == [topic] and fix in bench.said
    assert set(bench.row("plate ")[1:]) == {"-"}


@pytest.mark.parametrize(("board", "kind"), [("hub", "Q"), ("totem", "H")])
def test_other_firmware(bench, board, kind):
    def wire(data):
        kept = [line for line in data.splitlines(True) if from_hub(line) != (board == "hub")]
        bench.peer.cable.send(b"".join(kept) + lines.frame(kind, "00", version=1))

    bench.peer.wire = wire
    assert not bench.run()
    assert bench.faults == [board]
    assert "speaks protocol 1" in bench.said and f"jstotem flash {board}" in bench.printed


def test_what_the_hub_had_queued_is_not_held_against_it(bench):
    bench.at(
        0.01,
        bench.peer.cable.send,
        b"0000*12\n" + lines.frame("H", "0BAD 0000 00000000 00", "0" * 45),
    )
    assert bench.run()
    assert "0 bad, 0 gaps recovered, 0 drops" in bench.said and "note" not in bench.printed


def test_a_lost_change_is_counted_and_recovered(bench):
    spoilt = []

    def wire(data):
        if data.startswith(b"S") and not spoilt:
            spoilt.append(data)
            data = b"T" + data[1:]
        bench.peer.cable.send(data)

    bench.peer.wire = wire
    bench.plan(1, bench.totem.touch, 1, [3])
    assert bench.run()
    assert "1 bad, 1 gaps recovered, 0 drops" in bench.said
    assert bench.row(" 6 ")[3] == "1"


def test_a_noisy_wire_is_a_fault(bench):
    bench.peer.wire = lambda data: bench.peer.cable.send(data.replace(b"A*", b"B*"))
    bench.at(0, lambda: [bench.at(n / 20, bench.peer.cable.send, b"\xff\n") for n in range(40)])
    assert not bench.run()
    assert bench.faults == ["link"] and "breakaway's contacts" in bench.said


def test_a_restart_is_noted(bench):
    bench.at(1, lambda: bench.peer.reboot(boot=2))
    bench.run()
    assert "totem restarts: 1" in bench.said and "1 drops" in bench.said


def test_the_round_trip_is_the_best_one(bench):
    delays = iter([0.009, 0.003, *[0.007] * 99])
    receive = bench.totem.receive

    def late(data):
        bench.at(next(delays) if b"PING" in data else 0, lambda: (receive(data), bench.peer.stir()))

    bench.totem.receive = late
    bench.run()
    assert "round trip 3.0 ms" in bench.said


def test_unplugged_readings_are_not_shown_as_live(bench):
    bench.plan(0.4, bench.totem.touch, 1, [3])
    bench.at(0.7, bench.peer.unplug)
    assert not bench.run()
    assert bench.row(" 6 ") == ["6", "-", "-", "ok", "|", "7", "-", "-", "ok"]
    assert bench.row("link")[1] == "down," and not os.path.exists(bench.config.totem.port)


def test_negative_gravity():
    line = lines.parse(lines.frame("T", *map(words, (-990, 30, -1, 531, 2, 40)))[:-1])
    assert service_lines.read(line) == service_lines.Vitals((-990, 30, -1), 531, 2, 40)


@given(st.sampled_from("DTLKAX"), st.data())
def test_no_well_framed_line_breaks_the_reader(kind, data):
    widths = {"D": (2, 1, 4, 4, 32), "T": (4,) * 6, "L": (32, 32), "K": (1, 2, 32)}.get(kind, (4,))
    alphabet = data.draw(st.sampled_from(["01F", "01_-x"]))
    fields = [data.draw(st.text(alphabet, min_size=n, max_size=n)) for n in widths]
    answer = service_lines.read(lines.parse(lines.frame(kind, *fields)[:-1]))
    if isinstance(answer, service_lines.Pad):
        assert answer.pad < 20 and answer.state < 5 and len(answer.shares) == 8
    if set("".join(fields)) - set("01F"):
        assert answer is None

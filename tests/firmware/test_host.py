"""The USB writer against a simulated TinyUSB, with its workaround for erratum E15."""

import sys
from random import Random
from types import SimpleNamespace

import pytest

from tests.support.sensing import firmware

LINE = b"x" * 75 + b"\n"


class Usb:
    """The stack's buffer, the controller's one packet, and a computer that may stop reading."""

    def __init__(self, now_us):
        self.now_us, self.reading = now_us, True
        self.buffer = self.packet = self.received = b""
        self.armed = False
        self.waits = 0

    def run_stack(self):
        if not self.packet:
            self.packet, self.buffer = self.buffer[:64], self.buffer[64:]
            self.armed = bool(self.packet) and self.now_us % 1000 < 800

    def pass_time(self, us):
        for _ in range(us // 10):
            self.now_us += 10
            if self.now_us % 1000 < 10:
                self.armed = bool(self.packet)
            if self.armed and self.reading and self.now_us % 50 < 10:
                self.received, self.packet, self.armed = self.received + self.packet, b"", False

    def write(self, data, first, length):
        self.waits += len(self.buffer) + length > 256
        self.buffer += data[first : first + length]
        self.run_stack()

    def ipoll(self, timeout):
        self.run_stack()
        return ()

    def register(self, stream, events):
        pass

    def __getitem__(self, address):
        return 0x400 * (self.armed and address == 0x50100090)


@pytest.fixture
def plug_in(monkeypatch):
    monkeypatch.setitem(sys.modules, "machine", None)

    def plug(usb):
        sys.modules["machine"] = SimpleNamespace(mem16=usb)
        module = firmware.load.__wrapped__("hub", "host")
        port = SimpleNamespace(buffer=usb)
        module.sys = SimpleNamespace(stdin=port, stdout=port)
        module.select = SimpleNamespace(poll=lambda: usb, POLLIN=1)
        module.time = SimpleNamespace(ticks_us=lambda: usb.now_us, ticks_diff=int.__sub__)
        return module.Host()

    return plug


@pytest.mark.parametrize("longest_step_us", [40, 300, 1500])
def test_no_write_waits_whenever_the_computer_stops_reading(plug_in, longest_step_us):
    rng = Random(longest_step_us)
    usb = Usb(0)
    host = plug_in(usb)
    for _ in range(4000):
        usb.reading ^= rng.random() < 0.05
        host.send(LINE, len(LINE))
        host.flush()
        usb.pass_time(rng.randint(10, longest_step_us))
    assert usb.waits == 0
    assert len(usb.received) > 4096


@pytest.mark.parametrize("start_us", range(0, 1000, 250))
def test_a_line_in_every_frame_gets_through_whole_and_soon(plug_in, start_us):
    usb = Usb(start_us)
    host = plug_in(usb)
    for sent in range(200):
        assert len(usb.received) >= (sent - 1) * len(LINE)
        host.send(LINE, len(LINE))
        for _ in range(10):
            host.flush()
            usb.pass_time(100)
        usb.pass_time(60)
    assert usb.received.startswith(LINE * 199)

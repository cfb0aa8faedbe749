"""The hub board's gates, from the address pins and the two chip selects to each seat's LEDs."""

from contextlib import closing

import pytest
from gpiozero.pins.mock import MockFactory
from msgspec.structs import replace

from jstotem.config import schema
from jstotem.drivers import led_bus
from jstotem.drivers.leds import Chain
from jstotem.show.picture import Picture
from tests.support.pixels import FakeSpi, PulledUp, decode, duties


class Line(FakeSpi):
    def __init__(self, board, select):
        super().__init__()
        self._board, self._select = board, select

    def writebytes2(self, data):
        super().writebytes2(data)
        self._board.writes.append((self._select(), data))


class HubBoard:
    def __init__(self):
        self.pins = MockFactory()
        address = [self.pins.pin(number, PulledUp) for number in (4, 26, 27)]
        self.writes = []
        self.lines = {
            "/dev/spidev0.0": Line(self, lambda: "ring"),
            "/dev/spidev0.1": Line(self, lambda: 1 + sum(address[n].state << n for n in range(3))),
        }

    def open(self, path, frame_bytes):
        return self.lines[path].open(path, frame_bytes)


def picture(config, red_seat=None):
    """Each seat has a green of its own."""
    leds = config.leds
    colors = [bytes((255 * (seat == red_seat), 90 + 20 * seat, 0)) for seat in config.seats]
    return Picture(
        tuple(color * 64 * leds.panel for color in colors),
        tuple(color * leds.strip for color in colors),
        b"\0\0\xff" * leds.ring,
    )


def show(config, pins, open_spi, *pictures):
    reports = []
    opener = led_bus.opener(config, pins, open_spi)
    with closing(Chain(config.leds, len(config.seats), reports.append, opener)) as chain:
        for each in pictures:
            chain.show(each, 100)
            chain.flush()
            yield reports


@pytest.mark.parametrize("leds", [schema.Leds(limit_ma=20_000), schema.Leds(panel=False, ring=0)])
def test_each_seat_gets_what_it_would_have_got_in_a_chain(leds):
    config, board, chain = schema.Config(leds=leds), HubBoard(), FakeSpi()
    for _ in show(config, MockFactory(), chain.open, picture(config)):
        whole = chain.frames[-1]
    for reports in show(config, board.pins, board.open, picture(config)):
        latest = dict(board.writes)
        assert reports == []
    order = ["ring"] * bool(leds.ring) + list(config.seats)
    assert list(latest) == order
    assert b"".join(duties(latest[name]) for name in order) == duties(whole)
    assert decode(latest[8], replace(leds, ring=0), 1).strips[1] == decode(whole, leds, 8).strips[8]
    assert not any(line.is_open for line in board.lines.values())


def test_the_seat_that_changed_is_written_first_and_the_others_again():
    config, board = schema.Config(leds=schema.Leds(limit_ma=20_000)), HubBoard()
    for _ in show(config, board.pins, board.open, picture(config), picture(config, red_seat=6)):
        order = [name for name, _ in board.writes[-9:]]
    assert order == [6, "ring", 1, 2, 3, 4, 5, 7, 8]


def test_a_second_chip_select_that_will_not_open_is_reported_and_leaves_nothing_open():
    config, board = schema.Config(), HubBoard()
    board.lines["/dev/spidev0.1"].error = OSError("no spidev0.1")
    for reports in show(config, board.pins, board.open, picture(config)):
        assert reports == ["no spidev0.1"] and not board.lines["/dev/spidev0.0"].is_open


def test_pins_that_the_config_uses_are_left_alone():
    config, board = schema.Config(buttons=schema.Buttons(seats=(26, 27))), HubBoard()
    open_spi = board.open
    assert led_bus.opener(config, board.pins, open_spi) is open_spi
    assert board.pins.pin(26).function == "input"


def test_an_urgent_picture_breaks_a_frame_off_and_nothing_of_that_is_lost():
    config, board = schema.Config(leds=schema.Leds(limit_ma=20_000)), HubBoard()
    ring, opener = board.lines["/dev/spidev0.0"], led_bus.opener(config, board.pins, board.open)
    first, flip = picture(config), picture(config, red_seat=6)
    with closing(Chain(config.leds, 8, print, opener)) as chain:
        chain.flush()

        def flip_meanwhile(data):
            del ring.writebytes2
            ring.writebytes2(data)
            chain.show(flip, 100, urgent=True)

        ring.writebytes2 = flip_meanwhile
        board.writes.clear()
        chain.show(first, 100)
        chain.flush()
        chain.flush()
        assert [name for name, _ in board.writes] == ["ring", *config.seats, "ring"]
        panel = decode(dict(board.writes)[6], replace(config.leds, ring=0), 1).strips[1]
        assert panel[0][0] == 255


def test_the_pods_get_all_the_current_that_the_limit_allows_their_kind_of_led():
    config, board = schema.Config(), HubBoard()
    white = Picture((b"\xff" * 192,) * 8, (b"\xff" * 24,) * 8, b"\xff" * 48)
    list(show(config, board.pins, board.open, picture(config), white))
    last = dict(board.writes[:-9])  # closing the chain blanks all nine lines
    frame = b"".join(last[line].strip(b"\0") for line in ("ring", *config.seats)) + bytes(240)
    one_step_ma = 3 * (576 * 12 + 16 * 20) / 255
    assert 1500 - one_step_ma < decode(frame, config.leds, 8).milliamps(pods=True) <= 1500

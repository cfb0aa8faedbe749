import sys
import threading
from itertools import product
from queue import Queue
from random import Random
from types import SimpleNamespace

import pytest

from jstotem.config.schema import Leds
from jstotem.drivers import leds
from jstotem.drivers.leds import Chain, open_spidev
from jstotem.show.picture import Picture
from jstotem.show.symbols import card_face
from tests.support.pixels import FakeSpi, decode, duties, shows, triples

SEATS = 8
ONE_LED = Leds(panel=False, strip=1, ring=0)


def plain(layout, color, seats=SEATS):
    pixel = bytes(color)
    panel = pixel * 64 * layout.panel
    return Picture((panel,) * seats, (pixel * layout.strip,) * seats, pixel * layout.ring)


@pytest.fixture
def spi():
    return FakeSpi()


@pytest.fixture
def reports():
    return Queue()


@pytest.fixture
def chain_of(spi, reports):
    chains = []

    def make(layout, seats=SEATS):
        chains.append(Chain(layout, seats, reports.put, spi.open))
        chains[-1].flush()
        return chains[-1]

    yield make
    for chain in chains:
        chain.close()


@pytest.fixture
def light(spi, chain_of):
    def show(layout, picture, brightness=100):
        chain = chain_of(layout, len(picture.strips))
        chain.show(picture, brightness)
        chain.flush()
        return decode(spi.frames[-1], layout, len(picture.strips))

    return show


def test_the_bytes_on_the_wire(light, spi):
    light(ONE_LED, plain(ONE_LED, (255, 0, 0), 1))
    assert spi.frames[-1].strip(b"\0") == b"\xc0" * 8 + b"\xf0" * 8 + b"\xc0" * 8


@pytest.mark.parametrize(
    ("rotation", "serpentine", "led"),
    [(0, False, 1), (90, False, 15), (90, True, 8), (180, True, 57), (270, True, 48)],
)
def test_where_the_second_pixel_of_the_top_row_goes(light, spi, rotation, serpentine, led):
    layout = Leds(ring=0, strip=1, rotation=rotation, serpentine=serpentine)
    light(layout, Picture((bytes(3) + b"\xff" * 3 + bytes(186),), (bytes(3),), b""))
    assert duties(spi.frames[-1]).index(255) == 3 * led


@pytest.mark.parametrize(
    ("rotation", "serpentine", "mirror", "order"),
    list(product((0, 90, 180, 270), (False, True), (False, True), ("grb", "rgb"))),
)
def test_every_pixel_reaches_its_led(light, rotation, serpentine, mirror, order):
    wiring = {"rotation": rotation, "serpentine": serpentine, "mirror": mirror, "order": order}
    layout = Leds(**wiring, limit_ma=20_000, strip=5)
    rng = Random(1)

    def noise(pixels):
        return bytes(rng.choice((0, 255)) for _ in range(3 * pixels))

    picture = Picture((noise(64), noise(64)), (noise(5), noise(5)), noise(16))
    lit = light(layout, picture)
    assert lit.ring == triples(picture.ring)
    assert list(lit.panels.values()) == list(map(triples, picture.panels))
    assert list(lit.strips.values()) == list(map(triples, picture.strips))


def test_brightness_scales_the_light_and_srgb_becomes_linear(light):
    assert light(ONE_LED, plain(ONE_LED, (255, 188, 0)), 40).strips[1] == [(102, 51, 0)]


@pytest.mark.parametrize("limit_ma", [700, 1500, 5000, 20_000])
def test_the_current_stays_just_under_the_limit_with_the_dark_draw(light, limit_ma):
    layout = Leds(limit_ma=limit_ma)
    one_step_ma = 592 * 3 * 20 / 255
    milliamps = light(layout, plain(layout, (255, 255, 255))).milliamps()
    assert limit_ma - one_step_ma < milliamps <= limit_ma


def test_a_full_table_of_cards_is_still_readable_under_the_default_limit(light):
    cards = [f"{symbol}-{color}" for symbol in (9, 10) for color in ("yellow", "orange") * 2]
    faces = tuple(card_face(card, False) for card in cards)
    lit = light(Leds(), Picture(faces, (b"\xff" * 24,) * 8, b"\xff" * 48), 40)
    assert lit.milliamps() <= 1500
    assert [shows(lit.panels[2], face) for face in faces] == [c == "9-orange" for c in cards]


def test_a_limit_below_the_dark_draw_is_reported(light, reports):
    lit = light(Leds(limit_ma=500), plain(Leds(), (255, 255, 255)))
    assert not any(map(any, lit.everything()))
    assert "leds.limit_ma" in reports.get_nowait()


def test_show_does_not_wait_for_the_wire_and_the_latest_picture_wins(spi, chain_of):
    chain, writing, go_on = chain_of(ONE_LED), threading.Event(), threading.Event()

    def slow_write(data):
        writing.set()
        assert go_on.wait(30)
        spi.frames.append(data)

    spi.writebytes2 = slow_write
    chain.show(plain(ONE_LED, (255, 0, 0)), 100)
    assert writing.wait(30)
    chain.show(plain(ONE_LED, (0, 255, 0)), 100)
    chain.show(plain(ONE_LED, (0, 0, 255)), 100)
    go_on.set()
    chain.flush()
    chain.show(plain(ONE_LED, (0, 0, 255)), 100)
    chain.flush()
    chain.close()
    seen = [decode(frame, ONE_LED, SEATS).strips[1][0] for frame in spi.frames]
    assert seen == [(0, 0, 0), (255, 0, 0), (0, 0, 255), (0, 0, 0)]
    assert not spi.is_open


@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_failure_is_reported_once_and_retried_unasked(
    spi, reports, chain_of, monkeypatch, from_the_start
):
    monkeypatch.setattr(leds, "RETRY_S", 0.01)
    spi.error = OSError("wire trouble") if from_the_start else None
    chain = chain_of(ONE_LED)
    spi.error = OSError("wire trouble")
    for color in ((255, 0, 0), (0, 255, 0)):
        chain.show(plain(ONE_LED, color), 100)
        chain.flush()
    spi.error = None
    assert [reports.get(timeout=30), reports.get(timeout=30)] == ["wire trouble", None]
    assert decode(spi.frames[-1], ONE_LED, SEATS).strips[1] == [(0, 255, 0)]


def test_disabled_leds_open_nothing(spi, chain_of):
    chain = chain_of(Leds(enabled=False))
    chain.show(plain(Leds(), (9, 9, 9)), 50)
    chain.flush()
    assert spi.opened == 0


@pytest.fixture
def node(tmp_path, monkeypatch):
    monkeypatch.setattr(leds, "BUFSIZ", tmp_path / "bufsiz")
    (tmp_path / "bufsiz").write_text("4096\n")
    (tmp_path / "spidev1.2").touch()
    return str(tmp_path / "spidev1.2")


def test_spidev_is_opened_at_the_right_speed(node, monkeypatch):
    opened = []
    device = SimpleNamespace(open=lambda *numbers: opened.append(numbers))
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: device))
    assert open_spidev(node, 4096).max_speed_hz == 6_400_000
    assert opened == [(1, 2)]


def test_what_keeps_spidev_from_opening_comes_with_its_fix(node, monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)
    with pytest.raises(OSError, match=r"spidev\.bufsiz=32768"):
        open_spidev(node, 4097)
    with pytest.raises(OSError, match="dtparam=spi=on"):
        open_spidev(node + "0", 100)
    with pytest.raises(OSError, match="python3-spidev"):
        open_spidev(node, 100)


def test_while_it_makes_way_only_an_urgent_picture_is_started(spi, chain_of):
    chain, written = chain_of(ONE_LED), Queue()
    spi.writebytes2 = lambda data: written.put(decode(data, ONE_LED, SEATS).strips[1][0])
    chain.make_way(True)
    chain.show(plain(ONE_LED, (255, 0, 0)), 100)
    assert not chain._may_start() and written.empty()
    chain.show(plain(ONE_LED, (0, 255, 0)), 100, urgent=True)
    assert written.get(timeout=30) == (0, 255, 0)
    chain.show(plain(ONE_LED, (0, 0, 255)), 100)
    chain.make_way(False)
    chain.make_way(True)  # for the next press, which must not keep it waiting again
    assert written.get(timeout=30) == (0, 0, 255)


def test_a_picture_that_was_being_encoded_makes_way_too(spi, chain_of, monkeypatch):
    chain, written, encoding = chain_of(ONE_LED), Queue(), threading.Event()
    spi.writebytes2 = lambda data: written.put(decode(data, ONE_LED, SEATS).strips[1][0])
    encode = chain._encoder.encode

    def pressed_meanwhile(*arguments):
        chain.make_way(True)
        encoding.set()
        return encode(*arguments)

    monkeypatch.setattr(chain._encoder, "encode", pressed_meanwhile)
    chain.show(plain(ONE_LED, (255, 0, 0)), 100)
    assert encoding.wait(30)
    chain.show(plain(ONE_LED, (0, 255, 0)), 100, urgent=True)
    assert written.get(timeout=30) == (0, 255, 0)

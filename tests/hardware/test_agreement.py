"""The boards, the firmware's pins and the Pi's default config describe one table."""

import re
import runpy
import tomllib
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware import power
from hardware.schematics import devices as d
from hardware.schematics import values
from hardware.schematics.boards import BOARDS
from hardware.schematics.circuit import GND, V3, V5
from jstotem.config.schema import Config
from jstotem.drivers.led_bus import ADDRESS_GPIOS

ROOT = Path(__file__).resolve().parents[2]
totem_pins = SimpleNamespace(**runpy.run_path(ROOT / "firmware/totem/pins.py"))
hub_pins = SimpleNamespace(**runpy.run_path(ROOT / "firmware/hub/pins.py"))
totem, hub, pod = (BOARDS[name]() for name in ("totem", "hub", "pod"))
(pi,) = hub.all(d.PI)


def gp(board, number):
    (pico,) = board.all(d.PICO)
    return pico.net(f"GP{number}")


def on(board, net, device):
    return [part for part in board.all(device) if net in part.nets.values()]


def across(board, net, prefix="R"):
    """The net at the other end of each two-pin part of that kind on this net, and its value."""
    return {
        other: part.device.amount
        for part, _ in board.nets()[net]
        for other in part.nets.values()
        if part.device.prefix == prefix and other != net
    }


def downstream(board, net):
    """Every net that a signal reaches through resistors and buffers, short of a rail."""
    found, waiting = set(), [net]
    while waiting:
        if (net := waiting.pop()) not in found and net not in board.rails:
            found.add(net)
            buffers = on(board, net, d.BUFFER) + on(board, net, d.GATE)
            waiting += [*across(board, net), *(b.net("Y") for b in buffers if b.net("A") == net)]
    return found


def used(part):
    return {name for n in part.nets if (name := part.device.pins[n].name).startswith("GP")}


def test_the_pins_are_those_that_a_hand_wired_table_has():
    t, h, buttons = totem_pins, hub_pins, Config().buttons
    assert (t.PAD_BASE, t.UART_TX, t.UART_RX, t.SYNC_OUT) == (0, 20, 21, 22)
    assert (t.I2C_SDA, t.I2C_SCL) == (26, 27)
    assert (h.PLATE_BASE, h.UART_TX, h.UART_RX, h.SYNC_IN) == (0, 8, 9, 10)
    assert (buttons.seats, buttons.table) == ((5, 6, 12, 13, 16, 17, 22, 23), 24)
    assert Config().leds.limit_ma == 1500  # all that its wiring can carry


def test_each_pad_is_on_the_pin_that_the_firmware_scans_for_it():
    for pad in range(totem_pins.PAD_COUNT):
        assert across(totem, gp(totem, totem_pins.PAD_BASE + pad)) == {
            totem.named(str(pad)).net("WIRE"): values.PAD_SERIES_OHMS,
            GND: values.PAD_BLEED_OHMS,
        }


@pytest.mark.parametrize("seat", Config().seats)
def test_a_plate_meets_its_code_only_through_a_resistor_and_a_relay_that_rests_open(seat):
    lead = hub.named(f"PLATE {seat}").net("LEAD")
    (relay,) = on(hub, lead, d.RELAY)
    assert {part.device.prefix for part, _ in hub.nets()[lead]} == {"J", "K"}
    (drive,) = [relay.net(f"COM{pole}") for pole in (1, 2) if relay.net(f"NO{pole}") == lead]
    code = gp(hub, hub_pins.PLATE_BASE + seat - 1)
    assert across(hub, drive) == {code: values.PLATE_SERIES_OHMS}
    (tvs,) = on(hub, drive, d.PLATE_TVS)
    assert tvs.device.amount <= 5e-12  # more would hide the hand on the plate
    assert tvs.net("VBUS") == V3


def test_one_switch_feeds_either_every_relay_or_the_pin_that_says_the_plates_are_out():
    switch = hub.named("PLATES")
    assert switch.net("COMMON") == V5
    coils = {(relay.net("COIL+"), relay.net("COIL-")) for relay in hub.all(d.RELAY)}
    assert coils == {(switch.net("RIGHT"), GND)}
    divider = across(hub, gp(hub, hub_pins.PLATES_OUT))
    share = divider[GND] / (divider[GND] + divider[switch.net("LEFT")])
    assert 2.2 < 4.75 * share < 5.25 * share < 3.3


def test_the_supply_is_divided_and_compared_as_the_firmware_assumes():
    source = (ROOT / "firmware/hub/supply.py").read_text(encoding="utf-8")
    constants = {name: int(n) for name, n in re.findall(r"(\w+) = const\((\d+)\)", source)}
    divider = across(hub, gp(hub, hub_pins.SUPPLY))
    assert (divider[pi.net("5V")] + divider["AGND"]) / divider["AGND"] == constants["DIVIDER"]
    (reference,) = hub.all(d.REFERENCE)
    assert reference.net("K") == gp(hub, hub_pins.REFERENCE)
    assert V3 in across(hub, reference.net("K"))
    assert 1000 * reference.device.amount == constants["REFERENCE_MV"]


def test_the_tether_crosses_the_uart_and_carries_the_sync():
    sockets = {"totem": totem.named("TO HUB"), "hub": hub.named("TOTEM")}
    for source, out, sink, into in (
        (totem, totem_pins.UART_TX, hub, hub_pins.UART_RX),
        (hub, hub_pins.UART_TX, totem, totem_pins.UART_RX),
        (totem, totem_pins.SYNC_OUT, hub, hub_pins.SYNC_IN),
    ):
        sent = downstream(source, gp(source, out))
        (wire,) = [n for n, net in sockets[source.name].nets.items() if net in sent]
        assert gp(sink, into) in downstream(sink, sockets[sink.name].nets[wire])


def test_the_accelerometer_is_on_the_firmwares_i2c_pins_with_pull_ups():
    (chip,) = totem.all(d.ACCELEROMETER)
    for line, pin in (("SDA", totem_pins.I2C_SDA), ("SCL", totem_pins.I2C_SCL)):
        assert chip.net(line) == gp(totem, pin)
        assert V3 in across(totem, chip.net(line))


def test_no_pico_pin_is_wired_that_the_firmware_does_not_know():
    t, h = totem_pins, hub_pins
    pads = range(t.PAD_BASE, t.PAD_BASE + t.PAD_COUNT)
    plates = range(h.PLATE_BASE, h.PLATE_BASE + h.PLATE_COUNT)
    for board, pins in (
        (totem, (*pads, t.UART_TX, t.UART_RX, t.SYNC_OUT, t.I2C_SDA, t.I2C_SCL)),
        (hub, (*plates, h.UART_TX, h.UART_RX, h.SYNC_IN, h.PLATES_OUT, h.SUPPLY, h.REFERENCE)),
    ):
        assert used(*board.all(d.PICO)) == {f"GP{pin}" for pin in pins}


def test_each_button_reaches_its_default_pin_through_a_filter():
    buttons = Config().buttons
    lines = {gpio: hub.named(f"SEAT {n}").net("TO_HUB") for n, gpio in enumerate(buttons.seats, 1)}
    for gpio, line in (lines | {buttons.table: hub.named("BUTTON").net("SWITCH")}).items():
        assert across(hub, line) == {pi.net(f"GPIO{gpio}"): 1000}
        assert across(hub, line, "C") == {GND: 10e-9}
    assert pod.named("BUTTON").net("SWITCH") == pod.named("TO HUB").net("TO_HUB")


def test_sound_is_on_the_default_device():
    assert Config().sound.output == "i2s"
    (amplifier,) = hub.all(d.AMPLIFIER)
    for gpio, pin in ((18, "BCLK"), (19, "LRC"), (21, "DIN")):
        assert amplifier.net(pin) == pi.net(f"GPIO{gpio}")


def test_the_led_data_goes_to_the_ring_or_to_the_seat_that_the_driver_addresses():
    def enable(line):
        (gate,) = [gate for gate in hub.all(d.GATE) if gate.net("Y") in across(hub, line)]
        assert gate.net("A") in downstream(hub, pi.net("GPIO10"))
        assert gate.net("VCC") == V5
        return gate.net("OE")

    assert Config().leds.device == "/dev/spidev0.0"
    assert enable(hub.named("RING").net("DIN")) == pi.net("GPIO8")  # chip select 0
    (decoder,) = hub.all(d.DECODER)
    assert [decoder.net(f"E{n}") for n in range(3)] == [pi.net("GPIO7"), GND, V5]
    for bit, gpio in enumerate(ADDRESS_GPIOS):
        assert decoder.net(f"A{bit}") == pi.net(f"GPIO{gpio}")
        assert list(across(hub, pi.net(f"GPIO{gpio}"))) == [pi.net("3V3")]
    for seat in Config().seats:
        assert enable(hub.named(f"SEAT {seat}").net("FROM_HUB")) == decoder.net(f"Y{seat - 1}")


def chain(build):
    """Where each of a pod's LEDs lies, in the order that the data reaches them."""
    fitted = BOARDS["pod"]()
    fitted.parts = [part for part in fitted.parts if part.fitted(build)]
    places, net = [], fitted.named("TO HUB").net("FROM_HUB")
    while net:
        (led,) = [led for led in fitted.all(d.LED) if led.net("DIN") in downstream(fitted, net)]
        places.append(led.placed[:2])
        net = led.nets.get("2")
    return places


def test_a_pods_leds_read_like_a_page_as_the_default_config_has_them():
    leds, places = Config().leds, chain("full")
    assert (leds.serpentine, leds.mirror, leds.rotation, leds.order) == (False, False, 0, "grb")
    assert len(places) == 64 * leds.panel + leds.strip
    assert places == sorted(places, key=lambda place: (-place[1], place[0]))


def guides_config(holding):
    guide = (ROOT / "docs/build.md").read_text(encoding="utf-8")
    (block,) = [b for b in re.findall(r"(?s)```toml\n(.*?)```", guide) if holding in b]
    return msgspec.convert(tomllib.loads(block), Config)


def test_a_real_cards_pod_has_the_leds_of_the_config_in_the_build_guide():
    leds = guides_config('cards = "real"').leds
    assert len(chain("real-cards")) == 64 * leds.panel + leds.strip


def test_the_build_guide_gives_the_leds_the_limit_that_the_budget_allows():
    assert guides_config("limit_ma").leds.limit_ma == power.LIMIT_MA


def test_the_pis_pin_numbers_are_those_that_gpiozero_knows():
    header = PiBoardInfo.from_revision(0x902120).headers["J8"]  # a Zero 2 W
    theirs = {str(number): pin.name for number, pin in header.pins.items()}
    assert {number: pin.name for number, pin in d.PI.pins.items()} == theirs

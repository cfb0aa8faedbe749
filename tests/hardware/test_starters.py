"""The starters' pictures, traced as a builder would, against the code; and their guides."""

import math
import re
import runpy
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware import starters
from hardware.starters import section, tube
from jstotem.config.load import load
from jstotem.config.schema import Config
from jstotem.doctor.bench_trial import STRIPS
from tests.support.programs import ROOT

SVG = "{http://www.w3.org/2000/svg}"
HEADER = PiBoardInfo.from_revision(0xC03111).headers["J8"].pins
# From the Pico's data sheet, pins 1 to 40.
PICO = re.split(
    r"\s+",
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 GP16"
    " GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 3V3_EN GND VSYS VBUS",
)
BOARDS = ("totem", "hub")
NAMES = {f"pi-{number}": pin.name for number, pin in HEADER.items()}
NAMES |= {f"pico-{number}": name for number, name in enumerate(PICO, 1)}
NAMES |= {f"{board}-{n}": f"{board} {name}" for board in BOARDS for n, name in enumerate(PICO, 1)}
STARTERS = ("pico", "mpr121")


def parts(name):
    return ElementTree.parse(starters.HERE / name).getroot()


def traced(name):
    """For each terminal, the names of all that its wires lead to."""
    picture, nets = parts(name), []
    for wire in picture.findall(f"{SVG}polyline[@class='wire']"):
        points = set(wire.get("points").split())
        nets = [net for net in nets if not net & points] + [
            points.union(*(net for net in nets if net & points))
        ]
    places = {
        dot.get("id"): f"{dot.get('cx')},{dot.get('cy')}"
        for dot in picture.findall(f"{SVG}circle[@id]")
    }
    joined = [{name for name, at in places.items() if at in net} for net in nets]
    assert all(len(names) > 1 for names in joined), "a wire leads nowhere"
    return {
        name: {NAMES.get(other, other) for other in names - {name}}
        for names in joined
        for name in names
    }


def across(nets, part):
    """The board's pins on the two sides of a switch or a resistor."""
    return (nets[f"{part}-a"] | nets[f"{part}-b"]) & set(NAMES.values())


def config(starter):
    return load(starters.HERE / f"{starter}.toml")


def test_the_pictures_are_up_to_date():
    stale = [
        path.name for path, text in starters.files().items() if path.read_text("utf-8") != text
    ]
    assert not stale, "run `make hardware`"


def test_the_pico_is_wired_as_its_firmware_expects():
    pins, nets = runpy.run_path(str(ROOT / "firmware/totem/pins.py")), traced("pico-wiring.svg")
    for ring in range(pins["PAD_COUNT"]):
        gp = pins["PAD_BASE"] + ring
        assert nets[f"ring-{ring}"] == {f"GP{gp}", f"resistor-{ring}-a"}
        assert across(nets, f"resistor-{ring}") == {f"GP{gp}", "GND"}
    assert [nets[f"lis3dh-{name}"] for name in ("VIN", "GND", "SDA", "SCL")] == [
        {"3V3"},
        {"GND"},
        {f"GP{pins['I2C_SDA']}"},
        {f"GP{pins['I2C_SCL']}"},
    ]


def test_the_mpr121_is_wired_as_its_config_and_the_defaults_expect():
    table, nets = config("mpr121"), traced("mpr121-wiring.svg")
    assert table.mpr121 == Config().mpr121
    assert [nets[f"mpr121-{name}"] for name in ("3.3V", "GND", "SDA", "SCL", "IRQ")] == [
        {"3V3"},
        {"GND"},
        {"GPIO2"},
        {"GPIO3"},
        {f"GPIO{table.mpr121.irq}"},
    ]
    assert all(nets[f"ring-{ring}"] == {f"mpr121-{ring}"} for ring in range(10))
    for switch in range(3):
        assert across(nets, f"tilt-{switch}") == {f"GPIO{table.buttons.tilt}", "GND"}


def test_the_bench_trial_is_wired_as_both_boards_firmware_expects():
    totem, hub = (runpy.run_path(str(ROOT / f"firmware/{board}/pins.py")) for board in BOARDS)
    nets = traced("trial-wiring.svg")
    joined = {
        (NAMES[pin], *others) for pin, others in nets.items() if len(others) == 1 and pin in NAMES
    }
    assert {
        pair for pair in joined if pair[0].startswith("totem") and pair[1].startswith("hub")
    } == {
        (f"totem GP{totem['UART_TX']}", f"hub GP{hub['UART_RX']}"),
        (f"totem GP{totem['UART_RX']}", f"hub GP{hub['UART_TX']}"),
        (f"totem GP{totem['SYNC_OUT']}", f"hub GP{hub['SYNC_IN']}"),
        ("totem GND", "hub GND"),
        ("totem VSYS", "hub VBUS"),
    }
    for pad in (*STRIPS["A"], *STRIPS["B"]):
        gp = f"totem GP{totem['PAD_BASE'] + pad}"
        assert gp in nets[f"ring-{pad}"] and across(nets, f"resistor-{pad}") == {gp, "totem GND"}
    for seat in (1, 2):
        assert nets[f"series-{seat}-a"] == {f"hub GP{hub['PLATE_BASE'] + seat - 1}"}
        assert nets[f"series-{seat}-b"] == {f"plate-{seat}"}


@pytest.mark.parametrize("starter", STARTERS)
def test_the_seats_are_wired_as_each_config_expects_and_carry_over(starter):
    table, nets = config(starter), traced("seats-wiring.svg")
    assert table.totem.sensor == starter
    for switch in (*table.seats, "table"):
        assert across(nets, f"button-{switch}") == {f"GPIO{table.buttons.pins[switch]}", "GND"}
        assert table.buttons.pins[switch] == Config().buttons.pins[switch]
    for seat, gpio in zip(table.seats, table.leds.plain, strict=True):
        assert nets[f"resistor-{seat}-a"] == {f"GPIO{gpio}"}
        assert nets[f"led-{seat}-anode"] == {f"resistor-{seat}-b"}
        assert "GND" in nets[f"led-{seat}-cathode"]


@pytest.mark.parametrize("starter", STARTERS)
def test_the_pins_that_a_config_suggests_for_eight_seats_are_free(starter, tmp_path):
    text = (starters.HERE / f"{starter}.toml").read_text()
    longer = re.sub(r"would be ([\d, ]+)\.\n(.*)\]", r"\n\2, \1]", text)
    (tmp_path / "eight.toml").write_text(longer)
    assert load(tmp_path / "eight.toml").buttons.seats == Config().buttons.seats


@pytest.mark.parametrize(("starter", "count", "width"), [("pico", 20, 6), ("mpr121", 10, 12)])
def test_the_template_goes_once_round_the_pipe_with_a_lane_for_each_wire(starter, count, width):
    page = parts(f"{starter}-template.svg")
    assert (page.get("width"), page.get("viewBox")) == ("190mm", "0 0 190 250")

    def measures(name, *keys):
        return [float(page.find(f"*[@id='{name}']").get(key)) for key in keys]

    left, top, around, length = measures("sheet", "x", "y", "width", "height")
    assert around == pytest.approx(32 * math.pi, abs=0.01) and top + length < 250
    lanes = []
    for ring in range(count):
        y, height = measures(f"ring-{ring}", "y", "height")
        (x, z), (out_x, out_z) = (measures(f"{end}-{ring}", "cx", "cy") for end in ("in", "out"))
        assert height == width and z == y + width / 2 == top + 200 - 180 / count * (ring + 0.5)
        assert out_x == x and top + 210 < out_z < top + length - 3
        lanes.append(x - left)
    assert [*sorted(lanes)] == pytest.approx(
        [around * (n + 0.5) / count for n in range(count)], abs=0.01
    )
    assert all(abs(one - other) > around * 0.39 for one, other in pairwise(lanes))


def test_a_fall_in_any_direction_closes_a_tilt_switch_with_a_margin():
    """A ball switch may be open or closed within about 10 degrees of level."""
    slope = math.radians(tube.SWITCH_SLOPE)
    on_its_cap = math.atan((section.JAR[0] - tube.DIAMETER - 6) / 2 / (tube.GRIP + tube.ABOVE))

    def downhill(lean, towards):
        """In degrees, of the switch whose legs point most nearly down."""
        sideways = max(math.cos(math.radians(towards + turn)) for turn in (0, 120, 240))
        return math.degrees(
            math.asin(
                math.cos(slope) * sideways * math.sin(lean) - math.sin(slope) * math.cos(lean)
            )
        )

    for towards in range(360):
        assert downhill(0, towards) == pytest.approx(-30)
        assert min(downhill(math.pi / 2 + past, towards) for past in (0, on_its_cap)) > 25


def test_the_guide_has_cheap_lists_and_a_check_after_each_step():
    guide = (ROOT / "docs/starters.md").read_text("utf-8")
    *rows, totals = re.findall(r"\| *([\d.*]*) \| *([\d.*]*) \|$", guide, re.M)
    for column, total in zip(zip(*rows, strict=True), totals, strict=True):
        prices = [float(price) for price in column if price]
        assert sum(prices) <= 38
        assert total == f"**{sum(prices):.2f}**"
    steps = [step for step in guide.split("\n## ") if step[0].isdigit()]
    assert steps and all("**Check.**" in step for step in steps)

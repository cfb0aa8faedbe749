"""The starters' pictures, traced as a builder would, against the code; and their guides."""

import math
import re
import runpy
from xml.etree import ElementTree

import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware import starters
from jstotem.config.load import load
from jstotem.config.schema import Config
from tests.support.programs import ROOT

SVG = "{http://www.w3.org/2000/svg}"
HEADER = PiBoardInfo.from_revision(0xC03111).headers["J8"].pins
# From the Pico's data sheet, pins 1 to 40.
PICO = re.split(
    r"\s+",
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 GP16"
    " GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 3V3_EN GND VSYS VBUS",
)
NAMES = {f"pi-{number}": pin.name for number, pin in HEADER.items()}
NAMES |= {f"pico-{number}": name for number, name in enumerate(PICO, 1)}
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
    for ring, gp in enumerate(pins["RINGS"]):
        assert nets[f"ring-{ring}"] == {f"GP{gp}", f"resistor-{ring}-a"}
        assert across(nets, f"resistor-{ring}") == {f"GP{gp}", "GND"}
    assert across(nets, "tilt") == {f"GP{pins['TILT_SWITCH']}", "GND"}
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
    assert across(nets, "tilt") == {f"GPIO{table.buttons.tilt}", "GND"}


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


def test_the_template_is_in_millimetres_and_goes_once_round_the_tube():
    page = parts("template.svg")
    assert (page.get("width"), page.get("viewBox")) == ("190mm", "0 0 190 250")
    boxes = {
        box.get("id"): [float(box.get(key)) for key in ("y", "width", "height")]
        for box in page.findall(f"{SVG}rect[@id]")
    }
    top, width, length = boxes.pop("tube")
    assert (width, length) == (pytest.approx(32 * math.pi, abs=0.01), 220)
    lower_edges = [top + length - y - height for y, _, height in boxes.values()]
    assert lower_edges == list(range(20, 200, 18))


def test_the_guide_has_short_cheap_lists_and_a_check_after_each_step():
    guide = (ROOT / "docs/starters.md").read_text("utf-8")
    *rows, totals = re.findall(r"\| *([\d.*]*) \| *([\d.*]*) \|$", guide, re.M)
    for column, total in zip(zip(*rows, strict=True), totals, strict=True):
        prices = [float(price) for price in column if price]
        assert len(prices) <= 12 and sum(prices) <= 25
        assert total == f"**{sum(prices):.2f}**"
    steps = [step for step in guide.split("\n## ") if step[0].isdigit()]
    assert steps and all("**Check.**" in step for step in steps)

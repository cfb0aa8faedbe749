"""Whether a starter can be heard, with the config that its guide installs."""

import pytest
from msgspec.structs import replace

from hardware import starters
from jstotem.config import schema
from jstotem.config.load import load
from jstotem.drivers import sound_cards
from tests.support.table import Table

PI_4 = (
    " 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0\n"
    " 2 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones\n"
)
USB_SPEAKER = " 3 [UACDemoV10     ]: USB-Audio - UACDemoV1.0\n"


def pi_4(bench, *, screen, usb):
    bench.write("proc/asound/cards", PI_4 + USB_SPEAKER * usb)
    for card in (0, 2, 3):
        bench.write(f"proc/asound/card{card}/pcm0p/info", "")
    bench.write("sys/class/drm/card1-HDMI-A-1/status", "connected" if screen else "disconnected")


@pytest.mark.parametrize("starter", ["pico", "mpr121"])
@pytest.mark.parametrize(
    ("screen", "usb", "card"),
    [(False, True, "UACDemoV10"), (True, True, "UACDemoV10"), (True, False, "vc4hdmi0")],
)
def test_it_speaks_through_what_is_plugged_in(bench, starter, screen, usb, card):
    pi_4(bench, screen=screen, usb=usb)
    bench.config = replace(bench.config, sound=load(starters.HERE / f"{starter}.toml").sound)
    assert bench.run() and card in bench.said
    assert sound_cards.find(bench.config.sound.output)[1] == card


@pytest.mark.parametrize("output", ["auto", "hdmi"])  # the second is what earlier starters have
def test_with_nothing_to_speak_through_the_doctor_and_the_table_say_so(bench, tmp_path, output):
    pi_4(bench, screen=False, usb=False)
    bench.configure("sound", output=output)
    assert not bench.run()
    assert bench.faults == ["audio"] and "USB speaker" in bench.said
    (folder := tmp_path / "table").mkdir()
    with Table(folder, sound=schema.Sound(output=output, voice=False)) as table:
        assert table.real.speaker.ready.wait(30)
        table.wait(100)
        assert table.faults == ["no-sound"]


def test_the_doctor_does_not_vouch_for_the_jack(bench):
    pi_4(bench, screen=False, usb=False)
    bench.configure("sound", output="jack")
    assert bench.run()
    assert bench.row("note")[1] == "audio" and "--sound" in bench.said

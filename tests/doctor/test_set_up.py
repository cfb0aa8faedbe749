import grp
import os
import pwd
import sys
from types import SimpleNamespace

import pytest

from jstotem.doctor import checks, core_clock
from jstotem.drivers import buttons
from jstotem.sources.pico import lines


def test_a_sound_table_has_no_fault_and_no_note(bench):
    assert bench.run()
    assert "FAULT" not in bench.printed and "note" not in bench.printed
    checked = [row[6:18].strip() for row in bench.printed.splitlines() if row.startswith("ok")]
    assert checked == [
        "GPIO", "groups", "SPI", "core clock", "audio", "voice", "disk",
        "hub", "totem", "plates", "noise",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("file", "text", "topic", "fix"),
    [
        ("dev/spidev0.0", None, "SPI", "dtparam=spi=on"),
        ("sys/module/spidev/parameters/bufsiz", "4096", "SPI", "spidev.bufsiz=32768"),
        ("boot/firmware/config.txt", "dtparam=spi=on", "core clock", "core_freq=250"),
        ("proc/asound/cards", "--- no soundcards ---", "audio", "dtoverlay=max98357a,no-sdmode"),
        ("usr/share/alsa/alsa.conf", None, "audio", "sudo apt install libasound2-data"),
        ("bin/espeak-ng", None, "voice", "sudo apt install espeak-ng"),
        ("bin/systemctl", "#!/bin/sh\necho active", "service", "sudo systemctl stop jstotem"),
    ],
)
def test_each_fault_names_its_fix_and_stops_nothing_else(bench, file, text, topic, fix):
    if text is None:
        (bench.root / file).unlink()
    else:
        bench.write(file, text)
    assert not bench.run()
    assert bench.faults == [topic]
    assert fix in bench.said
    assert bench.row("link")[1] == "up,"


def supply_rows(bench):
    return [row.split()[0] for row in bench.printed.splitlines() if row[6:12] == "supply"]


def test_a_zero_with_a_hand_wired_hub_does_not_claim_to_know_its_supply(bench):
    assert bench.run()
    assert supply_rows(bench) == ["--", "--"] and bench.said.count("not measured") == 2


@pytest.mark.parametrize(("alarm", "row"), [("0", "ok"), ("1", "FAULT")])
def test_a_pi_with_a_low_voltage_alarm(bench, alarm, row):
    bench.as_pi_3()
    bench.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", alarm)
    assert bench.run() == (row == "ok")
    assert supply_rows(bench) == [row, "--"]


@pytest.mark.parametrize(("volts", "row"), [(4.75, "ok"), (4.74, "FAULT")])
def test_the_hub_board_measures_the_supply(bench, volts, row):
    bench.totem.set_hub(bench.now_us, supply_mv=round(volts * 1000))
    assert bench.run() == (row == "ok")
    assert supply_rows(bench) == ["--", row] and f"{volts} V" in bench.said


def test_plates_that_are_switched_out_are_no_fault_even_uncalibrated(bench):
    bench.totem.hub_flags(lines.LOCKED | lines.PLATES_OUT)
    assert bench.run()
    assert "switched out" in bench.said and "note" not in bench.printed


def test_a_stopped_service_is_no_fault(bench):
    bench.write("bin/systemctl", "#!/bin/sh\necho inactive; exit 3")
    assert bench.run()


def test_parts_that_are_not_built_are_not_checked(bench):
    for name in ("dev/spidev0.0", "proc/asound/cards", "bin/espeak-ng", "boot/firmware/config.txt"):
        (bench.root / name).unlink()
    bench.configure("leds", enabled=False)
    bench.configure("sound", output="none")
    bench.configure("totem", plates=False)
    bench.totem.hub_flags(0)
    assert bench.run()


def test_a_missing_back_end_leaves_the_link_to_be_seen(bench, monkeypatch):
    monkeypatch.setattr(buttons, "find_chip", lambda: 0)
    monkeypatch.setenv("LG_WD", str(bench.root))
    monkeypatch.setenv("RPI_LGPIO_CHIP", "0")
    monkeypatch.setitem(sys.modules, "lgpio", None)
    bench.pins = None
    assert not bench.run()
    assert bench.faults == ["GPIO"] and "Install python3-lgpio" in bench.said
    assert set(bench.row("button")[1:]) == {"-"}
    assert bench.row("link")[1] == "up,"


def test_pins_that_the_service_holds(bench):
    def busy(_):
        raise RuntimeError("GPIO busy")

    bench.pins = SimpleNamespace(pin=busy, close=lambda: None)
    assert not bench.run()
    assert bench.faults == ["GPIO"] and "sudo systemctl stop jstotem" in bench.printed


@pytest.mark.parametrize(
    ("members", "fix"), [([], "sudo usermod -aG spi ada"), (["ada"], "Log out and in again")]
)
def test_a_barred_device_names_its_group(bench, monkeypatch, members, fix):
    device = bench.root / "dev/spidev0.0"
    if device.stat().st_gid == 0:
        os.chown(device, -1, 989)
    bench.pi.may_use = lambda path: path != device
    group = SimpleNamespace(gr_name="spi", gr_mem=members)
    monkeypatch.setattr(grp, "getgrgid", lambda _: group)
    monkeypatch.setattr(pwd, "getpwuid", lambda _: SimpleNamespace(pw_name="ada"))
    monkeypatch.setattr(os, "getgroups", list)
    [finding] = checks.groups(bench.pi, list(checks.own_devices(bench.pi, bench.config)))
    assert finding.level == "fault" and fix in finding.fix


@pytest.mark.parametrize(
    ("blocks", "flags", "text"), [(1000, 0, "only 4 MB"), (10**6, os.ST_RDONLY, "read-only")]
)
def test_a_disk_that_takes_no_games(bench, monkeypatch, blocks, flags, text):
    (bench.root / "var/lib/jstotem").mkdir(parents=True)
    state = SimpleNamespace(
        f_blocks=blocks, f_bfree=blocks, f_bavail=blocks, f_frsize=4096, f_flag=flags
    )
    monkeypatch.setattr(os, "statvfs", lambda _: state)
    [finding] = checks.disk(bench.pi, bench.config)
    assert finding.level == "fault" and text in finding.text and "var/lib/jstotem" in finding.text


def test_a_directory_under_a_file(bench):
    bench.configure("storage", directory=str(bench.root / "dev/spidev0.0/games"))
    assert [finding.level for finding in checks.disk(bench.pi, bench.config)] == ["fault"]


@pytest.mark.parametrize(
    ("model", "config", "level"),
    [
        ("3 Model B Plus Rev 1.3", "core_freq=250 # for SPI", "ok"),
        ("3 Model B Rev 1.2", "[pi3+]\ncore_freq=250", "fault"),
        ("3 Model B Rev 1.2", "#core_freq=250", "fault"),
        ("3 Model B Rev 1.2", "force_turbo=1", "ok"),
        ("Zero 2 W Rev 1.0", "[pi3]\ncore_freq=250", "fault"),
        ("Zero 2 W Rev 1.0", "[pi4]\narm_boost=1\n[all]\ncore_freq=250\r\n", "ok"),
        ("Zero 2 W Rev 1.0", "[none]\n[pi02]\ncore_freq=250", "fault"),
        ("Zero 2 W Rev 1.0", "core_freq=250\ncore_freq=400", "fault"),
        ("Zero 2 W Rev 1.0", "include config.txt\ninclude more.txt", "ok"),
        ("4 Model B Rev 1.4", "core_freq=250", "fault"),
        ("4 Model B Rev 1.4", "[pi4]\ncore_freq=500\ncore_freq_min=500", "ok"),
        ("400 Rev 1.0", "[cm4]\ncore_freq_min=500", "fault"),
        ("5 Model B Rev 1.0", "arm_boost=1", "ok"),
        ("4 Model B Rev 1.4", "", "note"),
        ("9 Model Z", "arm_boost=1", "skip"),
    ],
)
def test_the_core_clock_by_model(bench, model, config, level):
    bench.write("proc/device-tree/model", f"Raspberry Pi {model}\0")
    bench.write("boot/firmware/config.txt", config)
    bench.write("boot/firmware/more.txt", "core_freq=250")
    assert core_clock.check(bench.pi).level == level

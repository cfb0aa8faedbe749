import asyncio
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from jstotem import __version__
from jstotem.cli import main
from jstotem.config import load
from jstotem.doctor.machine import Machine
from jstotem.sources.pico import port


@pytest.fixture
def doctor(bench, tmp_path, monkeypatch):
    config = tmp_path / "config.toml"
    config.write_text(
        f'buttons.backend = "mock"\ntotem.port = "{bench.config.totem.port}"\n'
        'leds.enabled = false\nsound.output = "none"\n'
    )
    monkeypatch.setattr(asyncio, "run", bench.loop.run_until_complete)
    return lambda *args: CliRunner().invoke(main, ["doctor", "--config", str(config), *args])


def test_with_no_terminal_it_prints_one_snapshot_and_exits(doctor):
    result = doctor()
    assert result.exit_code == 0
    assert result.output.count("\n 0  12") == 1 and "\x1b" not in result.output


def test_a_fault_is_exit_status_1(doctor, bench):
    bench.totem.states[0] = 3
    assert doctor().exit_code == 1


def test_options_run_in_turn_and_any_failure_counts(doctor, bench, tmp_path):
    bench.totem.calibration = (2, 1)
    result = doctor("--capture", str(tmp_path / "new.txt"), "--calibrate")
    assert result.exit_code == 1
    assert "unsteady" in result.output and (tmp_path / "new.txt").stat().st_size > 100_000


@pytest.mark.parametrize("text", ["precious", ""])
def test_a_capture_never_overwrites(doctor, bench, tmp_path, text):
    (tmp_path / "old.txt").write_text(text)
    result = doctor("--capture", str(tmp_path / "old.txt"), "--calibrate")
    assert result.exit_code == 2 and "old.txt exists" in result.output
    assert (tmp_path / "old.txt").read_text() == text and bench.totem.commands == []


def test_a_capture_into_no_folder(doctor, tmp_path):
    result = doctor("--capture", str(tmp_path / "nowhere/new.txt"))
    assert result.exit_code == 2 and "cannot be written" in result.output


@pytest.mark.parametrize(
    ("option", "key"), [("--leds", "leds.enabled"), ("--sound", "sound.output")]
)
def test_a_part_that_the_config_turns_off(doctor, option, key):
    result = doctor(option)
    assert result.exit_code == 1 and key in result.output


@pytest.fixture
def laptop(bench, monkeypatch):
    """A starter on a computer that is no Pi and has no config file."""
    bench.as_starter()
    monkeypatch.setattr(Machine, "model", None)
    monkeypatch.setattr(load, "INSTALLED", bench.root / "none.toml")
    monkeypatch.setattr(port, "picos", lambda: [bench.config.totem.port])
    monkeypatch.setattr(asyncio, "run", bench.loop.run_until_complete)
    return lambda *args: CliRunner().invoke(main, ["doctor", *args])


@pytest.mark.parametrize("args", [(), ("--totem",), ("--totem", "auto")])
def test_a_laptop_is_not_told_that_it_is_no_pi(laptop, args):
    result = laptop(*args)
    assert result.exit_code == 0
    assert not re.search(r"\bPi\b|GPIO|SPI|FAULT|note|plate", result.output), result.output


def test_it_begins_with_the_version(laptop):
    assert laptop().output.startswith(f"This computer, with jstotem {__version__}\n")


def test_a_port_that_is_not_there(laptop):
    result = laptop("--totem", "/dev/no-such-pico")
    assert result.exit_code == 1 and "/dev/no-such-pico: No such file" in result.output


def test_it_needs_no_module_that_windows_lacks():
    code = (
        "import asyncio, sys, click, serial.tools.list_ports, gpiozero.pins.mock\n"
        "sys.modules.update(dict.fromkeys(['termios', 'tty', 'grp', 'pwd', 'fcntl']))\n"
        "import jstotem.doctor.visit, jstotem.doctor.totems.pico.boards"
    )
    subprocess.run([sys.executable, "-c", code], check=True)

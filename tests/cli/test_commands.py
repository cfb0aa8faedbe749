import json
import os
import pty
import socket
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

from jstotem import __version__
from jstotem.cli import main
from jstotem.drivers import buttons
from jstotem.errors import UserError


def jstotem(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


@pytest.mark.parametrize("players", [2, 3, 4, 8, 80])
def test_simulated_games_finish_and_replay_to_the_same_totals(tmp_path, players):
    options = ("simulate", "--players", players, "--games", 5, "--seed", 7, "--json")
    totals = json.loads(jstotem(*options, "--record", tmp_path / "games").stdout)
    assert totals["finished"] == 5 and totals == json.loads(jstotem(*options).stdout)
    games = [json.loads(jstotem("replay", f, "--json").stdout) for f in tmp_path.glob("games/*")]
    assert [game["over"] for game in games] == [True] * 5
    assert sum(len(game["calls"]) for game in games) == sum(totals["calls"].values())


def test_recording_again_overwrites_nothing(tmp_path):
    for _ in range(2):
        assert "1 of 1 games" in jstotem("simulate", "--games", 1, "--record", tmp_path).stdout
    assert len(list(tmp_path.glob("*.jsonl"))) == 2


def test_simulate_shows_a_progress_bar_only_on_a_terminal():
    assert jstotem("simulate", "--games", 1).stderr == ""
    master, slave = pty.openpty()
    command = [sys.executable, "-m", "jstotem", "simulate", "--games", "2"]
    child = subprocess.Popen(command, stderr=slave, env=os.environ | {"TERM": "xterm"})
    os.close(slave)
    shown = b""
    with open(master, "rb", buffering=0) as terminal, suppress(OSError):
        while more := terminal.read(4096):
            shown += more
    assert child.wait() == 0 and b"Playing" in shown


def test_run_without_gpio_points_to_play(monkeypatch, tmp_path):
    monkeypatch.setattr(buttons.glob, "glob", lambda _: [])
    (tmp_path / "table.toml").touch()
    ran = jstotem("run", "--config", tmp_path / "table.toml")
    assert ran.exit_code == 2
    assert "no Raspberry Pi GPIO" in ran.stderr and "jstotem play" in ran.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate --players 81", "--players"),
        ("play --players 9", "--players"),
        ("play --players 2 --bots 3", "--bots 3 is more than --players 2"),
        ("replay .", "Is a directory"),
    ],
)
def test_bad_arguments(arguments, message):
    ran = jstotem(*arguments.split())
    assert ran.exit_code == 2 and message in ran.stderr


def test_play_on_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = jstotem("play", "--no-browser", "--port", taken.getsockname()[1])
    assert ran.exit_code == 2 and "choose another with --port" in ran.stderr


def test_the_version():
    assert jstotem("--version").stdout == f"jstotem, version {__version__}\n"


def test_play_with_a_totem_takes_its_layout_and_thresholds_from_the_config(tmp_path, monkeypatch):
    def describe(config, *_):
        raise UserError(f"{config.totem.layout} {config.thresholds.touch_pf} {config.totem.port}")

    monkeypatch.setattr("jstotem.wiring.browser_table.laptop_table", describe)
    (tmp_path / "own.toml").write_text('totem.layout = "ten-rings"\nthresholds.touch_pf = 2.5\n')
    ran = jstotem("play", "--totem", tmp_path / "pico", "--config", tmp_path / "own.toml")
    assert f"ten-rings 2.5 {tmp_path / 'pico'}" in ran.stderr

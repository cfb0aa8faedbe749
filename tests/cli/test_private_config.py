"""The commands of a user who may not read the installed config file."""

import os

import pytest
from click.testing import CliRunner

from jstotem.cli import main, records
from jstotem.config import load
from jstotem.storage import paths
from tests.support.records import released


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    (config := tmp_path / "config.toml").write_text("")
    monkeypatch.setattr(load, "INSTALLED", config)
    access = os.access  # which refuses root nothing
    monkeypatch.setattr(
        os, "access", lambda path, *a, **k: str(path) != str(config) and access(path, *a, **k)
    )
    return config


@pytest.mark.parametrize("command", ["doctor", "run", "config check {}", "play --config {}"])
def test_a_command_that_needs_it_says_to_use_sudo(installed, command):
    ran = CliRunner().invoke(main, [word.format(installed) for word in command.split()])
    assert ran.exit_code == 2
    assert "only root and the group jstotem can read it. Use sudo" in ran.stderr


def test_stats_shows_the_services_games_and_says_which(tmp_path, monkeypatch):
    games = released(tmp_path / "service")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "own"))
    for module in (paths, records):
        monkeypatch.setattr(module, "SERVICE_STATE", games.parent)
    ran = CliRunner().invoke(main, ["stats"])
    assert ran.exit_code == 0 and "Marc 2" in ran.stdout
    assert f"taken to be in {games}" in ran.stderr

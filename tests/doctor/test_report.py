"""`jstotem doctor --report`, with a stand-in for journalctl."""

import logging
import os
import socket
from importlib.metadata import version

import pytest
from click.testing import CliRunner

from jstotem import __version__
from jstotem.cli import main
from jstotem.config.schema import Config
from jstotem.doctor.redaction import redact
from jstotem.storage.paths import games_directory
from jstotem.wiring import logs
from tests.support.evening import one_duel, save

CONFIG = """
[buttons]
backend = "mock"
[totem]
sensor = "pico"
port = "/dev/no-such-pico"
[web]
names = ["lovelace.example"]
[mqtt]
broker = "babbage.example"
username = "countess"
password = "analytical engine"
"""
JOURNAL = """\
2026-01-02T20:15:00+0100 jstotem[7]: WARNING: The totem has gone silent.
2026-01-02T20:15:01+0100 jstotem[7]: WARNING: Dropped the browser at 192.168.1.77: too many
2026-01-02T20:15:02+0100 jstotem[7]: WARNING: Dropped the browser at fd00::1:77: too many
2026-01-02T20:15:03+0100 jstotem[7]: WARNING: the MQTT broker at former.example, port 1883, cannot
2026-01-02T20:15:04+0100 jstotem[7]: ValueError: Zoë has 0123456789abcdef0123 on ada-laptop
2026-01-02T20:15:05+0100 jstotem[7]: KeyError: 'Newcomer' in /home/ada king/games, analytical engine
"""
PRIVATE = (
    "lovelace babbage countess analytical 192.168 fd00 former Zoë 0123456789ab ada- Newcomer king"
)


@pytest.fixture
def report(tmp_path, monkeypatch):
    (tmp_path / "journal").write_text(JOURNAL, encoding="utf-8")
    (tmp_path / "journalctl").write_text(f"#!/bin/sh\ncat {tmp_path}/journal")
    (tmp_path / "journalctl").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(socket, "gethostname", lambda: "ada-laptop.lan")

    def make(config):
        (tmp_path / "table.toml").write_text(config)
        options = ["--config", str(tmp_path / "table.toml"), "--report", str(tmp_path / "report")]
        ran = CliRunner().invoke(main, ["doctor", *options])
        assert ran.exit_code == 0, ran.output
        return (tmp_path / "report").read_text(encoding="utf-8")

    return make


@pytest.mark.long
def test_it_has_what_a_maintainer_needs_and_nothing_private(report):
    save(games_directory(Config()), [one_duel(winner="Zoë")])
    with pytest.raises(RuntimeError), logs.keeping_a_log():
        logging.getLogger("jstotem").warning("an edge came late")
        raise RuntimeError("the table stopped")
    text = report(CONFIG)
    for wanted in (
        f"jstotem {__version__}",
        f"aiohttp {version('aiohttp')}",
        'totem.port = "/dev/no-such-pico"',
        "mqtt.password = (hidden)",
        "FAULT",
        "20:15:00+0100 jstotem[7]: WARNING: The totem has gone silent.",
        "an edge came late",
        "RuntimeError: the table stopped",
    ):
        assert wanted in text
    assert [word for word in PRIVATE.split() if word in text] == []


@pytest.mark.long
def test_a_config_that_does_not_load_is_reported_without_its_secrets(report):
    text = report(CONFIG.replace('"mock"', '"Lovelace"').replace("[web]", "[webb]"))
    assert "buttons.backend: must be one of" in text and "did you mean web?" in text
    assert "ovelace" not in text and "countess" not in text


def test_an_existing_file_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    ran = CliRunner().invoke(main, ["doctor", "--report", str(tmp_path / "notes")])
    assert (ran.exit_code, (tmp_path / "notes").read_text()) == (2, "mine")


def test_a_short_or_plain_name_garbles_nothing_else():
    text = r"Al: All is well at the totem, 127.0.0.1, C:\Users\Al Smith\AppData"
    assert redact(text, [""], ["Al", "totem", ""]) == (
        r"(hidden): All is well at the totem, 127.0.0.1, C:\Users\(hidden)\AppData"
    )

"""Every command that prints users' text, on a terminal that lacks its letters."""

import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from jstotem.cli import main
from tests.support.evening import one_duel, save

# In this order, with what is left of the text. Each name is Ł and then ASCII.
COMMANDS = [
    ("replay Łgames/000001.jsonl --lang fr", 0, "ucja"),
    ("replay Łost.jsonl", 2, "ost.jsonl"),
    ("stats Łgames --lang de", 0, "ucja"),
    ("players list --dir Łgames", 0, "ucja"),
    ("games list --dir Łgames", 0, "ucja"),
    ("players rename Łucja Łukasz --dir Łgames", 0, "ukasz"),
    ("undo --list --dir Łgames", 0, "ukasz"),
    ("undo --dir Łgames", 0, "ukasz"),
    ("games delete 1 --dir Łgames", 0, "ucja"),
    ("backup Łtable.zip --dir Łgames", 0, "table.zip"),
    ("restore Łtable.zip --dir Łnew", 0, "new"),
    ("simulate --games 1 --record Łtable.zip", 2, "table.zip"),
    ("config check Łgood.toml", 0, "good.toml"),
    ("config check Łcurly.toml", 2, "U+201C"),
    ("doctor --config Łgood.toml --tune Łcapture", 2, "capture"),
    ("doctor --totem Łport", 1, "port"),
    ("Łcommand", 2, "command"),
]


@pytest.mark.parametrize("charset", ["cp1252", "ascii"])
def test_no_command_crashes(tmp_path, monkeypatch, charset):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "Łgames", [one_duel("Łucja")])
    (tmp_path / "Łgood.toml").touch()
    (tmp_path / "Łcurly.toml").write_text("sound.output = \u201cusb\u201d", encoding="utf-8")
    runner = CliRunner(charset=charset, catch_exceptions=False)
    stats = runner.invoke(main, ["stats", "Łgames", "--json"]).stdout_bytes
    assert "Łucja" in [player["name"] for player in json.loads(stats)["players"]]
    assert "Łucja".encode() in runner.invoke(main, ["stats", "Łgames", "--csv"]).stdout_bytes
    for command, status, text in COMMANDS:
        ran = runner.invoke(main, command, input="y\n")
        assert ran.exit_code == status and text in ran.output, (command, ran.output)


def test_play_invites_friends_without_the_qr_codes_blocks():
    command = [sys.executable, "-m", "jstotem", "play", "--no-browser", "--lang", "fr"]
    command += ["--friends", "--host", "127.0.0.1", "--port", "0"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1250"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as table:
        lines = [table.stdout.readline() for _ in range(2)]
        table.send_signal(signal.SIGINT)
        assert b"/seat#" in lines[1] and table.stdout.read() == b""

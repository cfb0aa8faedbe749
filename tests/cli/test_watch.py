"""`jstotem watch`, as a process beside a virtual table."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from jstotem.cli import main, watch
from jstotem.config.schema import Web
from jstotem.controller.actions import Player
from jstotem.web import guard
from tests.support.deals import DUEL
from tests.support.duels import four_fingers_to_three, until
from tests.support.manual import recipe
from tests.support.virtual import served


@contextmanager
def shell(command, **options):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with subprocess.Popen(
        command,
        shell=True,
        env=os.environ | {"PATH": path, "PYTHONIOENCODING": "ascii"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        **options,
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)


def test_the_manuals_script_reacts_to_a_duel(tmp_path):
    heading = "A script that reacts to a duel"
    (tmp_path / "duel.py").write_text(recipe(heading, "python"))
    with served(players=2, bots=0, speed=3) as table:
        command = recipe(heading, "sh").replace("localhost:8080", urlsplit(table.url).netloc)
        with shell(command, cwd=tmp_path) as script:
            until(lambda: table.table.page.events._listeners)
            four_fingers_to_three(table, DUEL)
            assert script.stdout.readline() == b"Ana wins the duel\n"


def test_it_finds_the_table_again_and_ends_when_its_reader_does():
    with served(players=2, bots=0) as first:
        port = urlsplit(first.url).port
        with shell(f"exec jstotem watch {first.url}") as watcher:
            assert json.loads(watcher.stdout.readline())["type"] == "state"
            first.act(Player(1, "Zoë"))
            assert json.loads(watcher.stdout.readline())["players"][0]["name"] == "Zoë"
            first.call(first.table.game_loop.stop)
            assert b"waiting for the table" in watcher.stderr.readline()
            until(lambda: not first._loop.is_running())
            with served(players=2, bots=0, web=Web(port=port)) as second:
                assert json.loads(watcher.stdout.readline())["type"] == "state"
                watcher.stdout.close()
                second.act(Player(1, "Ana"))
                assert watcher.wait(60) == 0
                assert watcher.stderr.read().decode().count("\n") == 1  # that it found the table


def test_from_the_network_it_needs_the_key_and_says_so(monkeypatch):
    monkeypatch.setattr(guard, "is_local", lambda _: False)
    with served() as table:
        refused = CliRunner().invoke(main, ["watch", f"{table.url}overlay?key=revoked"])
        assert refused.exit_code == 2 and "read-only address" in refused.stderr
        key = table.call(lambda: table.table.page._register.code("watch"))
        with shell(f"jstotem watch '{table.url}overlay?key={key}' | head -1") as watcher:
            assert json.loads(watcher.stdout.readline())["type"] == "state"


@pytest.mark.parametrize(
    ("typed", "place", "key"),
    [
        (" totem.local ", "http://totem.local:8080", ""),
        ("[::1]:81", "http://[::1]:81", ""),
        ("http://10.0.0.2:8080/seat#abc", "http://10.0.0.2:8080", "abc"),
        ("HTTPS://table.example/overlay?lang=de&key=abc", "https://table.example", "abc"),
    ],
)
def test_any_address_that_the_table_gives_out_will_do(typed, place, key):
    assert watch._events_at(typed) == (f"{place}/api/events", key)


@pytest.mark.parametrize("typed", ["", "totem:port", "ftp://totem", "[::1", "a..b", "my totem"])
def test_what_is_no_address_is_refused(typed):
    refused = CliRunner().invoke(main, ["watch", typed])
    assert refused.exit_code == 2 and "ADDRESS must be" in refused.stderr

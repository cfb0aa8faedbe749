"""What each release left with its users opens whole, and prints the same values.

A folder here is named after a release's commit: 1a15e83 is 0.1.0, and 8e56711 is 0.2.0. It holds
that release's `state/`, a `config.toml` that it accepted, and what its commands `printed/`.
Never change one: add the next beside it. The games are simulated.
`source.tar.xz` is for the tests that install a release and then upgrade it. It is made by

    git archive COMMIT jstotem firmware systemd LICENSE Makefile README.md pyproject.toml \\
        ':!*.wav' | xz -9
"""

import csv
import json
import shutil
import tomllib
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from jstotem.cli import main
from jstotem.config.load import load
from jstotem.rules.deal import deal
from jstotem.virtual import simulate
from tests.support.released import only_keys_of
from tests.support.table import Table

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/printed"))
PRINTED = [path for release in RELEASES for path in sorted((release / "printed").iterdir())]


def jstotem(*args):
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def cells(text):
    """An apostrophe before a name is a sign to the spreadsheet, and no part of the value."""
    rows = csv.DictReader(text.splitlines())
    return [row | {"name": row["name"].removeprefix("'")} for row in rows]


@pytest.mark.parametrize("printed", PRINTED, ids=lambda path: f"{path.parts[-3]}-{path.name}")
def test_it_prints_the_same_values(printed, tmp_path, monkeypatch):
    games = shutil.copytree(printed.parents[1] / "state", tmp_path / "copy") / "games"
    read = cells if printed.suffix == ".csv" else json.loads
    old = read(printed.read_text(encoding="utf-8"))
    if printed.stem == "stats":
        command = ["stats", games, f"--{printed.suffix[1:]}"]
    elif printed.stem == "simulate":
        # It deals new games, under today's rules. One of these has a tug of war that ends in a
        # fall, which is a fumble from format 3 on. Under their own rules they must be the same.
        if printed.parts[-3] == "8e56711":
            monkeypatch.setattr(simulate, "deal", lambda *args: replace(deal(*args), format=2))
        command = ["simulate", "--json", *(f"--{k}={old[k]}" for k in ("players", "games", "seed"))]
    else:
        command = ["replay", games / f"{printed.stem}.jsonl", "--json"]
    for _ in ("as it was left", "after any migration"):
        assert only_keys_of(old, read(jstotem(*command))) == old


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_its_config_means_the_same(release):
    written = tomllib.loads((release / "config.toml").read_text(encoding="utf-8"))
    assert only_keys_of(written, msgspec.to_builtins(load(release / "config.toml"))) == written


@pytest.fixture(params=["as it was left", "from its backup"])
def games_of_8e56711(request, tmp_path):
    if request.param == "as it was left":
        return shutil.copytree(RELEASES[1] / "state", tmp_path / "copy") / "games"
    jstotem("restore", RELEASES[1] / "backup.zip", "--dir", tmp_path / "copy/games")
    return tmp_path / "copy/games"


def test_the_corrections_of_8e56711_stand_and_can_be_undone(games_of_8e56711):
    games = games_of_8e56711
    old = json.loads((RELEASES[1] / "printed/stats.json").read_bytes())
    assert only_keys_of(old, json.loads(jstotem("stats", games, "--json"))) == old
    undone = [jstotem("undo", "--dir", games).removeprefix("Undone: ") for _ in range(3)]
    assert undone == [
        "Game 5 was deleted.\n",
        "Sam was renamed Samira.\n",
        "Zeo was merged into Zoë.\n",
    ]
    now = json.loads(jstotem("stats", games, "--json"))
    assert now["games"] == old["games"] + 1
    assert {"Zeo", "Zoë", "Sam"} <= {player["name"] for player in now["players"]}


def test_a_table_starts_on_the_state_of_8e56711(games_of_8e56711):
    for _ in ("as it was left", "after any migration"):
        with Table(games_of_8e56711.parent) as table:
            assert (table.faults, table.scene.phase) == ([], "paused")
            assert [(s.name, s.handicap) for s in table.scene.seats[:2]] == [
                ("Zoë", 0),
                ("Łucja", 50),
            ]
            assert (table.scene.options.volume, table.scene.options.language) == (25, "de")


def test_the_evening_of_8e56711_goes_on_after_the_upgrade(tmp_path):
    state = shutil.copytree(RELEASES[1] / "state", tmp_path / "copy")
    (state / "evening.log").touch()
    for _ in ("as it was left", "after any migration"):
        with Table(state) as table:
            score = table.scene.score
            assert [(each.name, each.points) for each in score.ranked()] == [
                ("Łucja", 1),
                ("Zoë", 0),
            ]
            assert (score.games, score.closest.us) == (1, 14874)


def test_a_table_starts_on_the_state_of_1a15e83(tmp_path):
    state = shutil.copytree(RELEASES[0] / "state", tmp_path / "copy")
    for _ in ("as it was left", "after any migration"):
        with Table(state) as table:
            options = table.scene.options
            assert (table.faults, table.scene.phase) == ([], "paused")
            assert [seat.name for seat in table.scene.seats[:2]] == ["ZOË", "=1+1"]
            assert [seat.handicap for seat in table.scene.seats[:3]] == [0, 50, 25]
            assert (options.volume, options.color_blind, options.bot_level) == (21, True, "hard")
            assert options.rules.ending == "first-out"

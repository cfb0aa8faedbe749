import json
import shutil

import pytest
from click.testing import CliRunner

from jstotem.cli import main
from jstotem.cli.stats import stats
from jstotem.errors import UserError
from tests.support.evening import EVENING, SCENARIOS, one_duel, save
from tests.support.records import rows


def run(*args, **options):
    result = CliRunner(**options).invoke(stats, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == 0
    return result


def test_json_has_the_promised_keys(tmp_path):
    players = json.loads(run(save(tmp_path, EVENING), "--json").stdout)["players"]
    keys = ("name", "bot", "wins", "duels_won", "mistakes", "knock_overs")
    assert [[player[key] for key in keys] for player in players] == [
        ["Ana", False, 1, 2, 0, 0],
        ["Ben", False, 1, 0, 1, 1],
        ["Cleo", True, 0, 0, 1, 0],
    ]


def test_it_agrees_with_what_simulate_counted_while_playing(tmp_path):
    simulate = ["simulate", "--players", "5", "--games", "6", "--seed", "1", "--json"]
    played = json.loads(CliRunner().invoke(main, [*simulate, "--record", str(tmp_path)]).stdout)
    players = json.loads(run(tmp_path, "--json").stdout)["players"]
    for key, kinds in {
        "duels_won": ("duel", "color-duel"),
        "fast_grabs": ("fast-grab",),
        "mistakes": ("mistake",),
        "knock_overs": ("knock-over",),
    }.items():
        assert sum(p[key] for p in players) == sum(played["calls"].get(k, 0) for k in kinds)
    wins = {f"Seat {seat}": count for seat, count in played["wins"].items() if count}
    assert {p["name"]: p["wins"] for p in players if p["wins"]} == wins


def test_the_tables_show_totals_a_plot_real_cards_and_head_to_head(tmp_path):
    printed = rows(run(save(tmp_path, EVENING)))
    for row in (
        "Ana 3 1 2 0 0 0 0",
        "Cleo (bot) 1 0 0 0 0 1 0",
        "Ana 350 ms 300 ms 2 █ █",
        "Ben 3 1 0 2 1 0 1",
        "Ben 1 0 0 1 0",
        "Ana Ben 2-0 1-1",
    ):
        assert row in printed


def test_of_many_players_only_the_pairs_that_met_most_are_printed(tmp_path):
    games = [one_duel(f"A{n}", f"B{n}") for n in range(40)] + [one_duel("A39", "B39", 300)]
    printed = rows(run(save(tmp_path, games)))
    pairs = [row for row in printed if row.endswith("-0")]
    assert (len(pairs), pairs[0]) == (28, "A39 B39 2-0 2-0")
    assert "28 of the 40 pairs" in printed[-1]


def test_csv_has_a_row_for_each_player(tmp_path):
    printed = rows(run(save(tmp_path, [one_duel("=1+1", "Zoë")]), "--csv"))
    assert [row.split(",")[0] for row in printed] == ["name", '"\'=1+1"', '"Zoë"']


def test_a_name_is_never_markup(tmp_path):
    printed = run(save(tmp_path, [one_duel("[/bold]:smile:", "\x1b[2J")])).stdout
    assert "[/bold]:smile:" in printed
    assert "\x1b" not in printed


def test_a_terminal_without_unicode_still_gets_its_tables(tmp_path):
    games = save(tmp_path, [one_duel("美咲")])
    printed = rows(CliRunner(charset="cp1252").invoke(main, ["stats", str(games)]))
    assert any(row.startswith("??") and row.endswith("@") for row in printed)


def test_it_reads_any_folder_and_warns_of_a_broken_file(tmp_path):
    games = shutil.copytree(SCENARIOS, tmp_path / "games")
    (games / "broken.jsonl").write_text("{}\n")
    result = run(games, "--json")
    standings = json.loads(result.stdout)
    assert standings["games"] == len({path.read_bytes() for path in SCENARIOS.glob("*.jsonl")})
    assert "Seat 1" in [player["name"] for player in standings["players"]]
    assert "broken.jsonl, line 1" in result.stderr


def test_without_a_folder_it_reads_the_tables_own(tmp_path):
    save(tmp_path / "state/jstotem/games", [one_duel()])
    assert json.loads(run("--json").stdout)["games"] == 1


def test_no_games_is_not_an_error(tmp_path):
    assert "No games yet" in run(tmp_path).stdout
    assert json.loads(run(tmp_path, "--json").stdout)["players"] == []


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["missing"], "missing does not exist"),
        ([SCENARIOS / "fumble.jsonl"], "is a file"),
        (["--json", "--csv"], "cannot be used together"),
    ],
)
def test_bad_arguments_are_explained(args, message):
    with pytest.raises(UserError, match=message):
        run(*args)

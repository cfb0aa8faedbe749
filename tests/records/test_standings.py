import csv
import io
import json
import tempfile
from collections import Counter
from pathlib import Path

import pytest

from jstotem.records.export import as_csv
from jstotem.records.standings import Rival
from jstotem.records.tally import tally
from tests.support.evening import (
    EVENING,
    SCENARIOS,
    flip,
    game,
    line,
    one_duel,
    recording,
    save,
    touch,
)
from tests.support.records import values


def standings(*games):
    """A blank key makes each a game of its own."""
    with tempfile.TemporaryDirectory() as folder:
        numbered = [b'{"_": %d, ' % n + data[1:] for n, data in enumerate(games)]
        return values(save(Path(folder), numbered))


def players(*games):
    return {player.name: player for player in standings(*games).players}


def scenario(name):
    return (SCENARIOS / f"{name}.jsonl").read_bytes()


def test_an_evening_adds_up_to_the_totals_worked_out_on_paper():
    # name, bot, games, wins, duels won and lost, fast grabs, mistakes, knock-overs, median, best;
    # with real cards: games, grabs, median, best, and then wins, mistakes, knock-overs
    rows = list(csv.reader(io.StringIO(as_csv(standings(*EVENING)))))[1:]
    assert [row[15:] for row in rows] == [["0", "0", "0"], ["0", "1", "0"], ["0", "0", "0"]]
    assert [row[:15] for row in rows] == [
        ["Ana", "0", "3", "1", "2", "0", "0", "0", "0", "350", "300", "1", "2", "500", "500"],
        ["Ben", "0", "3", "1", "0", "2", "1", "1", "1", "420", "320", "1", "0", "", ""],
        ["Cleo", "1", "1", "0", "0", "0", "0", "1", "0", "", "", "0", "0", "", ""],
    ]


def test_head_to_head_counts_duels_and_who_finished_ahead():
    evening = players(*EVENING)
    assert evening["Ana"].head_to_head == [
        Rival("Ben", False, duels_won=2, duels_lost=0, games_ahead=1, games_behind=1, id="ben"),
        Rival("Cleo", True, games_ahead=1, id="cleo~BOT"),
    ]
    assert evening["Ben"].head_to_head[0] == Rival("Ana", False, 0, 2, 1, 1, "ana")


def test_the_plot_puts_each_time_in_its_bin():
    evening = standings(*EVENING)
    ben = evening.players[1].reaction
    assert evening.bin_ms == 50
    assert {n: count for n, count in enumerate(ben.histogram) if count} == {6: 1, 8: 1, 13: 1}


def test_the_last_bin_holds_every_slower_time():
    ana = standings(*[one_duel()] * 20, one_duel(reaction=5000)).players[0].reaction
    assert (ana.histogram[16], ana.histogram[-1], sum(ana.histogram)) == (20, 1, 21)


def test_the_plot_widens_for_slow_players():
    assert standings(one_duel(reaction=1900)).bin_ms == 100


@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.expected.json")), ids=lambda p: p.name)
def test_totals_agree_with_each_scenarios_expected_calls(path):
    expected = json.loads(path.read_text())
    calls = Counter((call["call"], call.get("seat")) for call in expected["calls"])
    for seat in tally(recording(scenario(path.name.split(".")[0]))).seats:
        assert seat.duels_won == calls["duel", seat.seat] + calls["color-duel", seat.seat]
        assert seat.fast_grabs == calls["fast-grab", seat.seat]
        assert seat.mistakes == calls["mistake", seat.seat]
        assert seat.knock_overs == calls["knock-over", seat.seat]
        if expected.get("over") and expected["out"]:
            assert (seat.place == 1) == (seat.seat == expected["out"][0])
        elif expected.get("over") is False:
            assert seat.place is None


def test_a_duel_of_three_is_one_win_and_a_loss_for_each_loser():
    found = players(scenario("three-way-share"))
    assert [found[f"Seat {n}"].duels_lost for n in (1, 2, 3, 4)] == [0, 1, 0, 1]
    assert found["Seat 1"].duels_won == 1


def test_a_name_is_one_player_in_any_case_and_is_spelt_as_it_last_was():
    found = players(one_duel("STRASSE", "Zoë"), one_duel("Straße", "ZOË"))
    assert {name: player.games for name, player in found.items()} == {"Straße": 2, "ZOË": 2}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sam", "Sam\N{RIGHT-TO-LEFT MARK}"),
        ("Sam", "S\N{ZERO WIDTH SPACE}am\N{ZERO WIDTH JOINER}"),
        ("O'Brien", "O\N{RIGHT SINGLE QUOTATION MARK}Brien"),
        ("Jo-Ann", "Jo\N{NON-BREAKING HYPHEN}Ann"),
        ("Zoë", "Zoe\N{COMBINING DIAERESIS}"),
        ("Ana", "\N{CYRILLIC CAPITAL LETTER A}na"),
        ("Al \N{HEAVY BLACK HEART}", "Al \N{HEAVY BLACK HEART}\N{VARIATION SELECTOR-16}"),
    ],
)
def test_spellings_that_look_the_same_are_one_player(one, other):
    assert [player.wins for player in standings(one_duel(one), one_duel(other)).players] == [2, 0]


@pytest.mark.parametrize(("one", "other"), [("Zoe", "Zoë"), ("Haha", "Нана"), ("", "Seat 1")])
def test_names_that_look_different_and_a_name_like_a_seats_are_two_players(one, other):
    found = standings(one_duel(one), one_duel(other)).players
    assert [player.wins for player in found] == [1, 1, 0]


def test_a_bot_is_not_the_person_of_the_same_name():
    found = standings(EVENING[0], one_duel("Cleo")).players
    assert sorted((p.bot, p.wins) for p in found if p.name == "Cleo") == [(False, 1), (True, 0)]


def test_two_seats_with_one_name_played_one_game_and_are_no_rivals():
    (ana,) = standings(one_duel("Ana", "ana")).players
    assert (ana.games, ana.wins, ana.head_to_head) == (1, 1, [])


def test_a_reaction_runs_from_the_card_that_made_the_match():
    unnoticed = game(
        flip(1000, 1),
        flip(2000, 2),
        flip(3000, 3),
        touch(3150, 1, 3, 4),
        line(4000, "wait"),
        draw={1: ["7-green", "1-green"], 2: ["7-purple"], 3: ["3-orange"]},
    )
    assert players(unnoticed)["Seat 1"].reaction.best_ms == 1150


@pytest.mark.parametrize(("reaction", "best"), [(99, None), (100, 100)])
def test_a_false_start_wins_the_duel_but_sets_no_record(reaction, best):
    ana = players(one_duel(reaction=reaction))["Ana"]
    assert (ana.duels_won, ana.reaction.best_ms) == (1, best)


def test_whoever_claims_an_unidentified_hand_gets_its_time():
    assert players(scenario("unidentified-hand"))["Seat 2"].reaction.best_ms == 500


@pytest.mark.parametrize("name", ["fumble", "challenge"])
def test_a_grab_that_was_taken_back_leaves_no_time(name):
    assert [player.reaction.count for player in standings(scenario(name)).players] == [0, 0]


def test_the_last_one_left_at_real_cards_has_no_win():
    data = game(line(1000, "leave", seat=2), rules={"cards": "real"}, seats=[1, 2])
    assert [player.wins for player in standings(data).players] == [0, 0]


def test_a_named_winner_at_real_cards_has_a_win_with_real_cards_only():
    data = game(line(1000, "finish", seat=2), jstotem=2, rules={"cards": "real"}, seats=[1, 2])
    found = players(data)
    assert [(found[f"Seat {n}"].wins, found[f"Seat {n}"].real_cards.wins) for n in (1, 2)] == [
        (0, 0),
        (0, 1),
    ]


CHANGED = ["=1+1", "+1", "-1", "@SUM(A1)", "\uff1d1+1", "007", "1/2", "1e5", "50%", "(3)", "$5"]
CHANGED += ["TRUE", "#N/A", "May 5", "5 May", "Marc 2", "sept2", "12:30", "7 pm", "'x"]
UNCHANGED = [
    "Zoë",
    "May",
    "Seat 1",
    'Al "Ace", Jr',
    "a;=1+1",
    "🦊 Fox",
    "2Pac",
    "Mark 2",
    "Julia 2",
]
UNCHANGED += ["50 Cent", "_x_", "#1 Dad", "Trueman", "(Al)", "E5", "..."]


@pytest.mark.parametrize("name", CHANGED)
def test_a_name_that_a_spreadsheet_would_read_stays_text(name):
    assert list(csv.reader(io.StringIO(as_csv(standings(one_duel(name))))))[1][0] == f"'{name}"


@pytest.mark.parametrize("name", UNCHANGED)
@pytest.mark.parametrize("separator", ",;")
def test_any_other_name_stays_whole_in_the_first_cell(name, separator):
    row = list(csv.reader(io.StringIO(as_csv(standings(one_duel(name)))), delimiter=separator))[1]
    assert row[0] == name if separator == "," else len(row) == 1 and row[0].startswith(name)

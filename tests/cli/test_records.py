"""Putting things right in a terminal, on what 0.1.0 left: games 1 to 3 are pruned."""

import pytest

from tests.support.evening import one_duel, save
from tests.support.records import jstotem, released, rows, values


@pytest.fixture
def games(tmp_path):
    return released(tmp_path / "state/jstotem")


def played(games):
    return {player.name: player.games for player in values(games).players if not player.bot}


def test_the_lists_show_pruned_games_and_their_players(games):
    assert "🦊 Fox 1 3" in rows(jstotem("players", "list"))
    listed = rows(jstotem("games", "list", "--dir", games))
    assert [row.split()[0] for row in listed] == ["best-ever", *"12345789"]
    assert listed[3] == "3 ZOË, 🦊 Fox, Seat 3 Won by ZOË Pruned"
    assert [row[0] for row in rows(jstotem("games", "list", "zoe, marc"))] == ["2", "7"]


def test_a_rename_keeps_the_records_rewrites_nothing_and_can_be_undone(games):
    before, files = values(games), [path.read_bytes() for path in sorted(games.glob("*.jsonl"))]
    jstotem("players", "rename", " marc  2", "Marc", "--dir", games)
    assert (played(games)["Marc"], "Marc 2" in played(games)) == (2, False)
    assert "Marc" in [rival.name for rival in values(games).players[0].head_to_head]
    assert "Marc 2 was renamed Marc" in jstotem("undo").stdout
    assert values(games) == before
    assert [path.read_bytes() for path in sorted(games.glob("*.jsonl"))] == files


def test_two_players_become_one_only_with_merge(games):
    before = values(games)
    assert "--merge" in jstotem("players", "rename", "🦊 Fox", "sam", status=2).stderr
    jstotem("players", "rename", "🦊 Fox", "sam", "--merge")
    assert (played(games)["Sam"], "🦊 Fox" in played(games)) == (2, False)
    jstotem("undo")
    assert values(games) == before


def test_a_game_that_comes_back_under_either_name_is_the_renamed_players(games):
    jstotem("players", "rename", "Sam", "Samuel")
    save(games, [one_duel("Sam"), one_duel("samuel")], first=10)
    assert (played(games)["Samuel"], "Sam" in played(games)) == (3, False)


def test_two_players_can_swap_names(games):
    for old, new in (("Sam", "x"), ("Marc 2", "Sam"), ("x", "Marc 2")):
        jstotem("players", "rename", old, new)
    assert (played(games)["Sam"], played(games)["Marc 2"]) == (2, 1)


@pytest.mark.parametrize("game", ["1", "000004", "#5", "000007.jsonl", "best-ever"])
def test_a_deleted_game_stays_out_until_that_is_undone(games, game):
    before = values(games)
    jstotem("games", "delete", game, "--yes")
    for path in list(games.glob("*.jsonl")):
        path.with_name(f"copy-of-{path.name}").write_bytes(path.read_bytes())
    assert values(games).games == 8
    jstotem("undo")
    assert values(games) == before


@pytest.mark.parametrize(("to", "had"), [("sam", 1), ("Newcomer", 0)])
def test_a_game_that_went_to_the_wrong_person_is_moved_to_the_right_one(games, to, had):
    before = values(games)
    assert "in place of ZOË" in jstotem("games", "move", 3, "zoë", to).stdout
    after = {player.name.lower(): player for player in values(games).players}
    assert (after[to.lower()].games, after["zoë"].games) == (had + 1, 7)
    assert f"won by {to.lower()}" in rows(jstotem("games", "list", 3))[0].lower()
    jstotem("undo")
    assert values(games) == before


def test_an_unnamed_seat_is_renamed_and_merged_by_its_name_in_any_language(games):
    before = values(games)
    assert "Seat 3 was renamed Eve" in jstotem("players", "rename", "Siège 3", "Eve").stdout
    jstotem("undo")
    assert values(games) == before
    jstotem("players", "rename", "Sam", "Sitz 3", "--merge")
    assert "Sam" not in played(games)


def test_deleting_asks_first(games):
    assert "Won by" in jstotem("games", "delete", 4, input="n\n", status=1).stdout
    assert "--yes" in jstotem("games", "delete", 4, input="", status=2).stderr
    assert values(games).games == 9
    jstotem("games", "delete", 4, input="y\n")
    assert values(games).games == 8


def test_any_change_can_be_undone_unless_a_later_one_rests_on_it(games):
    jstotem("games", "delete", 4, "--yes")
    jstotem("players", "rename", "Marc 2", "Marc")
    jstotem("players", "rename", "Marc", "Marcus")
    assert "Undo change 3 first" in jstotem("undo", 2, status=2).stderr
    jstotem("undo", 1)
    assert [row[0] for row in rows(jstotem("undo", "--list"))] == ["2", "3"]
    assert (values(games).games, played(games)["Marcus"]) == (9, 2)


def test_an_undo_never_leaves_two_players_with_one_name(games):
    jstotem("players", "rename", "Sam", "Samuel")
    jstotem("players", "rename", "Marc 2", "Sam")
    assert "Someone else is called Sam now" in jstotem("undo", 1, status=2).stderr


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["players", "rename", "Nobody", "X"], "Nobody called Nobody"),
        (["players", "rename", "Sam", " "], "1 to 24"),
        (["players", "rename", "Sam", "x" * 25], "1 to 24"),
        (["players", "rename", "Sam", "Sam"], "already"),
        (["games", "delete", "6", "--yes"], "no game 6"),
        (["games", "list", "--dir", "missing"], "does not exist"),
        (["games", "move", "3", "Sam", "Eve"], "Sam is not in game 3"),
        (["games", "move", "3", "Zoë", "zoë"], "already"),
        (["games", "move", "4", "Seat 3", "Eve"], "bots keep their games"),
        (["undo"], "Nothing has been changed"),
        (["undo", "7"], "no change 7"),
    ],
)
def test_what_cannot_be_done_is_explained(games, args, message):
    assert message in jstotem(*args, status=2).stderr
    assert "Nothing has been changed" in jstotem("undo", "--list").stdout


def test_the_state_directory_stands_for_its_games(games):
    assert len(rows(jstotem("games", "list", "--dir", games.parent))) == 9

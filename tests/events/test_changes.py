"""The events of scripted games, through the real table's wiring."""

import json

import pytest
from msgspec.json import encode

from jstotem.controller.actions import Command, Prefer, Reply
from jstotem.events.changes import Changes
from tests.support.deals import DUEL
from tests.support.table import Table

NAMES = {1: "Ana", 2: "Ben"}


class Listener:
    def __init__(self, table):
        self._table, self._seen = table, len(table.scenes)
        self._changes = Changes(table.scene)

    def take(self, *types):
        """The events of these types since the last time, as JSON has them."""
        scenes, self._seen = self._table.scenes[self._seen :], len(self._table.scenes)
        events = json.loads(encode([each for scene in scenes for each in self._changes.to(scene)]))
        return [event for event in events if event["type"] in types]


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        table.heard = Listener(table)
        yield table


def test_a_deal_its_cards_and_a_duel_with_its_reason_and_margin(table):
    table.deal(DUEL, names=NAMES)
    deal, play = table.heard.take("deal", "play")
    assert [(p["name"], p["draw"], p["card"]) for p in deal["players"]] == [
        ("Ana", 3, None),
        ("Ben", 3, None),
    ]
    assert play == {"type": "play"}
    table.flip(1, 2)
    assert [event["cards"] for event in table.heard.take("cards")] == [
        [{"seat": 1, "name": "Ana", "card": "7-green"}],
        [{"seat": 2, "name": "Ben", "card": "7-purple"}],
    ]
    table.touch(2, (1, 2, 3, 4), after=300)
    table.touch(1, (6, 7, 8, 9), after=360)
    table.wait(600)
    (call,) = table.heard.take("call", "cards", "taken-back")
    assert (call["number"], call["kind"], call["name"]) == (1, "duel", "Ben")
    assert (call["reason"], call["order_sure"]) == ("first", True)
    assert call["margin_ms"] == pytest.approx(60, abs=2)
    assert call["taken"] == [{"seat": 1, "name": "Ana", "cards": 2}]
    assert [(hand["seat"], hand["late"]) for hand in call["hands"]] == [(2, False), (1, True)]
    assert call["hands"][0]["reaction_ms"] == pytest.approx(420, abs=20)


def test_a_hand_that_lands_after_the_call_gives_it_a_margin_and_is_no_second_call(table):
    table.deal(DUEL)
    table.flip(1, 2)
    table.touch(2, (1, 2, 3, 4))
    table.touch(1, (6, 7, 8, 9), after=150)
    table.wait(400)
    call, update = table.heard.take("call", "call-update", "taken-back")
    assert (call["type"], call["reason"], call["margin_ms"]) == ("call", "alone", None)
    assert (update["type"], update["reason"], update["number"]) == ("call-update", "first", 1)
    assert update["margin_ms"] == pytest.approx(150, abs=2)


def test_a_challenge_takes_a_call_back(table):
    table.deal(DUEL)
    table.flip(1, 2)
    table.grab(1)
    table.heard.take()
    table.act(Command("challenge"))
    table.act(Reply(2))
    table.tap("table")  # confirms the claim
    table.until(lambda scene: scene.call and scene.call.seat == 2)
    question, back, call = table.heard.take("question", "taken-back", "call", "cards", "deal")
    assert (question["kind"], question["challenge"]) == ("who", True)
    assert back == {"type": "taken-back", "number": 1, "reason": "correction"}
    assert (call["number"], call["seat"], call["reason"]) == (1, 2, "claim")


def test_a_pause_hides_the_cards_and_playing_on_turns_none(table):
    table.deal(DUEL)
    table.flip(1)
    table.heard.take()
    table.act(Command("pause"))
    players, pause = table.heard.take("players", "pause")
    assert [player["card"] for player in players["players"]] == [None, None]
    assert pause == {"type": "pause", "reason": "players"}
    table.act(Command("resume"))
    table.until(lambda scene: scene.phase == "play")
    assert table.heard.take("play", "cards", "deal") == [{"type": "play"}]


def test_a_result_the_score_and_a_rematch(table):
    table.deal({1: "7-green", 2: "7-purple 2-purple"}, names=NAMES)
    table.flip(1, 2)
    table.grab(1)
    table.until(lambda scene: scene.phase == "result")
    result, score = table.heard.take("result", "score")
    assert result["places"] == [
        {"seat": 1, "name": "Ana", "place": 1, "points": 1},
        {"seat": 2, "name": "Ben", "place": 2, "points": 0},
    ]
    assert (score["games"], score["players"][0]["wins"]) == (1, 1)
    table.deal(DUEL)
    assert [event["type"] for event in table.heard.take("deal", "taken-back")] == ["deal"]


def test_a_fault_comes_and_goes_with_no_path_in_it(table):
    table.call(table.game_loop.report, "disk", "/home/ana is full")
    table.call(table.game_loop.report, "disk", None)
    assert table.heard.take("fault", "fault-cleared") == [
        {"type": "fault", "kind": "disk"},
        {"type": "fault-cleared", "kind": "disk"},
    ]


def test_the_events_are_the_same_in_every_language(tmp_path):
    def game(language):
        (tmp_path / language).mkdir()
        with Table(tmp_path / language) as table:
            table.act(Prefer(language=language))
            heard = Listener(table)
            table.deal({1: "7-green", 2: "7-purple 2-purple"})
            table.flip(1, 2)
            table.grab(1)
            return heard.take("deal", "cards", "players", "call", "result", "score")

    english = game("en")
    assert english[-1]["type"] == "score"
    assert game("fr") == english

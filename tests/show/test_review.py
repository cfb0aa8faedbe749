import json

import msgspec
import pytest

from jstotem.show.review import Piles, review
from jstotem.show.symbols import card_face
from jstotem.show.words import ENGLISH
from tests.support.evening import REAL_CARDS, SCENARIOS, THREE_PLAYERS, recording


def scenario(name):
    return review(recording((SCENARIOS / f"{name}.jsonl").read_bytes()), False, ENGLISH)


def test_each_call_has_the_table_as_it_stood_before_any_card_moved():
    game = review(recording(THREE_PLAYERS), False, ENGLISH)
    duel, mistake, fast_grab = game.steps
    assert duel.piles == (
        Piles(1, "7-green", draw=1, face_up=1, takes=0),
        Piles(2, "7-purple", draw=1, face_up=1, takes=2),
        Piles(3, None, draw=4, face_up=0, takes=0),
    )
    assert (duel.seconds, duel.photo.why) == (2, "Ana, 4 fingers to 3")
    assert (mistake.kind, mistake.seat, mistake.photo) == ("mistake", 3, None)
    assert "Cleo" in mistake.text
    assert fast_grab.piles[2].top == "fast-grab"
    assert [(p.name, p.place) for p in game.players] == [("Ana", 2), ("Ben", 1), ("Cleo", 3)]


@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.expected.json")), ids=lambda p: p.name)
def test_its_steps_are_the_calls_that_stand(path):
    expected = [(c["call"], c.get("seat")) for c in json.loads(path.read_text())["calls"]]
    assert [(step.kind, step.seat) for step in scenario(path.name.split(".")[0]).steps] == expected


@pytest.mark.parametrize("why", ["fumble", "challenge"])
def test_a_corrected_call_shows_the_table_before_the_call_that_was_taken_back(why):
    (step,) = scenario(why).steps
    assert step.corrected == why
    assert [piles.top for piles in step.piles] == ["7-green", "7-purple"]


def test_a_grab_marked_as_a_mistake_is_one_step():
    assert [step.kind for step in review(recording(REAL_CARDS), False, ENGLISH).steps] == [
        "grab",
        "grab",
        "mistake",
    ]


def test_it_names_no_card_that_was_never_turned():
    text = msgspec.json.encode(review(recording(THREE_PLAYERS), False, ENGLISH))
    assert b"7-green" in text
    assert b"5-green" not in text


@pytest.mark.parametrize("color_blind", [False, True])
def test_it_carries_the_faces_that_the_panels_show(color_blind):
    faces = review(recording(THREE_PLAYERS), color_blind, ENGLISH).faces
    assert bytes.fromhex(faces["7-green"]) == card_face("7-green", color_blind)

import pytest
from msgspec.structs import replace

from jstotem.rules import events
from jstotem.rules.cards import CARDS
from jstotem.show.scene import Banner, Fault, Refused
from jstotem.show.words import ENGLISH, Caption, caption, explain, tell
from tests.show.scenes import (
    ALONE,
    BY_BASE,
    BY_FINGERS,
    FAULTS,
    NAMES,
    REFUSALS,
    SHARE,
    any_scene,
    duel,
    every,
    hand,
    scenario_events,
    table,
)


def test_a_call_gives_its_reason_its_margin_its_cost_and_what_to_press():
    assert caption(table(call=BY_FINGERS, turn=2, may_challenge=True), ENGLISH) == Caption(
        "Ana wins the duel",
        "At the same time as Ben (12\xa0ms apart), but with 4 fingers to 3."
        " Reaction times: 0.51\xa0s against 0.50\xa0s. Ben takes 7 cards.",
        "Ben flips next. Wrong player? Tap the table button to challenge.",
    )


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (ALONE, "First to the totem. Reaction time: 0.50\xa0s."),
        (BY_BASE, "(12\xa0ms apart), but nearer the base"),
        (duel(hand(1, 0, 1), late=(hand(2, 55, 4),)), "First, 55\xa0ms ahead of Ben."),
        (duel(hand(1, 0, 1), late=(hand(None, 55, 4),)), "ahead of the upper hand."),
        (duel(hand(1, 0, 1), hand(2, 0, 1)), "dead heat with Ben"),
        (replace(ALONE, by="claim"), "By the players\N{RIGHT SINGLE QUOTATION MARK} word."),
    ],
)
def test_reasons(call, words):
    assert words in caption(table(call=call), ENGLISH).detail


@pytest.mark.parametrize(("margin_ms", "unsure"), [(0.04, True), (1.6, True), (1.601, False)])
def test_a_margin_within_the_sensors_uncertainty_is_said_to_be(margin_ms, unsure):
    for rings in ((1,), (1, 2)):
        call = duel(hand(1, 0, *rings), hand(2, margin_ms, 1))
        time_decided = len(rings) == 1
        assert ("uncertainty" in tell(call, NAMES, 1600, ENGLISH)) == (unsure and time_decided)
        assert f"{round(margin_ms, 2):g}\xa0ms" in tell(call, NAMES, 0, ENGLISH)


def test_a_share_spells_out_the_offer():
    words = caption(table(prompt=replace(SHARE, selected=1)), ENGLISH)
    assert words.title == "Ana wins, and shares out 5 cards"
    assert words.detail == "On offer: 0 to Ben and 5 to Cho. 9 seconds left."


def test_every_refusal_has_a_sentence_of_its_own_and_leaves_the_hint():
    scenes = [table(turn=1, may_flip=True, explained=Refused(2, why)) for why in REFUSALS]
    said = {caption(scene, ENGLISH).refusal for scene in scenes}
    assert len(said) == len(REFUSALS) and "Ben pressed out of turn." in said
    assert {caption(scene, ENGLISH).hint for scene in scenes} == {"Ana: press your button to flip."}


def test_the_result_names_every_winner():
    scene = table("result", {1: {"place": 3}, 2: {"place": 1}, 3: {"place": 1}})
    assert caption(scene, ENGLISH).title == "Ben and Cho win!"
    assert caption(scene, ENGLISH).detail == "1. Ben, 1. Cho, 3. Ana."


def test_a_caption_never_holds_the_pairing_code():
    assert "0719" not in repr(caption(table("lobby", banner=Banner("code", "071958")), ENGLISH))


def test_any_scene_has_a_caption_that_does_not_depend_on_the_cards():
    for scene in map(any_scene, range(3000)):
        words = caption(scene, ENGLISH)
        assert words.title
        assert "{" not in repr(words)
        same = tuple(replace(seat, top=seat.top and "7-green") for seat in scene.seats)
        assert caption(replace(scene, seats=same), ENGLISH) == words


def test_every_event_of_the_scenarios_is_told_in_a_sentence():
    for event in every(events.Event):
        sentence = tell(event, NAMES, 0, ENGLISH)
        if not isinstance(event, events.OnDuty):
            assert sentence[0].isupper(), event
            assert sentence.endswith("."), event


def test_a_game_told():
    told = [tell(event, NAMES, 0, ENGLISH) for event in scenario_events()["fumble"]]
    assert told[0].startswith("Ana flips: ")
    assert told[-2] == "A fumble: the grab is taken back."
    assert " knocked the totem over. Theirs was the last hand to let go. " in told[-1]


def test_a_name_stays_as_it_was_typed():
    name = "{name} <b>%s"
    assert tell(ALONE, {1: name}, 0, ENGLISH).startswith(f"{name} wins the duel")
    assert (
        caption(table(seats={1: {"name": name}}, turn=1, may_flip=True), ENGLISH).title
        == f"{name}'s turn"
    )
    assert [ENGLISH.seat_name(seat, {1: name, 2: ""}) for seat in (1, 2, 3)] == [
        name,
        "Seat 2",
        "Seat 3",
    ]


def test_every_card_and_fault_has_words_of_its_own():
    assert len({ENGLISH.card_name(card) for card in CARDS}) == len(CARDS)
    assert len({explain(Fault(kind), ENGLISH) for kind in FAULTS}) == len(FAULTS)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (Fault("totem-version", "hub"), "jstotem flash hub"),
        (Fault("totem-version", "totem"), "jstotem flash totem"),
        (
            Fault("stuck-button", switches=("table", 3)),
            "the table button and the button of seat 3.",
        ),
        (Fault("damaged-file", "games/7.damaged"), "set aside as games/7.damaged"),
        (Fault("leds", "bad {thing}"), "Details: bad {thing}."),
    ],
)
def test_a_fault_is_explained_with_its_detail(fault, words):
    assert words in explain(fault, ENGLISH)


def test_a_right_to_left_name_is_set_apart_from_its_sentence():
    assert tell(BY_FINGERS, {1: "محمد"}, 0, ENGLISH).startswith("\u2068محمد\u2069 wins the duel")

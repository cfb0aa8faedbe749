from random import Random

import pytest
from msgspec.structs import replace

from jstotem.rules import events
from jstotem.rules.cards import CARDS
from jstotem.show import sounds
from jstotem.show.cues import Cue, cues_for, phrases
from jstotem.show.scene import Banner, Fault, LessonScene, Signal
from jstotem.show.words import ENGLISH
from tests.show.scenes import (
    ALONE,
    BY_BASE,
    BY_FINGERS,
    FAULTS,
    KNOCK_OVER,
    MISTAKE,
    NAMES,
    OPTIONS,
    SHARE,
    SIGNALS,
    any_scene,
    duel,
    every,
    hand,
    table,
)


@pytest.mark.parametrize(
    ("call", "cue"),
    [
        (ALONE, Cue("win", ("Ana", "wins the duel"))),
        (BY_FINGERS, Cue("win-fingers", ("Ana", "four fingers to three"))),
        (BY_BASE, Cue("win-base", ("Ana", "nearest the base"))),
        (duel(hand(1, 0, 1), hand(2, 1, 1)), Cue("win", ("Ana", "wins by a hair"))),
        (MISTAKE, Cue("mistake", ("Ana", "mistake"))),
        (KNOCK_OVER, Cue("knock-over", ("Ana", "knocked it over"))),
    ],
)
def test_calls(call, cue):
    assert cues_for([call], table(call=call), ENGLISH) == [replace(cue, about="call")]


def test_a_call_a_going_out_and_the_end_do_not_pile_up():
    batch = [BY_BASE, events.WentOut(0, 1, 1), events.GameOver(0, {1: 1, 2: 2})]
    assert cues_for(batch, table("result"), ENGLISH) == [
        Cue("game-over", ("Ana", "nearest the base"), "call"),
        Cue(None, ("Ana", "wins the game"), "mode"),
    ]


def test_what_was_taken_back_is_not_announced():
    batch = [ALONE, events.GameOver(0, {1: 1}), events.TakenBack(0, "fumble", 0), KNOCK_OVER]
    assert cues_for(batch, table(fumbled=True), ENGLISH) == [
        Cue("knock-over", ("Ana", "fumbled"), "call")
    ]


def test_a_fault_and_the_pause_it_causes_are_said_once():
    fault = Fault("totem-silent")
    scene = table("paused", pause_reason=fault.kind, faults=(fault,))
    assert cues_for([Signal("fault", fault=fault), Signal("paused")], scene, ENGLISH) == [
        Cue("fault", ("The totem went silent",), "mode")
    ]


def test_a_warning_makes_no_noise_while_hands_are_waiting():
    assert cues_for([Signal("fault", fault=Fault("disk"))], table(on_duty=True), ENGLISH) == []


def test_every_flip_sounds_the_same():
    for card in CARDS:
        scene = table(seats={1: {"top": card}, 2: {"top": "7-green"}}, on_duty=True)
        batch = [events.Revealed(0, 1, {1: card}), events.ArrowActs(0, 1, card)]
        assert cues_for(batch, scene, ENGLISH) == [Cue("flip")]


@pytest.mark.parametrize(
    ("kind", "scene", "speech"),
    [
        ("banner", table("lobby", banner=Banner("code", "070")), "The code is zero seven zero"),
        (
            "banner",
            table("lobby", banner=Banner("address", "1.2:8")),
            "The address is one dot two port eight",
        ),
        (
            "set",
            table("lobby", menu="children", options=replace(OPTIONS, children=True)),
            "Children's preset on",
        ),
        ("menu", table("lobby", menu="shut-down"), "Shut down"),
        ("option", table(prompt=replace(SHARE, selected=1)), "All to Cho"),
        ("lesson", table(lesson=LessonScene("duel", "flip", 2, 1, 4)), "Ben press your button"),
    ],
)
def test_what_needs_no_screen_is_spoken(kind, scene, speech):
    [cue] = cues_for([Signal(kind)], scene, ENGLISH)
    assert " ".join(cue.speech) == speech


def test_cues_use_every_sound_and_only_phrases_that_were_prepared():
    prepared, heard, rng = phrases(NAMES, ENGLISH), set(), Random(1)
    by_kind = [every(kind) for kind in events.Event.__subclasses__() if every(kind)]
    by_kind += [[call for call in every(events.Call) if call.by in ("fingers", "base")]]
    for scene in map(any_scene, range(3000)):
        signal = Signal(rng.choice(SIGNALS), rng.randint(1, 8), Fault(rng.choice(FAULTS)))
        event = rng.choice(rng.choice(by_kind))
        for batch in ([signal], [event], [event, signal], [events.OnDuty(0)]):
            for cue in cues_for(batch, scene, ENGLISH):
                assert set(cue.speech) <= prepared
                heard.add(cue.sound)
    assert heard - {None} == sounds.NAMES

"""A table whose only lights are a plain LED at each seat, read from the pins."""

from itertools import pairwise

import pytest

from jstotem.config import schema
from tests.support.table import Table

PINS = (10, 9, 11)
DRAW = {1: "7-green 1-green 2-green", 2: "7-orange 3-green 4-green", 3: "8-green 5-green 6-green"}


@pytest.fixture
def table(tmp_path):
    buttons = schema.Buttons(backend="mock", seats=(5, 6, 12))
    with Table(tmp_path, buttons=buttons, leds=schema.Leds(enabled=False, plain=PINS)) as table:
        yield table


def watch(table, ms=1000):
    """What someone who looks for so long would say of each LED."""
    seen = []
    for _ in range(ms // 50):
        seen.append([bool(table.contacts.factory.pin(pin).state) for pin in PINS])
        table.wait(50)
    return [describe(states, ms) for states in zip(*seen, strict=True)]


def describe(states, ms):
    changes = sum(a != b for a, b in pairwise(states))
    if not changes:
        return "on" if states[0] else "off"
    if sum(states) < len(states) / 5:
        return "wink"
    return "quick" if changes > 3 * ms / 1000 else "slow"


def test_the_lobby_shows_who_has_joined_and_no_chain_is_missed(table):
    table.tap(2)
    assert watch(table, 3000) == ["wink", "on", "wink"]
    assert (table.faults, table.spi.frames) == ([], [])


def test_turns_a_win_and_a_mistake(table):
    table.deal(DRAW)
    assert watch(table) == ["on", "off", "off"]
    table.flip(1, 2)
    table.grab(1, ms=100)
    assert watch(table) == ["quick", "off", "off"]
    table.until(lambda scene: scene.may_flip)
    assert watch(table) == ["off", "on", "off"]
    table.flip(2)
    table.grab(3, ms=100)
    assert watch(table) == ["on", "on", "quick"]


def test_a_question_that_nobody_answers_and_then_the_next_turn(table):
    table.deal(DRAW)
    table.flip(1, 2)
    table.grab(None, ms=100)
    assert watch(table, 2000) == ["slow"] * 3
    table.until(lambda scene: not scene.prompt)
    table.wait(400)
    assert watch(table) == ["off", "off", "on"]


def test_a_pause_winks_and_the_leds_go_out_with_the_table(table):
    table.deal(DRAW)
    table.hold("table")
    assert watch(table, 3000) == ["wink"] * 3
    table.tap("table")
    table.until(lambda scene: scene.may_flip)
    lit = table.contacts.factory.pin(PINS[0])
    assert lit.state
    table.real.plain_leds.close()
    assert not lit.state

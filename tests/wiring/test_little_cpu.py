"""What keeps a slow processor free, and the game fair when it is not."""

from unittest.mock import patch

import pytest

from jstotem.sensing.readings import Edge, Touches
from tests.support.deals import DUEL
from tests.support.pairs import log_calls
from tests.support.table import Table
from tests.support.ticking import Phone


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        table.deal(DUEL)
        table.until(lambda scene: scene.may_flip)
        yield table


def wakes_in_a_second(table):
    sources = table.game_loop.sources
    with patch.object(sources, "release", wraps=sources.release) as release:
        table.wait(1000)
    return release.call_count


def test_heartbeats_that_nobody_waits_for_wake_nothing_and_are_all_heard(table):
    link = table.game_loop.sensor.link
    before = link.good_lines
    assert wakes_in_a_second(table) <= 6
    table.call(table.game_loop.wake)
    assert link.good_lines - before >= 235 and table.now_us - link.heard_until < 5000


def test_nor_do_a_phones_ticks(table):
    for seat in (1, 2):
        table.call(Phone, table.game_loop, seat, 5)
    table.wait(1000)
    assert wakes_in_a_second(table) <= 8


def test_an_edge_keeps_its_place_when_the_whole_process_was_stopped(table):
    """The loop comes back before the thread that delivers edges."""
    sensed, pressed_at = log_calls(table.game_loop.controller, "sense"), table.now_us + 5000
    table.touch(2, [3, 4], after=7)
    table.loop.now += 0.09
    table.loop.call_later(0.001, table.contacts.switch, 1, pressed_at, True)
    table.wait(30)
    assert [type(each) for each in sensed] == [Edge, Touches]
    assert table.game_loop.sources.late_edges == 0


def test_an_edge_keeps_its_place_when_only_its_own_thread_was_kept_waiting(table):
    sensed, pressed_at = log_calls(table.game_loop.controller, "sense"), table.now_us
    with patch.object(table.contacts.pin(1), "_get_state", return_value=False):
        table.touch(2, [3, 4], after=2)
        table.wait(40)
        assert sensed == []
    table.call(table.contacts.switch, 1, pressed_at, True)
    table.wait(5)
    assert [type(each) for each in sensed] == [Edge, Touches]
    assert table.game_loop.sources.late_edges == 0


def test_a_tap_counts_though_it_was_over_before_its_first_edge_came(table):
    pressed_at = table.now_us
    table.loop.now += 0.08
    with patch.object(table.contacts.pin(1), "_get_state", return_value=True):
        table.call(table.contacts.switch, 1, pressed_at, True)
        table.wait(5)
    table.call(table.contacts.switch, 1, pressed_at + 70_000, False)
    table.wait(20)
    assert table.seat(1).top == "7-green"


def test_an_edge_that_never_comes_holds_the_game_once_and_briefly(table):
    sensed = log_calls(table.game_loop.controller, "sense")
    with patch.object(table.contacts.pin(1), "_get_state", return_value=False):
        table.touch(2, [3, 4])
        table.wait(60)
        assert len(sensed) == 1
        table.touch(2, [3, 4, 5])
        table.wait(20)
        assert len(sensed) == 2


def test_a_machine_that_is_always_late_still_gets_on(table):
    table.call(table.contacts.switch, 1, table.now_us, True)
    for _ in range(3):
        table.loop.now += 0.03
        table.wait(0)
    assert table.seat(1).top == "7-green"


def test_the_leds_make_way_from_a_press_until_its_card_is_with_them(table):
    ways = []
    table.game_loop.make_way = lambda on: ways.append((on, table.seat(1).top, table.now_us))
    pressed_at = table.now_us
    table.tap(1)
    assert [way[:2] for way in ways] == [(True, None), (False, "7-green")]
    assert ways[0][2] == pressed_at

"""A whole game through `jstotem run`'s own wiring. The players see only the LEDs."""

import pytest

from jstotem.config import schema
from jstotem.drivers import audio
from jstotem.rules.cards import ARROWS, CARDS, FAST_GRAB, SYMBOL_OF
from jstotem.rules.events import standing_calls
from jstotem.rules.replay import replay
from jstotem.show.symbols import card_face
from tests.support.audio import Tape, eventually
from tests.support.pixels import shows
from tests.support.table import Table

PLAYERS = (2, 5, 7)


def cards_on_the_panels(table):
    panels = table.lit().panels
    return {
        seat: card
        for seat in PLAYERS
        for card in CARDS
        if shows(panels[seat], card_face(card, False))
    }


def duellists(cards, flipped):
    symbol = SYMBOL_OF.get(cards.get(flipped))
    return [seat for seat in cards if symbol and SYMBOL_OF.get(cards[seat]) == symbol]


def riot(table, first, second, first_rings, second_rings):
    table.touch(first, first_rings[:1], after=300)
    table.touch(first, first_rings, after=315)
    table.touch(second, second_rings, after=325)
    table.touch(first, (), after=900)
    table.touch(second, (), after=900)
    table.wait(450)
    return table.scene.call


def by_fingers(table, first, second):
    call = riot(table, first, second, (1, 2), (5, 6, 7))
    assert (call.kind, call.seat, call.by) == ("duel", second, "fingers")
    return table.lit().panels[second]


def by_base(table, first, second):
    call = riot(table, first, second, (5, 6, 7), (1, 2, 3))
    assert (call.kind, call.seat, call.by) == ("duel", second, "base")
    return table.lit().panels[second]


def knock_over(table, first, _):
    table.touch(first, (8,), after=300)
    table.tilt(True, after=320)
    table.touch(first, (), after=330)
    table.tilt(False, after=1200)
    table.wait(600)
    assert (table.scene.call.kind, table.scene.call.seat) == ("knock-over", first)
    return table.lit().panels[first]


def play_out(table, specials):
    """Seat 2 is the quickest, so the game comes to an end."""
    verdicts = []
    while table.scene.phase != "result":
        table.until(lambda s: s.phase == "result" or (s.may_flip and not s.hands and not s.tilted))
        if table.scene.turn is None or table.scene.waiting == "all-flip" or table.scene.prompt:
            table.wait(500)
            continue
        flipper = table.scene.turn
        if table.scene.waiting != FAST_GRAB:
            table.tap(flipper)
        cards = cards_on_the_panels(table)
        if table.scene.on_duty:
            assert cards == {seat.seat: seat.top for seat in table.scene.seats if seat.top}
        rivals = duellists(cards, flipper)
        if table.scene.waiting == FAST_GRAB:
            table.grab(2)
        elif len(rivals) == 2 and specials and cards[flipper] not in ARROWS:
            verdicts.append(specials.pop()(table, *rivals))
        elif rivals[1:]:
            table.grab(min(rivals))
    return verdicts


@pytest.mark.long
def test_a_game_from_the_lobby_to_the_rematch(tmp_path, monkeypatch):
    tape = Tape(tmp_path / "played.raw", monkeypatch)
    monkeypatch.setattr(audio, "STALE_S", 1000)  # the mixer alone runs on the real clock
    with Table(tmp_path, sound=schema.Sound(volume=100, voice=False), seed=3) as table:
        assert table.real.speaker.ready.wait(60)
        assert tape.peak() == 0
        table.tap(PLAYERS[0])
        joined = tape.wait_for(table.cues[-1].sound)
        for seat in PLAYERS[1:]:
            table.tap(seat)
        table.tap("table")
        assert [table.seat(seat).draw for seat in PLAYERS] == [26, 26, 26]
        table.until(lambda scene: scene.phase == "play")

        verdicts = play_out(table, [knock_over, by_base, by_fingers])

        assert len({tuple(panel) for panel in verdicts}) == 3, "each reason has its own picture"
        game, events = replay(table.recorded())
        assert game.table == table.game_loop.controller.game.table
        assert game.table.over and table.seat(game.table.out[0]).place == 1
        calls = standing_calls(events)
        assert {"fingers", "base", "first"} <= {call.by for call in calls}
        assert [call.kind for call in calls].count("knock-over") == 1
        assert "mistake" not in [call.kind for call in calls]
        assert len({cue.sound for cue in table.cues}) >= 8
        assert eventually(lambda: any(tape.raw()[joined + 4 * 44_100 :]))
        assert table.game_loop.sources.late_edges == 0
        assert not any(scene.faults for scene in table.scenes)

        table.hold("table")
        assert table.scene.phase == "count-in"
        table.recorded()
        assert sorted(path.name for path in table.games.glob("*.jsonl")) == [
            "000001.jsonl",
            "000002.jsonl",
        ]

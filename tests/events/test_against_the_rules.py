"""In random play, the events made from the Scene agree with what the rules say happened."""

from collections import Counter

import pytest

from jstotem.controller.controller import Controller
from jstotem.events import types
from jstotem.events.changes import Changes
from jstotem.rules.events import Revealed
from tests.controller.test_monkey import Monkey


class Ledger:
    """What a program would know that had only the events."""

    def __init__(self, table, seen):
        self.table, self.seen = table, seen
        self.scene = None
        self.changes = self.session = None
        self.calls = []

    def note(self, scene, happenings):
        session, last = self.table.game, self.session
        self.session = session
        standing = [(c.kind, c.seat) for c in session.calls] if session else []
        if self.changes is None:
            self.changes, self.calls = Changes(scene), standing
            return
        events = self.changes.to(scene)
        self.seen.update(event.type() for event in events)
        if not scene.lesson and not scene.call and len(standing) > len(self.calls):
            # Cards that turn in the same instant hide a void call from the players too.
            assert standing[-1] == ("void", None)
            self.calls.append(standing[-1])
        for event in events:
            match event:
                case types.Deal() | types.Lobby():
                    self.calls = []
                case types.CallUpdate():
                    self.calls[event.number - 1] = (event.kind, event.seat)
                case types.Call():
                    self.calls.append((event.kind, event.seat))
                    assert event.number == len(self.calls)
                case types.TakenBack():
                    assert event.number == len(self.calls)
                    self.calls.pop()
        if scene.lesson:
            return
        assert self.calls == standing
        dealt = any(isinstance(event, types.Deal) for event in events)
        assert dealt == (session is not None and session is not last)
        flips = [each.cards for each in happenings if isinstance(each, Revealed)]
        turned = {c.seat: c.card for e in events if isinstance(e, types.Cards) for c in e.cards}
        tops = {seat.seat: seat.top for seat in scene.seats}
        assert turned == {
            s: card for cards in flips for s, card in cards.items() if tops[s] == card
        }


@pytest.mark.long
def test_the_events_keep_a_program_in_step(monkeypatch):
    seen, ledgers, take_scene = Counter(), {}, Controller.take_scene

    def look(table):
        scene, happenings = take_scene(table)
        ledgers.setdefault(table, Ledger(table, seen)).note(scene, happenings)
        return scene, happenings

    def then_look(method):
        """As the game loop does, which shows the table after each input and each deadline."""

        def step(table, *args):
            if method.__name__ == "advance":
                while table.deadline is not None and table.deadline < args[0]:
                    method(table, table.deadline)
                    look(table)
            method(table, *args)
            look(table)

        return step

    monkeypatch.setattr(Controller, "take_scene", look)
    for name in ("sense", "advance", "act"):
        monkeypatch.setattr(Controller, name, then_look(getattr(Controller, name)))
    for seed in range(4):
        monkey = Monkey(seed, Counter())
        for _ in range(300):
            monkey.step()
    assert {"deal", "cards", "call", "question", "result", "lobby"} <= set(seen)

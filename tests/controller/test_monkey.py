"""Anything, at any time: no crash, and the live game always agrees with its recording."""

from collections import Counter
from random import Random
from typing import get_args

import msgspec
import pytest

from jstotem.config import schema
from jstotem.controller import actions
from jstotem.controller.modes import Mode
from jstotem.controller.outbox import KeepPreferences, Record, StartRecording
from jstotem.preferences import Preferences
from jstotem.rules import recording
from jstotem.rules.replay import replay
from jstotem.sensing.readings import Edge, Lost, Plates
from jstotem.sensing.source import Abilities
from jstotem.show.cues import cues_for
from jstotem.show.picture import paint
from jstotem.show.words import ENGLISH, caption
from jstotem.sources.pico import lines, masks
from jstotem.virtual.bots import tempted
from jstotem.web.view import view
from tests.support.controller import bare_controller
from tests.support.deals import begin, scripted

TIMES = [key for key in schema.Settings.__struct_fields__ if key.endswith("_ms")]
CARDS = ["1-green", "1-orange", "2-green", "5-orange", "all-flip", "fast-grab", "color-match"]
COMMANDS = get_args(actions.Command.__annotations__["name"])


class Monkey:
    def __init__(self, seed, seen):
        self.rng = rng = Random(seed)
        self.config = schema.Config(
            buttons=schema.Buttons(seats=schema.Buttons().seats[: rng.choice((2, 3, 8))], tilt=25),
            leds=schema.Leds(
                panel=rng.random() < 0.7, strip=rng.choice((1, 8)), ring=rng.choice((0, 3, 16))
            ),
        )
        self.now, self.file, self.preferences, self.seen = 10**9, b"", Preferences(), seen
        self.restart()

    def restart(self):
        self.table = bare_controller(
            self.config, Abilities(True, True, 1600), self.preferences, self.rng, self.now
        )
        self.down = set()
        if self.file and not (last := recording.parse(self.file, "game").recording).ended:
            self.table.take_up(last)
        self.rest()

    def look(self):
        for order in self.table.take_orders():
            match order:
                case StartRecording():
                    self.file = recording.header_line(order.recording)
                case Record():
                    self.file += recording.input_line(order.move)
                case KeepPreferences():
                    self.preferences = order.preferences
        scene, happenings = self.table.take_scene()
        self.scene = scene
        picture = paint(scene, self.config.leds, self.now)
        assert picture.changes_at is None or picture.changes_at > self.now
        assert caption(scene, ENGLISH).title and msgspec.json.encode(view(scene, ENGLISH))
        assert sum(bool(cue.sound) for cue in cues_for(happenings, scene, ENGLISH)) <= 1
        self.seen[self.table.mode] += 1

    def wait(self, ms):
        self.now += ms * 1000
        self.table.advance(self.now)

    def sense(self, sensed):
        self.table.sense(self.now, sensed)

    def touch(self, *seats, tilted=False):
        pads = (self.rng.getrandbits(20) if seat in seats else 0 for seat in range(1, 10))
        self.sense(masks.touches(tuple(pads), lines.TILTED * tilted))

    def rest(self):
        self.touch()
        self.sense(Plates(frozenset(range(1, 9)), True, True))
        self.sense(Edge("tilt", False))

    def toggle(self, switch):
        self.down ^= {switch}
        self.sense(Edge(switch, switch in self.down))

    def push(self, switch, ms):
        self.toggle(switch)
        self.wait(ms)
        self.toggle(switch)

    def play_on(self):
        self.rest()
        self.look()
        rng, scene, game = self.rng, self.scene, self.table.game
        if scene.shutting_down:
            self.restart()
        elif scene.phase == "lobby" and rng.random() < 0.5:
            draw = {s: " ".join(rng.choices(CARDS, k=rng.randint(1, 5))) for s in self.config.seats}
            begin(self.table, scripted(draw))
        elif scene.phase == "lobby":
            for seat in self.config.seats:
                self.table.act(actions.Sit(seat, "person"))
            self.table.act(actions.Command(rng.choice(("deal", "lesson"))))
        elif scene.phase != "play":
            self.push("table", rng.choice((50, 50, 1100)))
            self.wait(3000)
        elif prompt := scene.prompt:
            self.push(prompt.seat or rng.choice(self.config.seats), rng.choice((50, 1100)))
        elif game and scene.on_duty and (sure := sorted(tempted(game.view)[0])):
            self.touch(rng.choice(sure))
            self.wait(90)
        else:
            self.wait(1600)
            self.push(scene.turn or 1, 50)

    def change_rules(self):
        rng = self.rng
        rules = {key: rng.choice((0, 0.001, 500, 86_400_000)) for key in rng.sample(TIMES, 3)}
        rules |= {"tie_ms": 0, "cards": rng.choice(("real", "virtual"))}
        self.table.act(actions.Prefer(children=rng.random() < 0.2, rules=rules, reset_rules=True))

    def step(self):
        rng, act = self.rng, self.table.act
        seat, switch = rng.randint(1, 8), rng.choice(["table", "table", *self.config.seats])
        deeds = [
            (40, self.play_on),
            (10, lambda: self.wait(rng.choice((0, 80, 200, 2000, 21_000)))),
            (10, lambda: self.push(switch, rng.choice((30, 800, 1100)))),
            (3, lambda: self.toggle(switch)),
            (10, lambda: self.touch(*rng.sample(range(1, 10), rng.randint(0, 3)))),
            (4, lambda: self.touch(tilted=True)),
            (1, lambda: self.sense(Edge("tilt", True))),
            (2, lambda: self.sense(Plates(frozenset({seat}), True, rng.random() < 0.8))),
            (1, lambda: self.sense(Lost(rng.choice(("totem-absent", "totem-rebooted"))))),
            (7, lambda: act(actions.Command(rng.choice(COMMANDS)))),
            (2, lambda: act(actions.Sit(seat, rng.choice(("person", "bot", "nobody"))))),
            (2, lambda: act(actions.Reply(seat, rng.choice((None, "duel", "arrow"))))),
            (1, lambda: act(actions.Reply(seat, share={rng.randint(1, 8): rng.randint(0, 3)}))),
            (1, lambda: act(actions.Player(seat, rng.choice(("", "{0}%s<b>", "Seat 2")), 75))),
            (1, lambda: act(actions.Reply(seat, by=rng.randint(1, 8)))),
            (1, lambda: self.table.allow_for_speech(2_000_000)),
            (2, lambda: act(actions.Break(seat, rng.random() < 0.5))),
            (1, lambda: act(actions.NameWinner(seat))),
            (1, lambda: act(actions.Reply(seat, "arrow", final=False))),
            (2, self.change_rules),
            (1, self.restart),
        ]
        rng.choices(deeds, [weight for weight, _ in deeds])[0][1]()
        self.look()


@pytest.mark.parametrize("first", [0, 100])
def test_monkeys(first):
    seen = Counter()
    for seed in range(first, first + 30):
        monkey = Monkey(seed, seen)
        for step in range(300):
            monkey.step()
            if step % 20 == 0 and (live := monkey.table.game):
                replayed, _ = replay(recording.parse(monkey.file, "game").recording)
                assert replayed.table == live.table
    assert set(seen) >= set(Mode) - {Mode.SHUTTING_DOWN}

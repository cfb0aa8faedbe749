"""Evenings of people who lift, mash, lean, leave and pause at any moment."""

from collections import Counter
from random import Random

import pytest

from jstotem.config import schema
from jstotem.controller.actions import Break, Command, NameWinner, Reply, Sit
from jstotem.controller.modes import Mode
from jstotem.preferences import Preferences
from jstotem.rules.events import Revealed
from jstotem.sensing.readings import Edge, Plates, Touches, spots
from jstotem.sensing.source import Abilities
from jstotem.show.scene import Signal
from tests.support.controller import bare_controller
from tests.support.deals import begin, scripted

SEATS = (1, 2, 3, 4)
CARDS = ["1-green", "1-orange", "2-green", "2-purple", "5-orange", "all-flip", "fast-grab"]


def offers(scene):
    """Every control that the page shows as usable."""
    if scene.checkup:
        return [Command("end-checkup")]
    paused, prompt = scene.phase == "paused", scene.prompt
    commands = {
        "deal": scene.may_deal and not scene.finale,
        "lesson": scene.may_teach and not scene.finale,
        "pause": scene.phase in ("play", "count-in") and not scene.lesson,
        "resume": scene.may_resume,
        "lobby": scene.phase in ("paused", "result") or scene.lesson or scene.finale,
        "challenge": scene.may_challenge,
        "mistake": scene.may_mark,
        "confirm": prompt and prompt.challenge and prompt.seat,
        "withdraw": prompt and prompt.challenge,
        "test-seats": scene.may_test_seats,
        "calibrate": scene.may_calibrate,
    }
    found = [Command(name) for name, offered in commands.items() if offered]
    for seat in scene.seats:
        found += [Break(seat.seat, True)] * seat.may_sit_out
        found += [Break(seat.seat, False)] * seat.may_come_back
        found += [Sit(seat.seat, "nobody")] * seat.may_leave
        if paused and scene.real_cards and scene.may_finish and seat.joined and not seat.left:
            found.append(NameWinner(seat.seat))
    found += [Reply(seat) for seat in scene.claimants]
    if prompt:
        found += [Reply(seat) for seat in prompt.claimants]
        for option in prompt.options:
            answer = {"share" if isinstance(option, dict) else "choice": option}
            found.append(Reply(prompt.seat, **answer))
    return found


class Evening:
    def __init__(self, seed, seen):
        self.rng, self.seen, self.now = Random(seed), seen, 10**9
        config = schema.Config(buttons=schema.Buttons(seats=schema.Buttons().seats[:5]))
        abilities = Abilities(names_hands=seed % 3 > 0, feels_tilt=True, uncertainty_us=1600)
        self.table = bare_controller(config, abilities, Preferences(), self.rng, self.now)
        self.cards = "real" if seed % 4 == 0 else "virtual"
        self.dead_plates = {4} if seed % 2 else set()
        self.flips = 0
        self.sense(Touches())
        self.cover(*SEATS)
        self.deal()

    def deal(self):
        draw = {s: " ".join(self.rng.choices(CARDS, k=self.rng.randint(2, 6))) for s in SEATS}
        begin(self.table, scripted(draw, cards=self.cards))
        self.look()

    def look(self):
        self.table.take_orders()
        self.scene, happenings = self.table.take_scene()
        self.flips += sum(isinstance(each, Revealed) for each in happenings)
        self.seen[self.table.mode] += 1
        return [each.kind for each in happenings if isinstance(each, Signal)]

    def wait(self, ms):
        self.now += ms * 1000
        self.table.advance(self.now)
        self.look()

    def sense(self, sensed):
        self.table.sense(self.now, sensed)

    def cover(self, *seats):
        self.sense(Plates(frozenset(seats) - self.dead_plates, locked=True, calibrated=True))

    def push(self, switch, ms=60):
        self.sense(Edge(switch, True))
        self.wait(ms)
        self.sense(Edge(switch, False))
        self.wait(30)

    def gesture(self):
        """With no menu open and nothing asked for twice, it must lose nothing."""
        game, before = self.table.game, self.scene
        armed = before.menu or before.naming or before.again
        self.push(
            self.rng.choice(("table", "table", 5, *SEATS)), self.rng.choice((60, 850, 1100, 4000))
        )
        if game is None or armed:
            return
        assert [s.seat for s in self.scene.seats if s.left and self.table.game is game] == [
            s.seat for s in before.seats if s.left and self.table.game is game
        ]
        if self.table.game is not game:
            assert before.phase == "result" and self.scene.phase != "lobby"  # a rematch
            assert self.scene.score.games == before.score.games

    def mash(self):
        seat = self.rng.choice(SEATS)
        for _ in range(self.rng.randint(2, 6)):
            self.push(seat)

    def grab(self):
        seat, low = self.rng.choice(SEATS), self.rng.randrange(7)
        rings = spots(range(low, low + 3))
        self.sense(Touches({seat: rings}) if self.rng.random() < 0.7 else Touches(unnamed=rings))
        self.wait(self.rng.choice((30, 200, 900)))
        if self.rng.random() < 0.15:
            self.sense(Touches(tilted=True))
            self.wait(400)
        self.sense(Touches())
        self.wait(10)

    def use_the_page(self):
        action = self.rng.choice(offers(self.scene))
        self.table.act(action)
        assert "refused" not in self.look(), (action, self.scene.explained)
        self.seen[type(action)] += 1

    def behave(self):
        """One sensible step towards the next flip, with the buttons alone. No plate comes back."""
        scene, mode = self.scene, self.table.mode
        away = [seat.seat for seat in scene.seats if seat.may_come_back]
        missing = [s.seat for s in scene.seats if s.seat in SEATS and not s.joined]
        if mode == Mode.SHUTTING_DOWN:
            self.flips += 1  # they asked for it, through the menu
        elif mode == Mode.MENU:
            self.push(1)
        elif mode == Mode.PAUSED and away and not scene.may_resume:
            self.push(away[0], 1100)
        elif mode == Mode.LOBBY and missing:
            self.push(missing[0])
        elif mode in (Mode.LOBBY, Mode.PAUSED, Mode.NAMING, Mode.FINALE, Mode.CHECKUP):
            self.push("table")
        elif mode == Mode.RESULT:
            for switch in ("table",) if scene.may_deal else (1, 2, 3, 4):
                self.push(switch, 1100 if scene.may_deal else 60)
        elif mode == Mode.LESSON:
            self.push("table", 1100)
        elif scene.waiting == "fast-grab" and scene.on_duty:
            self.grab()
        elif scene.prompt and scene.prompt.claimants and not scene.prompt.seat:
            self.push(scene.prompt.claimants[0], 1100)
        elif scene.phase == "play" and not scene.prompt:
            self.push(
                scene.turn
                or next(s.seat for s in scene.seats if s.joined and not (s.left or s.away))
            )
        self.wait(1000)

    def play(self, on_the_page):
        rng = self.rng
        deeds = [
            (6, self.behave),
            (6, self.gesture),
            (1, self.mash),
            (3, self.grab),
            (2, lambda: self.cover(*rng.sample(SEATS, rng.randint(2, 4)))),
            (2, lambda: self.wait(rng.choice((200, 2500, 12_000)))),
            (6 * on_the_page, self.use_the_page),
        ]
        for _ in range(25):
            if self.table.mode != Mode.SHUTTING_DOWN:
                self.look()
                rng.choices(deeds, [weight for weight, _ in deeds])[0][1]()
        flips = self.flips
        for _ in range(40):
            if self.flips == flips:
                self.behave()
        assert self.flips > flips, f"stuck in {self.table.mode}: {self.scene}"
        if self.scene.phase == "lobby" or rng.random() < 0.1:
            self.deal()


@pytest.mark.parametrize("on_the_page", [False, True], ids=["buttons alone", "with the page"])
def test_nothing_is_lost_nothing_sticks_and_every_offer_is_accepted(on_the_page):
    seen = Counter()
    for seed in range(24):
        evening = Evening(seed, seen)
        for _ in range(8):
            evening.play(on_the_page)
    assert {Mode.PAUSED, Mode.RESULT, Mode.WHO, Mode.CHALLENGE, Mode.MENU} <= set(seen)
    assert not on_the_page or {Break, Command, NameWinner, Reply, Sit} <= set(seen)

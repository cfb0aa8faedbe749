"""Seeded evenings in which people come and go, checked against a ledger of who really played.

The ledger knows people as objects, and nothing of ids, edits or the guest list.
"""

from collections import Counter
from itertools import count
from random import Random

import pytest

from jstotem.config.schema import Buttons, Web
from jstotem.controller import lobby
from jstotem.controller.actions import Command, Player, Sit
from jstotem.records import changes
from jstotem.storage.records import Records
from jstotem.web.moves import Press
from tests.support.deals import scripted
from tests.support.records import edit, values
from tests.support.table import Table

BUTTONS, SEATS = (1, 2, 3), range(1, 7)
SECTIONS = {"buttons": Buttons(backend="mock", seats=(5, 6, 12)), "web": Web(port=0)}
FIRST_NAMES = ("Sam", "Zoë", "O'Brien", "Łukasz", "Chloe", "Finn", "Cy")
STEPS = 45


class Person:
    def __init__(self, name=""):
        self.name = name


class Game:
    def __init__(self, number, people):
        self.number, self.people = number, people
        self.playing = set(people)
        self.places, self.tonight, self.deleted = {}, True, False


def short_deal(seats, settings, rng, **_):
    """The first seat holds one card, which matches the second seat's."""
    first, second, *others = seats
    draw = {first: "7-green", second: "7-purple 1-green"}
    draw |= {seat: f"{10 + seat}-green {10 + seat}-purple" for seat in others}
    return scripted(draw, ending="first-out").deal


class Evening:
    def __init__(self, folder, seed):
        self.folder, self.rng = folder, Random(seed)
        self.table = Table(folder, **SECTIONS)
        self.seats, self.phones = {}, {}  # who has each seat, and whether its phone is in reach
        self.sitting_out = set()
        self.games, self.game, self.closed = [], None, False
        self.fresh = (f"Guest {n}x" for n in count())
        self.done = Counter()

    @property
    def everyone(self):
        played = (person for game in self.games for person in game.people.values())
        return list(dict.fromkeys([*played, *self.seats.values()]))

    @property
    def in_play(self):
        return self.game.playing if self.game and not self.game.places else set()

    @property
    def here(self):
        return [
            s for s in sorted(self.seats) if self.phones.get(s, True) and s not in self.sitting_out
        ]

    def pick(self, among):
        return self.rng.choice(among) if (among := list(among)) else None

    def on_record(self):
        counted = (p for game in self.games if not game.deleted for p in game.people.values())
        return [person for person in dict.fromkeys(counted) if person.name]

    def as_typed(self, name):
        spellings = (name, name.upper(), f" {name}\N{LEFT-TO-RIGHT MARK}")
        return self.pick(spellings).replace("'", self.pick("'\N{RIGHT SINGLE QUOTATION MARK}"))

    def newcomer(self):
        """The name that they type, and the person, who is numbered if it is in use."""
        typed, taken = self.pick(FIRST_NAMES), {person.name for person in self.everyone}
        names = (typed if n == 1 else f"{typed} {n}" for n in count(1))
        return typed, Person(next(name for name in names if name not in taken))

    def someone(self):
        """A newcomer or a player who is back: what they type, whether they are known, and who."""
        back = self.pick(p for p in self.everyone if p.name and p not in self.seats.values())
        if back and self.rng.random() < 0.5:
            return self.as_typed(back.name), True, back
        typed, person = self.newcomer()
        return typed, False, person

    def vacate(self, seat):
        del self.seats[seat]
        self.phones.pop(seat, None)
        self.sitting_out.discard(seat)

    def arrive_at_a_button(self):
        if seat := self.pick(s for s in BUTTONS if s not in self.seats and s not in self.in_play):
            self.table.act(Sit(seat, "person"))
            self.seats[seat] = Person()
            if self.rng.random() < 0.6:
                typed, known, self.seats[seat] = self.someone()
                self.table.act(Player(seat, typed, meaning="known" if known else "new"))
        return seat

    def arrive_with_a_phone(self):
        if seat := self.pick(s for s in SEATS if s not in self.seats):
            typed, known, self.seats[seat] = self.someone()
            self.table.join(seat, typed, known)
            self.phones[seat] = True
        return seat

    def leave(self):
        if seat := self.pick(s for s in self.seats if s in self.phones or s not in self.in_play):
            if seat in self.phones:
                self.table.phone(seat, "freed")
            else:
                self.table.act(Sit(seat, "nobody"))
            self.in_play.discard(seat)
            self.vacate(seat)
        return seat

    def swap(self):
        named = [s for s in self.here if self.seats[s].name and s not in self.in_play]
        if len(named) >= 2:
            one, other = self.rng.sample(named, 2)
            self.table.act(Player(one, self.as_typed(self.seats[other].name), meaning="known"))
            self.seats[one], self.seats[other] = self.seats[other], self.seats[one]
            return True
        return False

    def lose_a_phone(self):
        if seat := self.pick(s for s, in_reach in self.phones.items() if in_reach):
            self.table.phone(seat, "disconnected")
            self.phones[seat] = False
        return seat

    def find_the_phones(self):
        for seat in [s for s, in_reach in self.phones.items() if not in_reach]:
            if self.rng.random() < 0.8:
                self.table.phone(seat, "connected")
                self.phones[seat] = True
        for seat in [s for s in self.sitting_out if self.phones[s] and s not in self.in_play]:
            self.table.act(Sit(seat, "person"))
            self.sitting_out.discard(seat)
        return True

    def correct_a_name_at_the_table(self):
        if seat := self.pick(s for s in self.seats if s not in self.in_play):
            self.seats[seat].name = next(self.fresh)
            self.table.act(Player(seat, self.seats[seat].name, meaning="correction"))
        return seat

    def edit(self, make, *args):
        edit(self.table.games, make, *args)

    def id_of(self, person):
        return Records(self.table.games).ask(changes.player_called, person.name)

    def rename(self):
        if person := self.pick(self.on_record()):
            self.edit(changes.rename, self.id_of(person), name := next(self.fresh), False)
            person.name = name
        return person

    def merge(self):
        gone = self.pick(p for p in self.on_record() if p not in self.seats.values())
        if into := gone and self.pick(p for p in self.on_record() if p is not gone):
            self.edit(changes.rename, self.id_of(gone), into.name, True)
            for game in self.games:
                game.people = {s: into if p is gone else p for s, p in game.people.items()}
        return into

    def move_a_game(self):
        if game := self.pick(g for g in self.games if not g.deleted and g is not self.game):
            seat = self.pick(game.people)
            # Someone with no other game would be forgotten by the records, but not by the table.
            stays = sum(game.people[seat] in each.people.values() for each in self.games) > 1
            if stays and (
                to := self.pick(p for p in self.on_record() if p is not game.people[seat])
            ):
                self.edit(changes.move, str(game.number), seat, to.name)
                game.people[seat] = to
                return True
        return False

    def delete_a_game(self):
        if game := self.pick(g for g in self.games if not g.deleted and g is not self.game):
            self.edit(changes.delete, str(game.number))
            game.deleted = True
        return game

    def restart(self):
        self.table.__exit__()
        self.table = Table(self.folder, **SECTIONS)
        self.phones = dict.fromkeys(self.phones, False)
        for seat in [s for s in self.seats if self.closed and s not in self.phones]:
            assert not self.table.seat(seat).next_deal
            self.table.act(Sit(seat, "nobody"))  # which takes the name off it
            self.vacate(seat)
        self.game = self.game if self.in_play else None
        return True

    def end_the_evening(self):
        if self.in_play or not self.expected_score():
            return False
        self.table.act(Command("end-evening"))
        self.game, self.closed = None, True
        return True

    def play(self):
        return self.play_on() if self.in_play else self.deal()

    def deal(self):
        if len(self.here) < 2:
            return False
        self.table.act(Command("deal"))
        assert [seat.seat for seat in self.table.scene.seats if seat.joined] == self.here
        if self.closed:
            for seat in [s for s, in_reach in self.phones.items() if not in_reach]:
                self.vacate(seat)
            for game in self.games:
                game.tonight = self.closed = False
        self.game = Game(len(self.games) + 1, {seat: self.seats[seat] for seat in self.here})
        self.games.append(self.game)
        return True

    def play_on(self):
        """Without whoever is not there. The first seat wins, or else the game is put away."""
        table = self.table
        for _ in ("from a pause", "without the missing phones"):
            if table.scene.phase == "paused":
                table.act(Command("resume"))
            table.wait(3200)
        self.sitting_out |= {seat for seat in self.in_play if table.seat(seat).away}
        present = [seat for seat in self.here if seat in self.in_play]
        if len(present) >= 2:
            table.until(lambda scene: scene.phase == "play")
            waited_for = [s.seat for s in table.scene.seats if s.joined and not (s.left or s.away)]
            assert waited_for == present
        if present[:2] == list(self.game.people)[:2]:
            for seat in present[:2]:
                self.flip(seat)
            table.grab(present[0])
            table.until(lambda scene: scene.phase == "result")
            self.done["win"] += 1
        else:
            table.act(Command("pause"))
            table.act(Command("lobby"))
            self.game = self.game if table.scene.phase == "result" else None
        return True

    def flip(self, seat):
        table = self.table
        table.until(lambda scene: scene.may_flip)
        if seat not in self.phones:
            return table.tap(seat)
        device = table.call(table.game_loop.browsers.open, lambda _: None, False)
        for down in (True, False):
            table.call(device.receive, Press(seat, down))
            table.wait(80)
        return table.call(device.close)

    def expected_score(self):
        points, wins, last_seat = Counter(), Counter(), {}
        for game in (g for g in self.games if g.tonight and g.places and not g.deleted):
            for seat, person in game.people.items():
                place, last_seat[person] = game.places[seat], seat
                points[person] += sum((p or 9) > (place or 9) for p in game.places.values())
                wins[person] += place == 1
        return sorted((p.name.upper(), last_seat[p], points[p], wins[p]) for p in last_seat)

    def check(self):
        table = self.table
        table.settle_records()
        scene = table.scene
        if self.game and scene.phase == "result":  # the places are the rules' business
            self.game.places = {s.seat: s.place for s in scene.seats if s.joined}
        assert table.faults == []
        seated = {s.seat: s.next_name.upper() for s in scene.seats if s.next_deal}
        assert seated == {seat: self.seats[seat].name.upper() for seat in self.here}
        score = [(p.name.upper(), p.seat, p.points, p.wins) for p in scene.score.players]
        assert sorted(score) == self.expected_score()
        games, wins = Counter(), Counter()
        for game in (game for game in self.games if not game.deleted):
            names = {s: (p.name or f"Seat {s}").upper() for s, p in game.people.items()}
            games.update(set(names.values()))
            wins.update({names[seat] for seat, place in game.places.items() if place == 1})
        found = sorted((p.name.upper(), p.games, p.wins) for p in values(table.games).players)
        assert found == sorted((name, games[name], wins[name]) for name in games)


WEIGHTS = {
    "play": 12,
    "arrive_at_a_button": 3,
    "arrive_with_a_phone": 5,
    "leave": 3,
    "swap": 1,
    "lose_a_phone": 1,
    "find_the_phones": 4,
    "correct_a_name_at_the_table": 1,
    "rename": 1,
    "merge": 1,
    "move_a_game": 1,
    "delete_a_game": 0.5,
    "restart": 2,
    "end_the_evening": 0.5,
}


def run(folder, seed):
    evening = Evening(folder, seed)
    try:
        while evening.done.total() < STEPS:
            (step,) = evening.rng.choices(list(WEIGHTS), WEIGHTS.values())
            if getattr(evening, step)():
                print(step, end=" ")  # for when it fails
                evening.done[step] += 1
                evening.check()
    finally:
        evening.table.__exit__()
    return evening.done


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
def test_the_records_and_the_score_agree_with_who_really_played(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(lobby, "deal", short_deal)
    assert run(tmp_path, seed)["win"] > 0

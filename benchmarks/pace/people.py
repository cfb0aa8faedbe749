"""Four simulated people, who take 0.3 to 1 s to react, tug, wave the totem and sometimes forget.

Their habits are assumed, and fitted to no measurement. They use only what this release and the
baseline have in common, and hold their buttons where the baseline asks them to.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from benchmarks.pace.listener import Listener
from jstotem.show.reading import to_flip
from jstotem.virtual.bots import tempted

SEATS = (1, 2, 3, 4)
# Those at even places are low on the totem, and the others high.
GRIPS: tuple[tuple[int, ...], ...] = ((0, 1, 2, 3), (6, 7, 8, 9), (0, 1, 2), (7, 8, 9))
MISSES, FOOLED = 0.1, 0.03  # a match; by a look-alike
FORGETS, KEEPS_QUIET = 0.1, 0.5  # to claim the totem; about a mistake or a fall
TUGS, DROPS, WAVES = 0.3, 0.15, 0.3  # of two hands; of tugs; of winners
COMMITTED_S = 0.4  # a hand this close behind the first lands anyway


@dataclass
class Scramble:
    """One race for the totem, and what came of it."""

    landed: float
    hands: dict[int, tuple[int, ...]]  # first to land first
    clear: bool  # one rightful winner, plainly first, and the totem stayed up
    owns_up: bool
    dropped_by: int | None = None
    free_at: float = 0
    presses: int = 0
    claimed_at: float | None = None
    may_flip_at: float | None = None
    flipped_at: float | None = None


class People:
    def __init__(self, table: Any, rng: Random, ears: Listener, *, released: bool) -> None:
        self.table, self.rng, self.ears, self.released = table, rng, ears, released
        self.plates = table.config.totem.sensor == "hub"
        self.scrambles: list[Scramble] = []
        self.questions = self.presses = 0
        self._holding: dict[int, tuple[int, ...]] = {}
        self._question: object = None
        table.call(table.game_loop.attach, self._notice)

    @property
    def now(self) -> float:
        return float(self.table.loop.now)

    def react(self) -> float:
        return self.rng.uniform(0.3, 1.0)

    def later(self, seconds: float, deed: Callable[..., object], *args: object) -> None:
        self.table.loop.call_later(seconds, deed, *args)

    def press(self, switch: int | str, *, hold: bool = False) -> None:
        self.presses += 1
        self.ears.log.append((self.now, f"{switch} {'holds' if hold else 'taps'}"))
        self.table.switch(switch, True)
        self.table.switch(switch, False, after=1150 if hold else 90)

    def see(self, scene: Any) -> None:
        """Subclasses play by it."""

    def scramble(self, reactions: dict[int, float], rightful: bool) -> Scramble:
        """The first hand lands now. The next does if it is too close behind to be pulled back."""
        rng, (first, *others) = self.rng, sorted(reactions, key=reactions.__getitem__)
        place, gap = rng.randrange(4), reactions[others[0]] - reactions[first] if others else 9
        hands, held = {first: GRIPS[place]}, rng.uniform(0.4, 0.7)
        race = Scramble(self.now, hands, rightful and gap > 0.15, rightful)
        self._hand(first, hands[first])
        if gap < COMMITTED_S:
            hands[others[0]] = GRIPS[1 - place % 2 + 2 * rng.randrange(2)]
            tug = rng.random() < TUGS
            held = gap + (rng.uniform(0.5, 2) if tug else 0.25)
            self.later(gap, self._hand, others[0], hands[others[0]])
            self.later(held, self._hand, others[0], ())
            if tug and rng.random() < DROPS:
                race.dropped_by, race.clear = first, False
            held += 0.03 if race.dropped_by else 0.3
        if race.dropped_by:
            self.later(held, self.table.tilt, True)
        elif rng.random() < WAVES:
            self.later(held, self.table.tilt, True)
            held += rng.uniform(0.4, 0.9)
            self.later(held - 0.1, self.table.tilt, False)
        self.later(held, self._hand, first, ())
        if race.dropped_by:
            held += 0.5 + self.react()
            self.later(held, self.table.tilt, False)
        race.free_at = self.now + held
        self.ears.log.append(
            (self.now, f"{list(hands)} grab" + ", drop it" * bool(race.dropped_by))
        )
        self.scrambles.append(race)
        return race

    def _hand(self, seat: int, rings: tuple[int, ...]) -> None:
        self._holding[seat] = rings
        if self.plates:
            self.table.touch(seat, rings)
        else:
            self.table.touch(None, sorted({r for each in self._holding.values() for r in each}))

    def _notice(self, scene: Any, _: object, cues: Sequence[Any]) -> None:
        self.ears.hear(cues, self.now)
        game = self.table.game_loop.controller.game
        question = game.table.question if game and scene.prompt else None
        if question and question is not self._question:
            self.questions += 1
            self.later(0, self.answer, question)
        self._question = question
        self.see(scene)

    def answer(self, question: Any) -> None:
        rng, race = self.rng, self.scrambles[-1]
        if question.kind != "who":
            race.clear = False
            self.later(1 + self.react(), self._press_for, question, question.seat, True)
            return
        seat = race.dropped_by
        if hands := getattr(question.cause, "hands", None):
            best = set(hands[0].rings)
            seat = max(race.hands, key=lambda each: len(best.intersection(race.hands[each])))
        if rng.random() < (FORGETS if race.owns_up and hands else KEEPS_QUIET):
            race.clear = False
            self._once_asked(question, seat or SEATS[0], self.now)
        else:
            self.later(self.react(), self._press_for, question, seat, self.released)

    def _once_asked(self, question: Any, seat: int, since: float) -> None:
        """They, or their neighbours, press only when they have heard the table ask."""
        asked = [each for each in self.ears.sentences if each.starts >= since - 0.01]
        if any(each.ends - each.starts > 1.2 and each.ends <= self.now for each in asked):
            self.later(self.react(), self._press_for, question, seat, self.released)
        elif self._question is question:
            self.later(0.1, self._once_asked, question, seat, since)

    def _press_for(self, question: Any, seat: int, hold: bool) -> None:
        if self._question is not question:
            return
        race = self.scrambles[-1]
        race.presses += 1
        race.claimed_at = race.claimed_at or self.now
        self.press(seat, hold=hold)
        self.later(4, self._press_for, question, seat, hold)  # if the table took no notice


class WithTheTablesCards(People):
    _cards: object = None
    _turn: object = None

    def see(self, scene: Any) -> None:
        game = self.table.game_loop.controller.game
        if game is None or scene.phase != "play":
            return
        view, race = game.view, self.scrambles[-1] if self.scrambles else None
        if race and scene.call and scene.may_flip and not scene.prompt:
            race.may_flip_at = race.may_flip_at or self.now
        if view.on_duty and view.revealed_at != self._cards:
            self._cards = view.revealed_at
            if race:
                race.flipped_at = race.flipped_at or self.now
            self._look_for_a_match(view)
        elif not view.on_duty:
            self._cards = None
        turn = to_flip(scene), view.revealed_at
        if turn[0] and turn != self._turn:
            self.later(self.react(), self._flip, turn)
        self._turn = turn

    def _look_for_a_match(self, view: Any) -> None:
        sure, unsure = tempted(view)
        chances = dict.fromkeys(unsure, FOOLED) | dict.fromkeys(sure, 1 - MISSES)
        reactions = {
            seat: self.react()
            for seat, chance in sorted(chances.items())
            if seat not in view.out and (view.waiting == "fast-grab" or self.rng.random() < chance)
        }
        if reactions:
            self.later(min(reactions.values()), self._grab, reactions, reactions.keys() <= sure)

    def _grab(self, reactions: dict[int, float], rightful: bool) -> None:
        if not any(self._holding.values()):
            self.scramble(reactions, rightful)

    def _flip(self, turn: Any) -> None:
        if turn == self._turn:
            self.table.switch(turn[0], True)
            self.table.switch(turn[0], False, after=90)
            self.later(2, self._flip, turn)


class WithTheirOwnCards(People):
    """They keep their own pace, whatever the table is doing, and press only when it asks."""

    on_duty = missed = off_duty = 0
    _called: object = None

    def play(self, duels: int) -> None:
        rng, table = self.rng, self.table
        for _ in range(duels):
            table.wait(1000 * sum(0.5 + self.react() for _ in range(rng.randint(1, 8))))
            seats = rng.sample(SEATS, 1 if rng.random() < MISSES else 2)
            listening, before = table.scene.on_duty, len(table.cues)
            race = table.call(self.scramble, {seat: self.react() for seat in seats}, True)
            table.wait(1000 * (race.free_at - self.now) + 100)
            called = any(cue.sound not in (None, "on-duty") for cue in table.cues[before:])
            self.on_duty += listening
            self.off_duty += not listening
            self.missed += listening and not called
            if rng.random() < 0.2:  # there is a Pot to fetch
                table.wait(1000 * rng.uniform(0.5, 3))
                self.ears.log.append((self.now, f"{seats[-1]} fetches the Pot"))
                table.call(self._hand, seats[-1], GRIPS[3])
                table.wait(1200)
                table.call(self._hand, seats[-1], ())

"""The lesson: a few tiny rigged games, refereed by the real rules."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from jstotem.controller.outbox import Outbox
from jstotem.controller.session import Session
from jstotem.preferences import for_children
from jstotem.rules.cards import ALL_FLIP, COLOR_MATCH, COLORS, FAST_GRAB, Pile, Seat
from jstotem.rules.deal import Deal
from jstotem.rules.events import Call
from jstotem.rules.inputs import Flip
from jstotem.rules.replay import Recording
from jstotem.rules.settings import Settings
from jstotem.show.scene import LessonScene, Stage, Topic

HELPER_FLIP_US = 600_000
BETWEEN_US = 1_800_000
READ_US = 5_000_000  # to take in what went wrong, or why not to grab
END_US = 7_000_000
_WINS = {"duel": "duel", "fast-grab": "fast-grab", "color-match": "color-duel"}
_HANDS_OFF = ("look-alike", "mistake")
_SPARE: Pile = ("17-green", "18-yellow")  # so that no lesson card is a last card


class Step(Struct, frozen=True):
    """One rigged game of the lesson, which teaches one topic to one pupil."""

    topic: Topic
    pupil: Seat
    draw: dict[Seat, Pile]
    flips: tuple[Seat | None, ...]  # None is the pupil's press; the table flips the others


def steps(seats: Sequence[Seat], pupils: Sequence[Seat], *, look_alikes: bool) -> list[Step]:
    """Plans the lesson: a duel for each pupil, a trap, each special card, and the closing words."""

    def partner(seat: Seat) -> Seat:
        return seats[seats.index(seat) - 1]

    plan = []
    for number, pupil in enumerate(pupils):
        symbol = 1 + 4 * (number % 4)
        draw: dict[Seat, Pile] = {
            partner(pupil): (f"{symbol}-green",),
            pupil: (f"{symbol}-purple",),
        }
        plan.append(Step("duel", pupil, draw, (partner(pupil), None)))
    wary, fast, everyone, color = (pupils[number % len(pupils)] for number in range(4))
    topic: Topic = "look-alike" if look_alikes else "mistake"
    draw = {partner(wary): ("5-orange",), wary: ("6-orange" if look_alikes else "13-orange",)}
    plan.append(Step(topic, wary, draw, (partner(wary), None)))
    unlike: dict[Seat, Pile] = {s: (f"{2 * n + 1}-{COLORS[n % 4]}",) for n, s in enumerate(seats)}
    plan.append(Step("fast-grab", fast, unlike | {fast: (FAST_GRAB,)}, (None,)))
    draw = unlike | {everyone: (ALL_FLIP, *unlike[everyone])}
    plan.append(Step("all-flip", everyone, draw, (None,)))
    draw = {color: (COLOR_MATCH, "9-orange"), partner(color): ("1-orange",)}
    plan.append(Step("color-match", color, draw, (None, partner(color), color)))
    return [*plan, Step("end", color, dict.fromkeys(seats, ()), ())]


class Lesson:
    """A lesson under way. A step that the pupil gets wrong is played again.

    `players` supplies the names, the bots and the settings. Its cards are not used.
    """

    def __init__(
        self,
        seats: Sequence[Seat],
        pupils: Sequence[Seat],
        players: Recording,
        outbox: Outbox,
        now: int,
    ) -> None:
        self._steps = steps(seats, pupils, look_alikes=not for_children(players.deal))
        self._players, self._outbox = players, outbox
        self._settings: Settings = replace(
            players.deal.settings, cards="virtual", color_match="until-arrow", flip_gap_ms=0
        )
        self._number = 0
        self.finished = False
        self._begin(now)

    def _begin(self, now: int) -> None:
        step = self._steps[self._number]
        draw = {seat: pile + _SPARE for seat, pile in step.draw.items()}
        deal = Deal(self._settings, draw, first=next(iter(step.flips), None) or step.pupil)
        self.session = Session(replace(self._players, deal=deal), self._outbox, recorded=False)
        self.session.run(now)
        self._flips = list(step.flips)
        self._passed: bool | None = None
        self._call: Call | None = None  # that passed or failed the step
        self._plan(now)

    def _plan(self, now: int) -> None:
        """Sets when the table next flips, or when a step passes because nobody has grabbed."""
        topic, wait = self._steps[self._number].topic, None
        if self._flips:
            wait = None if self._flips[0] is None else HELPER_FLIP_US
        elif topic == "end" or topic in _HANDS_OFF:
            wait = END_US if topic == "end" else READ_US
        self.deadline: int | None = None if wait is None else now + wait

    def press(self, seat: Seat, now: int) -> bool:
        """Flips the pupil's card if the lesson is waiting for that, and returns whether it was."""
        wanted = self.scene().stage == "flip" and seat == self._steps[self._number].pupil
        if wanted:
            self._flip(seat, now)
        return wanted

    def _flip(self, seat: Seat, now: int) -> None:
        before = self.session.view.draw[seat]
        self.session.play(Flip(self.session.game_us(now), seat))
        if self.session.view.draw[seat] < before:
            del self._flips[0]
        self._plan(now)

    def mark(self, now: int) -> None:
        """Passes or fails the step, once its game has shown which."""
        step, call = self._steps[self._number], self.session.call
        if self._passed is not None:
            return
        if call:
            by_whom = step.topic != "duel" or call.seat == step.pupil
            self._passed, self._call = call.kind == _WINS.get(step.topic) and by_whom, call
            # Starting the step again takes the place of a regrab's countdown.
            brief = self._passed or call.reason == "too-close"
            self.deadline = now + (BETWEEN_US if brief else READ_US)
        elif step.topic == "all-flip" and len(self.session.view.top) == len(step.draw):
            self._passed, self.deadline = True, now + BETWEEN_US

    def skip(self, now: int) -> None:
        """Counts the step as passed, and moves on at once."""
        self._passed, self.deadline = True, now

    def expire(self, now: int, *, at_rest: bool) -> None:
        """Acts at `deadline`: flips for the table, passes the step, or starts the next one."""
        if self._number + 1 == len(self._steps):
            self.finished = True
        elif not at_rest or (self._passed is None and self.session.view.question):
            self.deadline = now + HELPER_FLIP_US
        elif self._passed is not None:
            self._number += self._passed
            self._begin(now)
        elif self._flips:
            seat = self._flips[0]
            assert seat is not None
            self._flip(seat, now)
        else:
            self._passed, self.deadline = True, now + BETWEEN_US

    def scene(self) -> LessonScene:
        step, call, total = self._steps[self._number], self._call, len(self._steps) - 1
        seat = call.seat if call and self._passed and call.seat else step.pupil
        wrong = None if self._passed else call
        number = min(self._number + 1, total)
        return LessonScene(step.topic, self._stage(step), seat, number, total, wrong)

    def _stage(self, step: Step) -> Stage:
        if self._passed is not None:
            return "well-done" if self._passed else "again"
        if self._flips:
            return "flip" if self._flips[0] is None else "watch"
        if step.topic in _HANDS_OFF:
            return "hands-off"
        return "grab" if step.topic in _WINS else "watch"

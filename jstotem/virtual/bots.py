"""The bots, which turn what anyone at the table can see into timed inputs."""

import heapq
from collections.abc import Iterable, Mapping
from itertools import count
from random import Random

from msgspec import Struct

from jstotem.preferences import BotLevel
from jstotem.rules.calls import even_split
from jstotem.rules.cards import FAMILY_OF, FAST_GRAB, Seat
from jstotem.rules.events import Question
from jstotem.rules.inputs import Answer, Flip, Input, Tilt, Touch
from jstotem.rules.matches import alike, plainly_entitled
from jstotem.rules.totem import RINGS
from jstotem.rules.view import View

MS = 1000
COMMITTED_US = 150 * MS  # a hand this close to the totem cannot be pulled back
AGAIN_US = 1500 * MS


class Skill(Struct, frozen=True):
    """How well a bot plays. The figures were chosen to feel like people, and were not measured."""

    reaction_ms: float  # the median, from a reveal to a hand on the totem
    misses: float  # the chance of overlooking a match until the next reveal
    fooled: float  # of grabbing for a look-alike
    fumbles: float  # of knocking the totem over in a grab


SKILLS: dict[BotLevel, Skill] = {
    "easy": Skill(reaction_ms=1700, misses=0.25, fooled=0.06, fumbles=0.04),
    "normal": Skill(reaction_ms=1000, misses=0.08, fooled=0.03, fumbles=0.02),
    "hard": Skill(reaction_ms=600, misses=0.02, fooled=0.01, fumbles=0.01),
}


def tempted(view: View) -> tuple[frozenset[Seat], frozenset[Seat]]:
    """Returns the seats that have a reason to grab, and those that see a look-alike."""
    sure = plainly_entitled(view)
    families = () if view.color_match else alike(view.top, FAMILY_OF)
    return sure, frozenset().union(*(match for match in families if match & view.fresh)) - sure


def grab(seat: Seat, landing: int, skill: Skill, rng: Random) -> list[Input]:
    """Plans a grab: a fingertip lands, the hand closes, and later it lets go or drops the totem."""
    fingers = rng.choice((2, 3, 3, 4, 4, 4, 5))
    lowest = rng.randrange(RINGS - fingers + 1)
    rings = tuple(range(lowest, lowest + fingers))
    moves: list[Input] = [
        Touch(landing, seat, rings[1:2]),
        Touch(landing + rng.randint(10 * MS, 60 * MS), seat, rings),
    ]
    if rng.random() >= skill.fumbles:
        return [*moves, Touch(landing + rng.randint(350 * MS, 800 * MS), seat, ())]
    slips = landing + rng.randint(100 * MS, 250 * MS)
    return [*moves, Tilt(slips, True), Touch(slips, seat, ()), Tilt(slips + 1200 * MS, False)]


def answer(question: Question, seat: Seat, at: int, view: View, rng: Random) -> Answer:
    """Picks a bot's answer to a choice or a share."""
    if question.kind == "choice":
        return Answer(at, seat, choice=rng.choice(("duel", "duel", "arrow")))
    if rng.random() < 0.5:
        return Answer(at, seat, share=even_split(question.losers, question.stake))
    leader = min(question.losers, key=view.draw.__getitem__)
    return Answer(at, seat, share={s: question.stake * (s == leader) for s in question.losers})


class Bots:
    """The plans of all the bots in one game.

    Call `look` with each new view, and `take` when `next_at` comes. Times are on the game's clock.
    """

    def __init__(self, skills: Mapping[Seat, Skill], rng: Random) -> None:
        self.skills, self._rng = skills, rng
        self._under_way: list[tuple[int, int, Input]] = []
        self._order = count()
        self._grabs: dict[Seat, list[Input]] = {}  # meant, but the hand is not yet on its way
        self._press: Input | None = None
        self._cards_seen: object = None
        self._turn_seen: object = None

    def look(self, view: View, now: int) -> None:
        """Makes new plans if the cards or the turn have changed."""
        if (cards := (view.on_duty, view.revealed_at)) != self._cards_seen:
            self._cards_seen = cards
            self._commit(now + COMMITTED_US)
            self._grabs = self._plan_grabs(view, now) if view.on_duty else {}
        turn = (cards, view.turn, view.at_rest, view.question, view.flips_from)
        if turn != self._turn_seen:
            self._turn_seen = turn
            self._press = self._plan_press(view, now)

    @property
    def next_at(self) -> int | None:
        """The time of the next planned move, if there is one."""
        times = [moves[0].at for moves in self._grabs.values()]
        if self._under_way:
            times.append(self._under_way[0][0])
        if self._press:
            times.append(self._press.at)
        return min(times, default=None)

    def take(self) -> Input:
        """Removes and returns the move that is due at `next_at`."""
        at = self.next_at
        assert at is not None
        self._commit(at)
        if self._under_way and self._under_way[0][0] == at:
            return heapq.heappop(self._under_way)[2]
        press = self._press
        assert press is not None
        # If the flip works, the next look drops this second try.
        self._press = Flip(press.at + AGAIN_US, press.seat) if isinstance(press, Flip) else None
        return press

    def _commit(self, until: int) -> None:
        for seat in [seat for seat, moves in self._grabs.items() if moves[0].at <= until]:
            self._start(self._grabs.pop(seat))

    def _start(self, moves: Iterable[Input]) -> None:
        for move in moves:
            heapq.heappush(self._under_way, (move.at, next(self._order), move))

    def _plan_grabs(self, view: View, now: int) -> dict[Seat, list[Input]]:
        rng, plans = self._rng, {}
        sure, unsure = tempted(view)
        for seat in sorted((sure | unsure).difference(view.out, view.left)):
            if (skill := self.skills.get(seat)) is None:
                continue
            chance = skill.fooled if seat in unsure else 1 - skill.misses
            # Nobody overlooks a FAST GRAB for good: the game waits for it.
            if view.waiting == FAST_GRAB or rng.random() < chance:
                reaction = round(skill.reaction_ms * MS * rng.lognormvariate(0, 0.22))
                plans[seat] = grab(seat, now + reaction, skill, rng)
        return plans

    def _plan_press(self, view: View, now: int) -> Input | None:
        rng, question = self._rng, view.question
        if question:
            if question.seat is None or question.seat not in self.skills:
                return None
            return answer(question, question.seat, now + rng.randint(500, 1200) * MS, view, rng)
        seat, held_up = view.turn, view.waiting or view.regrab or not view.at_rest
        if seat is None or seat not in self.skills or held_up:
            return None
        # Slower bots leave slower people longer to look.
        think = round(self.skills[seat].reaction_ms * MS * rng.uniform(0.4, 0.9))
        at = max(now, view.flips_from) + think
        return Flip(max(at, self._grabs[seat][0].at + MS) if seat in self._grabs else at, seat)

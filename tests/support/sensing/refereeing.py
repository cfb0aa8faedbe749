"""A simulated grab before the real rules, and its score against what a judge would say."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from jstotem.rules import engine, totem
from jstotem.rules.deal import Deal
from jstotem.rules.events import Asked, Call
from jstotem.rules.inputs import Flip, Input, Pause, Touch, Wait
from jstotem.rules.settings import Settings
from jstotem.sensing.hands import Hands
from jstotem.sensing.layouts import LENGTH_MM
from jstotem.sensing.readings import Lost, Touches
from tests.support.sensing import frames, totems
from tests.support.sensing.grabs import Grab

_SETTINGS = Settings(flip_gap_ms=0)
_REACTION_MS = 500  # from the cards to the first landing
_AFTER_MS = 30  # hands stay as they are after the last frame, so that a late stamp is judged
_RING_MM = LENGTH_MM / totem.RINGS


@dataclass
class Outcome:
    winner: Literal["right", "unsure", "wrong"]
    penalty: bool = False  # nobody in these grabs deserves one
    phantom: bool = False  # a hand was judged where there was none, or stayed when all had gone
    counts: list[bool] = field(default_factory=list)  # whether each hand's fingers were right
    told: list[bool] = field(default_factory=list)  # the same, for those that may be told
    late_ms: list[float] = field(default_factory=list)  # each hand's stamp, after its landing


def game_us(ms: float) -> int:
    return round((_REACTION_MS + ms) * 1000)


def sensed(grab: Grab, rng: Random) -> Iterator[Input]:
    """The game's inputs, as the controller would make them."""
    hands, felt, empty = Hands(totems.abilities(grab)), Touches(), None
    for ms, reading, plates in (*totems.reports(grab, rng), (grab.ends + _AFTER_MS, None, None)):
        now = game_us(ms)
        while (due := hands.due) is not None and due <= now:
            yield from (change.touch(due) for change in hands.feel(due, felt, empty))
        if isinstance(reading, Lost):
            yield Pause(now)
        if reading:
            felt, empty = Touches() if isinstance(reading, Lost) else reading, plates
            yield from (change.touch(now) for change in hands.feel(now, felt, empty))


def _first_ruling(grab: Grab, inputs: Iterable[Input]) -> Call | Asked | None:
    """Those who grab have matching cards."""
    seats = sorted(grab.players) if len(grab.players) > 1 else list(range(1, 9))
    matching = {*grab.hands, *(seats[:2] if len(grab.hands) == 1 else ())}
    draw = {s: ("18-green" if s in matching else f"{s}-purple", "17-orange") for s in seats}
    game = engine.start(Deal(_SETTINGS, draw, seats[0]))
    for move in (*(Flip(0, seat) for seat in seats), *inputs, Wait(game_us(grab.ends + _AFTER_MS))):
        game = engine.step(game, move)
        ruling = next((each for each in game.happened if isinstance(each, Call | Asked)), None)
        if ruling or isinstance(move, Pause):
            return ruling
    return None


def whose(grab: Grab, felt: totem.Hand) -> int | None:
    """The seat that players would take this hand for: by its name, or else by where it is."""
    if felt.seat is not None:
        return felt.seat
    low, high = min(felt.rings) * _RING_MM, (max(felt.rings) + 1) * _RING_MM
    middles = {seat: (hand.low + hand.high) / 2 for seat, hand in grab.hands.items()}
    seats = [seat for seat, middle in middles.items() if low <= middle <= high]
    return seats[0] if len(seats) == 1 else None


def score(grab: Grab, inputs: Iterable[Input]) -> Outcome:
    """A pause or a grab too close to call is unsure, and with plates so is a question."""
    inputs = list(inputs)
    on = {(move.seat, move.hand): move.rings for move in inputs if isinstance(move, Touch)}
    ruling = _first_ruling(grab, inputs)
    outcome = Outcome("wrong", isinstance(ruling, Call) and ruling.kind == "mistake")
    outcome.phantom = any(on.values()) and (grab.lets_go < math.inf or not grab.hands)
    if ruling is None:
        paused = any(isinstance(move, Pause) for move in inputs)
        outcome.winner = "unsure" if paused else "wrong" if grab.hands else "right"
        return outcome
    judged = ruling.cause if isinstance(ruling, Call) else ruling.question.cause
    outcome.phantom |= not grab.hands
    seats = [whose(grab, felt) for felt in judged.hands]
    named = isinstance(ruling, Call) or ruling.question.kind != "who"
    if outcome.penalty:
        outcome.winner = "wrong"
    elif judged.too_close or (frames.has_plates(grab) and not named):
        outcome.winner = "unsure"
    elif grab.hands and seats[0] == grab.winner:
        outcome.winner = "right" if len(seats) <= len(grab.hands) or named else "wrong"
    for felt in judged.hands + judged.late:
        hand = grab.hands.get(whose(grab, felt))
        outcome.counts.append(right := bool(hand and hand.fingers == felt.fingers))
        outcome.told += [right] * felt.counted
        if hand and felt in judged.hands:
            outcome.late_ms.append((felt.landed - game_us(hand.lands)) / 1000)
    return outcome


def judge(grab: Grab, rng: Random) -> Outcome:
    return score(grab, sensed(grab, rng))

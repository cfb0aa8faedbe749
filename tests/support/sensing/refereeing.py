"""A simulated grab before the real rules: as it was sensed, and as it truly happened."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from jstotem.rules import engine, totem
from jstotem.rules.deal import Deal
from jstotem.rules.inputs import Flip, Touch, Wait
from jstotem.rules.settings import Settings
from jstotem.rules.state import Game
from tests.support.sensing.grabs import Grab

Verdict = Literal["right", "unsure", "wrong"]

_SETTINGS = Settings(flip_gap_ms=0)
_REACTION_MS = 500  # from the cards to the first landing


@dataclass(frozen=True)
class Outcome:
    hands: list[Verdict]
    winner: Verdict
    on_the_line: bool
    landing_errors: list[float] = field(default_factory=list)  # milliseconds, for named hands
    ring_errors: list[int] = field(default_factory=list)


def game_us(ms: float) -> int:
    return round((_REACTION_MS + ms) * 1000)


def duel(grab: Grab, touches: Iterable[Touch]) -> Game:
    """The game once these touches are judged. Those who grab have matching cards."""
    seats = sorted(grab.players) if len(grab.players) > 1 else list(range(1, 9))
    draw: dict[int, tuple[str, ...]] = {
        seat: ("18-green" if seat in grab.grabbers else f"{seat}-purple", "17-orange")
        for seat in seats
    }
    game = engine.start(Deal(_SETTINGS, draw, seats[0]))
    for seat in seats:
        game = engine.step(game, Flip(0, seat))
    for touch in touches:
        game = engine.step(game, touch)
    return engine.step(game, Wait(game_us(300)))


def judged(game: Game) -> totem.Grab | None:
    cause = game.judged and game.judged.cause
    return cause if isinstance(cause, totem.Grab) else None


def judged_ms(grab: totem.Grab) -> float:
    return grab.landed / 1000 - _REACTION_MS + _SETTINGS.hold_ms


def truth(grab: Grab) -> totem.Grab:
    """As judged from the instants at which the fingers really landed."""
    touches = [
        Touch(game_us(finger.lands), seat, player.rings_at(finger.lands))
        for seat, player in grab.players.items()
        for finger in player.fingers
    ]
    ranked = judged(duel(grab, sorted(touches, key=lambda touch: touch.at)))
    assert ranked is not None
    return ranked


def on_the_line(grab: Grab) -> bool:
    """Whether the second hand truly landed within 4 ms of the end of the tie window."""
    landings = [player.lands for player in grab.grabbers.values()]
    return abs(max(landings) - min(landings) - _SETTINGS.tie_ms) < 4

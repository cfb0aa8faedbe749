"""The house rules and the referee's times."""

from functools import lru_cache
from typing import Annotated, Literal

import msgspec

Millis = Annotated[float, msgspec.Meta(ge=0, le=86_400_000)]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The keys of a config file's `[rules]`, which docs/rules.md explains."""

    cards: Literal["virtual", "real"] = "virtual"
    ending: Literal["last-two", "first-out"] = "last-two"
    color_match: Literal["until-arrow", "until-grab", "until-covered"] = "until-arrow"
    plate_hand: Literal["free", "stays"] = "free"
    flip_gap_ms: Millis = 1000
    countdown_ms: Millis = 2000
    hold_ms: Millis = 80
    tie_ms: Millis = 40
    after_call_ms: Millis = 1500
    grace_ms: Millis = 300
    fall_ms: Millis = 200
    fumble_ms: Millis = 500
    blame_ms: Millis = 1000
    answer_ms: Millis = 10_000
    stall_ms: Millis = 5000
    settle_ms: Millis = 8000

    def __post_init__(self) -> None:
        # A wrong type is for whoever checks the fields to name.
        numbers = isinstance(self.tie_ms, int | float) and isinstance(self.hold_ms, int | float)
        if numbers and self.tie_ms > self.hold_ms:
            raise ValueError(f"tie_ms ({self.tie_ms:g}) must be at most hold_ms ({self.hold_ms:g})")


@lru_cache  # every step asks for the same few
def us(ms: float) -> int:
    """Converts milliseconds to whole microseconds, in which times are compared exactly."""
    return round(ms * 1000)

"""One button's presses, taps and holds."""

from typing import Literal, TypeAlias

TAP_US = 700_000
HOLD_US = 1_000_000
STUCK_US = 20_000_000

# A `slip` was too long for a tap and too short for a hold.
Gesture: TypeAlias = Literal["press", "tap", "slip", "hold"]


class Button:
    def __init__(self) -> None:
        self.stuck = False
        self.deadline: int | None = None
        self._down_at: int | None = None  # None once the press has had its meaning

    def down(self, at_us: int) -> Gesture:
        self._down_at = at_us
        self.deadline = at_us + HOLD_US
        return "press"

    def up(self, at_us: int) -> Gesture | None:
        down_at, self._down_at = self._down_at, None
        self.deadline = None
        self.stuck = False
        if down_at is None:
            return None
        return "tap" if at_us - down_at < TAP_US else "slip"

    @property
    def holds_at(self) -> int | None:
        """When the press under way will become a hold."""
        return None if self._down_at is None else self.deadline

    def expire(self) -> Gesture | None:
        """The deadline has come with the button still down."""
        if self._down_at is None:
            self.deadline, self.stuck = None, True
            return None
        self.deadline, self._down_at = self._down_at + STUCK_US, None
        return "hold"

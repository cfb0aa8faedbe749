"""Rhythm for the lights. Everything that moves asks a Beat, which notes when it next changes."""

# The shortest time for which a blink stays on or off: 2.5 Hz. Scrolling is a little quicker.
QUICK_US = 200_000
SLOW_US = 500_000
WINK_EVERY_US = 2_000_000
SCROLL_US = 170_000


class Beat:
    """The time of one picture. Its `changes_at` is when the rhythms used so far next change."""

    __slots__ = ("changes_at", "now_us")

    def __init__(self, now_us: int) -> None:
        self.now_us = now_us
        self.changes_at: int | None = None

    def step(self, length_us: int, steps: int) -> int:
        """Counts from 0 to `steps` - 1, over and over."""
        count = self.now_us // length_us
        self._changes((count + 1) * length_us)
        return count % steps

    def blink(self, length_us: int = SLOW_US) -> bool:
        """Is true and false in turn, each for `length_us`."""
        return self.step(length_us, 2) == 0

    def wink(self) -> bool:
        """Is true for a short flash every two seconds."""
        into = self.now_us % WINK_EVERY_US
        self._changes(self.now_us - into + (QUICK_US if into < QUICK_US else WINK_EVERY_US))
        return into < QUICK_US

    def count_out(self, number: int) -> bool:
        """Blinks `number` times and then rests, which is how one LED shows a number."""
        length_us, steps = 250_000, 2 * number + 5
        count = self.now_us // length_us
        step = count % steps
        resting = step >= 2 * number - 1
        self._changes((count + (steps - step if resting else 1)) * length_us)
        return not resting and step % 2 == 0

    def _changes(self, at_us: int) -> None:
        if self.changes_at is None or at_us < self.changes_at:
            self.changes_at = at_us

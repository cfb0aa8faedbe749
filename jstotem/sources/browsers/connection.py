"""Tracks how far one browser has been heard, and which of its stamps can be true."""

from jstotem.sources.browsers.clock import COARSE_US, BrowserClock
from jstotem.web.moves import Send, Tick

WAIT_US = 500_000  # the longest that a browser may keep the game behind
DEAF_US = 1_000_000  # an answer that is not echoed by then has not got through
LONGEST_LEAD_US = 350_000  # that a card is held back for the slowest delivery
ANSWER_EVERY_US = 90_000
REMEMBER_US = 20_000_000  # a slow delivery counts for this long, and at most as long again


class Connection:
    """The timing of one browser's link, kept up by its ticks and the table's answers to them."""

    def __init__(self, send: Send) -> None:
        self.clock = BrowserClock()
        self.heard_until = 0
        self.echoed = 0  # it has all that the table had sent by then
        self._send = send
        self._vouched_ms = 0.0  # by its own clock, no input is still to come from before this
        self._answered = self._listening = self._period = 0
        self._slowest = (0, 0)  # in the last period, and in this one

    @property
    def overdue_at(self) -> int:
        """The time at which the table stops waiting for this browser, unless it hears more."""
        return min(self.heard_until + WAIT_US, self._listening + DEAF_US)

    @property
    def slowest_us(self) -> int:
        """The longest that a message has lately taken to reach the browser."""
        return max(self._slowest)

    def tick(self, tick: Tick, now_us: int) -> None:
        """Takes a heartbeat, and answers it with the table's time if an answer is due."""
        clock, echo = self.clock, tick.echo
        if echo and not self.echoed < echo[0] <= self._answered:
            echo = None  # no news, or no answer of ours
        self.echoed = echo[0] if echo else self.echoed
        caught_up = self.echoed == self._answered
        self._listening = max(self._listening, now_us if caught_up else self.echoed)
        clock.note(tick.at, now_us, echo)
        self._vouched_ms = max(self._vouched_ms, tick.until)
        if clock.in_step:
            self.heard_until = max(self.heard_until, min(now_us, clock.table_us(tick.until)))
            self._note_delivery(round(tick.slowest * 1000), now_us)
        if not clock.in_step or now_us >= self._answered + ANSWER_EVERY_US:
            self._answered = now_us
            offset = clock.offset_us / 1000 if clock.in_step else None
            self._send({"type": "time", "now": now_us, "offset": offset})

    def believed(self, stamp_ms: float | None, now_us: int) -> int | None:
        """Returns the stamp on the table's clock, or None if it is missing or cannot be true."""
        if stamp_ms is None or not self.clock.in_step or stamp_ms < self._vouched_ms:
            return None
        at_us = self.clock.table_us(stamp_ms)
        if at_us > now_us + COARSE_US:
            return None
        return min(at_us, now_us)

    def _note_delivery(self, took_us: int, now_us: int) -> None:
        if (period := now_us // REMEMBER_US) != self._period:
            self._period, self._slowest = period, (self._slowest[1], 0)
        if took_us <= WAIT_US:  # no lead would cover an outage
            self._slowest = self._slowest[0], max(self._slowest[1], took_us)

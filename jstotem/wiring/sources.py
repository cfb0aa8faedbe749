"""Merges any number of sources into one timeline."""

import logging
from collections.abc import Iterator

from jstotem.drivers.clock import now_us
from jstotem.sensing.readings import Edge, Sensed
from jstotem.sensing.source import Source
from jstotem.sensing.timeline import Timeline

# After so long a gap the whole process may have been stopped, and with it the thread that
# delivers edges. That thread gets a moment to catch up before anything is released.
STALL_US, CATCH_UP_US = 10_000, 2000
log = logging.getLogger(__name__)


class Sources:
    """Releases the sources' readings in the order of their stamps.

    Put the buttons first. While their guard runs, no other source is then asked to wake the loop.
    """

    def __init__(self, since_us: int, *sources: Source) -> None:
        self.timeline: Timeline[Sensed] = Timeline(since_us)
        self.late_edges = 0
        self._sources = sources
        self._now = self._caught_up_at = since_us
        self._holding = False

    def release(
        self, deadline: int | None = None, *, in_play: bool
    ) -> Iterator[tuple[int, Sensed]]:
        """Takes in what has arrived, and yields each reading that nothing can still precede."""
        now = heard_until = now_us()
        for source in self._sources:
            for at, sensed in source.listen(now, in_play=in_play):
                if not self.timeline.add(at, sensed) and isinstance(sensed, Edge):
                    self._count_late_edge()
            heard_until = min(heard_until, source.heard_until(now, in_play=in_play))
        # Never twice running, or a machine that is always this slow would release nothing.
        if in_play and now - self._now > STALL_US and not self._holding:
            self._caught_up_at = now + CATCH_UP_US
        self._now, self._holding, first = now, False, self._first(deadline)
        if now < self._caught_up_at and first is not None and first <= heard_until:
            self._holding, heard_until = True, self.timeline.released_until
        return self.timeline.release(heard_until)

    def wake_at(self, deadline: int | None, *, in_play: bool) -> int | None:
        """Returns when to release again if nothing arrives, given the controller's deadline."""
        times = [source.deadline for source in self._sources]
        first = self._first(deadline)
        if first is not None and (at := self._heard_by(first, in_play=in_play)) is not None:
            early = in_play and at - self._now > STALL_US  # so that catching up costs no time
            times.append(at - 2 * CATCH_UP_US if early else max(at, self._caught_up_at))
        return min([at for at in times if at is not None], default=None)

    def close(self) -> None:
        for source in self._sources:
            source.close()

    def _first(self, deadline: int | None) -> int | None:
        next_at = self.timeline.next_at
        return (
            deadline
            if next_at is None or (deadline is not None and deadline < next_at)
            else next_at
        )

    def _heard_by(self, at_us: int, *, in_play: bool) -> int | None:
        latest = at_us
        for source in self._sources:
            if (by := source.heard_by(at_us, in_play=in_play)) is None:
                return None  # its next arrival is what wakes us
            if (latest := max(latest, by)) > self._now:
                break
        return latest

    def _count_late_edge(self) -> None:
        self.late_edges += 1
        if self.late_edges.bit_count() == 1:  # ever more rarely
            log.warning("%d edges came later than buttons.guard_ms", self.late_edges)

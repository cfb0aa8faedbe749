"""An MPR121 as a source.

The chip has no clock and keeps no history. So it is read at each interrupt, and the reading takes
the kernel's stamp of that edge. It is also read at every update while hands close, since a ring
that only grows stronger makes no interrupt. And it is read while nothing happens, as a heartbeat:
a pulled cable and an untouched totem leave the IRQ line alike.

A chip that has stopped, latched or lost its settings is reset and set up again.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from jstotem.config.schema import Config
from jstotem.config.thresholds import Thresholds
from jstotem.drivers.clock import now_us as read_clock
from jstotem.rules.totem import RINGS
from jstotem.sensing.readings import Lost, Reading, Touches, Why
from jstotem.sensing.source import Abilities, Caution
from jstotem.sources.mpr121 import bus
from jstotem.sources.mpr121.driver import (
    LAG_US,
    QUICKEST_US,
    Bus,
    Driver,
    Frame,
    Garbled,
    Stopped,
)
from jstotem.sources.mpr121.rings import Rings

HEARTBEAT_US = 8000  # with the lag, inside `buttons.guard_ms`, so that no flip waits for it
IDLE_HEARTBEAT_US = 50_000
RETRY_US = 500_000
NOTICE_US = 2_000_000  # a fault that is over at once stays this long, to be seen
EDGE_WAIT_US = 100_000  # an interrupt that is later than this was missed
BLIND_US = 40_000  # hands that land in a longer gap between readings cannot be put in order
GRAB_US = 200_000  # from the first landing; after that their order no longer matters
HAND_WAIT_US = 30_000_000  # then rings that have gained since the last start are taken as they are
CHECK_US = 400_000  # how often the chip is checked; two of these notice any stop
UNCERTAINTY_US = 30_000  # of the time between two landings, at the chip's slowest (docs/sensing.md)
TRIES = 3
_LIGHTER_US = 100_000  # long enough to tell from noise
_LEAST_HAND_PF = 0.6  # a baseline that is out by less is left to drift back
_SLACK_US = 500  # for the chip's clock and the kernel's stamp


class _Read(NamedTuple):
    """What the frame shows came about after `since`, and no later than `until`."""

    since: int
    until: int
    frame: Frame


def abilities(thresholds: Thresholds) -> Abilities:
    return Abilities(
        names_hands=False,
        feels_tilt=False,
        uncertainty_us=UNCERTAINTY_US,
        caution=Caution(level_odds=2, blur_us=5300),
        layout="ten-rings",
        touch_pf=thresholds.usual_touch_pf,
    )


class Mpr121Source:
    def __init__(
        self, config: Config, pins: Any, wake: Callable[[], None], blind_us: float = BLIND_US
    ) -> None:
        self.abilities = abilities(config.thresholds)
        self.lost: Lost | None = None
        self.frame: Frame | None = None  # the latest, while the chip answers
        self.resting_pf: tuple[float, ...] = ()
        self.interrupts = self.missed_interrupts = self.failed_reads = 0
        self.deadline, self._blind_us = 0, blind_us
        self._config, self._thresholds, self._wake = config.mpr121, config.thresholds, wake
        self._touch_pf, self._release_pf = zip(*config.thresholds.per_pad(RINGS), strict=True)
        self._hand_pf = [max(1.5 * touch, _LEAST_HAND_PF) for touch in self._touch_pf]
        self._irq = bus.Interrupts(config.mpr121.irq, pins, self._on_interrupt)
        self._bus: Bus | None = None
        self._driver: Driver | None = None  # once the chip runs
        self._starting: Iterator[int] | None = None
        self._probing: Iterator[int] | None = None
        self._reads: deque[_Read] = deque()  # the first waits for its interrupt's stamp
        self._found: list[tuple[int, Reading]] = []
        self._told: Touches | None = None
        self._read_at = self._told_at = self._landed_at = self._lost_until = 0
        self._checked_at = self._moved_at = self._grew_at = 0
        self._failures = self._at_odds = 0
        self._lighter_since: int | None = None
        self._forget_rings()

    def listen(self, now_us: int, *, in_play: bool) -> list[tuple[int, Reading]]:
        if now_us >= self.deadline:
            self._talk()
        while self._reads and self._interpret(self._reads[0], now_us, in_play=in_play):
            self._reads.popleft()
        if self._driver and not self._failures:
            self._check_baselines(now_us, in_play=in_play)
        if self._driver and not self._failures and not self._probing:
            self.deadline = self._next_read(in_play=in_play)
        found, self._found = self._found, []
        return found

    def heard_until(self, now_us: int, *, in_play: bool) -> int:
        # Out of play an idle chip is seldom read, but a touch that it has shown keeps its place.
        return self._heard if self._told and (in_play or self._reads) else now_us

    def heard_by(self, at_us: int, *, in_play: bool) -> int | None:
        return at_us if at_us <= self.heard_until(at_us, in_play=in_play) else None

    def close(self) -> None:
        self._irq.close()
        if self._bus:
            self._bus.close()

    @property
    def has_bus(self) -> bool:
        return self._bus is not None

    @property
    def noise_percent(self) -> float:
        return self._rings.noise.percent

    @property
    def _heard(self) -> int:
        return (self._reads[0].since if self._reads else self._read_at) - LAG_US

    def _on_interrupt(self) -> None:
        if self._driver and not self._failures and not self._probing:
            self.deadline = 0
        self._wake()

    def _next_read(self, *, in_play: bool) -> int:
        if self._read_at - self._grew_at < GRAB_US:
            return self._read_at + QUICKEST_US
        busy = in_play or self._tripped or self.lost
        return self._read_at + (HEARTBEAT_US if busy else IDLE_HEARTBEAT_US)

    def _talk(self) -> None:
        try:
            if self._driver:
                self._check_and_read(self._driver)
            else:
                self._starting = self._starting or self._start()
                wait_us = next(self._starting, 0)
                self.deadline = read_clock() + wait_us
        except Stopped as error:
            if not self.lost:
                self._lose("totem-rebooted", str(error))
                self._lost_until = read_clock() + NOTICE_US
            self._restart(0)
        except Garbled as error:
            self._fail("totem-babbling", str(error))
            if self._failures >= TRIES:
                self._restart(RETRY_US)
        except OSError as error:
            absent = not self.has_bus or error.errno in bus.NO_ANSWER
            why: Why = "totem-absent" if absent else "totem-babbling"
            self._fail(why, bus.explain(error, self._config))

    def _start(self) -> Iterator[int]:
        self._bus = self._bus or bus.open_bus(self._config.device)
        driver, give_up_at = Driver(self._bus, self._config.address), read_clock() + HAND_WAIT_US
        while True:
            yield from driver.start(self._touch_pf, self._release_pf, self._thresholds.drift_pf_s)
            gains = zip(driver.resting_pf, self.resting_pf, self._hand_pf, strict=False)
            held = any(now - before > hand for now, before, hand in gains)
            if not held or read_clock() >= give_up_at:
                break
            self._lose("totem-held")
            yield RETRY_US
        self._driver, self.resting_pf = driver, driver.resting_pf
        self._read_at = self._checked_at = self._moved_at = read_clock()
        self._failures = self._at_odds = 0
        self._forget_rings()
        self._read(driver)

    def _restart(self, after_us: int) -> None:
        self._driver = self._starting = self._probing = self.frame = None
        self.deadline = read_clock() + after_us

    def _forget_rings(self) -> None:
        self._rings = Rings(self._thresholds)
        self._tripped: frozenset[int] = frozenset()

    def _check_and_read(self, driver: Driver) -> None:
        now = read_clock()
        if not self._probing and now - self._checked_at >= CHECK_US and not self._failures:
            self._checked_at = now
            self._read(driver)  # first, since it tells a loss of power from other losses
            driver.check()
            if now - self._moved_at < CHECK_US:
                return
            self._probing = driver.probe()
        if self._probing and (wait_us := next(self._probing, 0)):
            self.deadline = read_clock() + wait_us
            return
        self._probing = None
        self._read(driver)

    def _read(self, driver: Driver) -> None:
        began, before = read_clock(), self.frame
        self.frame = frame = driver.read()
        self._reads.append(_Read(self._read_at, read_clock(), frame))
        self._read_at, self._failures = began, 0
        if before is None or frame.added_pf != before.added_pf:
            self._moved_at = began
        if frame.touched - (before.touched if before else set()):
            self._grew_at = began
        quiet = not self._rings.noise.too_loud(began)
        # No finger takes capacitance away, so the baseline must have had one in it.
        lighter = any(pf < -hand for pf, hand in zip(frame.added_pf, self._hand_pf, strict=True))
        self._lighter_since = (self._lighter_since or began) if lighter and quiet else None
        at_odds = any(frame.added_pf[ring] < self._release_pf[ring] / 4 for ring in frame.touched)
        self._at_odds = self._at_odds + 1 if at_odds and quiet else 0
        if self._at_odds > 5 * TRIES:
            raise Stopped("the MPR121 reported touches that it did not measure")

    def _fail(self, why: Why, detail: str) -> None:
        """A transfer that fails leaves the chip as it was, so it is tried again."""
        self._failures += 1
        self.failed_reads += self._told is not None
        self._starting, self._probing, wait_us = None, None, 2000
        if self._failures >= TRIES or not self._driver:
            self._lose(why, detail)
            self.frame, wait_us = None, RETRY_US
        self.deadline = read_clock() + wait_us

    def _lose(self, why: Why, detail: str = "") -> None:
        lost = Lost(why, detail)
        if lost != self.lost:
            self._tell(self._heard if self._told else read_clock(), lost)
        self.lost, self._told = lost, None

    def _tell(self, at_us: int, reading: Reading) -> None:
        self._told_at = max(self._told_at, at_us)  # the timeline must keep them in this order
        self._found.append((self._told_at, reading))

    def _check_baselines(self, now_us: int, *, in_play: bool) -> None:
        stuck, adopt_us = self._rings.stuck.since, 1e6 * self._thresholds.adopt_s
        if self._lighter_since is not None and now_us - self._lighter_since >= _LIGHTER_US:
            self._lose("totem-held")
            self._restart(NOTICE_US)
        elif (
            stuck
            and not in_play  # it is blind while it starts
            and stuck.keys() == set(self._rings.touched)
            and now_us - max(stuck.values()) >= adopt_us
        ):
            self._restart(0)
        else:
            return
        self.resting_pf, self._lighter_since, self._told = (), None, None
        self._reads.clear()

    def _interpret(self, read: _Read, now_us: int, *, in_play: bool) -> bool:
        """False while the stamp of its interrupt may still be on its way."""
        frame, stamps = read.frame, self._irq.stamps
        while stamps and stamps[0] < read.since:
            stamps.popleft()
        at_us, missed = min(read.since + QUICKEST_US // 2, read.until), False
        if frame.touched != self._tripped and self._told:
            if stamps and stamps[0] <= read.until + _SLACK_US:
                at_us = stamps.popleft()
                self.interrupts += 1
            elif now_us < read.until + EDGE_WAIT_US:
                return False
            else:
                missed = True
        before, self._tripped = self._rings.touched, frame.touched
        touches, rings = self._rings.feel(at_us, frame), self._rings.touched
        if isinstance(touches, Lost):
            self._lose(touches.why)
            return True
        if self._told and not (self._told.unnamed or before == rings):
            self._landed_at = at_us
        if self._told and set(rings) - set(before) and (in_play or missed):
            self._doubt(read, at_us, missed=missed)
        if touches != self._told and self.frame and read.until >= self._lost_until:
            self._tell(at_us - LAG_US if self._told else read.until, touches)
            self.lost, self._told = None, touches
        return True

    def _doubt(self, read: _Read, at_us: int, *, missed: bool) -> None:
        """A finger has landed. The table stops if it cannot say when."""
        if missed:
            self.missed_interrupts += 1
            detail = (
                f"a touch came with no interrupt; check the wire from IRQ to GPIO{self._config.irq}"
            )
        elif read.until - at_us > self._blind_us and at_us - self._landed_at < GRAB_US:
            detail = f"the MPR121 was read {(read.until - at_us) // 1000} ms late"
        else:
            return
        self._lose("totem-lost-line", detail)
        self._lost_until = read.until + NOTICE_US

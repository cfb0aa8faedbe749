"""A Pico's serial link as a source, with the opening and reopening of its port."""

import logging
import math
from collections.abc import Callable
from typing import Protocol

from jstotem.config.schema import Config, Totem
from jstotem.config.thresholds import Thresholds
from jstotem.drivers.clock import now_us as read_clock
from jstotem.rules.settings import us
from jstotem.sensing.readings import Calibrated, Lost, Sensed, Trouble
from jstotem.sensing.source import Abilities, Caution
from jstotem.sources.pico import limits, lines, masks, service_lines
from jstotem.sources.pico.connection import Link

RETRY_US = 500_000
REOPEN_US = 3_000_000  # a port that stays dumb this long may be the wrong one, or wedged
STAMP_US = 1600  # how far out one pad's stamp can be: a frame and a half
# Of the time between two hands' landings. Without codes, hands that meet are harder to time.
UNCERTAINTY_US = {"plates": 15_000, "none": 30_000}
_WITHOUT_PLATES = {"twenty-rings": Caution(level_odds=1.5, sure=0.65)}
PATH_DELAY_MS = {"hub": 3, "pico": 1.5}  # found on emulated Picos: docs/firmware.md
# By the result's number in firmware/hub/calibration.py.
_TROUBLES: dict[int, Trouble | None] = {
    0: None,
    1: "no-sync",
    2: "unsteady",
    3: "covered",
    4: "shorted",
}
log = logging.getLogger(__name__)


class Port(Protocol):
    """`open` and `read` raise ConnectionError."""

    def open(self, on_readable: Callable[[], None]) -> None: ...
    def read(self) -> bytes: ...
    def write(self, data: bytes) -> None: ...
    def close(self) -> None: ...


def abilities(totem: Totem, thresholds: Thresholds) -> Abilities:
    hub = totem.sensor == "hub"
    plates = hub and totem.plates
    return Abilities(
        names_hands=plates,
        feels_tilt=True,
        uncertainty_us=UNCERTAINTY_US["plates" if plates else "none"],
        caution=Caution() if plates else _WITHOUT_PLATES.get(totem.layout, Caution(level_odds=2)),
        naming_us=masks.NAMING_US if hub else 0,
        layout=totem.layout,
        touch_pf=thresholds.usual_touch_pf,
    )


class PicoSource:
    def __init__(self, config: Config, port: Port, wake: Callable[[], None]) -> None:
        totem, hub = config.totem, config.totem.sensor == "hub"
        self.abilities = abilities(totem, config.thresholds)
        delay = PATH_DELAY_MS[totem.sensor] if totem.path_delay_ms is None else totem.path_delay_ms
        self.link = Link(us(delay), limits.groups(config.thresholds, totem), hub=hub)
        self._port, self._wake = port, wake
        self._open = False
        self._retry_at = self._last_heard = 0
        self._awaited_us = math.inf  # the game waits for a heartbeat from beyond this time

    def listen(self, now_us: int, *, in_play: bool) -> list[tuple[int, Sensed]]:
        link, self._awaited_us = self.link, math.inf
        readings: list[tuple[int, Sensed]] = []
        try:
            if not self._open and now_us >= self._retry_at:
                self._port.open(self._on_readable)
                self._open, self._last_heard = True, now_us
                link.opened(now_us)
            if self._open and (data := self._port.read()):
                # Read the clock afresh: to stamp a line before it came would fool the clock sync.
                link.collect(data, read_clock())
            for line in link.digest():
                if isinstance(line, lines.OtherLine) and line.kind == "K":
                    readings.append((now_us, _calibrated(line)))
        except ConnectionError as error:
            self._hang_up(now_us + RETRY_US)
            link.closed(now_us, str(error))
        if self._open and (commands := link.poll(now_us, in_play=in_play)):
            self._port.write(commands)
        if link.heard_until is not None:
            self._last_heard = now_us
        elif self._open and now_us - self._last_heard > REOPEN_US:
            self._hang_up(now_us)
        readings += link.take()
        for _, reading in readings:
            if isinstance(reading, Lost):
                log.info("link: %d good lines so far, %d bad", link.good_lines, link.bad_lines)
        return readings

    def heard_until(self, now_us: int, *, in_play: bool) -> int:
        heard = self.link.heard_until
        return heard if in_play and heard is not None else now_us

    def heard_by(self, at_us: int, *, in_play: bool) -> int | None:
        if at_us <= self.heard_until(at_us, in_play=in_play):
            return at_us
        self._awaited_us = at_us
        return None

    @property
    def deadline(self) -> int | None:
        return self.link.deadline if self._open else self._retry_at

    def calibrate(self) -> None:
        if self._open:
            self._port.write(lines.command("CALIBRATE"))

    def close(self) -> None:
        self._port.close()

    def _on_readable(self) -> None:
        try:
            data = self._port.read()
        except ConnectionError:
            self._wake()  # `listen` meets the same error
            return
        now_us = read_clock()
        if self.link.collect(data, now_us) or now_us >= self._awaited_us:
            self._wake()

    def _hang_up(self, retry_at: int) -> None:
        self._port.close()
        self._open, self._retry_at = False, retry_at


def _calibrated(line: lines.OtherLine) -> Calibrated:
    answer = service_lines.read(line)
    if not isinstance(answer, service_lines.Calibration):
        return Calibrated("no-answer")
    return Calibrated(_TROUBLES.get(answer.result, "not-stored"), tuple(sorted(answer.blamed)))

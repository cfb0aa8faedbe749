"""A totem and its hub that speak the real protocol. It has no clock: `run` is told the time."""

import heapq
import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from jstotem.rules.cards import Seat
from jstotem.sources.pico import lines
from jstotem.sources.pico.lines import (
    FRAME_US,
    SEQ_WRAP,
    TICKS_WRAP,
    HubLine,
    LineReader,
    TotemLine,
)
from jstotem.sources.pico.masks import mask_of

FAST_FRAMES, SLOW_FRAMES, HUB_FRAMES = 4, 92, 94
ASLEEP_US = 60_000_000


class VirtualTotem:
    def __init__(
        self, now_us: int, *, boot: int = 1, ticks: int = 0, drift: float = 0, hub: bool = True
    ) -> None:
        """With no hub it is the starter, which is silent until it is called on USB."""
        self.limits: dict[str, str] = {}  # as they were set, by group
        self._has_hub = self._called = hub
        self._started_us, self._first_ticks = now_us, ticks
        self._frame_us = FRAME_US / (1 + drift)  # on the host's clock
        self._totem = TotemLine(False, boot, 0, ticks, 0, (0,) * (lines.SEATS + 1))
        self._hub = HubLine(False, boot, 0, 0, lines.LOCKED | lines.CALIBRATED, 0xFF)
        self._sent: deque[TotemLine] = deque(maxlen=64)
        self._hub_sent: deque[HubLine] = deque(maxlen=16)
        self._coming: list[tuple[int, int, Callable[[], None]]] = []
        self._order = count()
        self._frame = self._said_at = self._hub_said_at = -SLOW_FRAMES
        self._reader = LineReader()
        self._answers = b""

    def touch(self, at_us: int, seat: Seat | None, rings: Sequence[int]) -> None:
        def change() -> None:
            masks = list(self._totem.masks)
            masks[-1 if seat is None else seat - 1] = mask_of(rings)
            self._totem = replace(self._totem, masks=tuple(masks))

        self._plan(at_us, change)

    def tilt(self, at_us: int, tilted: bool) -> None:
        self.flag(at_us, lines.TILTED, tilted)

    def flag(self, at_us: int, flag: int, on: bool) -> None:
        self._plan(at_us, lambda: self._set_flag(flag, on))

    def cover_plates(self, at_us: int, seats: Iterable[Seat]) -> None:
        self.set_hub(at_us, plates=sum(1 << seat - 1 for seat in set(seats)))

    def set_hub(self, at_us: int, **fields: int) -> None:
        """Any of HubLine's `flags`, `plates` and `supply_mv`."""

        def change() -> None:
            self._hub = replace(self._hub, **fields)

        self._plan(at_us, change)

    def receive(self, data: bytes) -> None:
        for line in self._reader.feed(data):
            match line.fields if isinstance(line, lines.OtherLine) and line.kind == "C" else ():
                case ("FAST" | "SLOW" as beat,):
                    self._set_flag(lines.FAST_BEAT, beat == "FAST")
                case ("RESEND" | "REPLATE" as verb, seq):
                    kept = self._sent if verb == "RESEND" else self._hub_sent
                    since = [old for old in kept if (old.seq - int(seq, 16)) % SEQ_WRAP < 0x8000]
                    self._answers += b"".join(map(lines.encode, since))
                case ("PING", number):
                    self._answers += lines.frame("A", number)
                case ("USB",):
                    self._called = True
                case ("SET", group, numbers):
                    self.limits[group] = numbers
                    self._answers += lines.frame("U", group)

    @property
    def next_us(self) -> int:
        """When it will next have something to say."""
        frame = self._frame if self._answers else self._next_frame()
        return self._started_us + math.ceil(frame * self._frame_us)

    def run(self, now_us: int) -> bytes:
        said, self._answers = [self._answers], b""
        if now_us - self.next_us > ASLEEP_US:  # the laptop slept: say nothing of that time
            self._frame = int((now_us - self._started_us) / self._frame_us) - 1
        while self.next_us <= now_us:
            self._frame = self._next_frame()
            said.append(self._scan())
        return b"".join(said) if self._called else b""

    def _plan(self, at_us: int, change: Callable[[], None]) -> None:
        frame = math.ceil((at_us - self._started_us) / self._frame_us)
        heapq.heappush(self._coming, (frame, next(self._order), change))

    def _set_flag(self, flag: int, on: bool) -> None:
        self._totem = replace(self._totem, flags=self._totem.flags & ~flag | (flag if on else 0))

    def _beat(self) -> int:
        return FAST_FRAMES if self._totem.flags & lines.FAST_BEAT else SLOW_FRAMES

    def _next_frame(self) -> int:
        frame = min(self._said_at + self._beat(), self._hub_said_at + HUB_FRAMES)
        if self._coming:
            frame = min(frame, self._coming[0][0])
        return max(frame, self._frame + 1, 0)

    def _scan(self) -> bytes:
        totem, hub, said = self._totem, self._hub, b""
        while self._coming and self._coming[0][0] <= self._frame:
            heapq.heappop(self._coming)[2]()
        changed = self._totem != totem
        if changed or self._frame >= self._said_at + self._beat():
            ticks = (self._first_ticks + int(self._frame * FRAME_US)) % TICKS_WRAP
            seq = (totem.seq + changed) % SEQ_WRAP
            self._totem = replace(self._totem, change=changed, seq=seq, ticks=ticks)
            self._said_at = self._frame
            self._sent.extend([self._totem] * changed)
            said += lines.encode(self._totem)
        changed = self._hub != hub
        if changed or self._frame >= self._hub_said_at + HUB_FRAMES:
            seq = (hub.seq + changed) % SEQ_WRAP
            self._hub = replace(self._hub, change=changed, seq=seq, ticks=self._totem.ticks)
            self._hub_said_at = self._frame
            self._hub_sent.extend([self._hub] * changed)
            said += lines.encode(self._hub) * self._has_hub
        return said

"""The state of the link.

It keeps three promises. Readings come out in the order they happened, with none left out. No
reading will come with a stamp at or before `heard_until`. When it cannot keep those, it says
`Lost`, stamped at the last instant that it heard in full, and never guesses.
"""

from jstotem.sensing.readings import Lost, Plates, Reading
from jstotem.sources.pico import lines, masks
from jstotem.sources.pico.clock import ClockSync
from jstotem.sources.pico.limits import Delivery, Groups
from jstotem.sources.pico.lines import HubLine, Line, LineReader, OtherLine, OtherVersion, TotemLine
from jstotem.sources.pico.sequence import Sequence

SILENCE_US = 250_000
SLOW_BEAT_US = 100_000
HUB_SILENCE_US = 450_000
SETTLE_US = 10_000_000  # fast heartbeats for this long after connecting, for the clock's sake
COMMAND_AGAIN_US = 200_000
BREAK_US = 1_000_000  # a longer step in the totem's clock is stale data or a restart
FIRST_WORD_US = 1_000_000
MOST_ARRIVALS = 200  # that are kept undigested, however fast a port babbles
START_US = 5_000_000  # well over what a Pico needs to start
LOW_SUPPLY_US = 10_000_000  # a dip is short, and the players must have time to see it


class Link:
    def __init__(
        self, path_delay_us: int = 0, limits: Groups | None = None, *, hub: bool = True
    ) -> None:
        """With no hub, the totem is on the port itself, and says nothing there until called."""
        self.heard_until: int | None = None  # None while the link is down
        self.good_lines = self.bad_lines = 0
        self.clock = ClockSync()
        self._path_delay_us = path_delay_us
        self._has_hub = hub
        self._limits = Delivery(limits or {})
        self._reader = LineReader()
        self._arrivals: list[tuple[int, int, list[bytes]]] = []  # when, how many bytes, the lines
        self._no_news: tuple[bytes, ...] = ()
        self._totem: Sequence[TotemLine] | None = None
        self._hub: Sequence[HubLine] | None = None
        self._readings: list[tuple[int, Reading]] = []
        self._lost: Lost | None = None
        self._ticks = self._totem_us = self._last_stamp = 0
        self._fast = False
        self._up_since = self._command_at = 0
        self._hub_due: int | None = None
        self._dipped_at: int | None = None  # None once the supply has recovered
        self._opened_at: int | None = None
        self._plugged_at: int | None = None  # None with no port, and once the totem was heard on it
        self._port_is_new = True
        self._noise_bytes = 0  # since the last good line
        self._other_version: tuple[int, str] | None = None  # when, and which board

    @property
    def recovered(self) -> int:
        """Gaps filled since the link came up."""
        return sum(stream.recovered for stream in (self._totem, self._hub) if stream)

    def opened(self, now_us: int) -> None:
        self._reader = LineReader()
        self._opened_at = self._command_at = now_us
        if self._port_is_new:
            self._plugged_at, self._port_is_new = now_us, False
        self._noise_bytes = 0

    def closed(self, now_us: int, detail: str = "") -> None:
        self.digest()
        self._opened_at = self._plugged_at = None
        self._port_is_new = True
        self._lose(Lost("totem-absent", detail), now_us)

    def collect(self, data: bytes, now_us: int) -> bool:
        """Keeps these bytes for `digest`. False if they are only heartbeats, which can wait.

        They come 235 times a second in play, and cost far less to digest in a batch.
        """
        whole = self._reader.cut(data)
        self._arrivals.append((now_us, len(data), whole))
        for raw in whole:
            if not raw.startswith(self._no_news):
                return True
        return len(self._arrivals) > MOST_ARRIVALS

    def digest(self) -> list[Line]:
        """Takes in all that was collected, each line as of when it arrived."""
        parsed = []
        for arrived_us, size, whole in self._arrivals:
            self._noise_bytes += size
            for raw in whole:
                parsed.append(line := lines.parse(raw))
                self._take_in(line, arrived_us)
        self._arrivals.clear()
        return parsed

    def poll(self, now_us: int, *, in_play: bool) -> bytes:
        """Call it once all that has arrived is digested. Gives the bytes to send."""
        if self._other_version and now_us - self._other_version[0] > BREAK_US:
            self._other_version = None
        if (due := self._silent_at) is not None and now_us >= due:
            self._give_up(now_us)
        if self._hub_due is not None and now_us >= self._hub_due:
            self._hub = self._hub_due = None
            self._readings.append((self._last_stamp, Plates()))
        send = self._limits.commands(now_us) if self._totem else b""
        if self._calling and now_us >= self._command_at:
            self._command_at = now_us + COMMAND_AGAIN_US
            send += lines.command("USB")
        for verb, stream in (("RESEND", self._totem), ("REPLATE", self._hub)):
            if stream and (seq := stream.ask_for(now_us)) is not None:
                send += lines.command(verb, f"{seq:04X}")
        fast = in_play or now_us - self._up_since < SETTLE_US
        if self._totem and fast != self._fast and now_us >= self._command_at:
            self._command_at = now_us + COMMAND_AGAIN_US
            send += lines.command("FAST" if fast else "SLOW")
        self._no_news = self._heartbeats() if fast == self._fast and self._limits.done else ()
        return send

    @property
    def deadline(self) -> int | None:
        """When to poll again even if nothing arrives."""
        if (silent_at := self._silent_at) is None:
            return None
        return min(silent_at, self._command_at if self._calling else self._hub_due or silent_at)

    @property
    def _calling(self) -> bool:
        return not self._has_hub and self._totem is None and self._opened_at is not None

    @property
    def _silent_at(self) -> int | None:
        """When silence will count as a loss."""
        if self.heard_until is not None:
            return self.heard_until + SILENCE_US + (0 if self._fast else SLOW_BEAT_US)
        return None if self._opened_at is None else self._opened_at + FIRST_WORD_US

    def take(self) -> list[tuple[int, Reading]]:
        """The readings since the last call, each with its stamp on the host's clock."""
        readings, self._readings = self._readings, []
        return readings

    def _heartbeats(self) -> tuple[bytes, ...]:
        """How the lines that tell nothing new begin. In a gap each is a time to ask again."""
        totem, hub = self._totem, self._hub
        if not totem or totem.gap_since is not None or (hub and hub.gap_since is not None):
            return ()
        beat = lines.heartbeat_start(b"H", totem.boot, totem.seq)
        return (beat, lines.heartbeat_start(b"Q", hub.boot, hub.seq)) if hub else (beat,)

    def _take_in(self, line: Line, now_us: int) -> None:
        if isinstance(line, lines.Noise):
            self.bad_lines += 1
            return
        self.good_lines += 1
        self._noise_bytes = 0
        if isinstance(line, TotemLine):
            self._from_totem(line, now_us)
        elif isinstance(line, HubLine):
            self._from_hub(line, now_us)
        elif isinstance(line, OtherVersion):
            self._other_version = (now_us, line.board)
            self._lose(Lost("totem-version", line.board), now_us)
        elif isinstance(line, OtherLine) and line.kind == "U":
            self._limits.confirm("".join(line.fields))

    def _give_up(self, now_us: int) -> None:
        if self._other_version:
            lost = Lost("totem-version", self._other_version[1])
        elif self._calling and self._plugged_at and now_us - self._plugged_at > START_US:
            lost = Lost("totem-version", "totem")  # it has none, or one that never talks on USB
        elif self._totem and self._totem.gap_since is not None:
            lost = Lost("totem-lost-line")
        elif self._noise_bytes > lines.MAX_LINE:
            lost = Lost("totem-babbling")
        else:
            lost = Lost("totem-silent")
        self._lose(lost, now_us)
        self._opened_at = now_us  # look again in a while: silence may turn to noise
        self._noise_bytes = 0

    def _lose(self, lost: Lost, now_us: int) -> None:
        if lost != self._lost:
            at = now_us if self.heard_until is None else self.heard_until
            self._last_stamp = max(self._last_stamp, at)
            self._readings.append((self._last_stamp, lost))
        self._lost = lost
        self._totem = self._hub = self._hub_due = self.heard_until = None

    def _from_totem(self, line: TotemLine, now_us: int) -> None:
        if self._other_version:
            return
        if self._totem and line.boot != self._totem.boot:
            self._lose(Lost("totem-rebooted"), now_us)
        if self._totem is None:
            self._come_up(line, now_us)
            return
        for ready in self._totem.accept(line, now_us):
            if (ready.ticks - self._ticks) % lines.TICKS_WRAP > BREAK_US:
                self._lose(Lost("totem-lost-line"), now_us)
                return
            self._hear(ready, now_us, changed=ready.change)

    def _come_up(self, line: TotemLine, now_us: int) -> None:
        self._totem = Sequence(line)
        self._lost = self._plugged_at = None
        self.clock = ClockSync()
        self._ticks, self._totem_us = line.ticks, 0
        self._up_since = self._command_at = now_us
        self._hub_due = now_us + HUB_SILENCE_US if self._has_hub else None
        self._limits.start(now_us)
        self._hear(line, now_us, changed=True)

    def _hear(self, line: TotemLine, now_us: int, *, changed: bool) -> None:
        self._totem_us += (line.ticks - self._ticks) % lines.TICKS_WRAP
        self._ticks = line.ticks
        self._fast = bool(line.flags & lines.FAST_BEAT)
        self.clock.observe(self._totem_us, now_us)
        stamp = self.clock.host_us(self._totem_us) - self._path_delay_us
        # A better fit can move the clock back a little, but never the order of two frames.
        self.heard_until = self._last_stamp = max(stamp, self._last_stamp + 1)
        if changed:
            reading = masks.touches(line.masks, line.flags, line.strengths)
            self._readings.append((self.heard_until, reading))

    def _from_hub(self, line: HubLine, now_us: int) -> None:
        if self._totem is None:
            return
        self._hub_due = now_us + HUB_SILENCE_US
        supply_changed = self._watch_supply(line.supply_mv, now_us)
        hub = self._hub
        given_up = hub and hub.gap_since is not None and now_us - hub.gap_since > SILENCE_US
        if hub is None or line.boot != hub.boot or given_up:
            self._hub = Sequence(line)
            self._tell_plates(line)
            return
        whole = hub.gap_since is None
        for ready in hub.accept(line, now_us):
            if ready.change or supply_changed:
                self._tell_plates(ready)
        if whole and hub.gap_since is not None:
            # Until the lost change is back, no plate counts as covered.
            self._tell_plates(HubLine(False, line.boot, line.seq, self._ticks, line.flags, 0))

    def _watch_supply(self, millivolts: int, now_us: int) -> bool:
        """Whether it has turned low, or has recovered."""
        was_low = self._dipped_at is not None
        if 0 < millivolts < lines.LEAST_SUPPLY_MV:
            self._dipped_at = now_us
        elif self._dipped_at is not None and now_us - self._dipped_at > LOW_SUPPLY_US:
            self._dipped_at = None
        return was_low != (self._dipped_at is not None)

    def _tell_plates(self, line: HubLine) -> None:
        ahead = (line.ticks - self._ticks) % lines.TICKS_WRAP  # of a gap in the totem's lines
        plates = Plates(
            frozenset(n + 1 for n in range(lines.SEATS) if line.plates >> n & 1),
            locked=bool(line.flags & lines.LOCKED),
            calibrated=bool(line.flags & lines.CALIBRATED),
            switched_out=bool(line.flags & lines.PLATES_OUT),
            low_supply=self._dipped_at is not None,
        )
        self._limits.switch_plates(plates.switched_out)
        in_gap = self._totem and self._totem.gap_since is not None and ahead < SILENCE_US
        self._readings.append((self._last_stamp + (ahead if in_gap else 0), plates))

"""`--capture`: the raw frames round one touch, saved as the lines that were received."""

from collections.abc import Sequence
from statistics import fmean
from typing import BinaryIO

from jstotem import __version__
from jstotem.doctor.findings import Finding
from jstotem.doctor.levels import Levels, Sample, save
from jstotem.doctor.terminal import Terminal
from jstotem.doctor.totems.pico.listener import Listener
from jstotem.sources.pico import lines, service_lines
from jstotem.sources.pico.lines import HubLine, Line, OtherLine, StateLine

TOUCH_S = 30
SEND_S = 15  # it takes about 4
FRAMES, SLOTS = 192, 16
LINES = FRAMES * 4 + 2
# The touch comes at frame 32. A hand is near for some before, and closes for some after.
AT_REST, HELD = slice(16), slice(96, None)
_HOLDS = "Add a note for each hand, with its seat and rings, such as: # holds 2: 3 4 5"


class _Take:
    def __init__(self) -> None:
        self.kept: list[bytes] = []
        self.raw_lines = 0
        self.ended = False
        self._has_plates = False

    def hear(self, raw: bytes, line: Line) -> None:
        if self.ended:
            return
        if isinstance(line, OtherLine) and line.kind in "BRZ":
            # What comes before a B line is the end of an older capture.
            if self.raw_lines or line.kind == "B":
                self.kept.append(raw)
                self.raw_lines += 1
                self.ended = line.kind == "Z"
        elif isinstance(line, HubLine) and not self._has_plates:
            self._has_plates = True
            self.kept.append(raw)
        elif isinstance(line, StateLine) and line.change:  # what the firmware made of it
            self.kept.append(raw)


async def take(terminal: Terminal, heard: Listener, file: BinaryIO) -> bool:
    """Has the totem record one touch, saves its lines, and gives whether all of them arrived."""
    taken = _Take()
    notes = [f"Raw frames from jstotem {__version__}; see docs/protocol.md."]
    heard.overhear = taken.hear
    try:
        heard.send("CAPTURE")
        terminal.say(f"Let go of the totem, then touch or grab it once, within {TOUCH_S} s.")
        if not await heard.until(lambda: taken.raw_lines, TOUCH_S):
            terminal.say("No touch was felt, so the pads are recorded as they are.")
            notes.append("No touch started this capture.")
            heard.send("CAPTURE", "NOW")
        if await heard.until(lambda: taken.raw_lines, 2):
            terminal.say("Receiving...")
            await heard.until(lambda: taken.ended, SEND_S)
    finally:  # on Ctrl-C too
        heard.overhear = None
        if taken.raw_lines != LINES:
            notes.append(f"Incomplete: {taken.raw_lines} of {LINES} lines.")
        if taken.raw_lines:
            head = "".join(f"# {note}\n" for note in [*notes, _HOLDS])
            save(file, head.encode() + b"".join(taken.kept))
    if taken.raw_lines == LINES:
        fix = "Please add who touched what to the notes at its top."
        return terminal.tell([Finding("ok", "capture", f"saved {file.name}", fix)])
    kept = f"they are in {file.name}" if taken.raw_lines else "nothing was saved"
    text = f"{taken.raw_lines} of {LINES} lines arrived; {kept}"
    return terminal.tell([Finding("fault", "capture", text, "Check the link: jstotem doctor")])


def read(text: str, gps: Sequence[int]) -> Sample:
    """Parses a capture into the levels of the pads on those GPIOs. Raises ValueError."""
    parsed = (lines.parse(line.strip().encode(), any_version=True) for line in text.splitlines())
    kept = [line for line in parsed if isinstance(line, OtherLine) and line.kind in "BR"]
    if not kept:
        raise ValueError("it has no raw frames from a Pico")
    begin, *parts = kept
    order = [(f"{n // 4:04X}", str(n % 4)) for n in range(FRAMES * 4)]
    if begin.kind != "B" or [part.fields[:2] for part in parts] != order:
        raise ValueError("some of its lines are missing or damaged")
    digits = "".join(begin.fields[2:])
    times = bytes.fromhex("".join(part.fields[-1] for part in parts))
    if len(digits) != 4 * service_lines.PADS or len(times) != FRAMES * service_lines.PADS * SLOTS:
        raise ValueError("some of its lines have the wrong length")

    def levels(gp: int) -> list[float | None]:
        if int(digits[4 * gp : 4 * gp + 4], 16) == service_lines.NOT_LEARNT:
            return [None] * FRAMES
        pf = [_pf(times[(n * service_lines.PADS + gp) * SLOTS :][:SLOTS]) for n in range(FRAMES)]
        baseline = fmean(pf[AT_REST])  # the totem's own depends on its firmware's version
        return [each - baseline for each in pf]

    series: list[Levels] = list(zip(*map(levels, gps), strict=True))
    return Sample(series[AT_REST], series[HELD])


def _pf(slots: bytes) -> float:
    """Converts slots to pF as the firmware does: the later of each pair, up to 127 half µs."""
    later = [min(max(pair), 127) for pair in zip(slots[::2], slots[1::2], strict=True)]
    return 500 * fmean(later) / lines.NS_PER_PF

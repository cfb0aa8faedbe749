"""The lines of the protocol, to and from bytes."""

import re
from binascii import crc_hqx, unhexlify
from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct

VERSION = 3
MAX_LINE = 200
SEATS = 8
TICKS_WRAP = 1 << 30
SEQ_WRAP = 1 << 16
FRAME_US = 1062.5
NS_PER_PF = 680  # how much later a pad falls
PF_PER_STRENGTH = 125 / NS_PER_PF
NO_STRENGTHS = bytes(20)

TILTED, FAST_BEAT, NO_ACCELEROMETER, STUCK_PAD, NOISY = 1, 2, 4, 8, 16  # the totem's flags
LOCKED, CALIBRATED, PLATES_OUT = 1, 2, 4  # the hub's flags
LEAST_SUPPLY_MV = 4750  # what the Pi needs

_FRAME = re.compile(rb"(([A-Z])([0-9]{1,3})((?: [ -)+-~]*)?))\*([0-9A-F]{4})\r?")
_STATE = rb" ([0-9A-F]{4}) ([0-9A-F]{4}) ([0-3][0-9A-F]{7}) ([0-9A-F]{2}) ([0-9A-F]{%d})"
_TOTEM_FIELDS = re.compile(_STATE % (5 * (SEATS + 1)) + rb"(?: ([0-9A-F]{40}))?")
_HUB_FIELDS = re.compile(_STATE % 2 + rb" ([0-9A-F]{4})")
Board: TypeAlias = Literal["totem", "hub"]
_STATE_LINES: dict[bytes, Board] = {b"S": "totem", b"H": "totem", b"P": "hub", b"Q": "hub"}


class StateLine(Struct, frozen=True):
    change: bool  # else a heartbeat
    boot: int
    seq: int
    ticks: int
    flags: int


class TotemLine(StateLine, frozen=True):
    masks: tuple[int, ...]  # seats 1 to 8, then unidentified pads
    strengths: bytes = NO_STRENGTHS  # by pad; only a change has them


class HubLine(StateLine, frozen=True):
    plates: int
    supply_mv: int = 0  # the lowest since the last heartbeat; 0 if it is not measured

    @property
    def times_plates(self) -> bool:
        return self.flags & (LOCKED | PLATES_OUT) == LOCKED


class OtherLine(Struct, frozen=True):
    """A command, or an answer to one."""

    kind: str
    fields: tuple[str, ...]
    raw: bytes


class OtherVersion(Struct, frozen=True):
    board: Board
    version: int


class Noise(Struct, frozen=True):
    pass


Line: TypeAlias = TotemLine | HubLine | OtherLine | OtherVersion | Noise


def frame(kind: str, *fields: str, version: int = VERSION) -> bytes:
    body = " ".join([f"{kind}{version}", *fields]).encode("ascii")
    return b"%b*%04X\n" % (body, crc_hqx(body, 0xFFFF))


def command(*fields: str) -> bytes:
    return frame("C", *fields)


def encode(line: TotemLine | HubLine) -> bytes:
    if isinstance(line, TotemLine):
        kind, state = "S" if line.change else "H", "".join(f"{mask:05X}" for mask in line.masks)
        state += f" {line.strengths.hex().upper()}" * line.change
    else:
        kind, state = "P" if line.change else "Q", f"{line.plates:02X} {line.supply_mv:04X}"
    return frame(kind, f"{line.boot:04X} {line.seq:04X} {line.ticks:08X} {line.flags:02X}", state)


def parse(raw: bytes, *, any_version: bool = False) -> Line:
    """One line, without its newline. Never raises."""
    framed = _FRAME.fullmatch(raw) if len(raw) < MAX_LINE else None
    if not framed:
        return Noise()
    body, kind, version, fields, crc = framed.groups()
    if crc_hqx(body, 0xFFFF) != int(crc, 16):
        return Noise()
    board = _STATE_LINES.get(kind)
    if int(version) != VERSION and not any_version:
        return OtherVersion(board or "totem", int(version))
    if board == "totem" and (found := _TOTEM_FIELDS.fullmatch(fields)):
        boot, seq, ticks, flags, masks, strengths = found.groups()
        head = kind == b"S", int(boot, 16), int(seq, 16), int(ticks, 16), int(flags, 16)
        return TotemLine(*head, _masks(masks), unhexlify(strengths) if strengths else NO_STRENGTHS)
    if board == "hub" and (found := _HUB_FIELDS.fullmatch(fields)):
        return HubLine(kind == b"P", *[int(field, 16) for field in found.groups()])
    return Noise() if board else OtherLine(kind.decode(), tuple(fields.decode().split()), raw)


@lru_cache(maxsize=1)  # heartbeats repeat them
def _masks(digits: bytes) -> tuple[int, ...]:
    return tuple(int(digits[at : at + 5], 16) for at in range(0, len(digits), 5))


def heartbeat_start(kind: Literal[b"H", b"Q"], boot: int, seq: int) -> bytes:
    """How the totem's or the hub's heartbeats begin, until that board's next change."""
    return b"%b%d %04X %04X " % (kind, VERSION, boot, seq)


class LineReader:
    """Gives the same lines however the bytes are cut up, and keeps at most one line in hand."""

    def __init__(self) -> None:
        self._partial = b""

    def cut(self, data: bytes) -> list[bytes]:
        whole = (self._partial + data).split(b"\n")
        self._partial = whole.pop()[:MAX_LINE]  # enough to know that it is too long
        return whole

    def feed(self, data: bytes) -> list[Line]:
        return [parse(raw) for raw in self.cut(data)]

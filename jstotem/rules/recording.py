"""Reads and writes recordings (docs/recordings.md): JSON Lines, with the deal and then inputs."""

import io
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from jstotem.errors import UserError
from jstotem.parsing.hints import nearest, shown
from jstotem.parsing.names import clean_name
from jstotem.parsing.text import decode
from jstotem.parsing.values import convert
from jstotem.rules import checks, inputs
from jstotem.rules.checks import SeatNumber
from jstotem.rules.deal import Deal
from jstotem.rules.formats import (
    FORMAT,
    FORMAT_1_SETTINGS,
    FORMAT_1_UNCERTAINTY_US,
    first_format,
)
from jstotem.rules.inputs import Input
from jstotem.rules.replay import Recording
from jstotem.rules.settings import Settings

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_LINE_BYTES = 64 * 1024
MAX_DEPTH = 20

_Time = Annotated[float, Meta(ge=0, le=1e12)]
_Id = Annotated[str, Meta(max_length=100)]


class _Header1(Struct, omit_defaults=True):
    jstotem: int
    rules: dict[str, Any] = {}
    names: dict[SeatNumber, str] = {}
    bots: tuple[SeatNumber, ...] = ()
    first: SeatNumber | None = None
    pot: tuple[str, ...] = ()
    draw: dict[SeatNumber, tuple[str, ...]] = {}
    seats: tuple[SeatNumber, ...] = ()
    uncertainty_us: checks.Uncertainty = FORMAT_1_UNCERTAINTY_US


class _Header(_Header1, omit_defaults=True):
    id: _Id = ""
    date: str = ""
    players: dict[SeatNumber, _Id] = {}
    virtual: bool = False


class _Line1(Struct, omit_defaults=True):
    t: _Time
    type: str
    seat: SeatNumber | UnsetType | None = UNSET
    rings: tuple[checks.Ring, ...] | None = None
    fingers: checks.Fingers | None = None
    tilted: bool | None = None
    choice: str | None = None
    share: checks.Share | None = None


class _Line(_Line1, omit_defaults=True):
    """An input's line from format 2 on. Format 1 ignores these keys, like any unknown key."""

    hand: checks.HandNumber = 0
    unsure: bool = False
    off_plate: tuple[SeatNumber, ...] = ()
    landed: _Time | None = None
    lifted: tuple[SeatNumber, ...] = ()
    uncertainty_us: checks.Uncertainty = 0
    counted: bool = True
    until: _Time | None = None


_TYPES: dict[str, type[Input]] = {
    "flip": inputs.Flip,
    "touch": inputs.Touch,
    "show": inputs.Show,
    "tilt": inputs.Tilt,
    "answer": inputs.Answer,
    "propose": inputs.Propose,
    "answer-by": inputs.AnswerBy,
    "disagree": inputs.Disagree,
    "challenge": inputs.Challenge,
    "withdraw": inputs.Withdraw,
    "pause": inputs.Pause,
    "leave": inputs.Leave,
    "sit-out": inputs.SitOut,
    "come-back": inputs.ComeBack,
    "finish": inputs.Finish,
    "mistake": inputs.MarkMistake,
    "wait": inputs.Wait,
    "end": inputs.End,
}
_NAMES = {kind: name for name, kind in _TYPES.items()}
_CHOICES: dict[str, Literal["duel", "arrow"]] = {"duel": "duel", "arrow": "arrow"}
_DECODERS: dict[int, msgspec.json.Decoder[Any]] = {
    1: msgspec.json.Decoder(_Line1),
    2: msgspec.json.Decoder(_Line),
    3: msgspec.json.Decoder(_Line),
}
_SHORT = 2 * MAX_DEPTH + len('{"t":0,"type":"end"}')  # no good line this short can be too deep
_STRINGS = re.compile(rb'"(?:[^"\\]|\\.)*+"?')


class Loaded(Struct, frozen=True):
    """A recording that has been read, and whether its last line was lost."""

    recording: Recording
    torn_line: int | None  # the number of a last line that was cut short, and dropped


def lines_of(data: bytes, source: str = "a recording") -> Iterable[bytes]:
    """Gives a file's lines in UTF-8 one at a time, since millions would not fit a Pi's memory."""
    # After a power cut a file can end in the zeros of a block that was never written.
    data = decode(data, source).encode().rstrip(b"\0")
    return io.BytesIO(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data)


def parse(data: bytes, source: str) -> Loaded:
    """Reads a recording of any format. Raises UserError, which names `source` and the line."""
    recording: Recording | None = None
    now = 0
    for number, line in enumerate(lines_of(data, source), 1):
        if line.isspace():
            continue
        try:
            if len(line) > _SHORT:
                _check_size(line)
            if recording is None:
                recording = _read_header(line)
                continue
            move = _read_input(_DECODERS[recording.deal.format].decode(line))
            if recording.deal.format < (needs := first_format(type(move))):
                name = _NAMES[type(move)]
                raise ValueError(f'the type {name} needs "jstotem": {needs} in the deal')
            if move.at < now:
                raise ValueError(f"t goes back from {now / 1000:.15g} to {move.at / 1000:.15g}")
            now = move.at
            recording.inputs.append(move)
        except (ValueError, msgspec.DecodeError) as error:
            if recording and _is_torn(line, error):
                return Loaded(recording, torn_line=number)
            raise UserError(f"{source}, line {number}: {_explain(error)}") from None
    if recording is None:
        raise UserError(f"{source}, line 1: the file is empty; a recording starts with the deal")
    return Loaded(recording, torn_line=None)


def _is_torn(line: bytes, error: Exception) -> bool:
    """Whether it is the start of a good line. Any other broken line is an error, even the last."""
    if line.endswith(b"\n") or type(error) is not msgspec.DecodeError:
        return False
    return "truncated" in str(error) or line.endswith(b".")


def _check_size(line: bytes) -> None:
    if len(line) > MAX_LINE_BYTES:
        raise ValueError(f"longer than {MAX_LINE_BYTES // 1024} KiB")
    if line.count(b"[") + line.count(b"{") > MAX_DEPTH:
        depth = 0
        for byte in _STRINGS.sub(b"", line):
            depth += (byte in b"[{") - (byte in b"]}")
            if depth > MAX_DEPTH:
                raise ValueError(f"nested more than {MAX_DEPTH} deep")


def _explain(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "not UTF-8 text; save the file as UTF-8"
    if isinstance(error, msgspec.ValidationError):
        return str(error).replace("`$.", "`").replace(" - at ", ", at ")
    if isinstance(error, msgspec.DecodeError):
        return f"not one whole JSON object ({error}); fix or delete this line"
    return str(error)


def _read_header(line: bytes) -> Recording:
    raw = msgspec.json.decode(line)
    if not isinstance(raw, dict) or "jstotem" not in raw:
        raise ValueError('a recording starts with the deal: {"jstotem": 3, "draw": {...}}')
    if isinstance(raw["jstotem"], int) and raw["jstotem"] not in _DECODERS:
        raise ValueError(
            f"`jstotem` is format {shown(raw['jstotem'])}, and this program reads 1 to {FORMAT};"
            " a newer jstotem may read it"
        )
    header = msgspec.json.decode(line, type=_Header1 if raw["jstotem"] == 1 else _Header)
    problems: list[str] = []
    settings = convert(header.rules, Settings, "rules.", problems)
    if header.jstotem < 2:
        newer = header.rules.keys() & set(Settings.__struct_fields__) - FORMAT_1_SETTINGS
        problems += [f'rules.{key} needs "jstotem": 2' for key in sorted(newer)]
    if problems:
        raise ValueError("; ".join(problems))
    key, draw, pot = "draw", header.draw, header.pot
    if settings.cards == "real":
        key, draw, pot = "seats", dict.fromkeys([*header.seats, *header.draw], ()), ()
    first = min(draw, default=0) if header.first is None else header.first
    deal = checks.checked_deal(Deal(settings, draw, first, pot, header.jstotem), key)
    names = {seat: clean for seat, name in header.names.items() if (clean := clean_name(name))}
    recording = Recording(deal, [], names, header.bots, header.uncertainty_us)
    if isinstance(header, _Header):
        recording.id, recording.date = header.id, header.date and _date(header.date)
        recording.players, recording.virtual = header.players, header.virtual
    return recording


def _date(text: str) -> str:
    with suppress(ValueError):
        if (date := datetime.fromisoformat(text.strip().upper())).year > 1:
            return date.isoformat(timespec="seconds")
    raise ValueError(f"`date` is {shown(text)}; write it as 2026-03-06T21:00:00+01:00")


def _microseconds(ms: float, key: str) -> int:
    whole = round(ms * 1000)
    if abs(whole - ms * 1000) > 0.05:
        raise ValueError(f"{key} is {ms}, but it may have at most three decimals")
    return whole


def _read_input(line: _Line1) -> Input:
    at = _microseconds(line.t, "t")
    kind = _TYPES.get(line.type) or _TYPES.get(line.type.strip().lower())
    seat = line.seat
    if kind is None:
        raise ValueError(f"no such type as {shown(line.type)}; {nearest(line.type, _TYPES)}")
    if kind is inputs.Touch:
        return _read_touch(at, line)
    if kind is inputs.Tilt:
        if line.tilted is None:
            raise ValueError("a tilt needs `tilted`: true or false")
        return inputs.Tilt(at, line.tilted)
    if kind is inputs.Show or kind is inputs.AnswerBy:
        if not isinstance(line, _Line):
            return kind(at, at)  # which is then refused, as not of format 1
        if line.until is None:
            raise ValueError(f"the type {_NAMES[kind]} needs `until`, a later `t`")
        return kind(at, _microseconds(line.until, "until"))
    if kind is inputs.Finish:
        return inputs.Finish(at, None if seat is UNSET else seat)
    if "seat" not in kind.__struct_fields__:
        return kind(at)  # type: ignore[call-arg]
    if seat is UNSET or seat is None:
        raise ValueError(f"`seat` must be a number when the type is {_NAMES[kind]}")
    if kind is inputs.Answer:
        return _read_answer(at, seat, line)
    if kind is inputs.Propose:
        return inputs.Propose(*msgspec.structs.astuple(_read_answer(at, seat, line)))
    return kind(at, seat)  # type: ignore[call-arg, arg-type]


def _read_touch(at: int, line: _Line1) -> inputs.Touch:
    if line.seat is UNSET or line.rings is None:
        raise ValueError("a touch needs `seat` (a number or null) and `rings`")
    if not isinstance(line, _Line):
        return inputs.Touch(at, line.seat, line.rings, line.fingers)
    touch = inputs.Touch(
        at,
        line.seat,
        line.rings,
        line.fingers,
        line.hand,
        line.unsure,
        line.off_plate,
        None if line.landed is None else _microseconds(line.landed, "landed"),
        line.lifted,
        line.uncertainty_us,
        line.counted,
    )
    return checks.checked_touch(touch)


def _read_answer(at: int, seat: int, line: _Line1) -> inputs.Answer:
    if line.choice is None:
        return inputs.Answer(at, seat, share=line.share)
    if line.share is not None:
        raise ValueError(checks.CHOICE_AND_SHARE)
    if choice := _CHOICES.get(line.choice.strip().lower()):
        return inputs.Answer(at, seat, choice)
    raise ValueError(f"`choice` must be duel or arrow, not {shown(line.choice)}")


def header_line(recording: Recording) -> bytes:
    """Encodes a recording's first line, which holds the deal. Format 1 is not supported."""
    deal = recording.deal
    # Every setting is written, so that a later change of a default changes no old game.
    rules = {k: _plain(v) for k, v in msgspec.structs.asdict(deal.settings).items()}
    header = _Header(deal.format, rules, recording.names, recording.bots, deal.first, deal.pot)
    header.uncertainty_us = recording.uncertainty_us
    header.id, header.date = recording.id, recording.date
    header.players, header.virtual = recording.players, recording.virtual
    if deal.settings.cards == "real":
        header.seats = tuple(deal.draw)
    else:
        header.draw = deal.draw
        del rules["cards"]
    return _encode(header)


def input_line(move: Input) -> bytes:
    """Encodes one input as a line of a recording."""
    fields = msgspec.structs.asdict(move)
    for time in ("landed", "until"):
        if fields.get(time) is not None:
            fields[time] = _plain(fields[time] / 1000)
    return _encode(_Line(_plain(fields.pop("at") / 1000), _NAMES[type(move)], **fields))


def dump(recording: Recording) -> bytes:
    """Encodes a whole recording, which must be of format 2 or later."""
    return header_line(recording) + b"".join(map(input_line, recording.inputs))


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _encode(line: Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(line), indent=0) + b"\n"

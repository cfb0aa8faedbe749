"""The functions that `jstotem.rules` exports (docs/python.md).

Each checks what it is given, raises ValueError with the cause, and hands the rest to the engine.
"""

import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from random import Random
from typing import Annotated, Any, TypeVar, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, fields, replace

from jstotem.errors import UserError
from jstotem.parsing.hints import shown
from jstotem.parsing.values import checked, convert
from jstotem.rules import checks, engine
from jstotem.rules import recording as jsonl
from jstotem.rules.cards import Card, Seat
from jstotem.rules.checks import SeatNumber
from jstotem.rules.deal import MAX_PLAYERS, Deal, deal
from jstotem.rules.formats import FORMAT, first_format
from jstotem.rules.inputs import Answer, Input, Propose, Touch
from jstotem.rules.replay import Recording, replay
from jstotem.rules.settings import Settings
from jstotem.rules.state import Game
from jstotem.rules.view import View, view

S = TypeVar("S", bound=Struct)

_Time = Annotated[int, Meta(ge=0, le=10**14)]  # three years, which a recording still holds exactly
_Seats = tuple[SeatNumber, ...]

# The fields of a deal, an input or a recording that allow less than their own types say.
_LIMITS: dict[str, Any] = {
    "at": _Time,
    "bots": _Seats,
    "draw": dict[SeatNumber, tuple[Card, ...]],
    "fingers": checks.Fingers | None,
    "first": SeatNumber,
    "format": Annotated[int, Meta(ge=1, le=FORMAT)],
    "hand": checks.HandNumber,
    "landed": _Time | None,
    "lifted": _Seats,
    "names": dict[SeatNumber, str],
    "off_plate": _Seats,
    "players": dict[SeatNumber, str],
    "rings": tuple[checks.Ring, ...],
    "seat": SeatNumber | None,
    "share": checks.Share | None,
    "uncertainty_us": checks.Uncertainty,
    "until": _Time,
}


def deal_cards(
    seats: Iterable[Seat],
    settings: Settings | Mapping[str, Any] | None = None,
    *,
    seed: int | None = None,
) -> Deal:
    """Shuffles, deals to 2 to 80 seats, and draws who starts. A seed fixes the deal."""
    if isinstance(seats, Iterable) and not isinstance(seats, str):
        seats = list(islice(seats, MAX_PLAYERS + 1))
        if len(seats) > MAX_PLAYERS:
            raise ValueError(f"seats: a game has at most {MAX_PLAYERS}")
    rng = Random(checked(seed, int | None, "seed"))
    rules = _settings({} if settings is None else settings)
    return deal(checked(seats, _Seats, "seats"), rules, rng)


def start(deal: Deal) -> Game:
    """Gives the game as dealt, at time 0."""
    return engine.start(_deal(deal))


def step(game: Game, move: Input) -> Game:
    """Gives the game after an input and whatever fell due before it. `game` is unchanged.

    A move that is only against the rules, such as a flip out of turn, is no error: it is refereed.
    """
    _expect(game, Game, "game", "a Game, from start or step")
    return engine.step(game, _input(move, game.table.seats, game.format, game.now))


def look(game: Game) -> View:
    """Gives what the players can see of a game."""
    _expect(game, Game, "game", "a Game, from start or step")
    return view(game)


def read_recording(data: bytes) -> Recording:
    """Parses a file's bytes. A last line that was cut short is dropped, with a warning."""
    _expect(data, bytes, "data", "a file's bytes, as from Path.read_bytes")
    loaded = _parse(data)
    if loaded.torn_line:
        warnings.warn(f"recording, line {loaded.torn_line}: cut short, and dropped", stacklevel=2)
    return loaded.recording


def write_recording(recording: Recording) -> bytes:
    """Gives the bytes of a file that `read_recording` and `jstotem replay` accept.

    A recording of format 1 is written in format 2, or refused if that would change the game.
    """
    _expect(recording, Recording, "recording", "a Recording")
    _expect(recording.inputs, list | tuple, "Recording.inputs", "a list")
    deal, now, moves = _deal(recording.deal), 0, []
    for place, move in enumerate(recording.inputs):
        try:
            moves.append(_input(move, deal.draw, deal.format, now))
        except ValueError as error:
            raise ValueError(f"inputs[{place}]: {error}") from None
        now = move.at
    recording = _fields(recording, deal=deal, inputs=moves)
    data = jsonl.dump(_in_format_2(recording) if deal.format == 1 else recording)
    _parse(data)  # for the limits of the file itself
    return data


def _in_format_2(old: Recording) -> Recording:
    new = replace(old, deal=replace(old.deal, format=2))
    if replay(new)[1] != replay(old)[1]:
        raise ValueError("format 1 is no longer written, and format 2 would change this game")
    return new


def _parse(data: bytes) -> jsonl.Loaded:
    if len(data) > jsonl.MAX_FILE_BYTES:
        raise ValueError(f"recording: larger than {jsonl.MAX_FILE_BYTES // 2**20} MiB")
    try:
        return jsonl.parse(data, "recording")
    except UserError as error:
        raise ValueError(str(error)) from None


def _settings(given: Settings | Mapping[str, Any]) -> Settings:
    _expect(given, Settings | Mapping, "settings", "a Settings, or a dict of its fields")
    values = asdict(given) if isinstance(given, Settings) else given
    problems: list[str] = []
    settings = convert({str(key): values[key] for key in values}, Settings, "settings.", problems)
    if problems:
        raise ValueError("; ".join(problems))
    return settings


def _deal(given: Deal) -> Deal:
    _expect(given, Deal, "deal", "a Deal")
    return checks.checked_deal(_fields(given, settings=_settings(given.settings)))


def _input(given: Input, dealt: Iterable[Seat], format: int, now: int) -> Input:
    name = type(given).__name__
    if type(given) not in get_args(Input):
        raise ValueError(f"an input must be made from jstotem.rules.inputs, not {shown(given)}")
    if format < first_format(type(given)):
        raise ValueError(f"{name}: not in a game of format {format}")
    move = _fields(given)
    if move.at < now:
        raise ValueError(f"{name}.at: time goes back from {now} to {move.at} microseconds")
    if isinstance(move, Touch):  # the only thing that someone who was not dealt in can do
        return checks.checked_touch(move)
    seat = getattr(move, "seat", None)
    if seat is not None and seat not in dealt:
        raise ValueError(f"{name}.seat: must be one of {', '.join(map(str, dealt))}, not {seat}")
    if isinstance(move, Answer | Propose) and move.choice and move.share is not None:
        raise ValueError(checks.CHOICE_AND_SHARE)
    return move


def _fields(given: S, **already_checked: Any) -> S:
    """Gives a copy with every field checked and converted, so that a list becomes a tuple."""
    values = {
        name: checked(getattr(given, name), kind, f"{type(given).__name__}.{name}")
        for name, kind in _types(type(given))
        if name not in already_checked
    }
    return replace(given, **values, **already_checked)


@cache
def _types(struct: type[Struct]) -> list[tuple[str, Any]]:
    types = {field.name: _LIMITS.get(field.name, field.type) for field in fields(struct)}
    if struct.__annotations__.get("seat") is Seat:  # where it may not be None
        types["seat"] = SeatNumber
    return list(types.items())


def _expect(value: object, kind: Any, name: str, wanted: str) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"{name}: must be {wanted}, not {type(value).__name__}")

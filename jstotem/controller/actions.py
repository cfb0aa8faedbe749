"""The requests that a page can make. The table refuses one that does not fit the moment."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from jstotem.config.languages import Language
from jstotem.config.schema import Percent, SeatNumber
from jstotem.preferences import BotLevel, Handicap
from jstotem.records.guest_list import Meaning
from jstotem.rules.inputs import Choice


class _Action(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class Command(_Action, frozen=True, tag="command"):
    """A request that takes no arguments.

    `deal` also starts a rematch. `lobby` ends a paused game, or leaves a result or a lesson.
    """

    name: Literal[
        "deal",
        "pause",
        "resume",
        "lobby",
        "challenge",
        "confirm",
        "withdraw",
        "mistake",
        "lesson",
        "end-evening",
        "calibrate",
        "test-seats",
        "end-checkup",
    ]


class Sit(_Action, frozen=True, tag="sit"):
    """Says who has a seat at the next deal. Only the virtual table takes bots.

    For a seat that is in a paused game, `nobody` leaves that game.
    """

    seat: SeatNumber
    who: Literal["person", "bot", "nobody"]


class Break(_Action, frozen=True, tag="break"):
    """A player sits out during a pause, or comes back."""

    seat: SeatNumber
    away: bool


class StepAway(_Action, frozen=True, tag="step-away"):
    """A player sits out at any time, and the others play on."""

    seat: SeatNumber


class Ready(_Action, frozen=True, tag="ready"):
    """A phone's player says that they are ready for the next deal, or takes that back."""

    seat: SeatNumber
    ready: bool = True


class NameWinner(_Action, frozen=True, tag="winner"):
    """Ends a game with real cards by naming its winner."""

    seat: SeatNumber


class Reply(_Action, frozen=True, tag="reply"):
    """Answers the open question with a choice or a share. With neither, it says who grabbed."""

    seat: SeatNumber
    choice: Choice | None = None
    share: dict[SeatNumber, Annotated[int, Meta(ge=0, le=1000)]] | None = None
    final: bool = True  # if not, it is only on offer, and stands if the time runs out
    by: SeatNumber | None = None  # who says that it was `seat`, if not that seat itself


class Player(_Action, frozen=True, tag="player"):
    """Sets the name or the handicap of a seat's player. An empty name removes the name."""

    seat: SeatNumber
    name: Annotated[str, Meta(max_length=200)] | None = None
    handicap: Handicap | None = None
    meaning: Meaning | None = None  # of the name; the table guesses if it is not told


class Prefer(_Action, frozen=True, tag="prefer"):
    """Changes the options given. `rules` adds to the house rules, from the next deal on."""

    volume: Percent | None = None
    brightness: Annotated[int, Meta(ge=5, le=100)] | None = None
    voice: bool | None = None
    language: Language | None = None
    color_blind: bool | None = None
    children: bool | None = None
    bot_level: BotLevel | None = None
    no_plates: Annotated[tuple[SeatNumber, ...], Meta(max_length=8)] | None = None
    rules: dict[str, Any] | None = None
    reset_rules: bool = False  # back to those of the config file


Action: TypeAlias = Command | Sit | Break | StepAway | Ready | NameWinner | Reply | Player | Prefer

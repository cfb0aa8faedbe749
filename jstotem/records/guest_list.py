"""The guest list as it is saved. `guests.Guests` reads it and changes it."""

from typing import Literal, TypeAlias

from msgspec import Struct

from jstotem.preferences import Seating
from jstotem.records.edits import Merge, Rename
from jstotem.records.evening import Result
from jstotem.rules.cards import Seat

FREED = "freed"  # in place of a phone that has lost its seat, while a game may still wait for it
Presence: TypeAlias = Literal["here", "sitting-out", "gone"]
# What a typed name means: a player who is known, a better name for this one, or someone else.
Meaning: TypeAlias = Literal["known", "correction", "new"]


class Player(Struct, frozen=True, omit_defaults=True):
    """A person whom the table knows, whether or not they are seated."""

    name: str = ""
    head_start: int = 0  # percent fewer cards
    has_played: bool = False


class Place(Struct, frozen=True, omit_defaults=True):
    """The state of one seat. Its player stays on it while they are gone or a bot borrows it."""

    player: str = ""
    presence: Presence = "gone"
    bot: bool = False
    phone: str = ""  # a digest of its token; empty if the seat is played with a button or keys
    at: float = 0  # when it was last used, in seconds since 1970


class GuestList(Struct, frozen=True, omit_defaults=True):
    """The seats, the known players and the evening's results."""

    seats: dict[Seat, Place] = {}
    players: dict[str, Player] = {}  # by id
    results: tuple[Result, ...] = ()  # of the evening's games
    closed: bool = False  # the players have ended the evening, and the next deal starts another
    finale: bool = False  # its champion is on show
    usual: Seating = {}  # at a table in a browser, while only bots and phones are seated
    edits: tuple[Rename | Merge, ...] = ()  # made at the table, and not yet seen in the records

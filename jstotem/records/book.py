"""`Book`, the interface to the stored records, and the types that its queries use."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from jstotem.errors import UserError
from jstotem.records.edits import Edit
from jstotem.records.roster import Roster, seat_of
from jstotem.records.standings import Sums
from jstotem.records.tally import Tally
from jstotem.rules.replay import Recording
from jstotem.show.words import ENGLISH, Message, Words


class NotFound(UserError):
    """The player, game or change that was asked for is not in the records."""


class Indexing(Exception):
    """Recordings are still being read; ask again to go on. Its args are (done, total)."""


def message(key: str, /, **blanks: object) -> Message:
    """Makes a message of the records' catalog, to be put into the reader's language later."""
    return Message(f"records.{key}", blanks)


say = ENGLISH.record  # for the commands that look after the records


def called(player: str, name: str, seat: int = 0) -> str | Message:
    """Gives a player's name, or a message such as "Seat 3" if they have none."""
    return name or Message("table.common.seat", {"seat": seat_of(player) or seat})


class Person(Struct, frozen=True):
    """A player who has games in the records."""

    id: str
    name: str  # empty for an unnamed seat
    bot: bool
    games: int

    def shown(self, words: Words) -> str:
        """Gives their name, or their seat's in that language."""
        return str(words.written(called(self.id, self.name)))


class Game(Struct, frozen=True):
    """One game in the records."""

    id: str
    name: str  # its number, or else its file's name, or else the start of its id
    number: int | None
    date: str  # ISO 8601, in the time zone of the table, or empty
    evening: str
    file: bytes | None  # None once it is pruned
    tally: Tally  # with the ids under which its seats count
    on: bool  # it can still go on, if only through a challenge at the result

    @property
    def title(self) -> str:
        """The game's number without leading zeros, or else its name."""
        return self.name if self.number is None else str(self.number)


class Wanted(Struct, frozen=True):
    """One condition of a search. A game meets it by matching any one of its fields."""

    players: list[str] = []
    days: list[str] = []  # patterns for its date or its evening's, such as "????-12-20*"
    name: str = ""  # a part of its file's, as a `search_key`
    number: int | None = None


class Book(Protocol):
    """The games in the records and who played them, as they stand during one transaction."""

    @property
    def roster(self) -> Roster:
        """The corrections, and what they say about who is who."""

    @property
    def people(self) -> dict[str, Person]:
        """Everyone who has a game, by id."""

    @property
    def warnings(self) -> list[str]:
        """A message for each file that is damaged or cannot be read."""

    def sums(self) -> Iterable[Sums]:
        """Gives each person's running totals."""

    def count(self) -> int:
        """Gives the number of games."""

    def find(self, every: Sequence[Wanted] = ()) -> list[str]:
        """Gives the ids of the games that meet all of these conditions, newest first."""

    def game(self, name: str) -> Game:
        """Looks a game up by its name, id, number or file name. Raises NotFound."""

    def recording(self, game: Game) -> tuple[Recording, bytes]:
        """Gives a game's recording and its file's bytes. Raises NotFound if it is pruned."""

    def recorded_as(self, player: str) -> set[str]:
        """Gives the ids of the people whose games count for this unnamed seat."""

    def add(self, *edits: Edit) -> None:
        """Stores edits, and applies them to the records."""

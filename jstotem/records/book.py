"""What can be asked of the stored records."""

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
    pass


class Indexing(Exception):
    """Recordings are still being read; ask again to go on. Its args are how many, of how many."""


def message(key: str, /, **blanks: object) -> Message:
    return Message(f"records.{key}", blanks)


say = ENGLISH.record  # for the commands that look after the records


def called(player: str, name: str, seat: int = 0) -> str | Message:
    """A name, or else the words for an unnamed seat."""
    return name or Message("table.common.seat", {"seat": seat_of(player) or seat})


class Person(Struct, frozen=True):
    id: str
    name: str  # empty for an unnamed seat
    bot: bool
    games: int

    def shown(self, words: Words) -> str:
        return str(words.written(called(self.id, self.name)))


class Game(Struct, frozen=True):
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
        return self.name if self.number is None else str(self.number)


class Wanted(Struct, frozen=True):
    """A game matches if it has any one of these."""

    players: list[str] = []
    days: list[str] = []  # patterns for its date or its evening's, such as "????-12-20*"
    name: str = ""  # a part of its file's, as a `search_key`
    number: int | None = None


class Book(Protocol):
    """Every game that counts and who played it, as they stand during one transaction."""

    @property
    def roster(self) -> Roster: ...

    @property
    def people(self) -> dict[str, Person]:
        """Everyone who has a game, by id."""

    @property
    def warnings(self) -> list[str]: ...

    def sums(self) -> Iterable[Sums]:
        """Each person's."""

    def count(self) -> int:
        """Of the games."""

    def find(self, every: Sequence[Wanted] = ()) -> list[str]:
        """The ids of the games that match all of these, newest first."""

    def game(self, name: str) -> Game:
        """By name, id or number, or as the name of its file. Raises NotFound."""

    def recording(self, game: Game) -> tuple[Recording, bytes]:
        """With the bytes that it was read from."""

    def recorded_as(self, player: str) -> set[str]:
        """The ids of the people whose games count for this unnamed seat."""

    def add(self, *edits: Edit) -> None: ...

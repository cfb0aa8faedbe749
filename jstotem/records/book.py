"""Every game that counts, and who played it."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import cached_property, lru_cache

import msgspec
from msgspec import Raw, Struct

from jstotem.errors import UserError
from jstotem.parsing.names import clean_name
from jstotem.records import edits
from jstotem.records.edits import Dated, Delete, Edit
from jstotem.records.roster import Roster
from jstotem.records.standings import Standings, add_up
from jstotem.records.tally import Entrant, Tally
from jstotem.show.words import ENGLISH, Message

NIGHT_ENDS = timedelta(hours=6)  # a game before then belongs to the evening before


class NotFound(UserError):
    pass


class _Seated(Struct):
    seats: tuple[Entrant, ...]


_decode_tally = msgspec.json.Decoder(Tally).decode
_decode_seated = msgspec.json.Decoder(_Seated).decode


def message(key: str, /, **blanks: object) -> Message:
    return Message(f"records.{key}", blanks)


say = ENGLISH.record  # for the commands that look after the records


@lru_cache(maxsize=4096)
def _shared(entrant: Entrant) -> Entrant:
    return entrant


class Summary(Struct, frozen=True, gc=False):
    """What is stored of a game. The tally stays JSON, which takes a sixth of the memory."""

    id: str
    inputs: int  # of two copies of a game, the one with more is the later
    date: str
    tally: Raw

    def seats(self) -> tuple[Entrant, ...]:
        return tuple(map(_shared, _decode_seated(self.tally).seats))


class Game(Struct, gc=False):
    summary: Summary
    name: str  # its number, or else its file's name, or else the start of its id
    number: int | None
    file: bytes | None  # None once it is pruned
    newest: bool = False  # of those that the table numbered: the only one that can still be on

    @property
    def tally(self) -> Tally:
        return _decode_tally(self.summary.tally)

    @property
    def title(self) -> str:
        return self.name if self.number is None else str(self.number)


class Person(Struct):
    id: str
    name: str
    bot: bool
    games: list[Game] = []  # oldest first


class Book:
    def __init__(self, games: Iterable[Game], made: Sequence[Edit]) -> None:
        self.edits, self.roster = made, Roster(made)
        self._dates = {edit.game: edit.date for edit in made if isinstance(edit, Dated)}
        deleted = {edit.game for edit in edits.standing(made) if isinstance(edit, Delete)}
        self.games = self._oldest_first([game for game in games if game.summary.id not in deleted])

    @cached_property
    def standings(self) -> Standings:
        return add_up((game.tally for game in self.games), self.roster)

    @cached_property
    def people(self) -> dict[str, Person]:
        people: dict[str, Person] = {}
        for game in self.games:
            for seat in game.summary.seats():
                key = self.roster.player(seat.id)
                person = people.get(key) or people.setdefault(key, Person(key, "", seat.bot))
                person.name = self.roster.name(key) or seat.shown_name
                if not person.games or person.games[-1] is not game:
                    person.games.append(game)
        return people

    def person(self, seat: Entrant) -> Person:
        return self.people[self.roster.player(seat.id)]

    def named(self, name: str) -> Person | None:
        """A person, never a bot."""
        wanted = clean_name(name).casefold()
        people = self.people.values()
        return next((p for p in people if not p.bot and p.name.casefold() == wanted), None)

    def game(self, name: str) -> Game:
        """By name, id or number, or as the name of its file."""
        name = name.strip()
        for wanted in (name, name.removesuffix(".jsonl"), name.lstrip("#").zfill(6)):
            for game in self.games:
                if wanted in (game.name, game.summary.id):
                    return game
        raise NotFound(message("no_such_game", game=clean_name(name)))

    def date(self, game: Game) -> str:
        """ISO 8601, in the time zone of the table, or empty."""
        return game.summary.date or self._dates.get(game.summary.id, "")

    def evening(self, game: Game) -> str:
        date = self.date(game)
        return date and (datetime.fromisoformat(date) - NIGHT_ENDS).date().isoformat()

    def _oldest_first(self, games: list[Game]) -> list[Game]:
        """By number. A game without one goes by its date, or else before all that have one."""
        dated = sorted((self.date(g), g.number) for g in games if g.number and self.date(g))

        def age(game: Game) -> tuple[int, str]:
            if game.number is not None:
                return game.number, ""
            date = self.date(game)
            earlier = bisect_right(dated, date, key=lambda each: each[0])
            return dated[earlier - 1][1] if earlier else -1, date

        return sorted(games, key=age)

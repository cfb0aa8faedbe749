"""Corrections to the records: renaming, merging, moving, deleting and undoing.

Each of those checks the request against the book, and gives an edit for the caller to add. It
raises UserError if the request cannot be met.
"""

import secrets
from collections.abc import Collection, Iterator
from itertools import count

from jstotem.config.languages import LANGUAGES
from jstotem.errors import UserError
from jstotem.parsing.names import MAX_NAME, clean_name, name_key
from jstotem.records.book import Book, NotFound, Person, called, message
from jstotem.records.edits import Change, Dated, Delete, Merge, Move, Rename, Undo, players_in
from jstotem.rules.cards import Seat
from jstotem.show.words import Message, words_in


class NameTaken(UserError):
    """Another player has the new name, and no merge was asked for."""


class AlreadyUndone(NotFound):
    """The change that was to be undone has been undone before."""


def new_id() -> str:
    """Makes a random id for a player, a game or an edit."""
    return secrets.token_hex(8)


def named(book: Book, name: str, *, bots: bool = False) -> list[Person]:
    """Finds everyone with that name: people first, then unnamed seats, then bots if asked for.

    An unnamed seat answers to its name in any language, such as "Seat 3".
    """
    wanted = name_key(name)
    found = [
        person
        for person in book.people.values()
        if (bots or not person.bot) and wanted in map(name_key, _spellings(person))
    ]
    return sorted(found, key=lambda person: (person.bot, not person.name))


def _spellings(person: Person) -> list[str]:
    return [person.name] if person.name else [person.shown(words_in(each)) for each in LANGUAGES]


def player_called(book: Book, name: str) -> str:
    """Gives the id of the player with that name. Raises NotFound."""
    for person in named(book, name, bots=True):
        return person.id
    raise NotFound(message("no_such_player", name=clean_name(name)))


def rename(book: Book, player: str, new: str, merge: bool) -> Rename | Merge:
    """Renames a player. With `merge`, a name that is taken joins the two players into one."""
    person, name = book.people.get(book.roster.player(player)), _checked(new)
    if person is None:
        raise NotFound(message("player_gone"))
    if person.bot:
        raise UserError(message("bots_keep_names", name=called(person.id, person.name)))
    same = named(book, name)
    other = next((each for each in same if each != person), None)
    head = new_id(), book.roster.next_order, person.id, person.name
    unnamed = () if person.name else tuple(sorted(book.recorded_as(person.id) - {person.id}))
    if other is None:
        if name == person.name or (same and not person.name):
            raise UserError(message("same_name", name=name))
        return Rename(*head, name, unnamed)
    if not merge:
        raise NameTaken(message("name_taken", name=called(other.id, other.name)))
    return Merge(*head, other.id, other.name, unnamed)


def seat_of_player(book: Book, game: str, name: str) -> Seat:
    """Gives the seat that the named player had in a game. Raises NotFound."""
    found, people = book.game(game), {person.id for person in named(book, name, bots=True)}
    for seat in found.tally.seats:
        if seat.player in people:
            return seat.seat
    raise NotFound(message("not_in_game", name=clean_name(name), game=found.title))


def move(book: Book, name: str, seat: Seat, new: str) -> Move:
    """Gives one seat of one game to the player called `new`, who need not have played before."""
    game, new = book.game(name), _checked(new)
    was = next((book.people[each.player] for each in game.tally.seats if each.seat == seat), None)
    if was is None:
        raise NotFound(message("not_in_game", name=called("", "", seat), game=game.title))
    if was.bot:
        raise UserError(message("bots_keep_games", name=called(was.id, was.name)))
    to = next(iter(named(book, new)), Person(new_id(), new, False, 0))
    if to == was:
        raise UserError(message("same_player", name=new))
    order = book.roster.next_order
    return Move(new_id(), order, game.id, game.title, seat, was.id, was.name, to.id, to.name)


def delete(book: Book, name: str) -> Delete:
    """Takes a game out of the records. Its recording stays."""
    game = book.game(name)
    return Delete(new_id(), book.roster.next_order, game.id, game.title)


def add_dates(book: Book, dates: dict[str, str]) -> None:
    """Stores the dates, by game id, of games that were dealt before the table knew the time."""
    book.add(*(Dated(new_id(), book.roster.next_order, *each) for each in dates.items()))


def undo(book: Book, number: int) -> Undo:
    """Takes back the change with that number, unless a later change depends on it."""
    standing = book.roster.standing
    if number not in standing:
        error = AlreadyUndone if number in book.roster.changes else NotFound
        raise error(message("no_such_change", number=number))
    change = standing[number]
    for later in reversed(standing):
        if later > number and players_in(standing[later]) & players_in(change):
            raise UserError(message("undo_later_first", number=later, change=told(standing[later])))
    if isinstance(change, Rename | Merge):
        for other in named(book, change.old):
            if other.name and other.id != book.roster.player(change.player):
                raise UserError(message("old_name_taken", name=other.name))
    return Undo(new_id(), book.roster.next_order, change.id)


def namesakes(book: Book, earlier: Collection[str]) -> Iterator[Merge]:
    """Yields merges for players who share a name, as after a restore from another table.

    A merge that was undone is not made again. Someone in `earlier` keeps their id and spelling.
    """
    first: dict[str, Person] = {}
    orders = count(book.roster.next_order)
    for person in sorted(book.people.values(), key=lambda p: (p.id not in earlier, -p.games, p.id)):
        if person.name and not person.bot:
            into = first.setdefault(name_key(person.name), person)
            key = " = ".join(sorted((person.id, into.id)))
            if into is not person and key not in book.roster.edits:
                yield Merge(key, next(orders), person.id, person.name, into.id, into.name)


def told(change: Change) -> Message:
    """Describes a change in a sentence."""
    if isinstance(change, Delete):
        return message("deleted", game=change.name)
    old = called(change.player, change.old, change.seat)
    if isinstance(change, Rename):
        return message("renamed", old=old, new=change.new)
    new = called(change.into, change.new)
    if isinstance(change, Move):
        return message("moved", game=change.name, old=old, new=new)
    return message("merged", old=old, new=new)


def _checked(typed: str) -> str:
    name = clean_name(typed)
    if not name or len(" ".join(typed.split())) > MAX_NAME:
        raise UserError(message("name_length", most=MAX_NAME))
    return name

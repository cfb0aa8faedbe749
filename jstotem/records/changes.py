"""Putting things right: each function checks a wish against the book, and gives its edit."""

import secrets
from collections.abc import Sequence

from jstotem.errors import UserError
from jstotem.parsing.names import MAX_NAME, clean_name
from jstotem.records import edits
from jstotem.records.book import Book, NotFound, message
from jstotem.records.edits import Change, Dated, Delete, Edit, Merge, Rename, Undo
from jstotem.show.words import Message


class NameTaken(UserError):
    pass


def player_called(book: Book, name: str) -> str:
    """Their id. A person comes before a bot of the same name."""
    wanted = clean_name(name).casefold()
    bots = (person for person in book.people.values() if person.name.casefold() == wanted)
    if person := book.named(name) or next(bots, None):
        return person.id
    raise NotFound(message("no_such_player", name=clean_name(name)))


def rename(book: Book, player: str, new: str, merge: bool) -> Rename | Merge:
    person, name = book.people.get(book.roster.player(player)), clean_name(new)
    if person is None:
        raise NotFound(message("player_gone"))
    if person.bot:
        raise UserError(message("bots_keep_names", name=person.name))
    if not name or len(" ".join(new.split())) > MAX_NAME:
        raise UserError(message("name_length", most=MAX_NAME))
    other = book.named(name)
    if other is None or other is person:
        if name == person.name:
            raise UserError(message("same_name", name=name))
        return Rename(*_next(book.edits), person.id, person.name, name)
    if not merge:
        raise NameTaken(message("name_taken", name=other.name))
    return Merge(*_next(book.edits), person.id, person.name, other.id, other.name)


def delete(book: Book, name: str) -> Delete:
    game = book.game(name)
    return Delete(*_next(book.edits), game.summary.id, game.title)


def undo(book: Book, number: int | None) -> Undo:
    """The change with this number, or else the last."""
    standing = numbered(book)
    if number is None and not standing:
        raise UserError(message("nothing_to_undo"))
    number = max(standing) if number is None else number
    if number not in standing:
        raise NotFound(message("no_such_change", number=number))
    for later in reversed(standing):
        if later > number and edits.players_in(standing[later]) & edits.players_in(
            standing[number]
        ):
            raise UserError(message("undo_later_first", number=later, change=told(standing[later])))
    change = standing[number]
    if not isinstance(change, Delete):
        other = book.named(change.old)
        if other and other.id != book.roster.player(change.player):
            raise UserError(message("old_name_taken", name=other.name))
    return Undo(*_next(book.edits), change.id)


def dated(made: Sequence[Edit], game: str, date: str) -> Dated:
    return Dated(*_next(made), game, date)


def numbered(book: Book) -> dict[int, Change]:
    """The changes that stand. An undone one keeps its number, so that no other takes it."""
    every = [edit for edit in edits.in_order(book.edits) if isinstance(edit, Change)]
    standing = set(edits.standing(book.edits))
    return {number: change for number, change in enumerate(every, 1) if change in standing}


def told(change: Change) -> Message:
    if isinstance(change, Delete):
        return message("deleted", game=change.name)
    return message(
        "merged" if isinstance(change, Merge) else "renamed", old=change.old, new=change.new
    )


def _next(made: Sequence[Edit]) -> tuple[str, int]:
    return secrets.token_hex(8), max((edit.order for edit in made), default=0) + 1

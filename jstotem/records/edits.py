"""The stored corrections to the records. None is ever removed: an undo is another edit.

In every edit, an empty name stands for an unnamed seat.
"""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

from jstotem.rules.cards import Seat


class _Edit(Struct, frozen=True, tag=True, tag_field="edit", omit_defaults=True):
    id: str
    order: int


class Rename(_Edit, frozen=True):
    """`player`, who was called `old`, is now called `new`."""

    player: str
    old: str
    new: str
    unnamed: tuple[str, ...] = ()  # if `player` is an unnamed seat: all who had played there
    seat: Seat = 0  # if `player` is someone who had not given a name: where they sat


class Merge(_Edit, frozen=True):
    """`player`, called `old`, is the same person as `into`, called `new`."""

    player: str
    old: str
    into: str
    new: str
    unnamed: tuple[str, ...] = ()
    seat: Seat = 0


class Move(_Edit, frozen=True):
    """In one game, a seat that counted for `player` was really played by `into`."""

    game: str
    name: str  # the game's
    seat: Seat
    player: str
    old: str
    into: str
    new: str


class Delete(_Edit, frozen=True):
    """A game is left out of the records."""

    game: str
    name: str


class Undo(_Edit, frozen=True):
    """An earlier change is taken back."""

    undone: str  # that edit's id


class Dated(_Edit, frozen=True):
    """The date of a game that was dealt before the table knew the time."""

    game: str
    date: str


Change: TypeAlias = Rename | Merge | Move | Delete
Edit: TypeAlias = Change | Undo | Dated


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """Sorts edits into the order in which they apply."""
    return sorted(edits, key=lambda edit: (edit.order, edit.id))


def players_in(edit: Edit) -> set[str]:
    """Gives the ids of the players whose name or id an edit changes."""
    if isinstance(edit, Merge):
        return {edit.player, edit.into, *edit.unnamed}
    return {edit.player, *edit.unnamed} if isinstance(edit, Rename) else set()

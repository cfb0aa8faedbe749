"""Works out which player each seat of each game counts for.

The table gives each person a random id, which recordings carry. The games of people who never gave
a name count together, under the seat at which they were played. Those seats, bots, and the people
in a recording without ids get an id that is made from the seat's number or the name.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, count

from jstotem.records.edits import Change, Dated, Delete, Edit, Merge, Move, Rename, Undo, in_order
from jstotem.records.tally import SeatTally
from jstotem.rules.cards import Seat

_SEAT_ID = re.compile(r"seat ([1-8])(~N\d+|~BOT)?")


def implied_id(name: str, seat: Seat = 0, *, bot: bool = False) -> str:
    """Makes an id from a name or a seat, for a recording that has no ids.

    Names are case-folded, so capitals are free to mark special cases, as in `~BOT`.
    """
    made = name.casefold() or f"seat {seat}"
    return made + ("~NAME" if name and seat_of(made) else "") + ("~BOT" if bot else "")


def seat_of(player: str) -> Seat:
    """Gives the number of the unnamed seat that has this id, or 0 for any other id."""
    found = _SEAT_ID.fullmatch(player)
    return int(found[1]) if found else 0


def recorded_id(seat: SeatTally) -> str:
    """Gives the id of a seat's player as the recording has it, before any edit."""
    if seat.player in ("", seat.name.casefold()):
        return implied_id(seat.name, seat.seat, bot=seat.bot)
    return seat.player


class Roster:
    """The edits, applied in order. `played` has the name of each person with games, by id."""

    def __init__(self, edits: Iterable[Edit] = (), played: Mapping[str, str] | None = None) -> None:
        self.edits = {edit.id: edit for edit in in_order(edits)}
        self.played = played or {}
        self.names: dict[str, str] = {}  # of those whom an edit has named
        self.same_as: dict[str, str] = {}
        made = self.edits.values()
        undone = {edit.undone for edit in made if isinstance(edit, Undo)}
        # An undone change keeps its number, so that no other takes it.
        self.changes = dict(enumerate((edit for edit in made if isinstance(edit, Change)), 1))
        self.standing = {n: change for n, change in self.changes.items() if change.id not in undone}
        self.dates = {edit.game: edit.date for edit in made if isinstance(edit, Dated)}
        self.deleted = {c.game for c in self.standing.values() if isinstance(c, Delete)}
        self._moved = {(c.game, c.seat): c for c in self.standing.values() if isinstance(c, Move)}
        for edit in made:
            if isinstance(edit, Rename | Merge) and edit.id not in undone:
                self._apply(edit)
            elif isinstance(edit, Undo) and isinstance(
                was := self.edits.get(edit.undone), Rename | Merge
            ):
                # Games since then were recorded under the name that is now taken back.
                self.names |= dict.fromkeys(was.unnamed, "") | {was.player: was.old}

    @property
    def next_order(self) -> int:
        """The `order` that a new edit must have to come last."""
        return max((edit.order for edit in self.edits.values()), default=0) + 1

    def player(self, recorded: str) -> str:
        """Follows merges from a recorded id to the id under which it counts now."""
        while recorded in self.same_as:
            recorded = self.same_as[recorded]
        return recorded

    def unnamed(self, seat: Seat) -> str:
        """Gives an unnamed seat's id. It gets a new one when its games are given to someone."""
        ids = chain([f"seat {seat}"], (f"seat {seat}~N{n}" for n in count(2)))
        return next(filter(self._is_free, ids))

    def who(self, game: str, seat: Seat, recorded: str, name: str) -> tuple[str, str]:
        """Gives the id and name of whoever really played a seat, after all corrections."""
        if move := self._moved.get((game, seat)):
            recorded, name = move.into, move.new
        player = self.player(recorded)
        return player, self.names.get(player, name)

    def counted(self, game: str, seat: SeatTally) -> tuple[str, str]:
        """Works like `who`, but gives a player with no name the id of their unnamed seat."""
        player, name = self.who(game, seat.seat, recorded_id(seat), seat.name)
        return player if name or seat_of(player) else self.unnamed(seat.seat), name

    def _is_free(self, player: str) -> bool:
        return not self.names.get(player) and player not in self.same_as

    def _apply(self, change: Rename | Merge) -> None:
        into = self.player(change.into if isinstance(change, Merge) else change.player)
        others = [change.player, *change.unnamed]
        if isinstance(change, Rename) and change.new and self._is_free(implied_id(change.new)):
            others.append(implied_id(change.new))  # a recording with only that name is theirs too
        for other in set(map(self.player, others)) - {into}:
            self.names.pop(other, None)
            self.same_as[other] = into
        self.names[into] = change.new

"""Who has each seat, and the head start and grip that go with them."""

from collections.abc import Collection, Iterable
from itertools import count
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from jstotem.config.preferences import Preferences
from jstotem.errors import UserError
from jstotem.parsing.names import MAX_NAME, name_key
from jstotem.records.roster import Roster, implied_id
from jstotem.rules.cards import Seat

K = TypeVar("K")
T = TypeVar("T")
MOST_REMEMBERED = 200


class Sitter(Struct, frozen=True):
    id: str
    name: str  # empty for a seat with none
    handicap: int
    grip: int | None


def sitters(
    kept: Preferences, roster: Roster, seats: Iterable[Seat], joined: Collection[Seat]
) -> dict[Seat, Sitter]:
    """Of two seats with one name, the later is "Sam 2" for as long as both have it.

    So two people can share a name, and two can also swap seats without a third appearing.
    """
    who: dict[Seat, tuple[str, str]] = {}
    for seat in sorted(kept.names, key=lambda seat: seat not in joined):
        player = roster.player(kept.players.get(seat) or implied_id(kept.names[seat]))
        who[seat] = player, roster.names.get(player) or kept.names[seat]
    named, seen = {player for player, _ in who.values()}, set()
    for seat, (player, name) in who.items():
        if player in seen:
            numbered = (f"{name[: MAX_NAME - 2].strip()} {n}" for n in count(2))
            name = next(each for each in numbered if _id_for(roster, each) not in named)
            who[seat] = _id_for(roster, name), name
            named.add(who[seat][0])
        seen.add(player)

    def sitter(seat: Seat) -> Sitter:
        player, name = who.get(seat) or (roster.unnamed(seat), "")
        ids = _ids(roster, player)
        handicap = next(filter(None, map(kept.handicaps.get, ids)), 0)
        return Sitter(player, name, handicap, next(filter(None, map(kept.grips.get, ids)), None))

    return {seat: sitter(seat) for seat in seats}


def named(kept: Preferences, roster: Roster, seat: Seat, name: str) -> Preferences:
    """The seat goes to the end of `names`, which are in the order that they were given."""
    names, players = _without(kept.names, seat), _without(kept.players, seat)
    if name:
        names[seat], players[seat] = name, _id_for(roster, name)
    return replace(kept, names=names, players=players)


def handed_over(
    kept: Preferences, roster: Roster, old: Sitter, new: Sitter, grip: int | None
) -> Preferences:
    """Typing or correcting a name keeps the seat's head start and grip.

    A known player who takes over from another has their own.
    """
    known = any(player in kept.handicaps for player in _ids(roster, new.id))
    if not new.name or new.id == old.id or (known and old.name):
        return kept
    if old.handicap and not new.handicap:
        kept = with_handicap(kept, roster, new.id, old.handicap)
    if grip and not new.grip:
        kept = with_grip(kept, new.id, grip)
    if not old.name:  # it was theirs, and is not for whoever comes next
        kept = replace(kept, handicaps=_without(kept.handicaps, old.id))
    return kept


def with_handicap(kept: Preferences, roster: Roster, player: str, percent: int) -> Preferences:
    """A 0 is stored too, while there is room: it says that this player is known."""
    theirs = _ids(roster, player)
    handicaps = {key: each for key, each in kept.handicaps.items() if key not in theirs}
    handicaps[player] = percent
    if len(handicaps) > MOST_REMEMBERED:
        spare = next((key for key, each in handicaps.items() if not each), None)
        if spare is None:
            raise UserError(
                f"at most {MOST_REMEMBERED} players can have a handicap; clear one first"
            )
        del handicaps[spare]
    return replace(kept, handicaps=handicaps)


def with_grip(kept: Preferences, player: str, rings: int) -> Preferences:
    grips = _without(kept.grips, player) | {player: rings}
    return replace(kept, grips=dict(list(grips.items())[-MOST_REMEMBERED:]))


def _ids(roster: Roster, player: str) -> list[str]:
    player = roster.player(player)
    return [player, *(other for other in roster.same_as if roster.player(other) == player)]


def _id_for(roster: Roster, name: str) -> str:
    for player, known_as in roster.names.items():
        if name_key(known_as) == name_key(name):
            return player
    ids = (implied_id(name) + (f"~N{n}" if n > 1 else "") for n in count(1))
    return next(each for each in ids if each not in roster.names and each not in roster.same_as)


def _without(values: dict[K, T], key: K) -> dict[K, T]:
    return {each: value for each, value in values.items() if each != key}

"""Makes calls and moves their cards: duels (3), fast grabs (4.2, 8.2) and penalties (6.1)."""

from collections.abc import Mapping, Sequence

from jstotem.rules import endings, matches, mistakes
from jstotem.rules.cards import FAST_GRAB, Seat
from jstotem.rules.events import Asked, Call, CallKind, LastCardPenalty, Mistake, Question, Void
from jstotem.rules.matches import Match
from jstotem.rules.state import Game
from jstotem.rules.totem import By, Fall, Grab


def ask(game: Game, question: Question) -> None:
    """Opens a question, and takes the totem off duty."""
    game.table.question = question
    game.table.on_duty = False
    game.asked_at = game.now
    game.proposed = None
    game.tell(Asked(game.now, question))


def make(
    game: Game,
    kind: CallKind,
    cause: Grab | Fall,
    seat: Seat | None = None,
    by: By | None = None,
    *,
    losers: tuple[Seat, ...] = (),
    taken: dict[Seat, int] | None = None,
    reason: Mistake | Void | None = None,
    to_pot: int = 0,
) -> None:
    """Announces a call, and takes the totem off duty. It moves no cards itself."""
    table = game.table
    # A reveal from before the last call is not what this hand reacted to.
    stale = table.last_call is not None and (table.revealed_at or 0) < table.last_call.at
    revealed_at = None if stale else table.revealed_at
    table.last_call = Call(
        game.now,
        table.calls,
        kind,
        seat,
        by,
        cause,
        revealed_at,
        losers,
        taken or {},
        reason,
        to_pot,
    )
    table.on_duty = False
    game.tell(table.last_call)


def void(game: Game, cause: Grab | Fall, reason: Void) -> None:
    """Makes a void call, which moves no cards and lets the round go on (7.2)."""
    make(game, "void", cause, reason=reason)


def penalty(
    game: Game, seat: Seat, cause: Grab | Fall, *, claimed: bool, reason: Mistake | None = None
) -> None:
    """Gives the culprit every face-up pile, the Pot and the turn (6.1)."""
    kind: CallKind = "mistake" if isinstance(cause, Grab) else "knock-over"
    if kind == "mistake" and reason is None:
        entitled = seat in matches.entitled(game)
        reason = "off-plate" if entitled else mistakes.reason(game.table, seat)
    taken = game.table.take_everything(seat)
    game.table.turn = seat
    make(game, kind, cause, seat, "claim" if claimed else None, taken={seat: taken}, reason=reason)
    endings.end_round(game, seat)


def fast_grab(game: Game, winner: Seat, grab: Grab, by: By) -> None:
    """Puts the winner's face-up pile on the Pot, and penalises a last FAST GRAB (4.2, 8.2)."""
    table = game.table
    pile = table.lift_face_up(winner)
    table.pot += pile
    table.turn = winner
    others = table.clockwise_from(winner)[:-1]
    owner = next((seat for seat in others if seat in table.last_fast_grabs), None)
    taken = {} if owner is None else {owner: table.take_everything(owner)}
    make(game, "fast-grab", grab, winner, by, taken=taken, to_pot=len(pile))
    if owner is not None:
        game.tell(LastCardPenalty(game.now, owner, FAST_GRAB, taken[owner]))
    endings.end_round(game, winner)


def duel(game: Game, winner: Seat, match: Match, grab: Grab, by: By) -> None:
    """Settles a duel that has one loser, or asks the winner how to share among several."""
    table = game.table
    losers = tuple(seat for seat in table.clockwise_from(winner)[:-1] if seat in match)
    stake = len(table.face_up[winner]) + len(table.pot)
    question = Question("share", grab, winner, by, losers=losers, stake=stake)
    if len(losers) > 1:
        ask(game, question)
    else:
        share_stake(game, question, {losers[0]: stake})


def even_split(losers: Sequence[Seat], stake: int) -> dict[Seat, int]:
    """Shares a stake equally. Any odd cards go to the first losers."""
    each, odd = divmod(stake, len(losers))
    return {seat: each + (place < odd) for place, seat in enumerate(losers)}


def is_fair_share(question: Question, share: Mapping[Seat, int]) -> bool:
    """Whether a share gives out the whole stake, and only to the losers (7.3)."""
    return sum(share.values()) == question.stake and all(
        seat in question.losers and part >= 0 for seat, part in share.items()
    )


def share_stake(game: Game, question: Question, share: Mapping[Seat, int]) -> None:
    """Gives each loser their own face-up pile, then their part of the stake (3.2, 3.3)."""
    table, winner, losers = game.table, question.seat, question.losers
    assert winner is not None
    kind: CallKind = "duel" if table.color_match_owner is None else "color-duel"
    stake = table.lift_face_up(winner) + table.lift_pot()
    taken = {}
    for loser in losers:
        part = share.get(loser, 0)
        taken[loser] = table.take(loser, table.lift_face_up(loser) + stake[:part])
        stake = stake[part:]
    table.turn = max(losers, key=lambda loser: share.get(loser, 0))
    make(game, kind, question.cause, winner, question.by, losers=losers, taken=taken)
    endings.end_round(game, winner)

"""The end of a round, going out, leaving, stalls and the end of the game (sections 7 and 8)."""

from collections.abc import Iterable

from jstotem.rules import arrows
from jstotem.rules.cards import COLOR_MATCH, Seat
from jstotem.rules.events import Ending, GameOver, Left, Stalled, WentOut
from jstotem.rules.state import Game, Table


def end_round(game: Game, named: Seat) -> None:
    """Ends the round, and puts out seats with no cards, clockwise from `named` (8.1)."""
    table = game.table
    call_off_round(game)
    if not game.real_cards:
        empty = [s for s in table.starting_with(named) if not (table.draw[s] or table.face_up[s])]
        go_out(game, filter(table.in_game, empty))
    end_game_if_due(game)


def call_off_round(game: Game) -> None:
    """Cancels the round's matches and waiting arrows (7.1)."""
    table = game.table
    table.on_duty = table.colors_live = table.symbols_too = table.stalled = False
    table.waiting = None
    table.regrab = False
    table.fresh = table.last_fast_grabs = frozenset()
    if arrows.color_match_lasts(game) == "until-grab":
        table.color_match_owner = None


def go_out(game: Game, seats: Iterable[Seat], *, by_all_flip: bool = False) -> None:
    """Gives these seats the next places, in order."""
    for seat in seats:
        game.table.out += (seat,)
        game.tell(WentOut(game.now, seat, len(game.table.out), by_all_flip))


def end_game_if_due(game: Game) -> None:
    """Ends the game if enough seats are out, or if it cannot go on (8.5)."""
    table = game.table
    remaining = len(table.seats) - len(table.out) - len(table.left)
    too_few = remaining <= 2 or remaining - len(table.away) < 2
    if table.out and (too_few or game.settings.ending == "first-out"):
        end_game(game, game.settings.ending)
    elif remaining < 2:
        end_game(game, "leavers")
    elif not game.real_cards and _only_color_matches(table):
        end_game(game, "color-matches")


def _only_color_matches(table: Table) -> bool:
    for pile in (*table.draw.values(), *table.face_up.values(), table.pot):
        if pile.count(COLOR_MATCH) < len(pile):
            return False
    return True


def end_game(game: Game, why: Ending) -> None:
    """Marks the game as over, and announces the places."""
    table = game.table
    table.over = True
    table.on_duty = False
    table.waiting = None
    game.tell(GameOver(game.now, final_places(game), why))


def may_finish(game: Game) -> bool:
    """Whether the players may end the game with a result now.

    With real cards they always may (9). Otherwise someone must be out (8.7).
    """
    table = game.table
    return game.format >= 2 and not table.over and (game.real_cards or bool(table.out))


def may_be_named(game: Game, winner: Seat | None) -> bool:
    """Whether a Finish may name this winner. With real cards it must name one, else none."""
    return game.table.holds_cards(winner) if game.real_cards else winner is None


def finish(game: Game, winner: Seat | None) -> None:
    """Ends the game at the players' wish, if that is allowed now."""
    table = game.table
    if may_finish(game) and may_be_named(game, winner) and not table.question:
        table.out += () if winner is None else (winner,)
        game.judged = None
        call_off_round(game)
        end_game(game, "finished")


def final_places(game: Game) -> dict[Seat, int]:
    """Gives the places once the game is over. With real cards only a winner has one."""
    table = game.table
    if not table.over:
        return {}
    return dict.fromkeys(table.out, 1) if game.real_cards else places(table)


def places(table: Table) -> dict[Seat, int]:
    """Ranks the seats: those who are out in order, then the rest by fewest cards (8.5)."""
    held = {s: len(table.draw[s] + table.face_up[s]) for s in table.seats if table.holds_cards(s)}
    ranking = {seat: place for place, seat in enumerate(table.out, 1)}
    for seat in sorted(held, key=held.__getitem__):
        ranking[seat] = len(table.out) + 1 + sum(other < held[seat] for other in held.values())
    return ranking


def may_leave(table: Table, seat: Seat) -> bool:
    return table.holds_cards(seat) and table.question is None and not table.over


def leave(game: Game, seat: Seat) -> None:
    """Takes a seat and its cards out of the game with no place, and ends the round (7.6)."""
    table = game.table
    if not may_leave(table, seat):
        return
    table.lift_face_up(seat)
    table.draw = {**table.draw, seat: ()}
    table.left += (seat,)
    table.away -= {seat}
    game.judged = None
    game.quiet_since = game.now
    game.tell(Left(game.now, seat))
    end_round(game, seat)


def stall(game: Game) -> None:
    """Turns the face-up piles over when nobody can draw. Two stalls in a row end the game (8.6)."""
    table = game.table
    game.judged = None
    game.quiet_since = game.now
    if table.stalled:
        end_game(game, "stalls")
        return
    for seat in table.seats:
        table.take(seat, table.lift_face_up(seat))
    game.tell(Stalled(game.now))
    end_round(game, table.turn)
    table.stalled = True

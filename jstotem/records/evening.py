"""Adds up the evening's score from its games, so that corrections to the records reach it."""

from msgspec import Struct
from msgspec.structs import replace

from jstotem.records.roster import Roster
from jstotem.show.score import GAP_S, Feat, Played, Score, Standing


class Result(Struct, frozen=True):
    """One finished game's part of the evening's score, under the ids that it was dealt with."""

    game: str
    at: float  # seconds since 1970
    score: Score


def score_of(game: Played) -> Score:
    """Gives the score of one game alone."""
    rows = {player.seat: row for row, player in enumerate(game.players)}
    players = tuple(
        Standing(p.key, p.name, p.seat, points=game.points(p), wins=int(p.place == 1))
        for p in game.players
    )
    return Score(1, players, _moved(game.fastest, rows), _moved(game.closest, rows))


def tonights(results: tuple[Result, ...], now: float) -> tuple[Result, ...]:
    """Gives the results since the last gap that was long enough to end an evening."""
    times = [*(result.at for result in results), now]
    gaps = (n for n in range(1, len(times)) if times[n] - times[n - 1] > GAP_S)
    return results[max(gaps, default=0) :]


def add_up(results: tuple[Result, ...], roster: Roster) -> Score:
    """Adds results into one score, with the roster's corrections applied."""
    players: dict[str, Standing] = {}
    games, fastest, closest = 0, None, None
    for result in (each for each in results if each.game not in roster.deleted):
        game, rows = result.score, {}
        taken = {each.seat for each in game.players}
        players = {
            k: replace(p, seated=False) if p.seat in taken else p for k, p in players.items()
        }
        for row, each in enumerate(game.players):
            key, name = roster.who(result.game, each.seat, each.key, each.name)
            before = players.get(key, Standing(key, name, each.seat))
            points, wins = before.points + each.points, before.wins + each.wins
            players[key] = replace(each, key=key, name=name, points=points, wins=wins)
            rows[row] = list(players).index(key)
        games += game.games
        fastest = _least(fastest, _moved(game.fastest, rows))
        closest = _least(closest, _moved(game.closest, rows))
    return Score(games, tuple(players.values()), fastest, closest)


def _moved(feat: Feat | None, rows: dict[int, int]) -> Feat | None:
    return feat and Feat(feat.us, rows[feat.by], None if feat.over is None else rows[feat.over])


def _least(best: Feat | None, new: Feat | None) -> Feat | None:
    return new if new and (best is None or new.us < best.us) else best

"""The evening's score and a game's highlights, written and spoken."""

from collections.abc import Callable

from jstotem.show.score import Feat, Played, Score, Standing
from jstotem.show.words.language import Words
from jstotem.show.words.lookup import seconds, sentences

MOST_POINTS = 7  # in one game


def name_of(player: Standing, words: Words) -> str:
    """Gives a player's name, or else their seat's."""
    return player.name or words.seat_name(player.seat, {})


def champions(score: Score, words: Words) -> str:
    """Names the evening's leaders as its champions."""
    names = [name_of(player, words) for player in score.leaders()]
    return words.say("evening", "champion", names=words.listed(names), count=len(names))


def running_score(score: Score, words: Words) -> str:
    """Lists everyone's points. Gives "" before the first game."""
    if not score.games:
        return ""
    rows = [
        words.say("evening", "row", name=name_of(p, words), points=words.counted("point", p.points))
        for p in score.ranked()
    ]
    rows_text = words.say("common", "comma").join(rows)
    return words.say("evening", "score", count=score.games, rows=rows_text)


def highlights(score: Score, words: Words) -> str:
    """Tells the evening's fastest reaction and closest duel."""
    return _feats(
        score.fastest, score.closest, lambda row: name_of(score.players[row], words), words
    )


def summary(game: Played, words: Words, *, real_cards: bool) -> str:
    """Tells one game's feats. With real cards it adds how often each player won the totem."""
    names = {player.seat: player.name for player in game.players}
    rows = [
        words.say("evening", "row", name=words.seat_name(each.seat, names), points=each.grabs)
        for each in sorted(game.players, key=lambda player: -player.grabs)
        if each.grabs
    ]
    grabs = (
        words.say("evening", "grabs", rows=words.say("common", "comma").join(rows))
        if real_cards and rows
        else ""
    )
    return sentences(
        grabs, _feats(game.fastest, game.closest, lambda s: words.seat_name(s, names), words)
    )


def _feats(
    fastest: Feat | None, closest: Feat | None, name: Callable[[int], str], words: Words
) -> str:
    said = []
    if fastest:
        said.append(
            words.say("evening", "fastest", name=name(fastest.by), seconds=seconds(fastest.us))
        )
    if closest:
        key = "closest-unnamed" if closest.over is None else "closest"
        rival = "" if closest.over is None else name(closest.over)
        ms = round(closest.us / 1000)
        said.append(words.say("evening", key, name=name(closest.by), rival=rival, ms=ms))
    return sentences(*said)


def spoken_score(score: Score, words: Words) -> tuple[str, ...]:
    """Gives everyone's points as fragments for the voice."""
    rows = [
        (name_of(player, words), words.counted("point", player.points)) for player in score.ranked()
    ]
    return words.speak("score", rows=[part for row in rows for part in row]) if rows else ()


def spoken_finale(score: Score, words: Words) -> tuple[str, ...]:
    """Gives the champions, the score and the feats as fragments for the voice."""
    first = [name_of(player, words) for player in score.leaders()]
    crown = words.speak("champion" if len(first) == 1 else "champions", name=first)
    feats = _spoken_feats(
        score.fastest, score.closest, lambda row: name_of(score.players[row], words), words
    )
    return *crown, *spoken_score(score, words), *feats


def _spoken_feats(
    fastest: Feat | None, closest: Feat | None, name: Callable[[int], str], words: Words
) -> tuple[str, ...]:
    feats = (("fastest", fastest), ("closest", closest))
    return tuple(part for key, f in feats if f for part in words.speak(key, name=name(f.by)))


def phrases(score: Score, words: Words) -> set[str]:
    """Gives the fragments that this score, or the one after the next game, can need."""
    totals = {0, *(player.points for player in score.players)}
    points = {total + more for total in totals for more in range(MOST_POINTS + 1)}
    return {
        *(name_of(player, words) for player in score.players),
        *(words.counted("point", count) for count in points),
    }

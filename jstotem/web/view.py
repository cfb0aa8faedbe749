"""Adds words and the photo finish to a `Scene`, to make all that the page draws but the LEDs."""

from msgspec.structs import asdict, replace

from jstotem.show.lights.panels import showing_cards
from jstotem.show.photo import photo_of
from jstotem.show.reading import to_flip
from jstotem.show.scene import Scene
from jstotem.show.words import Caption, caption, evening, tell
from jstotem.show.words.captions import news
from jstotem.show.words.language import Words
from jstotem.show.words.lookup import explain, names_in, sentences


def view(scene: Scene, words: Words) -> dict[str, object]:
    """Returns the `view` of a frame, in the reader's language."""
    prompt = scene.prompt and replace(scene.prompt, grab=None)
    return {
        "scene": replace(scene, touches=(), prompt=prompt),
        "caption": _caption(scene, words),
        "to_flip": to_flip(scene),
        "cards": {seat.seat: words.card_name(seat.top) for seat in scene.seats if seat.top},
        "showing_cards": showing_cards(scene),
        "faults": [explain(fault, words) for fault in scene.faults],
        "photo": photo_of(scene, words),
        "score": _score(scene, words),
        "summary": _summary(scene, words),
    }


def _score(scene: Scene, words: Words) -> dict[str, object] | None:
    score = scene.score
    between_games = scene.phase in ("lobby", "result") and (scene.finale or not score.closed)
    if not (score.games and between_games):
        return None
    rows = [
        asdict(player) | {"rank": score.rank(player), "name": evening.name_of(player, words)}
        for player in score.ranked()
    ]
    title = words.text("page.score.title", count=score.games)
    return {"title": title, "rows": rows}


def _summary(scene: Scene, words: Words) -> str:
    return evening.summary(scene.played, words, real_cards=scene.real_cards) if scene.played else ""


def _caption(scene: Scene, words: Words) -> Caption:
    shown, names = caption(scene, words), names_in(scene)
    if scene.banner or scene.menu or scene.shutting_down:
        return shown
    # The page has lists for the places and the score.
    if scene.finale:
        return replace(shown, detail=evening.highlights(scene.score, words))
    if scene.phase != "result":
        return shown
    last = scene.call and tell(scene.call, names, scene.uncertainty_us, words)
    last = words.text("page.place.last-call", call=last) if last else ""
    return replace(shown, detail=sentences(news(scene, names, words), last))

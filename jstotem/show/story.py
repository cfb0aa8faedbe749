"""Tells a recorded game in words, for `jstotem replay`."""

from collections.abc import Iterator

from msgspec.structs import replace

from jstotem.rules.events import Asked, Call, Event
from jstotem.rules.replay import Recording
from jstotem.rules.state import Game
from jstotem.show.landings import Replayed
from jstotem.show.words import tell
from jstotem.show.words.language import Words


def story(recording: Recording, game: Game, events: list[Event], words: Words) -> Iterator[str]:
    """Yields a line for the deal and for each event, and says where an unfinished game stands."""
    names, table = recording.names, game.table
    players = words.listed([words.seat_name(seat, names) for seat in table.seats])
    opening = "replay.real-cards" if game.real_cards else "replay.dealt"
    yield words.text(opening, players=players, first=words.seat_name(recording.deal.first, names))
    replayed = Replayed(recording, events)
    for event in events:
        if sentence := tell(_complete(event, replayed), names, recording.uncertainty_us, words):
            minutes, ms = divmod(event.at // 1000, 60_000)
            yield f"{minutes:3}:{ms / 1000:06.3f}  {sentence}"
    if table.over or game.real_cards:
        return
    held = {seat: len(table.draw[seat] + table.face_up[seat]) for seat in table.seats}
    holdings = [
        words.text("replay.holds", name=words.seat_name(s, names), cards=n) for s, n in held.items()
    ]
    yield words.text("replay.unfinished")
    yield words.text("replay.holding", holdings=words.listed(holdings), pot=len(table.pot))


def _complete(event: Event, replayed: Replayed) -> Event:
    if isinstance(event, Asked):
        question = event.question
        return Asked(event.at, replace(question, cause=replayed.complete(question.cause)))
    if isinstance(event, Call):
        return replace(event, cause=replayed.complete(event.cause))
    return event

"""Goes through a recorded game call by call, for the records page. It reveals no draw pile."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from jstotem.rules import endings, engine
from jstotem.rules.cards import Card, Seat
from jstotem.rules.events import Call, CallKind, Event, TakenBack
from jstotem.rules.inputs import Wait
from jstotem.rules.replay import Recording
from jstotem.rules.state import Game, Table
from jstotem.show.landings import Replayed
from jstotem.show.photo import Photo, photo_finish
from jstotem.show.symbols import card_face
from jstotem.show.words import tell
from jstotem.show.words.language import Words


class ReviewedPlayer(Struct, frozen=True):
    """A player of a reviewed game, and their final place."""

    seat: Seat
    name: str
    bot: bool
    place: int | None


class Piles(Struct, frozen=True):
    """One seat's cards just before a call."""

    seat: Seat
    top: Card | None
    draw: int
    face_up: int
    takes: int  # by this call


class Step(Struct, frozen=True):
    """One call of a reviewed game, with the table as it stood."""

    seconds: int
    kind: CallKind
    seat: Seat | None
    text: str
    corrected: str | None  # `fumble` or `challenge`, if this call replaced another
    piles: tuple[Piles, ...]  # before any card moved
    pot: int
    photo: Photo | None


class Review(Struct, frozen=True):
    """A whole game as its calls, with a picture and a name for each card that shows in them."""

    players: tuple[ReviewedPlayer, ...]
    real_cards: bool
    over: bool
    ended: bool
    steps: list[Step]
    faces: dict[Card, str]  # 64 RGB pixels in hex
    cards: dict[Card, str]  # in words


def review(recording: Recording, color_blind: bool, words: Words) -> Review:
    """Replays a recording, and describes each call that stands."""
    events: list[Event] = []
    calls: list[tuple[Call, Table]] = []
    corrected: dict[int, str] = {}
    for game in _moments(recording):
        events += game.happened
        for event in game.happened:
            if isinstance(event, TakenBack):
                del calls[event.calls :]
                corrected[event.calls] = event.why
            elif isinstance(event, Call):
                stood = game.judged.before if game.judged else game.table
                calls[event.number :] = [(event, stood)]
    replayed = Replayed(recording, events)
    steps = [
        _step(call, stood, replayed, recording, corrected.get(call.number), words)
        for call, stood in calls
    ]

    table, names = game.table, recording.names
    places = endings.places(table) if table.over and not game.real_cards else {}
    players = tuple(
        ReviewedPlayer(seat, words.seat_name(seat, names), seat in recording.bots, places.get(seat))
        for seat in table.seats
    )
    shown = {piles.top for step in steps for piles in step.piles if piles.top}
    faces = {card: card_face(card, color_blind).hex() for card in sorted(shown)}
    cards = {card: words.card_name(card) for card in faces}
    return Review(players, game.real_cards, table.over, recording.ended, steps, faces, cards)


def _moments(recording: Recording) -> Iterator[Game]:
    """Yields the game after each input and each deadline."""
    game = engine.start(recording.deal)
    yield game
    for move in recording.inputs:
        while game.deadline is not None and game.deadline <= move.at:
            game = engine.step(game, Wait(game.deadline))
            yield game
        game = engine.step(game, move)
        yield game


def _step(
    call: Call,
    table: Table,
    replayed: Replayed,
    recording: Recording,
    corrected: str | None,
    words: Words,
) -> Step:
    touches, top = replayed.touches(call.cause), table.top_cards()
    call = replace(call, cause=replayed.complete(call.cause))
    piles = tuple(
        Piles(s, top.get(s), len(table.draw[s]), len(table.face_up[s]), call.taken.get(s, 0))
        for s in table.seats
    )
    return Step(
        call.at // 1_000_000,
        call.kind,
        call.seat,
        tell(call, recording.names, recording.uncertainty_us, words) or "",
        corrected,
        piles,
        len(table.pot),
        photo_finish(call, touches, recording.names, recording.uncertainty_us, words),
    )

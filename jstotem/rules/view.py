"""What anyone at the table can see of a game. It holds no draw pile, and reveals no match."""

from msgspec import Struct

from jstotem.rules import engine, questions, real_cards, turns
from jstotem.rules.cards import Card, Seat
from jstotem.rules.events import Question
from jstotem.rules.state import Game, Waiting


class View(Struct, frozen=True):
    """The table as its players see it."""

    seats: tuple[Seat, ...]  # all that were dealt in, clockwise
    top: dict[Seat, Card]  # the card in play, for each seat that shows one
    draw: dict[Seat, int]  # how many cards each seat has face down
    face_up: dict[Seat, int]  # and face up
    pot: int  # how many lie under the totem
    turn: Seat | None  # who flips next, if anyone can
    flips_from: int  # no flip is taken before this time
    revealed_at: int | None  # the time of the last reveal
    fresh: frozenset[Seat]  # whose top card was revealed in this round
    on_duty: bool  # a grab or a fall would be judged (5.1)
    at_rest: bool  # the totem is upright and untouched
    waiting: Waiting | None  # the arrow that has yet to be played out
    regrab: bool  # the last grab was too close to call, and a countdown will repeat it
    color_match: bool  # duels go by color
    colors_live: bool  # a COLOR MATCH acted in this round, so older cards match too (4.4)
    countdown_ends: int | None  # if one is running
    question: Question | None  # the one that is open
    out: tuple[Seat, ...]  # who has got rid of their cards, the winner first
    left: tuple[Seat, ...]  # who has left the game
    away: frozenset[Seat]  # who is sitting out
    over: bool  # the game has ended
    real_cards: bool  # the players deal their own deck, so no card is known
    may_challenge: bool  # a Challenge would be taken
    may_mark: bool  # a MarkMistake would be taken
    may_claim: bool  # with real cards, an Answer would put the last call to a name (9.3)
    marked: bool  # the grab that `may_mark` is about has the mark now
    settling: bool  # with real cards, the players are still moving cards after a call (9.2)

    def top_cards(self) -> dict[Seat, Card]:
        return self.top


def view(game: Game) -> View:
    """Gives the public part of a game's state."""
    table = game.table
    return View(
        seats=table.seats,
        top=table.top_cards(),
        draw={seat: len(pile) for seat, pile in table.draw.items()},
        face_up={seat: len(pile) for seat, pile in table.face_up.items()},
        pot=len(table.pot),
        turn=engine.whose_turn(game),
        flips_from=0 if game.real_cards else turns.flips_allowed_from(game),
        revealed_at=table.revealed_at,
        fresh=table.fresh,
        on_duty=table.on_duty,
        at_rest=game.totem.at_rest,
        waiting=table.waiting,
        regrab=table.regrab,
        color_match=table.color_match,
        colors_live=table.colors_live,
        countdown_ends=game.deadline if engine.counting_down(game) else None,
        question=table.question,
        out=table.out,
        left=table.left,
        away=table.away,
        over=table.over,
        real_cards=game.real_cards,
        may_challenge=questions.may_challenge(game),
        may_mark=game.real_cards and real_cards.may_mark(table),
        may_claim=real_cards.may_claim(game),
        marked=table.last_call is not None and table.last_call.kind == "mistake",
        settling=table.settles_until is not None,
    )

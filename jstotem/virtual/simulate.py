"""Bots play a whole game straight against the rules, in simulated time."""

from collections.abc import Iterator
from random import Random

from jstotem.rules import engine
from jstotem.rules.deal import deal
from jstotem.rules.events import Event
from jstotem.rules.inputs import End, Input, Wait
from jstotem.rules.replay import Recording
from jstotem.rules.settings import Settings
from jstotem.rules.state import Game
from jstotem.rules.view import view
from jstotem.virtual.bots import SKILLS, Bots

MAX_INPUTS = 200_000  # a game is reported as unfinished, rather than played for ever


def play_game(players: int, rng: Random) -> tuple[Recording, Game, list[Event]]:
    """Plays one game among bots, and returns its recording, its final state and its events."""
    seats = tuple(range(1, players + 1))
    recording = Recording(deal(seats, Settings(), rng), bots=seats)
    bots = Bots(dict.fromkeys(seats, SKILLS["normal"]), rng)
    game = dealt = engine.start(recording.deal)
    events: list[Event] = []
    for move, game in play_on(dealt, bots):
        recording.inputs.append(move)
        events += game.happened
    recording.inputs.append(End(game.now))
    return recording, game, events


def play_on(game: Game, bots: Bots) -> Iterator[tuple[Input, Game]]:
    """Yields each move and the game after it, until the bots have nothing left to do."""
    bots.look(view(game), game.now)
    for _ in range(MAX_INPUTS):
        next_move = bots.next_at
        move: Input
        if game.deadline is not None and (next_move is None or game.deadline <= next_move):
            move = Wait(game.deadline)
        elif next_move is not None:
            move = bots.take()
        else:
            return
        was_at_rest = game.totem.at_rest
        game = engine.step(game, move)
        yield move, game
        if game.happened or game.totem.at_rest != was_at_rest:
            bots.look(view(game), game.now)

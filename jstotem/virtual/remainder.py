"""Plays the rest of a game at once when the last person is out, so nobody waits for the bots."""

import asyncio
from collections.abc import Callable
from functools import partial
from random import Random

from jstotem.controller.controller import Controller
from jstotem.controller.session import Session
from jstotem.rules import engine
from jstotem.rules.inputs import Pause
from jstotem.virtual.bots import Bots, Skill
from jstotem.virtual.simulate import play_on
from jstotem.virtual.world import World

DELAY_S = 2.5  # long enough to hear who went out, and for a fumble to undo it


def only_bots_remain(game: Session) -> bool:
    """Whether the game had people in it, and none of them holds cards any longer.

    Someone who sits out may come back, and a game of bots alone is there to be watched.
    """
    table = game.table
    if not game.running or table.over or (table.question and table.question.kind == "who"):
        return False
    people = [seat for seat in table.seats if seat not in game.bots]
    return bool(people) and not any(map(table.holds_cards, people))


class Remainder:
    """Watches for a game in which only bots remain, and plays it out after a short delay.

    `change` is `GameLoop.change`, which brings the table up to the present before it is changed.
    """

    def __init__(
        self,
        controller: Controller,
        world: World,
        change: Callable[[Callable[[], None]], None],
        rng: Random,
    ) -> None:
        self._controller, self._change, self._rng = controller, change, rng
        self._world = world
        self._timer: asyncio.TimerHandle | None = None

    def watch(self, skill: Skill) -> None:
        """Starts or cancels the delay. Call it with each new scene."""
        game = self._controller.game
        if not (game and only_bots_remain(game)):
            self.close()
        elif self._timer is None:
            play = partial(self._play, skill)
            self._timer = asyncio.get_running_loop().call_later(DELAY_S, self._change, play)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _play(self, skill: Skill) -> None:
        game = self._controller.game
        if game and only_bots_remain(game):
            self._world.watch(None, skill)  # the bots drop what they meant to do
            pause = Pause(game.game_us(self._controller.now))  # so that no hand is left on
            bots = Bots(dict.fromkeys(game.bots, skill), self._rng)
            moves = [move for move, _ in play_on(engine.step(game.state, pause), bots)]
            self._controller.play_out([pause, *moves])

"""What the tables of `jstotem play` share: they are played on a page, and may stop at any time."""

import asyncio
from contextlib import AbstractContextManager, AsyncExitStack
from functools import partial

from jstotem.config.schema import Config
from jstotem.controller.modes import Mode
from jstotem.drivers.voice import Voice
from jstotem.preferences import Seating
from jstotem.show.scene import PauseReason
from jstotem.storage.paths import state_directory
from jstotem.storage.state import only_table
from jstotem.virtual.sleep import watch_for_sleep
from jstotem.web.server import Page
from jstotem.wiring import broker, last_game, listening, outputs
from jstotem.wiring.game_loop import GameLoop
from jstotem.wiring.page import make_page


def lock_state(config: Config) -> AbstractContextManager[None]:
    advice = "stop it, or set XDG_STATE_HOME to another folder for this one"
    return only_table(state_directory(config), advice)


def seating_of(players: int, bots: int = 0) -> Seating:
    return {seat: "bot" if seat > players - bots else "person" for seat in range(1, players + 1)}


def take_seats(game_loop: GameLoop, asked: Seating | None, usual: Seating) -> None:
    """A game that was broken off comes back in any case; `asked` is then for the next deal."""
    game_loop.controller.seat(usual if asked is None else asked)
    last_game.carry_on(game_loop)
    if asked:
        game_loop.controller.seat(asked)


async def open_page(stack: AsyncExitStack, game_loop: GameLoop) -> tuple[str, Page]:
    """Gives the page's address too. Raises OSError if it cannot listen."""
    controller = game_loop.controller

    def pause(reason: PauseReason) -> None:
        game_loop.change(partial(controller.pause, reason))

    def put_result_away() -> None:
        if controller.mode is Mode.RESULT:
            controller.put_away()

    stack.callback(put_result_away)
    voice = Voice()
    stack.callback(voice.close)
    page = make_page(stack, game_loop, voice)
    url = await listening.with_loopback(page, game_loop.config.web)
    broker.publish_events(stack, game_loop)
    outputs.rehearse(game_loop, voice)
    game_loop.wake()
    stack.callback(asyncio.create_task(watch_for_sleep(partial(pause, "slept"))).cancel)
    stack.callback(game_loop.stop)
    return url, page

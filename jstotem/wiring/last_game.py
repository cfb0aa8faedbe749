"""Carries on from where a table was when it stopped."""

import logging

from jstotem.storage import evening, games
from jstotem.wiring.game_loop import GameLoop

log = logging.getLogger(__name__)


def carry_on(game_loop: GameLoop) -> None:
    controller = game_loop.controller
    controller.carry_on(evening.load(game_loop.keeper.database))
    last = games.broken_off(game_loop.keeper.database, game_loop.keeper.dealer)
    if last and last.recording:
        stale = evening.from_another_evening(last.path)
        game_loop.keeper.recorder.take_up(last)
        controller.take_up(last.recording)
        if stale:  # a result that was left on the table then does not count tonight
            controller.start_evening()
        log.info("took up %s after %d inputs", last.path.name, len(last.recording.inputs))
    elif last:
        controller.report("damaged-file", str(last.path))

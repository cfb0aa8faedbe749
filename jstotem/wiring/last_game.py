"""Carries on from where a table was when it stopped."""

import logging

from jstotem.show.score import GAP_S
from jstotem.storage import games
from jstotem.wiring.game_loop import GameLoop

log = logging.getLogger(__name__)


def carry_on(game_loop: GameLoop) -> None:
    """Brings back the game that was broken off, if there is one, or reports that it is damaged."""
    controller, saving = game_loop.controller, game_loop.saving
    last = games.broken_off(saving.database, saving.dealer)
    if last and last.recording:
        age = saving.upkeep.clock.now - last.path.stat().st_mtime
        saving.recorder.take_up(last)
        controller.take_up(last.recording, of_tonight=age < GAP_S)
        log.info("took up %s after %d inputs", last.path.name, len(last.recording.inputs))
    elif last:
        controller.report("damaged-file", str(last.path))

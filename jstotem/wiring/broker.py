"""Joins the game to an MQTT broker, if the config names one."""

import logging
from contextlib import AsyncExitStack

from jstotem.config.mqtt import NO_LIBRARY
from jstotem.wiring.game_loop import GameLoop

log = logging.getLogger(__name__)


def publish_events(stack: AsyncExitStack, game_loop: GameLoop) -> None:
    """Publishes the table's events. The game needs no broker, so nothing here stops the table."""
    config = game_loop.config.mqtt
    if not config.broker:
        return
    try:
        from jstotem.drivers.mqtt import Publisher
    except ImportError:
        log.warning("%s", NO_LIBRARY)
        return
    publisher = Publisher(config)
    stack.callback(publisher.close)
    game_loop.attach(lambda scene, _, __: publisher.show(scene))

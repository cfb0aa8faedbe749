"""Tells the players of two limits of the Pi: storage that a reboot empties, and a full Wi-Fi."""

import asyncio
import os

from jstotem.config import wifi
from jstotem.drivers import access_point
from jstotem.storage.paths import games_directory
from jstotem.storage.volatile import in_memory
from jstotem.wiring.game_loop import GameLoop

COUNT_EVERY_S = 5.0


async def watch(game_loop: GameLoop) -> None:
    """Checks the storage once, and then the table's own Wi-Fi for as long as the table runs."""
    if in_memory(folder := games_directory(game_loop.config)):
        game_loop.report("disk-forgets", str(folder))
    if not os.path.exists(wifi.FILE):
        return
    capacity, was_full = access_point.capacity(), False
    while True:
        await asyncio.sleep(COUNT_EVERY_S)
        if game_loop.scene and game_loop.scene.phase in ("count-in", "play"):
            continue  # starting a program would take time from the referee
        full = await asyncio.to_thread(access_point.devices) >= capacity
        if full != was_full:
            was_full = full
            game_loop.report("wifi-full", "" if full else None)

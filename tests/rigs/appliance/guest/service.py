"""In the guest: the installed service, and its files."""

import asyncio
import json
import re
from pathlib import Path

from programs import shell

CONFIG = Path("/etc/jstotem/config.toml")
GAMES = Path("/var/lib/jstotem/games")


def configure(**settings):
    for key, value in settings.items():
        CONFIG.write_text(re.sub(rf"(?m)^#{key} = .*", f"{key} = {value}", CONFIG.read_text()))


async def service():
    names = "ActiveState,MainPID,NRestarts,Type,LoadState"
    shown = await shell(f"systemctl show jstotem -p {names}")
    return dict(line.split("=", 1) for line in shown.splitlines())


async def ready(other_than=None):
    """It starts nothing: it only waits for systemd to have heard READY=1."""
    for _ in range(30):
        unit = await service()
        if unit["ActiveState"] == "active" and unit["MainPID"] != other_than:
            status = Path(f"/proc/{unit['MainPID']}/status").read_text()
            return unit | dict(re.findall(r"^(Uid|CapEff|Seccomp):\s+(\S+)", status, re.M))
        await asyncio.sleep(1)
    raise TimeoutError(f"the service is not ready: {unit}")


async def back_ends():
    journal = await shell(f"journalctl -b -o cat _PID={(await service())['MainPID']}")
    return re.findall(r"\| +(gpiozero\.pins\.(?:lgpio|rpigpio)|RPi\.GPIO)$", journal, re.M)


async def stop_and_deal(number, draw, **header):
    """The table shuffles for itself, so a known deal has to come in as a game to take up."""
    await shell(f"systemctl stop jstotem && runuser -u jstotem -- mkdir -p {GAMES}")
    game = GAMES / f"{number:06}.jsonl"
    game.write_text(json.dumps({"jstotem": 1, "first": 1, "draw": draw, **header}) + "\n")
    await shell(f"chown jstotem: {game}")

"""Talks to systemd when the table runs as its service: readiness, the watchdog and shutdown."""

import os
import socket
from contextlib import suppress
from pathlib import Path


def notify(state: str) -> None:
    """Sends systemd a state such as `READY=1`, if it started this process."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(state.encode(), "\0" + address[1:] if address[0] == "@" else address)


def ask_for_shutdown() -> bool:
    """Makes the file that a root unit watches for. Gives False outside the service."""
    if runtime := os.environ.get("RUNTIME_DIRECTORY"):
        with suppress(OSError):
            (Path(runtime) / "shut-down").touch()
            return True
    return False

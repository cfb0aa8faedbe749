"""The limits on what browsers may ask of the table. docs/page.md states the same figures."""

import asyncio
import socket
from contextlib import suppress

MESSAGE_BYTES = 2048
MESSAGES_PER_SECOND = 100
MESSAGE_BURST = 200

# Counted apart for the table's own machine and for the network, so that neither crowds the other.
BROWSERS = 32
BROWSERS_PER_ADDRESS = 24
LISTENERS = 32  # to the events

STALL_SECONDS = 5.0
PING_SECONDS = 15.0
BEAT_SECONDS = 2.0
LISTENER_BEAT_SECONDS = 5.0
SEND_BUFFER_BYTES = 32_768

CODE_DIGITS = 6
CODE_SECONDS = 90.0
TRIES_PER_CODE = 3
PAIRING_WINDOW_SECONDS = 600.0
CODES_PER_WINDOW = 10
WRONG_TRIES_PER_WINDOW = 9
PAIRED_DEVICES = 32


def limit_send_buffer(transport: asyncio.Transport) -> None:
    """Keeps the kernel from queueing minutes of stale frames before a stall shows."""
    with suppress(OSError):
        transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES
        )


class Allowance:
    """A token bucket for one browser's messages."""

    def __init__(self, now: float) -> None:
        self._left = float(MESSAGE_BURST)
        self._at = now

    def spend(self, now: float) -> bool:
        """Counts one message, and returns whether it is within the limit."""
        self._left = min(MESSAGE_BURST, self._left + (now - self._at) * MESSAGES_PER_SECOND) - 1
        self._at = now
        return self._left >= 0

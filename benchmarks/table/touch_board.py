"""A simulated MPR121 on the real clock."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from benchmarks.table.devices import now_us
from tests.support.mpr121 import Board

BYTE_US = 9 / 0.4  # at 400 kHz, with its acknowledgement
_ADDRESSING_BYTES = 3


class TouchBoard:
    """It is the I2C bus, whose reads block for their time on the wire."""

    def __init__(self, jitter_us: int) -> None:
        self._lock, self._rng, self._jitter_us = threading.Lock(), Random(3), jitter_us
        self._edges: deque[tuple[int, int, bool]] = deque()  # when due, the stamp, and the level
        self._board: Any = Board(now_us, self._queue_edge, speed=1.02)

    def read_i2c_block_data(self, address: int, register: int, length: int) -> list[int]:
        with self._lock:
            data: list[int] = self._board.read_i2c_block_data(address, register, length)
        time.sleep((length + _ADDRESSING_BYTES) * BYTE_US / 1e6)
        return data

    def write_i2c_block_data(self, address: int, register: int, data: list[int]) -> None:
        with self._lock:
            self._board.write_i2c_block_data(address, register, data)

    def close(self) -> None:
        pass

    def touch(self, at_us: int, rings: list[int], pf: float = 0) -> None:
        with self._lock:
            self._board.touch(at_us, "hand", rings, pf)

    @contextmanager
    def interrupting(self, pin: Any) -> Iterator[None]:
        """Delivers the IRQ line's edges from a thread, late but with their true stamps."""
        done = threading.Event()

        def deliver() -> None:
            while not done.wait(0.001):
                with self._lock:
                    self._board.catch_up()
                while self._edges and self._edges[0][0] <= now_us():
                    pin.switch(*self._edges.popleft()[1:])

        thread = threading.Thread(target=deliver, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _queue_edge(self, at_us: int, low: bool) -> None:
        self._edges.append((at_us + self._rng.randint(0, self._jitter_us) * low, at_us, low))

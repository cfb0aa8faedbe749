"""Load: every core busy, 20 browsers watching and a slow disk."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

BROWSERS = 20
WRITE_S, SYNC_S = 0.02, 0.3


def start(stack: ExitStack, *arguments: str) -> "subprocess.Popen[bytes]":
    child = stack.enter_context(
        subprocess.Popen(
            [sys.executable, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
    )
    # Other programs do not have the referee's priority.
    os.setpriority(os.PRIO_PROCESS, child.pid, max(0, os.getpriority(os.PRIO_PROCESS, 0)))
    stack.callback(child.kill)
    return child


@contextmanager
def busy_machine() -> Iterator[None]:
    write, fsync = os.write, os.fsync

    def slow_write(descriptor: int, data: Any) -> int:
        if threading.current_thread().name == "recorder":
            time.sleep(WRITE_S)
        return write(descriptor, data)

    def slow_fsync(descriptor: int) -> None:
        time.sleep(SYNC_S)
        fsync(descriptor)

    with ExitStack() as stack:
        for _ in range(os.cpu_count() or 1):
            start(stack, "-c", "import os\nwhile os.getppid() != 1: sum(range(10**6))")
        stack.enter_context(patch.multiple(os, write=slow_write, fsync=slow_fsync))
        yield

"""The table keeps its records in a second process.

Adding up thousands of games in a thread would hold Python's lock, and with it the referee, for a
third of a second. A process has its own, runs at a lower priority, and can be ended at any moment.
It starts when it is first needed. Jobs and their results travel over its pipes as pickles.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from jstotem.errors import PassingError, UserError
from jstotem.records.answers import Indexing
from jstotem.records.book import message
from jstotem.storage.records.archive import Records

P = ParamSpec("P")
T = TypeVar("T")
PATIENCE_S = 0.5  # the longest that indexing keeps another job waiting
NICENESS = 5
log = logging.getLogger(__name__)


class Worker:
    def __init__(self, directory: Path) -> None:
        self._directory = directory.absolute()
        self._process: subprocess.Popen[bytes] | None = None
        self._turn, self._starting = threading.Lock(), threading.Lock()
        self._closed = False

    def call(self, job: Callable[Concatenate[Any, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Blocks while `job` runs there, on that process's `Records`. It may raise Indexing."""
        with self._turn:
            try:
                process = self._started()
                assert process.stdin and process.stdout
                pickle.dump((job, args, kwargs), process.stdin)
                process.stdin.flush()
                result: T | Exception = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._clear_away()
                raise PassingError(message("busy")) from None
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if process := self._process:
                process.kill()
        with self._turn:
            self._clear_away()

    def _started(self) -> "subprocess.Popen[bytes]":
        with self._starting:
            if self._closed:
                raise EOFError
            if self._process and self._process.poll() is not None:
                self._clear_away()
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-m", __name__, self._directory],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[3],  # so that it runs this copy of jstotem
                # Ctrl-C is for the table, which then ends it. Windows needs the second for that.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            return self._process

    def _clear_away(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _serve(directory: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(NICENESS)
    logging.basicConfig(format="%(levelname)s: %(message)s")
    records, told = Records(directory, PATIENCE_S), 0
    while True:
        job, args, kwargs = pickle.load(sys.stdin.buffer)
        try:
            result = job(records, *args, **kwargs)
        except (UserError, Indexing) as error:
            result = error
        for damage in records.damage[told:]:
            log.warning("%s: %s", directory, damage)
        told = len(records.damage)
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        del result


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # the table has gone
        _serve(Path(sys.argv[1]))

"""Writes the game in play to disk in the background, so that no input waits for the disk.

One thread writes, which is enough to outlive a killed process. Another syncs, which on an SD
card can take far longer and must not hold the writing up.
"""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Queue

from jstotem.rules import recording
from jstotem.rules.inputs import Input
from jstotem.rules.replay import Recording
from jstotem.storage import files, games

SYNC_GAP_S = 0.25
MAX_GAME_BYTES = 8 * 1024 * 1024  # about 200 long games' worth: only a faulty sensor gets there


class _File:
    """One game's file. Lines that cannot be written are retried, so there is never a gap."""

    def __init__(self, path: Path | None, size: int, unwritten: bytes) -> None:
        self.path, self.size, self.unwritten = path, size, bytearray(unwritten)
        self.descriptor: int | None = None

    def write(self, new_file: Callable[[], Path]) -> None:
        self.path = self.path or new_file()
        if self.descriptor is None:
            flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
            self.descriptor = os.open(self.path, flags)
            os.ftruncate(self.descriptor, self.size)  # drops a torn last line
        while self.unwritten:
            written = os.write(self.descriptor, self.unwritten)
            self.size += written
            del self.unwritten[:written]

    def close(self) -> None:
        if self.descriptor is not None:
            os.close(self.descriptor)
        if self.path and self.size == 0:  # the disk never had room for its deal
            with suppress(OSError):
                self.path.unlink()


class Recorder:
    """Queues a game's lines, and writes them in order.

    `report` is called with a message when writing fails, and with None when it works again. All
    callbacks run in the recorder's threads.
    """

    def __init__(
        self, directory: Path, new_file: Callable[[], Path], report: Callable[[str | None], None]
    ) -> None:
        self._directory, self._new_file, self._report = directory, new_file, report
        self._file: _File | None = None
        self._behind: list[_File] = []  # earlier games that are still waiting for room
        self._trouble: dict[str, str] = {}
        self._jobs: Queue[Callable[[], None] | None] = Queue()
        self._unsynced: set[Path] = set()
        self._dirty, self._closing = threading.Event(), threading.Event()
        self._hurry = threading.Event()
        self._writer = threading.Thread(target=self._write_all, name="recorder", daemon=True)
        self._syncer = threading.Thread(target=self._sync_all, name="syncer", daemon=True)
        self._writer.start()
        self._syncer.start()

    def start(self, game: Recording) -> None:
        """Begins a new file with this game's deal."""
        self._jobs.put(lambda: self._switch(_File(None, 0, recording.header_line(game))))

    def take_up(self, last: games.LastGame) -> None:
        """Continues the file of a game that was interrupted."""
        self._jobs.put(lambda: self._switch(_File(last.path, last.whole, last.missing)))

    def append(self, move: Input) -> None:
        self._jobs.put(lambda: self._write(recording.input_line(move)))

    def then(self, callback: Callable[[], None]) -> None:
        """Calls `callback` once everything queued so far has been written, or has failed."""
        self._jobs.put(callback)

    def sync_now(self) -> None:
        """Syncs everything queued so far as soon as it is written, with no delay."""
        self._jobs.put(self._hurry.set)

    def retry(self) -> None:
        """Tries failed writes again, since the disk may have room by now."""
        if "write" in self._trouble or "sync" in self._trouble:
            self._jobs.put(self._catch_up)

    def flush(self) -> None:
        """Blocks until the queue is empty."""
        self._jobs.join()

    def close(self) -> None:
        """Writes and syncs what is queued, and stops the threads."""
        self._jobs.put(self._finish)
        self._jobs.put(None)
        self._writer.join(5)
        self._closing.set()
        self._hurry.set()
        self._dirty.set()
        self._syncer.join(5)

    def _write_all(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            finally:
                self._jobs.task_done()
        self._jobs.task_done()

    def _switch(self, file: _File | None) -> None:
        if self._file:
            self._behind.append(self._file)
        self._file = file
        self._note("length", None)
        self._catch_up()

    def _finish(self) -> None:
        self._switch(None)
        for file in self._behind:
            file.close()

    def _write(self, line: bytes) -> None:
        file = self._file
        assert file is not None
        if file.size + len(file.unwritten) > MAX_GAME_BYTES:
            self._note("length", "this game is too long to record any more of it")
            return
        file.unwritten += line
        self._catch_up()

    def _catch_up(self) -> None:
        trouble = None
        for file in filter(None, [*self._behind, self._file]):
            try:
                file.write(self._new_file)
            except OSError as error:
                trouble = f"{self._directory}: {error.strerror}"
                continue
            assert file.path is not None
            self._unsynced.add(file.path)
            self._dirty.set()
            if file is not self._file:
                self._behind.remove(file)
                file.close()
        self._note("write", trouble)

    def _sync_all(self) -> None:
        named = None
        while True:
            self._dirty.wait()
            self._dirty.clear()
            last_time = self._closing.is_set()
            while self._unsynced:
                path = self._unsynced.pop()
                try:
                    files.sync(path)
                    if path != named:
                        files.sync_directory(path.parent)
                        named = path
                    self._note("sync", None)
                except OSError as error:
                    self._note("sync", f"{path}: {error.strerror}")
            if last_time:
                return
            self._hurry.wait(SYNC_GAP_S)
            self._hurry.clear()
            if self._closing.is_set():
                self._dirty.set()

    def _note(self, step: str, trouble: str | None) -> None:
        if self._trouble.get(step) == trouble:
            return
        if trouble is None:
            del self._trouble[step]
        else:
            self._trouble[step] = trouble
        steps = ("write", "length", "sync")
        self._report(next(filter(None, map(self._trouble.get, steps)), None))

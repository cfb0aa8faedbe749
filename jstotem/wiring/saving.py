"""Saves what the controller orders to be kept, on threads, so that no input waits for the disk."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from jstotem.config.schema import Config
from jstotem.controller.outbox import KeepGuests, KeepPreferences, Record, StartRecording
from jstotem.records.roster import Roster
from jstotem.rules.inputs import End
from jstotem.storage import games, guest_list, preferences
from jstotem.storage.numbering import Dealer
from jstotem.storage.recorder import Recorder
from jstotem.wiring.upkeep import Upkeep

PATIENCE_S = 0.5  # a call waits this long for its line, and then the game goes on without
ROUND_S = 1.0  # between looks for a rename, and tries at what could not be saved


class Saving:
    """Writes recordings, preferences and the guest list, and retries whatever fails.

    The callbacks run on the loop. `report` hears of disk trouble, and `wake` that a call may now be
    shown. `know` hears of a rename, which may have been made in a terminal, and `set_clock` of the
    time of day.
    """

    def __init__(
        self,
        config: Config,
        upkeep: Upkeep,
        dealer: Dealer,
        report: Callable[[str | None], None],
        wake: Callable[[], None],
        know: Callable[[Roster], None],
        set_clock: Callable[[float, float], None],
    ) -> None:
        self._config, self._report, self._wake, self._know = config, report, wake, know
        self._set_clock = set_clock
        self._loop = asyncio.get_running_loop()
        self.upkeep = upkeep
        self.database = database = self.upkeep.records.database
        self.dealer = dealer
        self.recorder = Recorder(
            database.directory, partial(games.deal, database, dealer), partial(self._tell, "game")
        )
        self._chores = ThreadPoolExecutor(1, "chores")
        self._trouble: dict[str, str] = {}
        self._unwritten_calls = 0
        self._patience: asyncio.TimerHandle | None = None
        self._wanted: dict[str, Callable[[], None]] = {}
        self._saved: dict[str, Callable[[], None]] = {}
        self._round: Future[None] | None = None
        self._next_round = self._loop.call_later(ROUND_S, self._go_round)

    @property
    def holds_a_call(self) -> bool:
        """Whether a call is waiting for its line to be written, so that a crash cannot lose it."""
        return self._unwritten_calls > 0 and "slow" not in self._trouble

    def keep(self, order: StartRecording | Record | KeepPreferences | KeepGuests) -> None:
        """Starts to carry out an order, without waiting for the disk."""
        match order:
            case StartRecording():
                self.recorder.start(self.upkeep.stamp(order.recording))
            case KeepPreferences():
                self.save(
                    "preferences.json", partial(preferences.save, self._config, order.preferences)
                )
            case KeepGuests():
                self.save("records.db", partial(guest_list.save, self.database, order.guests))
            case Record():
                self.recorder.append(order.move)
                if order.makes_call:
                    self._hold_call()
                    self.recorder.sync_now()
                if isinstance(order.move, End):
                    self.recorder.then(self.upkeep.tidy)

    def save(self, file: str, write: Callable[[], None]) -> None:
        """Runs `write` off the loop, and again for as long as it raises OSError."""
        self._wanted = self._wanted | {file: write}
        self._chores.submit(self._save_all)

    def close(self) -> None:
        """Finishes all the writing, and waits for it."""
        self._next_round.cancel()
        self.recorder.close()
        self._chores.submit(self._save_all)
        self._chores.shutdown()
        self.upkeep.close()
        if self._patience:
            self._patience.cancel()

    def _hold_call(self) -> None:
        self._unwritten_calls += 1
        self.recorder.then(lambda: self._on_loop(self._call_written))
        if self._patience is None:
            self._patience = self._loop.call_later(
                PATIENCE_S, self._note, "slow", "the disk is not keeping up"
            )

    def _call_written(self) -> None:
        self._unwritten_calls -= 1
        if self._unwritten_calls == 0 and self._patience:
            self._patience.cancel()
            self._patience = None
            self._note("slow", None)
            self._wake()

    def _go_round(self) -> None:
        self._next_round = self._loop.call_later(ROUND_S, self._go_round)
        self.recorder.retry()
        self.upkeep.date_games()
        if news := self.upkeep.clock.news(self._loop.time()):
            self._set_clock(*news)
        if self._round is None or self._round.done():
            self._round = self._chores.submit(self._do_round)

    def _do_round(self) -> None:
        self._save_all()
        if roster := self.upkeep.look():
            self._on_loop(partial(self._know, roster))

    def _save_all(self) -> None:
        """Writes only the latest version of each file, since a dragged slider gives many."""
        for file, write in self._wanted.items():
            if self._saved.get(file) is not write:
                try:
                    write()
                    self._saved[file] = write
                    self._tell(file, None)
                except OSError as error:
                    self._tell(file, f"{error.filename or file}: {error.strerror}")

    def _tell(self, about: str, trouble: str | None) -> None:
        self._on_loop(lambda: self._note(about, trouble))

    def _on_loop(self, callback: Callable[[], None]) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(callback)

    def _note(self, about: str, trouble: str | None) -> None:
        if trouble == self._trouble.get(about):
            return
        if trouble is None:
            del self._trouble[about]
        else:
            self._trouble[about] = trouble
        self._report(next(iter(self._trouble.values()), None))

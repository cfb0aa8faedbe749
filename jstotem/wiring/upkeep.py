"""Looks after the records while the table runs: dates, pruning, and news of renames."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from jstotem.config.schema import Config
from jstotem.controller.table_kind import TableKind
from jstotem.drivers.calendar import Calendar
from jstotem.drivers.evening_clock import EveningClock
from jstotem.errors import UserError
from jstotem.records import changes
from jstotem.records.book import Indexing
from jstotem.records.guests import Guests
from jstotem.records.roster import Roster
from jstotem.rules.replay import Recording
from jstotem.storage import backup, files, guest_list
from jstotem.storage.paths import games_directory
from jstotem.storage.records import Records

FIRST_TIDY_S = 5.0  # after the start, which has other work to do
log = logging.getLogger(__name__)


class Upkeep:
    """The running table's hold on its records.

    `records`, `look` and `back_up` block, so they are for threads. The rest is for the loop.
    """

    def __init__(self, config: Config) -> None:
        self.records = Records(games_directory(config), in_steps=True)
        self._limit_bytes = config.storage.limit_mb * 1024 * 1024
        self._loop = asyncio.get_running_loop()
        self._chores = ThreadPoolExecutor(1, "records")
        self._tidying: Future[None] | None = None
        self._closed = False
        self._calendar = Calendar()
        self.clock = EveningClock(self._calendar, self._loop.time())
        self._undated: dict[str, float] = {}  # when each such game was dealt
        self._looked_at: object = None
        self._roster = Roster()
        self._told = 0  # of the damage that was noticed
        self._first_tidy = self._loop.call_later(FIRST_TIDY_S, self.tidy)
        files.share_directory(self.records.directory)  # 0.1.0 left it closed to the group

    def guests(self, kind: TableKind) -> Guests:
        """Loads the guest list as it was when the table stopped."""
        kept = guest_list.load(self.records.database)
        guests = Guests(kept, self.look() or Roster(), self.clock.now, keys=kind.played_on_page)
        # The evening was over, or the table cannot tell how long it was off.
        if not kind.played_on_page and (kept.closed or not self.clock.is_known):
            guests.fit((), phones=True, bots=True)
        return guests

    def look(self) -> Roster | None:
        """Returns the records' list of players, if it has changed since the last look."""
        database = self.records.database
        for damage in database.damage[self._told :]:
            self._told += 1
            log.warning("%s: %s", database.directory, damage)
        was, self._looked_at = self._looked_at, database.stamps()
        if was == self._looked_at:
            return None
        old, self._roster = self._roster, self.records.roster()
        same = old.edits == self._roster.edits and old.played == self._roster.played
        return None if same else self._roster

    def stamp(self, recording: Recording) -> Recording:
        """Adds the date to a new game. If the time is not known yet, `date_games` adds it later."""
        now = self._loop.time()
        date = self._calendar.date(now, now)
        if not date:
            self._undated[recording.id] = now
        return replace(recording, date=date)

    def tell_time(self, date: datetime) -> None:
        """Takes the date and time from a browser, for a Pi that has no clock of its own."""
        self._calendar.tell(date, self._loop.time())
        self.date_games()

    def date_games(self) -> None:
        """Dates the games that were dealt before the time was known, once it is."""
        now = self._loop.time()
        if self._undated and self._calendar.date(now, now):
            dates = {game: self._calendar.date(at, now) for game, at in self._undated.items()}
            self._undated = {}
            self._submit(self.records.change, changes.add_dates, dates)

    def tidy(self) -> None:
        """Indexes, repairs and prunes the records in the background. Any thread may call it."""
        if self._tidying is None or self._tidying.running() or self._tidying.done():
            self._tidying = self._submit(self.records.prune, self._limit_bytes)

    def back_up(self, file: Path) -> None:
        backup.back_up(self.records, file, for_a_page=True)

    def close(self) -> None:
        self._closed = True
        self._first_tidy.cancel()
        self._chores.shutdown()

    def _submit(self, chore: Callable[..., object], *args: Any) -> Future[None] | None:
        with suppress(RuntimeError):  # it has been shut down
            return self._chores.submit(self._persist, chore, *args)
        return None

    def _persist(self, chore: Callable[..., object], *args: Any) -> None:
        while not self._closed:
            try:
                chore(*args)
            except Indexing:
                continue
            except UserError as error:
                log.warning("the records were not brought up to date: %s", error)
            return

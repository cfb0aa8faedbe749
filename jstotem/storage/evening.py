"""The evening's score, so that a restart does not lose it."""

import time
from pathlib import Path

from jstotem.records.evening import Result, tonights
from jstotem.records.guests import GuestList
from jstotem.show.score import GAP_S, Score
from jstotem.storage import guest_list
from jstotem.storage.database import Database


def from_another_evening(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime > GAP_S
    except OSError:
        return True


def load(database: Database) -> Score:
    results = tonights(guest_list.load(database).results, time.time())
    return results[-1].score if results else Score()


def save(database: Database, score: Score) -> None:
    guest_list.save(database, GuestList(results=(Result("", time.time(), score),)))

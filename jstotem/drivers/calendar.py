"""Gives the date and time when they can be trusted. A Pi's clock stops while it is off."""

from datetime import datetime, timedelta
from pathlib import Path

DEVICE_TREE = Path("/sys/firmware/devicetree/base/model")  # which a laptop does not have
SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
YEARS = range(2025, 2200)  # any other comes from a clock with a flat battery


class Calendar:
    """Dates moments by the system's clock if it can be trusted, or else by a browser's.

    `at` and `now` are times on the monotonic clock, in seconds.
    """

    def __init__(self) -> None:
        self._told: tuple[datetime, float] | None = None

    def tell(self, date: datetime, at: float) -> None:
        """Notes the date that a browser reported at that moment, unless it is implausible."""
        if date.year in YEARS and date.tzinfo:
            self._told = date, at

    def date(self, at: float, now: float) -> str:
        """Gives the date at that moment in ISO 8601 with its zone, or "" if it is not known."""
        known = self._told
        own = datetime.now().astimezone()
        if own.year in YEARS and (SYNCHRONISED.exists() or not DEVICE_TREE.exists()):
            # A Pi is often left in the zone that it came with; a phone is not.
            known = own.astimezone(known[0].tzinfo) if known else own, now
        if known is None:
            return ""
        return (known[0] + timedelta(seconds=at - known[1])).isoformat(timespec="seconds")

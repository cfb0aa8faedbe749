"""The time of day, which a sleep or a late correction moves at a stroke."""

import time
from datetime import datetime

from jstotem.drivers import calendar


def step_the_clock(monkeypatch, seconds, real=time.time):
    """To that much after the real time."""

    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromtimestamp(real() + seconds, tz)

    monkeypatch.setattr(time, "time", lambda: real() + seconds)
    monkeypatch.setattr(calendar, "datetime", Later)

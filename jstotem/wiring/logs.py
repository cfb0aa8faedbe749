"""Sets up the log: the service's goes to the journal, and that of `jstotem play` to a file too."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jstotem.config.schema import Config
from jstotem.errors import UserError
from jstotem.storage.paths import state_directory

LOG_BYTES = 64_000


def start_logging() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
    logging.getLogger("jstotem").setLevel(logging.INFO)


def play_log() -> Path:
    """Where `jstotem play` keeps its log, for `doctor --report`. The service has the journal."""
    return state_directory(Config()) / "play.log"


@contextmanager
def keeping_a_log() -> Iterator[None]:
    """Copies the log to `play_log`, with the traceback of a crash."""
    from logging.handlers import RotatingFileHandler

    class LogFile(RotatingFileHandler):
        def handleError(self, record: logging.LogRecord) -> None:
            """A table plays on without its disk, and the terminal has the same message."""

    file = LogFile(play_log(), maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s: %(message)s"))
    logging.getLogger().addHandler(file)
    try:
        yield
    except Exception as error:
        trace = None if isinstance(error, UserError) else sys.exc_info()
        file.handle(logging.makeLogRecord({"levelname": "ERROR", "msg": error, "exc_info": trace}))
        raise
    finally:
        logging.getLogger().removeHandler(file)
        file.close()

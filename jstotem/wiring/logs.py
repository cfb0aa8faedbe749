"""Sets up the log: the service's goes to the journal, and that of `jstotem play` to a file too."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jstotem import __version__
from jstotem.config.schema import Config
from jstotem.errors import UserError
from jstotem.storage.paths import state_directory

LOG_BYTES = 64_000
STARTING = f"jstotem {__version__} is starting"


def start_logging() -> None:
    """Logs to standard error, starting with the version."""
    _log_to_stderr()
    logging.getLogger(__name__).info(STARTING)


def play_log() -> Path:
    """Returns the file in which `jstotem play` keeps its log, for `doctor --report`."""
    return state_directory(Config()) / "play.log"


@contextmanager
def keeping_a_log() -> Iterator[None]:
    """Logs to standard error and to `play_log`, which also gets the version and any crash."""
    from logging.handlers import RotatingFileHandler

    class LogFile(RotatingFileHandler):
        def handleError(self, record: logging.LogRecord) -> None:
            """Ignores the error: a table plays on without its disk, and still logs to stderr."""

    _log_to_stderr()
    with suppress(OSError):
        play_log().parent.mkdir(parents=True, exist_ok=True)
    file = LogFile(play_log(), maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s: %(message)s"))
    logging.getLogger().addHandler(file)
    file.handle(logging.makeLogRecord({"levelname": "INFO", "msg": STARTING}))
    try:
        yield
    except Exception as error:
        trace = None if isinstance(error, UserError) else sys.exc_info()
        file.handle(logging.makeLogRecord({"levelname": "ERROR", "msg": error, "exc_info": trace}))
        raise
    finally:
        logging.getLogger().removeHandler(file)
        file.close()


def _log_to_stderr() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
    logging.getLogger("jstotem").setLevel(logging.INFO)

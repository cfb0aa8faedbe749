"""Finds the folders in which a table keeps its games and settings."""

import os
from pathlib import Path

from jstotem.config.load import load
from jstotem.config.schema import Config
from jstotem.errors import UserError

SERVICE_STATE = Path("/var/lib/jstotem")


def state_directory(config: Config) -> Path:
    """Gives the folder that the config names, else the service's, else this user's."""
    if chosen := config.storage.directory or os.environ.get("STATE_DIRECTORY"):
        return Path(chosen).expanduser()
    home = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    return Path(home) / "jstotem"


def table_directory(config: Config) -> Path:
    """Gives the folder for data about the hardware, such as tuned thresholds.

    It is the installed service's, whoever asks, unless the config or environment names another.
    """
    named = (os.environ.get(name) for name in ("STATE_DIRECTORY", "XDG_STATE_HOME"))
    chosen = config.storage.directory or any(named)
    return SERVICE_STATE if not chosen and os.path.isdir(SERVICE_STATE) else state_directory(config)


def games_directory(config: Config) -> Path:
    return state_directory(config) / "games"


def default_games_directory() -> Path:
    """Gives the games that a command such as `jstotem stats` uses by default.

    They are the user's own if there are any and sudo is not in use, or else the installed table's.
    """
    own = games_directory(Config())
    if not os.path.isdir(SERVICE_STATE) or (own.is_dir() and "SUDO_UID" not in os.environ):
        return own
    try:
        chosen = load(None).storage.directory
    except UserError:  # a mistake elsewhere in the config need not hide the records
        chosen = ""
    return Path(chosen or SERVICE_STATE).expanduser() / "games"

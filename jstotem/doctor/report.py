"""`jstotem doctor --report`: one text file with what a maintainer needs, and nothing private.

The checks run as commands of their own, so that one that crashes or hangs is reported too.
"""

import getpass
import json
import os
import platform
import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from msgspec import to_builtins

from jstotem import __version__
from jstotem.config import wifi
from jstotem.config.load import INSTALLED, load
from jstotem.config.schema import Config
from jstotem.doctor.machine import Machine
from jstotem.doctor.redaction import HIDDEN, redact, without_quotations
from jstotem.errors import UserError
from jstotem.storage import paths
from jstotem.wiring.logs import play_log

LOG_LINES = 300
PATIENCE_S = 120
_LIBRARIES = (
    *("aiohttp", "click", "gpiozero", "lgpio", "mpremote", "msgspec", "paho-mqtt", "psutil"),
    *("pygame-ce", "pyserial", "RPi.GPIO", "rpi-lgpio", "smbus2", "spidev"),
)
_JOURNAL = ("journalctl", "--unit=jstotem", "--no-hostname", "--output=short-iso", "--no-pager")
# The other keys that take any text could hold a name or a secret, so their values are left out.
_PLAIN_TEXT = re.compile(r"/dev/[\w./-]+|COM\d+|0\.0\.0\.0|::")
_ANY_TEXT = ("mqtt.", "web.host", "web.names", "sound.folder", "storage.directory", "totem.port")


def save(file: Path, config_path: Path | None, totem: str | None) -> None:
    """Writes the report to a new file. Raises UserError if the file exists."""
    try:
        report = file.open("x", encoding="utf-8")
    except FileExistsError:
        raise UserError(f"{file} exists, and is left as it is; choose another name") from None
    except OSError as error:
        raise UserError(f"{file}: cannot be written: {error.strerror}") from None
    try:
        with report:
            report.write(_text(config_path, totem))
    except BaseException:
        file.unlink()
        raise


def _text(config_path: Path | None, totem: str | None) -> str:
    config_path = config_path or (INSTALLED if INSTALLED.exists() else None)
    options = ["--config", str(config_path)] if config_path else []
    options += [f"--totem={totem}"] if totem else []
    config, settings = Config(), "There is no config file."
    if config_path:
        settings = without_quotations(_output(*_jstotem("config", "check", str(config_path))))
        with suppress(UserError):  # the check has just said why
            config = load(config_path)
            settings = "\n".join([settings, *_changed_keys(config)])
    sections = {
        "Machine": "\n".join(_machine()),
        "Config": settings,
        "Checks": without_quotations(_output(*_jstotem("doctor", *options))),
        "The service's log": without_quotations(_output(*_JOURNAL, f"--lines={LOG_LINES}")),
        "The log of jstotem play": without_quotations(_play_log()),
    }
    body = "".join(f"\n## {title}\n\n{text}\n" for title, text in sections.items())
    heading = f"# jstotem {__version__}\n"
    return heading + redact(body, _secrets(config), _names(config))


def _machine() -> Iterator[str]:
    yield Machine().model or "Not a Raspberry Pi"
    with suppress(OSError):
        yield platform.freedesktop_os_release()["PRETTY_NAME"]
    yield f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            yield f"{library} {metadata.version(library)}"


def _changed_keys(config: Config) -> Iterator[str]:
    defaults = to_builtins(Config())
    for section, values in to_builtins(config).items():
        for name, value in values.items():
            if value != defaults[section][name]:
                key = f"{section}.{name}"
                private = key.startswith(_ANY_TEXT) and not _PLAIN_TEXT.fullmatch(str(value))
                yield f"{key} = {HIDDEN if private else json.dumps(value)}"


def _play_log() -> str:
    lines: list[str] = []
    for path in (Path(f"{play_log()}.1"), play_log()):
        with suppress(OSError):
            lines += path.read_text("utf-8", "replace").splitlines()
    return "\n".join(lines[-LOG_LINES:]) or "It is empty."


def _secrets(config: Config) -> Iterator[str]:
    yield config.mqtt.password
    with suppress(UserError):
        yield from wifi.load() or ()


def _names(config: Config) -> Iterator[str]:
    yield from (config.mqtt.username, *config.web.names, os.environ.get("SUDO_USER", ""))
    yield from (socket.gethostname(), socket.gethostname().partition(".")[0])
    with suppress(OSError, KeyError):
        yield getpass.getuser()
    for games in {paths.games_directory(config), paths.default_games_directory()}:
        if os.path.isdir(games):
            with suppress(ValueError):
                records = json.loads(
                    _output(*_jstotem("stats", "--json", str(games)), errors=False)
                )
                yield from (player["name"] for player in records["players"])


def _jstotem(*arguments: str) -> tuple[str, ...]:
    """Gives a jstotem command. -P keeps a checkout in the working directory from being run."""
    return sys.executable, "-P", "-m", "jstotem", *arguments


def _output(*command: str, errors: bool = True) -> str:
    """Runs a command, and gives what it prints or why it could not be run."""
    try:
        printed = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if errors else subprocess.DEVNULL,
            # Wide, so that no name is broken over two lines.
            env=os.environ | {"COLUMNS": "500", "NO_COLOR": "1", "PYTHONIOENCODING": "utf-8"},
            timeout=PATIENCE_S,
            check=False,
        ).stdout
    except OSError as error:
        return f"{command[0]} cannot be run: {error.strerror}"
    except subprocess.TimeoutExpired as error:
        printed = (error.stdout or b"") + b"\nIt did not finish."
    return printed.decode(errors="replace").replace("\r\n", "\n").strip()

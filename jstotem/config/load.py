"""Reads a config file, and reports everything that is wrong with it at once."""

import os
import re
from os.path import expanduser, lexists
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from jstotem.config.schema import I2C_PINS, Config
from jstotem.errors import UserError
from jstotem.parsing import toml
from jstotem.parsing.hints import look_alike, shown, suspects
from jstotem.parsing.text import read_bytes
from jstotem.parsing.values import convert

INSTALLED = Path("/etc/jstotem/config.toml")
MAX_BYTES = 64 * 1024
SPI_PINS = range(7, 12)
I2S_PINS = range(18, 22)


def load(path: Path | None) -> Config:
    """Reads and checks a config file. Raises UserError, with a line for each problem.

    With no path it reads the installed file if there is one, or else gives the defaults.
    """
    if path is None and not INSTALLED.exists():
        return Config()
    path = path or INSTALLED
    if path.absolute() == INSTALLED and installed_is_barred():
        raise UserError(
            f"{path}: it may hold a password, so only root and the group jstotem can read it."
            " Use sudo, or log in again if you have just run the installer"
        )
    problems: list[str] = []
    config = convert(read_toml(path), Config, "", problems)
    # A key that was refused has its default in `config`, and clashes with that would mislead.
    refused = {problem.partition(":")[0] for problem in problems}
    problems += _clashes(config, refused) + _look_alikes(config)
    if not any(key.startswith(("thresholds", "totem.sensor")) for key in refused):
        problems += config.thresholds.problems(config.totem.pads)
    folders = {"storage.directory": config.storage.directory, "sound.folder": config.sound.folder}
    for key, folder in folders.items():
        if "\0" in folder or expanduser(folder).startswith("~"):
            problems.append(f"{key}: {shown(folder)} is no path on this machine")
    if not any(key.startswith("mqtt") for key in refused):
        problems += config.mqtt.problems()
    if problems:
        raise UserError("\n".join(f"{path}: {_discreet(problem)}" for problem in problems))
    if not config.sound.folder:
        return config
    beside_the_file = path.absolute().parent / expanduser(config.sound.folder)
    return replace(config, sound=replace(config.sound, folder=str(beside_the_file)))


def installed_is_barred() -> bool:
    """Whether there is an installed config file that this user may not read."""
    return INSTALLED.exists() and not os.access(INSTALLED, os.R_OK)


def _discreet(problem: str) -> str:
    """Drops the value from an error about [mqtt], since errors are logged and it may be secret."""
    return re.sub(r"^(mqtt\b[^:]*: must be .*?), not .*", r"\1", problem, flags=re.DOTALL)


def read_toml(path: Path) -> dict[str, Any]:
    """Reads a small TOML file. Raises UserError."""
    return toml.parse(read_bytes(path, MAX_BYTES), path)


def _look_alikes(config: Config) -> list[str]:
    """Finds look-alike characters in device and host names, which would only go unfound."""
    texts = [
        ("totem.port", config.totem.port),
        ("mpr121.device", config.mpr121.device),
        ("leds.device", config.leds.device),
        ("web.host", config.web.host),
        *(("web.names", name) for name in config.web.names),
    ]
    found = [(key, text, look_alike(suspects(text))) for key, text in texts if not lexists(text)]
    return [f"{key}: cannot be {shown(text)}{hint}" for key, text, hint in found if hint]


def _clashes(config: Config, refused: set[str]) -> list[str]:
    buttons = config.buttons
    uses = [("buttons.seats", f"seat {n}", pin) for n, pin in enumerate(buttons.seats, 1)]
    uses.append(("buttons.table", "the table button", buttons.table))
    if buttons.tilt is not None:
        uses.append(("buttons.tilt", "the tilt switch", buttons.tilt))
    plain = config.leds.plain
    uses += [("leds.plain", f"the LED of seat {n}", pin) for n, pin in enumerate(plain, 1)]
    holders: dict[int, str] = {}
    if config.totem.sensor == "mpr121":
        uses.append(("mpr121.irq", "the MPR121's IRQ", config.mpr121.irq))
        if config.mpr121.device == "/dev/i2c-1":
            holders |= dict.fromkeys(I2C_PINS, "I2C, which reads the MPR121 (GPIO2 and 3)")
    if config.leds.enabled:
        holders |= dict.fromkeys(SPI_PINS, "SPI, which drives the LEDs (GPIO7 to 11)")
    if config.sound.output == "i2s":
        holders |= dict.fromkeys(I2S_PINS, "I2S, which drives the speaker (GPIO18 to 21)")
    problems = []
    for key, user, pin in uses:
        if key in refused:
            continue
        if pin in holders:
            problems.append(f"{key}: GPIO{pin} for {user} is already used by {holders[pin]}")
        holders.setdefault(pin, f"{user} ({key})")
    if plain and len(plain) != len(buttons.seats) and "buttons.seats" not in refused:
        problems.append(
            f"leds.plain: needs a pin for each of the {len(buttons.seats)} seats, not {len(plain)}"
        )
    needed = config.totem.plate_to_flip
    if isinstance(needed, tuple) and (extra := set(needed) - set(config.seats)):
        problems.append(f"totem.plate_to_flip: buttons.seats has no seat {min(extra)}")
    return problems

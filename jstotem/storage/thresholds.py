"""Stores the thresholds that `jstotem doctor --tune` fitted, which override the config file's."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from jstotem.config.load import read_toml
from jstotem.config.schema import Config
from jstotem.config.thresholds import Thresholds
from jstotem.errors import UserError
from jstotem.parsing.values import convert
from jstotem.storage import files, paths

_HEAD = """\
# Fitted by `jstotem doctor --tune`. These win over the config file's [thresholds], and any other
# key of that section may be added. Delete this file to go back to the config file alone.
"""


def path(config: Config) -> Path:
    """Gives the file of tuned thresholds for this config's sensor."""
    return paths.table_directory(config) / f"thresholds-{config.totem.sensor}.toml"


def tuned(config: Config) -> Config:
    """Gives the config with any tuned thresholds applied. Raises UserError for a bad file."""
    problems: list[str] = []
    given = asdict(config.thresholds) | _read(config)
    thresholds = convert(given, Thresholds, "thresholds.", problems)
    if problems := problems or thresholds.problems(config.totem.pads):
        raise UserError("\n".join(f"{path(config)}: {problem}" for problem in problems))
    return replace(config, thresholds=thresholds)


def keep(config: Config, fitted: Mapping[str, object]) -> None:
    """Saves fitted thresholds, and leaves the file's other keys alone. Raises OSError."""
    # Numbers and lists of them are written alike in JSON and TOML.
    rows = (f"{key} = {json.dumps(value)}\n" for key, value in (_read(config) | {**fitted}).items())
    files.replace_whole(path(config), (_HEAD + "".join(rows)).encode())


def _read(config: Config) -> dict[str, Any]:
    return read_toml(path(config)) if os.path.exists(path(config)) else {}

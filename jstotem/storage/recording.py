"""Recordings as files. Their format is in `jstotem.rules.recording`."""

from pathlib import Path

from jstotem.parsing.text import read_bytes
from jstotem.rules.recording import (
    MAX_FILE_BYTES,
    Loaded,
    dump,
    header_line,
    input_line,
    lines_of,
    parse,
)

__all__ = [
    "MAX_FILE_BYTES",
    "Loaded",
    "dump",
    "header_line",
    "input_line",
    "lines_of",
    "load",
    "parse",
]


def load(path: Path) -> Loaded:
    return parse(read_bytes(path, MAX_FILE_BYTES), str(path))

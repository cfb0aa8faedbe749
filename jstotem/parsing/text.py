"""Reads files, and decodes their text as people's editors save it."""

import json
import re
from pathlib import Path

from jstotem.errors import UserError


def read_bytes(path: Path, limit: int) -> bytes:
    """Reads a file. Raises UserError if it is unreadable or has more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise UserError(f"{path}: larger than {limit // 1024} KiB; is it the right file?")
    return data


def decode(data: bytes, source: object) -> str:
    """Decodes UTF-8, or UTF-16 as PowerShell saves it. A UserError names `source` and the line."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding)
        line = len(re.split(r"\r\n|\r|\n", before))
        raise UserError(f"{source}, line {line}: not UTF-8 text; save the file as UTF-8") from None

"""Reading text files as people and their editors save them."""

import json
import re
from pathlib import Path

from jstotem.errors import UserError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise UserError(f"{path}: larger than {limit // 1024} KiB; is it the right file?")
    return data


def decode(data: bytes, source: object) -> str:
    """A file's text, from UTF-8 or, as PowerShell saves, UTF-16. `source` names it in an error."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding)
        line = len(re.split(r"\r\n|\r|\n", before))
        raise UserError(f"{source}, line {line}: not UTF-8 text; save the file as UTF-8") from None

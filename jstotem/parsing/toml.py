"""Parses TOML as people type it. The installer uses it, so it needs only the standard library."""

import re
import tomllib
from pathlib import Path
from typing import Any

from jstotem.errors import UserError
from jstotem.parsing.hints import look_alike, suspects
from jstotem.parsing.text import decode

MAX_LINE = 500  # tomllib's time and memory grow with the square of a dotted key's length
_BOOLEAN = re.compile(r"^([ \t]*[\w.-]+[ \t]*=[ \t]*)(true|false)\b", re.I | re.M)
_UP_TO_COMMENT = re.compile(r"""(?:"[^"]*"?|'[^']*'?|[^#])*""")


def parse(data: bytes, path: Path) -> dict[str, Any]:
    """Gives a file's tables and keys. Raises UserError, which names `path` and the line."""
    lines = re.split(r"\r\n|\r|\n", decode(data, path))
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise UserError(f"{path}, line {number}: longer than {MAX_LINE} characters")
    text = _BOOLEAN.sub(lambda found: found[1] + found[2].lower(), "\n".join(lines))
    try:
        return tomllib.loads(text + "\n")
    except RecursionError:
        raise UserError(f"{path}: lists or tables are nested far too deep") from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)", str(error))
        number = int(place[1]) if place and place[1] else len(text.rstrip().split("\n"))
        what = str(error)[: place.start()] if place else str(error)
        line, column = lines[number - 1], int(place[2]) if place and place[2] else 1
        hint = look_alike(line[column - 1 : column] + suspects(_UP_TO_COMMENT.findall(line)[0]))
        if what == "Invalid value" and not hint:
            hint = '; text goes in quotes, as in port = "auto"'
        raise UserError(f"{path}, line {number}: not valid TOML: {what}{hint}") from None

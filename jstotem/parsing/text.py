"""Reading text files as people and their editors save them."""

import difflib
import json
import re
import reprlib
import unicodedata
from collections.abc import Iterable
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


def nearest(word: str, known: Iterable[str]) -> str:
    """The end of an error message about a word that is not one of these."""
    choices = sorted(known)
    if close := difflib.get_close_matches(word[:80].lower(), choices, n=1):
        return f"did you mean {close[0]}?"
    return f"use one of: {', '.join(choices)}"


def look_alike(text: object) -> str:
    """The end of an error message about text that should have been plain ASCII."""
    for char in text if isinstance(text, str) else "":
        if not char.isascii():
            named = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
            return f"; it has the character {named}, so type that part again"
    return ""


def shown(value: object) -> str:
    """Someone's value, short and with nothing in it that a terminal would obey."""
    text = repr(value) if isinstance(value, str) else reprlib.repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def suspects(text: str) -> str:
    """What may be a look-alike: not an accented letter, nor a word in another alphabet."""
    mixed = "".join(word for word in re.findall(r"\w+", text) if re.search("[A-Za-z]", word))
    return "".join(
        char
        for char in text
        if unicodedata.category(char)[0] not in "LM"
        or (char in mixed and "LATIN" not in unicodedata.name(char, ""))
    )

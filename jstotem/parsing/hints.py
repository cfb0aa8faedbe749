"""Parts of error messages that help someone to find the mistake in what they typed."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Iterable


def nearest(word: str, known: Iterable[str]) -> str:
    """Suggests the known word that is closest to a mistyped one, or else lists them all."""
    choices = sorted(known)
    if close := difflib.get_close_matches(word[:80].lower(), choices, n=1):
        return f"did you mean {close[0]}?"
    return f"use one of: {', '.join(choices)}"


def look_alike(text: object) -> str:
    """Names the first non-ASCII character, as a clause to end a message with, or gives ""."""
    for char in text if isinstance(text, str) else "":
        if not char.isascii():
            named = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
            return f"; it has the character {named}, so type that part again"
    return ""


def shown(value: object) -> str:
    """Quotes a user's value for a message, shortened and with control characters escaped."""
    text = repr(value) if isinstance(value, str) else reprlib.repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def suspects(text: str) -> str:
    """Keeps only the characters of a text that could be mistaken for ASCII.

    Accented letters and whole words in another alphabet are taken to be meant, and are dropped.
    """
    mixed = "".join(word for word in re.findall(r"\w+", text) if re.search("[A-Za-z]", word))
    return "".join(
        char
        for char in text
        if unicodedata.category(char)[0] not in "LM"
        or (char in mixed and "LATIN" not in unicodedata.name(char, ""))
    )

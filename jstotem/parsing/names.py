"""Players' names."""

import unicodedata

MAX_NAME = 24


def clean_name(name: str) -> str:
    """One line of text, with nothing that steers a terminal or reverses what follows it."""
    steering = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cs") or char in steering else char
        for char in unicodedata.normalize("NFC", name[: MAX_NAME * 10])
    )
    return " ".join("".join(kept).split())[:MAX_NAME].strip()

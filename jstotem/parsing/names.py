"""Tidies players' names, and tells when two spellings are the same name."""

import re
import unicodedata
from functools import lru_cache

MAX_NAME = 24
# Marks that take no room: soft hyphen, zero-width space, direction marks, word joiner and the like.
_HIDDEN = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u2060-\u2064\ufeff]")
_STEERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
# These shape an emoji or a script's letters, so a name keeps them. The last four are blanks.
_SHAPING = re.compile("[\u034f\u200c\u200d\ufe00-\ufe0f\u115f\u1160\u2800\u3164]")
_APOSTROPHES = re.compile("[`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u201b\u2032]")
_QUOTES = re.compile("[\u201c\u201d\u201e]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
# Cyrillic and Greek letters that look Latin, at least as capitals.
_AS_LATIN = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")
_UNDIVIDED = str.maketrans({"æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "\u0131": "i"})


def clean_name(name: str) -> str:
    """Makes a name one short line, with no hidden, control or direction-changing characters."""
    text = _STEERING.sub(" ", _HIDDEN.sub("", name[: MAX_NAME * 10]))
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cs") else char
        for char in unicodedata.normalize("NFC", text)
    )
    name = " ".join("".join(kept).split())[:MAX_NAME].strip()
    return name if _SHAPING.sub("", name).strip() else ""


@lru_cache(maxsize=4096)  # a typed name is compared with every known one
def name_key(name: str) -> str:
    """Gives a key that look-alike spellings share, in any letter case. Accents still count."""
    text = _APOSTROPHES.sub("'", _SHAPING.sub("", clean_name(name)))
    text = _DASHES.sub("-", _QUOTES.sub('"', unicodedata.normalize("NFKC", text))).casefold()
    # A name that is all in another alphabet is not a Latin one in disguise.
    return " ".join((text.translate(_AS_LATIN) if re.search("[a-z]", text) else text).split())


def search_key(text: str) -> str:
    """Gives `name_key` without accents, so that "zoe" finds Zoë and "lukasz" finds Łukasz."""
    letters = unicodedata.normalize("NFD", name_key(text).translate(_UNDIVIDED))
    return "".join(_unstruck(letter) for letter in letters if not unicodedata.combining(letter))


def _unstruck(letter: str) -> str:
    """Takes a stroke or hook off a letter by its Unicode name, since NFD leaves those on."""
    found = re.match("LATIN SMALL LETTER (.) WITH", unicodedata.name(letter, ""))
    return found[1].lower() if found else letter

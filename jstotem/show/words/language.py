"""One language's words. English is the TOML files in `en/`; the others are gettext catalogs."""

import gettext
import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache, cached_property
from pathlib import Path
from string import Formatter
from typing import Any, TypeAlias
from unicodedata import bidirectional

from msgspec import Struct

from jstotem.config.languages import LOCALES
from jstotem.rules.cards import COLOR_OF, SYMBOL_OF, Card

Names: TypeAlias = Mapping[int, str]
Source: TypeAlias = str | dict[str, str]  # English: a text, or its `one` and `other` forms

DOMAIN = "jstotem"
SOURCES = Path(__file__).parent / "en"
SEATS = range(1, 9)


@cache
def catalog(name: str) -> dict[str, Any]:
    """Reads one of the English files. Callers share the result and must not change it."""
    return tomllib.loads((SOURCES / f"{name}.toml").read_text(encoding="utf-8"))


def is_message(node: object) -> bool:
    """Whether a catalog's entry is a text or a pair of plural forms, and not a section."""
    return not isinstance(node, dict) or node.keys() == {"one", "other"}


def _source(key: str) -> Any:
    file, *path = key.split(".", 2)
    node = catalog(file)
    for part in path:
        node = node[part]
    return node


def messages(key: str) -> Iterator[tuple[str, Source]]:
    """Yields the English messages of a file or a section, with their full keys."""
    node = _source(key)
    if is_message(node):
        yield key, node
    else:
        for part in node:
            yield from messages(f"{key}.{part}")


def _isolated(value: object) -> object:
    """Isolates a right-to-left name, so that it does not reorder the sentence around it."""
    if not isinstance(value, str) or value.isascii() or "\u2068" in value:
        return value
    right_to_left = any(bidirectional(char) in ("R", "AL") for char in value)
    return f"\u2068{value}\u2069" if right_to_left else value


class Message(Struct, frozen=True):
    """A message's key and blanks, for when the reader's language is not yet known."""

    key: str
    blanks: dict[str, object] = {}

    def __str__(self) -> str:
        return ENGLISH.text(self.key, **self.blanks)


class Words:
    """The messages of one language. One that has not been translated comes out in English."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._cldr = json.loads((LOCALES / language / "cldr.json").read_bytes())
        self.name: str = self._cldr["name"]  # in the language itself
        self.voice: str = self._cldr["voice"]  # espeak-ng's

    @cached_property
    def _translations(self) -> gettext.NullTranslations:
        return gettext.translation(DOMAIN, LOCALES, [self.language], fallback=True)

    def pattern(self, key: str, count: Any = None) -> str:
        """Gives a message with its blanks unfilled. `count` chooses between plural forms."""
        source = _source(key)
        if isinstance(source, str):
            return source and self._translations.pgettext(key, source)
        return self._translations.npgettext(key, source["one"], source["other"], count)

    def text(self, key: str, /, **blanks: object) -> str:
        """Gives a message with its blanks filled.

        `key` is the file, any section and the message's name, joined by dots.
        """
        filled = {name: _isolated(self.written(value)) for name, value in blanks.items()}
        return self.pattern(key, blanks.get("count")).format_map(filled)

    def say(self, section: str, key: str, /, **blanks: object) -> str:
        """Gives a message from a section of `table.toml`."""
        return self.text(f"table.{section}.{key}", **blanks)

    def record(self, key: str, /, **blanks: object) -> str:
        """Gives a message from `records.toml`."""
        return self.text(f"records.{key}", **blanks)

    def speak(self, key: str, /, **blanks: str | Sequence[str]) -> tuple[str, ...]:
        """Gives a spoken message, cut at its blanks into fragments that can be rendered ahead."""
        fragments: list[str] = []
        for fragment, blank in self._pieces(f"table.speech.{key}"):
            value = blanks[blank] if blank else ()
            fragments += [fragment, *([value] if isinstance(value, str) else value)]
        return tuple(filter(None, fragments))

    def fragments(self, section: str) -> set[str]:
        """Gives the fixed fragments of all the messages in a section of `table.toml`."""
        keys = (key for key, _ in messages(f"table.{section}"))
        return {fragment for key in keys for fragment, _ in self._pieces(key) if fragment}

    def _pieces(self, key: str) -> Iterator[tuple[str, str | None]]:
        for text, blank, _, _ in Formatter().parse(self.pattern(key)):
            yield text.lstrip(" \N{NO-BREAK SPACE},:.!?").rstrip(" ,"), blank

    def written(self, value: object) -> object:
        """Puts a Message or a Decimal into this language. Any other value is unchanged."""
        if isinstance(value, Message):
            return self.text(value.key, **value.blanks)
        if isinstance(value, Decimal):
            return str(value).replace(".", self._cldr["decimal"])
        return value

    def error(self, error: Exception) -> str:
        """Gives an error's text, translated if it holds a Message. Others are for builders."""
        return str(self.written(error.args[0]) if len(error.args) == 1 else error)

    def counted(self, noun: str, count: int) -> str:
        """Gives a number with its noun, as in "3 points"."""
        return self.say("count", noun, count=count)

    def listed(self, items: Sequence[str]) -> str:
        """Joins items as this language does, as in "Ana, Ben and Cy"."""
        patterns: dict[str, str] = self._cldr["list"]
        items = [str(_isolated(item)) for item in items]
        if len(items) < 3:
            return patterns["2"].format(*items) if len(items) == 2 else "".join(items)
        tail = patterns["end"].format(*items[-2:])
        for item in reversed(items[1:-2]):
            tail = patterns["middle"].format(item, tail)
        return patterns["start"].format(items[0], tail)

    def seat_name(self, seat: int | None, names: Names) -> str:
        """Gives a seat's player's name, or else its number. None is an unidentified hand."""
        if seat is None:
            return self.say("common", "unidentified")
        return names.get(seat) or self.say("common", "seat", seat=seat)

    def card_name(self, card: Card) -> str:
        if card not in SYMBOL_OF:
            return self.say("arrow", card)
        symbol, color = self.say("symbol", str(SYMBOL_OF[card])), self.say("color", COLOR_OF[card])
        return self.say("common", "card", symbol=symbol, color=color)

    def for_a_page(self, key: str) -> Any:
        """Gives a file or a part of it for a page, with plurals by their CLDR categories."""
        node = _source(key)
        if not is_message(node):
            return {part: self.for_a_page(f"{key}.{part}") for part in node}
        if isinstance(node, str):
            return self.pattern(key)
        return {form: self.pattern(key, count) for form, count in self._cldr["plurals"].items()}

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles only the language, so that the records' process loads its own catalog."""
        return words_in, (self.language,)


@cache
def words_in(language: str) -> Words:
    """Gives the shared `Words` of a language, by its code."""
    return Words(language)


ENGLISH = words_in("en")

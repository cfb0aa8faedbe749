"""Finds players by name, and games by player, number, date or file name."""

import re
from contextlib import suppress

from jstotem.parsing.names import search_key
from jstotem.records.book import Book, Wanted
from jstotem.show.words import ENGLISH, Words

MOST_PARTS = 10
_FILLERS = ("de", "of", "th", "st", "nd", "rd", "er")  # as in "1er mai" and "20 de mayo"


def people(book: Book, query: str, words: Words) -> list[str]:
    """Gives the ids of the players whose name, as the reader sees it, contains the query."""
    wanted = search_key(query)
    return [each.id for each in book.people.values() if wanted in search_key(each.shown(words))]


def games(book: Book, query: str, words: Words) -> list[str]:
    """Gives the ids of the games that match, newest first.

    A game's number finds that game alone. Parts separated by commas must all match.
    """
    number = _number(query, words)
    if number and (exact := book.find([Wanted(number=number)])):
        return exact
    parts = [part for part in query.split(",")[:MOST_PARTS] if search_key(part)]
    return book.find(
        [Wanted(people(book, part, words), _days(part, words), search_key(part)) for part in parts]
    )


def _number(query: str, words: Words) -> int | None:
    """Reads the number in "250", "#250" or "Game 250"."""
    text = search_key(query)
    for language in (words, ENGLISH):
        text = text.replace(search_key(language.record("game", game="")), "")
    found = re.fullmatch(r"[ #]*([0-9]{1,12}) *", text)
    return int(found[1]) if found else None


def _days(text: str, words: Words) -> list[str]:
    """Gives patterns for the ISO dates that the text can mean. "3/4" is 3 April and 4 March."""
    year, month, numbers = "????", 0, []
    for token in re.findall(r"[0-9]+|[^\W\d]+", search_key(text)):
        if re.fullmatch("[0-9]{4}", token):
            year = token
        elif re.fullmatch("[0-9]{1,2}", token):
            numbers.append(int(token))
        elif token not in _FILLERS and not (month := _month(token, words)):
            return []
    year_first = text.strip().startswith(year)
    if len(numbers) == 3 - bool(month) and year == "????":
        year = f"20{numbers.pop():02}"
    match [month, *numbers] if month else numbers:
        case []:
            return [f"{year}-*"] if year != "????" else []
        case [only] if month or year != "????":
            return [f"{year}-{only:02}-*"]
        case [first, second]:
            either = [(first, second), (second, first)][: 1 if month or year_first else 2]
            return [f"{year}-{m:02}-{d:02}*" for m, d in either]
    return []


def _month(start: str, words: Words) -> int:
    for language in (words, ENGLISH) if len(start) >= 3 else ():
        names = map(search_key, language.record("months").split())
        with suppress(ValueError):
            return [name.startswith(start) for name in names].index(True) + 1
    return 0

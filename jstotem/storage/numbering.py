"""Tracks which numbers the table has given to its games, and which games are in play.

The last number is stored, so that deleting a game does not free its number. The folder is checked
too, since `simulate` or a manual copy can add games. A file that someone has named with a number of
their own, such as a date, is called a stranger, and does not affect the next number.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, TypeAlias

from msgspec import Struct

_NUMBERED = re.compile(r"([0-9]{6}|[1-9][0-9]{6,11})\.(?:jsonl|damaged[0-9]*)")
LOOKS_LIKE_A_DATE = 100_000
DELETED_IN_A_ROW = 100  # the gap that is believed in a folder with no stored number

Dealer: TypeAlias = Literal["real", "virtual"]


class Numbering(Struct, frozen=True):
    """The last number given, the numbers of strangers, and each kind of table's last game."""

    last: int = 0
    strangers: tuple[int, ...] = ()
    dealt: dict[Dealer, int] = {}  # the last game of each kind of table: on, until it is put away

    def of(self, file: str) -> int | None:
        """Gives the number in a file's name if the table gave it, or else None."""
        number = number_in(file)
        return number if number and number <= self.last and number not in self.strangers else None

    def seeing(self, files: Iterable[str]) -> "Numbering":
        """Gives this numbering updated with any later numbers in these file names."""
        last, floor = self.last, f"{self.last:06}"
        # Most names are passed over without being parsed: this runs at every deal.
        numbers = (number_in(name) for name in files if name > floor or len(name) > len(floor) + 6)
        later = {number for number in numbers if number and number > last}
        reach = 1 if last else DELETED_IN_A_ROW
        for number in sorted(later - {*self.strangers}):
            skipped = sum(last < stranger < number for stranger in self.strangers)
            in_a_run = number < LOOKS_LIKE_A_DATE and (not last or number + 1 in later)
            if number <= last + skipped + reach or in_a_run:
                last = number
        strangers = tuple(sorted({*self.strangers, *(n for n in later if n > last)}))
        # Earlier releases did not note what they dealt: it was the last.
        dealt: dict[Dealer, int] = self.dealt or ({"real": last, "virtual": last} if last else {})
        return Numbering(last, strangers, dealt)


def number_in(file: str) -> int | None:
    """Gives the number in a name such as `000012.jsonl`, or None for any other name."""
    found = _NUMBERED.fullmatch(file)
    return int(found[1]) if found else None


def path_of(directory: Path, number: int) -> Path:
    return directory / f"{number:06}.jsonl"

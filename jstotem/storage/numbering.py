"""Which numbers the table has given to its games, and which games are on.

The last number is stored, so that deleting a game frees none. The folder is looked at too, since
`simulate` or a copy by hand adds games that were not noted. A file that someone has named with a
number of their own, such as a date, is a stranger: it steers nothing.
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
    last: int = 0
    strangers: tuple[int, ...] = ()
    dealt: dict[Dealer, int] = {}  # the last game of each kind of table: on, until it is put away

    def of(self, file: str) -> int | None:
        """The number in a file's name, if the table gave it."""
        number = number_in(file)
        return number if number and number <= self.last and number not in self.strangers else None

    def seeing(self, files: Iterable[str]) -> "Numbering":
        """With the numbers that these files show to have been given since."""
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
    found = _NUMBERED.fullmatch(file)
    return int(found[1]) if found else None


def path_of(directory: Path, number: int) -> Path:
    return directory / f"{number:06}.jsonl"

"""The tables of the database. Each Struct lists a table's columns, before its checksum."""

from msgspec import Struct
from msgspec.json import decode
from msgspec.structs import replace

from jstotem.records.tally import Summary

FORMAT = 1


class Kept(Struct, frozen=True, gc=False):
    """A JSON value that cannot be worked out from the recordings. No row is ever deleted.

    The kinds "edit" and "pruned" (a `Summary`) have ids as keys. The kind "table" has the keys
    "format", "numbering" and "guests".
    """

    kind: str
    key: str
    value: bytes


class File(Struct, frozen=True, gc=False):
    """A recording as it was when it was last read, so that it is replayed only once."""

    name: bytes  # which need not be valid text
    size: int
    mtime_ns: int
    number: int | None
    game: str | None
    problem: str | None  # why it is no recording
    summary: bytes | None

    def summarized(self) -> Summary:
        """Decodes the stored summary, and adds the file's number to it."""
        return replace(decode(self.summary or b"", type=Summary), number=self.number)


class Counted(Struct, frozen=True, gc=False):
    """A game in the records, with the edits applied. It has one row, however many copies."""

    id: str
    name: str
    number: int | None
    date: str
    evening: str
    file: bytes | None
    players: str  # a JSON list of the id under which each seat counts
    recorded: str  # likewise, before the edits
    tally: bytes


class Total(Struct, frozen=True, gc=False):
    """The sums of all the `Counted` games of one player."""

    player: str
    name: str
    bot: int
    games: int
    sums: bytes


def _table(kind: type[Struct], key: str) -> str:
    columns = ", ".join(kind.__struct_fields__)
    return f"CREATE TABLE {kind.__name__} ({columns}, checksum, PRIMARY KEY ({key}))"


TABLES: dict[type[Struct], str] = {Kept: "kind, key", File: "name", Counted: "id", Total: "player"}
SCHEMA = [
    *(_table(kind, key) for kind, key in TABLES.items()),
    "CREATE INDEX files_of_game ON File (game, name, size, mtime_ns, number)",
    "CREATE INDEX game_by_name ON Counted (name)",
    "CREATE INDEX game_by_date ON Counted (date, number, name, evening, id, players)",
]

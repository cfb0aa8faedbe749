"""The tables of the database. Each is a Struct of its columns, which a checksum follows."""

from msgspec import Struct
from msgspec.json import decode
from msgspec.structs import replace

from jstotem.records.tally import Summary

FORMAT = 1


class Kept(Struct, frozen=True, gc=False):
    """What exists nowhere else, as JSON. No row is ever deleted.

    The kinds are "edit" and "pruned" (a `Summary`), each by its id, and "table", which has the
    "format", the "numbering" and the "guests".
    """

    kind: str
    key: str
    value: bytes


class File(Struct, frozen=True, gc=False):
    """A recording as it was when it was last read, so that it is refereed only once."""

    name: bytes  # which need not be valid text
    size: int
    mtime_ns: int
    number: int | None
    game: str | None
    problem: str | None  # why it is no recording
    summary: bytes | None

    def summarized(self) -> Summary:
        return replace(decode(self.summary or b"", type=Summary), number=self.number)


class Counted(Struct, frozen=True, gc=False):
    """A game as it counts: once, however many copies it has, and with the edits applied."""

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
    """All the `Counted` games of one player, added up."""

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

"""Implements `Book` on the database, and keeps players' totals in step with their games."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.json import decode, encode
from msgspec.structs import asdict, replace

from jstotem.parsing.names import clean_name, search_key
from jstotem.records import changes
from jstotem.records.book import Game, NotFound, Person, Wanted, message
from jstotem.records.edits import Dated, Delete, Edit, Move, Undo, players_in
from jstotem.records.roster import Roster, recorded_id
from jstotem.records.standings import Career, Sums, Times, add_game
from jstotem.records.tally import SeatTally, Summary, Tally
from jstotem.rules.replay import Recording
from jstotem.storage import folder
from jstotem.storage.database import Tables
from jstotem.storage.numbering import Numbering
from jstotem.storage.schema import Counted, File, Total

NIGHT_ENDS = timedelta(hours=6)  # a game before then belongs to the evening before
SHORT_ID = 8
_encode_sums = msgspec.msgpack.Encoder(enc_hook=bytes).encode
_decode_sums = msgspec.msgpack.Decoder(Sums, dec_hook=lambda _, data: Times("f", data)).decode
_IN = "IN (SELECT value FROM json_each(?))"
_HAS = f"EXISTS (SELECT 1 FROM json_each({{}}) WHERE value {_IN})"
_MATCHES = {  # for each field of `Wanted`
    "players": _HAS.format("players"),
    "days": "EXISTS (SELECT 1 FROM json_each(?) WHERE evening GLOB value OR date GLOB value)",
    "name": "number IS NULL AND instr(search_key(name), json_extract(?, '$'))",
    "number": "number = CAST(? AS INTEGER)",
}
# A game without a number goes by its date, or else before all that have one.
_NEWEST_FIRST = """coalesce(number, (
    SELECT number FROM Counted WHERE number AND date > '' AND date <= game.date
    ORDER BY date DESC, number DESC LIMIT 1), -1) DESC, number IS NULL DESC, date DESC, name DESC"""


def _json(value: object) -> str:
    return encode(value).decode()


class StoredBook:
    """The records during one transaction. `records.book.Book` describes the queries.

    `noticed` holds warnings from outside the database, to be reported with its own.
    """

    def __init__(self, tables: Tables, directory: Path, noticed: Sequence[str] = ()) -> None:
        self.tables, self._directory, self._noticed = tables, directory, noticed
        tables.connection.create_function("search_key", 1, search_key, deterministic=True)

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.tables.kept("edit", Edit))

    @cached_property
    def numbering(self) -> Numbering:
        return next(iter(self.tables.kept("table", Numbering, "numbering")), Numbering())

    @cached_property
    def people(self) -> dict[str, Person]:
        rows = self.tables.rows(Total)
        return {row.player: Person(row.player, row.name, bool(row.bot), row.games) for row in rows}

    @property
    def warnings(self) -> list[str]:
        problems = [row.problem or "" for row in self.tables.rows(File, "game IS NULL")]
        return [*sorted(problems), *self._noticed]

    def sums(self) -> Iterator[Sums]:
        return (_decode_sums(row.sums) for row in self.tables.rows(Total))

    def count(self) -> int:
        return int(self.tables.column("SELECT count(*) FROM Counted")[0])

    def find(self, every: Sequence[Wanted] = ()) -> list[str]:
        parts = [{key: value for key, value in asdict(each).items() if value} for each in every]
        either = (" OR ".join(_MATCHES[key] for key in part) or "0" for part in parts)
        where = " AND ".join(f"({each})" for each in either) or "1"
        query = f"SELECT id FROM Counted AS game WHERE {where} ORDER BY {_NEWEST_FIRST}"
        return self.tables.column(query, *(_json(value) for p in parts for value in p.values()))

    def game(self, name: str) -> Game:
        name = name.strip().encode(errors="replace").decode()
        for wanted in (name, name.removesuffix(".jsonl"), name.lstrip("#").zfill(6)):
            for row in self.tables.rows(Counted, "id = ? OR name = ?", wanted, wanted):
                tally = decode(row.tally, type=Tally)
                on = row.number in self.numbering.dealt.values() and not tally.ended
                head = row.id, row.name, row.number, row.date, row.evening, row.file
                return Game(*head, tally, on and bool(row.file))
        raise NotFound(message("no_such_game", game=clean_name(name)))

    def recording(self, game: Game) -> tuple[Recording, bytes]:
        if game.file is None:
            raise NotFound(message("pruned_note"))
        data = folder.read(self._directory, game.file)
        return folder.parse(game.file, data), data

    def recorded_as(self, player: str) -> set[str]:
        found = set()
        for row in self.tables.rows(Counted, _HAS.format("players"), _json([player])):
            seats = zip(decode(row.tally, type=Tally).seats, decode(row.recorded), strict=True)
            theirs = ((seat.seat, recorded) for seat, recorded in seats if seat.player == player)
            found |= {self.roster.who(row.id, *each, "")[0] for each in theirs}
        return found

    def keep_pruned(self, summary: Summary) -> None:
        """Stores the summary of a game that is pruned, unless a longer one is stored."""
        kept = self.tables.kept("pruned", Summary, summary.id)
        if all(each.inputs < summary.inputs for each in kept):
            self.tables.keep("pruned", summary.id, summary)

    def add(self, *edits: Edit) -> None:
        """Stores edits, and counts again every game that they affect."""
        before = self.roster
        for edit in edits:
            self.tables.keep("edit", edit.id, edit)
        self.roster = after = Roster([*before.edits.values(), *edits])
        made = [*edits, *(after.edits.get(e.undone, e) for e in edits if isinstance(e, Undo))]
        games = {edit.game for edit in made if isinstance(edit, Delete | Move | Dated)}
        ids = {each for edit in made for each in players_in(edit)}
        # Someone who has only got another name has the same games as before.
        people = self.people
        renamed = {
            each for each in ids & people.keys() if people[each].name and after.names.get(each)
        }
        ids = (ids - renamed) | {each for each, _ in before.same_as.items() ^ after.same_as.items()}
        ids |= {before.unnamed(n) for n in range(1, 9) if before.unnamed(n) != after.unnamed(n)}
        if ids:
            where = f"{_HAS.format('players')} OR {_HAS.format('recorded')}"
            args = _json([*map(before.player, ids)]), _json(ids)
            games.update(self.tables.column(f"SELECT id FROM Counted WHERE {where}", *args))
        for row in list(self.tables.rows(Total, f"player {_IN}", _json(renamed))):
            self.tables.put(replace(row, name=after.names[row.player]))
        self.recount(sorted(games))

    def note_files(self, read: list[File], gone: list[bytes]) -> None:
        """Stores the files that were read, forgets those that have gone, and recounts."""
        games = []
        for name in (*gone, *(row.name for row in read)):
            games += [row.game for row in self.tables.rows(File, "name = ?", name)]
            self.tables.column("DELETE FROM File WHERE name = ?", name)
        for row in read:
            self.tables.put(row)
        self.recount([game for game in (*games, *(row.game for row in read)) if game])

    def recount(self, games: Iterable[str]) -> None:
        """Takes each game out of the players' totals, and adds it as it now stands."""
        sums: dict[str, Sums] = {}
        newcomers: set[str] = set()

        def sums_of(seat: SeatTally) -> Sums:
            if seat.player not in sums:
                rows = self.tables.rows(Total, "player = ?", seat.player)
                sums.update((row.player, _decode_sums(row.sums)) for row in rows)
            if seat.player not in sums:
                sums[seat.player] = Sums(Career(bot=seat.bot, id=seat.player))
                newcomers.add(seat.player)
            return sums[seat.player]

        games = dict.fromkeys(games)
        for game in games:  # all of them first, since one may take another's number
            for row in list(self.tables.rows(Counted, "id = ?", game)):
                add_game(decode(row.tally, type=Tally), sums_of, -1)
                self.tables.column("DELETE FROM Counted WHERE id = ?", game)
        for game in games:
            if tally := self._count(game):
                add_game(tally, sums_of)
        for each in sums.values():
            self._store(each)
        self.__dict__.pop("people", None)
        if newcomers and (joins := list(changes.namesakes(self, self.people.keys() - newcomers))):
            self.add(*joins)

    def _count(self, game: str) -> Tally | None:
        """Stores a game's row from its longest copy, unless it is deleted or has none."""
        copies: list[tuple[Summary, bytes | None]] = [
            (summary, None) for summary in self.tables.kept("pruned", Summary, game)
        ]
        for row in self.tables.rows(File, "game = ? ORDER BY number IS NULL, name", game):
            copies.append((row.summarized(), row.name))
        if not copies or game in self.roster.deleted:
            return None
        summary, file = max(copies, key=lambda copy: (copy[0].inputs, copy[1] is not None))
        names = [(f"{each.number:06}", each.number) for each, _ in copies if each.number]
        stems = [(folder.shown(name[: -len(folder.SUFFIX)]), None) for _, name in copies if name]
        taken = "SELECT 1 FROM Counted WHERE name = ?"
        free = (each for each in (*names, *stems) if not self.tables.column(taken, each[0]))
        name, number = next(free, (game[:SHORT_ID], None))
        date = summary.date or self.roster.dates.get(game, "")
        evening = date and (datetime.fromisoformat(date) - NIGHT_ENDS).date().isoformat()
        tally = decode(summary.tally, type=Tally)
        recorded = _json([*map(recorded_id, tally.seats)])
        for seat in tally.seats:
            seat.player, seat.name = self.roster.counted(game, seat)
        players = _json([seat.player for seat in tally.seats])
        self.tables.put(
            Counted(game, name, number, date, evening, file, players, recorded, encode(tally))
        )
        return tally

    def _store(self, sums: Sums) -> None:
        player = sums.player
        if not sums.spellings:
            self.tables.column("DELETE FROM Total WHERE player = ?", player.id)
            return
        name, *others = sums.spellings
        if player.id in self.roster.names:
            name = self.roster.names[player.id]
        elif others:  # a name is spelt as it last was
            last = self.game(self.find([Wanted([player.id])])[0])
            name = [seat.name for seat in last.tally.seats if seat.player == player.id][-1]
        games = player.games + player.real_cards.games
        self.tables.put(Total(player.id, name, int(player.bot), games, _encode_sums(sums)))

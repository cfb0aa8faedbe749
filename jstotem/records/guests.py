"""The guest list: the one place that says who sits where, and what they have won tonight.

    guests = Guests(GuestList(), Roster(), now)
    guests.arrive(1)
    guests.introduce(1, "Ana")
    guests.name(1)  # "Ana"

Each verb replaces `guests.kept`, which is then saved whole. The list is about the next deal: a game
that is on has its own players, in its recording. So every verb can be used at any time.
"""

from collections.abc import Container, Iterable
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from jstotem.parsing.names import MAX_NAME, clean_name, name_key
from jstotem.preferences import Seating
from jstotem.records import evening
from jstotem.records.changes import new_id
from jstotem.records.edits import Merge, Rename
from jstotem.records.evening import Result
from jstotem.records.guest_list import FREED, GuestList, Meaning, Place, Player
from jstotem.records.roster import Roster, seat_of
from jstotem.rules.cards import Seat
from jstotem.show.score import GAP_S, Played, Score


class Guests:
    """Reads and changes a `GuestList`, with the records' corrections applied to its players."""

    def __init__(self, kept: GuestList, roster: Roster, now: float, *, keys: bool = False) -> None:
        """`keys` says that seats are played on a keyboard, so they stay taken overnight."""
        self.kept, self._now, self._keys = kept, now, keys
        self._connected: set[str] = set()
        self.lagging: dict[str, int] = {}  # phones that have only just gone quiet, and when
        self._earlier = {each.at for each in kept.seats.values()} | {r.at for r in kept.results}
        self._score: tuple[object, Score] = None, Score()
        self.know(roster)
        self.set_clock(now)

    def place(self, seat: Seat) -> Place:
        """Gives a seat's state, which is an empty `Place` if it has none."""
        return self.kept.seats.get(seat) or Place()

    def player(self, seat: Seat) -> str:
        """Gives the id under which the seat's person counts in the records, or ""."""
        return self.roster.player(self.place(seat).player)

    def name(self, seat: Seat) -> str:
        """Gives the name of the seat's person, or ""."""
        return self.name_of(self.place(seat).player)

    def name_of(self, player: str) -> str:
        """Gives the current name of the player with that id, or ""."""
        player = self.roster.player(player)
        own = self.kept.players.get(player, Player()).name or self.roster.played.get(player, "")
        return self.roster.names.get(player, own)

    def head_start(self, seat: Seat) -> int:
        """Gives the percentage by which the seat's person is dealt fewer cards."""
        theirs = (self.kept.players[each].head_start for each in self._ids(self.player(seat)))
        return next(filter(None, theirs), 0)

    def is_here(self, seat: Seat) -> bool:
        """Whether the seat will be in the next deal. A phone's seat must be connected."""
        place = self.place(seat)
        has_hands = place.bot or not place.phone or place.phone in self._connected
        return place.presence == "here" and (has_hands or place.phone in self.lagging)

    @property
    def here(self) -> set[Seat]:
        """The seats that will be in the next deal."""
        return set(filter(self.is_here, self.kept.seats))

    @property
    def bots(self) -> set[Seat]:
        return {seat for seat, place in self.kept.seats.items() if place.bot}

    @property
    def people(self) -> set[Seat]:
        """The seats in the next deal that are not played by bots."""
        return self.here - self.bots

    @property
    def phones(self) -> dict[Seat, bool]:
        """The seats that are played from a phone, and whether each is connected."""
        return {s: p.phone in self._connected for s, p in self.kept.seats.items() if p.phone}

    @property
    def seating(self) -> Seating:
        """The seats of people and bots, without phones, as they last were with a person."""
        seats = sorted(self.here - self.phones.keys())
        now: Seating = {seat: "bot" if seat in self.bots else "person" for seat in seats}
        return now if "person" in now.values() else self.kept.usual

    def seat_of(self, phone: str) -> Seat | None:
        """Gives the seat that a phone holds, or None."""
        return next((s for s, p in self.kept.seats.items() if phone and p.phone == phone), None)

    def is_reserved(self, seat: Seat) -> bool:
        """Whether the seat is kept for its phone, which may return during the evening."""
        phone = self.place(seat).phone
        return phone in self._connected or (phone not in ("", FREED) and not self.kept.closed)

    def regulars(self) -> list[str]:
        """Gives the names of those who have played at this table."""
        return [name for player, name in self._named().items() if self._has_played(player)]

    def meaning(self, seat: Seat, name: str) -> Meaning:
        """Guesses what a typed name means, for when the person who typed it was not asked."""
        player, own = self._called(name), self.player(seat)
        if player and player != own and any(self.player(other) == player for other in self.people):
            return "new"
        if player == own or not self.name(seat):
            return "correction"
        return "known" if player else "new" if self._has_played(own) or not name else "correction"

    @property
    def score(self) -> Score:
        """The evening's score so far."""
        basis = self.kept.results, self.kept.closed, self.roster
        if basis != self._score[0]:  # every flip asks
            score = evening.add_up(self.kept.results, self.roster)
            self._score = basis, replace(score, closed=self.kept.closed)
        return self._score[1]

    def arrive(self, seat: Seat) -> None:
        """Marks the seat's person as here. A seat with nobody on it gets an unnamed player."""
        self._seat(seat, player=self._sitter(seat), presence="here", bot=False)

    def seat_bot(self, seat: Seat) -> None:
        """Gives the seat to a bot for the next deal."""
        if not self.phones.get(seat, True):
            self.leave(seat)
        self._seat(seat, presence="here", bot=True)

    def leave(self, seat: Seat) -> None:
        """Empties the seat. The name goes too, so that nobody else plays under it."""
        place = self.place(seat)
        card = {seat: Place(place.player)} if place.bot and place.player and not place.phone else {}
        self._change(seats=_without(self.kept.seats, seat) | card)

    def sit_out(self, seat: Seat) -> None:
        """Leaves the seat's person out of deals until they `arrive` again."""
        if self.place(seat).presence == "here":
            self._seat(seat, presence="sitting-out", bot=False)

    def stand_up(self, seat: Seat) -> None:
        """Takes the seat out of the next deal. A connected phone keeps it for later."""
        (self.sit_out if self.phones.get(seat) else self.leave)(seat)

    def take_with_phone(self, seat: Seat, phone: str, name: str, known: bool | None = None) -> None:
        """Gives the seat to a new phone. It may be anybody's, so no name is changed."""
        name, place = clean_name(name), self.place(seat)
        known = self.meaning(seat, name) != "new" if known is None else known
        seated = place.player and place.presence == "here" and not place.bot
        is_theirs = known and name_key(name) == name_key(self.name(seat)) if name else seated
        if seated and name and not self.name(seat):
            self.rename(seat, name if known else self._unused(name))
        elif not is_theirs:
            self._change(seats=_without(self.kept.seats, seat))
            self.take_over(seat, name, known=known)
        self.arrive(seat)
        self.change_phone(seat, phone)

    def connect(self, seat: Seat, *, connected: bool) -> None:
        """Notes that the seat's phone has connected or lost its connection."""
        if (phone := self.place(seat).phone) not in ("", FREED):
            self.lagging.pop(phone, None)
            (self._connected.add if connected else self._connected.discard)(phone)

    def change_phone(self, seat: Seat, phone: str) -> None:
        """Moves the seat's person to another phone or browser."""
        self._seat(seat, phone=phone)
        self._connected.add(phone)

    def free(self, seat: Seat) -> None:
        """Takes the seat from its phone. Its person may be about to join with a new one."""
        self._seat(seat, phone=FREED, presence="gone", bot=False)

    def put_phone_down(self, seat: Seat) -> None:
        """Moves the seat's person from their phone to the seat's button or keys."""
        self._seat(seat, phone="")

    def introduce(self, seat: Seat, name: str, meaning: Meaning | None = None) -> None:
        """Applies a name that was typed for a seat, as a rename or as a change of player."""
        name = clean_name(name)
        meaning = meaning or self.meaning(seat, name)
        if meaning == "correction" and name:
            self.rename(seat, name)
        elif name or self.name(seat) or meaning == "new":
            self.take_over(seat, name, known=meaning == "known")

    def take_over(self, seat: Seat, name: str, *, known: bool) -> None:
        """Puts another player on the seat: the `known` one with that name, or a new one.

        A player who comes from another seat swaps with this seat's player, or leaves theirs free.
        """
        player = (known and self._called(name)) or self._new_player(self._unused(name))
        for other in [s for s in self.kept.seats if s != seat and self.player(s) == player]:
            if self.is_here(seat) and self.is_here(other) and self.place(seat).player:
                self._seat(other, player=self.place(seat).player)
            else:
                self._change(seats=_without(self.kept.seats, other))
        self._seat(seat, player=player)

    def rename(self, seat: Seat, name: str) -> None:
        """Renames the seat's person, who keeps their games. A known name merges the two."""
        self._seat(seat, player=self._sitter(seat))
        own, old, other = self.player(seat), self.name(seat), self._called(name)
        if other not in ("", own) and any(self.player(each) == other for each in self.people):
            name, other = self._unused(name), ""
        head = new_id(), self.roster.next_order, own, old
        edit: Rename | Merge = Rename(*head, name, seat=seat)
        if other not in ("", own):
            edit = Merge(*head, other, self.name_of(other), seat=seat)
        is_a_seat = seat_of(own) and not old  # an earlier release's id, for all who ever sat there
        if edit.new != old and self._has_played(own) and not is_a_seat:
            self._change(edits=(*self.kept.edits, edit))
            self.know(self._records)
        elif isinstance(edit, Merge) or is_a_seat:
            head_start = self.head_start(seat)
            self.take_over(seat, name, known=True)
            self.set_head_start(seat, self.head_start(seat) or head_start)
        else:
            self._describe(own, name=name)

    def recall(self, seat: Seat, player: str, name: str) -> None:
        """Puts a player of an interrupted game back on their seat, if nobody is on it."""
        if not self.place(seat).player:
            self._describe(player, name=self.name_of(player) or name, has_played=True)
            self._seat(seat, player=player)

    def set_head_start(self, seat: Seat, percent: int) -> None:
        """Sets the percentage by which the seat's person is dealt fewer cards."""
        self._seat(seat, player=self._sitter(seat))
        for player in {self.player(seat), *self._ids(self.player(seat))}:
            self._describe(player, head_start=percent)

    def deal(self, seats: Iterable[Seat]) -> dict[Seat, str]:
        """Notes that a game is dealt to these seats. Gives the people's ids, for its recording."""
        if self.kept.closed:
            gone = [seat for seat in self.phones if not self.is_reserved(seat)]
            self._change(results=(), closed=False, seats=_without(self.kept.seats, *gone))
        self._change(finale=False, players=self._worth_keeping())
        people = [seat for seat in seats if seat not in self.bots]
        for seat in people:
            self.arrive(seat)
            self._describe(self.place(seat).player, has_played=True)
        return {seat: self.place(seat).player for seat in people}

    def note_result(self, game: str, played: Played | None) -> None:
        """Adds or replaces a game's result. None removes it, as after a challenge."""
        others = [result for result in self.kept.results if result.game != game]
        at = next((result.at for result in self.kept.results if result.game == game), self._now)
        noted = [Result(game, at, evening.score_of(played))] if played else []
        self._change(results=(*others, *noted))

    def close_evening(self, *, finale: bool) -> None:
        """Ends the evening. Its score can still be shown until the next deal."""
        self._change(closed=True, finale=finale)

    def end_finale(self) -> None:
        """Stops showing the evening's champion."""
        self._change(finale=False)

    def reseat(self, seating: Seating) -> None:
        """Seats these and no others, except that phones and those sitting out keep theirs."""
        self._change(usual={} if "person" in seating.values() else self.seating)
        for seat in self.here - self.phones.keys() - seating.keys():
            self._go_home(seat)
        for seat in seating.keys() - self.phones.keys():
            (self.seat_bot if seating[seat] == "bot" else self.arrive)(seat)

    def fit(self, buttons: Container[Seat], *, phones: bool, bots: bool) -> None:
        """Marks as gone the seats that this table has no button, phone or bot for."""
        for seat, place in self.kept.seats.items():
            if not (phones if place.phone else bots if place.bot else seat in buttons):
                self._go_home(seat)

    def know(self, records: Roster) -> None:
        """Takes the records' roster. Call it after each change to the records."""
        self._records = records
        unseen = tuple(edit for edit in self.kept.edits if edit.id not in records.edits)
        self.roster = Roster([*records.edits.values(), *unseen], records.played)
        self._merged: dict[str, list[str]] = {}
        for other in self.roster.same_as:
            self._merged.setdefault(self.roster.player(other), []).append(other)
        self._change(edits=unseen)

    def set_clock(self, now: float, was_slow_by: float = 0) -> None:
        """Sets the time, and ends an evening that is long over.

        If the clock was slow, the times that were noted since the start move by `was_slow_by`.
        """

        def corrected(each: Any) -> Any:
            own = was_slow_by and each.at not in self._earlier
            return replace(each, at=each.at + was_slow_by) if own else each

        self._now = now
        results = evening.tonights(tuple(map(corrected, self.kept.results)), now)
        self._change(results=results, seats={s: corrected(p) for s, p in self.kept.seats.items()})
        if not results:
            self._change(closed=False, finale=False)
        for seat, place in self.kept.seats.items():
            stays = self.phones[seat] if place.phone else self._keys
            if now - place.at > GAP_S and not stays:
                self._go_home(seat)

    def _go_home(self, seat: Seat) -> None:
        """Marks a seat as gone, but keeps its name, since a family keeps its seats."""
        place, seats = self.place(seat), _without(self.kept.seats, seat)
        if place.phone or self.name(seat) or self.head_start(seat):
            seats[seat] = Place(place.player, phone=place.phone and FREED)
        self._change(seats=seats)

    def _named(self) -> dict[str, str]:
        ids = map(self.roster.player, (*self.roster.played, *self._worth_keeping()))
        return {player: name for player in ids if (name := self.name_of(player))}

    def _worth_keeping(self) -> dict[str, Player]:
        """Gives the players who are seated, or have a name and a game or head start."""
        seated = {place.player for place in self.kept.seats.values()}
        return {
            player: own
            for player, own in self.kept.players.items()
            if player in seated or ((own.has_played or own.head_start) and self.name_of(player))
        }

    def _ids(self, player: str) -> list[str]:
        """Gives the ids on the list that count as this player, with their own first."""
        theirs = player, *self._merged.get(player, ())
        return [each for each in theirs if each in self.kept.players]

    def _has_played(self, player: str) -> bool:
        on_record = player in self.roster.played or player in self.roster.names
        return on_record or any(self.kept.players[each].has_played for each in self._ids(player))

    def _called(self, name: str) -> str:
        key = name_key(name)
        return next((player for player, each in self._named().items() if name_key(each) == key), "")

    def _unused(self, name: str) -> str:
        """Numbers a name that is taken, so that a second Sam is "Sam 2"."""
        numbered = (f"{name[: MAX_NAME - len(str(n)) - 1].strip()} {n}" for n in count(2))
        return next(each for each in chain([name], numbered) if not self._called(each))

    def _sitter(self, seat: Seat) -> str:
        return self.place(seat).player or self._new_player("")

    def _new_player(self, name: str) -> str:
        player = new_id()
        self._change(players=self._worth_keeping())
        self._describe(player, name=name)
        return player

    def _describe(self, player: str, **changes: Any) -> None:
        own = self.kept.players.get(player) or Player(self.name_of(player))
        self._change(players=self.kept.players | {player: replace(own, **changes)})

    def _seat(self, seat: Seat, **changes: Any) -> None:
        place = replace(self.place(seat), at=self._now, **changes)
        self._change(seats=self.kept.seats | {seat: place})

    def _change(self, **changes: Any) -> None:
        if (changed := replace(self.kept, **changes)) != self.kept:
            self.kept = changed


def _without(seats: dict[Seat, Place], *gone: Seat) -> dict[Seat, Place]:
    return {seat: place for seat, place in seats.items() if seat not in gone}

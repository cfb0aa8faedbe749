"""The guest list: the one place that says who sits where, and what they have won tonight.

    guests = Guests(GuestList(), Roster(), now)
    guests.arrive(1)
    guests.introduce(1, "Ana")
    guests.name(1)  # "Ana"

Each verb replaces `guests.kept`, which is then saved whole. The list is about the next deal: a game
that is on has its own players, in its recording. So every verb can be used at any time.
"""

from collections.abc import Container, Iterable
from itertools import count
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from jstotem.parsing.names import MAX_NAME, clean_name, name_key
from jstotem.records import evening
from jstotem.records.changes import new_id
from jstotem.records.edits import Merge, Rename
from jstotem.records.evening import Result
from jstotem.records.roster import Roster
from jstotem.rules.cards import Seat
from jstotem.show.score import GAP_S, Played, Score

Presence: TypeAlias = Literal["here", "sitting-out", "gone"]
# What a typed name means: a player who is known, a better name for this one, or someone else.
Meaning: TypeAlias = Literal["known", "correction", "new"]


class Player(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    head_start: int = 0  # percent fewer cards
    has_played: bool = False


class Place(Struct, frozen=True, omit_defaults=True):
    """A seat. Its player's name stays on it while they are gone, or a bot borrows it."""

    player: str = ""
    presence: Presence = "gone"
    bot: bool = False
    phone: str = ""  # a digest of its token; empty if the seat is played with a button or keys
    at: float = 0  # when it was last used, in seconds since 1970


class GuestList(Struct, frozen=True, omit_defaults=True):
    seats: dict[Seat, Place] = {}
    players: dict[str, Player] = {}  # by id
    results: tuple[Result, ...] = ()  # of the evening's games
    closed: bool = False  # the players have ended the evening, and the next deal starts another
    finale: bool = False  # its champion is on show
    edits: tuple[Rename | Merge, ...] = ()  # made at the table, and not yet seen in the records


class Guests:
    """A `GuestList` seen through the records' corrections, and the verbs that change it."""

    def __init__(self, kept: GuestList, roster: Roster, now: float, *, keys: bool = False) -> None:
        """With `keys`, seats are played on a keyboard, and stay as they are from day to day."""
        self.kept, self._now, self._keys = kept, now, keys
        self._connected: set[str] = set()
        self._earlier = {each.at for each in kept.seats.values()} | {r.at for r in kept.results}
        self._score: tuple[object, Score] = None, Score()
        self.know(roster)
        self.set_clock(now)

    def place(self, seat: Seat) -> Place:
        return self.kept.seats.get(seat) or Place()

    def player(self, seat: Seat) -> str:
        """The id of the seat's person as the records count it, or empty."""
        return self.roster.player(self.place(seat).player)

    def name(self, seat: Seat) -> str:
        return self.name_of(self.place(seat).player)

    def name_of(self, player: str) -> str:
        player = self.roster.player(player)
        own = self.kept.players.get(player, Player()).name or self.roster.played.get(player, "")
        return self.roster.names.get(player, own)

    def head_start(self, seat: Seat) -> int:
        theirs = (self.kept.players[each].head_start for each in self._ids(self.player(seat)))
        return next(filter(None, theirs), 0)

    def is_here(self, seat: Seat) -> bool:
        """Whether the next deal is for this seat. None waits for a phone that is not connected."""
        place = self.place(seat)
        return place.presence == "here" and (not place.phone or place.phone in self._connected)

    @property
    def here(self) -> set[Seat]:
        return set(filter(self.is_here, self.kept.seats))

    @property
    def bots(self) -> set[Seat]:
        return {seat for seat, place in self.kept.seats.items() if place.bot}

    @property
    def phones(self) -> dict[Seat, bool]:
        """The seats that are played from a phone, and whether each is connected."""
        return {s: p.phone in self._connected for s, p in self.kept.seats.items() if p.phone}

    def seat_of(self, phone: str) -> Seat | None:
        return next((s for s, p in self.kept.seats.items() if phone and p.phone == phone), None)

    def is_reserved(self, seat: Seat) -> bool:
        """For its phone, which may be back, until the evening is over."""
        return seat in self.phones and (self.phones[seat] or not self.kept.closed)

    def known(self) -> dict[str, str]:
        """The name of everyone who has one, by id."""
        ids = map(self.roster.player, (*self.roster.played, *self._worth_keeping()))
        return {player: name for player in ids if (name := self.name_of(player))}

    def meaning(self, seat: Seat, name: str) -> Meaning:
        """The likeliest, for when the one who typed the name was not asked."""
        player, own = self._called(name), self.player(seat)
        if player and player != own and any(self.player(other) == player for other in self.here):
            return "new"
        if player == own or not self.name(seat):
            return "correction"
        return "known" if player else "new" if self._has_played(own) or not name else "correction"

    @property
    def score(self) -> Score:
        basis = self.kept.results, self.kept.closed, self.roster
        if basis != self._score[0]:  # every flip asks
            score = evening.add_up(self.kept.results, self.roster)
            self._score = basis, replace(score, closed=self.kept.closed)
        return self._score[1]

    def arrive(self, seat: Seat) -> None:
        """The person whose name is on the seat is here, or else someone who has not given one."""
        self._seat(seat, player=self._sitter(seat), presence="here", bot=False)

    def seat_bot(self, seat: Seat) -> None:
        self._seat(seat, presence="here", bot=True, phone="")

    def leave(self, seat: Seat) -> None:
        """For good: the name goes too, so that nobody else plays under it."""
        place = self.place(seat)
        card = {seat: Place(place.player)} if place.bot and place.player else {}
        self._change(seats={s: p for s, p in self.kept.seats.items() if s != seat} | card)

    def sit_out(self, seat: Seat) -> None:
        """The seat stays theirs, but they are not dealt in until they `arrive` again."""
        if self.place(seat).presence == "here":
            self._seat(seat, presence="sitting-out")

    def take_with_phone(self, seat: Seat, phone: str, name: str, meaning: Meaning | None) -> None:
        """A new phone has the seat. It corrects nobody's name, since it may be anybody's."""
        name, place = clean_name(name), self.place(seat)
        at_its_button = place.presence == "here" and not place.phone and not place.bot
        same = name_key(name) == name_key(self.name(seat)) if name else at_its_button
        if meaning == "new" or not same:
            known = (meaning or self.meaning(seat, name)) != "new"
            self._change(seats=_without(self.kept.seats, seat))
            self.take_over(seat, name, known=known)
        self.arrive(seat)
        self._seat(seat, phone=phone)
        self._connected.add(phone)

    def connect(self, seat: Seat, *, connected: bool) -> None:
        """The seat's phone is back, or out of reach."""
        (self._connected.add if connected else self._connected.discard)(self.place(seat).phone)

    def put_phone_down(self, seat: Seat) -> None:
        """The same person goes on with the seat's button or keys."""
        if self.place(seat).phone:
            self._seat(seat, phone="")

    def introduce(self, seat: Seat, name: str, meaning: Meaning | None = None) -> None:
        """A name was typed for this seat."""
        name = clean_name(name)
        meaning = meaning or self.meaning(seat, name)
        if meaning == "correction" and name:
            self.rename(seat, name)
        elif name or self.name(seat) or meaning == "new":
            self.take_over(seat, name, known=meaning == "known")

    def take_over(self, seat: Seat, name: str, *, known: bool) -> None:
        """Someone else has the seat. One who comes from another seat swaps, or leaves it free."""
        player = (known and self._called(name)) or self._new_player(self._unused(name))
        for other in [s for s in self.kept.seats if s != seat and self.player(s) == player]:
            if self.is_here(seat) and self.is_here(other) and self.place(seat).player:
                self._seat(other, player=self.place(seat).player)
            else:
                self._change(seats=_without(self.kept.seats, other))
        self._seat(seat, player=player)

    def rename(self, seat: Seat, name: str) -> None:
        """The same person, with all their games. A known name says that they are that player."""
        self._seat(seat, player=self._sitter(seat))
        own, old, other = self.player(seat), self.name(seat), self._called(name)
        if other not in ("", own) and any(self.player(each) == other for each in self.here):
            name, other = self._unused(name), ""
        head = new_id(), self.roster.next_order, own, old
        edit: Rename | Merge = Rename(*head, name, seat=seat)
        if other not in ("", own):
            edit = Merge(*head, other, self.name_of(other), seat=seat)
        if edit.new != old and self._has_played(own):
            self._change(edits=(*self.kept.edits, edit))
            self.know(self._records)
        elif isinstance(edit, Merge):
            head_start = self.head_start(seat)
            self.take_over(seat, name, known=True)
            self.set_head_start(seat, self.head_start(seat) or head_start)
        else:
            self._describe(own, name=name)

    def set_head_start(self, seat: Seat, percent: int) -> None:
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
        """As often as it may have changed. None takes it back, as a challenge can."""
        others = tuple(result for result in self.kept.results if result.game != game)
        noted = next((result for result in self.kept.results if result.game == game), None)
        score = played and evening.score_of(played)
        if score != (noted and noted.score):
            self._change(results=(*others, Result(game, self._now, score)) if score else others)

    def close_evening(self, *, finale: bool) -> None:
        """The score stays, to be shown again, until the next deal."""
        self._change(closed=True, finale=finale)

    def end_finale(self) -> None:
        self._change(finale=False)

    def fit(self, buttons: Container[Seat], *, phones: bool, bots: bool) -> None:
        """Frees the seats that this table has no means to play."""
        for seat, place in self.kept.seats.items():
            if not (bots if place.bot else phones if place.phone else seat in buttons):
                self._go_home(seat)

    def all_go_home(self) -> None:
        """For a table that cannot tell how long it was off. One press brings a player back."""
        self.fit((), phones=True, bots=True)

    def know(self, records: Roster) -> None:
        """Who is who, at the start and after each change of the records."""
        self._records = records
        unseen = tuple(edit for edit in self.kept.edits if edit.id not in records.edits)
        self.roster = Roster([*records.edits.values(), *unseen], records.played)
        self._change(edits=unseen)

    def set_clock(self, now: float, was_slow_by: float = 0) -> None:
        """Ends an evening that is long over. A clock that is put right moves its own times too."""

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
        """A family's names stay by their buttons."""
        place = self.place(seat)
        card = not place.phone and (self.name(seat) or self.head_start(seat))
        seats = self.kept.seats
        self._change(seats=seats | {seat: Place(place.player)} if card else _without(seats, seat))

    def _worth_keeping(self) -> dict[str, Player]:
        """Without those who have no seat and nothing to be remembered by."""
        seated = {place.player for place in self.kept.seats.values()}
        return {
            player: own
            for player, own in self.kept.players.items()
            if player in seated or ((own.has_played or own.head_start) and self.name_of(player))
        }

    def _ids(self, player: str) -> list[str]:
        """Those on the list that count as this player, their own first."""
        theirs = (each for each in self.kept.players if self.roster.player(each) == player)
        return sorted(theirs, key=lambda each: each != player)

    def _has_played(self, player: str) -> bool:
        on_record = player in self.roster.played or player in self.roster.names
        return on_record or any(self.kept.players[each].has_played for each in self._ids(player))

    def _called(self, name: str) -> str:
        key = name_key(name)
        return next((player for player, each in self.known().items() if name_key(each) == key), "")

    def _unused(self, name: str) -> str:
        """A second Sam is "Sam 2", until they choose a better name."""
        numbered = (f"{name[: MAX_NAME - len(str(n)) - 1].strip()} {n}" for n in count(2))
        return (
            next(each for each in numbered if not self._called(each))
            if self._called(name)
            else name
        )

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

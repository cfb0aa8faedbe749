"""The evening's score: a point for each player whom you finish ahead of."""

from msgspec import Struct

from jstotem.rules.cards import Seat

GAP_S = 8 * 3600  # after this long without a game, it is another evening


class Feat(Struct, frozen=True):
    """A best reaction time or closest margin, and whose it was.

    `by` and `over` are seats in a `Played`, and indexes into `players` in a `Score`.
    """

    us: int
    by: int
    over: int | None = None


class Entrant(Struct, frozen=True):
    """One player of a finished game."""

    key: str  # the same for one player in every game
    name: str
    seat: Seat
    place: int | None = None
    grabs: int = 0  # how often they won the totem
    bot: bool = False


class Played(Struct, frozen=True):
    """One finished game's places and feats, from which its points follow."""

    players: tuple[Entrant, ...]
    fastest: Feat | None = None
    closest: Feat | None = None

    def points(self, player: Entrant) -> int:
        """Counts the players whom this one finished ahead of."""
        if (place := player.place) is None:
            return 0
        return sum(other.place is None or other.place > place for other in self.players)


class Standing(Struct, frozen=True):
    """One player's points and wins this evening."""

    key: str
    name: str
    seat: Seat  # where they last played
    seated: bool = True  # nobody else has played there since
    points: int = 0
    wins: int = 0


class Score(Struct, frozen=True):
    """The evening's standings and feats so far."""

    games: int = 0
    players: tuple[Standing, ...] = ()  # in the order in which they first played
    fastest: Feat | None = None
    closest: Feat | None = None
    closed: bool = False  # the evening is over, and the next deal starts another

    def rank(self, player: Standing) -> int:
        """Gives a player's rank from 1, by points and then by wins. Players can tie."""
        return 1 + sum((o.points, o.wins) > (player.points, player.wins) for o in self.players)

    def ranked(self) -> list[Standing]:
        return sorted(self.players, key=self.rank)

    def leaders(self) -> list[Standing]:
        return [player for player in self.players if self.rank(player) == 1]

    def at(self, seat: Seat) -> Standing | None:
        """Gives the player who last played at that seat, or None."""
        return next((p for p in self.players if p.seated and p.seat == seat), None)

"""Adds games' tallies up into players' records. As JSON, these are `jstotem stats --json`."""

from array import array
from bisect import bisect_left, insort
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from itertools import pairwise

from msgspec import Struct, field
from msgspec.structs import replace

from jstotem.records.tally import SeatTally, Tally

BINS = 20
_BIN_WIDTHS_MS = (25, 50, 75, 100, 150, 250, 500)


class Reaction(Struct):
    """Statistics of one player's reaction times."""

    count: int = 0
    median_ms: int | None = None
    best_ms: int | None = None
    histogram: list[int] = []  # from 0 in steps of `Standings.bin_ms`; the last has all the rest


class RealCards(Struct):
    """One player's totals in games with real cards."""

    games: int = 0
    grabs: int = 0
    reaction: Reaction = field(default_factory=Reaction)
    wins: int = 0  # as the players named them
    mistakes: int = 0
    knock_overs: int = 0


class Rival(Struct, gc=False):
    """How a player has done against this other one."""

    name: str = ""
    bot: bool = False
    duels_won: int = 0
    duels_lost: int = 0
    games_ahead: int = 0
    games_behind: int = 0
    id: str = ""


class Career(Struct):
    """One player's records."""

    name: str = ""
    bot: bool = False
    games: int = 0
    wins: int = 0
    duels_won: int = 0
    duels_lost: int = 0
    fast_grabs: int = 0
    mistakes: int = 0  # with real cards too
    knock_overs: int = 0  # likewise
    reaction: Reaction = field(default_factory=Reaction)
    real_cards: RealCards = field(default_factory=RealCards)
    head_to_head: list[Rival] = []
    id: str = ""


class Standings(Struct):
    """All players' records, and the number of games."""

    games: int
    players: list[Career]  # most wins first
    bin_ms: int
    warnings: list[str] = []


class Times(array):  # type: ignore[type-arg]
    """Reaction times in milliseconds, sorted. Four bytes each, since there can be millions."""


class Sums(Struct):
    """One player's running totals. Games are added to them and taken away one at a time."""

    player: Career  # only its counts, id, name and `bot`
    spellings: dict[str, int] = {}  # of their name, and how many seats had each
    rivals: dict[str, Rival] = {}  # only their counts
    times: Times = field(default_factory=lambda: Times("f"))
    real_times: Times = field(default_factory=lambda: Times("f"))


def add_game(game: Tally, sums_of: Callable[[SeatTally], Sums], sign: int = 1) -> None:
    """Adds a game to its players' totals. With a `sign` of -1 it takes the game away again."""
    at = {seat.seat: sums_of(seat) for seat in game.seats}

    def met(own: Sums, other: Sums) -> tuple[Rival, Rival]:
        return (
            own.rivals.setdefault(other.player.id, Rival()),
            other.rivals.setdefault(own.player.id, Rival()),
        )

    for seat in game.seats:
        own = at[seat.seat]
        _add_seat(own, seat, sign, real_cards=game.real_cards)
        for loser, duels in seat.beat.items():
            at[loser].player.duels_lost += sign * duels
            ours, theirs = met(own, at[loser])
            ours.duels_won += sign * duels
            theirs.duels_lost += sign * duels
        for other in game.seats if seat.place and not game.real_cards else ():
            if seat.place and other.place and seat.place < other.place:
                ours, theirs = met(own, at[other.seat])
                ours.games_ahead += sign
                theirs.games_behind += sign
    winners = {at[seat.seat].player.id for seat in game.seats if seat.place == 1}
    for player in {own.player.id: own.player for own in at.values()}.values():
        totals = player.real_cards if game.real_cards else player
        totals.games += sign
        totals.wins += sign * (player.id in winners)


def _add_seat(own: Sums, seat: SeatTally, sign: int, *, real_cards: bool) -> None:
    player, times = own.player, own.real_times if real_cards else own.times
    if seats := own.spellings.pop(seat.name, 0) + sign:
        own.spellings[seat.name] = seats
    for time in Times("f", seat.reactions_ms):
        if sign > 0:
            insort(times, time)
        else:
            del times[bisect_left(times, time)]
    player.duels_won += sign * seat.duels_won
    player.fast_grabs += sign * seat.fast_grabs
    player.mistakes += sign * seat.mistakes
    player.knock_overs += sign * seat.knock_overs
    if real_cards:
        player.real_cards.grabs += sign * seat.grabs
        player.real_cards.mistakes += sign * seat.mistakes
        player.real_cards.knock_overs += sign * seat.knock_overs


def ranked(
    every: Iterable[Sums], name_of: Callable[[str], str], rivals_of: Container[str]
) -> tuple[list[Career], int]:
    """Gives the careers, most wins first, and the width of their histograms' bins.

    Only players in `rivals_of` get a head-to-head list, since those grow with the square of the
    number of players.
    """
    sums = []
    for each in every:
        each.player.name = name_of(each.player.id)
        sums.append(each if each.player.id in rivals_of else replace(each, rivals={}))
    sums.sort(key=lambda each: _rank(each.player))
    bin_ms = _bin_width([times for each in sums for times in (each.times, each.real_times)])
    players, never_met = [each.player for each in sums], Rival()
    for each, player in zip(sums, players, strict=True):
        player.reaction = _reaction(each.times, bin_ms)
        player.real_cards.reaction = _reaction(each.real_times, bin_ms)
        for other in players if each.rivals else ():
            if other is not player and (rival := each.rivals.get(other.id, never_met)) != never_met:
                rival.id, rival.name, rival.bot = other.id, other.name, other.bot
                player.head_to_head.append(rival)
    return players, bin_ms


def _rank(player: Career) -> tuple[int, int, int, str, bool, str]:
    merit = -player.wins, -player.duels_won, -player.real_cards.grabs
    return *merit, player.name.casefold(), player.bot, player.id


def _bin_width(every: Collection[Sequence[float]]) -> int:
    """Chooses the narrowest bins whose histogram still spans 95% of all times."""
    needed = (sum(map(len, every)) - 1) * 95 // 100 + 1
    for width in _BIN_WIDTHS_MS:
        if sum(bisect_left(times, width * BINS) for times in every) >= needed:
            break
    return width


def median_ms(times: Sequence[float]) -> int:
    """Gives the median of times that are already sorted."""
    return round((times[(len(times) - 1) // 2] + times[len(times) // 2]) / 2)


def _reaction(times: Sequence[float], bin_ms: int) -> Reaction:
    starts = [bisect_left(times, n * bin_ms) for n in range(BINS)]
    histogram = [end - start for start, end in pairwise([*starts, len(times)])]
    if not times:
        return Reaction(histogram=histogram)
    return Reaction(len(times), median_ms(times), round(times[0]), histogram)

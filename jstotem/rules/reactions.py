"""Measures reaction times: from the reveal that let a seat grab until its hand landed."""

from jstotem.rules import matches
from jstotem.rules.cards import Seat
from jstotem.rules.events import WINS, Call, Revealed, Shown
from jstotem.rules.state import Game
from jstotem.rules.totem import Grab

# A hand that lands sooner was on its way before the card showed.
FALSE_START_US = 100_000


class Reactions:
    """Follows a game's reveals, so that it can give the reaction times of each call."""

    def __init__(self) -> None:
        # Most reveals lead to no grab, so who was entitled is worked out only for those that do.
        self._round: dict[int, Game] = {}  # the state after each reveal since the last call
        self._called = False
        self._clocks: dict[int | None, dict[Seat, int]] = {}

    def note(self, game: Game) -> None:
        """Takes the next state of the game. Pass each one in which something happened."""
        for event in game.happened:
            if type(event) is Call:
                self._called = True
                if event.revealed_at is not None and event.revealed_at in self._round:
                    self._clocks[event.revealed_at] = self._since(event.revealed_at)
            elif type(event) is Revealed:
                if game.real_cards:
                    self._clocks[event.at] = dict.fromkeys(game.table.seats, event.at)
                    continue
                if self._called:
                    self._round, self._called = {}, False
                self._round[event.at] = game
            elif type(event) is Shown and event.made in self._round:
                self._round[event.until] = self._round.pop(event.made)

    def of(self, call: Call) -> dict[Seat, int]:
        """Gives the microseconds that each entitled hand took, in a grab that somebody won."""
        since = self._clocks.get(call.revealed_at, {})
        times = {seat: at - since[seat] for seat, at in _landings(call).items() if seat in since}
        return {seat: time for seat, time in times.items() if time >= FALSE_START_US}

    def _since(self, revealed_at: int) -> dict[Seat, int]:
        """Gives when each seat became entitled. A match can go unnoticed for several flips."""
        since: dict[Seat, int] = {}
        still = frozenset(self._round[revealed_at].table.seats)
        for at, game in reversed(self._round.items()):
            if at <= revealed_at:
                still &= matches.entitled(game)
                if not still:
                    break
                since |= dict.fromkeys(still, at)
        return since


def _landings(call: Call) -> dict[Seat, int]:
    if call.kind not in WINS or call.seat is None or not isinstance(call.cause, Grab):
        return {}
    landed = {hand.seat: hand.landed for hand in call.cause.hands + call.cause.late}
    if call.by == "claim":  # the totem did not know whose hand was whose
        claimed = landed.get(call.seat, landed.get(None))
        return {} if claimed is None else {call.seat: claimed}
    return {seat: at for seat, at in landed.items() if seat is not None}

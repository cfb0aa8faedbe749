"""One game at the table: its state under the rules, its clock and its latest news."""

from collections import deque
from collections.abc import Iterable

from msgspec.structs import replace

from jstotem.controller.outbox import Outbox, Record
from jstotem.preferences import for_children
from jstotem.records.changes import new_id
from jstotem.records.roster import implied_id
from jstotem.rules import engine
from jstotem.rules.cards import Seat
from jstotem.rules.events import (
    Asked,
    Call,
    CameBack,
    Event,
    GameOver,
    LastCardPenalty,
    Left,
    OnDuty,
    Revealed,
    SatOut,
    Stalled,
    TakenBack,
    Upheld,
    WentOut,
)
from jstotem.rules.formats import Format1Inputs
from jstotem.rules.inputs import Input, Pause, Touch, Wait
from jstotem.rules.reactions import Reactions
from jstotem.rules.replay import Recording, states
from jstotem.rules.state import Table
from jstotem.rules.totem import Grab
from jstotem.rules.view import View, view
from jstotem.show.landings import LATE_US, with_latecomers
from jstotem.show.scene import News, Signal
from jstotem.show.score import Played

_FINAL = (Call, LastCardPenalty, WentOut, Stalled, GameOver)  # shown only once they are written


class Session:
    """Passes inputs to the rules, has them recorded, and keeps what the scene needs to show.

    It starts by replaying the inputs that `recording` already has. The game's clock starts at 0 and
    stands still in a pause, so `game_us` and `host_us` convert between it and the host's clock.
    """

    def __init__(self, recording: Recording, outbox: Outbox, *, recorded: bool = True) -> None:
        self.names, self.bots = recording.names, recording.bots
        self.id, self._players = recording.id or new_id(), recording.players
        self.children = for_children(recording.deal)
        self.call: Call | None = None
        self.grab: Grab | None = None  # the last one judged, with the hands that came after it
        self.news: tuple[News, ...] = ()
        self.calls: list[Call] = []  # those that stand
        self.reactions = Reactions()
        self.scored: Played | None = None  # its result, as the evening last heard of it
        self.played_out = False  # nobody saw its last calls
        self.fumbled = False
        self.over_at = 0
        self.notice: LastCardPenalty | Stalled | Upheld | None = None
        self.touches: tuple[Touch, ...] = ()
        self.questions = 0  # how many were asked: tells one question from the next
        self._recent: deque[Touch] = deque(maxlen=256)
        self._photographed: Grab | None = None
        self._outbox, self._recorded = outbox, recorded
        self._origin_us: int | None = None  # the host's time at the game's 0; None while stopped
        self._view: View | None = None
        self._older = Format1Inputs() if recording.deal.format < 2 else None
        for self.state in states(recording):
            self.reactions.note(self.state)
            for event in self.state.happened:
                self._note(event)

    @property
    def running(self) -> bool:
        """Whether the game's clock is running."""
        return self._origin_us is not None

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def view(self) -> View:
        """What anyone at the table can see of the game."""
        if self._view is None:
            self._view = view(self.state)
            if self.played_out:
                self._view = replace(self._view, may_challenge=False)
        return self._view

    def player(self, seat: Seat) -> str:
        """Returns the id of the person at that seat."""
        return self._players.get(seat) or implied_id(self.names.get(seat, ""), seat)

    def game_us(self, host_us: int) -> int:
        """Converts a time on the host's clock to the game's."""
        return self.state.now if self._origin_us is None else host_us - self._origin_us

    def host_us(self, game_us: int | None) -> int | None:
        """Converts a time on the game's clock to the host's, or gives None in a pause."""
        return None if self._origin_us is None or game_us is None else self._origin_us + game_us

    def run(self, host_us: int) -> None:
        """Starts the game's clock from where it stood."""
        self._origin_us = host_us - self.state.now

    def stop(self, host_us: int) -> None:
        """Tells the rules of a pause, and stops the game's clock."""
        self.play(Pause(self.game_us(host_us)))
        self._origin_us = None

    def run_deadline(self) -> None:
        """Moves the game on to its next deadline."""
        assert self.state.deadline is not None
        self.play(Wait(self.state.deadline))

    def play(self, move: Input) -> tuple[Event, ...]:
        """Gives one input to the rules, and returns what happened."""
        move = self._older.convert(move) if self._older else move
        self.state = engine.step(self.state, move)
        self._view = None
        happened = self.state.happened
        self.reactions.note(self.state)
        if self._recorded:
            self._outbox.orders.append(Record(move, any(isinstance(e, _FINAL) for e in happened)))
        self._outbox.happenings += happened
        for event in happened:
            self._note(event)
        if isinstance(move, Touch):
            self._recent.append(move)
            if self._photographed and move.at - self._photographed.landed <= LATE_US:
                self._follow(self._photographed, move)
        return happened

    def play_out(self, moves: Iterable[Input], host_us: int) -> None:
        """Plays all these moves at once. Only the end of the game is shown and heard."""
        told, seen = self._outbox.happenings, len(self._outbox.happenings)
        calls = self.calls.copy()
        for move in moves:
            self.play(move)
        told[seen:] = [each for each in told[seen:] if isinstance(each, GameOver)][-1:]
        self.calls, self.call, self.notice, self.news = calls, None, None, ()
        self._photograph(None)
        self.played_out, self._view = self.table.over, None
        self.run(host_us)

    def _follow(self, judged: Grab, touch: Touch) -> None:
        late = len((self.grab or judged).late)
        self.touches += (touch,)
        self.grab = with_latecomers(judged, self.touches)
        cause = self.call and self.call.cause
        if self.call and isinstance(cause, Grab) and cause.judged == judged.judged:
            self.call = self.calls[-1] = replace(self.call, cause=self.grab)
        if self.grab.late and len(judged.hands) == 1 and not late:
            self._outbox.happenings.append(Signal("latecomer"))

    def _note(self, event: Event) -> None:
        if isinstance(event, GameOver):
            self.over_at = event.at
        match event:
            case Revealed():
                self.call = self.notice = None
                self.fumbled, self.news = False, ()
                self._photograph(None)
            case OnDuty():
                self._photographed = None
            case TakenBack():
                self.call = self.notice = None
                del self.calls[event.calls :]
                self.fumbled = event.why == "fumble"
                self.news = ()
            case Call():
                self._photograph(event.cause)
                self.call, self.notice = replace(event, cause=self.grab or event.cause), None
                self.calls[event.number :] = [self.call]
                self.fumbled = self.fumbled and not isinstance(event.cause, Grab)
            case Asked():
                self.questions += 1
                self._photograph(event.question.cause)
            case LastCardPenalty() | Stalled() | Upheld():
                self.notice = event
            case SatOut() | CameBack():
                earlier = (n for n in self.news if getattr(n, "seat", None) != event.seat)
                self.news = (*earlier, event)
            case GameOver(why="finished"):  # the last call had no part in that
                self.call, self.news = None, (event,)
            case WentOut() | Left() | GameOver():
                self.news += (event,)

    def _photograph(self, cause: object) -> None:
        if not isinstance(cause, Grab):
            self._photographed, self.grab, self.touches = None, None, ()
        elif self.grab is None or self.grab.judged != cause.judged:
            self._photographed = self.grab = cause
            self.touches = tuple(touch for touch in self._recent if touch.at >= cause.landed)

"""The controller, which is the only way into this package for a running table."""

from collections.abc import Callable, Iterable
from random import Random

from jstotem.config.schema import Config
from jstotem.controller import (
    actions,
    breaks,
    build_scene,
    checkup,
    choices,
    claims,
    closing,
    countdown,
    deadlines,
    flow,
    lobby,
    phones,
    players,
    readiness,
    real_cards,
    refusals,
    touches,
    transitions,
)
from jstotem.controller.modes import Mode, mode
from jstotem.controller.outbox import KeepGuests, Order
from jstotem.controller.presses import Presses
from jstotem.controller.room import Room
from jstotem.controller.session import Session
from jstotem.controller.table_kind import TableKind
from jstotem.preferences import Preferences, Seating
from jstotem.records.guests import Guests
from jstotem.records.roster import Roster
from jstotem.rules.cards import Seat
from jstotem.rules.events import FlipRefused, Revealed
from jstotem.rules.inputs import Input, Show
from jstotem.rules.replay import Recording
from jstotem.rules.settings import us
from jstotem.sensing.readings import (
    Calibrated,
    Connections,
    Edge,
    Grasp,
    Lost,
    Plates,
    Sensed,
    Touches,
)
from jstotem.sensing.source import Abilities
from jstotem.show.scene import (
    Banner,
    FaultKind,
    Happening,
    LessonScene,
    PauseReason,
    Refused,
    Scene,
    Signal,
)

BANNER_US = 60_000_000

_COMMANDS: dict[str, Callable[[Room], bool]] = {
    "deal": lobby.start_game,
    "lesson": lobby.start_lesson,
    "end-evening": closing.end_evening,
    "calibrate": checkup.calibrate,
    "test-seats": checkup.test_seats,
    "end-checkup": checkup.close,
    "pause": flow.pause,
    "resume": phones.resume,
    "lobby": flow.to_lobby,
    "challenge": claims.challenge,
    "confirm": claims.confirm,
    "withdraw": claims.withdraw,
    "mistake": flow.mark_mistake,
}


class Controller:
    """Takes stamped inputs in order, and gives out orders, happenings and a `Scene`.

    It has no clock. The caller passes on readings with `sense` and requests with `act`, and calls
    `advance` when `deadline` comes. It then collects the results with `take_orders` and
    `take_scene`.
    """

    def __init__(
        self,
        config: Config,
        abilities: Abilities,
        preferences: Preferences,
        rng: Random,
        now_us: int,
        kind: TableKind,
        guests: Guests,
    ) -> None:
        self.guests = guests  # others only read it
        self._room = room = Room(config, abilities, preferences, guests, rng, now_us, kind)
        self._saved_guests = guests.kept
        guests.fit(config.seats, phones=config.web.enabled, bots=room.kind.virtual_totem)
        self.deadline: int | None = None  # when `advance` will next have something to do
        self.changed = True  # since the Scene was last taken
        self._presses = Presses(self._room)
        self._on_deadline: Callable[[], object] = lambda: None
        self._count = self._looked_at = 0
        self._lesson: LessonScene | None = None
        self._mode = Mode.LOBBY

    @property
    def now(self) -> int:
        """The time up to which every source has been heard."""
        return self._room.now

    @property
    def mode(self) -> Mode:
        return mode(self._room)

    @property
    def game(self) -> Session | None:
        """The current game, which callers only read. It is None during a lesson."""
        return self._room.game

    @property
    def needs_totem(self) -> bool:
        """Whether time may pass only as far as the totem has been heard."""
        room = self._room
        if room.game and room.phase == "result":
            # The winning grab can still turn out to be a fumble.
            game, call = room.game.state, room.game.call
            until = game.totem.let_go_at + us(game.settings.fumble_ms + game.settings.fall_ms)
            held = bool(game.totem.hands)
            return call is not None and (held or room.game.game_us(room.now) <= until)
        return room.phase in ("play", "count-in") or room.open_table is not None

    def advance(self, to_us: int) -> None:
        """Moves time on, running each deadline on the way. Every source has been heard this far."""
        while self.deadline is not None and self.deadline <= to_us:
            self._room.now = max(self._room.now, self.deadline)
            self._on_deadline()
            self._settle()
        self._room.now = max(self._room.now, to_us)

    def sense(self, at_us: int, sensed: Sensed) -> None:
        """Takes a reading from a source. Readings must come in the order of their stamps."""
        self.advance(at_us)
        match sensed:
            case Touches() | Plates() | Lost() | Grasp():
                touches.feel(self._room, sensed)
            case Connections():
                touches.note_connections(self._room, sensed)
            case Calibrated():
                checkup.calibrated(self._room, sensed)
            case Edge(switch="tilt"):
                self._room.senses.tilt_switch(sensed.closed, self._room.now)
                touches.tell_tilt(self._room)
            case Edge():
                self._presses.edge(sensed)
        self._settle()

    def act(self, action: actions.Action) -> None:
        """Does what the page asks. Raises UserError for an option that is not valid."""
        room = self._room
        match action:
            case actions.Command():
                done = _COMMANDS[action.name](room)
            case actions.Sit() if room.phase == "lobby":
                done = lobby.sit(room, action.seat, action.who)
            case actions.Sit():
                done = breaks.sit(room, action.seat, action.who)
            case actions.Break():
                done = (breaks.sit_out if action.away else breaks.come_back)(room, action.seat)
            case actions.StepAway():
                done = breaks.step_away(room, action.seat)
            case actions.Ready():
                done = readiness.say(room, action.seat, ready=action.ready)
            case actions.NameWinner():
                done = real_cards.name_winner(room, action.seat)
            case actions.Reply(choice=None, share=None):
                done = claims.name(room, action.seat, action.by)
            case actions.Reply():
                reply = choices.reply if action.final else choices.propose
                done = reply(room, action.seat, action.choice, action.share)
            case actions.Player():
                done = players.describe(room, action)
            case actions.Prefer():
                done = lobby.prefer(room, action)
        if not done:
            room.refuse(Refused(None, refusals.of_action(room, action)))
        self._settle()

    def seat(self, seating: Seating) -> None:
        """Seats these people and bots for the next deal. Phones keep their seats."""
        self.guests.reseat(seating)
        self._settle()

    def take_seat(self, seat: Seat, phone: str, name: str, known: bool | None = None) -> None:
        """Seats a new phone. `known` says whether its player has played here under that name."""
        phones.take(self._room, seat, phone, name, known)
        self._settle()

    def change_phone(self, seat: Seat, phone: str) -> None:
        """Lets the seat's player go on with another phone."""
        self._room.guests.change_phone(seat, phone)
        self._settle()

    def note_phone(self, seat: Seat, change: phones.Change) -> None:
        """Notes that the seat's phone has connected, disconnected or given up its seat."""
        phones.note(self._room, seat, change)
        self._settle()

    def take_up(self, recording: Recording, *, of_tonight: bool = True) -> None:
        """Brings back a game that was broken off. `of_tonight` says whether it is recent."""
        flow.take_up(self._room, recording, of_tonight=of_tonight)
        self._settle()

    def set_clock(self, seconds: float, was_slow_by: float) -> None:
        """Tells the guest list the time of day, so that it can end an evening that is long over."""
        self.guests.set_clock(seconds, was_slow_by)
        self._settle()

    def pause(self, reason: PauseReason) -> None:
        """Pauses the game, unless only bots are still playing."""
        game = self._room.game
        if game and any(seat not in game.bots for seat in self._room.playing):
            flow.pause(self._room, reason)
            self._settle()

    def play_out(self, moves: Iterable[Input]) -> None:
        """Plays the rest of the game at once, from these moves."""
        assert self._room.game is not None
        self._room.game.play_out(moves, self._room.now)
        self._settle()

    def show_cards_at(self, at_us: int) -> None:
        """Tells the rules when the cards that were just revealed will appear on the screens."""
        session = self._room.running
        if session and not session.state.real_cards:
            session.play(Show(session.game_us(self._room.now), session.game_us(at_us)))
            self._settle()

    def allow_for_speech(self, takes_us: int) -> None:
        """Lengthens the time to answer by the time that it takes to say the question."""
        claims.allow_for_speech(self._room, takes_us)
        self._settle()

    def put_away(self) -> None:
        """Ends the game or lesson, and returns to the lobby."""
        flow.put_away(self._room)
        self._settle()

    def know(self, roster: Roster) -> None:
        """Takes the records' list of players, at the start and after each rename."""
        self.guests.know(roster)
        self._settle()

    def report(self, kind: FaultKind, detail: str | None) -> None:
        """Notes a fault that a driver found. A `detail` of None says that the fault is over."""
        if detail is None:
            self._room.reported.pop(kind, None)
        else:
            self._room.reported[kind] = detail
        self._settle()

    def show_banner(self, banner: Banner | None) -> None:
        """Shows an address or a pairing code between games and in pauses. None takes it away."""
        room = self._room
        # A code is taken away by whoever gave it, at the moment that it stops working.
        lasts = banner is not None and banner.kind == "code"
        room.banner.set(banner, None if lasts else room.now + BANNER_US)
        if banner and room.phase in ("lobby", "paused", "result"):
            room.signal(Signal("banner"))
        self._settle()

    def take_orders(self) -> list[Order]:
        """Returns the orders that have built up since the last call."""
        orders, self._room.outbox.orders = self._room.outbox.orders, []
        if self.guests.kept is not self._saved_guests:
            self._saved_guests = self.guests.kept
            orders.append(KeepGuests(self.guests.kept))
        return orders

    def take_scene(self) -> tuple[Scene, list[Happening]]:
        """Returns the scene as it is now, and all that has happened since the last call."""
        happenings, self._room.outbox.happenings = self._room.outbox.happenings, []
        self.changed = False
        self._looked_at = 0
        return build_scene.scene(self._room), happenings

    def _settle(self) -> None:
        """Draws the consequences of an input, and works out the next deadline."""
        self.changed = True
        transitions.settle(self._room)
        self._signal_progress()
        self._update_refusals()
        self.deadline, self._on_deadline = deadlines.next_due(self._room, self._presses)

    def _signal_progress(self) -> None:
        """Signals each stage of a lesson, and each beat of the 1-2-3, once."""
        room = self._room
        lesson = room.lesson.scene() if room.lesson else None
        if lesson and lesson != self._lesson:
            room.signal(Signal("lesson", lesson.seat))
        count = countdown.count(room)
        if count and count != self._count:
            room.signal(Signal("count"))
        self._lesson, self._count = lesson, count

    def _update_refusals(self) -> None:
        """Shows why the rules refused a flip, and drops an explanation that no longer applies."""
        room = self._room
        was, self._mode = self._mode, mode(room)
        if was != self._mode:
            room.explained.clear()
        for happening in room.outbox.happenings[self._looked_at :]:
            explained = room.explained.value
            if (
                explained
                and isinstance(happening, Revealed)
                and happening.flipper == explained.seat
            ):
                room.explained.clear()  # their next try worked
            if isinstance(happening, FlipRefused):
                room.show_refusal(Refused(happening.seat, happening.why))
        self._looked_at = len(room.outbox.happenings)

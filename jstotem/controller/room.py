"""Everything that the controller remembers between two inputs. Only this package sees it."""

from random import Random

from jstotem.config.preferences import Preferences, options
from jstotem.config.schema import Config
from jstotem.controller.answers import Answering
from jstotem.controller.expiring import Expiring
from jstotem.controller.lesson import Lesson
from jstotem.controller.outbox import Outbox
from jstotem.controller.senses import Senses
from jstotem.controller.session import Session
from jstotem.records.roster import Roster
from jstotem.records.seating import Sitter, sitters
from jstotem.rules.cards import Seat
from jstotem.sensing.gestures import Button
from jstotem.sensing.source import Abilities
from jstotem.show.scene import (
    Again,
    Banner,
    Checkup,
    Fault,
    FaultKind,
    MenuItem,
    PauseReason,
    Phase,
    Refused,
    Signal,
)
from jstotem.show.score import Score

ALL_SEATS = range(1, 9)
AGAIN_US = 6_000_000
REFUSED_US = 400_000
EXPLAINED_US = 5_000_000

# By seat. They are in recordings and records, so they are the same in every language.
BOT_NAMES = ("Tapir", "Toucan", "Gecko", "Jaguar", "Parrot", "Sloth", "Cobra", "Lemur")


class Room:
    def __init__(
        self,
        config: Config,
        abilities: Abilities,
        preferences: Preferences,
        rng: Random,
        now: int,
        *,
        virtual: bool,
    ) -> None:
        self.config, self.rng, self.now, self.virtual = config, rng, now, virtual
        self.preferences = preferences
        self.roster = Roster()
        self._sitters: tuple[object, dict[Seat, Sitter]] = None, {}
        self.options = options(config, preferences)
        self.outbox = Outbox()
        self.senses = Senses(config, abilities, lambda: self.preferences.no_plates)
        self.buttons: dict[Seat | None, Button] = {s: Button() for s in (None, *ALL_SEATS)}
        self.reported: dict[FaultKind, str] = {}  # by the drivers
        self.joined: set[Seat] = set()
        self.bots: set[Seat] = set()
        self.phones: dict[Seat, int | None] = {}  # since when each has been away, if it is
        self.game: Session | None = None
        self.open_table: Session | None = None  # with real cards, between games
        self.lesson: Lesson | None = None
        self.pause_reason: PauseReason | None = None
        self.count_from: int | None = None  # the count-in started, with the totem at rest
        self.answering: Answering | None = None
        self.faults: tuple[Fault, ...] = ()
        self.shutting_down = False
        self.menu: Expiring[MenuItem] = Expiring()
        self.banner: Expiring[Banner] = Expiring()
        self.refused: Expiring[Refused] = Expiring()
        self.explained: Expiring[Refused] = Expiring()
        self.asked_again: Expiring[Again] = Expiring()
        self.checkup: Expiring[Checkup] = Expiring()
        self.nudged_at = 0
        self.ready: set[Seat] = set()  # for the next deal, by their phones
        self.naming: Expiring[bool] = Expiring()  # the table asks who has won
        self.score = Score()  # of the games that have been put away
        self.scored_at = now
        self.player_keys: dict[Seat, str] = {}  # who is who in the game on the table
        self.finale = False  # the lobby shows the evening's champion

    @property
    def takes_bots(self) -> bool:
        """They can only grab the virtual table's own totem, which is a simulated hub's."""
        return self.virtual and self.config.totem.sensor == "hub"

    @property
    def seats(self) -> range:
        """Those with a button, and as many more as phones have brought in."""
        in_use = (*self.phones, *self.joined, *(self.dealt.table.seats if self.dealt else ()))
        return ALL_SEATS[: max(len(self.config.seats), 2, *in_use)]

    @property
    def session(self) -> Session | None:
        return self.lesson.session if self.lesson else self.game or self.open_table

    @property
    def dealt(self) -> Session | None:
        """The game or the lesson, but not the open table."""
        return self.lesson.session if self.lesson else self.game

    @property
    def running(self) -> Session | None:
        session = self.session
        return session if session and session.running else None

    @property
    def awaited_plates(self) -> list[Seat]:
        """The seats whose lifted hands hold up flips. Nothing holds up real cards."""
        session = self.session
        return [] if session and session.state.real_cards else self.senses.awaited(self.playing)

    @property
    def phase(self) -> Phase:
        session = self.dealt
        if session is None:
            return "lobby"
        if self.pause_reason:
            return "paused"
        if not session.running:
            return "count-in"
        table = session.table
        return "result" if table.over and not table.question else "play"

    @property
    def playing(self) -> list[Seat]:
        """The seats whose plates must be covered."""
        if self.game is None:
            return sorted(self.joined)
        table = self.game.table
        return [seat for seat in table.seats if table.in_game(seat)]

    @property
    def sitters(self) -> dict[Seat, Sitter]:
        """The person at each seat, for the next deal."""
        people = self.joined - self.bots
        basis = self.preferences, self.roster, people, self.seats
        if basis != self._sitters[0]:  # every flip asks
            self._sitters = basis, sitters(self.preferences, self.roster, self.seats, people)
        return self._sitters[1]

    @property
    def names(self) -> dict[Seat, str]:
        """For the next deal. A seat keeps its person's name while a bot borrows it."""
        people = {seat: sitter.name for seat, sitter in self.sitters.items() if sitter.name}
        return people | {seat: BOT_NAMES[seat - 1] for seat in self.bots}

    def signal(self, signal: Signal) -> None:
        self.outbox.happenings.append(signal)

    def again(self, wish: Again) -> bool:
        """Whether this was just asked for once already. If not, the table asks for it again."""
        if self.asked_again.value == wish:
            self.asked_again.clear()
            return True
        self.asked_again.set(wish, self.now + AGAIN_US)
        self.signal(Signal("again", wish.seat))
        return False

    def refuse(self, refused: Refused) -> None:
        self.show_refusal(refused)
        self.signal(Signal("refused", refused.seat))

    def show_refusal(self, refused: Refused) -> None:
        if not (self.game and refused.seat in self.game.bots):  # a bot needs no telling
            self.explained.set(refused, self.now + EXPLAINED_US)
        # Not renewed while it shows, or a mashed button would flash at the rate of the mashing.
        if self.now >= self.refused.until + REFUSED_US // 2:
            self.refused.set(refused, self.now + REFUSED_US)

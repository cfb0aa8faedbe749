"""Everything that the controller remembers between two inputs. Only this package sees it."""

from random import Random

from jstotem.config.schema import Config
from jstotem.controller.answering import Answering
from jstotem.controller.expiring import Expiring
from jstotem.controller.lesson import Lesson
from jstotem.controller.outbox import Outbox
from jstotem.controller.senses import Senses
from jstotem.controller.session import Session
from jstotem.controller.table_kind import TableKind
from jstotem.preferences import Preferences, options
from jstotem.records.guests import Guests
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

ALL_SEATS = range(1, 9)
AGAIN_US = 6_000_000
REFUSED_US = 400_000
EXPLAINED_US = 5_000_000

# By seat. They are in recordings and records, so they are the same in every language.
BOT_NAMES = ("Tapir", "Toucan", "Gecko", "Jaguar", "Parrot", "Sloth", "Cobra", "Lemur")


class Room:
    """The table's state: its players, its game, what it senses and what it is showing.

    `transitions` explains which of these fields decide the mode, and what changes them.
    """

    def __init__(
        self,
        config: Config,
        abilities: Abilities,
        preferences: Preferences,
        guests: Guests,
        rng: Random,
        now: int,
        kind: TableKind,
    ) -> None:
        self.config, self.rng, self.now, self.kind = config, rng, now, kind
        self.preferences = preferences
        self.guests = guests
        self.options = options(config, preferences)
        self.outbox = Outbox()
        self.senses = Senses(config, abilities, lambda: self.preferences.no_plates)
        self.buttons: dict[Seat | None, Button] = {s: Button() for s in (None, *ALL_SEATS)}

        # These decide the mode.
        self.game: Session | None = None
        self.lesson: Lesson | None = None
        self.open_table: Session | None = None  # referees real cards between games
        self.pause_reason: PauseReason | None = None
        self.menu: Expiring[MenuItem] = Expiring()
        self.checkup: Expiring[Checkup] = Expiring()
        self.naming: Expiring[bool] = Expiring()  # the table is asking who has won
        self.shutting_down = False

        # These track what the table is waiting for.
        self.count_from: int | None = None  # when the count-in started, with the totem at rest
        self.answering: Answering | None = None
        self.leaving: set[Seat] = set()  # seats that leave once the open question is settled
        self.ready: set[Seat] = set()  # seats whose phones are ready for the next deal
        self.phone_missed_since: int | None = None  # when the game lost a phone that it needs
        self.nudged_at = 0

        # These are what it has to tell the players.
        self.reported: dict[FaultKind, str] = {}  # the faults that drivers have found
        self.faults: tuple[Fault, ...] = ()
        self.banner: Expiring[Banner] = Expiring()
        self.refused: Expiring[Refused] = Expiring()  # as a flash of the lights
        self.explained: Expiring[Refused] = Expiring()  # as words, which stay longer
        self.asked_again: Expiring[Again] = Expiring()

    @property
    def seats(self) -> range:
        """The seats that have a button, and as many more as phones have brought in."""
        guests, session = self.guests, self.dealt
        in_use = (*guests.phones, *guests.here, *(session.table.seats if session else ()))
        return ALL_SEATS[: max(len(self.config.seats), 2, *in_use)]

    @property
    def session(self) -> Session | None:
        """The lesson, the game or the open table, whichever the rules are refereeing."""
        return self.lesson.session if self.lesson else self.game or self.open_table

    @property
    def dealt(self) -> Session | None:
        """The session of the game or the lesson, but never that of the open table."""
        return self.lesson.session if self.lesson else self.game

    @property
    def running(self) -> Session | None:
        """The session, if its clock is running."""
        session = self.session
        return session if session and session.running else None

    @property
    def awaited_plates(self) -> list[Seat]:
        """The seats whose lifted hands are holding up flips. With real cards there are none."""
        session = self.session
        return [] if session and session.state.real_cards else self.senses.awaited(self.playing)

    @property
    def phase(self) -> Phase:
        """How far the game or lesson has got. The open table counts as the lobby."""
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
        """The seats that are still in the game or, without a game, those in the next deal."""
        if self.game is None:
            return sorted(self.guests.here)
        table = self.game.table
        return [seat for seat in table.seats if table.in_game(seat)]

    @property
    def in_play(self) -> list[Seat]:
        """The seats that still have a part in the game or lesson that is on, even sitting out."""
        if self.dealt is None or self.phase == "result":
            return []
        table = self.dealt.table
        return [seat for seat in table.seats if table.in_game(seat) or seat in table.away]

    def next_name(self, seat: Seat) -> str:
        """Returns the seat's name at the next deal. A person's name returns when a bot leaves."""
        return BOT_NAMES[seat - 1] if self.guests.place(seat).bot else self.guests.name(seat)

    def signal(self, signal: Signal) -> None:
        """Queues something for the table to sound or say."""
        self.outbox.happenings.append(signal)

    def again(self, wish: Again) -> bool:
        """Returns True if this repeats a recent request, and otherwise asks for it again."""
        if self.asked_again.value == wish:
            self.asked_again.clear()
            return True
        self.asked_again.set(wish, self.now + AGAIN_US)
        self.signal(Signal("again", wish.seat))
        return False

    def refuse(self, refused: Refused) -> None:
        """Shows a refusal, and sounds it."""
        self.show_refusal(refused)
        self.signal(Signal("refused", refused.seat))

    def show_refusal(self, refused: Refused) -> None:
        """Shows a refusal, as a brief flash and a longer explanation, without a signal."""
        if not (self.game and refused.seat in self.game.bots):  # a bot needs no telling
            self.explained.set(refused, self.now + EXPLAINED_US)
        # Not renewed while it shows, or a mashed button would flash at the rate of the mashing.
        if self.now >= self.refused.until + REFUSED_US // 2:
            self.refused.set(refused, self.now + REFUSED_US)

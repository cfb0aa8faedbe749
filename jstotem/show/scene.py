"""The Scene: all that the table may show at one moment.

The LEDs, the sounds, the words and the page are made from it alone. It holds no draw pile and
does not say whether there is a match, so none of them can give the game away.
"""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from jstotem.preferences import Options
from jstotem.rules.cards import Card, Seat
from jstotem.rules.events import (
    Arrow,
    Call,
    CameBack,
    Event,
    GameOver,
    LastCardPenalty,
    Left,
    Refusal,
    SatOut,
    Stalled,
    Upheld,
    WentOut,
)
from jstotem.rules.inputs import Choice, Touch
from jstotem.rules.settings import Settings
from jstotem.rules.state import Waiting
from jstotem.rules.totem import Grab
from jstotem.sensing.readings import Trouble
from jstotem.show.score import Played, Score

# `count-in` is the 1-2-3 before play starts or goes on. It waits for the totem to be at rest.
Phase: TypeAlias = Literal["lobby", "count-in", "play", "paused", "result"]

FaultKind: TypeAlias = Literal[
    # These pause a game.
    "totem-absent",
    "totem-silent",
    "totem-babbling",
    "totem-version",  # detail: the board to flash, `totem` or `hub`
    "totem-rebooted",  # with no detail, only ever the reason for a pause
    "totem-lost-line",  # likewise
    "totem-held",  # a hand was on it while it learnt its baselines
    "totem-noisy",  # play goes on by itself once that is over
    "buttons-dead",
    # These are only reported.
    "no-tilt-sensor",
    "stuck-pad",
    "plates-unsynced",
    "plates-uncalibrated",
    "stuck-button",
    "no-sound",
    "leds",
    "low-voltage",
    "disk",
    "disk-forgets",  # detail: the folder, which is in memory
    "damaged-file",  # detail: where it was set aside
    "bad-setting",  # detail: the file, and the keys that were left out
    "newer-file",  # detail: the file
    "web",
    "wifi-full",
]
# The last two are the virtual table's: its last page was closed, or the computer was asleep.
PlainPause: TypeAlias = Literal["players", "restart", "phone", "no-page", "slept"]
PLAIN_PAUSES = get_args(PlainPause)
PauseReason: TypeAlias = PlainPause | FaultKind
News: TypeAlias = WentOut | Left | SatOut | CameBack | GameOver
MenuItem: TypeAlias = Literal[
    "test-seats", "calibrate", "plates",
    "lesson", "children", "real-cards", "color-blind", "volume", "address", "abandon", "shut-down",
    "finish", "leave", "champion", "language",
]  # fmt: skip


class Fault(Struct, frozen=True):
    """Something that is wrong with the table."""

    kind: FaultKind
    detail: str = ""
    switches: tuple[Seat | str, ...] = ()  # those stuck: seats' buttons, `table` and `tilt`


class SeatScene(Struct, frozen=True):
    """What is shown of one seat."""

    seat: Seat
    name: str = ""  # empty if nobody has named it
    joined: bool = False  # in the lobby: will be dealt in; in a game: was dealt in
    bot: bool = False
    handicap: int = 0
    plate_empty: bool = False  # the hand has left a plate that works
    top: Card | None = None  # also None while a pause or the count-in hides the cards
    draw: int = 0
    face_up: int = 0
    place: int | None = None  # once out, and for everyone at the end
    left: bool = False
    away: bool = False  # sitting out
    next_deal: bool = False  # will be dealt in next time
    may_sit_out: bool = False
    may_come_back: bool = False
    may_leave: bool = False
    no_plate: bool = False  # it feels no hand, and the table has stopped waiting for it
    uses_plate: bool = True  # by the players' choice
    stale: bool = False  # its top card is from an earlier round, so it needs a new one to match
    bad_connection: bool = False  # its device is not keeping up, or lately was not
    phone: Literal["here", "away"] | None = None  # if it is played from one
    reserved: bool = False  # for that phone, so that no other can take it
    next_name: str = ""  # `name` and `bot` are this game's, and these are the next deal's
    next_bot: bool = False
    ready: bool = False  # its phone has said so, for the next deal


class Prompt(Struct, frozen=True):
    """An open question."""

    kind: Literal["who", "choice", "share"]
    about: Literal["grab", "fall"]
    seconds_left: int
    seconds: int
    challenge: bool = False
    seat: Seat | None = None  # who must choose or share, or who it was unless someone objects
    stake: int = 0
    options: tuple[Choice | dict[Seat, int], ...] = ()  # what the seat's button taps through
    selected: int = 0
    own_split: dict[Seat, int] | None = None  # on offer in place of the selected option
    arrow: Arrow | None = None  # what a choice offers beside the duel
    grab: Grab | None = None  # the one that it is about
    claimants: tuple[Seat, ...] = ()  # who may answer who
    rivals: tuple[Seat, ...] = ()  # two of them have claimed the same hand
    number: int = 0  # tells it from the game's other questions


class HandScene(Struct, frozen=True):
    """A hand that is on the totem now."""

    seat: Seat | None
    rings: tuple[int, ...]
    fingers: int | None  # None if they could not be counted


WhyNot: TypeAlias = Refusal | Literal[
    "hold", "slip", "moved-on", "plate", "players", "bots", "totem", "lesson-cards",
    "no-game", "count-in", "in-play", "paused", "game-over", "lesson", "menu", "shutting-down",
    "no-call", "no-grab", "no-claim", "overtaken", "no-question", "not-asked", "share",
    "answer-first", "away",
]  # fmt: skip


class Refused(Struct, frozen=True):
    """A press or a request that did nothing. Seat None is the table button or the page."""

    seat: Seat | None
    why: WhyNot


class Again(Struct, frozen=True):
    """A long press that would lose something, and so counts only if it is made again."""

    deed: Literal["unjoin", "lobby"]
    seat: Seat | None


Topic: TypeAlias = Literal[
    "duel", "look-alike", "mistake", "fast-grab", "all-flip", "color-match", "end"
]
Stage: TypeAlias = Literal["flip", "watch", "grab", "hands-off", "well-done", "again"]


class LessonScene(Struct, frozen=True):
    """The step that a lesson has reached."""

    topic: Topic
    stage: Stage
    seat: Seat  # whose go it is, or who did well
    number: int  # from 1
    total: int
    wrong: Call | None = None  # why the step is tried again


Part: TypeAlias = Literal["button", "plate", "totem"]


class Checkup(Struct, frozen=True):
    """A calibration of the plates, or a test of the seats."""

    stage: Literal["hands-off", "measuring", "calibrated", "failed", "seats"]
    trouble: Trouble | None = None
    blamed: tuple[Seat, ...] = ()
    parts: tuple[Part, ...] = ()  # what each seat has to test
    passed: dict[Seat, tuple[Part, ...]] = {}

    def next_part(self, seat: Seat) -> Part | None:
        """Gives the next part that a seat has to test, or None if all have passed."""
        return next((part for part in self.parts if part not in self.passed[seat]), None)


class Banner(Struct, frozen=True):
    """Text that scrolls across the panels. It is never shown during play."""

    kind: Literal["address", "code"]
    text: str  # an IPv4 address and port, or empty if there is none; or a pairing code's digits


class Scene(Struct, frozen=True):
    """Everything that the table may show at one moment."""

    phase: Phase
    seats: tuple[SeatScene, ...]  # every seat with a button or a phone, and those between
    options: Options
    real_cards: bool = False
    hands: tuple[HandScene, ...] = ()  # on the totem now, in any phase
    tilted: bool = False
    pot: int = 0
    turn: Seat | None = None
    may_flip: bool = False  # the wait after the last reveal or call is over
    on_duty: bool = False
    waiting: Waiting | None = None
    color_match: bool = False
    count: int = 0  # 1, 2 or 3 during a countdown or the count-in
    prompt: Prompt | None = None
    call: Call | None = None  # the last call, until the next reveal
    calls: int = 0  # how many stand in this game
    fumbled: bool = False  # that call took a grab back
    touches: tuple[Touch, ...] = ()  # round that call's grab, for the photo finish
    notice: LastCardPenalty | Stalled | Upheld | None = None  # until the next reveal or call
    may_challenge: bool = False
    may_mark: bool = False
    marked: bool = False  # marking would take the mark off
    again: Again | None = None
    may_deal: bool = False
    may_teach: bool = False
    may_resume: bool = False
    refused: Refused | None = None  # for a moment: the lights flash
    explained: Refused | None = None  # the last one, for long enough to read why
    pause_reason: PauseReason | None = None  # its fault may since have gone from `faults`
    faults: tuple[Fault, ...] = ()
    menu: MenuItem | None = None
    checkup: Checkup | None = None
    may_test_seats: bool = False
    may_calibrate: bool = False  # or choose who plays with a plate
    lesson: LessonScene | None = None
    banner: Banner | None = None
    shutting_down: bool = False
    rules: Settings = Settings()  # of this game; `options` has those of the next deal
    children: bool = False  # this game was dealt with the children's preset
    plates_block: bool = False  # an empty plate keeps everyone from flipping
    news: tuple[News, ...] = ()  # until the next reveal
    score: Score = Score()  # the evening's, with this game once it has a result
    played: Played | None = None  # this game, once it has a result
    played_out: bool = False  # the bots' remainder was played all at once
    finale: bool = False  # the lobby shows the evening's champion
    naming: bool = False  # the table asks who has won a game with real cards
    open_table: bool = False  # with real cards the lobby referees too, and keeps no record
    claimants: tuple[Seat, ...] = ()  # with real cards, who may put the call to their name
    may_finish: bool = False  # the paused game can be ended with a result
    too_many_away: bool = False  # so that play cannot go on
    uncertainty_us: int = 0  # the totem cannot order two landings that are no further apart


class Signal(Struct, frozen=True):
    """Something that happened at the table and not in the rules. The Scene has its details."""

    kind: Literal[
        "joined",
        "unjoined",
        "put-down",  # for the next deal
        "taken-off",
        "naming",
        "finale",
        "dealt",
        "count",
        "go",
        "refused",
        "paused",
        "abandoned",
        "option",  # a tap moved on to the next answer
        "latecomer",  # a hand landed after the grab was judged
        "ask",  # nobody has said who it was, so the table asks aloud
        "claimed",
        "named",  # by another, in a challenge or in a dispute: there is longer to object
        "contested",  # by a second claim
        "again",
        "reminder",  # of a turn
        "plate-given-up",
        "plate-chosen",
        "checkup",  # its stage changed
        "seat-tested",
        "menu",  # opened, or moved to the next item
        "set",  # an option changed
        "lesson",  # its topic or stage changed
        "lesson-over",
        "banner",
        "fault",
        "cleared",
        "shut-down",
    ]
    seat: Seat | None = None
    fault: Fault | None = None


Happening: TypeAlias = Event | Signal

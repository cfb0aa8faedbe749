"""What a source can tell the controller, whatever its hardware."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from jstotem.config.schema import Switch
from jstotem.rules.cards import Seat

Why: TypeAlias = Literal[
    "totem-absent",
    "totem-silent",
    "totem-babbling",
    "totem-version",
    "totem-rebooted",
    "totem-lost-line",
    "totem-held",
    "totem-noisy",
]


class Edge(Struct, frozen=True):
    """A button or the tilt switch has closed or opened."""

    switch: Switch
    closed: bool
    at_boot: bool = False  # it was found so; nobody pressed it
    remote: bool = False  # it came over the network
    cancelled: bool = False  # its device was lost, so the press is neither a tap nor a hold


class Spot(NamedTuple):
    """A pad's place on the totem: which of the rules' ten rings, and which of its two pads."""

    ring: int  # from 0, at the base
    side: int = 0

    @property
    def pad(self) -> int:
        return 2 * self.ring + self.side


Spots: TypeAlias = frozenset[Spot]


def spots(rings: Iterable[int]) -> Spots:
    return frozenset(map(Spot, rings))


def rings_of(touched: Spots) -> tuple[int, ...]:
    return tuple(sorted({spot.ring for spot in touched}))


class Touches(Struct, frozen=True):
    """The totem's whole state. The first one after `Lost` says that it is heard again."""

    named: dict[Seat, Spots] = {}  # only the seats that touch it
    unnamed: Spots = frozenset()
    # The pF that each of the 20 pads has gained. A totem on a screen has none: a ring is a finger.
    strengths: tuple[float, ...] = ()
    tilted: bool = False
    no_accelerometer: bool = False
    stuck_pad: bool = False


class Plates(Struct, frozen=True):
    """The whole state of the hub that drives them."""

    hands: frozenset[Seat] = frozenset()  # the seats whose plates are covered
    locked: bool = False  # the plates' codes are in step with the totem's frames
    calibrated: bool = False
    switched_out: bool = False
    low_supply: bool = False


Trouble: TypeAlias = Literal["no-answer", "no-sync", "unsteady", "covered", "shorted", "not-stored"]


class Calibrated(Struct, frozen=True):
    """How the measuring of the empty plates went."""

    trouble: Trouble | None = None
    seats: tuple[Seat, ...] = ()  # whose plates caused it


class Lost(Struct, frozen=True):
    """Stamped at the last instant at which the totem was heard in full."""

    why: Why
    detail: str = ""


class Grasp(Struct, frozen=True):
    """The rings that a seat's hand covers on a screen's totem; none lets go."""

    seat: Seat
    rings: tuple[int, ...]
    uncertainty_us: int = 0  # how far out the stamp may be


class Connections(Struct, frozen=True):
    """How each seat's device is keeping up, of those that are on the network."""

    heard: frozenset[Seat] = frozenset()
    silent: frozenset[Seat] = frozenset()  # the table has stopped waiting for them
    bad: frozenset[Seat] = frozenset()  # silent now, or a moment ago


Reading: TypeAlias = Touches | Plates | Lost | Grasp | Connections
Sensed: TypeAlias = Edge | Reading | Calibrated

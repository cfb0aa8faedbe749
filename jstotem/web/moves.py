"""A browser's stamped moves and heartbeats, and the interface that the server hands them to.

Unlike an action, a move never goes straight to the controller. It passes through the timeline, as
a real hand does, by way of `jstotem.sources.browsers`.
"""

from collections.abc import Callable
from typing import Annotated, Protocol, TypeAlias

from msgspec import Meta, Struct

from jstotem.config.schema import SeatNumber


class _Sent(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


# A time on a browser's own clock. A move whose `at` is None happens as it arrives.
BrowserMs: TypeAlias = Annotated[float, Meta(ge=0, le=1e13)]


class Press(_Sent, frozen=True, tag="press"):
    """A button of the virtual table goes down or comes up. Seat None is the table button."""

    seat: SeatNumber | None
    down: bool
    at: BrowserMs | None = None


class Grip(_Sent, frozen=True, tag="grip"):
    """A hand on the virtual totem covers these rings. With no rings, it lets go."""

    seat: SeatNumber
    rings: Annotated[tuple[Annotated[int, Meta(ge=0, le=9)], ...], Meta(max_length=10)]
    at: BrowserMs | None = None


class Knock(_Sent, frozen=True, tag="knock"):
    """That seat's hand knocks the virtual totem over. Someone stands it up again shortly."""

    seat: SeatNumber
    at: BrowserMs | None = None


class Tick(_Sent, frozen=True, tag="tick"):
    """A browser's heartbeat, which also keeps its clock in step."""

    at: BrowserMs
    until: BrowserMs  # it has sent every move from before then
    seats: Annotated[tuple[SeatNumber, ...], Meta(max_length=8)] = ()  # that are played on it
    echo: tuple[int, BrowserMs] | None = None  # the table's last answer: its time, and when it came
    slowest: BrowserMs = 0  # the longest that an answer has taken since the last tick


Move: TypeAlias = Press | Grip | Knock


class MoveReceiver(Protocol):
    """Takes the moves and heartbeats of one browser."""

    def receive(self, message: Move | Tick) -> None:
        """Takes one message. Raises UserError for a move that this table has no use for."""

    def close(self) -> None:
        """Lets go of every button and hand that the browser still holds."""


Send: TypeAlias = Callable[[dict[str, object]], None]  # to one browser, without waiting

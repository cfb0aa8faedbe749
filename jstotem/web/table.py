"""All that the server needs from the table behind it. `jstotem.wiring.page` provides it."""

from typing import Protocol

from jstotem.controller.actions import Action
from jstotem.controller.phones import Change
from jstotem.records.guests import Guests
from jstotem.records.passes import Passes
from jstotem.rules.cards import Seat
from jstotem.web.moves import MoveReceiver, Send
from jstotem.web.records import Archive


class Table(Protocol):
    """The running table, as the server sees it. A `phone` is a digest of that phone's token."""

    @property
    def guests(self) -> Guests:
        """The guest list, which the server only reads."""

    @property
    def archive(self) -> Archive:
        """The records of past games."""

    def act(self, action: Action) -> None:
        """Does what a page asks. Raises UserError for an option that is not valid."""

    def open_receiver(self, send: Send, local: bool) -> MoveReceiver:
        """Starts taking one browser's moves. A `local` browser is on the table's own machine."""

    def take_seat(self, seat: Seat, phone: str, name: str, known: bool | None) -> None:
        """Seats a new phone. `known` says whether its player has played here under that name."""

    def change_phone(self, seat: Seat, phone: str) -> None:
        """Lets the seat's player go on with another phone."""

    def note_phone(self, seat: Seat, change: Change) -> None:
        """Notes that the seat's phone has connected, disconnected or given up its seat."""

    def addresses(self) -> list[str]:
        """Lists each `address:port` at which other devices reach the page, the likeliest first."""

    def keep_passes(self, passes: Passes) -> None:
        """Saves the codes and tokens that let devices in."""

    def show_code(self, code: str | None) -> None:
        """Shows a pairing code to the players, or takes it away."""

    def speech(self, fragment: str) -> bytes | None:
        """Returns these words as a WAV file, or None if the voice has not rendered them yet."""

    def deserted(self) -> None:
        """Notes that a controlling browser has closed, and that none is left that plays."""

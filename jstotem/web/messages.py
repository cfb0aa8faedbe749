"""Decodes what a browser sends, and defines the messages for pairing, joining and hosting."""

from typing import Annotated

from msgspec import DecodeError, Meta, Struct
from msgspec.json import Decoder

from jstotem.config.schema import SeatNumber
from jstotem.controller.actions import Action
from jstotem.errors import UserError
from jstotem.web.moves import Move, Tick


class _Step(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class AskCode(_Step, frozen=True, tag="ask-code"):
    """Asks the table to show a pairing code."""


class GiveCode(_Step, frozen=True, tag="give-code"):
    """Gives the pairing code that the table shows, in return for a token."""

    code: str


class ShowToken(_Step, frozen=True, tag="show-token"):
    """Shows the token from an earlier pairing."""

    token: str


class ShowInvitation(_Step, frozen=True, tag="show-invitation"):
    """Shows the join code from the QR code, before choosing a seat."""

    code: str


class TakeSeat(_Step, frozen=True, tag="take-seat"):
    """Takes a seat, with the join code."""

    code: str
    seat: SeatNumber
    name: Annotated[str, Meta(max_length=200)] = ""
    known: bool | None = None  # whether they are the player who already has that name


class AskForSeat(_Step, frozen=True, tag="ask-for-seat"):
    """Asks for a seat back, for a phone that has lost its token."""

    code: str
    seat: SeatNumber


class GrantSeat(_Step, frozen=True, tag="grant-seat"):
    """Grants or refuses another phone's request for a seat."""

    seat: SeatNumber
    grant: bool


class LeaveSeat(_Step, frozen=True, tag="leave-seat"):
    """Gives up this phone's seat."""


class AskGuests(_Step, frozen=True, tag="ask-guests"):
    """Asks for the join code and who is let in, now and after each change."""


class FreeSeat(_Step, frozen=True, tag="free-seat"):
    """Takes a seat away from its phone."""

    seat: SeatNumber


class RenewInvitation(_Step, frozen=True, tag="renew-invitation"):
    """Replaces the join code."""


class UnpairOthers(_Step, frozen=True, tag="unpair-others"):
    """Revokes the tokens of all the other paired devices."""


Entering = AskCode | GiveCode | ShowToken | ShowInvitation | TakeSeat | AskForSeat | LeaveSeat
Hosting = AskGuests | FreeSeat | RenewInvitation | UnpairOthers
Message = Action | Move | Tick | GrantSeat | Entering | Hosting

_decoder: Decoder[Message] = Decoder(Message)


def decode(data: str | bytes) -> Message:
    """Returns the message in this JSON. Raises UserError if it is not a valid one."""
    try:
        return _decoder.decode(data)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise UserError(f"The table cannot use that: {error}") from None
